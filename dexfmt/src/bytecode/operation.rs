//! What an instruction does, apart from how it is encoded.

use super::Kind;

/// Opcodes that differ only in encoding, such as `add-int` and `add-int/2addr`, share an `Op`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Nop,
    Move(Kind),
    MoveResult(Kind),
    MoveException,
    ReturnVoid,
    Return(Kind),
    /// An `int`, the bits of a `float`, or (if zero) `null`.
    Const,
    ConstWide,
    ConstString,
    ConstClass,
    ConstMethodHandle,
    ConstMethodType,
    MonitorEnter,
    MonitorExit,
    CheckCast,
    InstanceOf,
    ArrayLength,
    NewInstance,
    NewArray,
    FilledNewArray,
    FillArrayData,
    Throw,
    Goto,
    PackedSwitch,
    SparseSwitch,
    /// A three-way comparison, and its result if either operand is NaN.
    Compare(Numeric, i8),
    If(Condition),
    IfZero(Condition),
    ArrayGet(Storage),
    ArrayPut(Storage),
    InstanceGet(Storage),
    InstancePut(Storage),
    StaticGet(Storage),
    StaticPut(Storage),
    Invoke(InvokeKind),
    InvokePolymorphic,
    InvokeCustom,
    Neg(Numeric),
    Not(Numeric),
    /// From the first type to the second.
    Convert(Numeric, Numeric),
    /// From `int` to `byte`, `char` or `short`.
    Truncate(Storage),
    Binary(BinaryOp, Numeric),
    /// On an `int`, with the literal on the right.
    BinaryLiteral(BinaryOp),
    /// The literal minus an `int`.
    ReverseSub,
}

impl Op {
    /// The pool that the instruction's index refers to.
    pub const fn index_kind(self) -> Option<IndexKind> {
        use Op::*;
        Some(match self {
            ConstString => IndexKind::String,
            ConstClass | CheckCast | InstanceOf | NewInstance | NewArray | FilledNewArray => {
                IndexKind::Type
            }
            InstanceGet(_) | InstancePut(_) | StaticGet(_) | StaticPut(_) => IndexKind::Field,
            Invoke(_) => IndexKind::Method,
            InvokePolymorphic => IndexKind::MethodAndProto,
            InvokeCustom => IndexKind::CallSite,
            ConstMethodHandle => IndexKind::MethodHandle,
            ConstMethodType => IndexKind::Proto,
            _ => return None,
        })
    }

    /// Whether execution may go on to the next instruction.
    #[inline]
    pub const fn can_continue(self) -> bool {
        !matches!(self, Op::Goto | Op::Throw) && !self.is_return()
    }

    /// Whether the instruction's offset is a branch target.
    #[inline]
    pub const fn can_branch(self) -> bool {
        matches!(self, Op::Goto | Op::If(_) | Op::IfZero(_))
    }

    #[inline]
    pub const fn can_throw(self) -> bool {
        use {BinaryOp::*, Op::*};
        match self {
            Binary(Div | Rem, Numeric::Int | Numeric::Long) | BinaryLiteral(Div | Rem) => true,
            MonitorEnter | MonitorExit | ArrayLength | FillArrayData | Throw => true,
            ArrayGet(_) | ArrayPut(_) => true,
            // Resolving any symbol may fail.
            _ => self.index_kind().is_some(),
        }
    }

    #[inline]
    pub const fn is_switch(self) -> bool {
        matches!(self, Op::PackedSwitch | Op::SparseSwitch)
    }

    pub const fn is_return(self) -> bool {
        matches!(self, Op::ReturnVoid | Op::Return(_))
    }

    pub const fn is_invoke(self) -> bool {
        matches!(self, Op::Invoke(_) | Op::InvokePolymorphic | Op::InvokeCustom)
    }

    /// Whether the registers are an argument list, and a `move-result` may follow.
    pub const fn takes_arguments(self) -> bool {
        self.is_invoke() || matches!(self, Op::FilledNewArray)
    }

    /// Whether the instruction's offset locates a [`Payload`](super::Payload).
    pub const fn has_payload(self) -> bool {
        self.is_switch() || matches!(self, Op::FillArrayData)
    }

    pub const fn has_literal(self) -> bool {
        matches!(self, Op::Const | Op::ConstWide | Op::BinaryLiteral(_) | Op::ReverseSub)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IndexKind {
    String,
    Type,
    Field,
    Method,
    MethodAndProto,
    Proto,
    CallSite,
    MethodHandle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numeric {
    Int,
    Long,
    Float,
    Double,
}

impl Numeric {
    pub const fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Ushr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

impl Condition {
    pub const fn negated(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Lt => Self::Ge,
            Self::Ge => Self::Lt,
            Self::Gt => Self::Le,
            Self::Le => Self::Gt,
        }
    }

    #[inline(always)]
    pub const fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Eq => left == right,
            Self::Ne => left != right,
            Self::Lt => left < right,
            Self::Ge => left >= right,
            Self::Gt => left > right,
            Self::Le => left <= right,
        }
    }
}

/// What a field or an array element holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    /// `int` or `float`.
    Word,
    /// `long` or `double`.
    DoubleWord,
    Object,
    Boolean,
    Byte,
    Char,
    Short,
}

impl Storage {
    /// For the type whose descriptor starts with `letter`; `None` for `void`.
    pub const fn of_descriptor(letter: u8) -> Option<Self> {
        Some(match letter {
            b'I' | b'F' => Self::Word,
            b'J' | b'D' => Self::DoubleWord,
            b'L' | b'[' => Self::Object,
            b'Z' => Self::Boolean,
            b'B' => Self::Byte,
            b'C' => Self::Char,
            b'S' => Self::Short,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InvokeKind {
    Virtual,
    Super,
    Direct,
    Static,
    Interface,
}
