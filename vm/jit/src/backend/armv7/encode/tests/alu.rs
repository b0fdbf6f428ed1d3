use std::collections::BTreeSet;

use super::Flags::{Any, InItBlock, Keep, Set};
use super::*;

fn imm(value: u32) -> Operand {
    Operand::immediate(value).unwrap()
}

fn reg(number: u8) -> Operand {
    r(number).into()
}

fn shifted(number: u8, shift: Shift, amount: u32) -> Operand {
    Operand::shifted(r(number), shift, amount).unwrap()
}

#[test]
fn exactly_the_modified_immediates_are_accepted() {
    let factors = (0..=24).map(|shift| 1 << shift).chain([0x0001_0001, 0x0100_0100, 0x0101_0101]);
    let all: BTreeSet<u32> =
        factors.flat_map(|factor| (0..256).map(move |byte| byte * factor)).collect();
    // Twelve bits, less the three repeated patterns of zero.
    assert_eq!(all.len(), 4096 - 3);
    check(all.iter().map(|&value| {
        (alu(Alu::Eor, r(0), r(1), imm(value), Any), format!("eor.w r0, r1, #{value}"))
    }));
    for near in all.iter().flat_map(|value| (0..32).map(move |bit| value ^ 1 << bit)) {
        assert_eq!(Operand::immediate(near).is_some(), all.contains(&near), "{near:#x}");
    }
    assert_eq!(Operand::byte(255), imm(255));
}

#[test]
fn each_operation_has_every_wide_form() {
    use Alu::*;
    for op in [And, Bic, Orr, Orn, Eor, Add, Adc, Sbc, Sub, Rsb] {
        let name = format!("{op:?}").to_lowercase();
        let w = if matches!(op, Orn | Rsb) { "" } else { ".w" };
        check([
            (alu(op, r(8), r(7), imm(255), Any), format!("{name}{w} r8, r7, #255")),
            (alu(op, r(7), r(8), reg(14), Set), format!("{name}s{w} r7, r8, lr")),
            (alu(op, r(0), r(1), reg(2), Keep), format!("{name}{w} r0, r1, r2")),
            (
                alu(op, r(14), r(0), shifted(9, Shift::Asr, 31), Any),
                format!("{name}{w} lr, r0, r9, asr #31"),
            ),
            (
                alu(op, r(0), r(0), shifted(0, Shift::Lsl, 1), Set),
                format!("{name}s{w} r0, r0, r0, lsl #1"),
            ),
        ]);
    }
}

#[test]
fn narrow_arithmetic_ends_at_its_limits() {
    use Alu::*;
    check([
        (alu(Add, r(7), r(7), imm(255), Any), "adds r7, #255"),
        (alu(Add, r(7), r(7), imm(256), Any), "add.w r7, r7, #256"),
        (alu(Add, r(7), r(7), imm(1), Keep), "add.w r7, r7, #1"),
        (alu(Add, r(8), r(8), imm(1), Any), "add.w r8, r8, #1"),
        (alu(Sub, r(0), r(0), imm(255), Set), "subs r0, #255"),
        (alu(Add, r(0), r(7), imm(7), Any), "adds r0, r7, #7"),
        (alu(Sub, r(7), r(0), imm(7), Any), "subs r7, r0, #7"),
        (alu(Sub, r(7), r(0), imm(8), Any), "sub.w r7, r0, #8"),
        (alu(Rsb, r(7), r(1), imm(0), Any), "negs r7, r1"),
        (alu(Rsb, r(7), r(1), imm(1), Any), "rsb r7, r1, #1"),
        (alu(Add, r(7), Reg::SP, imm(1020), Keep), "add r7, sp, #1020"),
        (alu(Add, r(7), Reg::SP, imm(1024), Keep), "add.w r7, sp, #1024"),
        (alu(Add, r(7), Reg::SP, imm(2), Keep), "add.w r7, sp, #2"),
        (alu(Add, r(0), r(7), reg(1), Any), "adds r0, r7, r1"),
        (alu(Sub, r(7), r(0), reg(7), Any), "subs r7, r0, r7"),
        (alu(Add, r(14), r(14), reg(9), Keep), "add lr, r9"),
        (alu(Add, r(1), r(14), reg(1), Any), "add r1, lr"),
        (alu(Add, r(1), r(1), reg(2), Set), "adds r1, r1, r2"),
        (alu(Add, r(1), r(1), reg(8), Set), "adds.w r1, r1, r8"),
        (alu(And, r(7), r(7), reg(0), Any), "ands r7, r0"),
        (alu(Eor, r(0), r(7), reg(0), Any), "eors r0, r7"),
        (alu(Orr, r(1), r(2), reg(1), Any), "orrs r1, r2"),
        (alu(Adc, r(1), r(2), reg(1), Any), "adcs r1, r2"),
        (alu(Sbc, r(1), r(1), reg(2), Any), "sbcs r1, r2"),
        (alu(Sbc, r(1), r(2), reg(1), Any), "sbc.w r1, r2, r1"),
        (alu(Bic, r(1), r(1), reg(2), Any), "bics r1, r2"),
        (alu(Bic, r(1), r(2), reg(1), Any), "bic.w r1, r2, r1"),
        (alu(And, r(1), r(1), reg(8), Any), "and.w r1, r1, r8"),
        (it([Cond::Eq]), "it eq"),
        (alu(And, r(1), r(1), reg(2), InItBlock), "andeq r1, r2"),
    ]);
}

