//! A running program whose file is written over, as `cp` and `scp` do.
//!
//! Only root can make a file another's. So seccomp filters refuse what the kernel
//! refuses to those who do not own one.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Result, ensure};
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::SeccompCmpOp::Eq;
use seccompiler::{BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule};

use crate::measure::Running;

const COMPLAINT: &str = "was overwritten while it ran";
const FAREWELL: &str = "Farewell[tasks=1]\n";

/// What the kernel does not grant.
#[derive(Clone, Copy)]
enum Refused {
    Lease,
    LeaseAndWatch,
}

pub struct Scene<'a> {
    pub vm: &'a (dyn Fn() -> Command + Sync),
    /// `tests/probes/Waiter.java`, packed.
    pub waiter: &'a Path,
    /// Another program.
    pub other: &'a [u8],
    pub folder: &'a Path,
}

type Case = fn(&Scene) -> Result<()>;

pub fn run(scene: &Scene) -> Vec<(String, Result<()>)> {
    let cases: [(&str, Case); 8] = [
        ("copied over", goes_on_when_copied_over),
        ("open for writing at the start", goes_on_if_it_was_open_for_writing),
        ("a zygote and its children", zygote_goes_on),
        ("another's file", |scene| under(Refused::Lease, scene, stops)),
        ("another's file, unchanged", |scene| under(Refused::Lease, scene, goes_on_if_unchanged)),
        ("another's file, emptied unseen", |scene| under(Refused::Lease, scene, stops_if_emptied)),
        ("another's file, under a zygote", |scene| under(Refused::Lease, scene, child_stops)),
        ("no lease and no watch", |scene| under(Refused::LeaseAndWatch, scene, goes_on)),
    ];
    let attempt = |(name, case): (&str, Case)| {
        let copied = fs::copy(scene.waiter, scene.live()).map_err(Into::into);
        (name.to_owned(), copied.and_then(|_| case(scene)))
    };
    cases.map(attempt).into()
}

impl Scene<'_> {
    fn live(&self) -> PathBuf {
        self.folder.join("live.dex")
    }

    fn start(&self) -> Result<Running> {
        Running::start((self.vm)().arg(self.live()).stderr(self.errors()?))
    }

    fn start_zygote(&self) -> Result<Running> {
        let mut vm = (self.vm)();
        Running::start_zygote(vm.stderr(Stdio::null()), &self.folder.join("socket"), &self.live())
    }

    fn connect(&self) -> Result<Running> {
        let mut vm = (self.vm)();
        Running::start(vm.arg("--connect").arg(self.folder.join("socket")).stderr(self.errors()?))
    }

    fn errors(&self) -> Result<File> {
        Ok(File::create(self.folder.join("errors"))?)
    }

    /// Without emptying the file first, so that no page of it goes missing.
    fn write_in_place(&self, bytes: &[u8]) -> Result<()> {
        Ok(File::options().write(true).open(self.live())?.write_all_at(bytes, 0)?)
    }

    fn expect_stop(&self, running: Running) -> Result<()> {
        // Its input stays open, so that only the write can end it.
        ensure!(running.read_through("").is_err(), "it went on");
        let (status, _) = running.wait()?;
        let complaint = fs::read_to_string(self.folder.join("errors"))?;
        let is_clear = complaint.contains(COMPLAINT);
        ensure!(status.code() == Some(1) && is_clear, "{status}: {complaint}");
        Ok(())
    }
}

fn expect_farewell(running: Running) -> Result<()> {
    let rest = running.finish()?;
    ensure!(rest == FAREWELL, "it printed {rest:?}");
    Ok(())
}

fn goes_on(scene: &Scene) -> Result<()> {
    let running = scene.start()?;
    fs::write(scene.live(), scene.other)?;
    expect_farewell(running)
}

fn goes_on_when_copied_over(scene: &Scene) -> Result<()> {
    let running = scene.start()?;
    ensure!(running.maps(&scene.live())?, "it copied a file that nobody was writing");
    fs::write(scene.live(), scene.other)?;
    expect_farewell(running)
}

fn goes_on_if_it_was_open_for_writing(scene: &Scene) -> Result<()> {
    let writer = File::options().write(true).open(scene.live())?;
    let running = scene.start()?;
    writer.write_all_at(scene.other, 0)?;
    expect_farewell(running)
}

fn zygote_goes_on(scene: &Scene) -> Result<()> {
    let _zygote = scene.start_zygote()?;
    let earlier = [scene.connect()?, scene.connect()?];
    fs::write(scene.live(), scene.other)?;
    earlier.into_iter().chain([scene.connect()?]).try_for_each(expect_farewell)
}

fn stops(scene: &Scene) -> Result<()> {
    let running = scene.start()?;
    ensure!(running.maps(&scene.live())?, "it copied a file that nobody was writing");
    // It is told only after the write, so a thread that still ran could fail in some other way.
    running.await_idleness()?;
    scene.write_in_place(scene.other)?;
    scene.expect_stop(running)
}

fn goes_on_if_unchanged(scene: &Scene) -> Result<()> {
    let running = scene.start()?;
    scene.write_in_place(&fs::read(scene.waiter)?)?;
    expect_farewell(running)
}

/// The file is whole again when the program looks, but what it wrote to its initial objects is gone.
fn stops_if_emptied(scene: &Scene) -> Result<()> {
    let running = scene.start()?;
    running.await_idleness()?;
    running.signal(libc::SIGSTOP);
    running.await_stop()?;
    fs::write(scene.live(), fs::read(scene.waiter)?)?;
    running.signal(libc::SIGCONT);
    scene.expect_stop(running)
}

fn child_stops(scene: &Scene) -> Result<()> {
    let zygote = scene.start_zygote()?;
    let caller = scene.connect()?;
    zygote.await_idleness()?;
    scene.write_in_place(scene.other)?;
    // The zygote stops too, so only the message on the caller's own stream shows that its child did.
    ensure!(caller.read_through("").is_err(), "the child went on");
    let complaint = fs::read_to_string(scene.folder.join("errors"))?;
    ensure!(complaint.contains(COMPLAINT), "it said {complaint:?}");
    ensure!(zygote.wait()?.0.code() == Some(1), "the zygote went on");
    Ok(())
}

/// A filter binds the thread that sets it, and its children.
fn under(refused: Refused, scene: &Scene, case: Case) -> Result<()> {
    let filtered = || {
        seccompiler::apply_filter(&filter(refused)?)?;
        case(scene)
    };
    thread::scope(|scope| scope.spawn(filtered).join().expect("it does not panic"))
}

fn filter(refused: Refused) -> Result<BpfProgram> {
    let is_lease = SeccompCondition::new(1, Dword, Eq, libc::F_SETLEASE as u64)?;
    let mut rules = vec![(libc::SYS_fcntl, vec![SeccompRule::new(vec![is_lease])?])];
    if let Refused::LeaseAndWatch = refused {
        rules.push((libc::SYS_inotify_init1, Vec::new()));
    }
    let (denied, host) = (SeccompAction::Errno(libc::EACCES as u32), std::env::consts::ARCH);
    let rules = rules.into_iter().collect();
    Ok(SeccompFilter::new(rules, SeccompAction::Allow, denied, host.try_into()?)?.try_into()?)
}
