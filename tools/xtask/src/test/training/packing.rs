//! What `fulmar-dx --training` makes of good, stale, foreign and spoiled files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use dexfmt::packed::Container;
use dexfmt::training::{ClassUse, Event, Id};
use dexfmt::{Packed, lift};

use super::{PROBE, Vm, check_complaint, outcome, read, spoiled, succeeded};
use crate::arch::Arch;
use crate::paths;
use crate::program::{Compiled, Directives, Outcome, Packer, Program};
use crate::setup::{self, Jdk};
use crate::test::case::Results;

/// They turn the probe's likeliest branch round, change a callee, and replace a class.
const EDITS: [(&str, &str); 3] =
    [("turn % 10 != 0", "turn % 10 == 1"), ("return 4;", "return 40;"), ("Triangle", "Wedge")];

struct Scene<'a> {
    jdk: &'a Jdk,
    packer: &'a Packer,
    host: &'a Vm,
    vms: &'a [Vm],
    probe: &'a Compiled<'a>,
    untrained: &'a Path,
    /// Of one run of that.
    training: &'a Path,
    folder: &'a Path,
}

pub fn run(jdk: &Jdk, packer: &Packer, host: &Vm, vms: &[Vm], untrained: &Path) -> Result<Results> {
    let (program, folder) = (Program::load(&paths::project(PROBE))?, tempfile::tempdir()?);
    let (probe, folder) = (&program.compile(jdk)?, folder.path());
    let training = &folder.join("app.training");
    host.train(training, untrained)?;
    let scene = Scene { jdk, packer, host, vms, probe, untrained, training, folder };
    let results = [
        ("its own", scene.prepares_all_that_ran()),
        ("several", scene.merges_files()),
        ("a stale one", scene.uses_a_stale_file()),
        ("another program's", scene.survives_a_foreign_file()),
        ("a false one", scene.survives_a_false_file()),
        ("a spoiled one", scene.refuses_spoiled_files()),
        ("targets", scene.checks_the_target()),
        ("a program on a large library", scene.prepares_a_large_program()),
        ("a program that uses much of its file", scene.limits_growth()),
    ];
    Ok(results.map(|(name, result)| (name.to_owned(), result)).into())
}

/// What a run has cost the VM, by `--stats`.
#[derive(Debug)]
struct Costs {
    expanded_bytes: u64,
    linked_classes: u64,
    /// Of records, and of what was copied from the reserve.
    dirty_bytes: u64,
}

