//! Runs test programs whose own classes are changed at random, and packed again with random grades. Whatever the verifier
//! lets through may throw or loop, but must not crash the VM.

use std::fs;
use std::ops::Range;
use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use dexfmt::model::{Class, Code, Item, MethodRef};
use dexfmt::packed::Container;
use dexfmt::write::{Package, Plan, Resource};
use dexfmt::{AccessFlags, Opcode, Packed, Registers, lift};
use fastrand::Rng;

use super::Target;
use crate::cargo::Profile;
use crate::process::CommandExt;
use crate::program::{self, Directives, Outcome, Packer, Program};
use crate::{paths, setup};

/// Short programs that between them use every instruction, and no `Unsafe`.
const ORIGINALS: [&str; 8] = [
    "smali/Opcodes",
    "lang/ArrayShapes",
    "lang/Dispatch",
    "lang/Finally",
    "lang/InitializationOrder",
    "lang/NestedClasses",
    "jit/Monitors",
    "jit/TypeChecks",
];
/// A forged loop may never end.
const TIME_LIMIT: Duration = Duration::from_secs(3);

/// Stops after `seeds` or `duration`, whichever ends first.
pub fn run(targets: &[Target], seeds: Range<u64>, duration: Duration) -> Result<()> {
    let originals =
        original_files()?.iter().map(|file| Original::of(file)).collect::<Result<Vec<_>>>()?;
    // Of its own, since a VM whose file another run rewrites would crash.
    let folder = tempfile::Builder::new().prefix("forged-").tempdir_in(paths::target(""))?;
    let [file, scratch] = ["app.dex", "run"].map(|name| folder.path().join(name));
    let start = Instant::now();
    let (mut runs, mut rejected) = (0, 0);
    for seed in seeds.take_while(|_| start.elapsed() < duration) {
        let random = &mut Rng::with_seed(seed);
        let Some(forged) = originals[random.usize(..originals.len())].forge(random) else {
            continue;
        };
        fs::write(&file, forged)?;
        for target in targets {
            let mut vm = target.command();
            vm.arg("-Xmx32m").arg(&file);
            let outcome = Outcome::within(TIME_LIMIT, &mut vm, &Directives::default(), &scratch)?;
            let complaint = String::from_utf8_lossy(&outcome.stderr);
            let was_signalled = outcome.status.is_some_and(|status| status.signal().is_some());
            if was_signalled || complaint.contains("panic") {
                _ = folder.keep();
                let (ending, excerpt) = (outcome.ending(), outcome.stderr_excerpt());
                bail!("seed {seed}: {ending}\n{}{excerpt}", vm.to_shell());
            }
            runs += 1;
            rejected += usize::from(complaint.contains("VerifyError"));
        }
    }
    println!("no crash in {runs} runs of forged programs, of which {rejected} met a VerifyError");
    Ok(())
}

pub(super) fn original_files() -> Result<Vec<Vec<u8>>> {
    let programs = program::select(program::tests()?, &ORIGINALS)?;
    let jdk = setup::prepare(&[], programs.iter().flat_map(Program::needs))?;
    let packer = Packer::build(Profile::Dev)?;
    programs.iter().map(|it| Ok(fs::read(packer.pack_source(&jdk, &it.source)?)?)).collect()
}

struct Original {
    package: Package,
    own: Vec<Class>,
    library: Vec<Class>,
}

impl Original {
    fn of(file: &[u8]) -> Result<Self> {
        let packed = Packed::open(file, u32::MAX)?;
        let Container::Graded(container) = packed.container else {
            bail!("the file is not graded")
        };
        let resource =
            |(name, contents)| Resource { name: String::from_utf8_lossy(name).into(), contents };
        let (classes, descriptions): (Vec<_>, Vec<_>) =
            lift::graded(&container)?.into_iter().unzip();
        let package = Package {
            interface_version: packed.interface_version,
            resources: packed.all_resources()?.into_iter().map(resource).collect(),
            descriptions: classes.iter().map(|class| class.ty).zip(descriptions).collect(),
        };
        let (library, own) =
            classes.into_iter().partition(|class| class.access.contains(AccessFlags::LIBRARY));
        Ok(Self { package, own, library })
    }

