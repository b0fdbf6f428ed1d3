use super::*;

/// Checks both ends of a branch's reach, each bit of its offset, and that nothing beyond the ends
/// or between halfwords has the same size.
#[track_caller]
fn check_reach(
    encode: impl Fn(i32) -> Option<Instruction>,
    text: &str,
    (back, ahead): (i32, i32),
    size: usize,
) {
    let powers = (1..25).flat_map(|bit| [1 << bit, -(1 << bit)]);
    let offsets = powers.filter(|offset| (back..=ahead).contains(offset)).chain([back, ahead]);
    check(offsets.enumerate().map(|(index, offset)| {
        let target = (ORIGIN + (index * size) as u32).wrapping_add_signed(offset + 4);
        (encode(offset + 4).unwrap(), format!("{text} {target:#x}"))
    }));
    for refused in [back + 4 - 2, ahead + 4 + 2, 5, i32::MIN] {
        assert_ne!(encode(refused).map(Instruction::size), Some(size), "{text} by {refused}");
    }
}

const fn signed(bits: u32) -> (i32, i32) {
    (-(1 << (bits - 1)), (1 << (bits - 1)) - 2)
}

#[test]
fn branches_reach_their_limits_and_no_further() {
    check_reach(b_wide, "b.w", signed(25), 4);
    check_reach(bl, "bl", signed(25), 4);
    check_reach(|distance| b_cond(Cond::Le, distance), "ble.n", signed(9), 2);
    check_reach(|distance| b_cond_wide(Cond::Le, distance), "ble.w", signed(21), 4);
}

#[test]
fn narrow_branches_widen() {
    assert_eq!(b_cond(Cond::Eq, -254), b_cond_wide(Cond::Eq, -254));
}

#[test]
fn conditions_and_their_negations() {
    let names = "eq ne cs cc mi pl vs vc hi ls ge lt gt le".split(' ').collect::<Vec<_>>();
    check(Cond::ALL.into_iter().enumerate().flat_map(|(index, cond)| {
        let (name, opposite) = (names[index], names[index ^ 1]);
        [
            (it([cond, !cond]), format!("ite {name}")),
            (mov(r(0), Operand::byte(1), Flags::InItBlock), format!("mov{name} r0, #1")),
            (mov(r(0), Operand::byte(0), Flags::InItBlock), format!("mov{opposite} r0, #0")),
        ]
    }));
    check([(it([Cond::Ne]), "it ne")]);
    check([(it([Cond::Ne, Cond::Ne, Cond::Eq]), "itte ne")]);
    check([(it([Cond::Ge, Cond::Lt, Cond::Ge, Cond::Lt]), "itete ge")]);
}

#[test]
fn register_branches_and_fillers() {
    check([(bx(r(14)), "bx lr"), (bx(r(1)), "bx r1"), (blx(r(12)), "blx r12"), (NOP, "nop")]);
}
