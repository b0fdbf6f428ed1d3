//! Keeps what a class needs that is made at run time from a list of interfaces: a proxy's, or that
//! of a lambda that the program links itself.

use dexfmt::AccessFlags;
use dexfmt::model::Type;

use super::{Reach, gate};
use crate::link::generate::proxy;
use crate::link::loaded::Loaded;
use crate::link::reasons::Reason;
use crate::types::OBJECT;

impl Reach<'_> {
    pub(super) fn keep_proxy_methods(&mut self) {
        if self.passes(gate::PROXIES) {
            self.reason = Reason::Other("Proxy".into());
            let interfaces = self.observed_interfaces();
            self.implement(proxy::PROXY_BASE, &interfaces);
            if self.passes(gate::DEFAULT_METHODS) {
                self.keep_called_defaults(&interfaces);
            }
        }
    }

    /// A lambda's interface has one abstract method, or else the program names it.
    pub(super) fn keep_lambda_methods(&mut self) {
        if !self.passes(gate::LAMBDAS) {
            return;
        }
        self.reason = Reason::Other("LambdaMetafactory".into());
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

    fn is_interface(&self, ty: Type) -> bool {
        self.classes.get(ty).is_some_and(Loaded::is_interface)
    }

    fn observed_interfaces(&self) -> Vec<Type> {
        self.observed().into_iter().filter(|&ty| self.is_interface(ty)).collect()
    }

    fn implement(&mut self, base: &str, interfaces: &[Type]) {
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
