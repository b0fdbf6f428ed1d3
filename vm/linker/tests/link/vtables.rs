//! A vtable must give what the rules of selection do.

use dexfmt::AccessFlags;
use fulmar_linker::Host;
use fulmar_object::{Class, Method, Role};
use fulmar_resolution::{Declaration, Hierarchy};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::program::Program;

fn vtable(program: &Program, class: &str) -> Vec<String> {
    program.load(class).vtable().iter().map(|method| method.to_string()).collect()
}

#[test]
fn an_override_takes_the_place_of_what_it_overrides() {
    let program = Program::new(&[
        "interface I { public d()V }",
        "A { a()V, b()V, private p()V, static s()V, <init>()V }",
        "B extends A implements I { b()V, c()V }",
    ]);
    assert_eq!(vtable(&program, "A"), ["A.a", "A.b"]);
    assert_eq!(vtable(&program, "B"), ["A.a", "B.b", "B.c", "I.d"]);
}

#[test]
fn each_package_has_its_own_entry_for_a_package_private_method() {
    let program = Program::new(&[
        "public p/A { m()V }",
        "public q/B extends p/A { m()V }",
        "p/C extends q/B { m()V }",
    ]);
    assert_eq!(vtable(&program, "p/C"), ["p.C.m", "q.B.m"]);
}

#[derive(Default)]
struct Overridden(Vec<String>);

impl Host for Overridden {
    fn is_stack_full(&self) -> bool {
        false
    }

    fn blocking(&mut self, wait: &(dyn Fn() + Sync)) {
        wait();
    }

    fn note_overridden(&mut self, method: &'static Method) {
        self.0.push(method.to_string());
    }
}

#[test]
fn the_host_hears_once_of_each_method_that_is_overridden() {
    let program =
        Program::new(&["A { m()V, n()V }", "B extends A { m()V }", "C extends A { m()V }"]);
    let mut host = Overridden::default();
    for class in [b"LB;", b"LC;"] {
        program.linker.load_class(&mut host, class).unwrap();
    }
    assert_eq!(host.0, ["A.m"]);
}

/// Linked classes, with nothing taken from their vtables or their lists of all interfaces.
struct Definitions;

impl Hierarchy for Definitions {
    type Class = &'static Class;

    fn descriptor(&self, class: Self::Class) -> &[u8] {
        class.descriptor().0
    }

    fn access(&self, class: Self::Class) -> AccessFlags {
        class.access
    }

    fn superclass(&self, class: Self::Class) -> Option<Self::Class> {
        class.superclasses().next()
    }

    fn direct_interfaces(&self, class: Self::Class) -> impl Iterator<Item = Self::Class> {
        class.declared_interfaces().into_iter()
    }
}

const INTERFACES: [&str; 4] = ["I0", "I1", "I2", "I3"];
const CLASS_COUNT: usize = 5;

/// Some of the methods `m0` to `m19`. Each name is a case of its own in the same hierarchy.
fn members(modifiers: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::option::weighted(0.7, select(modifiers)), 20).prop_map(|methods| {
        let method =
            |(at, modifiers): (usize, Option<&str>)| Some(format!("{} m{at}()V,", modifiers?));
        format!("{{ {} }}", methods.into_iter().enumerate().filter_map(method).collect::<String>())
    })
}

/// Each may extend those before it.
fn interfaces() -> impl Strategy<Value = Vec<String>> {
    let interface = |at: usize| {
        let member = members(&["public", "public", "public abstract", "private", "public static"]);
        (subsequence(&INTERFACES[..at], 0..=at), member).prop_map(move |(supertypes, member)| {
            format!("public interface I{at} implements {} {member}", supertypes.join(" "))
        })
    };
    (0..INTERFACES.len()).map(interface).collect::<Vec<_>>()
}

/// A chain of classes in two packages: each one's name and line.
fn classes() -> impl Strategy<Value = Vec<(String, String)>> {
    let member =
        members(&["", "", "", "public", "protected", "private", "static", "public abstract"]);
    let class = (select(&["p", "q"][..]), subsequence(&INTERFACES[..], 0..=2), member);
    prop::collection::vec(class, CLASS_COUNT).prop_map(|classes| {
        let mut parent = "java/lang/Object".to_owned();
        let line = |(at, (package, interfaces, member)): (usize, (&str, Vec<&str>, String))| {
            let name = format!("{package}/C{at}");
            let (parent, interfaces) =
                (std::mem::replace(&mut parent, name.clone()), interfaces.join(" "));
            let line = format!("public {name} extends {parent} implements {interfaces} {member}");
            (name, line)
        };
        classes.into_iter().enumerate().map(line).collect()
    })
}

fn declaration(method: &'static Method) -> Declaration<&'static Class, &'static Method> {
    Declaration { class: method.class(), access: method.access, member: method }
}

/// Compares one call's entry with the rules.
fn check_call(receiver: &'static Class, resolved: &'static Method) -> Result<(), TestCaseError> {
    let declared = |class: &'static Class| {
        class.methods().iter().find(|method| method.name() == resolved.name()).map(declaration)
    };
    let (owner, call) = (resolved.class(), format!("{resolved} on {receiver}"));
    let found = fulmar_resolution::select(&Definitions, receiver, declaration(resolved), declared);
    let (expected, entry) = (found.method().unwrap().member, receiver.select(resolved));
    let agrees = match entry {
        None => owner.is_interface() && !expected.access.contains(AccessFlags::PUBLIC),
        Some(entry) if found.is_conflict() => entry.role() == Role::Conflict,
        Some(entry) if expected.is_abstract() => {
            entry.is_abstract() && entry.role() == Role::Declared
        }
        Some(entry) => entry == expected,
    };
    prop_assert!(agrees, "{call} runs {:?}, and not {expected}", entry.map(Method::to_string));
    // The JIT calls a method that is not overridden directly.
    let is_replaced = !owner.is_interface() && expected != resolved;
    prop_assert!(!is_replaced || resolved.state.is_overridden(), "{call}");
    Ok(())
}

proptest! {
    #![proptest_config(Config {
        cases: 50,
 max_shrink_iters: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_entry_is_what_the_rules_select(mut lines in interfaces(), classes in classes()) {
        lines.extend(classes.iter().map(|(_, line)| line.clone()));
        let program = Program::new(&lines);
        for receiver in classes.iter().map(|(name, _)| program.load(name)) {
            for owner in Definitions.lineage(receiver).chain(Definitions.all_interfaces(receiver)) {
                for method in owner.methods().iter().filter(|method| method.is_virtual()) {
                    check_call(receiver, method)?;
                }
            }
        }
    }
}
