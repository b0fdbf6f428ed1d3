// Branches and switches.

// Moves by `literal` code units.
.macro jump
    add code, code, literal, lsl #1
    ldrb opcode_w, [code]
    cmp literal, #0
    b.le backward_branch
    dispatch
.endm

.macro op_Goto
    jump
.endm

// Follows a conditional branch to the label 1.
.macro both_ways
    next
1:  ldrsh literal, [code, #2]
    jump
.endm

.macro op_If condition
    get w0, vA
    get w1, vB
    cmp w0, w1
    b.\condition 1f
    both_ways
.endm

.macro compare_with_zero condition
    cmp w0, #0
    b.\condition 1f
.endm

template if_zero_Eq, cbz, w0, 1f
template if_zero_Ne, cbnz, w0, 1f
template if_zero_Lt, tbnz, w0, #31, 1f
template if_zero_Ge, tbz, w0, #31, 1f
template if_zero_Gt, compare_with_zero, gt
template if_zero_Le, compare_with_zero, le

.macro op_IfZero condition
    get w0, vA
    if_zero_\condition
    both_ways
.endm

// A switch's table has an identifier and a count, of one code unit each, and then words.
.macro switch_table
    add x1, code, literal, lsl #1
    get w0, vA
    ldrh w2, [x1, #2]
.endm

// The words are the first key, and the offsets.
.macro op_PackedSwitch
    switch_table
    ldr w3, [x1, #4]
    sub w0, w0, w3
    cmp w0, w2
    b.lo 1f
    next
1:  add x1, x1, x0, lsl #2
    ldrsw literal, [x1, #8]
    jump
.endm

// The words are the keys in order, and the offsets. The search keeps x3 keys from x1 on.
.macro op_SparseSwitch
    switch_table
    add x1, x1, #4
    mov x3, x2
    cbz x3, 3f
1:  lsr x4, x3, #1
    add x4, x1, x4, lsl #2
    ldr w5, [x4]
    cmp w0, w5
    b.eq 4f
    b.lt 2f
    add x1, x4, #4
    sub x3, x3, #1
2:  lsr x3, x3, #1
    cbnz x3, 1b
3:  next
4:  ldrsw literal, [x4, x2, lsl #2]
    jump
.endm

// Goes on, unless a safepoint is asked for, the header is watched, or a sample is due.
routine backward_branch
    and x0, code, #WATCH_MASK
    add x0, sp, x0, lsl #WATCH_SHIFT
    ldr w1, [x0, #THREAD_WATCHED_PC]
    ldp w2, w3, [sp, #THREAD_STACK_LIMIT]
    cbz w2, 3f
    cmp w1, code_w
    b.eq 1f
    subs w3, w3, #1
    str w3, [sp, #THREAD_LOOP_COUNTDOWN]
    b.le 2f
    dispatch
1:  ldr w1, [x0, #THREAD_WATCHED_CODE]
    cbz w1, 2f
    unless_stepping x3, 2f
    cmp vregs, x2       // Compiled code counts on its frame starting under the limit
    b.lo enter_compiled
2:  mov w0, #STOP_AT_HEADER
    b stop
3:  mov w0, #STOP_POLL
    b stop
