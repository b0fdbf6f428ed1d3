//! A run that is ended while it writes leaves nothing behind.

use std::fs;
use std::os::unix::process::ExitStatusExt;

use crate::support::Scratch;

/// A limit on the size of files has the kernel end the packer, without warning, in mid-write.
#[test]
fn a_killed_run_leaves_only_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("out/app.dex", "the old file");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -c 0 && ulimit -f 8 && exec "$0" -o out/app.dex classes"#]);
    let packer = shell.arg(env!("CARGO_BIN_EXE_fulmar-dx")).current_dir(scratch.path(""));
    assert_eq!(packer.output().unwrap().status.signal(), Some(signal_hook::consts::SIGXFSZ));
    assert_eq!(fs::read_dir(scratch.path("out")).unwrap().count(), 1);
    assert_eq!(scratch.read("out/app.dex"), b"the old file");
}
