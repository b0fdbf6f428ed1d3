//! What `fulmar --train` writes, and when.

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use anyhow::{Result, ensure};
use bstr::ByteSlice;
use dexfmt::training::{Event, Id, Position, Recording};

use super::{Vm, check_complaint, method_name, outcome, read, spoiled, succeeded};
use crate::measure::Running;
use crate::test::case::Results;

const WORK: &str = "LTrainee;work()V";
const WEIGH: &str = "LTrainee;weigh(LTrainee$Shape;I)J";
/// How often the probe's work calls that.
const TURNS: u64 = 3000;

struct Scene<'a> {
    vm: &'a Vm,
    host: &'a Vm,
    dex: &'a Path,
    /// It is not there yet, and its folder is empty.
    file: &'a Path,
}

type Check = fn(&Scene) -> Result<()>;

pub fn run(vm: &Vm, host: &Vm, dex: &Path) -> Results {
    let checks: [(_, Check); _] = [
        ("what is recorded", records_uses),
        ("as on the host", agrees_with_the_host),
        ("each ending", survives_endings),
        ("SIGTERM", survives_termination),
        ("no user data", keeps_no_secret),
        ("runs at once", merges_runs),
        ("a bad path", refuses_bad_paths),
        ("a failed write", keeps_earlier_runs),
    ];
    let check = |check: Check| {
        let folder = tempfile::Builder::new().prefix("café runs ").tempdir()?;
        check(&Scene { vm, host, dex, file: &folder.path().join("app.training") })?;
        let is_draft = |it: &fs::DirEntry| it.file_name().as_encoded_bytes().starts_with(b".");
        let drafts: Vec<_> = fs::read_dir(&folder)?.flatten().filter(is_draft).collect();
        ensure!(drafts.is_empty(), "it has left {drafts:?}");
        Ok(())
    };
    checks.map(|(name, it)| (name.to_owned(), check(it))).into()
}

fn entries(recording: &Recording, name: &str) -> u64 {
    let mut methods = recording.methods.iter().enumerate();
    let method = methods.find(|&(at, _)| method_name(recording, Id::new(at)) == name);
    method.map_or(0, |(_, method)| method.entries)
}

/// The counts in the methods whose names start with `prefix`, with names in the place of ids.
fn counts(recording: &Recording, prefix: &str) -> BTreeSet<(String, u64)> {
    let class = |id: Id| recording.classes[id.index()].descriptor.as_bstr();
    let place = |at: Position| format!("{}@{}", method_name(recording, at.method), at.ordinal);
    let describe = |event| match event {
        Event::Observation { context, number, classes, method } => format!(
            "{number} {:?} {:?} in {:?}",
            classes.map(|id| id.map(class)),
            method.map(|id| method_name(recording, id)),
            context.map(|call| call.map(place))
        ),
        Event::EntryWhileInitializing(id) => format!("initialising {}", class(id)),
        other => format!("{other:?}"),
    };
    let all = recording.counts.iter().map(|it| (place(it.at), it));
    let chosen = all.filter(|(place, _)| place.starts_with(prefix));
    chosen.map(|(place, it)| (format!("{place} {}", describe(it.event)), it.times)).collect()
}

fn records_uses(&Scene { vm, dex, file, .. }: &Scene) -> Result<()> {
    let usual = outcome(vm.command().arg(dex).arg("return"), "")?;
    vm.train(file, dex)?.check_against(&usual, &Default::default())?;
    let recording = read(file)?;
    let class = |name: &str| recording.classes.iter().find(|it| it.descriptor == name.as_bytes());
    let is_described = |name| class(name).map(|class| class.is_described);
    let classes = ["LTrainee$Total;", "[[LTrainee$Shape;", "Ljava/lang/reflect/Proxy;"];
    ensure!(classes.map(is_described) == [Some(true), Some(false), None], "wrong classes");
    ensure!(recording.resources.iter().any(|it| it.path == b"motto.txt"), "no resource");
    let methods = [WORK, WEIGH, "LTrainee;farewell()V"].map(|name| entries(&recording, name));
    ensure!(methods == [1, TURNS, 0], "it counted {methods:?} entries");

    let times = |method, event| -> u64 {
        let counts = counts(&recording, method).into_iter();
        counts.filter(|(text, _)| text.contains(event)).map(|(_, times)| times).sum()
    };
    let paths = [
        times("LTrainee;sum", "Arrival"),
        times(WEIGH, "LTrainee$Triangle;corners"),
        times(WEIGH, "LTrainee$Square;corners"),
        times("LTrainee;weights", "initialising LTrainee;"),
        times(WEIGH, "initialising"),
    ];
    // A call is observed only once it has been resolved, so its first execution is not.
    ensure!(paths == [TURNS, TURNS / 2 - 1, TURNS * 2 / 5, 1, 0], "it counted {paths:?}");
    Ok(())
}

/// The library's counts may differ, by identity hashes and the names of the machine.
fn agrees_with_the_host(&Scene { vm, host, dex, file }: &Scene) -> Result<()> {
    let facts = |vm: &Vm| {
        vm.train(file, dex)?;
        let recording = read(file)?;
        fs::remove_file(file)?;
        let mut facts = counts(&recording, "LTrainee");
        let name = |bytes: &[u8]| bytes.as_bstr().to_string();
        let classes = recording.classes.iter();
        facts.extend(classes.map(|it| (name(&it.descriptor), it.is_described.into())));
        facts.extend(recording.resources.iter().map(|it| (name(&it.path), it.block.into())));
        let methods = recording.methods.iter().enumerate();
        facts.extend(methods.map(|(at, it)| (method_name(&recording, Id::new(at)), it.digest)));
        anyhow::Ok(facts)
    };
    let (ours, hosts) = (facts(vm)?, facts(host)?);
    let differences: Vec<_> = ours.symmetric_difference(&hosts).collect();
    ensure!(differences.is_empty(), "only one has {differences:#?}");
    Ok(())
}

