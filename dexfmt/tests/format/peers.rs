//! smali makes the input, and baksmali and dexdump judge the output.

use crate::support::*;
use dexfmt::{Dex, Disassembler};
use std::fs;

fn baksmali(bytes: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.dex"), bytes).unwrap();
    run(folder.path(), "baksmali", &["disassemble", "--sequential-labels", "a.dex"]);
    fs::read_to_string(folder.path().join("out/sample/Everything.smali")).unwrap()
}

#[test]
fn rewriting_changes_nothing_that_baksmali_shows() {
    let rewritten = written(&lifted(&EVERYTHING));
    assert_eq!(baksmali(&rewritten), baksmali(&EVERYTHING));
    assert_eq!(Dex::parse(&rewritten).unwrap().version(), 39);
    dexdump_accepts(&rewritten);
}

#[test]
fn dexdump_accepts_an_empty_class() {
    dexdump_accepts(&written(&[class("LEmpty;")]));
}

#[test]
fn the_disassembler_shows_what_smali_was_given() {
    let dex = Dex::parse(&EVERYTHING).unwrap();
    let mut text = Vec::new();
    Disassembler(dex).write_class(&dex.classes().next().unwrap(), &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    for expected in [
        ".class public abstract Lsample/Everything;\n.super Ljava/lang/Object;\n",
        r#"aChar = '\uffff', aDouble = -0.0, "#,
        r#"aString = "nul \u0000, pair \ud83d\ude00, half \ud800""#,
        r#"anArray = {1, {"nested"}, {}}"#,
        ".field static final B_TEXT:Ljava/lang/String; = \"text\"\n",
        ".field private volatile count:I\n    .annotation build Lsample/Marker;()\n",
        ".param 1 .annotation runtime Lsample/Marker;()\n",
        "    .line 70000\n",
        "0003: fill-array-data v0, {0x1, 0xffff, 0x7fff}\n",
        "0009: sparse-switch v2, {-2147483648 -> 000c, 5 -> 0014}\n",
        "000c: goto/32 000f\n",
        ".catch Ljava/lang/ArithmeticException; {0002 .. 0004} 0005\n",
        "const-method-handle v0, static-get@Lsample/Everything;->Z_LAST:I\n",
    ] {
        assert!(text.contains(expected), "no {expected:?} in\n{text}");
    }
}
