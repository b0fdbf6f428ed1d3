//! Describes a class to reflection: what there is to know beyond its members' names and types.
//!
//! Dex could hold this as annotations, but it sorts them, their elements and a class's members, and
//! programs see the order. The kernel's `fulmar.reflect.Metadata` travels with the file, so this
//! format is no part of the VM's interface.
//!
//! A description is one [`record`], whose lists hold those of the members. It refers to nothing
//! outside its class and has no offsets, so that it compresses well and changes only with its class.

mod annotation;
mod record;
pub mod serial_version;
pub mod system;
mod text;

use dexfmt::Visibility;
use dexfmt::model::{Annotation, Class, Field, Method, Str, Type, Value};

use annotation::Constants;
use record::{Entry, list, number, record};
use system::{element, elements};
use text::Abbreviations;

/// As `String.hashCode` of the class's name.
pub fn hash_code(ty: Type) -> i32 {
    string_hash_code(&ty.binary_name())
}

/// As `String.hashCode` computes it.
pub fn string_hash_code(text: &str) -> i32 {
    text.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

/// Which of a class's members must be listed in the order of their declaration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ordered {
    Nothing,
    Fields,
    Members,
}

/// All the annotations that the class has, and the order of its members. `None` if there is nothing
/// to say.
pub fn describe(class: &Class, ordered: Ordered) -> Option<Vec<u8>> {
    let names = Abbreviations::of(class.ty);
    let description = Writer { class, names, constants: Constants::default() }.class(ordered);
    (description != record::EMPTY).then_some(description)
}

type Contents = Option<Vec<u8>>;

struct Writer<'a> {
    class: &'a Class,
    names: Abbreviations,
    constants: Constants,
}

