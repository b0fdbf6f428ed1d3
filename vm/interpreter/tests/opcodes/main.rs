//! Runs each family of opcodes at its edges, through whichever loop the target has.

mod arithmetic;
mod branches;
mod calls;
mod memory;
mod objects;

use std::sync::LazyLock;

use dexfmt::Opcode;
use fulmar_linker::Program;
use fulmar_object::Method;
use fulmar_runtime::{Context, Settings, Vm};

/// The tests that apply to every opcode of a family have a method for each, in the class `Each`.
static PROGRAM: LazyLock<&[u8]> = LazyLock::new(|| {
    let methods =
        String::from_iter(opcodes().map(|it| arithmetic::methods(it) + &branches::methods(it)));
    let classes = [
        memory::classes(),
        include_str!("objects.smali").into(),
        include_str!("calls.smali").into(),
    ];
    let each = format!(".class public LEach;\n.super Ljava/lang/Object;\n{methods}");
    fulmar_fixture::program(&(each + include_str!("each.smali") + &classes.concat()))
});

fn opcodes() -> impl Iterator<Item = Opcode> {
    (0..=u8::MAX).filter_map(Opcode::from_byte)
}

fn static_method(name: &str, prototype: &str, locals: u16, body: &str) -> String {
    format!(".method public static {name}{prototype}\n.locals {locals}\n{body}\n.end method\n")
}

fn with_vm(body: impl FnOnce(&mut Context<'_>)) {
    let settings = Settings {
        heap_limit: Some(4 << 20),
        stack_size: 64 << 10,
        stress_interval: None,
        interpreter: fulmar_interpreter::call,
        jit: None,
        natives: vec![calls::NATIVES],
    };
    Vm::new(Program::open(*PROGRAM, Default::default()).unwrap(), settings)
        .unwrap()
        .attach(body)
        .unwrap();
}

/// `name` is as in `Each.add`.
fn method(cx: &mut Context<'_>, name: &str) -> &'static Method {
    let (class, name) = name.split_once('.').unwrap();
    let class = cx.find_class(format!("L{class};").as_bytes()).unwrap().unwrap();
    cx.initialize(class).unwrap();
    class.method_named(name).unwrap()
}

/// The bits of a result, or the simple name of what was thrown.
type Outcome = Result<u64, String>;

/// Each argument is the bits of an `int`, a `long`, a `float` or a `double`.
fn call_once(cx: &mut Context<'_>, method: &'static Method, arguments: &[u64]) -> Outcome {
    let is_wide = |letter| matches!(letter, b'J' | b'D');
    let mut words = Vec::new();
    for ((_, letter), bits) in method.arguments().zip(arguments) {
        assert_ne!(letter, b'L');
        words.push(*bits as u32);
        words.extend(is_wide(letter).then_some((bits >> 32) as u32));
    }
    assert_eq!(words.len(), method.ins.into());
    // SAFETY: they are the method's words, and none is a reference.
    match unsafe { fulmar_interpreter::call(cx, method, &words) } {
        Ok(bits) if is_wide(method.result_letter) => Ok(bits),
        Ok(bits) => Ok(bits as i32 as u64),
        Err(_) => Err(cx.exception().unwrap().class().to_string().replace("java.lang.", "")),
    }
}

/// The first time, the slow path resolves what the loop then finds resolved. Both must agree.
fn call(cx: &mut Context<'_>, name: &str, arguments: &[i64]) -> Result<i64, String> {
    let (method, bits) = (method(cx, name), Vec::from_iter(arguments.iter().map(|&it| it as u64)));
    let [first, second] = [(); 2].map(|()| call_once(cx, method, &bits));
    assert_eq!(first, second, "{name}{arguments:?}");
    second.map(|bits| bits as i64)
}

fn thrown(name: &str) -> Result<i64, String> {
    Err(name.into())
}

const INTS: [i32; 11] = [0, 1, -1, 7, 31, 32, -33, 63, 0x1234_80f0, i32::MIN, i32::MAX];
