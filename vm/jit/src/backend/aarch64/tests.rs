//! What `dynasm!` cannot check, read back by objdump: the fields that are filled in by hand, and
//! the choice of form at the limits of each immediate and branch.

use super::*;
use crate::backend::disassemble::InstructionSet;

/// Far enough from zero that any branch has a target.
const ORIGIN: u32 = 0x4000_0000;

fn x(number: u8) -> Operand {
    Operand::Register(Register::general(number))
}

fn d(number: u8) -> Operand {
    Operand::Register(Register::floating(number))
}

/// Each case has its own code, but one run of objdump reads them all.
#[derive(Default)]
struct Cases {
    bytes: Vec<u8>,
    expected: Vec<String>,
}

impl Cases {
    fn add(&mut self, expected: &str, emit: impl FnOnce(&mut Code)) {
        let mut code = Code::new();
        emit(&mut code);
        Aarch64::link(&mut code, ORIGIN + self.bytes.len() as u32, |_| ORIGIN);
        self.bytes.extend(&code.bytes);
        self.expected.extend(expected.split("; ").map(|line| line.replace("exit", "0x40000000")));
    }

    /// The result, if there is one, is in register 1. `types` are its and the first operand's.
    fn op(&mut self, op: Op, types: [Type; 2], operands: &[Operand], expected: &str) {
        let [ty, operand_type] = types;
        let mut args = [Operand::Absent; 4];
        args[..operands.len()].copy_from_slice(operands);
        let (results, exit) = ([Some(Register::general(1)), None], Some(Label::Exit(0)));
        let operation = Operation { op, ty, operand_type, results, args, temporary: None, exit };
        self.add(expected, |code| Aarch64::emit(code, &operation));
    }

    #[track_caller]
    fn check(self) {
        let found = InstructionSet::A64.disassemble(&self.bytes, ORIGIN);
        let wrong = found.iter().zip(&self.expected).find(|(found, expected)| found != expected);
        assert_eq!((wrong, found.len()), (None, self.expected.len()));
    }
}

const INT: [Type; 2] = [Type::Int; 2];
const LONG: [Type; 2] = [Type::Long; 2];
const DOUBLE: [Type; 2] = [Type::Double; 2];

#[test]
fn constants_take_the_fewest_instructions() {
    let mut cases = Cases::default();
    for (ty, bits, expected) in [
        (Type::Int, 0xffff, "mov w2, #0xffff"),
        (Type::Int, 0x10000, "mov w2, #0x10000"),
        (Type::Int, 0x12345, "mov w2, #0x2345; movk w2, #0x1, lsl #16"),
        (Type::Int, -1, "mov w2, #0xffffffff"),
        (Type::Int, 0x0ff0_0ff0, "mov w2, #0xff00ff0"),
        (Type::Long, 0xffff_fffe, "mov w2, #0xfffffffe"),
        (Type::Long, -2, "mov x2, #0xfffffffffffffffe"),
        (Type::Long, i64::MIN, "mov x2, #0x8000000000000000"),
        (Type::Long, -0x1234_0000_5679, "mov x2, #0xffffffffffffa987; movk x2, #0xedcb, lsl #32"),
        (Type::Double, 31f64.to_bits() as i64, "fmov d2, #3.100000000000000000e+01"),
        (Type::Double, 32f64.to_bits() as i64, "mov x16, #0x4040000000000000; fmov d2, x16"),
        (Type::Double, i64::MIN, "mov x16, #0x8000000000000000; fmov d2, x16"),
        (Type::Float, 0, "fmov s2, wzr"),
    ] {
        let to = Location::Register(Register::general(2));
        cases.add(expected, |code| Aarch64::constant(code, ty, to, bits));
    }
    cases.check();
}

