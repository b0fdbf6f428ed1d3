//! Constants and annotations, each on one line.

use super::{Disassembler, comma_separated};
use crate::{EncodedAnnotation, EncodedArray, EncodedValue, Mutf8, Result};

impl Disassembler<'_> {
    pub(super) fn value(&self, value: EncodedValue) -> Result<String> {
        Ok(match value {
            EncodedValue::Null => "null".into(),
            EncodedValue::Boolean(value) => value.to_string(),
            EncodedValue::Byte(value) => format!("{value}t"),
            EncodedValue::Short(value) => format!("{value}s"),
            EncodedValue::Char(unit) => {
                let quoted = format!("{:?}", Mutf8(&Mutf8::encode([unit])));
                format!("'{}'", &quoted[1..quoted.len() - 1])
            }
            EncodedValue::Int(value) => value.to_string(),
            EncodedValue::Long(value) => format!("{value}L"),
            EncodedValue::Float(bits) => format!("{:?}f", f32::from_bits(bits)),
            EncodedValue::Double(bits) => format!("{:?}", f64::from_bits(bits)),
            EncodedValue::String(index) => self.literal(index)?,
            EncodedValue::Type(index) => self.ty(index)?,
            EncodedValue::Field(index) => self.field(index)?,
            EncodedValue::Enum(index) => format!(".enum {}", self.field(index)?),
            EncodedValue::Method(index) => self.method(index)?,
            EncodedValue::MethodType(index) => self.proto(index)?,
            EncodedValue::MethodHandle(index) => self.method_handle(index)?,
            EncodedValue::Array(array) => format!("{{{}}}", self.values(array)?),
            EncodedValue::Annotation(body) => self.annotation(body)?,
        })
    }

    pub(super) fn values(&self, array: EncodedArray) -> Result<String> {
        comma_separated(array.iter().map(|value| self.value(value?)))
    }

    pub(super) fn annotation(&self, body: EncodedAnnotation) -> Result<String> {
        let elements = comma_separated(body.elements().map(|element| {
            let (name, value) = element?;
            Ok(format!("{} = {}", self.name(name)?, self.value(value)?))
        }))?;
        Ok(format!("{}({elements})", self.ty(body.ty)?))
    }
}
