//! Positions in a dex file's pools. They mean nothing in another file.

macro_rules! indices {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            #[inline(always)]
            pub const fn as_usize(self) -> usize {
                self.0 as usize
            }
        }

        impl From<u32> for $name {
            #[inline(always)]
            fn from(index: u32) -> Self {
                Self(index)
            }
        }
    )*};
}

indices!(StringIdx, TypeIdx, ProtoIdx, FieldIdx, MethodIdx, ClassIdx, CallSiteIdx, MethodHandleIdx);
