//! Strings, types, prototypes, and references to members.
//!
//! Each is one interned pointer: `Copy`, and compared and hashed in constant time. `Ord` is the
//! order of dex pools. `Display` is smali's syntax.

use super::intern::{Interned, Interner};
use crate::{Kind, Mutf8, Storage};
use std::{borrow::Cow, fmt, ops::Deref};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Text {
    encoded: Mutf8<'static>,
    /// The same bytes, for all but a few strings.
    lossy: &'static str,
}

/// Any Java string, unpaired surrogates included.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Str(Interned<Text>);

impl Str {
    pub fn new(text: &str) -> Self {
        if text.bytes().all(|byte| matches!(byte, 1..0xf0)) {
            Self::intern(text.as_bytes())
        } else {
            Self::from_utf16(text.encode_utf16())
        }
    }

    pub fn from_utf16(units: impl IntoIterator<Item = u16>) -> Self {
        Self::intern(&Mutf8::encode(units))
    }

    /// From a class file's or a dex file's bytes. Overlong sequences are put in their usual form.
    pub fn from_mutf8(bytes: &[u8]) -> Self {
        if bytes.iter().all(|byte| matches!(byte, 1..0x80)) {
            Self::intern(bytes)
        } else {
            Self::from_utf16(Mutf8(bytes).utf16())
        }
    }

    fn intern(bytes: &[u8]) -> Self {
        static STRINGS: Interner<Text> = Interner::new();
        let make = || {
            let encoded = Mutf8(bytes.to_vec().leak());
            let lossy = match encoded.to_str_lossy() {
                Cow::Borrowed(text) => text,
                Cow::Owned(text) => text.leak(),
            };
            Text { encoded, lossy }
        };
        Self(STRINGS.intern(bytes, |text| text.encoded.0 == bytes, make))
    }

    pub fn mutf8(self) -> Mutf8<'static> {
        self.0.get().encoded
    }

    /// An unpaired surrogate reads as U+FFFD.
    pub fn as_str(self) -> &'static str {
        self.0.get().lossy
    }
}

impl From<&str> for Str {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl PartialEq<&str> for Str {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

/// A type, by its descriptor: `I`, `[J`, `Ljava/lang/String;`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(pub Str);

impl Type {
    pub fn new(descriptor: &str) -> Self {
        Self(Str::new(descriptor))
    }

    /// From a name as class files have it: `java/lang/String`, or an array's descriptor.
    pub fn from_internal_name(name: &str) -> Self {
        if name.starts_with('[') { Self::new(name) } else { Self::new(&["L", name, ";"].concat()) }
    }

    pub fn descriptor(self) -> &'static str {
        self.0.as_str()
    }

    /// `java/lang/String`. Arrays and primitives keep their descriptors.
    pub fn internal_name(self) -> &'static str {
        let descriptor = self.descriptor();
        descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(descriptor)
    }

    /// `java.lang.String`, as `Class.getName` has it.
    pub fn binary_name(self) -> String {
        self.internal_name().replace('/', ".")
    }

    /// The letter in a shorty, where every reference is `L`.
    pub fn shorty(self) -> u8 {
        crate::descriptor::shorty(self.descriptor().as_bytes())
    }

    /// `None` for `void`.
    pub fn kind(self) -> Option<Kind> {
        Kind::of_descriptor(self.shorty())
    }

    /// `None` for `void`.
    pub fn storage(self) -> Option<Storage> {
        Storage::of_descriptor(self.shorty())
    }

    pub fn is_reference(self) -> bool {
        self.shorty() == b'L'
    }

    /// The registers that a value takes: none for `void`, two for `long` and `double`.
    pub fn words(self) -> usize {
        self.kind().map_or(0, |kind| 1 + kind.is_wide() as usize)
    }

    pub fn array_of(self) -> Self {
        Self(Str::intern(&[b"[", self.0.mutf8().0].concat()))
    }

    /// The type of an array's elements.
    pub fn component(self) -> Option<Self> {
        self.0.mutf8().0.strip_prefix(b"[").map(|rest| Self(Str::intern(rest)))
    }
}

impl From<&str> for Type {
    fn from(descriptor: &str) -> Self {
        Self::new(descriptor)
    }
}

