//! Class definitions, their lists of members, and static fields' values.

use super::WriteError;
use super::file::Writer;
use super::sections::{Item, Place};
use crate::layout::Section;
use crate::model::{Class, Field, Method, Type, Value};
use std::fmt::Display;

/// Members with their indices, in order of index.
pub type Members<'a, T> = [(u32, &'a T)];

impl Writer<'_> {
    pub fn class(&mut self, class: &Class) -> Result<(), WriteError> {
        let pools = self.pools;
        let fields = sorted(class.ty, &class.fields, |field| {
            (pools.fields.index(field.id), field.id.class, field.id)
        })?;
        let methods = sorted(class.ty, &class.methods, |method| {
            (pools.methods.index(method.id), method.id.class, method.id)
        })?;
        let mut item = Item::default();
        item.u32(pools.types.index(class.ty))
            .u32(class.access.bits())
            .u32(pools.types.optional_index(class.superclass))
            .link(pools.type_list(&class.interfaces, &mut self.sections))
            .u32(pools.strings.optional_index(class.source_file))
            .link(self.annotation_directory(class, &fields, &methods))
            .link(self.class_data(&fields, &methods)?)
            .link(self.static_values(&fields));
        self.sections.add(Section::ClassDefs, &mut item);
        Ok(())
    }

    fn class_data(
        &mut self,
        fields: &Members<Field>,
        methods: &Members<Method>,
    ) -> Result<Option<Place>, WriteError> {
        if fields.is_empty() && methods.is_empty() {
            return Ok(None);
        }
        let fields: [Vec<_>; 2] = fields.iter().partition(|(_, field)| field.is_static()).into();
        let methods: [Vec<_>; 2] =
            methods.iter().partition(|(_, method)| method.is_direct()).into();
        let mut item = Item::default();
        for count in [fields[0].len(), fields[1].len(), methods[0].len(), methods[1].len()] {
            item.uleb(count as u32);
        }
        for (step, field) in fields.into_iter().flat_map(differences) {
            item.uleb(step).uleb(field.access.bits());
        }
        for (step, method) in methods.into_iter().flat_map(differences) {
            let code = self.code_of(method)?;
            let offset = code.map_or(0, |place| self.code_start.wrapping_add(place.offset));
            item.uleb(step).uleb(method.access.bits()).uleb(offset);
        }
        Ok(Some(self.sections.add(Section::ClassData, &mut item)))
    }

    /// Writes it, unless that has been done.
    pub fn code_of(&mut self, method: &Method) -> Result<Option<Place>, WriteError> {
        if let Some(&place) = self.first_code.get(&method.id) {
            return Ok(Some(place));
        }
        let code = method.code.as_ref().map(|code| self.code(method, code)).transpose();
        code.map_err(|error| WriteError::Code(method.id, error))
    }

    fn static_values(&mut self, fields: &Members<Field>) -> Option<Place> {
        let statics = fields.iter().map(|&(_, field)| field).filter(|field| field.is_static());
        let (mut values, mut needed) = (Vec::new(), 0);
        for field in statics {
            let zero = Value::zero(field.id.ty);
            match &field.value {
                Some(value) if *value != zero => {
                    values.push(value.clone());
                    needed = values.len();
                }
                _ => values.push(zero),
            }
        }
        (needed != 0).then(|| {
            let mut item = Item::default();
            self.pools.encode_array(&values[..needed], &mut item);
            self.sections.share(Section::EncodedArrays, &mut item)
        })
    }
}

/// `identify` gives a member's index, class and name.
fn sorted<T, Id: Display>(
    class: Type,
    members: &[T],
    identify: impl Fn(&T) -> (u32, Type, Id),
) -> Result<Vec<(u32, &T)>, WriteError> {
    let indexed = members.iter().map(|member| match identify(member) {
        (index, owner, _) if owner == class => Ok((index, member)),
        (.., id) => Err(WriteError::ForeignMember(class, id.to_string())),
    });
    let mut members = indexed.collect::<Result<Vec<_>, _>>()?;
    members.sort_unstable_by_key(|&(index, _)| index);
    match members.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(WriteError::Duplicate(identify(pair[0].1).2.to_string())),
        None => Ok(members),
    }
}

/// Replaces each index by its distance from the one before.
fn differences<T>(members: Vec<(u32, T)>) -> impl Iterator<Item = (u32, T)> {
    let mut last = 0;
    members
        .into_iter()
        .map(move |(index, member)| (index - std::mem::replace(&mut last, index), member))
}
