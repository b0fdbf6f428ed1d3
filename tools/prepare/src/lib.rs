//! Does on the workstation what the device would otherwise do at every start: the VM's own verifier
//! checks all the code, its own linker links the classes that are likely to be loaded, and its own
//! interpreter initialises them.

#![deny(unsafe_code)]

mod initial;
mod stored_code;

use anyhow::{Context, Result};
use dexfmt::Dex;
use dexfmt::lift::Lifter;
use dexfmt::model::{Class, MethodRef, Type};
use dexfmt::reserve::Finding;
use dexfmt::write::{Draft, Package, Plan, Written};
use fulmar_linker::Initial;
use fulmar_verifier::{Method, Verifier};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use initial::{Facts, Initializers};
use stored_code::Compilation;

/// Every array is linked with these, if the program has them.
const ARRAY_SUPERTYPES: [&str; 3] =
    ["Ljava/lang/Object;", "Ljava/lang/Cloneable;", "Ljava/io/Serializable;"];

/// The VM links these before it has a thread.
const KNOWN_ARRAYS: [&str; 4] = ["B", "[B", "I", "[I"];

/// A machine for which code can be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Aarch64,
    Armv7,
}

impl Target {
    pub const ALL: [Self; 2] = [Self::Aarch64, Self::Armv7];

    pub fn name(self) -> &'static str {
        match self {
            Self::Aarch64 => "aarch64",
            Self::Armv7 => "armv7",
        }
    }
}

pub struct Prepared {
    pub written: Written,
    /// For each prepared class, `None` if it starts initialised, or else why it does not.
    pub initialization: Vec<(Type, Option<String>)>,
}

/// The packed file. The plan gains the verifier's findings, and the classes that linking needs.
pub fn write(
    package: &Package,
    classes: &[Class],
    plan: &mut Plan,
    target: Option<Target>,
) -> Result<Prepared> {
    let draft = Draft::new(classes)?;
    let files = draft.files();
    let findings: Vec<_> =
        (0..files.len()).into_par_iter().map(|file| verify(&files, file)).collect();
    for findings in findings {
        plan.findings.extend(findings?);
    }
    if !plan.prepared_classes.is_empty() {
        plan.plain_classes.splice(..0, ARRAY_SUPERTYPES.map(Type::new));
        plan.prepared_classes
            .extend(ARRAY_SUPERTYPES.into_iter().chain(KNOWN_ARRAYS).map(Type::new));
    }
    let facts = (!plan.prepared_classes.is_empty()).then(|| Facts::new(classes, &plan.own_classes));
    let initializers = facts.as_ref().map(|facts| Initializers::run(facts, &files, plan));
    let mut initializers = initializers.transpose().context("cannot run initialisers")?.flatten();
    initializers.iter().for_each(|it| it.amend(plan));
    let prepared: FxHashSet<_> = plan.prepared_classes.iter().map(|ty| ty.0.mutf8().0).collect();
    let compilation = target.filter(|_| plan.code_budget > 0).map(|target| Compilation {
        target,
        training: &plan.training,
        classes,
        budget: plan.code_budget,
    });
    let mut failure = None;
    let written = package.write(&draft, plan, |dex, offset| {
        if prepared.is_empty() {
            return Vec::new();
        }
        let records = fulmar_linker::prepare(
            dex,
            offset,
            &|name| prepared.contains(name),
            &mut |linker, file| {
                initializers.as_mut().map_or(Initial::NONE, |it| it.store(linker, file, plan))
            },
            &mut |linker, address| {
                compilation.as_ref().map_or(Vec::new(), |it| it.run(linker, address))
            },
        );
        records.map_err(|error| failure = Some(error)).unwrap_or_default()
    })?;
    let initialization = initializers.map_or(Vec::new(), |it| it.outcomes());
    failure
        .map_or(Ok(Prepared { written, initialization }), Err)
        .context("cannot link the likely classes")
}

/// The methods of one file against which something is found.
fn verify(files: &[Dex], file: usize) -> dexfmt::Result<Vec<(MethodRef, Vec<Finding>)>> {
    let (dex, mut verifier, mut found) = (files[file], Verifier::new(files), Vec::new());
    let lifter = Lifter::new(dex);
    for class in dex.classes() {
        for method in class.data()?.methods() {
            let dexfmt::EncodedMethod { index, access, code_offset } = method?;
            let Some(code) = dex.code(code_offset)? else { continue };
            let findings = verifier.findings(&Method {
                file,
                index,
                access,
                class_access: class.access,
                code,
            });
            if !findings.is_empty() {
                found.push((lifter.method_ref(index)?, findings));
            }
        }
    }
    Ok(found)
}
