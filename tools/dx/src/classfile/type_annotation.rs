//! Annotations on uses of types. Dex has no place for them, so they go only to the linker.
//!
//! Those of one declaration are an array. Each is itself an array: the bytes of its target and its
//! type path, as the class file has them, and then the annotation.

use anyhow::{Context, Result};
use dexfmt::model::{Annotation, Class, Value};

use super::{Attributes, ClassFile, find, nesting, system};

const ATTRIBUTE: &str = "RuntimeVisibleTypeAnnotations";
/// No kind of target has this number.
const INVALID_TARGET: i8 = -1;

impl<'a> ClassFile<'a> {
    /// The [`declaration`](Self::declaration), with `TypeAnnotations` on the class and its members,
    /// and with `ComponentTypeAnnotations` if it is a record.
    pub fn declaration_with_type_annotations(&self) -> Result<Class> {
        let mut class = self.declaration()?;
        let of = |attributes| -> Option<Annotation> {
            Some(system("TypeAnnotations", [("value", self.type_annotations(&attributes)?)]))
        };
        class.annotations.extend(of(self.class.attributes()));
        for (field, source) in class.fields.iter_mut().zip(self.class.fields()) {
            field.annotations.extend(of(source?.attributes()));
        }
        for (method, source) in class.methods.iter_mut().zip(&self.methods) {
            method.annotations.extend(of(source.attributes()));
        }
        let mut components = Vec::new();
        let record = find!(self, self.class.attributes(), Record);
        for component in record.into_iter().flat_map(|record| record.components()) {
            components.push(self.type_annotations(&component?.attributes()).unwrap_or(Value::Null));
        }
        if components.iter().any(|component| *component != Value::Null) {
            let elements = [("value", Value::Array(components))];
            class.annotations.push(system("ComponentTypeAnnotations", elements));
        }
        Ok(class)
    }

    /// Obfuscators leave these damaged. As in java, that troubles only a program that reads them.
    fn type_annotations(&self, attributes: &Attributes<'a>) -> Option<Value> {
        let content = self.raw_attributes(attributes.clone(), ATTRIBUTE).next()?.content();
        let damaged = |_| vec![Value::Array(vec![Value::Byte(INVALID_TARGET)])];
        Some(Value::Array(
            self.decode_type_annotations(attributes, content).unwrap_or_else(damaged),
        ))
    }

    fn decode_type_annotations(
        &self,
        attributes: &Attributes<'a>,
        content: &[u8],
    ) -> Result<Vec<Value>> {
        let table = find!(self, attributes, RuntimeVisibleTypeAnnotations).context(ATTRIBUTE)?;
        let targets = nesting::type_targets(content).context(ATTRIBUTE)?;
        let mut found = Vec::new();
        for (annotation, target) in table.annotations().into_iter().zip(targets) {
            let annotation = annotation?;
            let body = self.annotation_of(annotation.type_(), annotation.pairs())?;
            let target = target.iter().map(|&byte| Value::Byte(byte as i8));
            found.push(Value::Array(target.chain([Value::Annotation(body)]).collect()));
        }
        Ok(found)
    }
}
