//! The Java types that every step speaks of, and the ways to spell one.

use dexfmt::model::{Proto, Type};

pub const OBJECT: &str = "Ljava/lang/Object;";
pub const STRING: &str = "Ljava/lang/String;";
pub const VAR_HANDLE: &str = "Ljava/lang/invoke/VarHandle;";

/// A primitive type other than `void`.
#[derive(Clone, Copy)]
pub struct Primitive {
    descriptor: &'static str,
    pub keyword: &'static str,
    box_descriptor: &'static str,
}

impl Primitive {
    const ALL: [Self; 8] = [
        Self::new("Z", "boolean", "Ljava/lang/Boolean;"),
        Self::new("B", "byte", "Ljava/lang/Byte;"),
        Self::new("C", "char", "Ljava/lang/Character;"),
        Self::new("S", "short", "Ljava/lang/Short;"),
        Self::new("I", "int", "Ljava/lang/Integer;"),
        Self::new("J", "long", "Ljava/lang/Long;"),
        Self::new("F", "float", "Ljava/lang/Float;"),
        Self::new("D", "double", "Ljava/lang/Double;"),
    ];

    const fn new(
        descriptor: &'static str,
        keyword: &'static str,
        box_descriptor: &'static str,
    ) -> Self {
        Self { descriptor, keyword, box_descriptor }
    }

    pub fn of(ty: Type) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| ty == primitive.descriptor)
    }

    pub fn in_box(ty: Type) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| ty == primitive.box_descriptor)
    }

    pub fn named(keyword: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| keyword == primitive.keyword)
    }

    pub fn ty(self) -> Type {
        Type::new(self.descriptor)
    }

    pub fn boxed(self) -> Type {
        Type::new(self.box_descriptor)
    }
}

/// The box of a primitive. Any other type is its own.
pub fn boxed(ty: Type) -> Type {
    Primitive::of(ty).map_or(ty, Primitive::boxed)
}

/// The primitive that `ty` holds, if it is a box.
pub fn unboxed(ty: Type) -> Option<Type> {
    Primitive::in_box(ty).map(Primitive::ty)
}

/// The class `java.util.Map$Entry`, which may also be spelled with slashes.
pub fn class_named(name: &str) -> Type {
    Type::from_internal_name(&name.replace('.', "/"))
}

/// With slashes, as in `java/util`. `None` for the unnamed package.
pub fn package(ty: Type) -> Option<&'static str> {
    ty.internal_name().rsplit_once('/').map(|(package, _)| package)
}

/// The type itself, or an array's innermost element.
pub fn element_type(ty: Type) -> Type {
    ty.component().map_or(ty, element_type)
}

/// The type of a method that returns nothing.
pub fn void(parameters: &[Type]) -> Proto {
    Proto::new(Type::new("V"), parameters)
}

/// The class that this one was made for, if it is named as those of lambdas are.
pub fn host(ty: Type) -> Option<Type> {
    Some(Type::from_internal_name(ty.internal_name().rsplit_once("$$")?.0))
}
