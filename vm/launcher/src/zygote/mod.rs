//! The zygote: a booted VM that forks a child for each `fulmar --connect`.
//!
//! A client sends one message that carries descriptors: its standard streams, its folder, and a
//! pipe with its arguments and environment. Each further byte from it is a signal for its child.
//! It is told when the child stops or exits.

mod client;
mod preload;
mod reply;
mod request;
mod server;
mod system;

use std::path::Path;

pub use client::connect;

use fulmar_memory::fatal;
use fulmar_runtime::Context;

/// Prepares what children will share, and serves them. Returns only in a child, which has taken
/// on its caller's surroundings, with the caller's arguments.
pub fn fork_children(cx: &mut Context<'_>, socket: &Path) -> Vec<String> {
    preload::preload(cx);
    server::serve(socket)
        .unwrap_or_else(|error| fatal(format_args!("{}: {error}", socket.display())))
}
