//! The packed classes, by name.

use std::cell::RefCell;

use dexfmt::AccessFlags;
use dexfmt::model::{Class, Field, FieldRef, Method, MethodRef, Type};
use fulmar_resolution::{Declaration, Hierarchy, resolve_field, resolve_method};
use rustc_hash::FxHashMap;

type Cache<K, V> = RefCell<FxHashMap<K, V>>;

pub struct Program<'a> {
    pub classes: &'a [Class],
    by_type: FxHashMap<Type, &'a Class>,
    methods: Cache<(Type, MethodRef), Option<&'a Method>>,
    fields: Cache<FieldRef, Option<&'a Field>>,
    subtypes: Cache<(Type, Type), bool>,
    /// For each class or interface, its concrete subtype if there is only one.
    sole_classes: FxHashMap<Type, Option<Type>>,
}

impl<'a> Program<'a> {
    pub fn new(classes: &'a [Class]) -> Self {
        let by_type = classes.iter().map(|class| (class.ty, class)).collect();
        let (methods, fields, subtypes, sole_classes) = Default::default();
        let mut program = Self { classes, by_type, methods, fields, subtypes, sole_classes };
        // A class that is its own superclass never loads.
        let is_endless = |ty: &Type| program.lineage(*ty).nth(classes.len()).is_some();
        let endless: Vec<_> = classes.iter().map(|class| class.ty).filter(is_endless).collect();
        endless.iter().for_each(|ty| _ = program.by_type.remove(ty));
        let is_concrete = |class: &&Class| {
            !class.access.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE)
        };
        for ty in classes.iter().filter(is_concrete).map(|class| class.ty) {
            for supertype in program.supertypes(ty).collect::<Vec<_>>() {
                program
                    .sole_classes
                    .entry(supertype)
                    .and_modify(|sole| *sole = None)
                    .or_insert(Some(ty));
            }
        }
        program
    }

    /// With the class itself.
    pub fn supertypes(&self, ty: Type) -> impl Iterator<Item = Type> {
        self.lineage(ty).chain(self.all_interfaces(ty))
    }

    /// The class that every instance of `ty` has.
    pub fn sole_class(&self, ty: Type) -> Option<Type> {
        *self.sole_classes.get(&ty)?
    }

    pub fn class(&self, ty: Type) -> Option<&'a Class> {
        self.by_type.get(&ty).copied()
    }

    /// The method of `class` itself with the name and type of `like`.
    pub fn declared(&self, class: Type, like: MethodRef) -> Option<&'a Method> {
        let mut methods = self.class(class)?.methods.iter();
        methods.find(|method| method.id.name == like.name && method.id.proto == like.proto)
    }

    /// The method with the name and type of `like` that `class` declares or inherits.
    pub fn method(&self, class: Type, like: MethodRef) -> Option<&'a Method> {
        let declared = |class| {
            let member = self.declared(class, like)?;
            Some(Declaration { class, access: member.access, member })
        };
        let resolve = || Some(resolve_method(self, class, declared).method()?.member);
        *self.methods.borrow_mut().entry((class, like)).or_insert_with(resolve)
    }

    pub fn field(&self, id: FieldRef) -> Option<&'a Field> {
        let is_named = |field: &&Field| field.id.name == id.name && field.id.ty == id.ty;
        let declared = |class| self.class(class)?.fields.iter().find(is_named);
        let resolve = || resolve_field(self, id.class, declared);
        *self.fields.borrow_mut().entry(id).or_insert_with(resolve)
    }

    /// Of classes and interfaces.
    pub fn is_subtype(&self, ty: Type, of: Type) -> bool {
        let search = || self.supertypes(ty).any(|it| it == of);
        *self.subtypes.borrow_mut().entry((ty, of)).or_insert_with(search)
    }
}

impl Hierarchy for Program<'_> {
    type Class = Type;

    fn descriptor(&self, class: Type) -> &[u8] {
        class.0.mutf8().0
    }

    fn access(&self, class: Type) -> AccessFlags {
        self.class(class).map_or(AccessFlags::empty(), |class| class.access)
    }

    fn superclass(&self, class: Type) -> Option<Type> {
        self.class(class)?.superclass
    }

    fn direct_interfaces(&self, class: Type) -> impl Iterator<Item = Type> {
        self.class(class).into_iter().flat_map(|class| class.interfaces.iter().copied())
    }
}
