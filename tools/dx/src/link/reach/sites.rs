//! Works out what each reflective call of the program is given, and keeps what it can find.
//!
//! Where the class is known, that settles it. Otherwise the call is *blind*, and is noted for the
//! passes over all classes: `program`, `subjects` and `class_names`.

use dexfmt::Op;
use dexfmt::model::{Insn, MethodRef, Operand, Type};

use super::flow::{Classes, Name, Place, Producer};
use super::invocations::{Blind, Invocation, Search};
use super::lookups::Lookup;
use super::{API, OrderedSet, Reach};
use crate::link::reasons::{Node, Reason};
use crate::types::{OBJECT, STRING};

const CLASS: &str = "Ljava/lang/Class;";
const CLASSES: &str = "[Ljava/lang/Class;";
const ARGUMENTS: &str = "[Ljava/lang/Object;";

#[derive(Default)]
pub struct Sites {
    /// The methods that have reflective calls.
    pub methods: OrderedSet<MethodRef>,
    /// What any code does blindly. It all counts for the input classes.
    pub all_blind: Blind,
    /// The part that is not speculative, which counts for the library's too.
    pub blind: Blind,
}

impl Sites {
    pub fn extent(&self) -> usize {
        self.all_blind.extent() + self.blind.extent()
    }
}

