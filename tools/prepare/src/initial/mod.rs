//! Runs class initialisers in the packer, and stores the objects that they make.
//!
//! An initialiser is *accepted* if it would do the same whenever it ran, and changes nothing but its
//! own class and the objects that it makes. Then no program can tell that it has already run. The
//! [`watcher`] finds that out by running it, in a [`scratch`] VM that has all of the program's code.

mod choice;
mod facts;
mod image;
mod ledger;
mod ownership;
mod read_only;
mod refusal;
mod registry;
mod scratch;
mod watcher;

use anyhow::Result;
use dexfmt::model::{MethodProfile, MethodRef, Proto, Type};
use dexfmt::write::Plan;
use dexfmt::{Dex, Instruction, Op};
use fulmar_linker::{Alone, Initial, Linker};
use fulmar_object::{Class, DexFile, Initialization};
use fulmar_runtime::{Context, Known, Vm, strings};
use rustc_hash::{FxHashMap, FxHashSet};

pub use facts::Facts;

use choice::{Choice, choose};
use image::{Image, counterpart};
use refusal::Refusal;
use scratch::{Pinned, pinned, type_of};
use watcher::Watcher;

/// The prepared classes' initialisers, once they have been tried.
pub struct Initializers<'a, 'p> {
    vm: &'static Vm,
    facts: &'a Facts<'p>,
    watcher: Watcher<'a, 'p>,
    wanted: Vec<&'static Class>,
    choice: Choice,
}

