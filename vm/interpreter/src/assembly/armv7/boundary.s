// The way in from Rust, and the way out.

// Saves what the C convention preserves, since compiled code does not.
    export enter
routine enter
    push {{r4-r12, lr}}
    vpush {{d8-d15}}
    str sp, [r0, #THREAD_NATIVE_STACK]
    mov sp, r0
    mov handlers, r2
    ldr top, [sp, #THREAD_FRAME]
    ldr result, [sp, #THREAD_RESULT]
    ldr result_high, [sp, #THREAD_RESULT + 4]
    add vregs, top, #HEADER_SIZE
    isb         // This core may have fetched code that another has changed since
    bx r1

.macro load_frame
    ldmdb vregs, {{r0, code}}
    ldrd r2, r3, [r0, #METHOD_FRAME_SIZE]   // And its file
    ldrb opcode, [code]
    add top, top, r2
    mov file, r3
.endm

    export start_at_header
routine start_at_header
    load_frame
    b backward_branch

    export start_at_pc
routine start_at_pc
    load_frame
    handlers_in r1
    ldr pc, [r1, opcode, lsl #2]

    export start_by_returning
routine start_by_returning
    pop_frame

    export departed
routine departed
    mov r0, #STOP_DEPARTED
    b leave

routine stop_done
    mov r0, #STOP_DONE
    b stop

// The current instruction has had no effect, and is left to the slow path.
routine decline
    mov r0, #STOP_SLOW

// The reason is in r0.
stop:
    str code, [vregs, #SAVED_CODE]
    sub r1, vregs, #HEADER_SIZE
    str r1, [sp, #THREAD_FRAME]
    str result, [sp, #THREAD_RESULT]
    str result_high, [sp, #THREAD_RESULT + 4]
leave:
    ldr sp, [sp, #THREAD_NATIVE_STACK]
    vpop {{d8-d15}}
    pop {{r4-r12, pc}}
