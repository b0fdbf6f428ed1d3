//! Classes and their members.

use super::{LiftError, Lifter};
use crate::model::{Class, Field, Method, MethodRef, Type, Value};
use crate::{AnnotationDirectory, ClassDef, ClassIdx, EncodedMethod, Error, Result};

impl Lifter<'_> {
    /// Members are in the file's order: static then instance fields, direct then virtual methods.
    pub fn class(&self, index: ClassIdx) -> Result<Class, LiftError> {
        let def = self.dex.class(index)?;
        let ty = self.ty(def.ty)?;
        let mut class = self.without_methods(ty, &def).map_err(LiftError::at(ty))?;
        let directory = def.annotations()?;
        for encoded in def.data()?.methods() {
            let encoded = encoded.map_err(LiftError::at(ty))?;
            let id = self.method_ref(encoded.index).map_err(LiftError::at(ty))?;
            class.methods.push(self.method(id, encoded, &directory).map_err(LiftError::at(id))?);
        }
        Ok(class)
    }

    fn without_methods(&self, ty: Type, def: &ClassDef) -> Result<Class> {
        let mut class = Class::new(ty, def.access, self.optional_type(def.superclass)?);
        class.interfaces = self.type_list(def.interfaces()?)?;
        if !class.supertypes().chain([ty]).all(|ty| ty.descriptor().starts_with('L')) {
            return Err(Error::Malformed("class definition"));
        }
        class.source_file = self.optional_string(def.source_file)?;
        let (directory, data) = (def.annotations()?, def.data()?);
        class.annotations = self.annotations(directory.of_class()?)?;
        let mut values = self.values(def.static_values()?)?.into_iter();
        if values.len() > data.static_field_count as usize {
            return Err(Error::Malformed("static values"));
        }
        for encoded in data.fields() {
            let encoded = encoded?;
            let mut field = Field::new(self.field_ref(encoded.index)?, encoded.access);
            field.value = values.next().filter(|value| *value != Value::zero(field.id.ty));
            field.annotations = self.annotations(directory.of_field(encoded.index)?)?;
            class.fields.push(field);
        }
        Ok(class)
    }

    fn method(
        &self,
        id: MethodRef,
        encoded: EncodedMethod,
        directory: &AnnotationDirectory,
    ) -> Result<Method> {
        let parameters = directory.of_parameters(encoded.index)?;
        let mut method = Method {
            id,
            access: encoded.access,
            code: None,
            annotations: self.annotations(directory.of_method(encoded.index)?)?,
            parameter_annotations: parameters
                .map(|set| self.annotations(set?))
                .collect::<Result<_>>()?,
        };
        let code = self.dex.code(encoded.code_offset)?;
        method.code = code.map(|code| self.code(&method, &code)).transpose()?;
        Ok(method)
    }
}
