//! Looks in the VM, and in the traces that it compiles, for the sequences that some cores get wrong.
//! QEMU runs them correctly, so only reading the code can tell. `docs/jit.md` lists the errata.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::arch::Arch;
use crate::config::Config;
use crate::paths::{self, has_extension};
use crate::process::CommandExt;

const PAGE: u64 = 4096;

/// A line of objdump's listing.
struct Instruction<'a> {
    address: u64,
    size: u64,
    mnemonic: &'a str,
    /// Without brackets or comments.
    operands: Vec<&'a str>,
}

/// Says whether the instructions from the first on make up the sequence.
type Pattern = fn(&[Instruction]) -> bool;

pub fn check_vm(vm: &Path, arch: Arch) -> Result<()> {
    let found = scan(arch, &objdump(arch).arg("--disassemble").arg(vm).read()?)?;
    ensure!(found.is_empty(), "{} places, such as {}", found.len(), found[0]);
    Ok(())
}

/// `program` must put 64-bit multiply-adds after loads and stores.
pub fn check_aarch64_traces(vm: &Path, program: &Path) -> Result<()> {
    let (arch, folder) = (Arch::Aarch64, tempfile::tempdir()?);
    let dump = format!("-Xjitdump:{}", folder.path().display());
    Config::Eager.launch(vm, arch).arg(dump).arg(program).read()?;
    let mut traces = paths::files_below(folder.path())?;
    traces.retain(|file| has_extension(file, "bin"));
    let listing =
        objdump(arch).args(["--disassemble-all", "-bbinary", "-maarch64"]).args(traces).read()?;
    let found = scan(arch, &listing)?;
    ensure!(found.is_empty(), "{found:?}");
    ensure!(listing.contains("\tnop"), "no trace needed the fix, so nothing was checked");
    Ok(())
}

fn objdump(arch: Arch) -> Command {
    Command::new(arch.tool("objdump"))
}

/// Names each erratum that `listing` would meet, and where.
fn scan(arch: Arch, listing: &str) -> Result<Vec<String>> {
    let errata: &[(u32, Pattern)] = match arch {
        Arch::Aarch64 => &[(835769, multiply_add_after_access), (843419, access_after_late_adrp)],
        Arch::Armv7 => &[(657417, branch_across_pages)],
        Arch::Host => &[],
    };
    let code: Vec<_> = listing.lines().filter_map(Instruction::parse).collect();
    ensure!(!code.is_empty(), "objdump listed no instructions");
    let mut found = Vec::new();
    for (at, instruction) in code.iter().enumerate() {
        let met = errata.iter().filter(|(_, matches)| matches(&code[at..]));
        found.extend(met.map(|(number, _)| format!("{number} at {:#x}", instruction.address)));
    }
    Ok(found)
}

/// One that uses what was just loaded is safe. GCC leaves those, so the C library has some.
fn multiply_add_after_access(code: &[Instruction]) -> bool {
    const MULTIPLY_ADDS: [&str; 6] = ["madd", "msub", "smaddl", "smsubl", "umaddl", "umsubl"];
    let [access, next, ..] = code else { return false };
    access.is_access()
        && MULTIPLY_ADDS.contains(&next.mnemonic)
        && next.operands[0].starts_with('x')
        && !next.operands[1..].iter().any(|source| access.loads(source))
}

/// An `adrp` in a page's last two words, an access that leaves its register alone, perhaps one more
/// instruction, and an access through that register.
fn access_after_late_adrp(code: &[Instruction]) -> bool {
    let [adrp, second, rest @ ..] = code else { return false };
    if adrp.mnemonic != "adrp" || adrp.address % PAGE < PAGE - 8 || !second.is_access() {
        return false;
    }
    let register = adrp.operands[0];
    let is_harmless = second.mnemonic == "ldp" || second.loads(register);
    let goes_through_it = |it: &Instruction| {
        let has_plain_offset = it.operands.get(2).is_none_or(|offset| offset.starts_with('#'));
        ["ldr", "str", "prfm"].iter().any(|start| it.mnemonic.starts_with(start))
            && it.operands.get(1) == Some(&register)
            && has_plain_offset
    };
    !is_harmless && rest.iter().take(2).take_while(|it| !it.is_branch()).any(goes_through_it)
}

/// A 32-bit Thumb branch across two pages and back into the first, after another kind of 32-bit
/// instruction.
fn branch_across_pages(code: &[Instruction]) -> bool {
    let [earlier, branch, ..] = code else { return false };
    let target = || u64::from_str_radix(branch.operands.first()?, 16).ok();
    branch.address % PAGE == PAGE - 2
        && (earlier.size, branch.size) == (4, 4)
        && !earlier.is_branch()
        && branch.is_branch()
        && target().is_some_and(|target| target / PAGE == branch.address / PAGE)
}

