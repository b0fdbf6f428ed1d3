//! Reads training files, and keeps what is true of the program that is being packed.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dexfmt::lift::Lifter;
use dexfmt::model::{Class, Method, MethodProfile, MethodRef, Site, Str, Training, Type};
use dexfmt::training::{
    Count, Digest, Event, Id, MAX_FILE_SIZE, MethodUse, Ordinals, Position, Recording,
};
use dexfmt::write::{Draft, Reads};
use dexfmt::{FieldIdx, IndexKind, MethodIdx, StringIdx, TypeIdx};
use rustc_hash::{FxHashMap, FxHashSet};

use super::program::Program;
use crate::note::Note;

pub struct TrainingFile {
    path: PathBuf,
    recording: Recording,
}

impl TrainingFile {
    pub fn read(path: &Path) -> Result<Self> {
        let (shown, mut bytes) = (path.display(), Vec::new());
        (File::open(path).and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)))
            .with_context(|| shown.to_string())?;
        let recording = Recording::parse(&bytes).map_err(|error| {
            anyhow::anyhow!("{shown}: {error}; make one with `fulmar --train=FILE app.dex`")
        })?;
        Ok(Self { path: path.to_owned(), recording })
    }
}

/// What the runs used, of all that the program still has. Lists are in order of first use.
pub struct Used {
    pub classes: Vec<Type>,
    pub reads: Reads,
    pub training: Training,
    /// The best of any file's.
    pub fit: Fit,
}

/// How well a file describes the program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// None of the program's own code ran.
    Foreign,
    /// Some of the code that ran has changed, and may now use other things.
    Stale,
    Exact,
}

/// A method's code, as the dex will have it.
struct Current {
    digest: u64,
    ordinals: Ordinals,
}

pub fn used(
    program: &Program,
    files: &[TrainingFile],
    own: &dyn Fn(Type) -> bool,
    notes: &mut Vec<Note>,
) -> Result<Used> {
    let ran = files.iter().flat_map(|file| methods_of(program, &file.recording));
    let current = current_code(program, &ran.flatten().map(|method| method.id).collect())?;

    // The merge keeps the counts of the first digest that it sees, so it starts with the program's.
    let (mut merged, mut best_fit) = (Recording::default(), Fit::Foreign);
    for TrainingFile { path, recording } in files {
        let methods = methods_of(program, recording);
        let digest = |method: &Option<&Method>| Some(current.get(&(*method)?.id)?.digest);
        let mut expected = Recording { classes: recording.classes.clone(), ..Recording::default() };
        let (mut ran, mut unchanged, mut has_own) = (0, 0, false);
        for (used, method) in recording.methods.iter().zip(&methods) {
            let digest = digest(method).unwrap_or(0);
            expected.methods.push(MethodUse { digest, entries: 0, ..used.clone() });
            if used.entries != 0 && used.digest != 0 {
                ran += 1;
                unchanged += usize::from(used.digest == digest);
                has_own |= method.is_some_and(|method| own(method.id.class));
            }
        }
        merged.merge(expected);
        merged.merge(recording.clone());
        best_fit = best_fit.max(match has_own {
            false => Fit::Foreign,
            true if unchanged < ran => Fit::Stale,
            true => Fit::Exact,
        });
        notes.extend(staleness(path, ran, unchanged, has_own));
    }

    let (classes, methods) = (classes_of(program, &merged), methods_of(program, &merged));
    let described = merged.classes.iter().zip(&classes).filter(|(class, _)| class.is_described);
    let blocks = merged.resources.iter();
    Ok(Used {
        reads: Reads {
            descriptions: described.filter_map(|(_, &ty)| ty).collect(),
            resource_blocks: blocks
                .map(|used| (String::from_utf8_lossy(&used.path).into_owned(), used.block))
                .collect(),
            ..Reads::default()
        },
        training: Symbols { classes: &classes, methods: &methods, current: &current }
            .training(&merged),
        classes: classes.into_iter().flatten().collect(),
        fit: best_fit,
    })
}

fn staleness(path: &Path, ran: usize, unchanged: usize, has_own: bool) -> Option<Note> {
    let (path, changed) = (path.display(), ran - unchanged);
    let text = format!("of the {ran} methods that {path} saw run, {changed} have changed or gone");
    if !has_own {
        Some(Note::warning(format!(
            "{path} saw none of this program's own code run; train this one"
        )))
    } else if changed > unchanged / 4 {
        Some(Note::warning(format!("{text}; remove it, and train again")))
    } else {
        (changed > 0).then(|| Note::harmless(text))
    }
}

/// For each of the recording's classes, the program's.
fn classes_of(program: &Program, recording: &Recording) -> Vec<Option<Type>> {
    let exists = |ty: &Type| {
        let element = ty.descriptor().trim_start_matches('[');
        matches!(element.as_bytes(), [letter] if b"ZBCSIJFD".contains(letter))
            || *ty == "V"
            || program.class(Type::new(element)).is_some()
    };
    let classes = recording.classes.iter().map(|class| Type(Str::from_mutf8(&class.descriptor)));
    classes.map(|ty| Some(ty).filter(exists)).collect()
}

