//! Writes what reflection knows about classes beyond their members' names and types.
//!
//! Dex could hold this as annotations, but it sorts them, their elements and a class's members, and
//! programs see the order. The kernel's `fulmar.reflect.Metadata` travels with the file, so this
//! format is no part of the VM's interface.
//!
//! The resource starts with a count and then rows of a class name's hash code and its record, as
//! 32-bit words in order of hash. Every other item is a list: a count and that many numbers, in
//! LEB128. An item is known by its offset, 0 is an absent one, and equal items are shared.

mod annotation;
pub mod serial_version;
pub mod system;

use dexfmt::Visibility;
use dexfmt::model::{Annotation, Class, Method, Str, Type, Value};
use rustc_hash::FxHashMap;

use annotation::Constants;
use system::{element, elements};

pub const RESOURCE: &str = "fulmar/metadata";

/// Tells flags that are all clear from absent ones.
const IS_PRESENT: u32 = 1 << 16;
const INDEX_ROW: usize = 8;

/// As `String.hashCode` of the class's name.
pub fn hash_code(ty: Type) -> i32 {
    ty.binary_name()
        .encode_utf16()
        .fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

/// Which of a class's members must be listed in the order of their declaration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ordered {
    Nothing,
    Fields,
    Members,
}

/// Describes all the annotations that the classes have, and the order of their members.
pub fn write(classes: &[Class], ordered: impl Fn(&Class) -> Ordered) -> Vec<u8> {
    let mut sharing = FxHashMap::<i32, usize>::default();
    for class in classes {
        *sharing.entry(hash_code(class.ty)).or_default() += 1;
    }
    let is_described = |class: &&Class| {
        ordered(class) != Ordered::Nothing
            || !class.annotations.is_empty()
            || class.fields.iter().any(|field| !field.annotations.is_empty())
            || class.methods.iter().any(has_attributes)
    };
    let mut described: Vec<_> = classes.iter().filter(is_described).collect();
    described.sort_by_cached_key(|class| (hash_code(class.ty), class.ty));

    let mut index = (described.len() as u32).to_le_bytes().to_vec();
    let mut items = Items { start: index.len() + INDEX_ROW * described.len(), ..Items::default() };
    for class in described {
        let hash = hash_code(class.ty);
        let record = items.class(class, ordered(class), sharing[&hash] > 1);
        index.extend([hash.to_le_bytes(), record.to_le_bytes()].concat());
    }
    [index, items.bytes].concat()
}

fn has_attributes(method: &Method) -> bool {
    !method.annotations.is_empty() || !method.parameter_annotations.is_empty()
}

#[derive(Default)]
struct Items {
    /// The offset of `bytes` in the resource.
    start: usize,
    bytes: Vec<u8>,
    offsets: FxHashMap<Vec<u32>, u32>,
}

impl Items {
    fn list(&mut self, entries: impl IntoIterator<Item = u32>) -> u32 {
        *self.offsets.entry(entries.into_iter().collect()).or_insert_with_key(|entries| {
            let offset = self.start + self.bytes.len();
            for &number in [entries.len() as u32].iter().chain(entries) {
                _ = leb128::write::unsigned(&mut self.bytes, number.into());
            }
            offset as u32
        })
    }

    /// A list whose reader takes missing entries for 0.
    fn record(&mut self, entries: &[u32]) -> u32 {
        let length = entries.iter().rposition(|&entry| entry != 0).map_or(0, |last| last + 1);
        self.list(entries[..length].iter().copied())
    }

    fn text(&mut self, text: Str) -> u32 {
        self.list(text.mutf8().utf16().map(u32::from))
    }

    fn long(&mut self, bits: u64) -> u32 {
        self.record(&[bits as u32, (bits >> 32) as u32])
    }

    fn bytes(&mut self, bytes: Option<Vec<u8>>) -> u32 {
        bytes.map_or(0, |bytes| self.list(bytes.into_iter().map(u32::from)))
    }

    /// A string, a type's descriptor, a number or a list of those.
    fn value(&mut self, value: Option<&Value>) -> u32 {
        match value {
            Some(&(Value::String(text) | Value::Type(Type(text)))) => self.text(text),
            Some(&Value::Int(number)) => number as u32,
            Some(&Value::Long(number)) => self.long(number as u64),
            Some(Value::Array(values)) => {
                let entries: Vec<_> = values.iter().map(|value| self.value(Some(value))).collect();
                self.list(entries)
            }
            _ => 0,
        }
    }

    fn signature(&mut self, annotations: &[Annotation]) -> u32 {
        system::signature(annotations).map_or(0, |text| self.text(Str::new(&text)))
    }

    fn flags(&mut self, flags: Option<&Value>) -> u32 {
        if flags.is_some() { self.value(flags) | IS_PRESENT } else { 0 }
    }

    fn type_annotations(&mut self, own: &[Annotation], constants: &mut Constants) -> u32 {
        self.bytes(constants.type_annotations(element(own, "TypeAnnotations", "value")))
    }

