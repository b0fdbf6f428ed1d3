// Branches and switches.

// Moves by `literal` code units.
.macro jump
    ldrb opcode, [code, literal, lsl #1]!
    cmp literal, #0
    dispatch gt
    b backward_branch
.endm

.macro op_Goto
    jump
.endm

.macro branch_if condition
    b\condition 1f
    next
1:  ldrsh literal, [code, #2]
    jump
.endm

.macro op_If condition
    get r0, vA
    get r1, vB
    cmp r0, r1
    branch_if \condition
.endm

.macro op_IfZero condition
    get r0, vA
    cmp r0, #0
    branch_if \condition
.endm

// A switch's table has an identifier and a count, of one code unit each, and then words.
.macro switch_table
    add r1, code, literal, lsl #1
    get r0, vA
    ldrh r2, [r1, #2]
.endm

// The words are the first key, and the offsets.
.macro op_PackedSwitch
    switch_table
    ldr r3, [r1, #4]
    sub r0, r0, r3
    cmp r0, r2
    blo 1f
    next
1:  add r1, r1, r0, lsl #2
    ldr literal, [r1, #8]
    jump
.endm

// The words are the keys in order, and the offsets. The search keeps r3 keys from r1 on.
.macro op_SparseSwitch
    switch_table
    add r1, r1, #4
    movs r3, r2
    beq 2f
1:  lsr lr, r3, #1
    add vA, r1, lr, lsl #2
    ldr r12, [vA]
    cmp r0, r12
    beq 3f
    addgt r1, vA, #4
    subgt r3, r3, #1
    lsrs r3, r3, #1
    bne 1b
2:  next
3:  ldr literal, [vA, r2, lsl #2]
    jump
.endm

// Goes on, unless the header is watched, a safepoint is asked for, or a sample is due.
routine backward_branch
    and r0, code, #WATCH_MASK
    add r0, sp, r0, lsl #WATCH_SHIFT
    ldr r1, [r0, #THREAD_WATCHED_PC]
    ldrd r2, r3, [sp, #THREAD_STACK_LIMIT]
    cmp r1, code
    cmpne r2, #0
    subsne r3, r3, #1
    str r3, [sp, #THREAD_LOOP_COUNTDOWN]
    dispatch gt
    cmp r2, #0
    moveq r0, #STOP_POLL
    beq stop
    cmp r1, code
    ldr r1, [r0, #THREAD_WATCHED_CODE]
    mov r0, #STOP_AT_HEADER
    bne stop
    unless_stepping r3, stop
    cmp r1, #0
    cmpne r2, vregs     // Compiled code counts on its frame starting under the limit
    bhi enter_compiled
    b stop