#[test]
fn plain_immediates() {
    check([
        (add_wide(r(14), r(0), 4095).unwrap(), "addw lr, r0, #4095"),
        (add_wide(r(0), r(14), -4095).unwrap(), "subw r0, lr, #4095"),
        (add_wide(r(1), Reg::SP, 0x923).unwrap(), "addw r1, sp, #2339"),
        (movw(r(14), 0xffff), "movw lr, #65535"),
        (movw(r(0), 0x1a34), "movw r0, #6708"),
        (movt(r(14), 0), "movt lr, #0"),
        (movt(r(1), 0xe5cb), "movt r1, #58827"),
    ]);
    for refused in [4096, -4096, i32::MIN] {
        assert_eq!(add_wide(r(0), r(0), refused), None);
    }
}

#[test]
fn comparisons() {
    use Test::*;
    check([
        (test(Cmp, r(7), imm(255)), "cmp r7, #255"),
        (test(Cmp, r(7), imm(256)), "cmp.w r7, #256"),
        (test(Cmp, r(8), imm(0)), "cmp.w r8, #0"),
        (test(Cmp, r(7), reg(0)), "cmp r7, r0"),
        (test(Cmp, r(14), reg(1)), "cmp lr, r1"),
        (test(Cmp, r(1), reg(14)), "cmp r1, lr"),
        (test(Cmp, r(1), shifted(2, Shift::Lsr, 3)), "cmp.w r1, r2, lsr #3"),
        (test(Cmn, r(0), reg(7)), "cmn r0, r7"),
        (test(Cmn, r(0), reg(8)), "cmn.w r0, r8"),
        (test(Cmn, r(0), imm(1)), "cmn.w r0, #1"),
        (test(Tst, r(7), reg(1)), "tst r7, r1"),
        (test(Tst, r(7), imm(1)), "tst.w r7, #1"),
    ]);
}

