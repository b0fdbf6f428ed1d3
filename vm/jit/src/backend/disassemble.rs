//! Reads machine code back with GNU objdump, so that tests judge the encoders by a program that
//! shares nothing with them.

use std::io::Write;
use std::process::Command;

#[derive(Clone, Copy, Debug)]
pub enum InstructionSet {
    A64,
    Thumb,
}

impl InstructionSet {
    /// Disassembles `code` as if it lay at `address`, into lines such as `add r0, r1, #4`.
    pub fn disassemble(self, code: &[u8], address: u32) -> Vec<String> {
        let (tool, options, comment): (_, &[_], _) = match self {
            Self::A64 => ("aarch64-linux-gnu-objdump", &["-maarch64"], "//"),
            Self::Thumb => {
                ("arm-linux-gnueabihf-objdump", &["-marm", "-Mforce-thumb,reg-names-std"], "@")
            }
        };
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(code).unwrap();
        let output = Command::new(tool)
            .args(["--disassemble-all", "--disassemble-zeroes", "--no-show-raw-insn", "-bbinary"])
            .args(options)
            .arg(format!("--adjust-vma={address:#x}"))
            .arg(file.path())
            .output()
            .unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

        let parse = |line: &str| {
            let (_, text) = line.split_once(":\t")?;
            // These remarks are comments too, but no test may overlook them.
            assert!(!text.contains("UNPREDICTABLE") && !text.contains("UNDEFINED"), "{line}");
            // Before version 2.40, Thumb comments began with a semicolon.
            let text = text.split(comment).next()?.split(';').next()?;
            Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        String::from_utf8(output.stdout).unwrap().lines().filter_map(parse).collect()
    }
}
