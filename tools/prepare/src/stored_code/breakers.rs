//! Finds whether any code in the whole program could break an assumption. If none can, stored code
//! need not test for it.

use dexfmt::Op;
use dexfmt::model::{Class, Item, Operand, Str, Type};
use fulmar_runtime::upcalls::Assumption;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Breakers {
    superclasses: FxHashMap<Type, Type>,
    /// The classes that declare a virtual method, by its name and its number of parameters.
    declarers: FxHashMap<(Str, usize), Vec<Type>>,
    /// The name of each static field that is written other than by its own class's initialiser, with the
    /// class through which it is.
    rewritten: FxHashSet<(Str, Type)>,
    /// Those of them that the class does not declare itself.
    rewritten_inherited: FxHashSet<Str>,
}

impl Breakers {
    pub fn new(classes: &[Class]) -> Self {
        let superclasses = classes.iter().filter_map(|it| Some((it.ty, it.superclass?))).collect();
        let (mut declarers, mut rewritten) =
            (FxHashMap::<_, Vec<_>>::default(), FxHashSet::default());
        let mut written = FxHashSet::default();
        for method in classes.iter().flat_map(|class| &class.methods) {
            let id = method.id;
            if !method.is_direct() {
                declarers.entry((id.name, id.proto.parameters.len())).or_default().push(id.class);
            }
            for item in method.code.iter().flat_map(|code| &code.items) {
                if let Item::Insn(insn) = item
                    && let (Op::StaticPut(_), Operand::Field(field)) =
                        (insn.opcode.op(), &insn.operand)
                {
                    written.insert(*field);
                    if (id.class, id.name.mutf8().0) != (field.class, b"<clinit>") {
                        rewritten.insert((field.name, field.class));
                    }
                }
            }
        }
        classes.iter().flat_map(|class| &class.fields).for_each(|it| _ = written.remove(&it.id));
        let rewritten_inherited = written.into_iter().map(|field| field.name).collect();
        Self { superclasses, declarers, rewritten, rewritten_inherited }
    }

    pub fn can_break(&self, assumption: Assumption) -> bool {
        let type_of = |class: &fulmar_object::Class| Type(Str::from_mutf8(class.descriptor().0));
        match assumption {
            Assumption::NeverOverridden(method) => {
                let signature = method.signature();
                let key = (Str::from_mutf8(signature.name().0), signature.parameters().count());
                let class = type_of(method.class());
                let mut declarers = self.declarers.get(&key).into_iter().flatten();
                declarers.any(|&declarer| self.ancestors(declarer).any(|it| it == class))
            }
            Assumption::NeverRewritten(field) => {
                let name = Str::from_mutf8(field.name().0);
                self.rewritten.contains(&(name, type_of(field.class())))
                    || self.rewritten_inherited.contains(&name)
            }
        }
    }

    /// A faulty program may have a circle of them.
    fn ancestors(&self, ty: Type) -> impl Iterator<Item = Type> {
        let parent = |ty: &Type| self.superclasses.get(ty).copied();
        std::iter::successors(parent(&ty), parent).take(self.superclasses.len())
    }
}
