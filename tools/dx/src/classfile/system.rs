//! The attributes that dex keeps as `dalvik.annotation` annotations, for reflection.

use anyhow::Result;
use dexfmt::Visibility;
use dexfmt::model::{Annotation, EncodedAnnotation, Str, Type, Value};
use noak::reader::DecodeMany;
use noak::reader::cpool::{self, Index};

use super::{Attributes, ClassFile, find};

const INNER_CLASS_FLAGS: u16 = 0x761f;

/// The annotation that stands for the attribute `name`.
pub fn system<const N: usize>(name: &str, elements: [(&str, Value); N]) -> Annotation {
    let ty = Type::new(&["Ldalvik/annotation/", name, ";"].concat());
    let elements = elements.into_iter().map(|(name, value)| (Str::new(name), value)).collect();
    Annotation { visibility: Visibility::System, body: EncodedAnnotation { ty, elements } }
}

/// Cuts a signature so that each class name is a string that the file is likely to have already.
fn signature_pieces(mut rest: &[u8]) -> Vec<Value> {
    let mut pieces = Vec::new();
    while let [first, ..] = rest {
        let end = if *first == b'L' {
            let end = rest.iter().position(|byte| matches!(byte, b';' | b'<'));
            end.map(|at| at + (rest[at] == b';') as usize)
        } else {
            rest.iter().position(|&byte| byte == b'L')
        };
        let (piece, after) = rest.split_at(end.unwrap_or(rest.len()));
        pieces.push(Value::String(Str::from_mutf8(piece)));
        rest = after;
    }
    pieces
}

impl<'a> ClassFile<'a> {
    pub(super) fn signature(&self, attributes: &Attributes<'a>) -> Result<Option<Annotation>> {
        let Some(attribute) = find!(self, attributes, Signature) else { return Ok(None) };
        let text = self.class.pool().get(attribute.signature())?.content.as_bytes();
        Ok(Some(system("Signature", [("value", Value::Array(signature_pieces(text)))])))
    }

    pub(super) fn method_metadata(&self, attributes: &Attributes<'a>) -> Result<Vec<Annotation>> {
        let mut found = Vec::new();
        if let Some(thrown) = find!(self, attributes, Exceptions) {
            found.push(system("Throws", [("value", self.classes(thrown.exceptions())?)]));
        }
        if let Some(table) = find!(self, attributes, MethodParameters) {
            let (mut names, mut flags) = (Vec::new(), Vec::new());
            for parameter in table.parameters() {
                let parameter = parameter?;
                names.push(self.name_or_null(parameter.name())?);
                flags.push(Value::Int(parameter.access_flags().bits().into()));
            }
            let elements = [("names", Value::Array(names)), ("accessFlags", Value::Array(flags))];
            found.push(system("MethodParameters", elements));
        }
        Ok(found)
    }

    pub(super) fn class_metadata(&self) -> Result<Vec<Annotation>> {
        let attributes = self.class.attributes();
        let mut found = self.nesting()?;
        if let Some(nest) = find!(self, attributes, NestHost) {
            let host = Value::Type(self.class_at(nest.host_class())?);
            found.push(system("NestHost", [("host", host)]));
        }
        if let Some(nest) = find!(self, attributes, NestMembers) {
            found.push(system("NestMembers", [("classes", self.classes(nest.classes())?)]));
        }
        if let Some(permitted) = find!(self, attributes, PermittedSubclasses) {
            let classes = self.classes(permitted.classes())?;
            found.push(system("PermittedSubclasses", [("value", classes)]));
        }
        found.extend(self.record()?);
        found.extend(self.element_defaults()?);
        Ok(found)
    }

    /// The name that source code uses for this class.
    pub fn simple_name(&self) -> Result<Str> {
        let table = find!(self, self.class.attributes(), InnerClasses);
        for entry in table.into_iter().flat_map(|table| table.classes()) {
            let entry = entry?;
            if self.class_at(entry.inner_class())? == self.ty {
                return entry.inner_name().map_or(Ok(Str::new("")), |at| self.string(at));
            }
        }
        let name = self.ty.internal_name();
        Ok(Str::new(name.rsplit_once('/').map_or(name, |(_, simple)| simple)))
    }

