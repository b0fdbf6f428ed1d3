//! Conditions, jumps and switches.

use dexfmt::{Op, Opcode};

use crate::{INTS, call, opcodes, static_method, with_vm};

pub fn methods(opcode: Opcode) -> String {
    let operands = match opcode.op() {
        Op::If(_) => "p0, p1",
        Op::IfZero(_) => "p0",
        _ => return String::new(),
    };
    let body = format!(
        "{opcode} {operands}, :yes\nconst/4 v0, 0\nreturn v0\n:yes\nconst/4 v0, 1\nreturn v0"
    );
    static_method(&format!("{opcode:?}"), "(II)I", 14, &body)
}

#[test]
fn every_condition_is_signed() {
    with_vm(|cx| {
        for opcode in opcodes() {
            let (condition, rights) = match opcode.op() {
                Op::If(condition) => (condition, &INTS[..]),
                Op::IfZero(condition) => (condition, &[0][..]),
                _ => continue,
            };
            for (left, &right) in
                INTS.into_iter().flat_map(|left| rights.iter().map(move |it| (left, it)))
            {
                let found = call(cx, &format!("Each.{opcode:?}"), &[left.into(), right.into()]);
                assert_eq!(
                    found,
                    Ok(condition.holds(left, right).into()),
                    "{opcode} {left} {right}"
                );
            }
        }
    });
}

#[test]
fn a_loop_goes_on_after_a_sample_and_after_a_poll() {
    with_vm(|cx| {
        assert_eq!(call(cx, "Each.loops", &[0]), Ok(0));
        cx.loop_countdown().set(10);
        assert_eq!(call(cx, "Each.loops", &[100]), Ok(100));
        cx.request_poll();
        assert_eq!(call(cx, "Each.loops", &[3]), Ok(3));
        assert_ne!(cx.stack_limit(), 0);
    });
}

#[test]
fn a_switch_finds_its_first_and_last_keys_and_no_others() {
    with_vm(|cx| {
        let mut cases = |name, keys: &[i32]| {
            Vec::from_iter(keys.iter().map(|&key| call(cx, name, &[key.into()]).unwrap()))
        };
        assert_eq!(
            cases("Each.packed", &[i32::MIN, -2, -1, 0, 1, 2, i32::MAX]),
            [0, 0, 1, 2, 1, 0, 0]
        );
        assert_eq!(cases("Each.sparse", &INTS), [0, 1, 0, 0, 2, 0, 2, 1, 0, 1, 2]);
    });
}
