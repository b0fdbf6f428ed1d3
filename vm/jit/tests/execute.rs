//! Runs random traces on the machine itself, so that the register allocator, the back end and the
//! snapshots answer to plain arithmetic.
#![cfg(any(target_arch = "aarch64", target_arch = "arm"))]

use std::ptr::NonNull;

use fulmar_core::arith::{self, BinaryOp};
use fulmar_core::layout::{FrameHeader, HELPER_STACK_SIZE, ThreadState};
use fulmar_jit::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Of each type: more than either machine has registers.
const VARIABLES: usize = 34;
const TYPES: [Type; 3] = [Type::Int, Type::Long, Type::Double];
const CACHE_BYTES: usize = 256 << 10;
const PC: u32 = 0x1000;

/// Each variable has two Java registers, though an `int` uses one.
type Variables = [[i64; VARIABLES]; TYPES.len()];

#[derive(Clone, Copy, Debug)]
enum Step {
    Compute {
        kind: usize,
        op: usize,
        to: usize,
        from: [usize; 2],
        literal: Option<i64>,
    },
    Copy {
        kind: usize,
        to: usize,
        from: usize,
    },
    /// Exits if the two `int`s are equal.
    Guard([usize; 2]),
}

fn step() -> impl Strategy<Value = Step> {
    let variable = || 0..VARIABLES;
    let literal = prop::option::weighted(0.3, prop_oneof![-70..70i64, any::<i64>()]);
    prop_oneof![
        20 => (0..TYPES.len(), 0..11usize, variable(), [variable(), variable()], literal)
            .prop_map(|(kind, op, to, from, literal)| Step::Compute { kind, op, to, from, literal }),
        4 => (0..TYPES.len(), variable(), variable()).prop_map(|(kind, to, from)| Step::Copy { kind, to, from }),
        1 => [variable(), variable()].prop_map(Step::Guard),
    ]
}

fn register(kind: usize, variable: usize) -> u16 {
    2 * (kind * VARIABLES + variable) as u16
}

fn liveness(_: u32, _: u32, _: When) -> LiveSet {
    let mut live = LiveSet::new(register(TYPES.len(), 0));
    for (kind, ty) in TYPES.into_iter().enumerate() {
        for word in
            (0..VARIABLES).flat_map(|at| (0..ty.words()).map(move |half| register(kind, at) + half))
        {
            live.insert(word);
        }
    }
    live
}

/// Records `step` and performs it. Says whether the trace goes on.
fn record(builder: &mut Builder, step: Step, variables: &mut Variables) -> bool {
    use BinaryOp::*;
    match step {
        Step::Guard(pair) => {
            let [a, b] = pair.map(|at| builder.get(register(0, at), Type::Int));
            builder.guard(Condition::Ne, a, b, Reason::Branch);
            return variables[0][pair[0]] != variables[0][pair[1]];
        }
        Step::Copy { kind, to, from } => {
            builder.copy(register(kind, to), register(kind, from), TYPES[kind].words());
            variables[kind][to] = variables[kind][from];
        }
        Step::Compute { kind, op, to, from: [left, right], literal } => {
            let ty = TYPES[kind];
            let index = if ty.is_floating() { op % 5 } else { op };
            let op = [Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Ushr][index];
            let right_kind = if matches!(op, Shl | Shr | Ushr) { 0 } else { kind };
            let (x, y) = (variables[kind][left], literal.unwrap_or(variables[right_kind][right]));
            let result = match ty {
                Type::Int => arith::on_ints(op, x as i32, y as i32).map(i64::from),
                Type::Long => arith::on_longs(op, x, y),
                _ => {
                    let real =
                        arith::on_doubles(op, f64::from_bits(x as u64), f64::from_bits(y as u64));
                    (!real.is_nan()).then_some(real.to_bits() as i64)
                }
            };
            let Some(result) = result else { return true };
            let a = builder.get(register(kind, left), ty);
            let b = match literal {
                Some(bits) => builder.constant(TYPES[right_kind], bits),
                None => builder.get(register(right_kind, right), TYPES[right_kind]),
            };
            let value = builder.binary(op.into(), a, b);
            builder.set(register(kind, to), value);
            variables[kind][to] = result;
        }
    }
    true
}

