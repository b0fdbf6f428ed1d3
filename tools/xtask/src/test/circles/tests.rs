use std::fs;

use super::check;

/// What the lint says of a crate with these files. The first is its root.
fn complaint(files: &[(&str, &str)]) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    check(&folder.path().join(files[0].0)).err().map(|error| format!("{error:#}"))
}

/// Whether there is a circle when `a` uses `b`, `b` uses `c`, `c` uses `d`, and `d` has this code.
fn closes_circle(code_of_d: &str, code_of_root: &str) -> bool {
    let root = format!(
        "mod a {{ use crate::b::B; pub struct A; pub fn run() {{}} }}
         mod b {{ use crate::c::C; pub struct B; }}
         mod c {{ use crate::d::D; pub struct C; }}
         mod d {{ pub struct D; {code_of_d} }}
         {code_of_root}"
    );
    let complaint = complaint(&[("lib.rs", &root)]);
    complaint.inspect(|text| assert!(text.starts_with("a circle of 4"), "{text}")).is_some()
}

#[test]
fn names_the_members_and_the_edges_of_a_circle() {
    let files = [
        ("lib.rs", "mod outer; mod bystander { use crate::outer::a::A; }"),
        ("outer.rs", "pub mod a; mod b; mod c; #[path = \"last.rs\"] mod d; mod leaf {}"),
        ("outer/a.rs", "use super::b::B; use super::leaf; pub struct A;"),
        ("outer/b/mod.rs", "mod inner; pub struct B;"),
        ("outer/b/inner.rs", "fn f(_: crate::outer::c::C) {}"),
        ("outer/c.rs", "use super::d; pub struct C;"),
        ("last.rs", "use super::a::A;"),
    ];
    let expected = "\
a circle of 4 modules: crate::outer::a, crate::outer::b, crate::outer::c, crate::outer::d
  a -> b: crate::outer::a names super::b::B
  b -> c: crate::outer::b::inner names crate::outer::c::C
  c -> d: crate::outer::c names super::d
  d -> a: crate::outer::d names super::a::A";
    assert_eq!(complaint(&files).as_deref(), Some(expected));
}

#[test]
fn allows_chains_and_circles_of_three() {
    assert!(!closes_circle("", ""));
    assert!(!closes_circle("use crate::b::B;", ""));
}

#[test]
fn small_circles_that_share_a_module_are_one() {
    let root = "mod hub { use crate::{a, b, c}; }
                mod a { use crate::hub; } mod b { use crate::hub; } mod c { use crate::hub; }";
    assert!(complaint(&[("lib.rs", root)]).unwrap().starts_with("a circle of 4"));
}

#[test]
fn sees_every_way_to_name_an_item() {
    for code in [
        "use crate::a::A;",
        "use super::a::{self as other};",
        "use crate::a::*;",
        "fn f() { use crate::a::run; }",
        "fn f() { super::a::run() }",
        "fn f() -> Vec<crate::a::A> { Vec::new() }",
        "impl crate::a::A {}",
        "fn f() { assert!(true, \"{}\", (crate::a::run(), 1).1) }",
        "macro_rules! m { () => { $crate::a::run() } }",
        "use super::*; fn f() { a::run() }",
        "use crate::a::MadeByMacro;",
    ] {
        assert!(closes_circle(code, ""), "{code}");
    }
}

#[test]
fn follows_re_exports_to_the_definition() {
    assert!(closes_circle("use crate::A;", "pub use a::A;"));
    assert!(closes_circle("use crate::Other;", "pub use a::A as Other;"));
    assert!(closes_circle("use crate::A;", "pub use a::*;"));
    assert!(closes_circle("use super::*; fn f(_: A) {}", "use a::A;"));
    assert!(closes_circle("fn f() { crate::alias::run() }", "use a as alias;"));
}

#[test]
fn ignores_what_is_no_dependency() {
    for code in [
        "#[cfg(test)] mod tests { use crate::a::A; }",
        "#[cfg(test)] use crate::a::A;",
        "/// See [`crate::a::A`].\nfn f() {}",
        "use super::*; fn f(a: u32) -> u32 { a }",
        "use super::*; fn f(d: D) { assert!(d.run()) }",
        "use super::*; struct A; fn f(_: A) {}",
        "use super::*; use other::A; fn f(_: A) {}",
        "use other::a::A;",
    ] {
        assert!(!closes_circle(code, "use a::{A, run};"), "{code}");
    }
}

#[test]
fn modules_may_import_everything_from_each_other() {
    assert!(!closes_circle("pub use super::*; fn f(_: Unknown) {}", "pub use d::*;"));
}

#[test]
fn reports_a_file_that_it_cannot_read() {
    let complaint = complaint(&[("lib.rs", "mod absent;")]).unwrap();
    assert!(complaint.contains("cannot read") && complaint.contains("absent"), "{complaint}");
}
