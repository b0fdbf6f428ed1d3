//! Values, annotations and call sites.

use super::Lifter;
use crate::model::{self, Annotation, CallSite, Value};
use crate::{AnnotationSet, CallSiteIdx, EncodedAnnotation, EncodedArray, EncodedValue};
use crate::{Error, Result};

impl Lifter<'_> {
    pub(super) fn annotations(&self, set: AnnotationSet) -> Result<Vec<Annotation>> {
        let lift = |entry: Result<_>| {
            let (visibility, body) = entry?;
            Ok(Annotation { visibility, body: self.annotation(body)? })
        };
        self.spend(1)?;
        set.iter().map(lift).collect()
    }

    fn annotation(&self, body: EncodedAnnotation) -> Result<model::EncodedAnnotation> {
        let lift = |element: Result<_>| {
            let (name, value) = element?;
            Ok((self.string(name)?, self.value(value)?))
        };
        self.spend(1)?;
        let elements = body.elements().map(lift).collect::<Result<_>>()?;
        Ok(model::EncodedAnnotation { ty: self.ty(body.ty)?, elements })
    }

    pub(super) fn values(&self, array: EncodedArray) -> Result<Vec<Value>> {
        array.iter().map(|value| self.value(value?)).collect()
    }

    pub(super) fn value(&self, value: EncodedValue) -> Result<Value> {
        self.spend(1)?;
        Ok(match value {
            EncodedValue::Null => Value::Null,
            EncodedValue::Boolean(value) => Value::Boolean(value),
            EncodedValue::Byte(value) => Value::Byte(value),
            EncodedValue::Short(value) => Value::Short(value),
            EncodedValue::Char(value) => Value::Char(value),
            EncodedValue::Int(value) => Value::Int(value),
            EncodedValue::Long(value) => Value::Long(value),
            EncodedValue::Float(bits) => Value::Float(bits),
            EncodedValue::Double(bits) => Value::Double(bits),
            EncodedValue::String(index) => Value::String(self.string(index)?),
            EncodedValue::Type(index) => Value::Type(self.ty(index)?),
            EncodedValue::Field(index) => Value::Field(self.field_ref(index)?),
            EncodedValue::Enum(index) => Value::Enum(self.field_ref(index)?),
            EncodedValue::Method(index) => Value::Method(self.method_ref(index)?),
            EncodedValue::MethodType(index) => Value::MethodType(self.proto(index)?),
            EncodedValue::MethodHandle(index) => Value::MethodHandle(self.method_handle(index)?),
            EncodedValue::Array(array) => Value::Array(self.values(array)?),
            EncodedValue::Annotation(body) => Value::Annotation(self.annotation(body)?),
        })
    }

    pub(super) fn call_site(&self, index: CallSiteIdx) -> Result<CallSite> {
        use Value::{MethodHandle, MethodType, String};
        match self.values(self.dex.call_site(index)?)?[..] {
            [MethodHandle(bootstrap), String(name), MethodType(proto), ref arguments @ ..] => {
                Ok(CallSite { bootstrap, name, proto, arguments: arguments.to_vec() })
            }
            _ => Err(Error::Malformed("call site")),
        }
    }
}
