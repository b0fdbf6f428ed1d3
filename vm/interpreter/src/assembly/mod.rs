//! The loop on ARM, in assembly.
//!
//! Each row of the opcode table becomes a handler, made of a decoder for its format and a template
//! for its operation (`tables.s`). As compiled code does, handlers keep the stack pointer at the
//! thread, and call [`helpers`] on the stack below it.
//!
//! In the `.s` files, a name in braces is a helper, and a list of registers has doubled braces.

mod helpers;
mod layout;

use fulmar_threads::Mutator;

use crate::stop::{Pace, Stop};

/// The address of each opcode's handler.
#[repr(C)]
struct Table([usize; 256]);

unsafe extern "C" {
    #[link_name = "fulmar_interpreter::handlers"]
    safe static HANDLERS: Table;
    #[link_name = "fulmar_interpreter::stops"]
    safe static STOPS: Table;
    /// Dispatches the current instruction through one table, and all later ones through the other.
    #[link_name = "fulmar_interpreter::execute"]
    fn dispatch(thread: usize, first: &Table, rest: &Table) -> Stop;
}

/// Runs the innermost frame from its pc.
#[inline]
pub(crate) fn execute(thread: &mut Mutator<'_>, pace: Pace) -> Stop {
    if thread.frame().pc().is_none() {
        return Stop::Done;
    }
    let rest = if pace == Pace::Run { &HANDLERS } else { &STOPS };
    // SAFETY: the frame runs verified code, and the thread is the current one.
    unsafe { dispatch(thread.address() as usize, &HANDLERS, rest) }
}

macro_rules! source {
    ($file:literal) => {
        cfg_select! {
            target_arch = "arm" => include_str!(concat!("armv7/", $file)),
            _ => include_str!(concat!("aarch64/", $file)),
        }
    };
}

macro_rules! assemble {
    ($($value:literal $variant:ident $name:literal $format:ident $operands:tt
       $op:ident $(($($parameter:tt)*))?;)*) => {
        layout::global_asm_with_layout!(
            [
                ".pushsection .text.fulmar_interpreter, \"ax\", %progbits",
                ".balign 64",
                source!("state.s"),
                include_str!("tables.s"),
                source!("formats.s"),
                source!("moves.s"),
                source!("unary.s"),
                source!("arithmetic.s"),
                source!("branches.s"),
                source!("objects.s"),
                source!("memory.s"),
                source!("calls.s"),
                source!("boundary.s"),
                $(concat!(
                    "handler ", $value, ", \"", $name, "\", ", stringify!($format, $op),
                    $(", ", stringify!($($parameter)*))?
                ),)*
                ".popsection",
            ],
            call_leaf = sym helpers::call_leaf,
            select = sym helpers::select,
            select_super = sym helpers::select_super,
            is_subtype = sym helpers::is_subtype,
            filled_new_array = sym helpers::filled_new_array,
            enter_monitor = sym helpers::enter_monitor,
            exit_monitor = sym helpers::exit_monitor,
            float_remainder = sym helpers::float_remainder,
            double_remainder = sym helpers::double_remainder,
            #[cfg(target_arch = "arm")]
            long_quotient = sym helpers::longs::quotient,
            #[cfg(target_arch = "arm")]
            long_remainder = sym helpers::longs::remainder,
            #[cfg(target_arch = "arm")]
            long_to_float = sym helpers::longs::to_float,
            #[cfg(target_arch = "arm")]
            double_to_long = sym helpers::longs::from_double,
        );
    };
}

dexfmt::for_each_opcode!(assemble);
