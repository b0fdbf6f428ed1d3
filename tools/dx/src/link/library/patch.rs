//! Merges the kernel's patches into library classes. The build has checked that they fit.

use std::sync::LazyLock;

use dexfmt::AccessFlags;
use dexfmt::model::{
    Annotation, FieldRef, Member, Method, MethodHandle, MethodRef, Proto, Str, Type, Value,
};
use rustc_hash::FxHashMap;

use super::archive;
use crate::link::loaded::{Loaded, Source};
use crate::stack::{Body, Constant, Insn};

/// The flags that describe a body rather than a declaration.
const BODY_FLAGS: AccessFlags = AccessFlags::NATIVE
    .union(AccessFlags::ABSTRACT)
    .union(AccessFlags::SYNCHRONIZED)
    .union(AccessFlags::DECLARED_SYNCHRONIZED)
    .union(AccessFlags::TRANSPARENT);

static TARGETS: LazyLock<FxHashMap<Type, Type>> = LazyLock::new(|| {
    let types =
        |(patch, target)| (Type::from_internal_name(patch), Type::from_internal_name(target));
    archive::patches().map(types).collect()
});

pub fn is_patch(ty: Type) -> bool {
    TARGETS.contains_key(&ty)
}

/// `patch` has been through [`rename_declarations`].
pub fn merge(target: &mut Loaded, patch: Loaded) {
    let replaces_initializer = mark(&patch.class.annotations, "Patch")
        .is_some_and(|patch| element(patch, "replacesInitializer") == Some(&Value::Boolean(true)));
    if replaces_initializer {
        remove_initializer(target, &patch);
    }
    for mut field in patch.class.fields {
        let is_substitute = mark(&field.annotations, "Substitute").is_some();
        field.annotations.clear();
        match target.class.fields.iter_mut().find(|old| old.id == field.id) {
            Some(old) if is_substitute => *old = field,
            Some(_) => {}
            None => {
                // The kernel needs no access, and the program must have none.
                field.access -= AccessFlags::PUBLIC | AccessFlags::PROTECTED;
                field.access |= AccessFlags::SYNTHETIC;
                target.class.fields.push(field);
            }
        }
    }
    // Originals are taken before a substitute replaces them.
    let mut methods: Vec<_> = patch.class.methods.into_iter().zip(patch.sources).collect();
    methods.sort_by_key(|(method, _)| mark(&method.annotations, "Original").is_none());
    for (method, source) in methods {
        merge_method(target, method, source);
    }
}

/// Takes with it the constants that only it would have set, so that none is read as zero.
fn remove_initializer(target: &mut Loaded, patch: &Loaded) {
    target.remove_methods(|method| method.id.name == "<clinit>");
    target.class.fields.retain(|field| {
        !field.access.contains(AccessFlags::STATIC | AccessFlags::FINAL)
            || field.value.is_some()
            || !field.id.ty.is_reference()
            || patch.class.fields.iter().any(|alias| alias.id == field.id)
    });
}

fn merge_method(target: &mut Loaded, mut method: Method, source: Source) {
    let annotations = std::mem::take(&mut method.annotations);
    let find = |mark: &Annotation| match element(mark, "value") {
        Some(&Value::String(name)) => target.position(name, method.id.proto),
        _ => target.position(method.id.name, method.id.proto),
    };
    if let Some(substitute) = mark(&annotations, "Substitute") {
        if let Some(index) = find(substitute) {
            let old = &mut target.class.methods[index];
            old.access = (old.access - BODY_FLAGS) | (method.access & BODY_FLAGS);
            target.sources[index] = source;
        }
    } else if let Some(index) = mark(&annotations, "Original").and_then(find) {
        method.access =
            (method.access - BODY_FLAGS) | (target.class.methods[index].access & BODY_FLAGS);
        target.add_method(method, target.sources[index].clone());
    } else if let Some(alias) = mark(&annotations, "Alias") {
        if let Some(index) = find(alias) {
            target.class.methods[index].access |= method.access & AccessFlags::TRANSPARENT;
        }
    } else if !(method.id.name == "<init>" && method.id.proto.parameters.is_empty()) {
        method.access.set(AccessFlags::SYNTHETIC, method.id.name != "<clinit>");
        target.add_method(method, source);
    }
}

