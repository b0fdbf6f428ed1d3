use std::fs;
use std::process::Command;

/// Runs it on `profile`, and returns its standard output or its complaint, and the picture.
fn run(profile: &str, svg: &str) -> (Result<String, String>, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("app.folded"), profile).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_fulmar-profile"));
    command.args(["app.folded", "--top=3", "--svg", svg]).current_dir(&folder);
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
    let picture = fs::read_to_string(folder.path().join(svg)).unwrap_or_default();
    (if output.status.success() { Ok(stdout) } else { Err(stderr) }, picture)
}

#[test]
fn ranks_methods_and_counts_a_recursive_call_once() {
    let (report, _) = run("main;f;f;f 5\r\n\r\nmain;g 2\r\nmain;f;g 2\r\nmain 1\r\n", "app.svg");
    let expected = "10 samples

Methods, without what they call
  50.0%  f
  40.0%  g
  10.0%  main

Calls, with all that the callee does
  70.0%  main -> f
  50.0%  f -> f
  20.0%  f -> g
";
    assert_eq!(report.as_deref(), Ok(expected));
}

#[test]
fn names_stay_text_in_the_picture() {
    let (report, picture) = run("main;Größe.<init>;a test&<b> 3\n", "app.svg");
    assert!(report.unwrap().contains("Größe.<init> -> a test&<b>"));
    assert!(picture.contains("Größe.&lt;init&gt; (3 samples") && !picture.contains("<b>"));
}

#[test]
fn refuses_what_is_not_a_profile() {
    let complaint = |profile| run(profile, "app.svg").0.unwrap_err();
    assert!(complaint("main 1\nsome notes\n").starts_with("fulmar-profile: app.folded: line 2 is"));
    assert!(complaint("").contains("no samples"));
}

#[test]
fn does_not_draw_over_the_profile() {
    let (report, file) = run("main 1\n", "./app.folded");
    assert!(report.unwrap_err().contains("it is the profile"));
    assert_eq!(file, "main 1\n");
}
