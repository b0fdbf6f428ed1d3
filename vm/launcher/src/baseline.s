@ The entry point on 32-bit ARM. It refuses a core or a kernel that lacks Thumb-2 or VFPv3, which the
@ C library's start-up code already needs. So this uses only instructions that ARMv4 has.

    .set AT_HWCAP, 16
    .set HWCAP_THUMB, 1 << 2
    @ No core before ARMv7 has it, so it stands for Thumb-2 as well.
    .set HWCAP_VFPV3, 1 << 13
    .set SYS_EXIT, 1
    .set SYS_WRITE, 4

    .pushsection .text.check_baseline, "ax", %progbits
    .arm
    .balign 4
    .global check_baseline
    .type check_baseline, %function
check_baseline:
    @ `_start` needs r0 and sp as they are. The stack holds the count of arguments, the arguments,
    @ a null, the environment, a null, and the auxiliary vector's pairs of type and value.
    ldr r1, [sp]
    add r1, sp, r1, lsl #2
    add r1, r1, #8
.Lskip_environment:
    ldr r2, [r1], #4
    cmp r2, #0
    bne .Lskip_environment
.Lfind_capabilities:
    ldmia r1!, {r2, r3}
    cmp r2, #0
    beq _start
    cmp r2, #AT_HWCAP
    bne .Lfind_capabilities
    tst r3, #HWCAP_THUMB
    tstne r3, #HWCAP_VFPV3
    bne _start

    mov r0, #2
    adr r1, .Lmessage
    adr r2, .Lmessage_end
    sub r2, r2, r1
    mov r7, #SYS_WRITE
    svc #0
    mov r0, #1
    mov r7, #SYS_EXIT
    svc #0
.Lmessage:
    .ascii "fulmar: this build needs an ARMv7 core with Thumb-2 and VFPv3, "
    .ascii "and a kernel that supports both\n"
.Lmessage_end:
    .balign 4
    .size check_baseline, . - check_baseline
    .popsection
