//! Finds the declaration that a reference to a member stands for, and remembers it.

use dexfmt::{AccessFlags, Dex, FieldIdx, MethodIdx, Mutf8, Result, StringIdx, TypeIdx};
use fulmar_resolution::{resolve_field, resolve_in_classes};

use crate::error::Checked;
use crate::hierarchy::Hierarchy;
use crate::types::{Element, Type, uses};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pool {
    Fields,
    Methods,
}

/// A field or a method in some file.
#[derive(Clone, Copy)]
pub struct Reference {
    pub file: usize,
    pub pool: Pool,
    pub index: u32,
}

pub type Declaration = fulmar_resolution::Declaration<Element, ()>;

/// A [`Declaration`] in half the room, since there is a slot for every member of a file.
#[derive(Clone, Copy)]
struct Entry {
    class: Element,
    flags: u16,
}

impl Entry {
    fn new(class: Element, access: AccessFlags) -> Self {
        Self { class, flags: access.bits() as u16 }
    }

    fn declaration(self) -> Declaration {
        let access = AccessFlags::from_bits_retain(self.flags.into());
        Declaration { class: self.class, access, member: () }
    }
}

pub struct Members {
    /// For each file and pool, what the references that have been looked up stand for.
    known: Vec<[Vec<Option<Entry>>; 2]>,
    /// By class number, whether the class's own members are among those.
    is_read: Vec<bool>,
}

impl Members {
    pub fn new(files: &[Dex]) -> Self {
        Self { known: vec![Default::default(); files.len()], is_read: Vec::new() }
    }

    fn slot(&mut self, hierarchy: &Hierarchy, member: Reference) -> Option<&mut Option<Entry>> {
        let dex = &hierarchy.files[member.file];
        let table = &mut self.known[member.file][member.pool as usize];
        table.resize(member.pool.len(dex), None);
        table.get_mut(member.index as usize)
    }

    /// `None` if it is a superinterface's method, and so public, or if resolution will fail.
    pub fn resolve(
        &mut self,
        hierarchy: &mut Hierarchy,
        member: Reference,
    ) -> Checked<Option<Declaration>> {
        if let Some(&mut Some(known)) = self.slot(hierarchy, member) {
            return Ok(Some(known.declaration()));
        }
        let (class, _) = member.pool.id(&hierarchy.files[member.file], member.index)?;
        let Some(named) = as_class(hierarchy.ty(member.file, class)?) else { return Ok(None) };
        let (hierarchy, mut failure) = (&*hierarchy, None);
        let mut declared = |class| {
            let entry = self.declared_in(hierarchy, class, member);
            entry.map_err(|problem| failure = Some(problem)).ok()?.map(Entry::declaration)
        };
        let found = match member.pool {
            Pool::Fields => resolve_field(hierarchy, named, &mut declared),
            Pool::Methods => resolve_in_classes(hierarchy, named, &mut declared),
        };
        if let Some(problem) = failure {
            return Err(problem);
        }
        if let Some(slot) = self.slot(hierarchy, member) {
            *slot = found.map(|found| Entry::new(found.class, found.access));
        }
        Ok(found)
    }

    fn declared_in(
        &mut self,
        hierarchy: &Hierarchy,
        element: Element,
        wanted: Reference,
    ) -> Checked<Option<Entry>> {
        let Some(class) = hierarchy.class(element) else { return Ok(None) };
        self.read(hierarchy, element)?;
        let (pool, file) = (wanted.pool, class.file);
        let (ours, theirs) = (&hierarchy.files[wanted.file], &hierarchy.files[file]);
        let name = pool.id(ours, wanted.index)?.1;
        let name =
            if file == wanted.file { Some(name) } else { theirs.find_string(ours.string(name)?) };
        let Some(name) = name else { return Ok(None) };
        let key = (hierarchy.definition(class)?.ty, name);
        for index in
            (pool.first_from(theirs, key)..).take_while(|&it| pool.id(theirs, it) == Ok(key))
        {
            let declared = self.slot(hierarchy, Reference { file, pool, index }).and_then(|it| *it);
            // The slot of a reference to an inherited member holds another class's.
            if declared.is_some_and(|it| it.class == element)
                && pool.types(theirs, index)?.eq(pool.types(ours, wanted.index)?)
            {
                return Ok(declared);
            }
        }
        Ok(None)
    }

    fn read(&mut self, hierarchy: &Hierarchy, element: Element) -> Checked {
        let (Some(number), Some(class)) = (element.class_number(), hierarchy.class(element)) else {
            return Ok(());
        };
        self.is_read.resize(self.is_read.len().max(number + 1), false);
        if std::mem::replace(&mut self.is_read[number], true) {
            return Ok(());
        }
        let data = hierarchy.definition(class)?.data()?;
        let fields = data.fields().map(|it| it.map(|it| (Pool::Fields, it.index.0, it.access)));
        let methods = data.methods().map(|it| it.map(|it| (Pool::Methods, it.index.0, it.access)));
        for member in fields.chain(methods) {
            let (pool, index, access) = member?;
            if let Some(slot) = self.slot(hierarchy, Reference { file: class.file, pool, index }) {
                *slot = Some(Entry::new(element, access));
            }
        }
        Ok(())
    }
}

/// An array's members are all public, `clone` too.
fn as_class(ty: Type) -> Option<Element> {
    (ty.is(uses::OBJECT) && ty.dimensions() == 0).then(|| ty.element())
}

impl Pool {
    fn len(self, dex: &Dex) -> usize {
        if self == Self::Fields { dex.field_count() } else { dex.method_count() }
    }

    /// The class and the name, by which the pool is sorted.
    pub fn id(self, dex: &Dex, index: u32) -> Result<(TypeIdx, StringIdx)> {
        match self {
            Self::Fields => dex.field(FieldIdx(index)).map(|id| (id.class, id.name)),
            Self::Methods => dex.method(MethodIdx(index)).map(|id| (id.class, id.name)),
        }
    }

    /// The first index whose class and name are not before `key`.
    fn first_from(self, dex: &Dex, key: (TypeIdx, StringIdx)) -> u32 {
        let (mut low, mut high) = (0, self.len(dex) as u32);
        while low < high {
            let middle = low.midpoint(high);
            match self.id(dex, middle).is_ok_and(|id| id < key) {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        low
    }

    /// A field's type, or a method's return type and parameters.
    fn types<'a>(
        self,
        dex: &'a Dex,
        index: u32,
    ) -> Result<impl Iterator<Item = Result<Mutf8<'a>>>> {
        let (first, rest) = match self {
            Self::Fields => (dex.field(FieldIdx(index))?.ty, Default::default()),
            Self::Methods => {
                let proto = dex.proto(dex.method(MethodIdx(index))?.proto)?;
                (proto.return_type, proto.parameters)
            }
        };
        Ok(std::iter::once(first).chain(rest.iter()).map(|ty| dex.descriptor(ty)))
    }
}
