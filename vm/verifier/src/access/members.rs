//! Finds the declaration that a reference to a member stands for, as the VM's resolution will.

use dexfmt::{AccessFlags, Dex, FieldIdx, MethodIdx, Mutf8, Result, StringIdx, TypeIdx};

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

#[derive(Clone, Copy)]
pub struct Declaration {
    pub class: Element,
    flags: u16,
}

impl Declaration {
    pub fn is(self, flag: AccessFlags) -> bool {
        u32::from(self.flags) & flag.bits() != 0
    }
}

pub struct Members {
    /// For each file and pool, what the references that have been looked up stand for.
    known: Vec<[Vec<Option<Declaration>>; 2]>,
    /// By class number, whether the class's own members are among those.
    is_read: Vec<bool>,
}

impl Members {
    pub fn new(files: &[Dex]) -> Self {
        Self { known: vec![Default::default(); files.len()], is_read: Vec::new() }
    }

    fn slot(
        &mut self,
        hierarchy: &Hierarchy,
        member: Reference,
    ) -> Option<&mut Option<Declaration>> {
        let dex = &hierarchy.files[member.file];
        let table = &mut self.known[member.file][member.pool as usize];
        table.resize(member.pool.len(dex), None);
        table.get_mut(member.index as usize)
    }

    /// `None` if it is an interface's, and so public, or if resolution will fail.
    pub fn resolve(
        &mut self,
        hierarchy: &mut Hierarchy,
        member: Reference,
    ) -> Checked<Option<Declaration>> {
        if let Some(&mut Some(known)) = self.slot(hierarchy, member) {
            return Ok(Some(known));
        }
        let (class, _) = member.pool.id(&hierarchy.files[member.file], member.index)?;
        let mut next = as_class(hierarchy.ty(member.file, class)?);
        let mut found = None;
        while let Some(class) = next.filter(|_| found.is_none()) {
            found = self.declared_in(hierarchy, class, member)?;
            if found.is_none() && member.pool == Pool::Fields {
                found = self.constant_of(hierarchy, class, member)?;
            }
            // An interface inherits only what is public in Object.
            let inheriting =
                hierarchy.class(class).filter(|it| !it.access.contains(AccessFlags::INTERFACE));
            next = inheriting.and_then(|class| class.superclass);
        }
        if let Some(slot) = self.slot(hierarchy, member) {
            *slot = found;
        }
        Ok(found)
    }

    /// A field of one of the class's interfaces, which comes before a superclass's.
    fn constant_of(
        &mut self,
        hierarchy: &mut Hierarchy,
        class: Element,
        field: Reference,
    ) -> Checked<Option<Declaration>> {
        let mut types = vec![class];
        let mut next = 0;
        while let Some(class) = types.get(next).and_then(|&class| hierarchy.class(class)) {
            let (file, interfaces) = (class.file, hierarchy.definition(class)?.interfaces()?);
            for interface in interfaces.iter() {
                let interface = as_class(hierarchy.ty(file, interface)?);
                let Some(interface) = interface.filter(|it| !types.contains(it)) else { continue };
                if let found @ Some(_) = self.declared_in(hierarchy, interface, field)? {
                    return Ok(found);
                }
                types.push(interface);
            }
            next += 1;
        }
        Ok(None)
    }

    fn declared_in(
        &mut self,
        hierarchy: &Hierarchy,
        element: Element,
        wanted: Reference,
    ) -> Checked<Option<Declaration>> {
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
            if declared.is_some() && pool.types(theirs, index)?.eq(pool.types(ours, wanted.index)?)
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
                *slot = Some(Declaration { class: element, flags: access.bits() as u16 });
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
