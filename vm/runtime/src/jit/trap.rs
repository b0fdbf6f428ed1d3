//! Turns a fault on a null reference, in compiled code, into an exit.

use libc::{c_int, c_void, siginfo_t, ucontext_t};

pub(super) fn install_handler() {
    // SAFETY: zero is a valid action, and the handler is async-signal-safe.
    unsafe {
        let action = libc::sigaction {
            sa_sigaction: on_fault as *const () as _,
            sa_flags: libc::SA_SIGINFO | libc::SA_NODEFER,
            ..std::mem::zeroed()
        };
        libc::sigaction(libc::SIGSEGV, &action, std::ptr::null_mut());
    }
}

extern "C" fn on_fault(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes these to a handler that has `SA_SIGINFO`.
    let (address, context) = unsafe { ((*info).si_addr(), &mut *context.cast::<ucontext_t>()) };
    if address.addr() >= fulmar_jit::NULL_PAGE as usize || redirect(context).is_none() {
        // The instruction faults again, and ends the process as it would have.
        crate::signals::reset(signal);
    }
}

#[cfg(not(any(target_arch = "aarch64", target_arch = "arm")))]
fn redirect(_: &mut ucontext_t) -> Option<()> {
    None
}

#[cfg(any(target_arch = "aarch64", target_arch = "arm"))]
fn redirect(context: &mut ucontext_t) -> Option<()> {
    let registers = &mut context.uc_mcontext;
    let (pc, link) = cfg_select! {
        target_arch = "aarch64" => (&mut registers.pc, &mut registers.regs[30]),
        target_arch = "arm" => (&mut registers.arm_pc, &mut registers.arm_lr),
    };
    let handler = super::JIT.get()?.gateway.trap_handler(*pc as usize)?;
    *link = std::mem::replace(pc, handler as _);
    Some(())
}