    /// `None` if the result cannot be written as dex.
    fn forge(&self, random: &mut Rng) -> Option<Vec<u8>> {
        let mut own = self.own.clone();
        let mut changes = random.u32(1..=2);
        while changes > 0 {
            let class = pick(&mut own, random)?;
            let change = match random.u32(..3) {
                0 => self.change_declaration(class, random),
                _ => (pick(&mut class.methods, random).and_then(|method| method.code.as_mut()))
                    .and_then(|code| self.change_code(code, random)),
            };
            changes -= u32::from(change.is_some());
        }
        own.extend_from_slice(&self.library);
        let mut plan = random_plan(&own, random);
        let prepared = fulmar_prepare::write(&self.package, &own, &mut plan, None);
        // SAFETY: only the packer's VM had any, and it has ended. A hundred would fill the address space.
        unsafe { fulmar_memory::Region::unmap_all() };
        prepared.ok().map(|it| it.written.bytes)
    }

    fn change_declaration(&self, class: &mut Class, random: &mut Rng) -> Option<()> {
        let flag = AccessFlags::from_bits_retain(1 << random.u32(..12));
        let classes = if random.u32(..4) == 0 { &self.library } else { &self.own };
        let other = random.choice(classes)?;
        match random.u32(..11) {
            0 => class.access ^= flag,
            1 => pick(&mut class.fields, random)?.access ^= flag,
            2 => pick(&mut class.methods, random)?.access ^= flag,
            3 => class.superclass = Some(other.ty),
            4 => class.interfaces.push(other.ty),
            5 => _ = class.interfaces.pop()?,
            6 => _ = class.fields.remove(random.choice(0..class.fields.len())?),
            7 => _ = class.methods.remove(random.choice(0..class.methods.len())?),
            8 => {
                pick(&mut class.fields, random)?.value = random.choice(&other.fields)?.value.clone()
            }
            9 => {
                let id = &mut pick(&mut class.methods, random)?.id;
                *id = MethodRef::new(id.class, id.name, random.choice(&other.methods)?.id.proto);
            }
            _ => {
                let mut method = random.choice(&other.methods)?.clone();
                method.id = MethodRef::new(class.ty, method.id.name, method.id.proto);
                class.methods.push(method);
            }
        }
        Some(())
    }

    fn change_code(&self, code: &mut Code, random: &mut Rng) -> Option<()> {
        let [at, elsewhere] = [(); 2].map(|()| random.usize(..code.items.len()));
        let Item::Insn(insn) = &mut code.items[at] else { return None };
        let format = insn.opcode.format();
        match random.u32(..6) {
            0 => _ = code.items.remove(at),
            1 => code.items.swap(at, elsewhere),
            2 => {
                let is_alike = |other: &&Opcode| {
                    other.format() == format && other.index_kind() == insn.opcode.index_kind()
                };
                insn.opcode =
                    *random.choice(Opcode::ALL.iter().filter(is_alike).collect::<Vec<_>>())?;
            }
            3 => {
                let Registers::List { count, list } = &mut insn.registers else { return None };
                *pick(&mut list[..(*count).into()], random)? = random.u16(..=code.registers);
            }
            _ => {
                let methods = self.own.iter().flat_map(|class| &class.methods);
                let all = methods.flat_map(|method| &method.code).flat_map(Code::insns);
                let kind = insn.opcode.index_kind()?;
                let alike = all.filter(|other| other.opcode.index_kind() == Some(kind));
                insn.operand = random.choice(alike.collect::<Vec<_>>())?.operand.clone();
            }
        }
        Some(())
    }
}

/// No grade may change what a program does.
fn random_plan(classes: &[Class], random: &mut Rng) -> Plan {
    let (mut plan, plain_share) = (Plan::default(), 2.0 * random.f32());
    for class in classes {
        if random.f32() < plain_share {
            plan.plain_classes.push(class.ty);
            plan.prepared_classes.extend(random.bool().then_some(class.ty));
            plan.plain_methods
                .extend(class.methods.iter().map(|it| it.id).filter(|_| random.bool()));
        }
    }
    plan
}

fn pick<'a, T>(items: &'a mut [T], random: &mut Rng) -> Option<&'a mut T> {
    random.choice(items)
}
