// The interpreter's registers on AArch64, and the steps that handlers are made of. A name that ends
// in `_w` is the low half of the same register.

    .arch armv8-a

// These survive a helper. As in compiled code, sp is the thread and x29 leads to the frame.
code        .req x19    // The current instruction
code_w      .req w19
file        .req x20    // Its DexFile
file_w      .req w20
handlers    .req x21
result      .req x22    // From a return to its move-result, and free at other times
result_w    .req w22
top         .req x23    // The end of the frame, where a callee's starts
top_w       .req w23
vA          .req w24    // The number of the first register operand
kept        .req x25    // For a handler's own use
kept_w      .req w25
cards_w     .req w28    // The base of the card table
vregs       .req x29    // The frame's registers, which follow its header
vregs_w     .req w29

// These do not, and neither do x0 to x18 and x30.
vB          .req w2
vC          .req w3
literal     .req x3
literal_w   .req w3
index       .req x3
opcode      .req x16
opcode_w    .req w16

// Moves to the next instruction. A handler may decline only before this.
.macro fetch
    ldrb opcode_w, [code, #2 * UNITS]!
.endm

.macro dispatch
    ldr x16, [handlers, opcode, lsl #3]
    br x16
.endm

.macro next
    fetch
    dispatch
.endm

.macro get to, vreg
    ldr \to, [vregs, \vreg, uxtw #2]
.endm

// A load of a pair cannot scale by the size of one register.
.macro get_pair to, vreg
    add x17, vregs, \vreg, uxtw #2
    ldr \to, [x17]
.endm

// Writes the instruction's result, and goes on.
.macro define value
    fetch
    str \value, [vregs, vA, uxtw #2]
    dispatch
.endm

.macro define_pair value
    fetch
    add x17, vregs, vA, uxtw #2
    str \value, [x17]
    dispatch
.endm

// What the instruction's index has resolved to in one of the file's tables, or zero.
.macro resolved to, table
    add x17, file, #\table
    ldr \to, [x17, index, lsl #2]
.endm

// Calls a helper from code that has itself been called.
.macro call_nested helper
    str x30, [sp, #-16]!
    bl \helper
    ldr x30, [sp], #16
.endm

// A step never goes on into compiled code, so that the recorder sees each instruction.
.macro unless_stepping scratch, otherwise
    ldur \scratch, [handlers, #IS_FOR_STEP]
    cbnz \scratch, \otherwise
.endm

// The table of handlers, as opposed to that of stops.
.macro handlers_in register
    adrp \register, .Lhandlers
    add \register, \register, :lo12:.Lhandlers
.endm
