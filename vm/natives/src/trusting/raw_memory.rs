//! `Unsafe`'s access to memory. As in java, its callers answer for every address.

use std::sync::atomic::{Ordering, fence};

use dexfmt::Storage::{self, Boolean, Byte, Char, DoubleWord, Object, Short, Word};
use fulmar_heap::Place;
use fulmar_memory::fallible;
use fulmar_object::{Class, Fault, Kind, Result, storage_size};
use fulmar_runtime::native_call::{Argument, Arguments, Native};
use fulmar_runtime::{Context, natives};
use fulmar_threads::Handle;

pub const NATIVES: &[Native] = natives! {
    "Ljdk/internal/misc/Unsafe;" {
        leaf "getBoolean(Ljava/lang/Object;J)Z" => |cx, at| get(Boolean)(cx, at).map(|bits| bits != 0),
        leaf "getByte(Ljava/lang/Object;J)B" => get(Byte),
        leaf "getShort(Ljava/lang/Object;J)S" => get(Short),
        leaf "getChar(Ljava/lang/Object;J)C" => get(Char),
        leaf "getInt(Ljava/lang/Object;J)I" => get(Word),
        leaf "getFloat(Ljava/lang/Object;J)F" => get(Word),
        leaf "getReference(Ljava/lang/Object;J)Ljava/lang/Object;" => |cx, at| reference(cx, get(Word)(cx, at)),
        leaf "getLong(Ljava/lang/Object;J)J" => get(DoubleWord),
        leaf "getDouble(Ljava/lang/Object;J)D" => get(DoubleWord),

        leaf "putBoolean(Ljava/lang/Object;JZ)V" => put::<u32>(Boolean),
        leaf "putByte(Ljava/lang/Object;JB)V" => put::<u32>(Byte),
        leaf "putShort(Ljava/lang/Object;JS)V" => put::<u32>(Short),
        leaf "putChar(Ljava/lang/Object;JC)V" => put::<u32>(Char),
        leaf "putInt(Ljava/lang/Object;JI)V" => put::<u32>(Word),
        leaf "putFloat(Ljava/lang/Object;JF)V" => put::<u32>(Word),
        leaf "putReference(Ljava/lang/Object;JLjava/lang/Object;)V" => put::<u32>(Object),
        leaf "putLong(Ljava/lang/Object;JJ)V" => put::<u64>(DoubleWord),
        leaf "putDouble(Ljava/lang/Object;JD)V" => put::<u64>(DoubleWord),

        leaf "getIntVolatile(Ljava/lang/Object;J)I" => get_volatile(Word),
        leaf "getLongVolatile(Ljava/lang/Object;J)J" => get_volatile(DoubleWord),
        leaf "getReferenceVolatile(Ljava/lang/Object;J)Ljava/lang/Object;" => |cx, at| reference(cx, get_volatile(Object)(cx, at)),
        leaf "putIntVolatile(Ljava/lang/Object;JI)V" => put_volatile::<u32>(Word),
        leaf "putLongVolatile(Ljava/lang/Object;JJ)V" => put_volatile::<u64>(DoubleWord),
        leaf "putReferenceVolatile(Ljava/lang/Object;JLjava/lang/Object;)V" => put_volatile::<u32>(Object),

        leaf "compareAndSetInt(Ljava/lang/Object;JII)Z" => compare_and_set::<u32>(Word),
        leaf "compareAndSetLong(Ljava/lang/Object;JJJ)Z" => compare_and_set::<u64>(DoubleWord),
        leaf "compareAndSetReference(Ljava/lang/Object;JLjava/lang/Object;Ljava/lang/Object;)Z" =>
            compare_and_set::<u32>(Object),
        leaf "compareAndExchangeInt(Ljava/lang/Object;JII)I" => compare_and_exchange::<u32>(Word),
        leaf "compareAndExchangeLong(Ljava/lang/Object;JJJ)J" => compare_and_exchange::<u64>(DoubleWord),
        leaf "compareAndExchangeReference(Ljava/lang/Object;JLjava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;" =>
            |cx, at, expected, new| reference(cx, compare_and_exchange::<u32>(Object)(cx, at, expected, new)),

        leaf "loadFence()V" => |_| fence(Ordering::Acquire),
        leaf "storeFence()V" => |_| fence(Ordering::Release),
        leaf "fullFence()V" => |_| fence(Ordering::SeqCst),

        leaf "allocateMemory0(J)J" => |cx, this, size| reallocate(cx, this, 0, size),
        leaf "reallocateMemory0(JJ)J" => reallocate,
        leaf "freeMemory0(J)V" => free,
        leaf "setMemory0(Ljava/lang/Object;JJB)V" => fill,
        leaf "copyMemory0(Ljava/lang/Object;JLjava/lang/Object;JJ)V" => copy,
        leaf "arrayBaseOffset0(Ljava/lang/Class;)I" => |_, _: &Handle, it: &'static Class| it.instance_size,
        leaf "arrayIndexScale0(Ljava/lang/Class;)I" => |_, _: &Handle, it: &'static Class| 1u32 << it.element_shift,
    }
};

/// The receiver, a base and an offset. No native here is a safepoint, so references are plain words.
#[derive(Clone, Copy)]
struct At<'t>(Option<&'t Handle>, i64);

impl<'t> Argument<'t> for At<'t> {
    #[inline]
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self> {
        let (_receiver, base) = (u32::take(cx, arguments)?, <&Handle>::take(cx, arguments));
        Some(Self(base, i64::take(cx, arguments)?))
    }
}

