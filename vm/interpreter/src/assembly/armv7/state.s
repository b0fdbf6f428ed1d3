// The interpreter's registers on ARMv7, and the steps that handlers are made of. It is A32 code,
// in which one instruction dispatches and any can be conditional.

    .syntax unified
    .arch armv7-a
    .fpu vfpv3-d16
    .arm

// These survive a helper. As in compiled code, sp is the thread and r7 leads to the frame.
code        .req r4     // The current instruction
file        .req r5     // Its DexFile
handlers    .req r6
vregs       .req r7     // The frame's registers, which follow its header
result      .req r8     // From a return to its move-result, and free at other times
result_high .req r9
top         .req r10    // The end of the frame, where a callee's starts
vA          .req r11    // The number of the first register operand

// These do not, and neither do r0, r1 and lr.
vB          .req r2
vC          .req r3
literal     .req r3
index       .req r3
opcode      .req r12

// Moves to the next instruction. A handler may decline only before this.
.macro fetch
    ldrb opcode, [code, #2 * UNITS]!
.endm

.macro dispatch condition
    ldr\condition pc, [handlers, opcode, lsl #2]
.endm

.macro next
    fetch
    dispatch
.endm

.macro get to, vreg
    ldr \to, [vregs, \vreg, lsl #2]
.endm

// Turns a register's number into its address, for the loads and stores that cannot scale.
.macro locate vreg
    add \vreg, vregs, \vreg, lsl #2
.endm

.macro get_pair low, high, vreg
    locate \vreg
    ldrd \low, \high, [\vreg]
.endm

// Writes the instruction's result, and goes on.
.macro define value
    fetch
    str \value, [vregs, vA, lsl #2]
    dispatch
.endm

.macro define_pair low, high
    fetch
    locate vA
    strd \low, \high, [vA]
    dispatch
.endm

// What the instruction's index has resolved to in one of the file's tables, or zero.
.macro resolved to, table
    add \to, file, #\table
    ldr \to, [\to, index, lsl #2]
.endm

// Calls a helper from code that has itself been called.
.macro call_nested helper
    push {{r11, lr}}
    bl \helper
    pop {{r11, lr}}
.endm

// A step never goes on into compiled code, so that the recorder sees each instruction.
.macro unless_stepping scratch, otherwise
    ldr \scratch, [handlers, #IS_FOR_STEP]
    cmp \scratch, #0
    bne \otherwise
.endm

// The table of handlers, as opposed to that of stops.
.macro handlers_in register
    movw \register, #:lower16:.Lhandlers
    movt \register, #:upper16:.Lhandlers
.endm
