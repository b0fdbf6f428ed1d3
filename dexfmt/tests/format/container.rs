//! The self-contained file.

use crate::limits::class_of_fields;
use crate::support::*;
use dexfmt::model::{Class, Item, Operand};
use dexfmt::packed::{Container, Graded};
use dexfmt::write::{Draft, Grade, Owner, Package, Plan, Resource, Written};
use dexfmt::{Error, Opcode, Packed, lift};
use proptest::prelude::*;

pub const INTERFACE: u32 = 3;

pub fn package() -> Package {
    let resource =
        |(name, text): (&str, &str)| Resource { name: name.into(), contents: text.into() };
    Package {
        interface_version: INTERFACE,
        resources: [("z", "first"), ("é/a", ""), ("a", "first"), ("z", "again")]
            .map(resource)
            .into(),
        descriptions: [("LA;".into(), b"described".to_vec())].into(),
    }
}

pub fn pack(package: &Package, classes: &[Class], plan: &Plan) -> Written {
    package.write(&Draft::new(classes).unwrap(), plan, |_, _| b"records".to_vec()).unwrap()
}

fn in_reserve(classes: &[Class]) -> Vec<u8> {
    pack(&package(), classes, &Plan::default()).bytes
}

pub fn graded(bytes: &[u8]) -> dexfmt::Result<Graded<'_>> {
    match Packed::open(bytes, INTERFACE)?.container {
        Container::Graded(container) => Ok(container),
        Container::Version1(_) => Err(Error::NotPacked),
    }
}

fn unpacked(bytes: &[u8]) -> Vec<Class> {
    lift::graded(&graded(bytes).unwrap()).unwrap().into_iter().map(|(class, _)| class).collect()
}

/// `Everything.smali`, less what the packer replaces or moves before it writes a file.
pub fn packable() -> Vec<Class> {
    let is_packable = |item: &Item| match item {
        Item::Insn(insn) => !matches!(
            insn.operand,
            Operand::Polymorphic(..)
                | Operand::Proto(_)
                | Operand::MethodHandle(_)
                | Operand::CallSite(_)
        ),
        other => matches!(other, Item::Label(_) | Item::Line(_)),
    };
    let mut classes = lifted(&EVERYTHING);
    for class in &mut classes {
        class.annotations.clear();
        for field in &mut class.fields {
            field.annotations.clear();
            field
                .value
                .take_if(|_| field.id.ty.is_reference() && field.id.ty != "Ljava/lang/String;");
        }
        for method in &mut class.methods {
            (method.annotations, method.parameter_annotations) = Default::default();
            let Some(code) = &mut method.code else { continue };
            code.items.retain(is_packable);
            code.parameter_names.clear();
        }
    }
    classes
}

#[test]
fn classes_are_the_same_in_every_grade() {
    let classes = packable();
    let methods = || classes.iter().flat_map(|class| &class.methods).map(|method| method.id);
    let plain = |methods| Plan {
        plain_classes: classes.iter().map(|class| class.ty).collect(),
        plain_methods: methods,
        ..Plan::default()
    };
    let plans = [
        Plan::default(),
        plain(methods().collect()),
        plain(methods().step_by(2).collect()),
        plain(Default::default()),
    ];
    for plan in plans {
        let bytes = pack(&package(), &classes, &plan).bytes;
        assert!(written(&unpacked(&bytes)) == written(&classes));
        assert_eq!(graded(&bytes).unwrap().dex.class_count(), plan.plain_classes.len());
        dexdump_accepts(&bytes);
    }
}

/// Each has a few methods, which name the class before it.
fn many_classes(count: usize) -> Vec<Class> {
    let numbered = |number: usize| {
        let mut class = class(&format!("Lp/Class{number};"));
        for name in ["a", "b", "c"] {
            let callee =
                method_ref(format!("Lp/Class{};", number.saturating_sub(1)).as_str(), name);
            let text = format!("{name} of class number {}", number * 7919);
            let body = code([
                Item::Line(number as u32),
                insn(Opcode::ConstString, [0], Operand::String(text.as_str().into())),
                insn(Opcode::InvokeStatic, [], Operand::Method(callee)),
                bare(Opcode::ReturnVoid),
            ]);
            let method = class_with(body).methods.remove(0);
            class.methods.push(dexfmt::model::Method { id: method_ref(class.ty, name), ..method });
        }
        class
    };
    (0..count).map(numbered).collect()
}

