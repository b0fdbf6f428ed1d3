//! Turns the addresses in the tables into names.

use dexfmt::training::{
    ClassUse, Count, Digest, Event, Id, MethodUse, Ordinals, Position, Recording, ResourceUse,
};
use dexfmt::{FieldIdx, IndexKind, MethodIdx, Mutf8, StringIdx, TypeIdx, reserve::MemberRef};
use fulmar_linker::Alone;
use fulmar_object::{Class, CodePtr, DexFile, FieldSignature, Method, Signature};
use fulmar_reserve::Access;
use fulmar_runtime::Vm;
use rustc_hash::FxHashMap;

use crate::site::Tally;
use crate::tables::{Passage, Tables};

pub fn recording(vm: &Vm, tables: Tables) -> Recording {
    let mut namer = Namer::default();
    vm.linker.loaded_classes(&mut Alone).into_iter().for_each(|class| _ = namer.class(class));
    for method in tables.methods {
        let (Some(id), Some(code), Some(entry)) =
            (namer.method(method), method.code(), method.entry())
        else {
            continue;
        };
        let digest = Digest::of(&code, &mut |digest, kind, index| {
            spell(digest, method.file.get(), kind, index)
        });
        // Code that has been denied a symbol no longer names it, and is never compiled ahead.
        namer.recording.methods[id.index()].digest = digest.unwrap_or(0);
        let at = namer.code.partition_point(|other| other.entry < entry);
        namer.code.insert(at, Code { entry, method: id, ordinals: Ordinals::of(&code) });
    }
    for ((pc, passage), times) in tables.passages {
        let Some(at) = namer.position(pc) else { continue };
        let event = match passage {
            Passage::Entry => {
                namer.recording.methods[at.method.index()].entries = times;
                continue;
            }
            Passage::Arrival => Event::Arrival,
            Passage::Constant => Event::Constant,
        };
        namer.recording.counts.push(Count { at, event, times });
    }
    for ((pc, _), (class, times)) in tables.initializing {
        let (Some(at), Some(class)) = (namer.position(pc), namer.class(class)) else { continue };
        namer.recording.counts.push(Count {
            at,
            event: Event::EntryWhileInitializing(class),
            times,
        });
    }
    for (pc, site) in tables.sites {
        site.for_each(&mut |tally| _ = namer.add_observation(pc, tally));
    }
    tables.accesses.into_iter().for_each(|access| _ = namer.add_access(vm, access));
    namer.recording.join_counts();
    namer.recording
}

#[derive(Default)]
struct Namer {
    recording: Recording,
    /// By the address of a class or a method.
    ids: FxHashMap<u32, Id>,
    /// Of the methods that ran, in order of address.
    code: Vec<Code>,
}

struct Code {
    entry: CodePtr,
    method: Id,
    ordinals: Ordinals,
}

impl Namer {
    /// `None` for a class that was made while the program ran.
    fn class(&mut self, class: &Class) -> Option<Id> {
        let mut element = class;
        while let Some(component) = element.component {
            element = component.get();
        }
        if element.file.is_none() && !element.is_primitive() {
            return None;
        }
        let classes = &mut self.recording.classes;
        let id = *self.ids.entry(class.address()).or_insert(Id::new(classes.len()));
        if id.index() == classes.len() {
            classes
                .push(ClassUse { descriptor: class.descriptor().0.to_vec(), is_described: false });
        }
        Some(id)
    }

    fn method(&mut self, method: &Method) -> Option<Id> {
        let (class, methods) = (self.class(method.class())?, &mut self.recording.methods);
        let id = *self.ids.entry(method.address()).or_insert(Id::new(methods.len()));
        if id.index() == methods.len() {
            let declared = method.signature();
            let mut parts = vec![declared.name().0, b"("];
            declared.parameters().for_each(|parameter| parts.push(parameter.0));
            parts.extend([b")", declared.return_type().0]);
            methods.push(MethodUse { class, signature: parts.concat(), digest: 0, entries: 0 });
        }
        Some(id)
    }

    fn position(&self, pc: CodePtr) -> Option<Position> {
        let code = self.code[..self.code.partition_point(|code| code.entry <= pc)].last()?;
        let offset = (pc.address() - code.entry.address()) as usize / 2;
        Some(Position { method: code.method, ordinal: code.ordinals.ordinal(offset) })
    }

    fn add_observation(&mut self, pc: CodePtr, tally: &Tally) -> Option<()> {
        let mut classes = [None; 2];
        for (id, class) in classes.iter_mut().zip(tally.seen.classes) {
            if let Some(class) = class {
                *id = Some(self.class(&class)?);
            }
        }
        let method = match tally.seen.method {
            Some(method) => Some(self.method(&method)?),
            None => None,
        };
        let context = tally.callers.map(|call| self.position(call?));
        let event = Event::Observation { context, number: tally.seen.number, classes, method };
        self.recording.counts.push(Count { at: self.position(pc)?, event, times: tally.times });
        Some(())
    }

    fn add_access(&mut self, vm: &Vm, access: Access) -> Option<()> {
        let reserve = vm.program.reserve()?;
        match access {
            Access::Description(entry) => {
                let name = reserve.descriptor(entry).0;
                let name = name.strip_prefix(&[dexfmt::reserve::REMAINDER]).unwrap_or(name);
                let id = self.class(vm.linker.find_class(&mut Alone, name).ok()??)?;
                self.recording.classes[id.index()].is_described = true;
            }
            Access::Resource(resource, block) => {
                let path = reserve.resources().name(resource).to_vec();
                self.recording.resources.push(ResourceUse { path, block });
            }
        }
        Some(())
    }
}

fn spell(
    digest: &mut Digest,
    file: &'static DexFile,
    kind: IndexKind,
    index: u32,
) -> dexfmt::Result<()> {
    let named = |symbol: MemberRef| Some(file.reserve?.descriptor(symbol.named()));
    let mut add = |text: Mutf8| digest.text(text.0);
    match kind {
        IndexKind::String => add(file.string(StringIdx(index))?),
        IndexKind::Field => {
            let index = FieldIdx(index);
            add(match file.symbols.field(index).transpose()?.and_then(named) {
                Some(class) => class,
                None => file.dex.descriptor(file.dex.field(index)?.class)?,
            });
            let FieldSignature { name, ty } = FieldSignature::new(file, index)?;
            add(name);
            add(ty.descriptor());
        }
        IndexKind::Method => {
            let index = MethodIdx(index);
            add(match file.symbols.method(index).transpose()?.and_then(named) {
                Some(class) => class,
                None => file.dex.descriptor(file.dex.method(index)?.class)?,
            });
            let signature = Signature::new(file, index)?;
            add(signature.name());
            signature.parameters().for_each(&mut add);
            add(signature.return_type());
        }
        _ => add(file.descriptor(TypeIdx(index))?),
    }
    Ok(())
}