impl<'a, 'p> Initializers<'a, 'p> {
    /// `files` have all the code that the facts are about. `None` if no VM can start on them.
    pub fn run(facts: &'a Facts<'p>, files: &[Dex<'_>], plan: &Plan) -> Result<Option<Self>> {
        let Some(vm) = scratch::start(files)? else { return Ok(None) };
        let mut types: Vec<_> = plan.prepared_classes.iter().collect();
        types.sort_unstable();
        let find = |ty: &Type| vm.linker.find_class(&mut Alone, ty.0.mutf8().0).ok().flatten();
        let wanted: Vec<_> = types.into_iter().filter_map(find).collect();
        let mut watcher = Watcher::new(facts, plan.own_classes.clone());
        vm.attach(|cx| wanted.iter().for_each(|class| watcher.initialize(cx, class)))?;
        let choice = choose(vm, &watcher, &wanted, |_| true);
        Ok(Some(Self { vm, facts, watcher, wanted, choice }))
    }

    /// Prepares the classes that the objects need, and leaves to the reserve the initialisers and
    /// the methods that training saw only them run.
    pub fn amend(&self, plan: &mut Plan) {
        let known = Known::CLASSES.map(|it| self.vm.linker.find_class(&mut Alone, it.as_bytes()));
        for class in self.choice.linked.iter().copied().chain(known.into_iter().flatten().flatten())
        {
            let element = std::iter::successors(Some(class), |it| Some(it.component?.get())).last();
            let element = element.filter(|it| !it.is_primitive());
            let supertypes = element.into_iter().flat_map(|class| {
                class.superclasses().chain(class.interfaces().iter().map(|it| it.get()))
            });
            for ty in supertypes.chain(element).map(type_of) {
                if plan.prepared_classes.insert(ty) {
                    plan.plain_classes.push(ty);
                }
            }
        }
        let proto = Proto::new(Type::new("V"), &[]);
        for &class in &self.choice.initialized {
            plan.plain_methods.remove(&MethodRef::new(type_of(class), "<clinit>", proto));
        }
        let stored: FxHashSet<_> = self.choice.initialized.iter().map(|it| type_of(it)).collect();
        let is_spent = |it: &mut MethodProfile| it.entries_without(|ty| stored.contains(&ty)) == 0;
        for profile in plan.training.methods.extract_if(.., is_spent) {
            plan.plain_methods.remove(&profile.id);
        }
    }

    /// Also stores the constants that training saw used.
    pub fn store(&mut self, linker: &Linker, file: &'static DexFile, plan: &Plan) -> Initial {
        let (vm, mut can_link) = (self.vm, FxHashMap::default());
        let mut can_link = |class: &Class| {
            *can_link.entry(class.address()).or_insert_with(|| counterpart(linker, class).is_some())
        };
        if ![vm.known.class, vm.known.string, vm.known.byte_array].into_iter().all(&mut can_link) {
            self.choice = Choice::default();
            return Initial::NONE;
        }
        // The dex may have had no room for some.
        self.choice = choose(vm, &self.watcher, &self.wanted, can_link);
        let is_unobserved =
            |it: &&MethodProfile| !(self.facts.interns && plan.own_classes.contains(&it.id.class));
        let profiles = plan.training.methods.iter().filter(is_unobserved);
        let constants = vm.attach(|cx| profiles.flat_map(|it| constants(cx, file, it)).collect());
        let (classes, constants): (_, Vec<_>) =
            (&self.choice.initialized, constants.unwrap_or_default());
        let fields = classes.iter().flat_map(|class| self.watcher.registry.fields_of(class));
        let objects = Image::store(vm, (linker, file), &Vec::from_iter(fields), &constants);
        let prepared = classes.iter().filter_map(|class| counterpart(linker, class));
        prepared.for_each(|class| class.set_initialization(Initialization::Done));
        Initial {
            objects,
            class_count: classes.len() as u32,
            absent_options: self.watcher.absent_options,
        }
    }

    /// For each prepared class, `None` if it starts initialised, or else why it does not.
    pub fn outcomes(&self) -> Vec<(Type, Option<String>)> {
        let refusal = |class: &Class| match self.watcher.ledger.outcome(class) {
            Some(Err(refusal)) => Some(refusal),
            _ => self.choice.refusals.get(&class.address()).copied(),
        };
        let cause =
            |it: &Refusal| if let Refusal::Needs(class) = it { refusal(class) } else { None };
        let explain = |class: &Class| {
            let chain = std::iter::successors(refusal(class), cause).take(MAX_CAUSES);
            chain.map(|it| it.to_string()).reduce(|text, cause| format!("{text}: {cause}"))
        };
        let stored = self.choice.initialized.iter().map(|class| (type_of(class), None));
        let others = self.wanted.iter().filter_map(|it| Some((type_of(it), Some(explain(it)?))));
        stored.chain(others).collect()
    }
}

/// How far a chain of classes that need each other is followed.
const MAX_CAUSES: usize = 16;

/// The scratch VM's strings and mirrors for the constants that a prepared method loaded.
fn constants(cx: &mut Context<'_>, file: &'static DexFile, profile: &MethodProfile) -> Vec<Pinned> {
    let id = profile.id;
    let class = file.dex.find_type(id.class.0.mutf8().0).and_then(|ty| file.resolved_class(ty));
    let mut methods = class.into_iter().flat_map(|class| class.methods_named(id.name.mutf8()));
    let descriptors = || id.proto.parameters.iter().map(|ty| ty.0.mutf8());
    let method = methods.find(|it| {
        let signature = it.signature();
        signature.parameters().eq(descriptors())
            && signature.return_type() == id.proto.return_type.0.mutf8()
    });
    let code = method.and_then(|it| it.dex_code()).map_or(&[][..], |code| code.insns);
    let load = |&offset: &u32| {
        let instruction = Instruction::decode(code, offset as usize).ok()?;
        match instruction.opcode.op() {
            Op::ConstString => {
                let string =
                    strings::from_mutf8(cx, file.string(instruction.index()).ok()?).ok()?;
                Some(pinned(strings::intern(cx.vm, string.get(cx))))
            }
            Op::ConstClass => {
                let prepared = file.resolved_class(instruction.index())?;
                let class = cx.find_class(prepared.descriptor().0).ok()??;
                cx.mirror(class).ok().map(|mirror| pinned(mirror.get(cx)))
            }
            _ => None,
        }
    };
    profile.constants.iter().filter_map(load).collect()
}
