//! Decides which annotations and attributes stay, and keeps the classes that they name.

use dexfmt::Visibility;
use dexfmt::model::{Annotation, Field, MethodRef, Symbol, Symbols, Type};

use super::Reach;
use super::gate::{self, Gate};
use crate::link::classes::{Loaded, Origin};
use crate::link::library::archive;
use crate::link::metadata::system;
use crate::link::reasons::{Node, Reason};
use crate::types::element_type;

const CLASS: &str = "Ljava/lang/Class;";

/// Each attribute, and the library method that reads it and needs the classes that it names.
const READERS: &[(&str, Gate)] = &[
    ("Signature", ("Lsun/reflect/generics/repository/AbstractRepository;", "<init>")),
    ("Throws", gate::METHODS),
    ("Throws", gate::CONSTRUCTORS),
    ("MethodParameters", ("Ljava/lang/reflect/Executable;", "getParameters0")),
    ("AnnotationDefault", gate::ANNOTATIONS),
    ("EnclosingClass", (CLASS, "getDeclaringClass0")),
    ("EnclosingClass", (CLASS, "getEnclosingMethod0")),
    ("EnclosingMethod", (CLASS, "getEnclosingMethod0")),
    ("MemberClasses", (CLASS, "getDeclaredClasses0")),
    ("NestHost", (CLASS, "getNestHost0")),
    ("NestMembers", (CLASS, "getNestMembers0")),
    ("PermittedSubclasses", (CLASS, "getPermittedSubclasses0")),
    ("Record", (CLASS, "getRecordComponents0")),
];

/// Attributes that answer simple questions, such as `isAnonymousClass`, without the classes that
/// they name.
const NESTING: &[&str] = &["InnerClass", "EnclosingClass", "EnclosingMethod"];

/// What an annotation is on.
#[derive(Clone, Copy, PartialEq)]
pub enum Annotated {
    Class,
    Member,
}

/// Which annotations reachable code can read.
pub struct Readable {
    runtime: bool,
    attributes: Vec<&'static str>,
    nesting: bool,
    library_members: bool,
}

impl Readable {
    pub fn includes(&self, annotation: &Annotation, origin: Origin, place: Annotated) -> bool {
        let is_library = origin == Origin::Library;
        match (annotation.visibility, system::attribute(annotation)) {
            _ if is_library && place == Annotated::Member && !self.library_members => false,
            // The verifier reads it too.
            (Visibility::System, Some("NestHost")) if !is_library => true,
            (Visibility::System, Some(name)) => {
                self.attributes.contains(&name) || self.nesting && NESTING.contains(&name)
            }
            (Visibility::Runtime, _) => {
                let package = || archive::package_of(annotation.body.ty.internal_name());
                self.runtime
                    && (!is_library || package().is_some_and(|package| package.is_exported))
            }
            _ => false,
        }
    }

    /// Reports the symbols that must be packed for an included annotation to be read.
    fn needs(&self, annotation: &Annotation, visit: &mut impl FnMut(Symbol)) {
        let alone = std::slice::from_ref(annotation);
        match system::attribute(annotation) {
            None => annotation.symbols(visit),
            Some(name) if !self.attributes.contains(&name) => {}
            Some("Signature") => {
                let classes = system::classes_in(&system::signature(alone).unwrap_or_default());
                classes.into_iter().map(Symbol::Type).for_each(visit);
            }
            // The components are also fields, with these types and signatures.
            Some("Record") => {
                for component in system::record_components(alone) {
                    component.annotations.symbols(visit);
                }
            }
            Some(_) => annotation.body.elements.iter().for_each(|element| element.1.symbols(visit)),
        }
    }
}

impl Reach<'_> {
    pub fn readable_annotations(&self) -> Readable {
        Readable {
            runtime: self.passes(gate::ANNOTATIONS),
            attributes: READERS
                .iter()
                .filter(|reader| self.passes(reader.1))
                .map(|reader| reader.0)
                .collect(),
            nesting: self.passes(gate::METADATA),
            library_members: self.reflection.inspects_methods,
        }
    }

    pub fn has_field(&self, owner: &Loaded, field: &Field) -> bool {
        owner.origin == Origin::Program
            || self.static_fields.contains(&field.id)
            || !field.is_static() && self.usage[&owner.class.ty].is_used
    }

    pub fn has_method(&self, method: MethodRef) -> bool {
        self.reached.contains(&method) || self.declared.contains(&method)
    }

    pub(super) fn keep_annotation_types(&mut self) {
        let readable = self.readable_annotations();
        for ty in self.observed() {
            let Some(loaded) = self.classes.get(ty) else { continue };
            let origin = loaded.origin;
            let fields = loaded.class.fields.iter().filter(|field| self.has_field(loaded, field));
            let methods = loaded.class.methods.iter().filter(|method| self.has_method(method.id));
            let on_members = (fields.flat_map(|field| &field.annotations))
                .chain(methods.flat_map(|method| {
                    method.parameter_annotations.iter().flatten().chain(&method.annotations)
                }))
                .filter(|annotation| readable.includes(annotation, origin, Annotated::Member));
            let on_class = loaded
                .class
                .annotations
                .iter()
                .filter(|annotation| readable.includes(annotation, origin, Annotated::Class));

            let mut named = Vec::new();
            for annotation in on_class.chain(on_members) {
                let is_inspected = origin == Origin::Program
                    || matches!(
                        system::attribute(annotation),
                        None | Some("AnnotationDefault" | "EnclosingClass")
                    );
                readable.needs(annotation, &mut |symbol| match symbol {
                    Symbol::Type(ty) => named.push((ty, is_inspected)),
                    Symbol::Field(constant) => named.push((constant.class, is_inspected)),
                    Symbol::Method(method) => named.push((method.class, is_inspected)),
                    _ => {}
                });
            }
            self.reason = Reason::Node(Node::Class(ty));
            named.into_iter().for_each(|(ty, is_inspected)| self.expose_optional(ty, is_inspected));
        }
    }

    /// Annotations often name classes that are rightly absent at run time.
    fn expose_optional(&mut self, ty: Type, is_inspected: bool) {
        let element = element_type(ty);
        if element.is_reference() && self.classes.load(element).is_some() {
            self.expose(ty, is_inspected);
        }
    }
}