/// For each of the recording's methods, the program's.
fn methods_of<'a>(program: &Program<'a>, recording: &Recording) -> Vec<Option<&'a Method>> {
    let (classes, mut declared) = (classes_of(program, recording), FxHashMap::default());
    let distinct: FxHashSet<_> = classes.iter().flatten().collect();
    for method in distinct.iter().filter_map(|&&ty| program.class(ty)).flat_map(|it| &it.methods) {
        let mut parts = vec![method.id.name.mutf8().0, b"("];
        parts.extend(method.id.proto.parameters.iter().map(|ty| ty.0.mutf8().0));
        parts.extend([b")", method.id.proto.return_type.0.mutf8().0]);
        declared.insert((method.id.class, parts.concat()), method);
    }
    let find = |used: &MethodUse| {
        declared.get(&(classes[used.class.index()]?, used.signature.clone())).copied()
    };
    recording.methods.iter().map(find).collect()
}

fn current_code(
    program: &Program,
    wanted: &FxHashSet<MethodRef>,
) -> Result<FxHashMap<MethodRef, Current>> {
    let trim = |class: &Class| {
        let methods = class.methods.iter().filter(|method| wanted.contains(&method.id));
        let methods: Vec<_> =
            methods.map(|it| Method::new(it.id, it.access, it.code.clone())).collect();
        (!methods.is_empty()).then(|| Class { methods, ..Class::new(class.ty, class.access, None) })
    };
    let classes: Vec<_> = program.classes.iter().filter_map(trim).collect();
    let (draft, mut current) = (Draft::new(&classes)?, FxHashMap::default());
    // With more strings, instructions would be wider here than in the packed file's dex.
    for dex in draft.files().into_iter().filter(|dex| dex.string_count() <= 1 << 16) {
        let lifter = Lifter::new(dex);
        for class in dex.classes() {
            for method in class.data()?.methods() {
                let method = method?;
                let Some(code) = dex.code(method.code_offset)? else { continue };
                let digest = Digest::of(&code, &mut |digest, kind, index| {
                    spelling(&lifter, kind, index)?.iter().for_each(|it| digest.text(it.mutf8().0));
                    Ok(())
                })?;
                let ordinals = Ordinals::of(&code);
                current.insert(lifter.method_ref(method.index)?, Current { digest, ordinals });
            }
        }
    }
    Ok(current)
}

fn spelling(file: &Lifter, kind: IndexKind, index: u32) -> dexfmt::Result<Vec<Str>> {
    Ok(match kind {
        IndexKind::String => vec![file.string(StringIdx(index))?],
        IndexKind::Field => {
            let field = file.field_ref(FieldIdx(index))?;
            vec![field.class.0, field.name, field.ty.0]
        }
        IndexKind::Method => {
            let method = file.method_ref(MethodIdx(index))?;
            let types = method.proto.parameters.iter().chain([&method.proto.return_type]);
            [method.class.0, method.name].into_iter().chain(types.map(|ty| ty.0)).collect()
        }
        _ => vec![file.ty(TypeIdx(index))?.0],
    })
}

/// What a recording's ids stand for.
struct Symbols<'a> {
    classes: &'a [Option<Type>],
    methods: &'a [Option<&'a Method>],
    current: &'a FxHashMap<MethodRef, Current>,
}

impl Symbols<'_> {
    /// The recording has no counts for code that has changed.
    fn training(&self, recording: &Recording) -> Training {
        let profile = |(used, method): (&MethodUse, &Option<&Method>)| {
            let id = method.filter(|it| used.entries != 0 && it.code.is_some())?.id;
            let (initializers, headers, sites, constants) = Default::default();
            Some(MethodProfile {
                id,
                entries: used.entries,
                initializers,
                headers,
                sites,
                constants,
            })
        };
        let mut profiles: Vec<_> =
            recording.methods.iter().zip(self.methods).map(profile).collect();
        for &Count { at, event, times } in &recording.counts {
            let (Some(profile), Some((_, offset))) =
                (&mut profiles[at.method.index()], self.position(at))
            else {
                continue;
            };
            match event {
                Event::Arrival => profile.headers.push((offset, times)),
                Event::Constant => profile.constants.push(offset),
                Event::EntryWhileInitializing(class) => {
                    profile.initializers.extend(self.classes[class.index()].map(|ty| (ty, times)));
                }
                Event::Observation { .. } => profile.sites.extend(self.site(offset, event, times)),
            }
        }
        Training { methods: profiles.into_iter().flatten().collect() }
    }

    /// `None` if it names what the program no longer has.
    fn site(&self, offset: u32, event: Event, count: u64) -> Option<Site> {
        let Event::Observation { context, number, classes, method } = event else { return None };
        let class = |id: Option<Id>| id.map_or(Some(None), |id| self.classes[id.index()].map(Some));
        Some(Site {
            offset,
            context: context.into_iter().map_while(|call| self.position(call?)).collect(),
            number,
            classes: [class(classes[0])?, class(classes[1])?],
            method: method
                .map_or(Some(None), |id| self.methods[id.index()].map(|it| Some(it.id)))?,
            count,
        })
    }

    fn position(&self, at: Position) -> Option<(MethodRef, u32)> {
        let id = self.methods[at.method.index()]?.id;
        Some((id, self.current.get(&id)?.ordinals.offset(at.ordinal)?))
    }
}