impl<'a> Instruction<'a> {
    /// Reads a line such as `4003e0:\tf9400021 \tldr\tx1, [x1]`.
    fn parse(line: &'a str) -> Option<Self> {
        let mut columns = line.split('\t');
        let address = u64::from_str_radix(columns.next()?.trim().strip_suffix(':')?, 16).ok()?;
        let size = columns.next()?.chars().filter(char::is_ascii_hexdigit).count() as u64 / 2;
        let mnemonic = columns.next()?.trim();
        let operands = columns.next().unwrap_or_default().split([',', ' ', '[', ']']);
        Some(Self {
            address,
            size,
            mnemonic,
            operands: operands.filter(|it| !it.is_empty()).collect(),
        })
    }

    /// In A64.
    fn is_access(&self) -> bool {
        ["ld", "st", "prf", "cas", "swp"].iter().any(|start| self.mnemonic.starts_with(start))
    }

    /// Whether it is an A64 load into this general register, at either width.
    fn loads(&self, register: &str) -> bool {
        let count = if self.mnemonic.starts_with("ldp") { 2 } else { 1 };
        let is_it = |target: &&str| target.strip_prefix(['x', 'w']) == Some(&register[1..]);
        self.mnemonic.starts_with("ld") && self.operands.iter().take(count).any(is_it)
    }

    fn is_branch(&self) -> bool {
        const OTHERS_WITH_B: [&str; 6] = ["bic", "bf", "bsl", "bit", "bif", "bti"];
        let starts = |start: &&str| self.mnemonic.starts_with(start);
        ["b", "cbz", "cbnz", "tbz", "tbnz", "ret"].iter().any(starts)
            && !OTHERS_WITH_B.iter().any(starts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Scans `source`, which starts `before_page_end` bytes short of the second page.
    fn found(arch: Arch, before_page_end: u64, source: &str) -> Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        let mode = if arch == Arch::Armv7 { ".syntax unified; .arch armv7-a; .thumb" } else { "" };
        let text = format!("{mode}\nback: .space {}\n{source}\n", PAGE - before_page_end);
        std::fs::write(folder.path().join("sample.s"), text)?;
        Command::new(arch.tool("as")).arg("sample.s").current_dir(&folder).read()?;
        scan(arch, &objdump(arch).args(["--disassemble", "a.out"]).current_dir(&folder).read()?)
    }

    #[test]
    fn each_sequence_is_found_and_its_near_misses_are_not() -> Result<()> {
        use Arch::{Aarch64, Armv7};
        for (arch, before_page_end, source, expected) in [
            (Aarch64, 96, "str q0, [x1]; umsubl x0, w1, w2, x3", Some("835769 at 0xfa0")),
            (Aarch64, 96, "ldp x0, x4, [x1]; madd x0, x1, x2, x3", Some("835769 at 0xfa0")),
            (Aarch64, 96, "ldr d1, [sp]; msub x0, x1, x2, x3", Some("835769 at 0xfa0")),
            (Aarch64, 96, "ldp w4, w3, [sp]; madd x0, x1, x2, x3", None),
            (Aarch64, 96, "ldr x4, [sp]; nop; madd x0, x1, x2, x3", None),
            (Aarch64, 96, "ldr x4, [sp]; madd w0, w1, w2, w3; ldr x4, [sp]; mul x0, x1, x2", None),
            (Aarch64, 8, "adrp x0, back; str x1, [x2]; ldr x3, [x0, 8]", Some("843419 at 0xff8")),
            (Aarch64, 4, "adrp x0, back; ldr x1, [x2]; nop; str w3, [x0]", Some("843419 at 0xffc")),
            (Aarch64, 12, "adrp x0, back; str x1, [x2]; ldr x3, [x0, 8]", None),
            (Aarch64, 8, "adrp x0, back; ldr w0, [x2]; ldr x3, [x0, 8]", None),
            (Aarch64, 8, "adrp x0, back; str x1, [x2]; b back; ldr x3, [x0, 8]", None),
            (Armv7, 6, "add.w r0, r1, r2; bne.w back", Some("657417 at 0xffa")),
            (Armv7, 6, "add.w r0, r1, r2; bne.w 1f; 1: nop", None),
            (Armv7, 4, "nop; bne.w back", None),
            (Armv7, 8, "add.w r0, r1, r2; bne.w back", None),
        ] {
            assert_eq!(found(arch, before_page_end, source)?, expected.as_slice(), "{source}");
        }
        Ok(())
    }
}