    /// Where the class is declared, and which classes it declares.
    fn nesting(&self) -> Result<Vec<Annotation>> {
        let attributes = self.class.attributes();
        let enclosing_class = |ty| system("EnclosingClass", [("value", Value::Type(ty))]);
        let (mut enclosing, mut inner, mut members) = (None, None, Vec::new());
        if let Some(place) = find!(self, attributes, EnclosingMethod) {
            enclosing = Some(match place.method() {
                Some(method) => {
                    let method = Value::Method(self.method_in(place.class(), method)?);
                    system("EnclosingMethod", [("value", method)])
                }
                None => enclosing_class(self.class_at(place.class())?),
            });
        }
        for entry in find!(self, attributes, InnerClasses).into_iter().flat_map(|it| it.classes()) {
            let entry = entry?;
            let ty = self.class_at(entry.inner_class())?;
            let outer = entry.outer_class().map(|at| self.class_at(at)).transpose()?;
            if ty == self.ty {
                let name = self.name_or_null(entry.inner_name())?;
                let flags = entry.inner_access_flags().bits() & INNER_CLASS_FLAGS;
                let flags = Value::Int(flags.into());
                inner = Some(system("InnerClass", [("name", name), ("accessFlags", flags)]));
                enclosing = enclosing.or(outer.map(enclosing_class));
            } else if outer == Some(self.ty) {
                members.push(Value::Type(ty));
            }
        }
        let members = (!members.is_empty())
            .then(|| system("MemberClasses", [("value", Value::Array(members))]));
        Ok([enclosing, inner, members].into_iter().flatten().collect())
    }

    fn record(&self) -> Result<Option<Annotation>> {
        let Some(record) = find!(self, self.class.attributes(), Record) else { return Ok(None) };
        let [mut names, mut types, mut signatures, mut visibilities, mut annotations] =
            [const { Vec::new() }; 5];
        for component in record.components() {
            let component = component?;
            names.push(Value::String(self.string(component.name())?));
            types.push(Value::Type(self.descriptor(component.descriptor())?));
            let mut found = self.annotations(&component.attributes())?;
            let signature = found.pop_if(|last| last.visibility == Visibility::System);
            signatures.push(signature.map_or(Value::Null, |it| Value::Annotation(it.body)));
            let each = found.iter().map(|it| Value::Byte(it.visibility as i8));
            visibilities.push(Value::Array(each.collect()));
            let each = found.into_iter().map(|it| Value::Annotation(it.body));
            annotations.push(Value::Array(each.collect()));
        }
        let elements = [
            ("componentNames", names),
            ("componentTypes", types),
            ("componentSignatures", signatures),
            ("componentAnnotationVisibilities", visibilities),
            ("componentAnnotations", annotations),
        ];
        Ok(Some(system("Record", elements.map(|(name, values)| (name, Value::Array(values))))))
    }

    /// A class file keeps each default with its method; dex keeps them all with the class.
    fn element_defaults(&self) -> Result<Option<Annotation>> {
        let mut elements = Vec::new();
        for method in &self.methods {
            if let Some(default) = find!(self, method.attributes(), AnnotationDefault) {
                elements.push((self.string(method.name())?, self.element(default.value())?));
            }
        }
        Ok((!elements.is_empty()).then(|| {
            let defaults = Value::Annotation(EncodedAnnotation { ty: self.ty, elements });
            system("AnnotationDefault", [("value", defaults)])
        }))
    }

    fn classes(&self, list: DecodeMany<'a, Index<cpool::Class<'a>>, u16>) -> Result<Value> {
        let types = list.iter().map(|at| Ok(Value::Type(self.class_at(at?)?)));
        Ok(Value::Array(types.collect::<Result<_>>()?))
    }

    fn name_or_null(&self, name: Option<Index<cpool::Utf8<'a>>>) -> Result<Value> {
        name.map_or(Ok(Value::Null), |at| self.string(at).map(Value::String))
    }
}
