//! A whole VM, several times in one process.

use std::sync::LazyLock;

use fulmar_heap::Extent;
use fulmar_linker::Program;
use fulmar_object::{Class, Fault, Kind, Result};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, Settings, Vm, natives, strings};
use fulmar_threads::Handle;

static PROGRAM: LazyLock<&[u8]> =
    LazyLock::new(|| fulmar_fixture::program(include_str!("vm.smali")));

const NATIVES: &[Native] = natives! {
    "LCalls;" {
        leaf "mix(IJD)J" => |_, int: i32, long: i64, double: f64| i64::from(int) + long + double as i64,
        "double(Ljava/lang/String;)Ljava/lang/String;" => double,
        leaf "misread(I)I" => |_, _: &Handle| 0,
    }
};

fn double(cx: &mut Context<'_>, text: &Handle) -> String {
    cx.collect(Extent::Full);
    strings::to_string(cx.vm, text.get(cx)).repeat(2)
}

fn with_vm(body: impl FnOnce(&mut Context<'_>)) {
    let settings = Settings {
        heap_limit: Some(1 << 20),
        stack_size: 64 << 10,
        stress_interval: None,
        interpreter: fulmar_interpreter::call,
        jit: None,
        natives: vec![NATIVES],
    };
    Vm::new(Program::open(*PROGRAM, Default::default()).unwrap(), settings)
        .unwrap()
        .attach(body)
        .unwrap();
}

fn class(cx: &mut Context<'_>, descriptor: &str) -> &'static Class {
    cx.find_class(descriptor.as_bytes()).unwrap().unwrap()
}

fn call(cx: &mut Context<'_>, owner: &str, name: &str, words: &[u32]) -> Result<u64> {
    let class = class(cx, owner);
    cx.initialize(class)?;
    // SAFETY: each test passes what the method takes.
    unsafe { fulmar_interpreter::call(cx, class.method_named(name).unwrap(), words) }
}

fn thrown(cx: &Context<'_>) -> String {
    cx.exception().unwrap().class().to_string()
}

#[test]
fn each_vm_initialises_a_class_once_and_after_its_superclass() {
    for _ in 0..2 {
        with_vm(|cx| {
            for _ in 0..2 {
                assert_eq!(call(cx, "LChild;", "order", &[]).unwrap() as u32, 712);
            }
        });
    }
}

#[test]
fn a_class_that_fails_to_initialise_stays_failed() {
    with_vm(|cx| {
        let broken = class(cx, "LBroken;");
        assert!(matches!(cx.initialize(broken), Err(Fault::Thrown)));
        assert_eq!(thrown(cx), "java.lang.ExceptionInInitializerError");
        assert!(matches!(cx.initialize(broken), Err(Fault::Described(Kind::NoClassDefFound, _))));
    });
}

#[test]
fn strings_keep_their_text_and_are_interned_weakly() {
    with_vm(|cx| {
        for text in ["", "plain", "caf\u{e9}", "\u{20ac}\u{1f600}"] {
            let [first, second] = [(); 2].map(|()| strings::from_str(cx, text).unwrap());
            assert_eq!(strings::intern(cx.vm, first.get(cx)), first.get(cx));
            cx.collect(Extent::Young);
            assert_eq!(strings::intern(cx.vm, second.get(cx)), first.get(cx));
            drop(first);
            cx.collect(Extent::Full);
            assert_eq!(strings::intern(cx.vm, second.get(cx)), second.get(cx));
            assert_eq!(strings::to_string(cx.vm, second.get(cx)), text);
        }
    });
}

#[test]
fn a_class_has_one_mirror() {
    with_vm(|cx| {
        let class = class(cx, "[[I");
        let first = cx.mirror(class).unwrap();
        cx.collect(Extent::Full);
        let second = cx.mirror(class).unwrap();
        assert_eq!(first.get(cx), second.get(cx));
        assert!(cx.vm.known.mirrored_class(first.get(cx)) == Some(class));
    });
}

#[test]
fn natives_take_words_of_each_width() {
    with_vm(|cx| {
        let double = 3f64.to_bits();
        let words = [-1i32 as u32, 5, 1, double as u32, (double >> 32) as u32];
        assert_eq!(call(cx, "LCalls;", "mix", &words).unwrap(), (1 << 32) + 7);
    });
}

#[test]
fn a_natives_arguments_survive_a_collection() {
    with_vm(|cx| {
        strings::from_str(cx, "garbage").unwrap();
        let text = strings::from_str(cx, "abc").unwrap().get(cx).address();
        assert_eq!(call(cx, "LCalls;", "doubledLength", &[text]).unwrap() as u32, 6);
    });
}

#[test]
fn a_native_throws_for_null_and_for_being_absent() {
    with_vm(|cx| {
        assert!(call(cx, "LCalls;", "double", &[0]).is_err());
        assert_eq!(thrown(cx), "java.lang.NullPointerException");
        assert!(call(cx, "LCalls;", "absent", &[]).is_err());
        assert_eq!(thrown(cx), "java.lang.LinkageError");
    });
}

#[test]
#[should_panic(expected = "references")]
fn a_native_cannot_take_a_number_for_a_reference() {
    with_vm(|cx| _ = call(cx, "LCalls;", "misread", &[8]));
}
