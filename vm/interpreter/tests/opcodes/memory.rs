//! Fields and elements of each storage.

use crate::{call, static_method, thrown, with_vm};

/// The opcodes' suffix, the type, and values at its edges.
const TYPES: [(&str, char, [i64; 2]); 6] = [
    ("-boolean", 'Z', [0, 1]),
    ("-byte", 'B', [-128, 127]),
    ("-char", 'C', [0x8000, 0xffff]),
    ("-short", 'S', [-0x8000, 0x7fff]),
    ("", 'I', [-0x8000_0000, 0x7fff_ffff]),
    ("-wide", 'J', [i64::MIN + 1, 0x1_ffff_ffff]),
];
const FIELDS: [(&str, &str); 4] = [
    ("plain", ""),
    ("ordered", "volatile"),
    ("shared", "static"),
    ("sharedOrdered", "static volatile"),
];

/// Each method stores its last argument, and returns what it then loads. Its first is zero for a null
/// holder, or else one more than an index in an array of three.
pub fn classes() -> String {
    let mut class = ".class public LHolder;\n.super Ljava/lang/Object;\n".to_string();
    for (suffix, ty, _) in TYPES {
        let mut add_method = |name: &str, make: &str, access: String| {
            let wide = if ty == 'J' { "-wide" } else { "" };
            let body =
                format!("const/4 v2, 0\nif-eqz p0, :go\n{make}\n:go\n{access}\nreturn{wide} v0");
            class += &static_method(&format!("{name}{ty}"), &format!("(I{ty}){ty}"), 3, &body);
        };
        let make = format!("const/4 v2, 3\nnew-array v2, v2, [{ty}\nadd-int/lit8 p0, p0, -1");
        add_method("element", &make, format!("aput{suffix} p1, v2, p0\naget{suffix} v0, v2, p0"));
        for (name, flags) in FIELDS {
            let (kind, holder) = if flags.contains("static") { ('s', "") } else { ('i', "v2,") };
            let field = format!("{holder} LHolder;->{name}{ty}:{ty}");
            let make =
                "new-instance v2, LHolder;\ninvoke-direct {v2}, Ljava/lang/Object;-><init>()V";
            add_method(
                name,
                make,
                format!("{kind}put{suffix} p1, {field}\n{kind}get{suffix} v0, {field}"),
            );
        }
        class
            .extend(FIELDS.map(|(name, flags)| format!(".field public {flags} {name}{ty}:{ty}\n")));
    }
    class
}

#[test]
fn a_value_comes_back_with_its_sign_from_every_kind_of_place() {
    with_vm(|cx| {
        for (_, ty, values) in TYPES {
            for place in FIELDS.map(|field| field.0).into_iter().chain(["element"]) {
                for value in values {
                    assert_eq!(
                        call(cx, &format!("Holder.{place}{ty}"), &[3, value]),
                        Ok(value),
                        "{place}"
                    );
                }
            }
        }
    });
}

#[test]
fn null_and_indices_outside_an_array_throw() {
    with_vm(|cx| {
        for (_, ty, _) in TYPES {
            for place in ["plain", "ordered", "element"] {
                let outcome = call(cx, &format!("Holder.{place}{ty}"), &[0, 0]);
                assert_eq!(outcome, thrown("NullPointerException"));
            }
            for index in [3, -2, i32::MAX.into(), i32::MIN.into()] {
                let outcome = call(cx, &format!("Holder.element{ty}"), &[index + 1, 0]);
                assert_eq!(outcome, thrown("ArrayIndexOutOfBoundsException"));
            }
        }
    });
}