fn mark<'a>(annotations: &'a [Annotation], name: &str) -> Option<&'a Annotation> {
    annotations
        .iter()
        .find(|found| found.body.ty.internal_name().strip_prefix("fulmar/link/") == Some(name))
}

/// Removes the mark of this name, and says whether there was one.
fn take_mark(annotations: &mut Vec<Annotation>, name: &str) -> bool {
    let taken = mark(annotations, name).map(|mark| mark.body.ty);
    annotations.retain(|annotation| Some(annotation.body.ty) != taken);
    taken.is_some()
}

fn element<'a>(annotation: &'a Annotation, name: &str) -> Option<&'a Value> {
    annotation.body.elements.iter().find(|element| element.0 == name).map(|element| &element.1)
}

/// Makes a kernel class's members speak of targets instead of patches, and turns the marks that
/// are for the VM into flags.
pub fn rename_declarations(loaded: &mut Loaded) {
    let is_mark =
        |annotation: &Annotation| annotation.body.ty.internal_name().starts_with("fulmar/link/");
    loaded.class.annotations.retain(is_mark);
    for field in &mut loaded.class.fields {
        field.id = rename_field(field.id);
        field.annotations.retain(is_mark);
        field.access.set(AccessFlags::STABLE, take_mark(&mut field.annotations, "Stable"));
    }
    for method in &mut loaded.class.methods {
        method.id = rename_method(method.id);
        method.annotations.retain(is_mark);
        let is_transparent = take_mark(&mut method.annotations, "Transparent");
        method.access.set(AccessFlags::TRANSPARENT, is_transparent);
    }
    loaded.reindex();
}

/// The same for a kernel method's code.
///
/// Its line numbers go too: they would be shown beside the name of the target's source file.
pub fn rename_code(body: &mut Body) {
    body.insns.retain(|insn| !matches!(insn, Insn::Line(_)));
    for insn in &mut body.insns {
        match insn {
            Insn::GetField(field)
            | Insn::PutField(field)
            | Insn::GetStatic(field)
            | Insn::PutStatic(field) => {
                *field = rename_field(*field);
            }
            Insn::Invoke(_, method) => *method = rename_method(*method),
            Insn::New(ty) | Insn::NewArray(ty, _) | Insn::CheckCast(ty) | Insn::InstanceOf(ty) => {
                *ty = rename(*ty);
            }
            Insn::Push(constant) => rename_constant(constant),
            Insn::InvokeDynamic(site) => {
                site.ty = rename_proto(site.ty);
                site.arguments.iter_mut().for_each(rename_constant);
            }
            _ => {}
        }
    }
}

fn rename_constant(constant: &mut Constant) {
    match constant {
        Constant::Class(ty) => *ty = rename(*ty),
        Constant::MethodType(proto) => *proto = rename_proto(*proto),
        Constant::MethodHandle(MethodHandle { member: Member::Method(method), .. }) => {
            *method = rename_method(*method);
        }
        _ => {}
    }
}

fn rename(ty: Type) -> Type {
    match ty.component() {
        Some(component) => rename(component).array_of(),
        None => TARGETS.get(&ty).copied().unwrap_or(ty),
    }
}

fn rename_proto(proto: Proto) -> Proto {
    let parameters: Vec<_> = proto.parameters.iter().copied().map(rename).collect();
    Proto::new(rename(proto.return_type), &parameters)
}

fn rename_field(field: FieldRef) -> FieldRef {
    FieldRef::new(rename(field.class), field.name, rename(field.ty))
}

fn rename_method(method: MethodRef) -> MethodRef {
    // javac numbers the lambdas of a patch and of its target alike.
    let name = match is_patch(method.class) && method.name.as_str().starts_with("lambda$") {
        true => Str::new(&format!("{}$patch", method.name)),
        false => method.name,
    };
    MethodRef::new(rename(method.class), name, rename_proto(method.proto))
}
