//! Keeps what a class needs that is made at run time from a list of interfaces: a proxy's, or that
//! of a lambda that the program links itself.

use dexfmt::AccessFlags;
use dexfmt::model::{MethodRef, Type};
use indexmap::IndexMap;

use super::lookups::Lookup;
use super::{OrderedSet, Reach, gate};
use crate::link::generate::proxy;
use crate::link::loaded::Loaded;
use crate::link::reasons::{Node, Reason};
use crate::types::OBJECT;

/// Which interfaces proxies may implement, each with a method that asks for it.
#[derive(Default)]
pub struct Proxies {
    named: IndexMap<Type, MethodRef>,
    annotations: Option<MethodRef>,
    any: Option<MethodRef>,
}

impl Reach<'_> {
    /// `interfaces` is `None` if they are not known.
    pub(super) fn note_proxy(&mut self, maker: MethodRef, interfaces: Option<OrderedSet<Type>>) {
        self.reflection.gets_methods = true;
        match interfaces {
            Some(interfaces) => interfaces.into_iter().for_each(|ty| {
                self.proxies.named.entry(ty).or_insert(maker);
            }),
            None => _ = self.proxies.any.get_or_insert(maker),
        }
    }

    /// A stream's proxies count only for a program that reads streams itself.
    pub(super) fn note_library_proxy(&mut self, maker: MethodRef) {
        let class = maker.class.internal_name();
        if class.starts_with("sun/reflect/annotation/") {
            self.proxies.annotations.get_or_insert(maker);
        } else if !matches!(class, "java/lang/reflect/Proxy" | "java/io/ObjectInputStream") {
            self.proxies.any.get_or_insert(maker);
        }
    }

    pub(super) fn keep_proxy_methods(&mut self) {
        let Some(gate) = self.passer(gate::PROXIES) else { return };
        // Reflection can call `Proxy` too.
        let is_reflected = |it: &&MethodRef| Lookup::of(**it) == Some(Lookup::Proxy);
        let any = self.proxies.any.or(self.reflected.iter().find(is_reflected).map(|_| gate));
        let mut proxied = Vec::from_iter(self.proxies.named.clone());
        for ty in self.observed_interfaces() {
            let is_annotation = self
                .classes
                .get(ty)
                .is_some_and(|it| it.class.access.contains(AccessFlags::ANNOTATION));
            proxied.extend(
                self.proxies.annotations.filter(|_| is_annotation).or(any).map(|it| (ty, it)),
            );
        }
        let runs_defaults = self.passes(gate::DEFAULT_METHODS);
        for (ty, maker) in proxied {
            self.reason = Reason::Rule("a proxy".into(), Some(Node::Method(maker)));
            self.observe(ty);
            let mut interfaces = self.classes.ancestry(ty).to_vec();
            interfaces.retain(|&ty| self.is_interface(ty));
            self.implement(proxy::PROXY_BASE, &interfaces);
            // A handler can run the program's default methods through a handle, by any trick.
            if runs_defaults || self.reflection.gets_methods && !self.is_library(ty) {
                self.keep_called_defaults(&[ty]);
            }
        }
    }

    /// A lambda's interface has one abstract method, or else the program names it.
    pub(super) fn keep_lambda_methods(&mut self) {
        if !self.enter(gate::LAMBDAS, "a lambda that is linked at run time") {
            return;
        }
        let is_functional = |loaded: &Loaded| {
            let methods = loaded.class.methods.iter();
            methods.filter(|method| method.access.contains(AccessFlags::ABSTRACT)).count() <= 1
        };
        let mut interfaces = Vec::new();
        for ty in self.observed_interfaces() {
            let ancestry = self.classes.ancestry(ty);
            let mut supertypes = ancestry.iter().filter_map(|&ty| self.classes.get(ty));
            if self.reflection.literals.contains(&ty) || supertypes.all(is_functional) {
                let is_interface = |ty: &&Type| self.is_interface(**ty);
                interfaces.extend(ancestry.iter().filter(is_interface));
            }
        }
        self.implement(proxy::LAMBDA_BASE, &interfaces);
        self.keep_called_defaults(&interfaces);
    }

    pub(super) fn is_interface(&self, ty: Type) -> bool {
        self.classes.get(ty).is_some_and(Loaded::is_interface)
    }

    pub(super) fn observed_interfaces(&self) -> Vec<Type> {
        self.observed().into_iter().filter(|&ty| self.is_interface(ty)).collect()
    }

    fn implement(&mut self, base: &str, interfaces: &[Type]) {
        for &ty in interfaces {
            self.guards.note_instance_of(ty);
            self.usage[&ty].is_proxied = true;
        }
        for method in proxy::define_methods(&mut self.classes, base, interfaces) {
            self.reach(method);
        }
    }

    /// No class of the file need inherit the methods that such an instance runs: `Object`'s, and
    /// defaults.
    fn keep_called_defaults(&mut self, interfaces: &[Type]) {
        for &interface in interfaces {
            for &supertype in self.classes.ancestry(interface).iter() {
                if self.is_interface(supertype) {
                    for call in self.usage[&supertype].calls.clone() {
                        self.dispatch(Type::new(OBJECT), call);
                        self.dispatch(interface, call);
                    }
                }
            }
        }
    }
}
