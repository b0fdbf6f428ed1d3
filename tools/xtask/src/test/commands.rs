//! The two commands as a user meets them: wrong options, files that are missing, damaged or
//! replaced, and a system that grants little.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::hardened::{self, Refusal::*};
use super::stored::Stored;
use super::{Options, Tally, cores, damaged, fat_jars, overwriting};
use crate::arch::Arch;
use crate::cargo;
use crate::config::Config;
use crate::measure::Running;
use crate::process::CommandExt;
use crate::program::{Directives, Outcome, Packer};
use crate::{fuzz, paths, setup};

const FORGED_PROGRAMS: u64 = 40;
const DAMAGED_PROGRAMS: u64 = 10;

/// Arguments, and what the one line of complaint must mention.
type Refusal = (&'static str, &'static str);

const VM_REFUSALS: [Refusal; 17] = [
    ("absent.dex", "absent.dex"),
    ("folder", "folder"),
    ("empty.dex", "empty.dex"),
    ("text.class", "text.class"),
    ("classes/Hello.class", "fulmar-dx"),
    ("unlinked.dex", "unlinked.dex"),
    ("cut-early.dex", "cut-early.dex"),
    ("cut-late.dex", "cut-late.dex"),
    ("flipped-early.dex", "flipped-early.dex"),
    ("--frobnicate app.dex", "--frobnicate"),
    ("-Xfrobnicate app.dex", "-Xfrobnicate"),
    ("-Xmxplenty app.dex", "-Xmx"),
    ("-Xmx99999999999999999999g app.dex", "-Xmx"),
    ("-Xss-1 app.dex", "-Xss"),
    ("-Xjitthreshold:often app.dex", "-Xjitthreshold"),
    ("-Xjitcodecachesize:1 app.dex", "-Xjitcodecachesize"),
    ("-verbose:everything app.dex", "everything"),
];

/// Each also leaves `app.dex` as it was.
const PACKER_REFUSALS: [Refusal; 15] = [
    ("--output app.dex --bundle text.jar classes", "not an ELF"),
    ("--output app.dex --bundle /bin/sh classes", "not a fulmar VM"),
    ("--output app.dex echo.dex", "packed program"),
    ("--output app.dex absent.jar", "absent.jar"),
    ("--output app.dex text.class", "text.class"),
    ("--output app.dex text.jar", "text.jar"),
    ("--output app.dex empty.dex", "empty.dex"),
    ("--output app.dex cut.class", "cut.class"),
    ("--output app.dex cut-late.dex", "cut-late.dex"),
    ("--output app.dex flipped-late.dex", "flipped-late.dex"),
    ("dump flipped-late.dex", "flipped-late.dex"),
    ("--output app.dex folder", ""),
    ("--output app.dex --main Absent classes", "Absent"),
    ("--output text.jar/app.dex classes", "text.jar"),
    ("--output app.dex --frobnicate classes", "--frobnicate"),
];

