//! Whole libraries, checked by Android's tools and by the VM's verifier.

use std::process::Command;

use crate::support::{Scratch, objections};

const JARS: &str =
    "/usr/share/java/gson.jar /usr/share/java/commons-lang3.jar /usr/share/java/guava.jar";

fn java_home() -> String {
    let settings = Command::new("java").args(["-XshowSettings:properties", "-version"]).output();
    let text = String::from_utf8(settings.expect("java").stderr).unwrap();
    text.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).unwrap().to_owned()
}

#[test]
fn every_method_of_the_jdk_and_of_real_jars_verifies() {
    let scratch = Scratch::new();
    let home = java_home();
    let extract = format!("extract --dir jdk --include regex:/java.base/.* {home}/lib/modules");
    assert_eq!(scratch.run(&format!("{home}/bin/jimage"), &extract), (true, String::new()));
    scratch.packs(&format!("--dex --multi-dex --core-library --output=out jdk/java.base {JARS}"));
    let names = ["out/classes.dex", "out/classes2.dex"];
    assert!(!scratch.path("out/classes3.dex").exists());
    for name in names {
        assert_eq!(scratch.run("dexdump", &format!("-o /dev/null {name}")), (true, String::new()));
    }
    assert_eq!(objections(&names.map(|name| scratch.read(name))), [""; 0]);
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let scratch = Scratch::new();
    let outputs = [1, 7].map(|threads| {
        scratch.packs(&format!("--dex --num-threads={threads} --output=out.jar {JARS}"));
        scratch.read("out.jar")
    });
    assert!(outputs[0] == outputs[1]);
}

#[test]
fn baksmali_reads_the_output() {
    let scratch = Scratch::new();
    scratch.convert("classes /usr/share/java/gson.jar");
    assert_eq!(scratch.run("baksmali", "disassemble out.dex"), (true, String::new()));
    let text = String::from_utf8(scratch.read("out/app/Main.smali")).unwrap();
    assert!(text.contains(r#".local v0, "count":I"#), "{text}");
}