impl Scene<'_> {
    fn output(&self) -> PathBuf {
        self.folder.join("app.dex")
    }

    fn packer(&self, program: &Compiled, files: &[&Path], arch: Arch) -> Command {
        let mut packer = self.packer.command(program, &self.output());
        files.iter().for_each(|file| _ = packer.arg("--training").arg(file));
        if arch != Arch::Host {
            packer.args(["--target", &arch.to_string()]);
        }
        packer
    }

    /// Gives its notes, the harmless ones too.
    fn pack(&self, program: &Compiled, files: &[&Path], arch: Arch) -> Result<String> {
        let outcome = outcome(self.packer(program, files, arch).arg("--verbose"), "")?;
        Ok(String::from_utf8(succeeded(outcome)?.stderr)?)
    }

    /// Checks the answer too.
    fn costs(&self, vm: &Vm, dex: &Path, expected: &Outcome) -> Result<Costs> {
        let (mut command, file) = (vm.command(), self.folder.join("stats.json"));
        command.arg(format!("--stats={}", file.display())).arg(dex).arg("return");
        outcome(&mut command, "")?.check_against(expected, &Directives::default())?;
        let stats: serde_json::Value = serde_json::from_slice(&fs::read(file)?)?;
        let figure = |path| stats.pointer(path).and_then(|it| it.as_u64()).context(path);
        Ok(Costs {
            expanded_bytes: figure("/reserve/expanded_bytes")?,
            linked_classes: figure("/classes/loaded")? - figure("/classes/prepared")?,
            dirty_bytes: figure("/reserve/kept_bytes")? + figure("/memory/classes_bytes")?,
        })
    }

    /// Packs for each target in turn, and compares a run there with `java`'s.
    fn check_everywhere(
        &self,
        program: &Compiled,
        file: &Path,
        check: impl Fn(&str, &Costs) -> bool,
    ) -> Result<()> {
        let expected = program.expected(self.jdk)?;
        self.vms.iter().try_for_each(|vm| {
            let notes = self.pack(program, &[file], vm.arch)?;
            let costs = self.costs(vm, &self.output(), &expected).context(vm.arch)?;
            ensure!(check(&notes, &costs), "{}: {costs:?}, after:\n{notes}", vm.arch);
            Ok(())
        })
    }

    fn untrained_costs(&self) -> Result<Costs> {
        self.costs(self.host, self.untrained, &self.probe.expected(self.jdk)?)
    }

    fn prepares_all_that_ran(&self) -> Result<()> {
        let untrained = self.untrained_costs()?;
        ensure!(untrained.expanded_bytes > 0, "the probe needs no training");
        self.check_everywhere(self.probe, self.training, |notes, costs| {
            (costs.expanded_bytes, costs.linked_classes) == (0, 0) && !notes.contains("saw")
        })?;
        // A file that has been packed with training can be trained in turn, and shows the same.
        let again = self.folder.join("again.training");
        self.host.train(&again, &self.output())?;
        let notes = self.pack(self.probe, &[&again], Arch::Host)?;
        ensure!(!notes.contains("saw"), "{notes}");
        ensure!(read(&again)?.classes.len() == read(self.training)?.classes.len(), "it differs");
        Ok(())
    }

    /// Each file brings what only its run used.
    fn merges_files(&self) -> Result<()> {
        let (other, stats) = (self.folder.join("throw.training"), self.folder.join("stats.json"));
        outcome(self.host.trainer(&other, self.untrained).arg("throw"), "")?;
        let expands = |files: &[&Path]| {
            self.pack(self.probe, files, Arch::Host)?;
            let mut vm = self.host.command();
            vm.arg(format!("--stats={}", stats.display())).arg(self.output()).arg("throw");
            outcome(&mut vm, "")?;
            anyhow::Ok(!fs::read_to_string(&stats)?.contains("\"expanded_bytes\": 0,"))
        };
        let found = [expands(&[self.training])?, expands(&[self.training, &other])?];
        ensure!(found == [true, false], "whether blocks are expanded: {found:?}");
        Ok(())
    }

    fn uses_a_stale_file(&self) -> Result<()> {
        let (source, folder) = (paths::project(PROBE), self.folder.join("Trainee"));
        let edit = |text: String, (from, to)| text.replace(from, to);
        let text = EDITS.into_iter().fold(fs::read_to_string(&source)?, edit);
        fs::write(folder.with_extension("java"), text)?;
        fs::create_dir(&folder)?;
        fs::copy(source.with_extension("").join("motto.txt"), folder.join("motto.txt"))?;
        let (newer, untrained) =
            (Program::load(&folder.with_extension("java"))?, self.untrained_costs()?);
        self.check_everywhere(&newer.compile(self.jdk)?, self.training, |notes, costs| {
            notes.contains("5 have changed or gone")
                && costs.expanded_bytes < untrained.expanded_bytes / 4
        })
    }

    fn survives_a_foreign_file(&self) -> Result<()> {
        let hello = self.packer.pack_source(self.jdk, &paths::project("examples/Hello.java"))?;
        let (foreign, untrained) = (self.folder.join("hello.training"), self.untrained_costs()?);
        self.host.train(&foreign, &hello)?;
        self.check_everywhere(self.probe, &foreign, |notes, costs| {
            notes.contains("saw none of this program's own code run")
                && costs.linked_classes <= untrained.linked_classes
        })
    }

    /// Its digests and its checksum are right, and much that it says of the code is not.
    fn survives_a_false_file(&self) -> Result<()> {
        let (mut recording, mut random) = (read(self.training)?, fastrand::Rng::with_seed(1));
        let (classes, methods) = (recording.classes.len(), recording.methods.len());
        for count in &mut recording.counts {
            match (random.u8(..16), &mut count.event) {
                (0, _) => count.at.ordinal = random.u32(..50),
                (1, _) => count.times = u64::MAX,
                (2, Event::Observation { number, .. }) => {
                    *number = random.u32(..) >> random.u8(..32)
                }
                (3 | 4, Event::Observation { classes: seen, .. }) => {
                    seen[random.usize(..2)] = Some(Id::new(random.usize(..classes)));
                }
                (5, Event::Observation { method, .. }) => {
                    *method = Some(Id::new(random.usize(..methods)));
                }
                _ => {}
            }
        }
        let deep = [b"[".repeat(300), b"I".into()].concat();
        for descriptor in [&b""[..], b"[", b"[V", b"L;", b"\xff\0", &deep] {
            recording.classes.push(ClassUse { descriptor: descriptor.into(), is_described: true });
        }
        recording.resources.iter_mut().for_each(|resource| resource.block = u32::MAX);
        let file = self.folder.join("false.training");
        fs::write(&file, recording.to_bytes())?;
        self.check_everywhere(self.probe, &file, |_, costs| costs.linked_classes == 0)
    }

    fn refuses_spoiled_files(&self) -> Result<()> {
        let file = self.folder.join("spoiled.training");
        fs::write(self.output(), "the last build")?;
        let refuses = |file: &Path, cause| {
            let outcome = outcome(&mut self.packer(self.probe, &[file], Arch::Host), "")?;
            ensure!(fs::read(self.output())? == b"the last build", "the output has changed");
            check_complaint(&outcome, file, cause)
        };
        refuses(&file, "No such file")?;
        refuses(self.folder, "Is a directory")?;
        refuses(&self.output(), "both a training file and the output")?;
        let empty = (Vec::new(), "not a training file");
        spoiled(&fs::read(self.training)?).into_iter().chain([empty]).try_for_each(
            |(bytes, cause)| {
                fs::write(&file, bytes)?;
                refuses(&file, cause)
            },
        )
    }

    fn checks_the_target(&self) -> Result<()> {
        self.vms.iter().try_for_each(|vm| {
            let bundle = |arch| {
                let mut packer = self.packer(self.probe, &[self.training], arch);
                outcome(packer.arg("--bundle").arg(&vm.binary), "")
            };
            let said = String::from_utf8(succeeded(bundle(Arch::Host)?)?.stderr)?;
            let stores_code = !said.contains("no compiled code is stored");
            ensure!(stores_code == (vm.arch != Arch::Host), "{}: {said}", vm.arch);

            let other = if vm.arch == Arch::Armv7 { Arch::Aarch64 } else { Arch::Armv7 };
            let refusal = bundle(other)?;
            ensure!(
                refusal.status.and_then(|status| status.code()) == Some(2)
                    && refusal.stderr_excerpt().contains(&format!("--target is {other}, but")),
                "{}: {}{}",
                vm.arch,
                refusal.ending(),
                refusal.stderr_excerpt()
            );
            Ok(())
        })
    }

    /// The file says that every class was loaded.
    fn limits_growth(&self) -> Result<()> {
        let (mut recording, bytes) = (read(self.training)?, fs::read(self.untrained)?);
        let Container::Graded(container) = Packed::open(&bytes, u32::MAX)?.container else {
            bail!("the probe is not graded")
        };
        recording.classes.extend(lift::graded(&container)?.iter().map(|(class, _)| ClassUse {
            descriptor: class.ty.0.mutf8().0.into(),
            is_described: false,
        }));
        let file = self.folder.join("greedy.training");
        fs::write(&file, recording.to_bytes())?;
        let growth =
            || self.output().metadata().map_or(0, |it| 100 * it.len() / bytes.len() as u64);
        let is_full = |_: &str, _: &Costs| (110..=125).contains(&growth());
        self.check_everywhere(self.probe, &file, is_full).with_context(|| format!("{}%", growth()))
    }

    fn prepares_a_large_program(&self) -> Result<()> {
        let program = Program::load(&paths::project("tests/bench/large/JacksonHello.java"))?;
        let jdk = &setup::prepare(&[], program.needs())?;
        let (program, file) = (program.compile(jdk)?, self.folder.join("large.training"));
        let (expected, dex) = (program.expected(jdk)?, self.output());
        let measure = |files: &[&Path]| {
            self.pack(&program, files, Arch::Host)?;
            anyhow::Ok((self.costs(self.host, &dex, &expected)?, dex.metadata()?.len()))
        };
        let (untrained, size) = measure(&[])?;
        self.host.train(&file, &dex)?;
        let (trained, trained_size) = measure(&[&file])?;
        ensure!(trained.dirty_bytes <= untrained.dirty_bytes, "{trained:?}, from {untrained:?}");
        ensure!(trained_size <= size + size / 4, "{size} bytes have become {trained_size}");
        for vm in self.vms {
            let costs = self.costs(vm, &dex, &expected)?;
            ensure!(
                (costs.expanded_bytes, costs.linked_classes) == (0, 0),
                "{}: {costs:?}",
                vm.arch
            );
        }
        Ok(())
    }
}
