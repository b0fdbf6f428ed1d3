//! Makes the constructors of a class with a finalizer register their object, so that the VM need
//! not look at any other.

use dexfmt::model::{Code, Insn, Item, MethodRef, Operand, Proto, Type};
use dexfmt::{AccessFlags, InvokeKind, Op};

use super::Reach;
use crate::link::library;
use crate::link::loaded::Source;
use crate::stack;

const REGISTER: &str = "Ljava/lang/Finalizers;->register(Ljava/lang/Object;)V";

impl Reach<'_> {
    /// Only the highest class with a finalizer does it, as soon as its superclass's constructor returns.
    pub(super) fn register_for_finalization(&mut self, code: &mut Code, constructor: MethodRef) {
        if !self.declares_finalizer(constructor.class) {
            return;
        }
        let superclass = self.superclass(constructor.class);
        let ancestry = self.classes.ancestry(constructor.class);
        if ancestry.iter().any(|&ty| ty != constructor.class && self.declares_finalizer(ty)) {
            return;
        }
        let register = Operand::Method(MethodRef::parse(REGISTER).expect("it is well formed"));
        for item in std::mem::take(&mut code.items) {
            // A `new` of the superclass matches too, and the kernel passes over that object.
            let receiver = match &item {
                Item::Insn(Insn { operand: Operand::Method(called), registers, .. })
                    if called.name == "<init>" && Some(called.class) == superclass =>
                {
                    Some(dexfmt::Registers::Range { first: registers.get(0), count: 1 })
                }
                _ => None,
            };
            code.items.push(item);
            let call = |it| Insn::select(Op::Invoke(InvokeKind::Static), it, register.clone());
            code.items.extend(receiver.and_then(call).map(Item::Insn));
        }
    }

    fn superclass(&self, ty: Type) -> Option<Type> {
        self.classes.get(ty)?.class.superclass
    }

    /// One that only returns is none.
    fn declares_finalizer(&self, ty: Type) -> bool {
        let Some(loaded) = self.classes.get(ty).filter(|it| !it.is_interface()) else {
            return false;
        };
        let proto = Proto::new(Type::new("V"), &[]);
        let Some(index) = loaded.position("finalize".into(), proto) else { return false };
        let method = &loaded.class.methods[index];
        if method.access.intersects(AccessFlags::STATIC | AccessFlags::ABSTRACT) {
            return false;
        }
        match (&method.code, &loaded.sources[index]) {
            (Some(code), _) => code.insns().any(|insn| insn.opcode.op() != Op::ReturnVoid),
            (None, Source::File(source)) => {
                library::body(*source, self.conversion).is_ok_and(|body| {
                    use stack::Insn::*;
                    let is_idle = |it: &_| {
                        matches!(it, Return | Line(_) | Label(_) | EnterScope(_) | LeaveScope(_))
                    };
                    !body.insns.iter().all(is_idle)
                })
            }
            (None, _) => false,
        }
    }
}
