//! The linker, for a thread that runs Java. Loading a class is a safepoint.

use dexfmt::{FieldIdx, MethodIdx, TypeIdx};
use fulmar_linker::Host;
use fulmar_object::{Class, DexFile, Field, Method, Result};

use crate::upcalls::Assumption;
use crate::vm::Context;

impl Host for Context<'_> {
    fn is_stack_full(&self) -> bool {
        self.is_native_stack_full()
    }

    fn blocking(&mut self, wait: &(dyn Fn() + Sync)) {
        (**self).blocking(wait);
    }

    fn note_overridden(&mut self, method: &'static Method) {
        self.break_assumption(Assumption::NeverOverridden(method));
    }
}

impl Context<'_> {
    pub fn find_class(&mut self, descriptor: &[u8]) -> Result<Option<&'static Class>> {
        self.vm.linker.find_class(self, descriptor)
    }

    pub fn array_of(&mut self, component: &'static Class) -> Result<&'static Class> {
        self.vm.linker.array_of(self, component)
    }

    pub fn resolve_class(
        &mut self,
        file: &'static DexFile,
        index: TypeIdx,
    ) -> Result<&'static Class> {
        self.vm.linker.resolve_class(self, file, index)
    }

    pub fn resolve_field(
        &mut self,
        file: &'static DexFile,
        index: FieldIdx,
    ) -> Result<&'static Field> {
        self.vm.linker.resolve_field(self, file, index)
    }

    pub fn resolve_method(
        &mut self,
        file: &'static DexFile,
        index: MethodIdx,
    ) -> Result<&'static Method> {
        self.vm.linker.resolve_method(self, file, index)
    }

    pub fn break_assumption(&mut self, assumption: Assumption) {
        if let Some(jit) = self.jit() {
            jit.break_assumption(self, assumption);
        }
    }
}