impl PartialEq<&str> for Type {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct ProtoId {
    pub return_type: Type,
    pub parameters: &'static [Type],
}

/// A method's type. Dereferences to its parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Proto(Interned<ProtoId>);

impl Proto {
    pub fn new(return_type: Type, parameters: &[Type]) -> Self {
        static PROTOS: Interner<ProtoId> = Interner::new();
        Self(PROTOS.intern(
            (return_type, parameters),
            |proto| proto.return_type == return_type && proto.parameters == parameters,
            || ProtoId { return_type, parameters: parameters.to_vec().leak() },
        ))
    }

    /// From a method descriptor such as `(I[J)V`.
    pub fn parse(descriptor: &str) -> Option<Self> {
        fn split_type(text: &str) -> Option<(Type, &str)> {
            let element = text.trim_start_matches('[');
            let rest = match element.bytes().next()? {
                b'L' => element.split_once(';')?.1,
                letter => Kind::of_descriptor(letter).map(|_| &element[1..])?,
            };
            Some((Type::new(&text[..text.len() - rest.len()]), rest))
        }
        let mut rest = descriptor.strip_prefix('(')?;
        let mut parameters = Vec::new();
        while let Some((parameter, after)) = split_type(rest) {
            parameters.push(parameter);
            rest = after;
        }
        let return_type = match rest.strip_prefix(')')? {
            "V" => Type::new("V"),
            result => split_type(result).filter(|(_, after)| after.is_empty())?.0,
        };
        Some(Self::new(return_type, &parameters))
    }

    /// The return type's letter, then each parameter's.
    pub fn shorty(self) -> Str {
        let types = std::iter::once(&self.return_type).chain(self.parameters);
        Str::from_mutf8(&types.map(|ty| ty.shorty()).collect::<Vec<_>>())
    }

    /// The registers that the parameters take, not counting a receiver.
    pub fn parameter_words(self) -> usize {
        self.parameters.iter().map(|ty| ty.words()).sum()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId {
    pub class: Type,
    pub name: Str,
    pub ty: Type,
}

/// Dereferences to its parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldRef(Interned<FieldId>);

impl FieldRef {
    pub fn new(class: impl Into<Type>, name: impl Into<Str>, ty: impl Into<Type>) -> Self {
        static FIELDS: Interner<FieldId> = Interner::new();
        let id = FieldId { class: class.into(), name: name.into(), ty: ty.into() };
        Self(FIELDS.intern(id, |found| *found == id, || id))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MethodId {
    pub class: Type,
    pub name: Str,
    pub proto: Proto,
}

/// Dereferences to its parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MethodRef(Interned<MethodId>);

impl MethodRef {
    pub fn new(class: impl Into<Type>, name: impl Into<Str>, proto: Proto) -> Self {
        static METHODS: Interner<MethodId> = Interner::new();
        let id = MethodId { class: class.into(), name: name.into(), proto };
        Self(METHODS.intern(id, |found| *found == id, || id))
    }

    /// From smali's syntax: `Ljava/lang/Object;->equals(Ljava/lang/Object;)Z`.
    pub fn parse(text: &str) -> Option<Self> {
        let (class, member) = text.split_once("->")?;
        let (name, descriptor) = member.split_at(member.find('(')?);
        Some(Self::new(class, name, Proto::parse(descriptor)?))
    }
}

macro_rules! dereference {
    ($($symbol:ty => $parts:ty),*) => {$(
        impl Deref for $symbol {
            type Target = $parts;

            fn deref(&self) -> &$parts {
                self.0.get()
            }
        }
    )*};
}

dereference!(Proto => ProtoId, FieldRef => FieldId, MethodRef => MethodId);

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.mutf8())
    }
}

macro_rules! display {
    ($($symbol:ty: |$this:ident, $f:ident| $body:expr;)*) => {$(
        impl fmt::Display for $symbol {
            fn fmt(&self, $f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $this = self;
                $body
            }
        }

        impl fmt::Debug for $symbol {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

display! {
    Type: |ty, f| f.pad(ty.descriptor());
    FieldRef: |field, f| write!(f, "{}->{}:{}", field.class, field.name, field.ty);
    MethodRef: |method, f| write!(f, "{}->{}{}", method.class, method.name, method.proto);
    Proto: |proto, f| {
        let parameters: String = proto.parameters.iter().map(|ty| ty.descriptor()).collect();
        write!(f, "({parameters}){}", proto.return_type)
    };
}
