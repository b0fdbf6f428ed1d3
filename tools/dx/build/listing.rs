//! Lists the kernel's methods, for `cargo xtask coverage`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::Result;
use cafebabe::descriptors::{FieldDescriptor, FieldType, ReturnDescriptor};
use cafebabe::{MethodAccessFlags, MethodInfo};

use crate::kernel::Classes;
use crate::patches::{annotation, name_in_target, parse};

/// Each patch's target, by their internal names.
type Targets<'a> = BTreeMap<&'a str, &'a str>;

/// A line for each method: its source file, `substitute` or `other`, and its name as the VM logs it.
pub fn methods(classes: &Classes, patches: &[(String, String)]) -> Result<String> {
    let targets: Targets = patches.iter().map(|(patch, target)| (&**patch, &**target)).collect();
    let mut text = String::new();
    for (class, file) in classes {
        let outermost = class.split_once('$').map_or(&**class, |(outer, _)| outer);
        let owner = class_name(class, &targets);
        for method in &parse(&fs::read(file)?)?.methods {
            let (kind, name) = match annotation(&method.attributes, "Substitute") {
                Some(mark) => ("substitute", name_in_target(mark).unwrap_or(&method.name)),
                None if is_own_code(method) => ("other", &*method.name),
                None => continue,
            };
            let result = match &method.descriptor.return_type {
                ReturnDescriptor::Return(ty) => type_name(ty, &targets),
                ReturnDescriptor::Void => "void".to_owned(),
            };
            let parameters = method.descriptor.parameters.iter().map(|ty| type_name(ty, &targets));
            let parameters = parameters.collect::<Vec<_>>().join(", ");
            writeln!(text, "{outermost}.java\t{kind}\t{result} {owner}.{name}({parameters})")?;
        }
    }
    Ok(text)
}

/// False for declarations, for what javac made, and for a constructor that may only forbid instances.
fn is_own_code(method: &MethodInfo) -> bool {
    let is_declaration = |mark: &&str| annotation(&method.attributes, mark).is_some();
    let is_bare_constructor = method.name == "<init>" && method.descriptor.parameters.is_empty();
    !(["Alias", "Original"].iter().any(is_declaration)
        || is_bare_constructor
        || method
            .access_flags
            .intersects(MethodAccessFlags::ABSTRACT | MethodAccessFlags::SYNTHETIC))
}

fn class_name(internal_name: &str, targets: &Targets) -> String {
    targets.get(internal_name).unwrap_or(&internal_name).replace('/', ".")
}

fn type_name(ty: &FieldDescriptor, targets: &Targets) -> String {
    let element = match &ty.field_type {
        FieldType::Boolean => "boolean",
        FieldType::Byte => "byte",
        FieldType::Char => "char",
        FieldType::Short => "short",
        FieldType::Integer => "int",
        FieldType::Long => "long",
        FieldType::Float => "float",
        FieldType::Double => "double",
        FieldType::Object(class) => &class_name(class, targets),
    };
    element.to_owned() + &"[]".repeat(ty.dimensions.into())
}
