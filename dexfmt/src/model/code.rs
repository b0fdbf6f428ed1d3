//! A method's body: instructions, with labels and debug events between them.

use super::{CallSite, FieldRef, MethodHandle, MethodRef, Proto, Str, Type};
use crate::{Instruction, Op, Opcode, Registers, VReg};

/// The writer works out the sizes of the incoming and outgoing arguments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    pub registers: u16,
    pub items: Vec<Item>,
    /// Ranges may overlap. As in a class file, the first matching handler wins. The writer trims
    /// and joins them, keeping only which handlers each throwing instruction has.
    pub tries: Vec<Try>,
    /// Empty, or one for each parameter after the receiver.
    pub parameter_names: Vec<Option<Str>>,
}

impl Code {
    pub fn insns(&self) -> impl Iterator<Item = &Insn> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Insn(insn) = item { Some(insn) } else { None })
    }

    pub fn insns_mut(&mut self) -> impl Iterator<Item = &mut Insn> {
        let items = self.items.iter_mut();
        items.filter_map(|item| if let Item::Insn(insn) = item { Some(insn) } else { None })
    }
}

/// A place in one method's code. Numbers should be small: the writer indexes a table by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u32);

/// All but `Insn` take no room, and take effect at the next instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Insn(Insn),
    Label(Label),
    Line(u32),
    /// The writer uses the short "restart" form where the register last held the same local.
    StartLocal(VReg, Box<Local>),
    EndLocal(VReg),
    PrologueEnd,
    EpilogueBegin,
    SourceFile(Option<Str>),
}

impl From<Insn> for Item {
    fn from(insn: Insn) -> Self {
        Self::Insn(insn)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Local {
    pub name: Option<Str>,
    pub ty: Option<Type>,
    pub signature: Option<Str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Try {
    pub start: Label,
    /// Exclusive.
    pub end: Label,
    pub catches: Vec<Catch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Catch {
    /// `None` catches everything.
    pub exception: Option<Type>,
    pub handler: Label,
}

/// The writer keeps the opcode, but widens a `goto`, a conditional branch or a `const-string` that
/// does not reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Insn {
    pub opcode: Opcode,
    pub registers: Registers,
    pub operand: Operand,
}

impl Insn {
    pub fn new(opcode: Opcode, registers: impl Into<Registers>, operand: Operand) -> Self {
        Self { opcode, registers: registers.into(), operand }
    }

    /// The shortest instruction that performs `op` on these operands, if any form can hold them.
    ///
    /// A binary operation is given three registers, and takes the two-address form if it can.
    pub fn select(op: Op, registers: impl Into<Registers>, operand: Operand) -> Option<Self> {
        let registers: Registers = registers.into();
        let literal = if let Operand::Literal(literal) = operand { literal } else { 0 };
        let (first, second) = (registers.get(0), registers.get(1));
        let fitted = Opcode::forms(op).iter().find_map(|&opcode| {
            let two_address = matches!(op, Op::Binary(..)) && opcode.operands().len() == 2;
            let registers = match two_address {
                true if first == second => [first, registers.get(2)].into(),
                _ => registers,
            };
            Some(Instruction::new(opcode, registers, literal)).filter(Instruction::fits)
        })?;
        Some(Self::new(fitted.opcode, fitted.registers, operand))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand {
    None,
    /// The whole value, sign-extended, also for the `high16` forms.
    Literal(i64),
    Target(Label),
    String(Str),
    Type(Type),
    Field(FieldRef),
    Method(MethodRef),
    /// The method and the call's own type, for `invoke-polymorphic`.
    Polymorphic(MethodRef, Proto),
    Proto(Proto),
    MethodHandle(MethodHandle),
    CallSite(Box<CallSite>),
    /// Keys ascend, and are consecutive for a `packed-switch`.
    Switch(Box<[(i32, Label)]>),
    ArrayData(Box<ArrayData>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArrayData {
    /// Bytes in an element: 1, 2, 4 or 8.
    pub width: u16,
    /// The elements, little-endian.
    pub bytes: Vec<u8>,
}
