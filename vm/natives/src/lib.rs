//! The native methods that the kernel declares. [`native_call`](fulmar_runtime::native_call) tells how to
//! write one.

mod children;
mod classes;
mod descriptors;
mod files;
mod host;
mod linux;
pub mod math;
mod name_services;
mod network;
mod objects;
mod process;
mod raw_memory;
mod reflection;
mod threads;
mod zlib;

use fulmar_runtime::native_call::Native;

pub const TABLES: &[&[Native]] = &[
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
