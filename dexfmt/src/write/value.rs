//! Encoded values, each in as few bytes as hold it.

use super::pools::Pools;
use super::sections::Item;
use crate::layout::value::*;
use crate::model::{EncodedAnnotation, Value};

impl Pools {
    pub fn encode_array(&self, values: &[Value], item: &mut Item) {
        item.uleb(values.len() as u32);
        values.iter().for_each(|value| self.encode_value(value, item));
    }

    /// Of two elements of one name, which the format forbids, the last is kept, as in Java.
    pub fn encode_annotation(&self, annotation: &EncodedAnnotation, item: &mut Item) {
        let elements = annotation.elements.iter().rev();
        let mut elements: Vec<_> =
            elements.map(|(name, value)| (self.strings.index(*name), value)).collect();
        elements.sort_by_key(|&(name, _)| name);
        elements.dedup_by_key(|&mut (name, _)| name);
        item.uleb(self.types.index(annotation.ty)).uleb(elements.len() as u32);
        for (name, value) in elements {
            self.encode_value(value, item.uleb(name));
        }
    }

    fn encode_value(&self, value: &Value, item: &mut Item) {
        match *value {
            Value::Null => _ = item.u8(NULL),
            Value::Boolean(value) => _ = item.u8(BOOLEAN | (value as u8) << 5),
            Value::Byte(value) => signed(item, BYTE, value.into()),
            Value::Short(value) => signed(item, SHORT, value.into()),
            Value::Char(value) => unsigned(item, CHAR, value.into()),
            Value::Int(value) => signed(item, INT, value.into()),
            Value::Long(value) => signed(item, LONG, value),
            Value::Float(bits) => floating(item, FLOAT, (bits as u64) << 32),
            Value::Double(bits) => floating(item, DOUBLE, bits),
            Value::String(text) => unsigned(item, STRING, self.strings.index(text)),
            Value::Type(ty) => unsigned(item, TYPE, self.types.index(ty)),
            Value::Field(field) => unsigned(item, FIELD, self.fields.index(field)),
            Value::Enum(field) => unsigned(item, ENUM, self.fields.index(field)),
            Value::Method(method) => unsigned(item, METHOD, self.methods.index(method)),
            Value::MethodType(proto) => unsigned(item, METHOD_TYPE, self.protos.index(proto)),
            Value::MethodHandle(handle) => {
                unsigned(item, METHOD_HANDLE, self.method_handles.index(handle));
            }
            Value::Array(ref values) => self.encode_array(values, item.u8(ARRAY)),
            Value::Annotation(ref body) => self.encode_annotation(body, item.u8(ANNOTATION)),
        }
    }
}

fn signed(item: &mut Item, tag: u8, value: i64) {
    let bits = 65 - (value ^ value >> 63).leading_zeros();
    tagged(item, tag, &value.to_le_bytes()[..bits.div_ceil(8) as usize]);
}

fn unsigned(item: &mut Item, tag: u8, value: u32) {
    let bits = 32 - (value | 1).leading_zeros();
    tagged(item, tag, &value.to_le_bytes()[..bits.div_ceil(8) as usize]);
}

/// The low bytes that are zero are left out.
fn floating(item: &mut Item, tag: u8, bits: u64) {
    tagged(item, tag, &bits.to_le_bytes()[(bits.trailing_zeros() as usize / 8).min(7)..]);
}

fn tagged(item: &mut Item, tag: u8, bytes: &[u8]) {
    item.u8(tag | (bytes.len() as u8 - 1) << 5).bytes(bytes);
}
