use super::*;

fn at(base: u8, offset: i32) -> Address {
    Address::offset(r(base), offset).unwrap()
}

fn indexed(base: u8, index: u8, shift: u32) -> Address {
    Address::indexed(r(base), r(index), shift).unwrap()
}

/// Each transfer, with the unit of its 16-bit form's offset if it has one.
const TRANSFERS: [(Transfer, &str, Option<i32>); 8] = [
    (Transfer::Store(Size::Byte), "strb", Some(1)),
    (Transfer::Store(Size::Half), "strh", Some(2)),
    (Transfer::Store(Size::Word), "str", Some(4)),
    (Transfer::Load(Size::Byte), "ldrb", Some(1)),
    (Transfer::Load(Size::Half), "ldrh", Some(2)),
    (Transfer::Load(Size::Word), "ldr", Some(4)),
    (Transfer::LoadSignedByte, "ldrsb", None),
    (Transfer::LoadSignedHalf, "ldrsh", None),
];

#[test]
fn each_transfer_has_every_addressing_mode() {
    check(TRANSFERS.into_iter().flat_map(|(kind, name, unit)| {
        let w = if unit.is_some() { "" } else { ".w" };
        let (last, beyond) = (31 * unit.unwrap_or(1), 32 * unit.unwrap_or(1));
        [
            (transfer(kind, r(7), at(1, last)), format!("{name}{w} r7, [r1, #{last}]")),
            (transfer(kind, r(7), at(1, beyond)), format!("{name}.w r7, [r1, #{beyond}]")),
            (transfer(kind, r(8), at(1, 4)), format!("{name}.w r8, [r1, #4]")),
            (transfer(kind, r(1), at(8, 0)), format!("{name}.w r1, [r8]")),
            (transfer(kind, r(14), at(9, 4095)), format!("{name}.w lr, [r9, #4095]")),
            (transfer(kind, r(0), at(14, -255)), format!("{name}.w r0, [lr, #-255]")),
            (transfer(kind, r(0), at(1, -1)), format!("{name}.w r0, [r1, #-1]")),
            (transfer(kind, r(1), indexed(7, 2, 0)), format!("{name} r1, [r7, r2]")),
            (transfer(kind, r(1), indexed(7, 14, 0)), format!("{name}.w r1, [r7, lr]")),
            (transfer(kind, r(1), indexed(2, 7, 3)), format!("{name}.w r1, [r2, r7, lsl #3]")),
        ]
    }));
    assert_eq!(Address::offset(r(0), 4096), None);
    assert_eq!(Address::offset(r(0), -256), None);
    assert_eq!(Address::indexed(r(0), r(1), 4), None);
}

#[test]
fn narrow_offsets_are_aligned_and_only_words_use_the_stack_form() {
    use {Size::*, Transfer::*};
    check([
        (transfer(Load(Word), r(0), at(1, 2)), "ldr.w r0, [r1, #2]"),
        (transfer(Store(Half), r(0), at(1, 1)), "strh.w r0, [r1, #1]"),
        (transfer(Load(Word), r(7), at(13, 1020)), "ldr r7, [sp, #1020]"),
        (transfer(Store(Word), r(0), at(13, 0)), "str r0, [sp, #0]"),
        (transfer(Load(Word), r(7), at(13, 1024)), "ldr.w r7, [sp, #1024]"),
        (transfer(Load(Word), r(8), at(13, 4)), "ldr.w r8, [sp, #4]"),
        (transfer(Load(Byte), r(0), at(13, 4)), "ldrb.w r0, [sp, #4]"),
        (transfer(Load(Word), Reg::PC, at(11, 4)), "ldr.w pc, [r11, #4]"),
    ]);
}

#[test]
fn pairs() {
    let at = |base, offset| WordAddress::new(r(base), offset).unwrap();
    check([
        (ldrd(r(14), r(1), at(9, 1020)), "ldrd lr, r1, [r9, #1020]"),
        (ldrd(r(1), r(14), at(13, -1020)), "ldrd r1, lr, [sp, #-1020]"),
        (strd(r(3), r(3), at(14, 0)), "strd r3, r3, [lr]"),
        (strd(r(9), r(2), at(0, -4)), "strd r9, r2, [r0, #-4]"),
    ]);
    for refused in [1024, -1024, 2, -1] {
        assert_eq!(WordAddress::new(r(0), refused), None);
    }
}

#[test]
fn exclusives_and_barriers() {
    check([
        (ldrex(r(14), r(1), 1020).unwrap(), "ldrex lr, [r1, #1020]"),
        (ldrex(r(1), r(14), 0).unwrap(), "ldrex r1, [lr]"),
        (strex(r(14), r(9), r(1), 1020).unwrap(), "strex lr, r9, [r1, #1020]"),
        (ISB, "isb sy"),
        (DMB_ISH, "dmb ish"),
        (DMB_ISHST, "dmb ishst"),
    ]);
    for refused in [1024, 2] {
        assert_eq!(ldrex(r(0), r(1), refused), None);
        assert_eq!(strex(r(0), r(1), r(2), refused), None);
    }
}

#[test]
fn register_lists() {
    check([
        (push(0x0081), "push {r0, r7}"),
        (push(0x4010), "push {r4, lr}"),
        (push(0x4110), "stmdb sp!, {r4, r8, lr}"),
        (pop(0x8010), "pop {r4, pc}"),
        (pop(0x4010), "ldmia.w sp!, {r4, lr}"),
        (transfer_multiple(true, r(14), 0x1003), "ldmia.w lr, {r0, r1, r12}"),
        (transfer_multiple(false, r(1), 0x0180), "stmia.w r1, {r7, r8}"),
        (vfp_transfer_multiple(true, r(14), FloatReg::double(0), 15), "vldmia lr, {d0-d14}"),
        (vfp_transfer_multiple(false, r(0), FloatReg::double(14), 2), "vstmia r0, {d14-d15}"),
    ]);
}
