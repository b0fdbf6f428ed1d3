//! What dx does: converts every class, and neither links nor shrinks.

use anyhow::{Context, Result, anyhow, bail, ensure};
use dexfmt::model::{Class, Type};
use dexfmt::write::{self, WriteError};
use dexfmt::{AccessFlags, Op};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::classfile::ClassFile;
use crate::input::ClassInput;
use crate::nests::Nests;
use crate::{compile, convert, progress};

/// Each dex version, and the first Android API level that reads it.
const VERSIONS: [(u32, u32); 4] = [(35, 1), (37, 24), (38, 26), (39, 28)];
/// The packages under `javax` that are part of the platform.
const CORE_JAVAX: [&str; 15] = [
    "accessibility",
    "crypto",
    "imageio",
    "management",
    "naming",
    "net",
    "print",
    "rmi",
    "security",
    "sip",
    "sound",
    "sql",
    "swing",
    "transaction",
    "xml",
];

pub fn convert_all(inputs: Vec<ClassInput>, options: &convert::Options) -> Result<Vec<Class>> {
    let progress = progress::stage("converting", Some(inputs.len()));
    // Damage is left for the conversion to report.
    let restricted =
        |input: &ClassInput| ClassFile::parse(&input.bytes).ok()?.restricted_members().ok();
    let nests =
        Nests::new(inputs.par_iter().filter_map(restricted).flatten_iter().collect::<Vec<_>>());
    let options = convert::Options { nests: Some(&nests), ..*options };
    let convert = |input: ClassInput| {
        progress.inc(1);
        let classes =
            ClassFile::parse(&input.bytes).and_then(|file| convert::class(&file, &options));
        classes.with_context(|| input.origin.to_string())
    };
    // Collected first, so that the error reported does not depend on the threads.
    let converted: Vec<_> = inputs.into_par_iter().map(convert).collect();
    let mut classes = Vec::new();
    for result in converted {
        for mut class in result? {
            for (id, access, body) in nests.open(&mut class) {
                class.methods.push(compile::method(id, access, body, &Default::default())?);
            }
            classes.push(class);
        }
    }
    Ok(classes)
}

/// An application that defines the platform's classes has almost always bundled them by mistake.
pub fn refuse_core_classes(inputs: &[ClassInput]) -> Result<()> {
    let is_core = |input: &&ClassInput| match input.ty.internal_name().split_once('/') {
        Some(("java", _)) => true,
        Some(("javax", rest)) => rest.split_once('/').is_none_or(|it| CORE_JAVAX.contains(&it.0)),
        _ => false,
    };
    if let Some(ClassInput { origin, ty, .. }) = inputs.iter().find(is_core) {
        let name = ty.binary_name();
        bail!("{origin}: {name} belongs to the core library; --core-library allows that");
    }
    Ok(())
}

#[derive(Default)]
pub struct Layout {
    pub min_sdk: Option<u32>,
    pub multi_dex: bool,
    /// These go in the first file, with the lambdas and constants made for them.
    pub main_classes: FxHashSet<Type>,
    /// Whether the first file has no others.
    pub minimal_main: bool,
}

impl Layout {
    /// The contents of `classes.dex`, `classes2.dex` and so on.
    pub fn write(&self, classes: &[Class]) -> Result<Vec<Vec<u8>>> {
        let _progress = progress::stage("writing", None);
        let version = self.version(classes)?;
        let explain = |error, advice| match error {
            WriteError::TooManyReferences { .. } => anyhow!("{error}; {advice}"),
            _ => error.into(),
        };
        let files = if self.multi_dex {
            self.split(classes).map_err(|error| explain(error, "shorten the main dex list"))?
        } else {
            vec![classes.iter().collect()]
        };
        let written: Vec<_> = files.into_par_iter().map(|file| write::dex(file, version)).collect();
        written.into_iter().map(|file| file.map_err(|it| explain(it, "use --multi-dex"))).collect()
    }

    fn split<'a>(&self, classes: &'a [Class]) -> Result<Vec<Vec<&'a Class>>, WriteError> {
        let is_main = |class: &Class| self.main_classes.contains(&host(class));
        if !self.minimal_main {
            return write::split(classes, is_main);
        }
        let (main, others): (Vec<_>, Vec<_>) = classes.iter().partition(|class| is_main(class));
        let mut files = write::split(main, |_| true)?;
        files.extend(write::split(others, |_| false)?.into_iter().filter(|file| !file.is_empty()));
        Ok(files)
    }

    /// With no API level given, the writer picks the oldest version that will do.
    fn version(&self, classes: &[Class]) -> Result<u32> {
        let Some(level) = self.min_sdk else { return Ok(write::OLDEST_VERSION) };
        if let Some((needed, cause)) = classes.iter().filter_map(requirement).max_by_key(|it| it.0)
        {
            ensure!(needed <= level, "{cause} needs --min-sdk-version={needed} or later");
        }
        Ok(VERSIONS.iter().rfind(|version| version.1 <= level).unwrap_or(&VERSIONS[0]).0)
    }
}

/// The class for which a synthetic one was made. Any other is its own.
fn host(class: &Class) -> Type {
    let name = class.ty.internal_name();
    let made_for = name.rsplit_once("$$Lambda$").or(name.rsplit_once("$$Constant$"));
    made_for.map_or(class.ty, |(host, _)| Type::from_internal_name(host))
}

/// The highest API level that anything in the class needs, and what that is.
fn requirement(class: &Class) -> Option<(u32, String)> {
    let is_interface = class.access.contains(AccessFlags::INTERFACE);
    let needs = class.methods.iter().filter_map(|method| {
        let needs = method.code.as_ref()?.insns().filter_map(|insn| match insn.opcode.op() {
            Op::ConstMethodHandle | Op::ConstMethodType => Some((28, insn.opcode.name())),
            Op::InvokePolymorphic | Op::InvokeCustom => Some((26, insn.opcode.name())),
            _ => None,
        });
        let own =
            (is_interface && method.id.name != "<clinit>").then_some((24, "an interface's code"));
        Some((needs.chain(own).max()?, method.id))
    });
    needs.max().map(|((level, what), method)| (level, format!("{what} in {method}")))
}
