//! Survives the faults that a correct program can cause.
//!
//! Compiled code leaves null checks to SIGSEGV. SIGBUS is what a mapped file gives when it has been
//! cut short, or its disk is full or failing. Either makes compiled code take the exit of the
//! access that faulted, and the interpreter then throws.

use std::io::Write;
use std::time::Duration;

use libc::{SIGBUS, SIGSEGV, c_int, c_void, siginfo_t, ucontext_t};

use fulmar_memory::{fallible, halt};

use crate::process::process;
use crate::{dispositions, program_file};

pub fn install_handler() {
    // SAFETY: zero is a valid action, and the handler is async-signal-safe.
    unsafe {
        let action = libc::sigaction {
            sa_sigaction: on_fault as *const () as _,
            // A handler that jumps out would otherwise leave its signal blocked.
            sa_flags: libc::SA_SIGINFO | libc::SA_NODEFER,
            ..std::mem::zeroed()
        };
        for signal in [SIGSEGV, SIGBUS] {
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

extern "C" fn on_fault(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes these to a handler that has `SA_SIGINFO`.
    let (info, address, context) =
        unsafe { (&*info, (*info).si_addr(), &mut *context.cast::<ucontext_t>()) };
    let is_from_kernel = info.si_code > 0;
    let is_denied = is_from_kernel && signal == SIGSEGV;
    if is_denied && process().tracer.is_some_and(|it| it.absorb_write_fault(address.addr())) {
        return;
    }
    if is_denied && program_file::is_written(address.addr()) {
        return std::thread::sleep(COPY_PATIENCE);
    }
    let is_null = is_denied && address.addr() < NULL_PAGE;
    let is_lost_page = signal == SIGBUS && info.si_code == libc::BUS_ADRERR;
    if is_lost_page
        && process().vm.program.files[0].dex.bytes().as_ptr_range().contains(&(address as _))
    {
        let _ = std::io::stderr().write_all(PROGRAM_LOST);
        halt(1);
    }
    // A device's memory refuses even a plain access that is misaligned.
    let is_refused = is_lost_page || signal == SIGBUS && info.si_code == libc::BUS_ADRALN;
    if (is_null || is_refused) && leave_compiled_code(context).is_some() {
        return;
    }
    if !is_from_kernel && signal == SIGBUS && dispositions::absorb_sent_bus_error() {
        return;
    }
    if is_refused {
        fallible::abandon_attempt();
    }
    dispositions::reset(signal);
    dispositions::raise(signal);
}

/// A sleep, since a thread of higher priority would not yield to the one that makes the copy.
const COPY_PATIENCE: Duration = Duration::from_millis(1);
const NULL_PAGE: usize = fulmar_jit::NULL_PAGE as usize;
const PROGRAM_LOST: &[u8] = b"fulmar: the program's file was cut short or became unreadable \
    while it ran: replace it only by renaming another over it\n";

#[cfg(not(any(target_arch = "aarch64", target_arch = "arm")))]
fn leave_compiled_code(_: &mut ucontext_t) -> Option<()> {
    None
}

#[cfg(any(target_arch = "aarch64", target_arch = "arm"))]
fn leave_compiled_code(context: &mut ucontext_t) -> Option<()> {
    let registers = &mut context.uc_mcontext;
    let (pc, link) = cfg_select! {
        target_arch = "aarch64" => (&mut registers.pc, &mut registers.regs[30]),
        target_arch = "arm" => (&mut registers.arm_pc, &mut registers.arm_lr),
    };
    let handler = process().tracer?.trap_handler(*pc as usize)?;
    *link = std::mem::replace(pc, handler as _);
    Some(())
}