fn survives_endings(&Scene { vm, dex, file, .. }: &Scene) -> Result<()> {
    for (runs, (ending, status)) in (1..).zip([("exit", 3), ("halt", 4), ("throw", 1)]) {
        let outcome = outcome(vm.trainer(file, dex).arg(ending), "")?;
        let code = outcome.status.and_then(|status| status.code());
        ensure!(code == Some(status), "{ending}: {}", outcome.ending());
        ensure!(entries(&read(file)?, WORK) == runs, "{ending}: the run was not added");
    }
    Ok(())
}

fn survives_termination(&Scene { vm, dex, file, .. }: &Scene) -> Result<()> {
    let service = Running::start(vm.trainer(file, dex).arg("serve"))?;
    service.read_through("serving")?;
    service.signal(libc::SIGTERM);
    let (status, rest) = service.wait()?;
    ensure!(status.code() == Some(143) && rest == "farewell\n", "{status}, after {rest:?}");
    let recording = read(file)?;
    let methods = [WEIGH, "LTrainee;farewell()V"].map(|name| entries(&recording, name));
    ensure!(methods == [TURNS, 1], "it counted {methods:?} entries");
    Ok(())
}

fn keeps_no_secret(&Scene { vm, dex, file, .. }: &Scene) -> Result<()> {
    const SECRET: &str = "Swordfish";
    let given =
        format!("//! args: confide {SECRET}1\n//! env: TOKEN={SECRET}2\n//! stdin: {SECRET}3");
    let mut trainer = vm.command();
    trainer.args([format!("-Dtoken={SECRET}4"), format!("--train={}", file.display())]).arg(dex);
    let printed = succeeded(outcome(&mut trainer, &given)?)?.stdout;
    ensure!(printed.find_iter(SECRET).count() == 8, "it printed {:?}", printed.as_bstr());

    // The rest of a file is numbers of events, and positions in code.
    let bytes = fs::read(file)?;
    let paths = [file, dex].map(|path| path.parent().unwrap_or(path).to_string_lossy());
    for text in [SECRET, &paths[0], &paths[1]] {
        ensure!(!bytes.contains_str(text), "it holds {text}");
    }
    Ok(())
}

/// The file starts empty, as `mktemp` makes it, and is reached by a link.
fn merges_runs(&Scene { vm, dex, file, .. }: &Scene) -> Result<()> {
    const RUNS: u64 = 4;
    let link = file.with_extension("link");
    fs::write(file, "")?;
    fs::set_permissions(file, Permissions::from_mode(0o600))?;
    symlink(file, &link)?;
    let start = |_| Running::start(vm.trainer(&link, dex).arg("wait"));
    let runs = (0..RUNS).map(start).collect::<Result<Vec<_>>>()?;
    std::thread::scope(|scope| {
        let endings: Vec<_> = runs.into_iter().map(|run| scope.spawn(|| run.finish())).collect();
        endings.into_iter().try_for_each(|it| it.join().expect("it does not panic").map(drop))
    })?;
    let recording = read(file)?;
    let arrivals =
        counts(&recording, "LTrainee;sum").into_iter().find(|it| it.0.ends_with("Arrival"));
    let found = (entries(&recording, WEIGH), arrivals.map(|(_, times)| times));
    ensure!(found == (RUNS * TURNS, Some(RUNS * TURNS)), "it counted {found:?}");
    ensure!(link.is_symlink(), "the link is gone");
    ensure!(file.metadata()?.permissions().mode() & 0o777 == 0o600, "the permissions are lost");
    Ok(())
}

fn refuses_bad_paths(&Scene { vm, host, dex, file }: &Scene) -> Result<()> {
    let refuses = |path: &Path, cause| {
        let before = fs::read(path).ok();
        let outcome = outcome(vm.trainer(path, dex).arg("return"), "")?;
        ensure!(outcome.stdout.is_empty(), "{}: the program has run", path.display());
        ensure!(fs::read(path).ok() == before, "{} has changed", path.display());
        check_complaint(&outcome, path, cause)
    };
    refuses(&file.join("absent"), "No such file")?;
    refuses(file.parent().unwrap_or(file), "not a regular file")?;
    refuses(&dex.canonicalize()?, "not a training file")?;
    host.train(file, dex)?;
    refuses(&file.join("below"), "Not a directory")?;
    spoiled(&fs::read(file)?).into_iter().try_for_each(|(bytes, cause)| {
        fs::write(file, bytes)?;
        refuses(file, cause)
    })
}

/// A limit on the size of files stands for a full disk.
fn keeps_earlier_runs(&Scene { vm, host, dex, file }: &Scene) -> Result<()> {
    let usual = host.train(file, dex)?;
    let earlier = fs::read(file)?;
    let limited = r#"//! shell: ulimit -f 8 && exec "$@""#;
    let outcome = outcome(vm.trainer(file, dex).arg("return"), limited)?;
    check_complaint(&outcome, file, "this run is not saved")?;
    ensure!(outcome.stdout == usual.stdout, "the program's output is lost");
    ensure!(fs::read(file)? == earlier, "the earlier run is lost");
    Ok(())
}
