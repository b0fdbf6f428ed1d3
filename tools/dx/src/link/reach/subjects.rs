//! Finds the library's objects that blind reflection may meet, and keeps what it can run on them.
//!
//! Such a type is a *subject*. An object gets to code that does not know its class by being passed as an
//! `Object`, or by being found in another subject: in a field, or as a method's result.

use anyhow::Result;
use dexfmt::model::{Insn, MethodRef, Operand, Str, Type};
use dexfmt::{AccessFlags, Kind, Op, Storage};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::flow::Place;
use super::invocations::Blind;
use super::{OrderedSet, Reach};
use crate::link::metadata::system;
use crate::link::reasons::{Node, Reason};
use crate::types::element_type;

/// How the names of a property's methods start.
const GETTERS: [&str; 2] = ["get", "is"];
const SETTERS: [&str; 3] = ["set", "add", "put"];

#[derive(Default)]
pub struct Subjects {
    /// Each with the code or the class that lets it be met.
    types: IndexMap<Type, Option<Node>, FxBuildHasher>,
    /// Those whose `Class` the program may get with no instance, and so may construct.
    named: OrderedSet<Type>,
    /// The names that the program looks up in classes that cannot be foreseen, and where.
    pub method_names: IndexMap<Str, MethodRef, FxBuildHasher>,
    /// The library's methods whose results are subjects.
    sources: FxHashSet<MethodRef>,
    /// How many of the program's methods have been searched for subjects.
    methods_searched: usize,
    /// The [`Blind::extent`] when each class was last treated in each role.
    treated: FxHashMap<(Type, Role), usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Instance,
    /// A subject itself, which may have no instances but those that its static methods make.
    Type,
    Named,
}

impl Subjects {
    pub fn includes(&self, ty: Type) -> bool {
        self.types.contains_key(&ty)
    }

    pub fn extent(&self) -> usize {
        self.types.len() + self.named.len() + self.method_names.len()
    }
}

fn has_prefix(method: MethodRef, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| method.name.as_str().starts_with(prefix))
}

/// Whether a type says nothing of an object, as the erasure of a type variable usually does.
fn is_opaque(ty: Type) -> bool {
    matches!(
        element_type(ty).internal_name(),
        "java/lang/Object"
            | "java/io/Serializable"
            | "java/lang/Comparable"
            | "java/lang/Cloneable"
    )
}

/// Whether the library's method only prints or compares the objects that it is given.
fn is_dead_end(callee: MethodRef) -> bool {
    let class = callee.class.internal_name();
    matches!(
        class,
        "java/lang/StringBuilder"
            | "java/lang/String"
            | "java/io/PrintStream"
            | "java/util/Objects"
    ) || matches!(
        callee.name.as_str(),
        "equals" | "arraycopy" | "containsKey" | "contains" | "remove"
    )
}

