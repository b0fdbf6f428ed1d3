//! Flags and small enumerations that the reader and the model share.

bitflags::bitflags! {
    /// The low 16 bits are the class file's.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AccessFlags: u32 {
        const PUBLIC = 0x1;
        const PRIVATE = 0x2;
        const PROTECTED = 0x4;
        const STATIC = 0x8;
        const FINAL = 0x10;
        /// Allowed only on native methods: others lock with their own instructions.
        const SYNCHRONIZED = 0x20;
        const VOLATILE = 0x40;
        const BRIDGE = 0x40;
        const TRANSIENT = 0x80;
        const VARARGS = 0x80;
        const NATIVE = 0x100;
        /// Ours, in packed files only: a sealed supertype does not permit the class.
        const UNPERMITTED = 0x100;
        const INTERFACE = 0x200;
        /// Ours, on a field of a library class: it changes only from null, and only once.
        const STABLE = 0x200;
        const ABSTRACT = 0x400;
        const STRICT = 0x800;
        const SYNTHETIC = 0x1000;
        const ANNOTATION = 0x2000;
        const ENUM = 0x4000;
        /// Ours, on a method of a library class: it only leads a handle's or a reflective call to
        /// its target. Caller-sensitive methods and the JIT see through it.
        const TRANSPARENT = 0x4000;
        /// Ours, in packed files only: the class is part of the class library, whose members may
        /// use each other whatever their visibility.
        const LIBRARY = 0x8000;
        /// Ours too, on a member of such a class: the JDK has none like it, so reflection hides it.
        const INJECTED = 0x8000;
        /// Required on `<init>` and `<clinit>`.
        const CONSTRUCTOR = 0x1_0000;
        const DECLARED_SYNCHRONIZED = 0x2_0000;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Visibility {
    Build = 0,
    Runtime = 1,
    /// The `dalvik.annotation` types, which stand for class-file attributes.
    System = 2,
}

impl Visibility {
    /// In order of value.
    pub(crate) const ALL: [Self; 3] = [Self::Build, Self::Runtime, Self::System];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HandleKind {
    StaticPut = 0,
    StaticGet = 1,
    InstancePut = 2,
    InstanceGet = 3,
    InvokeStatic = 4,
    InvokeInstance = 5,
    InvokeConstructor = 6,
    InvokeDirect = 7,
    InvokeInterface = 8,
}

impl HandleKind {
    /// In order of value.
    pub(crate) const ALL: [Self; 9] = [
        Self::StaticPut,
        Self::StaticGet,
        Self::InstancePut,
        Self::InstanceGet,
        Self::InvokeStatic,
        Self::InvokeInstance,
        Self::InvokeConstructor,
        Self::InvokeDirect,
        Self::InvokeInterface,
    ];

    /// As smali spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::StaticPut => "static-put",
            Self::StaticGet => "static-get",
            Self::InstancePut => "instance-put",
            Self::InstanceGet => "instance-get",
            Self::InvokeStatic => "invoke-static",
            Self::InvokeInstance => "invoke-instance",
            Self::InvokeConstructor => "invoke-constructor",
            Self::InvokeDirect => "invoke-direct",
            Self::InvokeInterface => "invoke-interface",
        }
    }

    pub const fn is_field(self) -> bool {
        (self as u8) < Self::InvokeStatic as u8
    }
}