#[test]
fn moves_and_shifts() {
    use Shift::*;
    check([
        (mov(r(14), reg(0), Keep), "mov lr, r0"),
        (mov(r(1), reg(14), Any), "mov r1, lr"),
        (mov(Reg::SP, reg(1), Any), "mov sp, r1"),
        (mov(r(7), reg(1), Set), "movs r7, r1"),
        (mov(r(7), reg(8), Set), "movs.w r7, r8"),
        (mov(r(7), imm(255), Any), "movs r7, #255"),
        (mov(r(7), imm(255), Keep), "mov.w r7, #255"),
        (mov(r(7), imm(256), Any), "mov.w r7, #256"),
        (mov(r(8), imm(0), Any), "mov.w r8, #0"),
        (mov(r(7), shifted(0, Lsl, 31), Any), "lsls r7, r0, #31"),
        (mov(r(0), shifted(7, Lsr, 1), Any), "lsrs r0, r7, #1"),
        (mov(r(0), shifted(7, Asr, 31), Any), "asrs r0, r7, #31"),
        (mov(r(0), shifted(7, Asr, 0), Any), "mov r0, r7"),
        (mov(r(0), shifted(7, Ror, 13), Any), "mov.w r0, r7, ror #13"),
        (mov(r(0), shifted(8, Lsr, 31), Any), "mov.w r0, r8, lsr #31"),
        (mvn(r(7), reg(1), Any), "mvns r7, r1"),
        (mvn(r(7), reg(1), Keep), "mvn.w r7, r1"),
        (mvn(r(14), imm(0), Any), "mvn.w lr, #0"),
        (shift_by_register(Lsl, r(7), r(7), r(0), Any), "lsls r7, r0"),
        (shift_by_register(Lsr, r(0), r(0), r(7), Any), "lsrs r0, r7"),
        (shift_by_register(Asr, r(1), r(1), r(2), Any), "asrs r1, r2"),
        (shift_by_register(Ror, r(1), r(1), r(2), Any), "rors r1, r2"),
        (shift_by_register(Lsl, r(1), r(2), r(1), Any), "lsl.w r1, r2, r1"),
        (shift_by_register(Lsr, r(1), r(1), r(14), Set), "lsrs.w r1, r1, lr"),
        (shift_by_register(Asr, r(1), r(1), r(2), Keep), "asr.w r1, r1, r2"),
        (shift_by_register(Ror, r(14), r(9), r(0), Any), "ror.w lr, r9, r0"),
    ]);
    assert_eq!(Operand::shifted(r(0), Lsl, 32), None);
}

#[test]
fn multiplication_and_division() {
    use LongMultiply::*;
    check([
        (mul(r(7), r(7), r(1), Any), "muls r7, r1"),
        (mul(r(1), r(7), r(1), Any), "muls r1, r7"),
        (mul(r(1), r(1), r(7), Keep), "mul.w r1, r1, r7"),
        (mul(r(1), r(1), r(8), Any), "mul.w r1, r1, r8"),
        (mul(r(0), r(1), r(2), Any), "mul.w r0, r1, r2"),
        (mla(r(14), r(1), r(9), r(12)), "mla lr, r1, r9, r12"),
        (mls(r(1), r(14), r(12), r(9)), "mls r1, lr, r12, r9"),
        (smmul(r(9), r(1), r(14)), "smmul r9, r1, lr"),
        (long_multiply(Smull, r(14), r(1), r(9), r(0)), "smull lr, r1, r9, r0"),
        (long_multiply(Umull, r(1), r(14), r(0), r(9)), "umull r1, lr, r0, r9"),
        (sdiv(r(14), r(1), r(9)), "sdiv lr, r1, r9"),
    ]);
}

#[test]
fn unary_operations_and_bit_fields() {
    use Unary::*;
    for op in [Sxth, Sxtb, Uxth, Uxtb, Rev, Rbit, Clz] {
        let name = format!("{op:?}").to_lowercase();
        let w = if matches!(op, Rbit | Clz) { "" } else { ".w" };
        check([
            (unary(op, r(7), r(1)), format!("{name} r7, r1")),
            (unary(op, r(1), r(14)), format!("{name}{w} r1, lr")),
            (unary(op, r(8), r(7)), format!("{name}{w} r8, r7")),
        ]);
    }
    check([
        (ubfx(r(14), r(1), 0, 32).unwrap(), "ubfx lr, r1, #0, #32"),
        (ubfx(r(1), r(14), 31, 1).unwrap(), "ubfx r1, lr, #31, #1"),
        (ubfx(r(0), r(0), 9, 23).unwrap(), "ubfx r0, r0, #9, #23"),
    ]);
    for (lowest, width) in [(0, 0), (0, 33), (9, 24), (32, 1)] {
        assert_eq!(ubfx(r(0), r(0), lowest, width), None);
    }
}
