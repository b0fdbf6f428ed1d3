//! Encodes annotations as class files do, so that the JDK's own parser reads them.

use dexfmt::model::{Annotation, EncodedAnnotation, Str, Value};

use super::is_visible;
use super::record::{Entry, list, number, record};
use super::text::Abbreviations;
use crate::link::OrderedSet;

#[derive(PartialEq, Eq, Hash)]
enum Constant {
    Text(Str),
    Bits(u64),
}

/// One class's constant pool.
#[derive(Default)]
pub struct Constants(OrderedSet<Constant>);

impl Constants {
    pub fn annotations(&mut self, annotations: &[Annotation]) -> Option<Vec<u8>> {
        annotations.iter().any(|annotation| is_visible(&annotation)).then(|| self.set(annotations))
    }

    pub fn parameter_annotations(&mut self, parameters: &[Vec<Annotation>]) -> Option<Vec<u8>> {
        let is_empty = !parameters.iter().flatten().any(|annotation| is_visible(&annotation));
        let sets = parameters.iter().flat_map(|annotations| self.set(annotations));
        (!is_empty).then(|| [parameters.len() as u8].into_iter().chain(sets).collect())
    }

    /// The argument is as `classfile/type_annotation.rs` describes.
    pub fn type_annotations(&mut self, annotations: Option<&Value>) -> Option<Vec<u8>> {
        let Some(Value::Array(annotations)) = annotations else { return None };
        let mut bytes = short(annotations.len());
        for annotation in annotations {
            let Value::Array(parts) = annotation else { continue };
            for part in parts {
                match part {
                    Value::Byte(target) => bytes.push(*target as u8),
                    Value::Annotation(body) => bytes.extend(self.annotation(body)),
                    _ => {}
                }
            }
        }
        Some(bytes)
    }

    fn set(&mut self, annotations: &[Annotation]) -> Vec<u8> {
        let visible: Vec<_> = annotations.iter().filter(is_visible).collect();
        let mut bytes = short(visible.len());
        visible.into_iter().for_each(|annotation| bytes.extend(self.annotation(&annotation.body)));
        bytes
    }

    fn annotation(&mut self, annotation: &EncodedAnnotation) -> Vec<u8> {
        let mut bytes = [self.text(annotation.ty.0), short(annotation.elements.len())].concat();
        for (name, value) in &annotation.elements {
            bytes.extend([self.text(*name), self.value(value)].concat());
        }
        bytes
    }

    pub fn value(&mut self, value: &Value) -> Vec<u8> {
        let (tag, contents) = match *value {
            Value::Boolean(truth) => (b'Z', self.bits(truth.into())),
            Value::Byte(number) => (b'B', self.bits(number.into())),
            Value::Short(number) => (b'S', self.bits(number.into())),
            Value::Char(unit) => (b'C', self.bits(unit.into())),
            Value::Int(number) => (b'I', self.bits(number.into())),
            Value::Long(number) => (b'J', self.bits(number)),
            Value::Float(bits) => (b'F', self.bits(bits.into())),
            Value::Double(bits) => (b'D', self.bits(bits as i64)),
            Value::String(text) => (b's', self.text(text)),
            Value::Type(ty) => (b'c', self.text(ty.0)),
            Value::Enum(field) => {
                (b'e', [self.text(field.class.0), self.text(field.name)].concat())
            }
            Value::Annotation(ref nested) => (b'@', self.annotation(nested)),
            Value::Array(ref values) => {
                let elements = values.iter().flat_map(|value| self.value(value));
                (b'[', short(values.len()).into_iter().chain(elements).collect())
            }
            // Only a dex file can say these. The parser refuses the tag.
            _ => (b'?', short(0)),
        };
        [vec![tag], contents].concat()
    }

    fn text(&mut self, text: Str) -> Vec<u8> {
        short(self.0.insert_full(Constant::Text(text)).0)
    }

    fn bits(&mut self, bits: i64) -> Vec<u8> {
        short(self.0.insert_full(Constant::Bits(bits as u64)).0)
    }

    pub fn write(&self, names: &Abbreviations) -> Option<Vec<u8>> {
        let contents = |constant: &Constant| match *constant {
            Constant::Text(text) => names.text(text),
            Constant::Bits(bits) => number(bits),
        };
        list(self.0.iter().map(|it| record([(Entry::Name, Some(contents(it)))])).collect())
    }
}

fn short(number: usize) -> Vec<u8> {
    (number as u16).to_be_bytes().to_vec()
}