fn map_low(address: usize, size: usize) -> *mut u8 {
    let (access, flags) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the address is only a hint.
    let start = unsafe { libc::mmap(address as _, size, access, flags, -1, 0) };
    assert_eq!(start.addr(), address);
    start.cast()
}

#[test]
fn random_traces_leave_the_right_values_at_their_exits() {
    let thread = map_low(0x2000_0000, 1 << 20)
        .wrapping_add(HELPER_STACK_SIZE as usize)
        .cast::<ThreadState>();
    let code = NonNull::new(map_low(0x2100_0000, CACHE_BYTES)).unwrap();
    let frame = thread.wrapping_add(1).cast::<FrameHeader>();
    let home = |kind, at| {
        frame.wrapping_add(1).cast::<u32>().wrapping_add(register(kind, at).into()).cast::<i64>()
    };
    let config = Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let inputs = (any::<Variables>(), prop::collection::vec(step(), 0..120));

    let outcome = TestRunner::new(config).run(&inputs, |(mut initial, steps)| {
        initial[0] = initial[0].map(|bits| (bits as i32).into());
        let settings = Settings {
            passes: Passes::ALL,
            liveness: &liveness,
            cache_bytes: CACHE_BYTES,
            has_stored_code: false,
            is_watched: false,
        };
        let (mut compiler, mut variables) = (Compiler::new(&settings), initial);
        compiler.builder.begin_head(4, PC);
        for step in steps {
            if compiler.builder.is_nearly_full()
                || !record(&mut compiler.builder, step, &mut variables)
            {
                break;
            }
        }
        compiler.builder.end_with_exit(Reason::Unfinished);
        compiler.compile().unwrap();
        let all = || (0..TYPES.len()).flat_map(|kind| (0..VARIABLES).map(move |at| (kind, at)));
        // SAFETY: the mappings are this test's, and the frame is what the trace was recorded for.
        let found = unsafe {
            let mut cache = Cache::new(code, CACHE_BYTES).unwrap();
            let room = cache.find_room(&compiler).unwrap();
            cache.install(&mut compiler, room).unwrap();
            all().for_each(|(kind, at)| home(kind, at).write_unaligned(initial[kind][at]));
            let frame = frame.addr() as u32;
            let entry = cache.head(PC).unwrap().entry_from_frame();
            let exit = cache.exit_for(cache.gateway().run_alone(thread, frame, entry).0);
            exit.restore(&mut (*thread).compiled, frame, [0; 2].as_mut_ptr(), |_| unreachable!());
            all().map(|(kind, at)| home(kind, at).read_unaligned()).collect::<Vec<_>>()
        };
        for ((kind, at), bits) in all().zip(found) {
            let bits = if kind == 0 { (bits as i32).into() } else { bits };
            prop_assert_eq!(bits, variables[kind][at], "{:?} {}", TYPES[kind], at);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_cache_that_may_not_be_written_is_an_error() {
    let file = std::fs::File::open(std::env::current_exe().unwrap()).unwrap();
    let (hint, descriptor) = (0x2200_0000 as _, std::os::fd::AsRawFd::as_raw_fd(&file));
    // SAFETY: the mapping is new, and is left to the cache.
    let cache = unsafe {
        let start = libc::mmap(hint, CACHE_BYTES, libc::PROT_READ, libc::MAP_SHARED, descriptor, 0);
        Cache::new(NonNull::new(start.cast()).unwrap(), CACHE_BYTES)
    };
    assert_eq!(cache.err().map(|error| error.kind()), Some(std::io::ErrorKind::PermissionDenied));
}
