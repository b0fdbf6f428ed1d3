//! Checks each patch against this JDK, so that one that no longer fits fails the build and not a
//! user's program.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use cafebabe::attributes::{
    Annotation, AnnotationElementValue as Element, AttributeData, AttributeInfo,
};
use cafebabe::{ClassFile, FieldAccessFlags, MethodAccessFlags, ParseOptions};

use crate::jdk::Library;
use crate::kernel::Classes;

/// Returns each patch and its target, by their internal names.
pub fn check(classes: &Classes, library: &Library) -> Result<Vec<(String, String)>> {
    let files = classes.values().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    let kernel = files.iter().map(|bytes| parse(bytes)).collect::<Result<Vec<_>>>()?;
    let targets: BTreeMap<_, _> = kernel
        .iter()
        .filter_map(|class| Some((class.this_class.to_string(), target_of(class)?)))
        .collect();
    let mut faults = Vec::new();
    for patch in &kernel {
        let name = patch.this_class.to_string();
        let Some(target) = targets.get(&name) else { continue };
        let file = library.class_file(target);
        let bytes = fs::read(file.with_context(|| format!("{name}: the JDK has no {target}"))?)?;
        let found = compare(patch, &parse(&bytes)?, &targets);
        faults.extend(found.into_iter().map(|fault| format!("{name}: {fault}")));
    }
    ensure!(faults.is_empty(), "the kernel does not fit this JDK:\n{}", faults.join("\n"));
    Ok(targets.into_iter().collect())
}

pub fn parse(bytes: &[u8]) -> Result<ClassFile<'_>> {
    Ok(cafebabe::parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(false))?)
}

fn target_of(class: &ClassFile) -> Option<String> {
    let patch = annotation(&class.attributes, "Patch")?;
    match element(patch, "value").or(element(patch, "name"))? {
        Element::ClassLiteral { class_name } => {
            Some(class_name[1..class_name.len() - 1].to_owned())
        }
        Element::StringConstant(name) => Some(name.replace('.', "/")),
        _ => None,
    }
}

/// A field or a method.
struct Member<'a> {
    name: &'a str,
    descriptor: String,
    /// What decides the instructions that use it.
    kind: &'static str,
    attributes: &'a [AttributeInfo<'a>],
}

fn members<'a>(class: &'a ClassFile) -> impl Iterator<Item = Member<'a>> {
    let fields = class.fields.iter().map(|field| Member {
        name: &field.name,
        descriptor: format!(":{}", field.descriptor),
        kind: if field.access_flags.contains(FieldAccessFlags::STATIC) {
            "static"
        } else {
            "not static"
        },
        attributes: &field.attributes,
    });
    let methods = class.methods.iter().map(|method| Member {
        name: &method.name,
        descriptor: method.descriptor.to_string(),
        kind: match method.access_flags {
            _ if method.name == "<init>" => "a constructor",
            flags if flags.contains(MethodAccessFlags::STATIC) => "static",
            flags if flags.contains(MethodAccessFlags::PRIVATE) => "private and not static",
            _ => "neither private nor static",
        },
        attributes: &method.attributes,
    });
    fields.chain(methods)
}

fn compare(
    patch: &ClassFile,
    target: &ClassFile,
    targets: &BTreeMap<String, String>,
) -> Vec<String> {
    let existing: Vec<_> = members(target).collect();
    let replaces_initializer = annotation(&patch.attributes, "Patch")
        .is_some_and(|patch| is_set(patch, "replacesInitializer"));
    let fault = |member: Member| {
        let descriptor = targets.iter().fold(member.descriptor, |descriptor, (patch, target)| {
            descriptor.replace(&format!("L{patch};"), &format!("L{target};"))
        });
        let mark = ["Alias", "Substitute", "Original"]
            .into_iter()
            .find_map(|kind| Some((kind, annotation(member.attributes, kind)?)));
        let name = mark.and_then(|(_, mark)| name_in_target(mark)).unwrap_or(member.name);
        let found = existing.iter().find(|old| old.name == name && old.descriptor == descriptor);
        let fault = match (mark, found) {
            _ if name == "<clinit>" => {
                (!replaces_initializer).then_some("needs replacesInitializer")?.to_owned()
            }
            (None, Some(_)) if name.starts_with("lambda$") => return None,
            (None, Some(_)) if name == "<init>" && descriptor == "()V" => return None,
            (None, Some(_)) => "is in the target: mark it @Alias or @Substitute".to_owned(),
            (Some((_, mark)), None) if !is_set(mark, "optional") => "matches nothing".to_owned(),
            (Some((kind, _)), Some(old)) if kind != "Original" && old.kind != member.kind => {
                format!("must be {}, as it is in the target", old.kind)
            }
            _ => return None,
        };
        Some(format!("{name}{descriptor} {fault}"))
    };
    members(patch).filter_map(fault).collect()
}

pub fn annotation<'a>(attributes: &'a [AttributeInfo], name: &str) -> Option<&'a Annotation<'a>> {
    let descriptor = format!("Lfulmar/link/{name};");
    attributes.iter().find_map(|attribute| match &attribute.data {
        AttributeData::RuntimeVisibleAnnotations(all) => {
            all.iter().find(|found| found.type_descriptor.to_string() == descriptor)
        }
        _ => None,
    })
}

/// The name that a `@Substitute` or an `@Original` gives, if it gives one.
pub fn name_in_target<'a>(mark: &'a Annotation) -> Option<&'a str> {
    match element(mark, "value")? {
        Element::StringConstant(name) => Some(name),
        _ => None,
    }
}

fn element<'a>(annotation: &'a Annotation, name: &str) -> Option<&'a Element<'a>> {
    annotation.elements.iter().find(|element| element.name == name).map(|element| &element.value)
}

fn is_set(annotation: &Annotation, name: &str) -> bool {
    matches!(element(annotation, name), Some(Element::BooleanConstant(1)))
}
