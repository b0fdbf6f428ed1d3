//! The native methods that the kernel declares. [`native_call`](crate::native_call) tells how to
//! write one.

mod children;
mod classes;
mod descriptors;
mod files;
mod host;
mod linux;
pub(crate) mod math;
mod name_services;
mod network;
mod objects;
mod process;
mod raw_memory;
mod reflection;
mod threads;
mod zlib;

use crate::class::Method;
use crate::native_call::Native;

const TABLES: &[&[Native]] = &[
    classes::NATIVES,
    descriptors::NATIVES,
    host::NATIVES,
    math::NATIVES,
    objects::NATIVES,
    reflection::NATIVES,
    process::NATIVES,
    raw_memory::NATIVES,
    threads::NATIVES,
    linux::NATIVES,
    files::NATIVES,
    network::NATIVES,
    name_services::NATIVES,
    children::NATIVES,
    zlib::NATIVES,
];

pub fn find(method: &Method) -> Option<&'static Native> {
    let (class, signature) = (method.class().descriptor, method.signature());
    let mut natives = TABLES.iter().copied().flatten();
    natives.find(|native| class == native.class && signature.is(native.signature))
}
