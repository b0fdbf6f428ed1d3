//! The annotations that source code has.

use anyhow::Result;
use dexfmt::Visibility;
use dexfmt::model::{Annotation, EncodedAnnotation, FieldRef, Type, Value};
use noak::reader::DecodeMany;
use noak::reader::attributes::annotations::{self, ElementValue, ElementValuePair};
use noak::reader::cpool::{self, Index};

use super::declaration::typed_value;
use super::{Attributes, ClassFile, find};

impl<'a> ClassFile<'a> {
    /// Those of a class, a member or a record component, with its generic signature.
    pub(super) fn annotations(&self, attributes: &Attributes<'a>) -> Result<Vec<Annotation>> {
        let mut found = Vec::new();
        if let Some(visible) = find!(self, attributes, RuntimeVisibleAnnotations) {
            self.add_annotations(&mut found, visible.annotations(), Visibility::Runtime)?;
        }
        if let Some(invisible) = find!(self, attributes, RuntimeInvisibleAnnotations) {
            self.add_annotations(&mut found, invisible.annotations(), Visibility::Build)?;
        }
        found.extend(self.signature(attributes)?);
        Ok(found)
    }

    pub(super) fn parameter_annotations(
        &self,
        attributes: &Attributes<'a>,
    ) -> Result<Vec<Vec<Annotation>>> {
        let visible = find!(self, attributes, RuntimeVisibleParameterAnnotations);
        let invisible = find!(self, attributes, RuntimeInvisibleParameterAnnotations);
        let mut found = Vec::new();
        for (parameters, visibility) in [
            (visible.map(|table| table.parameters()), Visibility::Runtime),
            (invisible.map(|table| table.parameters()), Visibility::Build),
        ] {
            for (position, parameter) in parameters.into_iter().flatten().enumerate() {
                found.resize_with(found.len().max(position + 1), Vec::new);
                self.add_annotations(&mut found[position], parameter?.annotations(), visibility)?;
            }
        }
        Ok(found)
    }

    fn add_annotations(
        &self,
        found: &mut Vec<Annotation>,
        annotations: DecodeMany<'a, annotations::Annotation<'a>, u16>,
        visibility: Visibility,
    ) -> Result<()> {
        for annotation in annotations {
            let body = self.annotation(&annotation?)?;
            // Dex has room for one of each type.
            if found.iter().all(|earlier| earlier.body.ty != body.ty) {
                found.push(Annotation { visibility, body });
            }
        }
        Ok(())
    }

    fn annotation(&self, annotation: &annotations::Annotation<'a>) -> Result<EncodedAnnotation> {
        self.annotation_of(annotation.type_(), annotation.pairs())
    }

    pub(super) fn annotation_of(
        &self,
        ty: Index<cpool::Utf8<'a>>,
        pairs: DecodeMany<'a, ElementValuePair<'a>, u16>,
    ) -> Result<EncodedAnnotation> {
        let mut elements = Vec::new();
        for pair in pairs {
            let pair = pair?;
            elements.push((self.string(pair.name())?, self.element(pair.value())?));
        }
        Ok(EncodedAnnotation { ty: self.descriptor(ty)?, elements })
    }

    pub(super) fn element(&self, element: ElementValue<'a>) -> Result<Value> {
        let number = |constant, descriptor| typed_value(constant, Type::new(descriptor));
        Ok(match element {
            ElementValue::Boolean(at) => number(self.constant(at)?, "Z")?,
            ElementValue::Byte(at) => number(self.constant(at)?, "B")?,
            ElementValue::Short(at) => number(self.constant(at)?, "S")?,
            ElementValue::Char(at) => number(self.constant(at)?, "C")?,
            ElementValue::Int(at) => number(self.constant(at)?, "I")?,
            ElementValue::Long(at) => number(self.constant(at)?, "J")?,
            ElementValue::Float(at) => number(self.constant(at)?, "F")?,
            ElementValue::Double(at) => number(self.constant(at)?, "D")?,
            ElementValue::String(at) => Value::String(self.string(at)?),
            ElementValue::Class(at) if self.string(at)? == "V" => Value::Type(Type::new("V")),
            ElementValue::Class(at) => Value::Type(self.descriptor(at)?),
            ElementValue::Enum { type_name, const_name } => {
                let ty = self.descriptor(type_name)?;
                Value::Enum(FieldRef::new(ty, self.string(const_name)?, ty))
            }
            ElementValue::Annotation(nested) => Value::Annotation(self.annotation(&nested)?),
            ElementValue::Array(elements) => {
                Value::Array(elements.iter().map(|it| self.element(it?)).collect::<Result<_>>()?)
            }
        })
    }
}
