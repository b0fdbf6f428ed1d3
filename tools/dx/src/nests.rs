//! Since Java 11, nested classes use each other's private members directly, as lambda classes use
//! their host's. Android does not allow it, so plain dex goes through accessors instead.

use dexfmt::model::{Class, FieldRef, Member, MethodRef, Proto, Type};
use dexfmt::{AccessFlags, InvokeKind};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::stack::{Body, Constant, Insn};
use crate::types::{package, void};

/// No source language can spell it, and Android's own tools use it too.
const PREFIX: &str = "-$$Nest$";
/// The type of the extra parameter that tells a constructor's accessor from the constructor. It
/// exists everywhere, for reflection's sake, and no program has a use for it.
const MARKER: &str = "[[[Ljava/lang/Void;";

pub struct Nests {
    restricted: FxHashMap<Member, AccessFlags>,
    /// For each class, its accessors and the instruction that each performs.
    accessors: Mutex<FxHashMap<Type, BTreeMap<MethodRef, Insn>>>,
    /// For each class, the methods that only stop being private.
    opened: Mutex<FxHashMap<Type, Vec<MethodRef>>>,
}

impl Nests {
    pub fn new(restricted_members: impl IntoIterator<Item = (Member, AccessFlags)>) -> Self {
        let restricted = restricted_members.into_iter().collect();
        Self { restricted, accessors: Mutex::default(), opened: Mutex::default() }
    }

    /// Rewrites code of the class `user`, and notes the accessors that it then needs.
    pub(crate) fn use_accessors(&self, user: Type, body: &mut Body) {
        if body.insns.iter().all(|insn| self.foreign_member(user, insn).is_none()) {
            return;
        }
        for insn in std::mem::take(&mut body.insns) {
            let accessor = match self.foreign_member(user, &insn) {
                // The body of a lambda needs no privacy, and is better off without the extra call.
                Some((Member::Method(method), access))
                    if access.contains(AccessFlags::STATIC | AccessFlags::SYNTHETIC) =>
                {
                    self.opened.lock().unwrap().entry(method.class).or_default().push(method);
                    None
                }
                Some(_) => accessor_for(&insn),
                None => None,
            };
            let Some(accessor) = accessor else {
                body.add([insn]);
                continue;
            };
            if accessor.name == "<init>" {
                body.add([Insn::Push(Constant::Null), Insn::Invoke(InvokeKind::Direct, accessor)]);
            } else {
                body.add([Insn::Invoke(InvokeKind::Static, accessor)]);
            }
            match insn {
                Insn::Invoke(kind, method) if kind != InvokeKind::Static => {
                    self.add_accessor(accessor, Insn::Invoke(InvokeKind::Direct, method));
                }
                _ => self.add_accessor(accessor, insn),
            }
        }
    }

    /// A lambda's class does not inherit from its host's superclasses. So where `call` needs that,
    /// this returns a call to an accessor in the host.
    pub(super) fn call_through(&self, host: Type, call: Insn) -> Insn {
        let Insn::Invoke(kind, method) = call else { return call };
        let access = self.restricted.get(&Member::Method(method));
        let is_protected = access.is_some_and(|access| access.contains(AccessFlags::PROTECTED));
        if method.name == "<init>" || !is_protected || package(method.class) == package(host) {
            return call;
        }
        let as_hosts = Insn::Invoke(kind, MethodRef::new(host, method.name, method.proto));
        let Some(accessor) = accessor_for(&as_hosts) else { return call };
        self.add_accessor(accessor, call);
        Insn::Invoke(InvokeKind::Static, accessor)
    }

    fn add_accessor(&self, accessor: MethodRef, insn: Insn) {
        self.accessors.lock().unwrap().entry(accessor.class).or_default().insert(accessor, insn);
    }

    fn foreign_member(&self, user: Type, insn: &Insn) -> Option<(Member, AccessFlags)> {
        let (owner, member) = match *insn {
            Insn::GetField(field)
            | Insn::PutField(field)
            | Insn::GetStatic(field)
            | Insn::PutStatic(field) => (field.class, Member::Field(field)),
            Insn::Invoke(_, method) => (method.class, Member::Method(method)),
            _ => return None,
        };
        if owner == user {
            return None;
        }
        let access = *self.restricted.get(&member)?;
        access.contains(AccessFlags::PRIVATE).then_some((member, access))
    }

    /// Opens what the other classes need of this one, and returns the accessors that it must be
    /// given. Call it when all code has been converted.
    pub(crate) fn open(&self, class: &mut Class) -> Vec<(MethodRef, AccessFlags, Body)> {
        // An interface's methods are private or public.
        let mut shared = AccessFlags::SYNTHETIC;
        shared.set(AccessFlags::PUBLIC, class.access.contains(AccessFlags::INTERFACE));
        let mut opened = self.opened.lock().unwrap().remove(&class.ty).unwrap_or_default();
        opened.sort_unstable();
        for method in class.methods.iter_mut().filter(|it| opened.binary_search(&it.id).is_ok()) {
            method.access = method.access.difference(AccessFlags::PRIVATE) | shared;
        }
        let accessors = self.accessors.lock().unwrap().remove(&class.ty).unwrap_or_default();
        let define = |(id, insn): (MethodRef, Insn)| {
            let (mut body, mut access) = (Body::default(), shared);
            if let [parameters @ .., _marker] = id.proto.parameters
                && id.name == "<init>"
            {
                body.load_all(&[&[class.ty], parameters].concat(), 0);
            } else {
                body.load_all(id.proto.parameters, 0);
                access |= AccessFlags::STATIC;
            }
            body.add([insn, Insn::Return]);
            (id, access, body)
        };
        accessors.into_iter().map(define).collect()
    }
}

/// A method that has the same effect on the stack as `insn`.
fn accessor_for(insn: &Insn) -> Option<MethodRef> {
    let of_field = |verb: &str, field: FieldRef, proto| {
        MethodRef::new(field.class, format!("{PREFIX}{verb}{}", field.name).as_str(), proto)
    };
    let of_method = |verb: &str, method: MethodRef, receiver: &[Type]| {
        let proto =
            Proto::new(method.proto.return_type, &[receiver, method.proto.parameters].concat());
        MethodRef::new(method.class, format!("{PREFIX}{verb}{}", method.name).as_str(), proto)
    };
    Some(match *insn {
        Insn::GetField(field) => of_field("fget", field, Proto::new(field.ty, &[field.class])),
        Insn::PutField(field) => of_field("fput", field, void(&[field.class, field.ty])),
        Insn::GetStatic(field) => of_field("sfget", field, Proto::new(field.ty, &[])),
        Insn::PutStatic(field) => of_field("sfput", field, void(&[field.ty])),
        Insn::Invoke(InvokeKind::Static, method) => of_method("sm", method, &[]),
        Insn::Invoke(_, method) if method.name == "<init>" => {
            let parameters = [method.proto.parameters, &[Type::new(MARKER)]].concat();
            MethodRef::new(method.class, method.name, void(&parameters))
        }
        Insn::Invoke(_, method) => of_method("m", method, &[method.class]),
        _ => return None,
    })
}
