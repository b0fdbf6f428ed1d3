//! `Unsafe`'s access to memory. As in java, its callers answer for every address.

use std::sync::atomic::{Ordering, fence};

use dexfmt::Storage::{self, Boolean, Byte, Char, DoubleWord, Object, Short, Word};

use crate::class::{Class, storage_size};
use crate::fault::{Fault, Kind};
use crate::heap::{Handle, Place};
use crate::memory::{fallible, native};
use crate::native_call::{Argument, Arguments, Native};
use crate::natives;
use crate::thread::Thread;

pub const NATIVES: &[Native] = natives! {
    "Ljdk/internal/misc/Unsafe;" {
        "getBoolean(Ljava/lang/Object;J)Z" => |thread, at| get(Boolean)(thread, at).map(|bits| bits != 0),
        "getByte(Ljava/lang/Object;J)B" => get(Byte),
        "getShort(Ljava/lang/Object;J)S" => get(Short),
        "getChar(Ljava/lang/Object;J)C" => get(Char),
        "getInt(Ljava/lang/Object;J)I" => get(Word),
        "getFloat(Ljava/lang/Object;J)F" => get(Word),
        "getReference(Ljava/lang/Object;J)Ljava/lang/Object;" => get(Word),
        "getLong(Ljava/lang/Object;J)J" => get(DoubleWord),
        "getDouble(Ljava/lang/Object;J)D" => get(DoubleWord),

        "putBoolean(Ljava/lang/Object;JZ)V" => put::<u32>(Boolean),
        "putByte(Ljava/lang/Object;JB)V" => put::<u32>(Byte),
        "putShort(Ljava/lang/Object;JS)V" => put::<u32>(Short),
        "putChar(Ljava/lang/Object;JC)V" => put::<u32>(Char),
        "putInt(Ljava/lang/Object;JI)V" => put::<u32>(Word),
        "putFloat(Ljava/lang/Object;JF)V" => put::<u32>(Word),
        "putReference(Ljava/lang/Object;JLjava/lang/Object;)V" => put::<u32>(Object),
        "putLong(Ljava/lang/Object;JJ)V" => put::<u64>(DoubleWord),
        "putDouble(Ljava/lang/Object;JD)V" => put::<u64>(DoubleWord),

        "getIntVolatile(Ljava/lang/Object;J)I" => get_volatile(Word),
        "getLongVolatile(Ljava/lang/Object;J)J" => get_volatile(DoubleWord),
        "getReferenceVolatile(Ljava/lang/Object;J)Ljava/lang/Object;" => get_volatile(Object),
        "putIntVolatile(Ljava/lang/Object;JI)V" => put_volatile::<u32>(Word),
        "putLongVolatile(Ljava/lang/Object;JJ)V" => put_volatile::<u64>(DoubleWord),
        "putReferenceVolatile(Ljava/lang/Object;JLjava/lang/Object;)V" => put_volatile::<u32>(Object),

        "compareAndSetInt(Ljava/lang/Object;JII)Z" => compare_and_set::<u32>(Word),
        "compareAndSetLong(Ljava/lang/Object;JJJ)Z" => compare_and_set::<u64>(DoubleWord),
        "compareAndSetReference(Ljava/lang/Object;JLjava/lang/Object;Ljava/lang/Object;)Z" =>
            compare_and_set::<u32>(Object),
        "compareAndExchangeInt(Ljava/lang/Object;JII)I" => compare_and_exchange::<u32>(Word),
        "compareAndExchangeLong(Ljava/lang/Object;JJJ)J" => compare_and_exchange::<u64>(DoubleWord),
        "compareAndExchangeReference(Ljava/lang/Object;JLjava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;" =>
            compare_and_exchange::<u32>(Object),

        "loadFence()V" => |_| fence(Ordering::Acquire),
        "storeFence()V" => |_| fence(Ordering::Release),
        "fullFence()V" => |_| fence(Ordering::SeqCst),

        "allocateMemory0(J)J" => |thread, this, size| reallocate(thread, this, 0, size),
        "reallocateMemory0(JJ)J" => reallocate,
        "freeMemory0(J)V" => free,
        "setMemory0(Ljava/lang/Object;JJB)V" => fill,
        "copyMemory0(Ljava/lang/Object;JLjava/lang/Object;JJ)V" => copy,
        "arrayBaseOffset0(Ljava/lang/Class;)I" => |_, _: &Handle, it: &'static Class| it.instance_size,
        "arrayIndexScale0(Ljava/lang/Class;)I" => |_, _: &Handle, it: &'static Class| 1u32 << it.element_shift,
    }
};

