//! Calls, returns, natives and steps.

use fulmar_heap::Extent;
use fulmar_interpreter::{counters, step};
use fulmar_object::{Fault, Result};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};

use crate::{call, method, thrown, with_vm};

pub const NATIVES: &[Native] = natives! {
    "LCalls;" { leaf "halve(J)J" => halve, "collect(I)I" => collect }
};

fn halve(_: &Context<'_>, value: i64) -> Result<i64> {
    if value % 2 == 0 { Ok(value / 2) } else { Err(Fault::DivideByZero) }
}

fn collect(cx: &mut Context<'_>, value: i32) -> i32 {
    cx.collect(Extent::Young);
    -value
}

#[test]
fn the_receivers_class_selects_the_method() {
    with_vm(|cx| {
        for name in ["Calls.virtually", "Calls.byInterface"] {
            let outcomes = [1, 2, 0].map(|receiver| call(cx, name, &[receiver]));
            assert_eq!(outcomes, [Ok(1), Ok(2), thrown("NullPointerException")]);
        }
        assert_eq!(call(cx, "Calls.byInterface", &[3]), thrown("LinkageError"));
    });
}

#[test]
fn lists_and_ranges_of_each_length_arrive_in_order() {
    with_vm(|cx| assert_eq!(call(cx, "Calls.reversed", &[1, 2, 3, 4, 5, 6]), Ok(654_321)));
}

#[test]
fn a_deep_stack_returns_through_its_watermarks_or_overflows() {
    with_vm(|cx| {
        assert_eq!(call(cx, "Calls.depth", &[2000]), Ok(2000));
        assert_eq!(call(cx, "Calls.depth", &[1 << 20]), thrown("StackOverflowError"));
    });
}

#[test]
fn natives_give_results_and_a_leaf_can_throw() {
    with_vm(|cx| {
        assert_eq!(call(cx, "Calls.natives", &[-1 << 40]), Ok((-1 << 39) - 5));
        assert_eq!(call(cx, "Calls.natives", &[3]), Ok(-1));
    });
}

#[test]
fn a_step_is_one_instruction() {
    with_vm(|cx| {
        call(cx, "Calls.two", &[0, 0]).unwrap();
        let two = method(cx, "Calls.two");
        // SAFETY: the frame gets its arguments, and is at its first instruction.
        unsafe {
            let frame = cx.push_frame(Some(two)).unwrap();
            [(1, 4), (2, 2)].into_iter().for_each(|(register, value)| frame.set(register, value));
            frame.set_pc(two.entry().unwrap().address());
        }
        let mut path = Vec::new();
        while let Some(pc) = cx.frame().pc() {
            path.push(pc.opcode().name());
            step(cx).unwrap();
        }
        let expected = "invoke-static/range const/4 return move-result \
            add-int/2addr mul-int/lit8 add-int/2addr return";
        assert_eq!((path.join(" "), cx.result() as u32), (expected.into(), 42));
    });
}

#[test]
fn a_method_is_reported_from_its_thresholds_entry_until_its_countdown_is_set() {
    with_vm(|cx| {
        let method = method(cx, "Calls.none");
        let reports = || [(); 4].map(|()| counters::count_entry(method, 3));
        assert_eq!(reports(), [false, false, true, true]);
        method.state.set_countdown(4);
        assert_eq!(reports(), [false, false, false, true]);
    });
}

#[test]
fn samples_fall_on_each_of_the_loops_that_take_turns() {
    with_vm(|cx| {
        const TURNS: u32 = 20_000;
        for loops in [2, 5, 100] {
            let mut samples = vec![0u32; loops];
            for header in (0..loops).cycle().take(loops * TURNS as usize) {
                cx.loop_countdown().update(|left| left - 1);
                if counters::is_sample_due(cx) {
                    samples[header] += 1;
                    counters::schedule_sample(cx, 100);
                }
            }
            assert!(samples.iter().all(|count| count.abs_diff(TURNS / 100) < 60), "{samples:?}");
        }
    });
}
