//! Runs static initialisers, by the procedure of JVMS 5.5.

use dexfmt::{EncodedValue, Error, Storage};
use fulmar_heap::Place;
use fulmar_memory::Low;
use fulmar_object::{Class, DexFile, Fault, Field, Initialization, Kind, Result};
use fulmar_threads::Local;

use crate::claims::Claim;
use crate::entry::Word;
use crate::strings;
use crate::vm::Context;

impl<'t> Context<'t> {
    /// Returns once the class is initialised, or at once if this thread is initialising it.
    #[inline]
    pub fn initialize(&mut self, class: &'static Class) -> Result<()> {
        if class.is_initialized() { Ok(()) } else { self.claim_and_run(class) }
    }

    fn claim_and_run(&mut self, class: &'static Class) -> Result<()> {
        if self.is_native_stack_full() {
            return Err(Fault::StackOverflow);
        }
        let claims = &self.vm.initializations;
        match claims.claim(class, self.address()) {
            Claim::Recursive => Ok(()),
            Claim::Granted => {
                let outcome = self.run_initializer(class);
                claims.finish(
                    class,
                    if outcome.is_ok() { Initialization::Done } else { Initialization::Failed },
                );
                outcome
            }
            Claim::Taken => {
                self.blocking(|| claims.wait(class));
                let failure =
                    || Kind::NoClassDefFound.because(format!("Could not initialize class {class}"));
                class.is_initialized().then_some(()).ok_or_else(failure)
            }
        }
    }

    fn run_initializer(&mut self, class: &'static Class) -> Result<()> {
        let Some(file) = class.file.map(Low::get) else { return Ok(()) };
        let statics = class.fields().iter().filter(|field| field.is_static());
        for (field, value) in statics.zip(class.static_values()?) {
            let bits = self.initial_value(file, value, field)?;
            // SAFETY: the value has the field's type.
            unsafe { Place::of_static(field).set(bits, self.barrier()) };
        }
        if !class.is_interface() {
            class.superclass.map_or(Ok(()), |parent| self.initialize(parent.get()))?;
            self.initialize_interfaces(class)?;
        }
        let Some(initializer) = class.method_named("<clinit>").filter(|it| it.ins == 0) else {
            return Ok(());
        };
        // SAFETY: it takes no arguments.
        if unsafe { (self.vm.settings.interpreter)(self, initializer, &[]) }.is_ok() {
            return Ok(());
        }
        let cause = self.hold(self.exception().expect("the call has thrown"));
        let error = self.ask_kernel("initializerFailed", &[Word::Object(&cause)])?;
        Err(self.throw(error.get(self)))
    }

    /// Those with default methods, in the order of declaration, and each after its own.
    fn initialize_interfaces(&mut self, class: &Class) -> Result<()> {
        let is_due = |interface: &Class| {
            !interface.is_initialized()
                && interface
                    .methods()
                    .iter()
                    .any(|method| !method.is_static() && !method.is_abstract())
        };
        if class.interfaces().iter().any(|interface| is_due(interface)) {
            for interface in class.declared_interfaces() {
                self.initialize_interfaces(interface)?;
                if is_due(interface) {
                    self.initialize(interface)?;
                }
            }
        }
        Ok(())
    }

    /// The bits of a static field's value, which are good until the next safepoint.
    fn initial_value(
        &mut self,
        file: &'static DexFile,
        value: EncodedValue<'_>,
        field: &Field,
    ) -> Result<u64> {
        let malformed = || Error::Malformed("static field's value").into();
        let object: Local<'t> = match (value, field.storage) {
            (EncodedValue::Null, _) => return Ok(0),
            (EncodedValue::Boolean(value), Storage::Boolean) => return Ok(value.into()),
            (EncodedValue::Byte(value), Storage::Byte) => return Ok(value as u64),
            (EncodedValue::Short(value), Storage::Short) => return Ok(value as u64),
            (EncodedValue::Char(value), Storage::Char) => return Ok(value.into()),
            (EncodedValue::Int(value), Storage::Word) => return Ok(value as u64),
            (EncodedValue::Float(bits), Storage::Word) => return Ok(bits.into()),
            (EncodedValue::Long(value), Storage::DoubleWord) => return Ok(value as u64),
            (EncodedValue::Double(bits), Storage::DoubleWord) => return Ok(bits),
            (EncodedValue::String(index), Storage::Object) => strings::resolve(self, file, index)?,
            (EncodedValue::Type(index), Storage::Object) => {
                let class = self.resolve_class(file, index)?;
                self.mirror(class)?
            }
            _ => return Err(malformed()),
        };
        let declared = self.vm.linker.load_class(self, field.descriptor().0)?;
        object
            .class()
            .is_subtype_of(declared)
            .then(|| object.get(self).address().into())
            .ok_or_else(malformed)
    }
}