impl Reach<'_> {
    pub(super) fn note_subject(&mut self, ty: Type) {
        let ty = element_type(ty);
        if ty.is_reference() && !is_opaque(ty) {
            self.subjects.types.entry(ty).or_insert(self.reason.cause());
        }
    }

    pub(super) fn note_named_subject(&mut self, ty: Type) {
        self.note_subject(ty);
        self.subjects.named.insert(element_type(ty));
        self.program.named.insert(element_type(ty));
    }

    /// Reflection may call this method of the library, and then look at what it returns.
    pub(super) fn note_results(&mut self, method: MethodRef) {
        if self.subjects.sources.insert(method) {
            let outer = std::mem::replace(&mut self.reason, Reason::Node(Node::Method(method)));
            self.result_types(method).into_iter().for_each(|ty| self.note_subject(ty));
            self.reason = outer;
        }
    }

    /// The type that a method returns, and the classes among that type's arguments.
    pub(super) fn result_types(&self, method: MethodRef) -> Vec<Type> {
        let declaration =
            self.classes.get(method.class).and_then(|it| it.method(method.name, method.proto));
        let signature =
            declaration.and_then(|it| system::signature(&it.annotations)).unwrap_or_default();
        let result = signature.rsplit_once(')').and_then(|it| it.1.split('^').next());
        let mut types = system::classes_in(result.unwrap_or_default());
        types.push(method.proto.return_type);
        types
    }

    /// Goes on until nothing changes, since each step finds few new subjects and a round costs much.
    pub(super) fn keep_subjects(&mut self) -> Result<()> {
        let blind = self.sites.blind.clone();
        let Some(finder) = blind.searcher().or(blind.constructs) else { return Ok(()) };
        loop {
            let before = self.subjects.extent() + self.reached.len();
            self.find_subjects();
            let mut next = 0;
            while let Some((&ty, &source)) = self.subjects.types.get_index(next) {
                next += 1;
                let source = source.unwrap_or(Node::Method(finder));
                self.reason = Reason::Guess("reflection on what it may meet", source);
                self.treat(ty, Role::Type, &blind);
                if self.subjects.named.contains(&ty) {
                    self.treat(ty, Role::Named, &blind);
                }
                let instances = self.usage.get(&ty).map(|usage| usage.instances.clone());
                instances
                    .into_iter()
                    .flatten()
                    .for_each(|it| self.treat(it, Role::Instance, &blind));
            }
            if self.subjects.extent() + self.reached.len() == before {
                return Ok(());
            }
            self.drain()?;
        }
    }

    fn treat(&mut self, ty: Type, role: Role, blind: &Blind) {
        if self.subjects.treated.insert((ty, role), blind.extent()) == Some(blind.extent())
            || self.classes.load(ty).is_none()
        {
            return;
        }
        let searches = blind.searcher().is_some();
        match role {
            Role::Instance if self.is_library(ty) || !self.is_reflector(ty) => {
                self.keep_library_methods(ty, blind);
                self.note_contents(ty);
            }
            Role::Instance => {}
            _ if !self.is_library(ty) => self.note_contents(ty),
            _ if !self.is_api(ty) => {}
            Role::Type if searches => {
                self.observe(ty);
                if self
                    .classes
                    .get(ty)
                    .is_some_and(|it| it.class.access.contains(AccessFlags::ENUM))
                {
                    self.initialize(ty);
                }
            }
            Role::Type => {}
            Role::Named => {
                self.observe(ty);
                let is_concrete = self.classes.get(ty).is_some_and(|it| it.is_concrete());
                self.keep_methods(ty, |it| {
                    is_concrete
                        && it.access.contains(AccessFlags::PUBLIC)
                        && blind.constructs_with(it)
                });
                if searches && self.reflection.inspects_fields {
                    let mut types = self.keep_static_fields(ty, |_| true);
                    types.retain(|_| !blind.is_binder());
                    types.into_iter().for_each(|ty| self.note_subject(ty));
                }
                let kept = self.keep_inherited_methods(ty, |method, is_accessible| {
                    is_accessible
                        && method.is_static()
                        && blind.runs(method)
                        && (blind.chooses_freely || blind.invocations.is_meant_for_static(method))
                        // A binder calls only factories.
                        && (!blind.is_binder() || method.id.proto.return_type == method.id.class)
                });
                kept.into_iter().for_each(|method| self.note_results(method));
            }
        }
    }

    /// The methods that an instance has from the library. The program's own are kept for all classes.
    fn keep_library_methods(&mut self, instance: Type, blind: &Blind) {
        let ancestry = self.classes.ancestry(instance);
        let is_library: Vec<_> =
            ancestry.iter().copied().filter(|&ty| self.is_library(ty)).collect();
        let is_script = self.class_names.scripted(blind).is_some();
        let is_binder = blind.is_binder();
        let mut kept = self.keep_inherited_methods(instance, |method, is_accessible| {
            is_accessible
                && method.access.contains(AccessFlags::PUBLIC)
                && (!method.is_static() || is_script || blind.chooses_freely)
                && is_library.contains(&method.id.class)
                && (!is_binder
                    || method.id.proto.parameters.is_empty()
                    || has_prefix(method.id, &SETTERS))
                && blind.runs(method)
        });
        // No binder takes an object's class for one of its properties.
        let is_property = |method: MethodRef| {
            has_prefix(method, &GETTERS) && method.proto.return_type != "Ljava/lang/Class;"
        };
        kept.retain(|&method| !is_binder || is_property(method));
        kept.into_iter().for_each(|method| self.note_results(method));
    }

    /// What reflection finds in an object of the program. A binder makes the values of its properties itself.
    fn note_contents(&mut self, class: Type) {
        for &ty in self.classes.ancestry(class).iter() {
            let Some(loaded) =
                self.classes.get(ty).filter(|_| !self.is_library(ty) && !self.is_reflector(ty))
            else {
                continue;
            };
            let (mut made, mut found) = (Vec::new(), Vec::new());
            for field in loaded.class.fields.iter().filter(|field| !field.is_static()) {
                made.push(field.id.ty);
                made.extend(system::classes_in(
                    &system::signature(&field.annotations).unwrap_or_default(),
                ));
            }
            let blind = &self.sites.blind;
            for method in
                loaded.class.methods.iter().filter(|it| blind.runs(it) || blind.constructs_with(it))
            {
                found.extend(self.result_types(method.id));
                if method.id.name == "<init>" || has_prefix(method.id, &SETTERS) {
                    made.extend(method.id.proto.parameters);
                }
            }
            made.into_iter().for_each(|ty| self.note_named_subject(ty));
            found.into_iter().for_each(|ty| self.note_subject(ty));
        }
    }

    /// What a library that reflects passes around is its own machinery.
    fn find_subjects(&mut self) {
        while let Some(&method) = self.flow.methods.get(self.subjects.methods_searched) {
            self.subjects.methods_searched += 1;
            if self.is_reflector(method.class) {
                continue;
            }
            self.reason = Reason::Node(Node::Method(method));
            let is_application = self.is_application(method.class);
            if is_application {
                self.note_subject(method.class);
            }
            for place in self.places(method, may_pass_object) {
                for operand in self.passed_operands(&place, is_application) {
                    self.static_types(&place, operand)
                        .into_iter()
                        .for_each(|it| self.note_subject(it.ty));
                }
                match place.insn().operand {
                    Operand::Type(ty) if place.op() == Op::ConstClass => {
                        self.note_named_subject(ty)
                    }
                    // The elements of a `List<Path>` are never seen as paths.
                    Operand::Method(callee) if is_application => {
                        let declaration = self.classes.resolve_method(callee).map(|it| it.0);
                        let mut types =
                            declaration.map(|it| self.result_types(it)).unwrap_or_default();
                        types.retain(|&ty| ty != callee.proto.return_type);
                        types.into_iter().for_each(|ty| self.note_subject(ty));
                    }
                    _ => {}
                }
            }
        }
    }

    /// The operands that go where their class is forgotten, or from the application to a library that reflects.
    fn passed_operands(&mut self, place: &Place, is_application: bool) -> Vec<usize> {
        let first_if = |is_passed: bool| Vec::from_iter(is_passed.then_some(0));
        match (place.op(), &place.insn().operand) {
            (Op::Return(_), _) => first_if(is_opaque(place.method.proto.return_type)),
            (Op::ArrayPut(_), _) => {
                first_if(self.static_types(place, 1).iter().any(|it| is_opaque(it.ty)))
            }
            (Op::FilledNewArray, &Operand::Type(ty)) if is_opaque(ty) => {
                (0..place.insn().registers.len()).collect()
            }
            (_, Operand::Field(field)) => first_if(is_opaque(field.ty)),
            (_, Operand::Method(callee))
                if matches!(callee.name.as_str(), "getClass" | "clone") =>
            {
                vec![0]
            }
            (_, &Operand::Method(callee)) if !is_dead_end(callee) => {
                let takes_any = is_application
                    && self.classes.is_in_program(callee.class)
                    && self.is_reflector(callee.class);
                let types = place.operand_types();
                let parameters = types.len() - callee.proto.parameter_words()..types.len();
                parameters
                    .filter(|&it| {
                        is_opaque(types[it])
                            || takes_any
                                && types[it].is_reference()
                                && !self.classes.is_in_program(types[it])
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

fn may_pass_object(insn: &Insn) -> bool {
    matches!(
        insn.opcode.op(),
        Op::Invoke(_)
            | Op::ConstClass
            | Op::FilledNewArray
            | Op::Return(Kind::Reference)
            | Op::ArrayPut(Storage::Object)
            | Op::InstancePut(Storage::Object)
            | Op::StaticPut(Storage::Object)
    )
}