impl At<'_> {
    #[inline]
    fn place<'a>(self, cx: &'a Context<'_>, storage: Storage) -> Place<'a> {
        // SAFETY: the caller of `Unsafe` answers for it.
        unsafe { Place::at(self.0.map(|base| base.get(cx)), self.1, storage) }
    }

    /// Without a base, the place may be in a mapped file.
    #[inline]
    fn touch<T: Default>(
        self,
        cx: &Context<'_>,
        storage: Storage,
        access: impl Fn(Place<'_>) -> T,
    ) -> Result<T> {
        let place = self.place(cx, storage);
        if self.0.is_some() {
            return Ok(access(place));
        }
        // SAFETY: every access here is plain loads and stores.
        unsafe { fallible::attempt(|| access(place)) }.ok_or_else(lost_page)
    }

    /// ARM has no atomic access to a misaligned place.
    #[inline]
    fn touch_atomically<T: Default>(
        self,
        cx: &Context<'_>,
        storage: Storage,
        access: impl Fn(Place<'_>) -> T,
    ) -> Result<T> {
        // Objects are aligned for any storage.
        let size = storage_size(storage);
        if !(self.1 as u32).is_multiple_of(size) {
            return Err(misaligned(size, self.1));
        }
        self.touch(cx, storage, access)
    }
}

#[cold]
pub(crate) fn lost_page() -> Fault {
    Kind::Internal.because("a fault occurred in an unsafe memory access operation")
}

#[cold]
fn misaligned(size: u32, offset: i64) -> Fault {
    Kind::Internal.because(format!("misaligned atomic access of {size} bytes at offset {offset}"))
}

fn reference<'a>(
    cx: &'a Context<'_>,
    bits: Result<u64>,
) -> Result<Option<fulmar_object::Object<'a>>> {
    // SAFETY: the caller of `Unsafe` answers for it.
    Ok(unsafe { fulmar_object::Object::from_address(bits? as u32, cx.no_gc()) })
}

fn get(storage: Storage) -> impl Fn(&Context<'_>, At<'_>) -> Result<u64> {
    move |cx, at| at.touch(cx, storage, |place| place.get())
}

fn put<T: Copy + Into<u64>>(storage: Storage) -> impl Fn(&Context<'_>, At<'_>, T) -> Result<()> {
    move |cx, at, bits| {
        // SAFETY: the caller of `Unsafe` answers for it.
        at.touch(cx, storage, |place| unsafe { place.set(bits.into(), cx.barrier()) })
    }
}

fn get_volatile(storage: Storage) -> impl Fn(&Context<'_>, At<'_>) -> Result<u64> {
    move |cx, at| at.touch_atomically(cx, storage, |place| place.get_volatile())
}

fn put_volatile<T: Copy + Into<u64>>(
    storage: Storage,
) -> impl Fn(&Context<'_>, At<'_>, T) -> Result<()> {
    move |cx, at, bits| {
        // SAFETY: the caller of `Unsafe` answers for it.
        at.touch_atomically(cx, storage, |place| unsafe {
            place.set_volatile(bits.into(), cx.barrier())
        })
    }
}

fn compare_and_exchange<T: Copy + Into<u64>>(
    storage: Storage,
) -> impl Fn(&Context<'_>, At<'_>, T, T) -> Result<u64> {
    move |cx, at, expected, bits| {
        // SAFETY: the caller of `Unsafe` answers for it.
        at.touch_atomically(cx, storage, |place| unsafe {
            place.compare_and_exchange(expected.into(), bits.into(), cx.barrier())
        })
    }
}

fn compare_and_set<T: Copy + Into<u64>>(
    storage: Storage,
) -> impl Fn(&Context<'_>, At<'_>, T, T) -> Result<bool> {
    move |cx, at, expected, bits| {
        Ok(compare_and_exchange(storage)(cx, at, expected, bits)? == expected.into())
    }
}

/// Zero if there is no memory.
fn reallocate(cx: &Context<'_>, _unsafe: &Handle, address: i64, size: i64) -> u64 {
    let old = At(None, address).place(cx, Byte).pointer();
    let Ok(size) = size.try_into() else { return 0 };
    // SAFETY: the caller of `Unsafe` answers for it.
    unsafe { cx.threads.native_memory.reallocate(old, size) }.expose_provenance() as u64
}

fn free(cx: &Context<'_>, _unsafe: &Handle, address: i64) {
    // SAFETY: the caller of `Unsafe` answers for it.
    unsafe { cx.threads.native_memory.free(At(None, address).place(cx, Byte).pointer()) };
}

fn fill(cx: &Context<'_>, at: At<'_>, size: u64, value: i8) -> Result<()> {
    // SAFETY: the caller of `Unsafe` answers for it.
    at.touch(cx, Byte, |to| unsafe { to.pointer::<u8>().write_bytes(value as u8, size as usize) })
}

fn copy(
    cx: &Context<'_>,
    from: At<'_>,
    to_base: Option<&Handle>,
    to_offset: i64,
    size: u64,
) -> Result<()> {
    let [from, to] = [from, At(to_base, to_offset)].map(|at| at.place(cx, Byte).pointer::<u8>());
    // SAFETY: the caller of `Unsafe` answers for it.
    unsafe { fallible::attempt(|| from.copy_to(to, size as usize)) }.ok_or_else(lost_page)
}
