//! JVM stack code with symbolic operands: what class files decode to, what desugaring rewrites,
//! and the easy way to write a synthetic method.

mod assemble;
pub mod boxing;

use dexfmt::model::{FieldRef, Local, MethodHandle, MethodRef, Proto, Str, Type};
use dexfmt::{Condition, InvokeKind, Op, Storage};

pub use dexfmt::model::{Catch, Label};

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub insns: Vec<Insn>,
    /// The first that matches wins.
    pub handlers: Vec<Handler>,
    pub variables: Vec<Variable>,
    /// Every label in use is below this.
    pub label_count: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub start: Label,
    /// Exclusive.
    pub end: Label,
    pub catch: Catch,
}

/// A named local variable. Its scope lies between [`Insn::EnterScope`] and [`Insn::LeaveScope`].
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub slot: Slot,
    pub shape: Shape,
    pub local: Local,
}

/// A local variable's number. A wide value takes two.
pub type Slot = u32;

/// All that moving a value needs to know about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Narrow,
    Wide,
    Reference,
}

impl Shape {
    /// `None` for `void`.
    pub fn of(ty: Type) -> Option<Self> {
        ty.kind().map(Self::from)
    }

    pub fn words(self) -> usize {
        if self == Self::Wide { 2 } else { 1 }
    }

    pub fn kind(self) -> dexfmt::Kind {
        match self {
            Self::Narrow => dexfmt::Kind::Narrow,
            Self::Wide => dexfmt::Kind::Wide,
            Self::Reference => dexfmt::Kind::Reference,
        }
    }
}

impl From<dexfmt::Kind> for Shape {
    fn from(kind: dexfmt::Kind) -> Self {
        match kind {
            dexfmt::Kind::Reference => Self::Reference,
            _ if kind.is_wide() => Self::Wide,
            _ => Self::Narrow,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Insn {
    Label(Label),
    Line(u32),
    /// Indexes [`Body::variables`].
    EnterScope(usize),
    LeaveScope(usize),

    Push(Constant),
    Load(Shape, Slot),
    Store(Shape, Slot),
    Increment(Slot, i16),
    /// Drops this many words.
    Pop(u8),
    /// Copies the top `words`, and inserts the copy below a further `under` words.
    Dup {
        words: u8,
        under: u8,
    },
    Swap,
    /// Pushes a copy of the value that has this many values above it. Not in class files.
    Pick(usize),
    /// Drops this many values from under the top one. Not in class files.
    Slide(usize),

    /// An operation whose operands are all on the stack, in the order that dex names them:
    /// arithmetic, conversions, comparisons, `ArrayLength`, `ArrayGet`, monitors and `Throw`.
    /// `ArrayGet(Byte)` also reads booleans.
    Apply(Op),
    /// `Byte` also writes booleans.
    ArrayPut(Storage),
    GetField(FieldRef),
    PutField(FieldRef),
    GetStatic(FieldRef),
    PutStatic(FieldRef),
    Invoke(InvokeKind, MethodRef),
    InvokeDynamic(Box<Dynamic<Proto>>),
    New(Type),
    /// The array's type, and how many of its dimensions have their lengths on the stack.
    NewArray(Type, u8),
    CheckCast(Type),
    InstanceOf(Type),

    Goto(Label),
    /// Compares two ints or two references.
    If(Condition, Label),
    /// Compares with zero or null.
    IfZero(Condition, Label),
    Switch {
        cases: Box<[(i32, Label)]>,
        default: Label,
    },
    /// Returns the top of the stack, unless the method is `void`.
    Return,
    Jsr(Label),
    Ret(Slot),
}

impl Insn {
    pub const DUP: Self = Self::Dup { words: 1, under: 0 };

    pub fn int(value: i32) -> Self {
        Self::Push(Constant::Int(value))
    }

    pub fn string(text: impl Into<Str>) -> Self {
        Self::Push(Constant::String(text.into()))
    }

    /// Drops a value of this type.
    pub fn pop(ty: Type) -> Self {
        Self::Pop(ty.words() as u8)
    }

    /// The labels that it may jump to.
    pub fn targets(&self) -> impl Iterator<Item = Label> {
        let (cases, last): (&[_], _) = match self {
            Self::Goto(to) | Self::If(_, to) | Self::IfZero(_, to) | Self::Jsr(to) => {
                (&[], Some(*to))
            }
            Self::Switch { cases, default } => (cases, Some(*default)),
            _ => (&[], None),
        };
        cases.iter().map(|case| case.1).chain(last)
    }

    /// Whether the next instruction may run straight after it.
    pub fn can_continue(&self) -> bool {
        use Insn::*;
        !matches!(self, Goto(_) | Switch { .. } | Return | Jsr(_) | Ret(_) | Apply(Op::Throw))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Null,
    Int(i32),
    Long(i64),
    /// The bits, so that NaNs stay as they are.
    Float(u32),
    Double(u64),
    String(Str),
    Class(Type),
    MethodType(Proto),
    MethodHandle(MethodHandle),
    Dynamic(Box<Dynamic<Type>>),
}

impl Constant {
    pub fn ty(&self) -> Type {
        Type::new(match self {
            Self::Null => "Ljava/lang/Object;",
            Self::Int(_) => "I",
            Self::Long(_) => "J",
            Self::Float(_) => "F",
            Self::Double(_) => "D",
            Self::String(_) => "Ljava/lang/String;",
            Self::Class(_) => "Ljava/lang/Class;",
            Self::MethodType(_) => "Ljava/lang/invoke/MethodType;",
            Self::MethodHandle(_) => "Ljava/lang/invoke/MethodHandle;",
            Self::Dynamic(constant) => return constant.ty,
        })
    }
}

/// A call site or a constant that a bootstrap method defines.
#[derive(Clone, Debug, PartialEq)]
pub struct Dynamic<T> {
    /// Tells it from the others in its class, and numbers any class made for it.
    pub id: u32,
    pub bootstrap: MethodHandle,
    pub arguments: Vec<Constant>,
    pub name: Str,
    pub ty: T,
}
