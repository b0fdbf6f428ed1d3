//! What the walk believes that a register or a field holds.

use std::sync::LazyLock;

use dexfmt::model::{self, Str, Type};

use super::chances::Chance;

/// Where paths meet, one with less than this share of the flow does not spoil what is known.
const NEGLIGIBLE_SHARE: Chance = 0.15;

static STRING: LazyLock<Type> = LazyLock::new(|| "Ljava/lang/String;".into());
static CLASS: LazyLock<Type> = LazyLock::new(|| "Ljava/lang/Class;".into());

/// An object that the walk has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Unknown,
    /// Zero is also `null`.
    Int(i32),
    String(Str),
    Class(Type),
    /// Its class, and which object it is, if that is known.
    Object(Type, Option<ObjectId>),
    /// The same, or `null`.
    Nullable(Type, Option<ObjectId>),
    /// A reference of which only that is known.
    NotNull,
}

impl Value {
    pub const ZERO: Self = Self::Int(0);

    pub fn of_constant(constant: &model::Value) -> Self {
        match *constant {
            model::Value::Null => Self::ZERO,
            model::Value::Boolean(value) => value.into(),
            model::Value::Int(value) => Self::Int(value),
            model::Value::String(text) => Self::String(text),
            _ => Self::Unknown,
        }
    }

    pub fn int(self) -> Option<i32> {
        if let Self::Int(value) = self { Some(value) } else { None }
    }

    pub fn id(self) -> Option<ObjectId> {
        if let Self::Object(_, id) | Self::Nullable(_, id) = self { id } else { None }
    }

    /// The exact class, unless it is `null`.
    pub fn class(self) -> Option<Type> {
        match self {
            Self::Object(class, _) | Self::Nullable(class, _) => Some(class),
            Self::String(_) => Some(*STRING),
            Self::Class(_) => Some(*CLASS),
            _ => None,
        }
    }

    pub fn is_object(self) -> bool {
        matches!(self, Self::String(_) | Self::Class(_) | Self::Object(..) | Self::NotNull)
    }

    /// What a reference is, given that it is not `null`.
    pub fn dereferenced(self) -> Self {
        match self {
            Self::Nullable(class, id) => Self::Object(class, id),
            Self::Unknown | Self::Int(_) => Self::NotNull,
            _ => self,
        }
    }

    /// What may be either.
    pub fn join(self, other: Self) -> Self {
        let (class, id) = match (self, other) {
            _ if self == other => return self,
            (Self::ZERO, object) | (object, Self::ZERO) => (object.class(), object.id()),
            _ => (
                self.class().filter(|&class| Some(class) == other.class()),
                self.id().filter(|&id| Some(id) == other.id()),
            ),
        };
        match (class, self.is_object() && other.is_object()) {
            (Some(class), true) => Self::Object(class, id),
            (Some(class), false) => Self::Nullable(class, id),
            (None, true) => Self::NotNull,
            (None, false) => Self::Unknown,
        }
    }

    /// What is `other` with the chance `share`, and otherwise this.
    pub fn blend(self, other: Self, share: Chance) -> Self {
        match share {
            ..NEGLIGIBLE_SHARE => self,
            _ if share > 1.0 - NEGLIGIBLE_SHARE => other,
            _ => self.join(other),
        }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Int(value.into())
    }
}