#[test]
fn a_program_may_outgrow_a_dex_file_and_two_byte_ids() {
    let mut classes = many_classes(23_000);
    classes.extend([class_of_fields("LA;", 40_000), class_of_fields("Lz;", 40_000)]);
    let (mut expected, mut found) = (classes.clone(), unpacked(&in_reserve(&classes)));
    // With this many strings the draft needs the wide instruction, and the reserve keeps each width.
    let methods = found.iter_mut().flat_map(|class| &mut class.methods);
    for item in methods.flat_map(|method| &mut method.code).flat_map(|code| &mut code.items) {
        if let Item::Insn(insn) = item
            && insn.opcode == Opcode::ConstStringJumbo
        {
            insn.opcode = Opcode::ConstString;
        }
    }
    expected.sort_by_key(|class| class.ty);
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.chunks(1000).zip(expected.chunks(1000)) {
        assert!(written(found) == written(expected));
    }
}

#[test]
fn one_more_class_changes_few_blocks() {
    let mut classes = many_classes(1000);
    let before = in_reserve(&classes);
    classes.push(class("Lp/Class500a;"));
    let after = in_reserve(&classes);
    let known: std::collections::HashSet<_> = before.windows(32).collect();
    let new = after.chunks(32).filter(|chunk| !known.contains(chunk)).count() * 32;
    assert!(new < after.len() / 5, "{new} of {} bytes", after.len());
}

#[test]
fn resources_and_descriptions_are_found() {
    let bytes = in_reserve(&[class("LA;")]);
    let container = graded(&bytes).unwrap();
    let (resources, mut blocks) = (container.resources().unwrap(), container.expander(None));
    let mut read = |name: &str, earlier| {
        resources
            .find(name.as_bytes(), earlier)
            .map(|it| resources.whole(&mut blocks, it).unwrap().into_owned())
    };
    assert_eq!(
        [read("z", 0), read("z", 1), read("z", 2)],
        [Some("first".into()), Some("again".into()), None]
    );
    assert_eq!([read("é/a", 0), read("y", 0)], [Some(Vec::new()), None]);
    assert_eq!(lift::graded(&container).unwrap()[0].1, b"described");
    assert_eq!(container.prepared, b"records");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_part_of_a_resource_can_be_read(size in 0..100_000usize, ends: [prop::sample::Index; 2]) {
        let contents: Vec<_> = (0..size).map(|at| (at * at / 97) as u8).collect();
        let resources = vec![Resource { name: "r".into(), contents: contents.clone() }];
        let bytes = pack(&Package { resources, ..package() }, &[], &Plan::default()).bytes;
        let container = graded(&bytes).unwrap();
        let (resources, mut blocks) = (container.resources().unwrap(), container.expander(None));
        let (index, [a, b]) = (resources.find(b"r", 0).unwrap(), ends.map(|end| end.index(size + 1)));
        let mut part = vec![0; a.abs_diff(b)];
        resources.read(&mut blocks, index, a.min(b), &mut part).unwrap();
        prop_assert!(part == contents[a.min(b)..a.max(b)]);
        prop_assert!(resources.read(&mut blocks, index, size, &mut [0]).is_err());
    }
}

#[test]
fn the_shares_add_up_to_the_file() {
    let plan = Plan { plain_classes: vec!["Lp/Class0;".into()], ..Plan::default() };
    let Written { bytes, shares } = pack(&package(), &many_classes(2), &plan);
    assert_eq!(shares.iter().map(|share| share.bytes).sum::<usize>(), bytes.len());
    let grades =
        |owner| Vec::from_iter(shares.iter().filter(|it| it.owner == owner).map(|it| it.grade));
    assert_eq!(grades(Owner::Class("Lp/Class0;".into())), [Grade::Plain, Grade::Reserve]);
    assert_eq!(grades(Owner::Class("Lp/Class1;".into())), [Grade::Reserve]);
    assert_eq!(grades(Owner::Resource(3)), [Grade::Reserve]);
}

#[test]
fn it_opens_inside_a_larger_file() {
    let bundle = [&[0xff; 64], &in_reserve(&[class("LA;")])[..], b"trailer"].concat();
    assert_eq!(unpacked(&bundle[64..]), [class("LA;")]);
}

#[test]
fn a_newer_file_is_refused_with_both_versions() {
    assert_eq!(
        Packed::open(&in_reserve(&[]), INTERFACE - 1).err().unwrap().to_string(),
        "needs a newer VM: its library interface version is 3, and this VM knows up to 2"
    );
}

#[test]
fn plain_dex_is_told_from_a_packed_file() {
    assert_eq!(Packed::open(&written(&[class("LA;")]), INTERFACE).err(), Some(Error::NotPacked));
}
