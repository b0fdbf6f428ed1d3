//! Builds `icount.c`, attaches it to an emulator and reads its report.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::Cpu;

/// Where QEMU is told to put the guest, far below its own code and data.
const GUEST_MEMORY: Range<u64> = 1 << 36..1 << 40;

/// The instruction-counting plugin, built for the QEMU that is installed.
pub struct Counter {
    plugin: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Totals,
    /// The totals, and the peak of the dirty memory.
    Memory,
    Blocks,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub total: u64,
    /// The running total at each write to standard output.
    pub at_output: Vec<u64>,
    /// Empty unless [`Detail::Blocks`] was asked for. An address appears once for each time that
    /// QEMU translated it.
    pub blocks: Vec<Block>,
    /// With [`Detail::Memory`], the most memory that the guest had written and not given back.
    pub peak_dirty_kib: Option<u64>,
}

/// A run of instructions that ends at a branch.
#[derive(Debug, PartialEq, Eq)]
pub struct Block {
    pub address: u64,
    pub executions: u64,
    /// One line for each instruction.
    pub disassembly: Vec<String>,
}

impl Block {
    pub fn instructions(&self) -> u64 {
        self.executions * self.disassembly.len() as u64
    }
}

impl Counter {
    /// Leaves the plugin in `destination`.
    pub fn build(destination: &Path) -> Result<Self> {
        fs::create_dir_all(destination)?;
        let folder = TempDir::new_in(destination)?;
        fs::write(folder.path().join("icount.c"), include_str!("../icount.c"))?;
        let status = Command::new("cc")
            .args(["-O2", "-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror"])
            .arg(format!("-DPLUGIN_VERSION={}", plugin_version()?))
            .args(["-shared", "-fPIC", "icount.c", "-o", "icount.so"])
            .current_dir(folder.path())
            .status()
            .context("cannot run cc")?;
        ensure!(status.success(), "cannot compile the QEMU plugin");
        // A rename does not disturb an emulator that has the old file loaded.
        let plugin = destination.join("icount.so");
        fs::rename(folder.path().join("icount.so"), &plugin)?;
        Ok(Self { plugin })
    }

    /// An emulator that leaves its counts in `report`, for [`Counts::read`].
    pub fn emulator(&self, cpu: Cpu, detail: Detail, report: &Path) -> Command {
        // In QEMU's option syntax, a comma stands for itself when doubled.
        let escaped = |path: &Path| path.display().to_string().replace(',', ",,");
        let mut command = cpu.emulator();
        let mut options = format!(
            "file={},report={},write={},profile={}",
            escaped(&self.plugin),
            escaped(report),
            cpu.write_system_call(),
            if detail == Detail::Blocks { "on" } else { "off" },
        );
        if detail == Detail::Memory {
            let Range { start, end } = GUEST_MEMORY;
            command.args(["-B", &format!("{start:#x}")]);
            options += &format!(",memory={start:x}-{end:x}");
            options.extend(cpu.releasing_system_calls().map(|call| format!(",release={call}")));
        }
        command.arg("-plugin").arg(options);
        command
    }
}

/// QEMU 9 stopped loading plugins that declare version 1, and earlier ones load no other.
fn plugin_version() -> Result<u32> {
    let output = Cpu::CortexA7.emulator().arg("--version").output().context("cannot run QEMU")?;
    let banner = String::from_utf8_lossy(&output.stdout);
    let major: u32 = banner
        .split_once("version ")
        .and_then(|(_, version)| version.split('.').next()?.parse().ok())
        .with_context(|| format!("no version in QEMU's banner {banner:?}"))?;
    Ok(if major >= 9 { 2 } else { 1 })
}

impl Counts {
    pub fn read(report: &Path) -> Result<Self> {
        Self::parse(&fs::read_to_string(report).context("QEMU's plugin left no report")?)
    }

    fn parse(report: &str) -> Result<Self> {
        let mut counts = Self::default();
        for line in report.lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                ["output", count] => counts.at_output.push(count.parse()?),
                ["block", address, executions, ref disassembly @ ..] => counts.blocks.push(Block {
                    address: address.parse()?,
                    executions: executions.parse()?,
                    disassembly: disassembly.iter().map(|text| text.trim().to_owned()).collect(),
                }),
                ["dirty", kib] => counts.peak_dirty_kib = Some(kib.parse()?),
                ["total", count] => return Ok(Self { total: count.parse()?, ..counts }),
                _ => bail!("unknown record in the plugin's report: {line:?}"),
            }
        }
        bail!("the plugin's report has no total: the program did not exit")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seven instructions up to an empty write, then a thousand turns of a loop of two, then three.
    const PROGRAM: &str = "
        .globl _start
        _start: mov x9, #1000; nop; mov x0, #1; mov x1, sp; mov x2, #0; mov x8, #64; svc #0
        1:      subs x9, x9, #1; b.ne 1b
                mov x0, #0; mov x8, #94; svc #0
    ";

    #[test]
    fn counts_a_known_program_exactly() -> Result<()> {
        let folder = tempfile::Builder::new().prefix("a,b ").tempdir()?;
        let [source, program, report] = ["p.s", "p", "report"].map(|name| folder.path().join(name));
        fs::write(&source, PROGRAM)?;
        let mut assemble = Command::new("aarch64-linux-gnu-gcc");
        assemble.args(["-nostdlib", "-static", "-o"]).args([&program, &source]);
        assert!(assemble.status()?.success());

        let counter = Counter::build(folder.path())?;
        for (detail, in_blocks) in [(Detail::Totals, 0), (Detail::Blocks, 2010)] {
            let status =
                counter.emulator(Cpu::CortexA53, detail, &report).arg(&program).status()?;
            assert!(status.success());
            let counts = Counts::read(&report)?;
            assert_eq!((counts.total, &counts.at_output[..]), (2010, &[7][..]));
            assert_eq!(counts.blocks.iter().map(Block::instructions).sum::<u64>(), in_blocks);
        }
        Ok(())
    }

    /// Writes 3 MiB and gives them back, then writes 1 MiB and reads 8.
    const WRITER: &str = "
        #include <sys/mman.h>
        int main(void) {
            volatile char *p = mmap(0, 64 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            for (int i = 0; i < 3 << 20; i += 4096) p[i] = 1;
            madvise((char *)p, 3 << 20, MADV_DONTNEED);
            for (int i = 4 << 20; i < 5 << 20; i += 4096) p[i] = 1;
            for (int i = 8 << 20; i < 16 << 20; i += 4096) p[i];
        }
    ";

    #[test]
    fn finds_the_peak_of_what_a_guest_has_written() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let [source, program, report] = ["p.c", "p", "report"].map(|name| folder.path().join(name));
        fs::write(&source, WRITER)?;
        let counter = Counter::build(folder.path())?;
        for (cpu, gcc) in
            [(Cpu::CortexA53, "aarch64-linux-gnu-gcc"), (Cpu::CortexA7, "arm-linux-gnueabihf-gcc")]
        {
            assert!(
                Command::new(gcc)
                    .args(["-static", "-o"])
                    .args([&program, &source])
                    .status()?
                    .success()
            );
            assert!(
                counter.emulator(cpu, Detail::Memory, &report).arg(&program).status()?.success()
            );
            let peak = Counts::read(&report)?.peak_dirty_kib.context("there is no peak")?;
            // The rest is the C library's data and the stack.
            assert!((3072..3072 + 256).contains(&peak), "{peak} KiB on {cpu:?}");
        }
        Ok(())
    }

    #[test]
    fn refuses_a_report_that_was_cut_short() {
        assert!(Counts::parse("output\t12\n").is_err());
    }
}
