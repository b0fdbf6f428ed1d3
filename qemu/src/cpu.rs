use std::process::Command;

/// A core to emulate. QEMU's default has every extension, which would hide an instruction that
/// our baselines lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cpu {
    /// ARMv8.0: no LSE atomics.
    CortexA53,
    /// ARMv7-A with neither hardware divide nor NEON.
    CortexA9,
    /// ARMv7-A with both.
    CortexA7,
}

impl Cpu {
    pub fn name(self) -> &'static str {
        match self {
            Self::CortexA53 => "cortex-a53",
            Self::CortexA9 => "cortex-a9",
            Self::CortexA7 => "cortex-a7",
        }
    }

    /// The command line that goes before a program's own.
    pub fn runner(self) -> [&'static str; 3] {
        match self {
            Self::CortexA53 => ["qemu-aarch64", "-cpu", self.name()],
            Self::CortexA9 => ["qemu-arm", "-cpu", "cortex-a9,neon=off"],
            Self::CortexA7 => ["qemu-arm", "-cpu", self.name()],
        }
    }

    /// The emulator, ready for further options and then a program.
    pub fn emulator(self) -> Command {
        let [program, options @ ..] = self.runner();
        let mut command = Command::new(program);
        command.args(options);
        command
    }

    pub(crate) fn write_system_call(self) -> u32 {
        match self {
            Self::CortexA53 => 64,
            Self::CortexA9 | Self::CortexA7 => 4,
        }
    }

    /// `brk`, `munmap`, `mremap`, `mmap` and `madvise`, each of which can discard pages.
    pub(crate) fn releasing_system_calls(self) -> [u32; 5] {
        match self {
            Self::CortexA53 => [214, 215, 216, 222, 233],
            Self::CortexA9 | Self::CortexA7 => [45, 91, 163, 192, 220],
        }
    }
}