    /// In the order of the constants of `Metadata.java`.
    fn class(&mut self, class: &Class, ordered: Ordered, shares_hash: bool) -> u32 {
        let own = &class.annotations;
        let mut constants = Constants::default();
        let (declaring_class, enclosing_method) = self.enclosure(class);
        let record = [
            if shares_hash { self.text(Str::new(&class.ty.binary_name())) } else { 0 },
            self.value(element(own, "Omitted", "value")),
            self.flags(element(own, "InnerClass", "accessFlags")),
            self.value(element(own, "InnerClass", "name")),
            self.value(element(own, "NestHost", "host")),
            self.fields(class, ordered != Ordered::Nothing, &mut constants),
            self.methods(class, ordered == Ordered::Members, &mut constants),
            self.signature(own),
            declaring_class,
            enclosing_method,
            self.bytes(constants.annotations(own)),
        ];
        let components = self.components(own, &mut constants);
        let type_annotations = self.type_annotations(own, &mut constants);
        let rest = [
            constants.write(self),
            self.value(element(own, "MemberClasses", "value")),
            self.value(element(own, "NestMembers", "classes")),
            self.value(element(own, "PermittedSubclasses", "value")),
            components,
            type_annotations,
            self.value(element(own, "SerialVersion", "value")),
        ];
        self.record(&[&record[..], &rest].concat())
    }

    /// The class that a member class is in, or else the place of a local or anonymous one.
    fn enclosure(&mut self, class: &Class) -> (u32, u32) {
        let own = &class.annotations;
        if let Some(Value::Method(method)) = element(own, "EnclosingMethod", "value") {
            let place = [method.class.0, method.name, Str::new(&method.proto.to_string())]
                .map(|text| self.text(text));
            return (0, self.list(place));
        }
        let Some(&Value::Type(outer)) = element(own, "EnclosingClass", "value") else {
            return (0, 0);
        };
        // Dex does not tell a member from a class in an initialiser, but their names do.
        let as_member = |name| format!("{}${name}", outer.internal_name());
        let is_member = match element(own, "InnerClass", "name") {
            Some(Value::String(name)) => class.ty.internal_name() == as_member(name),
            _ => false,
        };
        let outer = self.text(outer.0);
        if is_member { (outer, 0) } else { (0, self.list([outer])) }
    }

    fn fields(&mut self, class: &Class, is_ordered: bool, constants: &mut Constants) -> u32 {
        if !is_ordered && class.fields.iter().all(|field| field.annotations.is_empty()) {
            return 0;
        }
        let positions = positions(class.fields.iter().map(|field| field.id));
        let mut records = Vec::new();
        for (field, position) in class.fields.iter().zip(positions) {
            let own = &field.annotations;
            let record = [
                position,
                self.signature(own),
                0,
                self.bytes(constants.annotations(own)),
                self.flags(element(own, "Modifiers", "value")),
                self.type_annotations(own, constants),
            ];
            records.push(self.record(&record));
        }
        self.list(records)
    }

    fn methods(&mut self, class: &Class, is_ordered: bool, constants: &mut Constants) -> u32 {
        let defaults = match element(&class.annotations, "AnnotationDefault", "value") {
            Some(Value::Annotation(defaults)) => &defaults.elements[..],
            _ => &[],
        };
        if !is_ordered && defaults.is_empty() && !class.methods.iter().any(has_attributes) {
            return 0;
        }
        let positions = positions(class.methods.iter().map(|method| method.id));
        let mut records = Vec::new();
        for (method, position) in class.methods.iter().zip(positions) {
            let own = &method.annotations;
            let default = defaults.iter().find(|default| default.0 == method.id.name);
            let [names, flags] =
                ["names", "accessFlags"].map(|list| elements(own, "MethodParameters", list));
            let parameters: Vec<_> = names
                .iter()
                .zip(flags)
                .flat_map(|(name, flags)| [name.clone(), flags.clone()])
                .collect();
            let record = [
                position,
                self.signature(own),
                self.value(element(own, "Throws", "value")),
                self.bytes(constants.annotations(own)),
                self.flags(element(own, "Modifiers", "value")),
                self.type_annotations(own, constants),
                self.bytes(constants.parameter_annotations(&method.parameter_annotations)),
                self.bytes(default.map(|default| constants.value(&default.1))),
                self.value((!parameters.is_empty()).then_some(&Value::Array(parameters))),
            ];
            records.push(self.record(&record));
        }
        self.list(records)
    }

    fn components(&mut self, own: &[Annotation], constants: &mut Constants) -> u32 {
        let components = system::record_components(own);
        let mut records = Vec::new();
        let on_types = elements(own, "ComponentTypeAnnotations", "value");
        for (index, component) in components.iter().enumerate() {
            let record = [
                self.text(component.name),
                self.signature(&component.annotations),
                self.text(component.ty.0),
                self.bytes(constants.annotations(&component.annotations)),
                0,
                self.bytes(constants.type_annotations(on_types.get(index))),
            ];
            records.push(self.record(&record));
        }
        if records.is_empty() { 0 } else { self.list(records) }
    }
}

/// Where each member comes once the dex writer has sorted them.
fn positions<T: Ord + Copy>(members: impl Iterator<Item = T> + Clone) -> impl Iterator<Item = u32> {
    let mut sorted: Vec<_> = members.clone().collect();
    sorted.sort_unstable();
    members.map(move |member| sorted.partition_point(|&other| other < member) as u32)
}

fn is_visible(annotation: &&Annotation) -> bool {
    annotation.visibility == Visibility::Runtime
}