pub fn run(options: &Options, tally: &Tally) -> Result<()> {
    let jdk = setup::prepare(&options.arches, [])?;
    let packer = Packer::build(options.build)?;
    let temporary = tempfile::Builder::new().prefix("café files ").tempdir()?;
    let folder = temporary.path();
    let in_folder = |mut command: Command, arguments: &str| {
        command.args(arguments.split(' ')).current_dir(folder);
        command
    };
    let dx = |arguments| in_folder(Command::new(&packer.binary), arguments);

    in_folder(jdk.javac(), "-d classes").arg(paths::project("examples/Hello.java")).read()?;
    in_folder(jdk.javac(), "-d echo").arg(paths::project("tests/probes/Echo.java")).read()?;
    dx("--output echo.dex echo").read()?;
    dx("--output app.dex classes").read()?;
    dx("--dex --output=unlinked.dex classes").read()?;
    let app = fs::read(folder.join("app.dex"))?;
    write_bad_files(folder, &app)?;
    let waiter = packer.pack_source(&jdk, &paths::project("tests/probes/Waiter.java"))?;
    let parts = packer.pack_source(&jdk, &paths::project("tests/probes/Parts.java"))?;
    let [hot_code, recursion] = ["jit/SmallCache.java", "limits/StackOverflowThroughTheVm.java"]
        .map(|name| packer.pack_source(&jdk, &paths::project("tests/programs").join(name)));
    let (hot_code, recursion) = (hot_code?, recursion?);

    let fat_jars = fat_jars::Packed::in_folder(&jdk, &packer, &folder.join("fat"))?;
    let stored = Stored::pack(&jdk, &packer, options.build)?;

    let results = PACKER_REFUSALS.map(|(arguments, mention)| {
        let result = refuses(dx(arguments), mention).and_then(|()| {
            ensure!(fs::read(folder.join("app.dex"))? == app, "the old output was changed");
            Ok(())
        });
        (arguments.to_owned(), result)
    });
    tally.record_group("fulmar-dx refuses bad input", results.into());

    for &arch in &options.arches {
        let binary = cargo::vm(arch, options.build)?;
        let vm = |arguments| in_folder(cargo::launch(&binary, arch.usual_cpu()), arguments);
        let results =
            VM_REFUSALS.map(|(args, mention)| (args.to_owned(), refuses(vm(args), mention)));
        tally.record_group(&format!("fulmar refuses bad input on {arch}"), results.into());

        cores::run(&jdk, &packer, &binary, arch, tally)?;

        let result = bundles(&packer, &binary, arch, folder);
        tally.record(&format!("a bundle runs on {arch}"), result);

        fs::copy(&waiter, folder.join("live.dex"))?;
        let result = survives_replacement(vm("live.dex"), folder);
        tally.record(&format!("fulmar outlives its file on {arch}"), result);

        let launch = || cargo::launch(&binary, arch.usual_cpu());
        tally.record_group(&format!("released files run on {arch}"), super::released::run(launch)?);

        tally.record_group(&format!("fat jars run on {arch}"), fat_jars.run(launch));

        tally.record_group(&format!("stored code on {arch}"), stored.run(&binary, arch));

        let results = damaged::run(launch, &parts)?;
        tally.record_group(&format!("damage is found where it is used on {arch}"), results);

        let scene = overwriting::Scene { vm: &launch, waiter: &waiter, other: &app, folder };
        let results = overwriting::run(&scene);
        tally.record_group(&format!("fulmar never runs an overwritten file on {arch}"), results);

        if arch == Arch::Host {
            // QEMU gives a guest a large stack whatever the limit.
            let mut shell = in_folder(Command::new("sh"), "-c");
            shell.arg(r#"ulimit -s 128 && exec "$0" "$1""#).args([&binary, &recursion]);
            tally.record("fulmar needs no large system stack", shell.read().map(drop));
        } else {
            for refusal in [FromTheStart, WhileRunning] {
                let result = hardened::interprets(refusal, &binary, arch, &hot_code);
                tally
                    .record(&format!("executable memory is refused {refusal:?} on {arch}"), result);
            }
        }

        let targets = [fuzz::Target { arch, config: Config::Eager, vm: binary, vm_options: &[] }];
        let result = fuzz::forge::run(&targets, 0..FORGED_PROGRAMS, Duration::MAX);
        tally.record(&format!("forged programs do not crash fulmar on {arch}"), result);
        let result = fuzz::damage::run(&targets, 0..DAMAGED_PROGRAMS, Duration::MAX);
        tally.record(&format!("damaged programs do no wrong on {arch}"), result);
    }
    Ok(())
}

fn write_bad_files(folder: &Path, app: &[u8]) -> Result<()> {
    let class = fs::read(folder.join("classes/Hello.class"))?;
    let flipped = |position: usize| {
        let mut bytes = app.to_vec();
        bytes[position] ^= 0x10;
        bytes
    };
    let text = b"These are some notes, and not at all a program.\n".repeat(9);
    let files: [(&str, &[u8]); 8] = [
        ("empty.dex", &[]),
        ("text.class", &text),
        ("text.jar", &text),
        ("cut.class", &class[..class.len() / 2]),
        ("cut-early.dex", &app[..40]),
        ("cut-late.dex", &app[..app.len() - 1]),
        ("flipped-early.dex", &flipped(60)),
        ("flipped-late.dex", &flipped(app.len() - 1)),
    ];
    fs::create_dir(folder.join("folder"))?;
    Ok(files.iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))?)
}

fn refuses(mut command: Command, mention: &str) -> Result<()> {
    let mut directives = Directives::default();
    for (name, value) in command.get_envs() {
        let texts = [name, value.unwrap_or_default()].map(|it| it.to_string_lossy().into_owned());
        directives.env.push(texts.into());
    }
    let outcome = Outcome::of(&mut command, &directives, tempfile::tempdir()?.path())?;
    let complaint = String::from_utf8_lossy(&outcome.stderr);
    let code = outcome.status.and_then(|status| status.code());
    ensure!(
        matches!(code, Some(1 | 2))
            && outcome.stdout.is_empty()
            && complaint.lines().count() == 1
            && complaint.contains(mention),
        "expected status 1 or 2 and one line about `{mention}`, but found {}{}",
        outcome.ending(),
        outcome.stderr_excerpt()
    );
    Ok(())
}

/// All arguments go to the program, and the environment's options override the packer's.
fn bundles(packer: &Packer, vm: &Path, arch: Arch, folder: &Path) -> Result<()> {
    let (first, second) = (folder.join("first"), folder.join("second"));
    // The second is made from the first, whose program and options it must not inherit.
    for (vm, output, rest) in [
        (vm, &first, "--vm-option -Dc=old classes"),
        (&first, &second, "--vm-option -Da=packed --vm-option=-Db=packed echo.dex"),
    ] {
        let mut pack = Command::new(&packer.binary);
        pack.arg("--bundle").arg(vm).arg("--output").arg(output);
        pack.args(rest.split(' ')).current_dir(folder).read()?;
    }
    cargo::launch(&first, arch.usual_cpu()).read()?;
    let run = |options: &str| {
        let mut bundle = cargo::launch(&second, arch.usual_cpu());
        bundle.env("FULMAR_OPTIONS", options).args(["--help", "-Xint"]);
        bundle
    };
    let printed = run("-Xmx8m '-Db=two words'").read()?;
    ensure!(printed.trim() == "packed, two words, null, --help -Xint", "it printed {printed:?}");
    refuses(run("echo.dex"), "FULMAR_OPTIONS")
}

fn survives_replacement(mut vm: Command, folder: &Path) -> Result<()> {
    let running = Running::start(&mut vm)?;
    fs::copy(folder.join("app.dex"), folder.join("new.dex"))?;
    fs::rename(folder.join("new.dex"), folder.join("live.dex"))?;
    let rest = running.finish().context("after its file was replaced")?;
    ensure!(rest == "Farewell[tasks=1]\n", "it printed {rest:?}");
    Ok(())
}
