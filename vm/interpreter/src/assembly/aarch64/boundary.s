// The way in from Rust, and the way out.

// The registers that the C convention preserves, and compiled code does not.
.macro saved_registers mnemonic
    \mnemonic x19, x20, [sp, #0]
    \mnemonic x21, x22, [sp, #16]
    \mnemonic x23, x24, [sp, #32]
    \mnemonic x25, x26, [sp, #48]
    \mnemonic x27, x28, [sp, #64]
    \mnemonic x29, x30, [sp, #80]
    \mnemonic d8, d9, [sp, #96]
    \mnemonic d10, d11, [sp, #112]
    \mnemonic d12, d13, [sp, #128]
    \mnemonic d14, d15, [sp, #144]
.endm

    .set SAVED_BYTES, 160

    export enter
routine enter
    sub sp, sp, #SAVED_BYTES
    saved_registers stp
    mov x3, sp
    str x3, [x0, #THREAD_NATIVE_STACK]
    mov sp, x0
    mov handlers, x2
    ldr top_w, [sp, #THREAD_FRAME]
    ldr result, [sp, #THREAD_RESULT]
    ldr cards_w, [sp, #THREAD_CARD_BASE]
    add vregs, top, #HEADER_SIZE
    isb         // This core may have fetched code that another has changed since
    br x1

.macro load_frame
    ldp w0, code_w, [top, #HEADER_METHOD]       // And the pc
    ldp w2, file_w, [x0, #METHOD_FRAME_SIZE]    // And its file
    ldrb opcode_w, [code]
    add top, top, x2
.endm

    export start_at_header
routine start_at_header
    load_frame
    b backward_branch

    export start_at_pc
routine start_at_pc
    load_frame
    handlers_in x1
    ldr x16, [x1, opcode, lsl #3]
    br x16

    export start_by_returning
routine start_by_returning
    pop_frame

    export departed
routine departed
    mov w0, #STOP_DEPARTED
    b leave

routine stop_done
    mov w0, #STOP_DONE
    b stop

// The current instruction has had no effect, and is left to the slow path.
routine decline
    mov w0, #STOP_SLOW

// The reason is in w0.
stop:
    stur code_w, [vregs, #SAVED_CODE]
    sub w1, vregs_w, #HEADER_SIZE
    str w1, [sp, #THREAD_FRAME]
    str result, [sp, #THREAD_RESULT]
leave:
    ldr x1, [sp, #THREAD_NATIVE_STACK]
    mov sp, x1
    saved_registers ldp
    add sp, sp, #SAVED_BYTES
    ret