impl Writer<'_> {
    fn class(mut self, ordered: Ordered) -> Vec<u8> {
        let (class, own) = (self.class, &self.class.annotations);
        let supertypes = class.superclass.iter().chain(&class.interfaces).copied();
        let mut entries = Vec::from(self.declaration(own, supertypes));
        entries.extend(self.enclosure());

        let field_ids = class.fields.iter().map(|field| field.id);
        let fields = class.fields.iter().map(|field| self.field(field)).collect();
        let (field_order, fields) = members(field_ids, fields, ordered != Ordered::Nothing);
        let method_ids = class.methods.iter().map(|method| method.id);
        let methods = class.methods.iter().map(|method| self.method(method)).collect();
        let (method_order, methods) = members(method_ids, methods, ordered == Ordered::Members);
        let components = self.components();

        let attribute = |name, key| self.value(element(own, name, key));
        entries.extend([
            (Entry::Name, attribute("InnerClass", "name")),
            (Entry::Modifiers, attribute("InnerClass", "accessFlags")),
            (Entry::Omitted, attribute("Omitted", "value")),
            (Entry::NestHost, attribute("NestHost", "host")),
            (Entry::FieldOrder, field_order),
            (Entry::MethodOrder, method_order),
            (Entry::Fields, fields),
            (Entry::Methods, methods),
            (Entry::MemberClasses, attribute("MemberClasses", "value")),
            (Entry::NestMembers, attribute("NestMembers", "classes")),
            (Entry::Constants, self.constants.write(&self.names)),
            (Entry::SerialVersion, attribute("SerialVersion", "value")),
            (Entry::PermittedSubclasses, attribute("PermittedSubclasses", "value")),
            (Entry::RecordComponents, components),
        ]);
        record(entries)
    }

    /// What a class, a field and a method all may have.
    fn declaration(
        &mut self,
        own: &[Annotation],
        erasure: impl IntoIterator<Item = Type>,
    ) -> [(Entry, Contents); 3] {
        let on_types = element(own, "TypeAnnotations", "value");
        [
            (Entry::Signature, self.signature(own, erasure)),
            (Entry::Annotations, self.constants.annotations(own)),
            (Entry::TypeAnnotations, self.constants.type_annotations(on_types)),
        ]
    }

    /// The class that a member class is in, or else the place of a local or anonymous one.
    fn enclosure(&self) -> Vec<(Entry, Contents)> {
        let own = &self.class.annotations;
        let text = |text| Some(self.names.text(text));
        if let Some(Value::Method(method)) = element(own, "EnclosingMethod", "value") {
            return vec![
                (Entry::EnclosingClass, text(method.class.0)),
                (Entry::EnclosingMethod, text(method.name)),
                (Entry::Descriptor, text(Str::new(&method.proto.to_string()))),
            ];
        }
        let Some(&Value::Type(outer)) = element(own, "EnclosingClass", "value") else {
            return Vec::new();
        };
        // Dex does not tell a member from a class in an initialiser, but their names do.
        let as_member = |name| format!("{}${name}", outer.internal_name());
        let entry = match element(own, "InnerClass", "name") {
            Some(Value::String(name)) if self.class.ty.internal_name() == as_member(name) => {
                Entry::DeclaringClass
            }
            _ => Entry::EnclosingClass,
        };
        vec![(entry, text(outer.0))]
    }

    fn field(&mut self, field: &Field) -> Vec<u8> {
        let own = &field.annotations;
        let modifiers = (Entry::Modifiers, self.value(element(own, "Modifiers", "value")));
        record(self.declaration(own, [field.id.ty]).into_iter().chain([modifiers]))
    }

    fn method(&mut self, method: &Method) -> Vec<u8> {
        let (own, proto) = (&method.annotations, method.id.proto);
        let default = match element(&self.class.annotations, "AnnotationDefault", "value") {
            Some(Value::Annotation(all)) => all.elements.iter().find(|it| it.0 == method.id.name),
            _ => None,
        };
        let [names, flags] =
            ["names", "accessFlags"].map(|list| elements(own, "MethodParameters", list));
        let parameters = names.iter().zip(flags).map(|(name, flags)| {
            let flags = self.value(Some(flags)).filter(|bits| !bits.is_empty());
            record([(Entry::Name, self.value(Some(name))), (Entry::Modifiers, flags)])
        });
        let parameters = list(parameters.collect());
        let on_parameters = self.constants.parameter_annotations(&method.parameter_annotations);
        let entries = [
            (Entry::Modifiers, self.value(element(own, "Modifiers", "value"))),
            (Entry::Exceptions, self.value(element(own, "Throws", "value"))),
            (Entry::Parameters, parameters),
            (Entry::ParameterAnnotations, on_parameters),
            (Entry::DefaultValue, default.map(|default| self.constants.value(&default.1))),
        ];
        let erasure = proto.parameters.iter().copied().chain([proto.return_type]);
        record(self.declaration(own, erasure).into_iter().chain(entries))
    }

    fn components(&mut self) -> Contents {
        let own = &self.class.annotations;
        let on_types = elements(own, "ComponentTypeAnnotations", "value");
        let components = system::record_components(own).into_iter().enumerate();
        let records = components.map(|(index, component)| {
            record([
                (Entry::Name, Some(self.names.text(component.name))),
                (Entry::Signature, self.signature(&component.annotations, [component.ty])),
                (Entry::Annotations, self.constants.annotations(&component.annotations)),
                (Entry::Descriptor, Some(self.names.text(component.ty.0))),
                (Entry::TypeAnnotations, self.constants.type_annotations(on_types.get(index))),
            ])
        });
        list(records.collect())
    }

    fn signature(&self, own: &[Annotation], erasure: impl IntoIterator<Item = Type>) -> Contents {
        system::signature(own).map(|text| self.names.signature(Str::new(&text), erasure))
    }

    /// A string, a number, a type's descriptor or a run of descriptors.
    fn value(&self, value: Option<&Value>) -> Contents {
        match *value? {
            Value::String(text) | Value::Type(Type(text)) => Some(self.names.text(text)),
            Value::Int(bits) => Some(number(bits.cast_unsigned().into())),
            Value::Long(bits) => Some(number(bits.cast_unsigned())),
            Value::Array(ref types) => {
                Some(types.iter().filter_map(|ty| self.value(Some(ty))).flatten().collect())
            }
            _ => None,
        }
    }
}

/// The order in which members were declared, and their records in the order that the dex writer
/// gives them. Members that have something to show keep their order too.
fn members<T: Ord + Copy>(
    ids: impl Iterator<Item = T> + Clone,
    records: Vec<Vec<u8>>,
    is_ordered: bool,
) -> (Contents, Contents) {
    if !is_ordered && records.iter().all(|record| *record == record::EMPTY) {
        return (None, None);
    }
    let mut sorted: Vec<_> = ids.clone().zip(records).collect();
    sorted.sort_unstable_by_key(|&(id, _)| id);
    let positions: Vec<_> = ids.map(|id| sorted.partition_point(|other| other.0 < id)).collect();
    while sorted.pop_if(|(_, last)| *last == record::EMPTY).is_some() {}
    (record::order(&positions), list(sorted.into_iter().map(|(_, record)| record).collect()))
}

fn is_visible(annotation: &&Annotation) -> bool {
    annotation.visibility == Visibility::Runtime
}
