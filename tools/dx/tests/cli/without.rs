//! What `--without` takes out of the file, and what it refuses. `tests/programs/limits` runs the result.

use crate::support::Scratch;

const MAIN: &str = r#"{ public static void main(String[] a) throws Exception {
    if (a.length == 1) new lib.Report().print();
    if (a.length == 2) javax.xml.parsers.DocumentBuilderFactory.newInstance().newDocumentBuilder();
    if (a.length == 3) Main.class.getResourceAsStream("manual.txt").read();
} }"#;

fn program() -> Scratch {
    let scratch = Scratch::new();
    scratch.compile(&[
        ("app.Main", MAIN),
        (
            "lib.Report",
            "implements Cloneable { public void print() { new java.util.BitSet().flip(1); } }",
        ),
    ]);
    scratch.write("own/app/manual.txt", "Read this first.");
    scratch
}

#[test]
fn what_only_the_code_that_is_left_out_reached_goes_too() {
    let scratch = program();
    let is_packed = |class: &str, options: &str| {
        let output = scratch.packer(&format!("-o app.dex own --why {class} {options}")).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout != format!("{class} is not packed\n").as_bytes()
    };
    assert!(is_packed("java.util.BitSet", "--without java.xml"));
    assert!(!is_packed("com.sun.org.apache.xerces.**", "--without java.xml"));
    for pattern in ["lib.**", "lib.Report#print", "+java.lang.Cloneable"] {
        assert!(!is_packed("java.util.BitSet", &format!("--without java.xml --without {pattern}")));
    }
}

#[test]
fn the_programs_own_uses_of_what_is_left_out_fail_a_strict_run() {
    let options = "--without lib.* --without java.xml --without resource:**/*.txt";
    let output = program().packer(&format!("--strict -o app.dex own {options}")).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{said}");
    for finding in [
        "--without lib.* leaves out lib.Report, needed by app.Main.main(Main.java:2);",
        "--without java.xml leaves out javax.xml.parsers.DocumentBuilderFactory, needed by app.Main.main(Main.java:3);",
        "--without resource:**/*.txt leaves out app/manual.txt, needed by app.Main.main(Main.java:4);",
    ] {
        assert!(said.contains(finding), "{said}");
    }
}

#[test]
fn method_references_are_named_once_by_the_class_that_has_them() {
    let scratch = Scratch::new();
    let main = "{ public static void main(String[] a) {
        Runnable one = java.util.BitSet::new; one.run();
        java.util.function.IntConsumer two = java.util.BitSet::new; two.accept(1); } }";
    scratch.compile(&[("app.Main", main)]);
    let said = scratch.packs("-o app.dex own --without java.util.BitSet");
    assert!(said.contains("needed by a lambda or method reference in app.Main;"), "{said}");
}

#[test]
fn a_pattern_that_matches_nothing_or_stops_the_start_is_refused() {
    let scratch = program();
    let refusal = |pattern| scratch.refuses(&format!("-o app.dex own --without {pattern}"));
    for pattern in ["lib", "lib.Report#typo", "java.xmll", "resource:*.txt", "fulmar.**"] {
        let expected = format!("--without {pattern} matches nothing");
        assert!(refusal(pattern).starts_with(&expected), "{}", refusal(pattern));
    }
    for (pattern, cause) in [
        ("app.*", "the program's entry point needs app.Main"),
        ("app.Main#main", "the program's entry point needs app.Main.main"),
        ("java.lang.Thread", "the VM itself needs java.lang.Thread"),
    ] {
        let expected = format!("--without {pattern} would stop the program from starting: {cause}");
        assert_eq!(refusal(pattern), expected);
    }
    assert!(refusal("file:x").contains("is not a pattern such as"));
    assert!(!scratch.path("app.dex").exists());
}