#[test]
fn immediates_at_their_limits() {
    use Binary::*;
    let mut cases = Cases::default();
    for (op, types, literal, expected) in [
        (Add, INT, 4095, "add w1, w2, #0xfff"),
        (Add, LONG, -4096, "sub x1, x2, #0x1, lsl #12"),
        (Add, INT, 0xff_f000, "add w1, w2, #0xfff, lsl #12"),
        (And, INT, -2, "and w1, w2, #0xfffffffe"),
        (Xor, LONG, i64::MIN, "eor x1, x2, #0x8000000000000000"),
        (Shl, INT, 63, "lsl w1, w2, #31"),
        (Shr, LONG, 63, "asr x1, x2, #63"),
    ] {
        cases.op(Op::Binary(op), types, &[x(2), Operand::Immediate(literal)], expected);
    }
    cases.check();
    for (op, refused) in [(Add, 4097), (Add, -4097), (Add, 1 << 24), (And, 5), (Or, 0), (Or, -1)] {
        assert!(!Aarch64::is_immediate(&Inst::new(Op::Binary(op), Type::Int, []), 1, refused));
    }
}

#[test]
fn fields_that_are_set_afterwards() {
    use {Binary::*, Type::*};
    let mut cases = Cases::default();
    cases.op(Op::Shifted(Sub, Shr, 63), LONG, &[x(2), x(3)], "sub x1, x2, x3, asr #63");
    cases.op(Op::Shifted(Xor, RotateRight, 31), INT, &[x(2), x(3)], "eor w1, w2, w3, ror #31");
    cases.op(Op::Accumulate(Sub), LONG, &[x(2), x(3), x(4)], "msub x1, x2, x3, x4");
    cases.op(Op::Binary(Div), DOUBLE, &[d(30), d(3)], "fdiv d1, d30, d3");
    cases.op(Op::Unary(Unary::Convert), [Long, Float], &[d(2)], "fcvtzs x1, s2");
    cases.op(Op::Unary(Unary::Convert), [Double, Int], &[x(2)], "scvtf d1, w2");
    cases.op(
        Op::Select(Condition::Le),
        INT,
        &[x(2), x(3), x(4), x(5)],
        "cmp w2, w3; csel w1, w4, w5, le",
    );
    cases.check();
}

#[test]
fn guards_branch_on_the_opposite_condition() {
    use {Condition::*, Operand::Immediate};
    let mut cases = Cases::default();
    cases.op(Op::Guard(Ne), INT, &[x(2), Immediate(0)], "cbz w2, exit");
    cases.op(Op::Guard(Ge), LONG, &[x(2), Immediate(0)], "tbnz x2, #63, exit");
    cases.op(Op::Guard(Gt), INT, &[x(2), Immediate(0)], "cmp w2, #0x0; b.le exit");
    cases.op(Op::Guard(Below), INT, &[x(2), Immediate(-4095)], "cmn w2, #0xfff; b.cs exit");
    cases.op(Op::Guard(Lt), DOUBLE, &[d(2), d(3)], "fcmp d2, d3; b.pl exit");
    cases.op(Op::GuardBits(Eq), INT, &[x(2), Immediate(6)], "tst w2, #0x6; b.ne exit");
    cases.check();
}

#[test]
fn offsets_at_their_limits() {
    let mut cases = Cases::default();
    let at = |width, offset| Access::new(Region::Unknown, width, offset);
    for (types, width, offset, expected) in [
        (INT, Width::Byte, 4095, "ldrsb w1, [x2, #4095]"),
        (
            INT,
            Width::UnsignedByte,
            4097,
            "add x17, x2, #0x1, lsl #12; add x17, x17, #0x1; ldrb w1, [x17]",
        ),
        (INT, Width::Short, 8190, "ldrsh w1, [x2, #8190]"),
        (INT, Width::Full, 16380, "ldr w1, [x2, #16380]"),
        (LONG, Width::Full, 252, "ldur x1, [x2, #252]"),
        (LONG, Width::Full, 260, "add x17, x2, #0x104; ldr x1, [x17]"),
        (DOUBLE, Width::Full, 32760, "ldr d1, [x2, #32760]"),
    ] {
        cases.op(Op::Load(at(width, offset)), types, &[x(2)], expected);
    }
    cases.op(Op::Store(at(Width::Char, 0)), INT, &[x(2), x(3), x(4)], "strh w4, [x2, w3, uxtw #1]");
    let [low, high] = [3, 4].map(Register::general);
    cases.add("stp w3, w4, [x29, #252]", |code| {
        assert!(Aarch64::pair(code, false, Slot(63), low, high))
    });
    assert!(!Aarch64::pair(&mut Code::new(), true, Slot(64), low, high));
    cases.check();
}