/// The receiver, a base and an offset. No native here is a safepoint, so references are plain words.
#[derive(Clone, Copy)]
struct At(Option<crate::heap::Object>, i64);

impl Argument<'_> for At {
    #[inline]
    fn take(arguments: &mut Arguments<'_>) -> Option<Self> {
        let (_receiver, base) = (u32::take(arguments)?, <&Handle>::take(arguments));
        Some(Self(base.map(Handle::get), i64::take(arguments)?))
    }
}

impl At {
    #[inline]
    fn place(self, storage: Storage) -> Place {
        // SAFETY: the caller of `Unsafe` answers for it.
        unsafe { Place::at(self.0, self.1, storage) }
    }

    /// Without a base, the place may be in a mapped file.
    #[inline]
    fn touch<T: Default>(self, storage: Storage, access: impl Fn(Place) -> T) -> Result<T, Fault> {
        // SAFETY: every access here is plain loads and stores.
        unsafe { fallible::attempt(|| access(self.place(storage))) }
    }

    /// ARM has no atomic access to a misaligned place.
    #[inline]
    fn touch_atomically<T: Default>(
        self,
        storage: Storage,
        access: impl Fn(Place) -> T,
    ) -> Result<T, Fault> {
        // Objects are aligned for any storage.
        let size = storage_size(storage);
        if !(self.1 as u32).is_multiple_of(size) {
            return Err(misaligned(size, self.1));
        }
        self.touch(storage, access)
    }
}

#[cold]
fn misaligned(size: u32, offset: i64) -> Fault {
    Kind::Internal.because(format!("misaligned atomic access of {size} bytes at offset {offset}"))
}

fn get(storage: Storage) -> impl Fn(&Thread, At) -> Result<u64, Fault> {
    move |_, at| at.touch(storage, Place::get)
}

fn put<T: Copy + Into<u64>>(storage: Storage) -> impl Fn(&Thread, At, T) -> Result<(), Fault> {
    move |_, at, bits| at.touch(storage, |place| place.set(bits.into()))
}

fn get_volatile(storage: Storage) -> impl Fn(&Thread, At) -> Result<u64, Fault> {
    move |_, at| at.touch_atomically(storage, Place::get_volatile)
}

fn put_volatile<T: Copy + Into<u64>>(
    storage: Storage,
) -> impl Fn(&Thread, At, T) -> Result<(), Fault> {
    move |_, at, bits| at.touch_atomically(storage, |place| place.set_volatile(bits.into()))
}

fn compare_and_exchange<T: Copy + Into<u64>>(
    storage: Storage,
) -> impl Fn(&Thread, At, T, T) -> Result<u64, Fault> {
    move |_, at, expected, bits| {
        at.touch_atomically(storage, |place| {
            place.compare_and_exchange(expected.into(), bits.into())
        })
    }
}

fn compare_and_set<T: Copy + Into<u64>>(
    storage: Storage,
) -> impl Fn(&Thread, At, T, T) -> Result<bool, Fault> {
    move |thread, at, expected, bits| {
        Ok(compare_and_exchange(storage)(thread, at, expected, bits)? == expected.into())
    }
}

/// Zero if there is no memory.
fn reallocate(_: &Thread, _unsafe: &Handle, address: i64, size: i64) -> u64 {
    let old = At(None, address).place(Byte).pointer();
    // SAFETY: the caller of `Unsafe` answers for it.
    size.try_into()
        .map_or(0, |size| unsafe { native::reallocate(old, size) }.expose_provenance() as u64)
}

fn free(_: &Thread, _unsafe: &Handle, address: i64) {
    // SAFETY: the caller of `Unsafe` answers for it.
    unsafe { native::free(At(None, address).place(Byte).pointer()) };
}

fn fill(_: &Thread, at: At, size: u64, value: i8) -> Result<(), Fault> {
    // SAFETY: the caller of `Unsafe` answers for it.
    at.touch(Byte, |to| unsafe { to.pointer::<u8>().write_bytes(value as u8, size as usize) })
}

fn copy(
    _: &Thread,
    from: At,
    to_base: Option<&Handle>,
    to_offset: i64,
    size: u64,
) -> Result<(), Fault> {
    let to = At(to_base.map(Handle::get), to_offset).place(Byte);
    // SAFETY: the caller of `Unsafe` answers for it.
    from.touch(Byte, |from| unsafe { from.pointer::<u8>().copy_to(to.pointer(), size as usize) })
}