impl Reach<'_> {
    pub(super) fn follow_sites(&mut self) {
        self.index_flows();
        let is_site =
            |insn: &Insn| matches!(insn.operand, Operand::Method(it) if Lookup::of(it).is_some());
        let mut sites = Vec::new();
        for method in self.sites.methods.clone() {
            for place in self.places(method, is_site) {
                if let (Op::Invoke(kind), Some(callee)) = (place.op(), place.callee()) {
                    sites.extend(self.lookup_by(kind, callee).map(|it| (place, callee, it)));
                }
            }
        }
        // What a look-up keeps depends on the invocations, and on which libraries are reflectors.
        sites.sort_by_key(|site| match site.2 {
            Lookup::Invocation | Lookup::Construction => 0,
            Lookup::Constructor => 1,
            Lookup::Method => 2,
            _ => 3,
        });
        for (place, callee, lookup) in sites {
            self.reason = Reason::Rule("reflection".into(), Some(Node::Method(place.method)));
            match lookup {
                Lookup::Class => self.follow_class_lookup(&place),
                Lookup::Initializer => {
                    self.class_operand(&place).exact.into_iter().for_each(|ty| self.initialize(ty))
                }
                Lookup::Field => self.follow_field_lookup(&place, callee),
                Lookup::Constructor => self.follow_constructor_lookup(&place, callee),
                Lookup::Method | Lookup::Accessors | Lookup::Dispatcher => {
                    self.follow_method_lookup(&place, callee, lookup)
                }
                Lookup::Proxy => {
                    let operand = place.operand_of(CLASSES).unwrap_or_default();
                    let interfaces = self.class_elements(&place, operand);
                    self.note_proxy(place.method, interfaces);
                }
                Lookup::Invocation if self.runs_known_method(&place) => {}
                Lookup::Invocation | Lookup::Construction => self.follow_invocation(&place, lookup),
            }
        }
    }

    fn class_operand(&mut self, place: &Place) -> Classes {
        place.operand_of(CLASS).map_or_else(Classes::unknown, |it| self.class_values(place, it))
    }

    /// The lengths of an array operand. `None` stands for any.
    fn arities(&mut self, place: &Place, array: &str) -> Vec<Option<usize>> {
        let lengths = place.operand_of(array).and_then(|operand| self.lengths(place, operand));
        lengths.map_or(vec![None], |lengths| lengths.into_iter().map(Some).collect())
    }

    /// Whether the `Method` was found by a constant name, or is one that was called on a proxy.
    fn runs_known_method(&mut self, place: &Place) -> bool {
        let operand = place.operand_of("Ljava/lang/reflect/Method;").unwrap_or_default();
        self.producers(place, operand).into_iter().all(|producer| match producer {
            Producer::Insn(it)
                if it.calls("java/lang/Class", &["getMethod", "getDeclaredMethod"]) =>
            {
                self.names(&it, 1).iter().all(Name::is_exact)
            }
            Producer::Insn(it) => it.op() == Op::Const,
            Producer::Caller(method) => self.is_invocation_handler(method),
            _ => false,
        })
    }

    fn is_invocation_handler(&mut self, method: MethodRef) -> bool {
        let handler = Type::new("Ljava/lang/reflect/InvocationHandler;");
        method.name == "invoke" && self.classes.ancestry(method.class).contains(&handler)
    }

    fn follow_invocation(&mut self, place: &Place, lookup: Lookup) {
        let receiver = place.operand_of(OBJECT);
        let has_receiver = receiver.is_none_or(|operand| !self.is_always_null(place, operand));
        for arity in self.arities(place, ARGUMENTS) {
            self.note_invocation(place.method, lookup, Invocation { arity, has_receiver });
        }
    }

    fn note_invocation(&mut self, caller: MethodRef, lookup: Lookup, invocation: Invocation) {
        let counts = !self.is_speculative(caller);
        let blind = counts.then_some(&mut self.sites.blind.invocations);
        for invocations in blind.into_iter().chain([&mut self.sites.all_blind.invocations]) {
            match lookup {
                Lookup::Construction => invocations.of_constructors.insert(invocation),
                _ => invocations.of_methods.insert(invocation),
            };
        }
    }

    /// Notes that `getDeclaredFields` or the like lists private members too.
    fn note_listing(
        &mut self,
        callee: MethodRef,
        classes: &Classes,
        lookup: Lookup,
        is_named: bool,
    ) {
        if is_named || !callee.name.as_str().starts_with("getDeclared") {
            return;
        }
        let facts = &mut self.reflection;
        if !classes.are_exact() {
            facts.declared.add(lookup);
        }
        for &class in &classes.exact {
            for &ty in self.classes.ancestry(class).iter() {
                facts.declared_in.entry(ty).or_default().add(lookup);
            }
        }
    }

    /// What a binder gets from the library by itself is for its own use, and no data.
    pub(super) fn is_in_binder(&self, place: &Place) -> bool {
        self.sites.blind.is_binder() && self.is_reflector(place.method.class)
    }

    fn member_names(&mut self, place: &Place) -> OrderedSet<Name> {
        let operand = place.operand_of(STRING);
        operand.map_or_else(|| OrderedSet::from_iter([Name::ANY]), |it| self.names(place, it))
    }

    fn follow_field_lookup(&mut self, place: &Place, callee: MethodRef) {
        self.reflection.inspects_fields = true;
        let (classes, names) = (self.class_operand(place), self.member_names(place));
        self.note_listing(callee, &classes, Lookup::Field, names.iter().all(Name::is_exact));
        for class in classes.exact {
            let types =
                self.keep_static_fields(class, |name| names.iter().any(|it| it.matches(name)));
            if !self.is_in_binder(place) {
                types.into_iter().for_each(|ty| self.note_subject(ty));
            }
        }
    }

    fn follow_constructor_lookup(&mut self, place: &Place, callee: MethodRef) {
        self.reflection.inspects_methods = true;
        let classes = self.class_operand(place);
        self.note_listing(callee, &classes, Lookup::Constructor, false);
        let arities = match callee.name.as_str() {
            "newInstance" => vec![Some(0)],
            _ => self.arities(place, CLASSES),
        };
        // These two run what they find.
        if matches!(callee.name.as_str(), "newInstance" | "findConstructor") {
            let invocation = Invocation { arity: arities[0], has_receiver: true };
            self.note_invocation(place.method, Lookup::Construction, invocation);
        }
        if classes.is_unknown {
            self.sites.all_blind.constructs.get_or_insert(place.method);
            if self.note_blindness(place.method) {
                self.sites.blind.constructs.get_or_insert(place.method);
            }
        }
        for class in self.known_classes(&classes) {
            let is_library = self.is_library(class);
            if is_library && !classes.exact.contains(&class) && !self.is_api(class) {
                continue;
            }
            self.keep_methods(class, |method| {
                let arity = method.id.proto.parameters.len();
                method.id.name == "<init>"
                    && (!is_library || method.access.intersects(API))
                    && arities.iter().any(|it| it.is_none_or(|it| it == arity))
            });
        }
    }

    fn follow_method_lookup(&mut self, place: &Place, callee: MethodRef, lookup: Lookup) {
        let is_of_components = callee.name == "getAccessor";
        self.reflection.inspects_methods |= !is_of_components;
        let classes = match lookup {
            _ if is_of_components => Classes::instances_of(Type::new("Ljava/lang/Record;")),
            Lookup::Dispatcher if callee.class == "Ljava/beans/EventHandler;" => Classes::unknown(),
            _ => self.class_operand(place),
        };
        let (names, arities) = match lookup {
            Lookup::Method => (self.member_names(place), self.arities(place, CLASSES)),
            _ => (OrderedSet::from_iter([Name::ANY]), vec![is_of_components.then_some(0)]),
        };
        let is_named = names.iter().all(Name::is_exact);
        self.note_listing(callee, &classes, Lookup::Method, is_named);
        let makes_handle = lookup == Lookup::Method && callee.class != CLASS;
        if !is_named && makes_handle || lookup == Lookup::Dispatcher {
            self.note_invocation(place.method, Lookup::Invocation, Invocation::ANY);
        }
        let is_declared = makes_handle || callee.name.as_str().starts_with("getDeclared");
        let mut searches = Vec::new();
        for name in names {
            searches.extend(arities.iter().map(|&arity| Search {
                name: name.clone(),
                arity,
                is_declared,
            }));
        }
        if classes.is_unknown {
            searches.iter().for_each(|search| self.note_blind_search(place.method, search));
            let is_listing = place.operand_of(STRING).is_none();
            self.sites.blind.chooses_freely |= !is_named
                && !self.is_speculative(place.method)
                && (!is_listing || !self.is_reflector(place.method.class));
        }
        // A reflector treats the classes that it names as it does any other. A binder names them because
        // it has code of its own for them.
        if classes.is_unknown && self.is_reflector(place.method.class) {
            searches.retain(|search| search.name.is_exact());
            if !is_named && !self.sites.blind.is_binder() {
                classes.exact.iter().for_each(|&ty| self.note_named_subject(ty));
                classes.of_instances.iter().for_each(|&ty| self.note_subject(ty));
            }
        }
        let invocations = self.sites.all_blind.invocations.clone();
        for class in self.known_classes(&classes) {
            let is_exact = classes.exact.contains(&class);
            let kept = self.keep_inherited_methods(class, |method, is_accessible| {
                searches.iter().filter(|it| it.finds(method)).any(|it| match it.name {
                    Name::Exact(_) => is_accessible || is_exact,
                    Name::Computed { .. } => is_accessible && invocations.can_run(method),
                })
            });
            if !self.is_in_binder(place) {
                kept.into_iter().for_each(|method| self.note_results(method));
            }
        }
    }

    fn note_blind_search(&mut self, caller: MethodRef, search: &Search) {
        if let Name::Exact(name) = &search.name {
            self.program.method_names.entry(name.as_str().into()).or_insert(caller);
            self.subjects.method_names.entry(name.as_str().into()).or_insert(caller);
            return;
        }
        self.sites.all_blind.searches.entry(search.clone()).or_insert(caller);
        if self.note_blindness(caller) {
            self.sites.blind.searches.entry(search.clone()).or_insert(caller);
        }
    }

    fn known_classes(&mut self, classes: &Classes) -> OrderedSet<Type> {
        let bounds = classes.of_instances.iter().filter_map(|bound| self.usage.get(bound));
        let mut known = classes.exact.clone();
        known.extend(bounds.flat_map(|usage| &usage.instances));
        known.retain(|&ty| ty.descriptor().starts_with('L') && self.classes.load(ty).is_some());
        known
    }
}