#[test]
fn volatile_accesses_acquire_and_release() {
    let mut cases = Cases::default();
    let volatile = |width| Access::new(Region::Unknown, width, 0).ordered(Order::Volatile);
    cases.op(Op::Load(volatile(Width::Short)), INT, &[x(2)], "ldarh w1, [x2]; sxth w1, w1");
    let stored = [x(2), Operand::Absent, d(3)];
    cases.op(Op::Store(volatile(Width::Full)), DOUBLE, &stored, "fmov x16, d3; stlr x16, [x2]");
    cases.check();
}

#[test]
fn branches_reach_their_limits_and_no_further() {
    let mut cases = Cases::default();
    type Emit = fn(&mut Code);
    let kinds: [(&str, u32, Emit); 5] = [
        ("b", 27, |code| asm!(code; b 0)),
        ("bl", 27, |code| asm!(code; bl 0)),
        ("b.hi", 20, |code| asm!(code; b.hi 0)),
        ("cbnz x5,", 20, |code| asm!(code; cbnz x5, 0)),
        ("tbz x5, #63,", 15, |code| asm!(code; tbz x5, 63, 0)),
    ];
    for (text, bits, emit) in kinds {
        let mut code = Code::new();
        emit(&mut code);
        let retarget = |distance| Aarch64::retarget(code.bytes[..].try_into().unwrap(), distance);
        let reach = 1i32 << bits;
        for distance in [-reach, -4, reach - 4] {
            let target = (ORIGIN + cases.bytes.len() as u32).wrapping_add_signed(distance);
            cases
                .add(&format!("{text} {target:#x}"), |code| code.put(&retarget(distance).unwrap()));
        }
        assert_eq!([-reach - 4, reach].map(retarget), [None; 2], "{text}");
    }
    cases.check();
}

#[test]
fn a_wide_multiply_add_never_follows_a_memory_access() {
    let (low, high) = (Register::general(3), Register::general(4));
    let [register, spill] = [Location::Register(low), Location::Spill(0)];
    let [load, store] =
        ["ldr x3", "str d3"].map(|access| format!("{access}, [sp, #{SPILLS}]; nop"));
    type Emit<'a> = &'a dyn Fn(&mut Code);
    let earlier: [(&str, Emit<'_>); 5] = [
        (&load, &|code| Aarch64::copy(code, Type::Long, register, spill)),
        (&store, &|code| Aarch64::copy(code, Type::Double, spill, register)),
        ("ldp w3, w4, [x29]; nop", &|code| _ = Aarch64::pair(code, true, Slot(0), low, high)),
        ("stlr w3, [x2]; nop", &|code| asm!(code; stlr w3, [x2])),
        ("mov w3, #0x1", &|code| Aarch64::constant(code, Type::Long, register, 1)),
    ];
    let mut cases = Cases::default();
    for (text, emit) in earlier {
        let narrow = format!("{}; madd w1, w2, w3, w4", text.trim_end_matches("; nop"));
        for (ty, expected) in
            [(Type::Long, format!("{text}; madd x1, x2, x3, x4")), (Type::Int, narrow)]
        {
            let operation = Operation {
                op: Op::Accumulate(Binary::Add),
                ty,
                operand_type: ty,
                results: [Some(Register::general(1)), None],
                args: [x(2), x(3), x(4), Operand::Absent],
                temporary: None,
                exit: None,
            };
            cases.add(&expected, |code| {
                emit(code);
                Aarch64::emit(code, &operation);
            });
        }
    }
    cases.check();
}
