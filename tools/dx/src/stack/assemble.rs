//! Conveniences for writing stack code.

use dexfmt::InvokeKind;
use dexfmt::model::{MethodRef, Type};

use super::{Body, Insn, Label, Shape, Slot};

impl Body {
    pub fn new_label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count - 1)
    }

    pub fn add(&mut self, insns: impl IntoIterator<Item = Insn>) {
        self.insns.extend(insns);
    }

    /// Calls a method given in smali's syntax.
    ///
    /// # Panics
    /// If `method` is not in that syntax.
    pub fn call(&mut self, kind: InvokeKind, method: &str) {
        let method = MethodRef::parse(method).expect("a method in smali's syntax");
        self.insns.push(Insn::Invoke(kind, method));
    }

    /// Pushes the local variable of type `ty` at `slot`, and returns the next slot.
    pub fn load(&mut self, ty: Type, slot: Slot) -> Slot {
        self.add(Shape::of(ty).map(|shape| Insn::Load(shape, slot)));
        slot + ty.words() as Slot
    }

    /// Pushes consecutive local variables.
    pub fn load_all(&mut self, types: &[Type], first: Slot) {
        types.iter().fold(first, |slot, &ty| self.load(ty, slot));
    }
}

impl FromIterator<Insn> for Body {
    /// For code without labels.
    fn from_iter<I: IntoIterator<Item = Insn>>(insns: I) -> Self {
        Self { insns: insns.into_iter().collect(), ..Self::default() }
    }
}
