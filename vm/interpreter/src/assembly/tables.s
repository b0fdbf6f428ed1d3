// How rows of the opcode table become code, on either machine.

// Starts a piece of code that profiles name. In assembly, `name` alone stands for it.
.macro routine name
    .type "fulmar_interpreter::\name", %function
"fulmar_interpreter::\name":
\name:
.endm

.macro export name
    .global "fulmar_interpreter::\name"
    .hidden "fulmar_interpreter::\name"
.endm

// A table has a handler's address for each opcode. The word before it says whether it is for a step.
.macro table name, is_for_step
    .balign ADDRESS_SIZE
    .dc.a \is_for_step
    export \name
"fulmar_interpreter::\name":
.endm

    .set IS_FOR_STEP, -ADDRESS_SIZE

    .pushsection .data.rel.ro.fulmar_handlers, "aw", %progbits
    // Dispatching through this one stops before the instruction.
    table stops, 1
    .rept 256
        .dc.a stop_done
    .endr
    table handlers, 0
.Lhandlers:
    .popsection

// A handler decodes its format, and expands the template of its operation. Verified code has none
// of the opcodes that lack a row.
.macro handler opcode, name, format, operation, parameters:vararg
    .pushsection .data.rel.ro.fulmar_handlers, "aw", %progbits
    .org .Lhandlers + \opcode * ADDRESS_SIZE
    .dc.a "fulmar_interpreter::\name"
    .popsection

    .type "fulmar_interpreter::\name", %function
"fulmar_interpreter::\name":
    .set IS_TWO_ADDRESS, 0
    .set IS_HIGH, 0
    .set IS_RANGE, 0
    decode_\format
    op_\operation \parameters
.endm

// Defines a macro of one line.
.macro template name, mnemonic, operands:vararg
    .macro \name
        \mnemonic \operands
    .endm
.endm

// The operations that have no common case.
.irp operation, Throw, FillArrayData, InvokePolymorphic, InvokeCustom, ConstMethodHandle, ConstMethodType
    .macro op_\operation
        b decline
    .endm
.endr

.macro op_Nop
    next
.endm

.macro op_Binary operation, type
    .if IS_TWO_ADDRESS
        binary_\type \operation, vA, vB
    .else
        binary_\type \operation, vB, vC
    .endif
.endm

    // Their right operand is an `int`, whatever the left one is.
    .set IS_SHIFT_Shl, 1
    .set IS_SHIFT_Shr, 1
    .set IS_SHIFT_Ushr, 1

.macro op_Neg type
    unary \type, \type, \type\()_Neg
.endm

.macro op_Not type
    unary \type, \type, \type\()_Not
.endm

.macro op_Convert from, to
    unary \from, \to, \from\()_to_\to
.endm

.macro op_Truncate to
    unary Int, Int, Int_to_\to
.endm

.macro unary from, to, template
    get_\from
    \template
    define_\to
.endm

// An array's element 0, and the logarithm of an element's size.
.macro element_layout storage
    .set ELEMENTS, PRIMITIVE_ELEMENTS
    .set ELEMENT_SHIFT, SHIFT_OF_\storage
    .ifc \storage, Object
        .set ELEMENTS, REFERENCE_ELEMENTS
    .endif
.endm

    .set SHIFT_OF_Boolean, 0
    .set SHIFT_OF_Byte, 0
    .set SHIFT_OF_Char, 1
    .set SHIFT_OF_Short, 1
    .set SHIFT_OF_Word, 2
    .set SHIFT_OF_Object, 2
    .set SHIFT_OF_DoubleWord, 3

    // The current frame's header, from its registers.
    .set RETURN_ADDRESS, HEADER_RETURN_ADDRESS - HEADER_SIZE
    .set METHOD, HEADER_METHOD - HEADER_SIZE
    .set SAVED_CODE, HEADER_PC - HEADER_SIZE
