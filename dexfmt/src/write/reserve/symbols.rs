//! Gives types their ids, and members their positions.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{READABLE, types_of};
use crate::lift::Lifter;
use crate::model::{FieldRef, MethodRef, Str, Type};
use crate::reserve::{
    ABSENT_MEMBERS, Directory, MemberRef, REMAINDER, SHORT_IDS, TypeId, name_hash,
};
use crate::write::WriteError;
use crate::write::sections::Item;
use crate::{ClassDef, EncodedField, EncodedMethod, FieldIdx, MethodIdx};

/// A class of the draft, with its members in dex's order.
pub(super) struct Declared<'a> {
    pub ty: Type,
    pub file: &'a Lifter<'a>,
    pub definition: ClassDef<'a>,
    pub superclass: Option<Type>,
    pub interfaces: Vec<Type>,
    pub fields: Vec<(FieldRef, EncodedField)>,
    pub methods: Vec<(MethodRef, EncodedMethod)>,
}

impl<'a> Declared<'a> {
    fn read(file: &'a Lifter<'a>, definition: ClassDef<'a>) -> crate::Result<Self> {
        let data = definition.data()?;
        let field = |it: crate::Result<EncodedField>| Ok((file.field_ref(it?.index)?, it?));
        let method = |it: crate::Result<EncodedMethod>| Ok((file.method_ref(it?.index)?, it?));
        let mut class = Self {
            ty: file.ty(definition.ty)?,
            file,
            definition,
            superclass: definition.superclass.map(|ty| file.ty(ty)).transpose()?,
            interfaces: file.type_list(definition.interfaces()?)?,
            fields: data.fields().map(field).collect::<crate::Result<_>>()?,
            methods: data.methods().map(method).collect::<crate::Result<_>>()?,
        };
        class.fields.sort_by_key(|(_, field)| field.index);
        class.methods.sort_by_key(|(_, method)| method.index);
        Ok(class)
    }
}

pub(super) struct Declarations<'a> {
    pub classes: Vec<Declared<'a>>,
    positions: FxHashMap<Type, usize>,
}

impl<'a> Declarations<'a> {
    pub fn new(files: &'a [Lifter<'a>]) -> Self {
        let read = |file: &'a Lifter<'a>| {
            file.dex().classes().map(move |class| Declared::read(file, class).expect(READABLE))
        };
        let classes: Vec<_> = files.iter().flat_map(read).collect();
        Self { positions: classes.iter().map(|class| class.ty).zip(0..).collect(), classes }
    }

    fn get(&self, ty: Type) -> Option<&Declared<'a>> {
        self.positions.get(&ty).map(|&position| &self.classes[position])
    }

    /// The first answer that `ty` or a supertype gives.
    fn search<T>(&self, ty: Type, ask: impl Fn(Type) -> Option<T>) -> Option<T> {
        let (mut waiting, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = waiting.pop() {
            if let answer @ Some(_) = ask(ty) {
                return answer;
            }
            if let Some(class) = self.get(ty).filter(|_| seen.insert(ty)) {
                waiting.extend(class.interfaces.iter().chain(&class.superclass));
            }
        }
        None
    }
}

trait Member: Copy + Ord + Hash {
    fn class(self) -> Type;
    fn moved_to(self, class: Type) -> Self;
}

impl Member for FieldRef {
    fn class(self) -> Type {
        self.class
    }

    fn moved_to(self, class: Type) -> Self {
        Self::new(class, self.name, self.ty)
    }
}

impl Member for MethodRef {
    fn class(self) -> Type {
        self.class
    }

    fn moved_to(self, class: Type) -> Self {
        Self::new(class, self.name, self.proto)
    }
}

/// For each field or method that is named, a declarer and the position there.
struct Members<T>(FxHashMap<T, (Type, u16)>);

impl<T: Member> Members<T> {
    /// Also gives the members that no class has, by the name of their entry.
    fn new<'a, List: Iterator<Item = T>>(
        declarations: &'a Declarations,
        declared: impl Fn(&'a Declared) -> List,
        named: impl Iterator<Item = T>,
    ) -> (Self, BTreeMap<Type, Vec<T>>) {
        let numbered =
            declarations.classes.iter().flat_map(|class| declared(class).zip(0..=u16::MAX));
        let declared: FxHashMap<_, _> = numbered.map(|(it, at)| (it, (it.class(), at))).collect();
        let (mut places, mut absent) = (declared.clone(), BTreeMap::<_, Vec<_>>::new());
        for member in named.filter(|it| !declared.contains_key(it)).collect::<BTreeSet<_>>() {
            let found =
                declarations.search(member.class(), |ty| declared.get(&member.moved_to(ty)));
            let place = found.copied().unwrap_or_else(|| {
                let entry = pseudo_type(ABSENT_MEMBERS, member.class());
                let list = absent.entry(entry).or_default();
                list.push(member);
                (entry, list.len() as u16 - 1)
            });
            places.insert(member, place);
        }
        (Self(places), absent)
    }
}

pub(super) struct Symbols {
    ids: FxHashMap<Type, TypeId>,
    /// The size of the directory.
    pub id_count: usize,
    /// Arrays, primitive types and missing classes.
    pub undefined: BTreeSet<Type>,
    pub absent: BTreeMap<Type, (Vec<FieldRef>, Vec<MethodRef>)>,
    fields: Members<FieldRef>,
    methods: Members<MethodRef>,
}

impl Symbols {
    pub fn new(
        files: &[Lifter],
        declarations: &Declarations,
        plain: &FxHashSet<Type>,
        own: &FxHashSet<Type>,
    ) -> Result<Self, WriteError> {
        let named = files.iter().flat_map(|file| {
            let field = |index| file.field_ref(FieldIdx(index)).expect(READABLE);
            (0..file.dex().field_count() as u32).map(field)
        });
        let (fields, absent_fields) =
            Members::new(declarations, |class| class.fields.iter().map(|it| it.0), named);
        let named = files.iter().flat_map(|file| {
            let method = |index| file.method_ref(MethodIdx(index)).expect(READABLE);
            (0..file.dex().method_count() as u32).map(method)
        });
        let (methods, absent_methods) =
            Members::new(declarations, |class| class.methods.iter().map(|it| it.0), named);
        let mut absent = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
        absent_fields.into_iter().for_each(|(ty, list)| absent.entry(ty).or_default().0 = list);
        absent_methods.into_iter().for_each(|(ty, list)| absent.entry(ty).or_default().1 = list);
        let undefined: BTreeSet<_> =
            files.iter().flat_map(types_of).filter(|&ty| declarations.get(ty).is_none()).collect();

        // Of two names that want one id, the one that is likelier to come and go gives way.
        let mut names: Vec<_> = declarations.classes.iter().map(|class| class.ty).collect();
        names.sort_by_key(|ty| (own.contains(ty), *ty));
        let remainders = names.iter().filter(|ty| plain.contains(ty));
        let remainders: Vec<_> = remainders.map(|&ty| pseudo_type(REMAINDER, ty)).collect();
        names.extend(undefined.iter().chain(absent.keys()).chain(&remainders));

        let id_count = (names.len() + names.len() / 2 + 2).next_power_of_two();
        if id_count > TypeId::LIMIT as usize {
            return Err(WriteError::TooManyTypes);
        }
        let mut taken = FxHashSet::default();
        let assign = |ty: Type| {
            let id =
                Directory::probe(name_hash(ty.0.mutf8().0), id_count).find(|&id| taken.insert(id));
            (ty, id.expect("the directory is never full"))
        };
        let ids = names.into_iter().map(assign).collect();
        Ok(Self { ids, id_count, undefined, absent, fields, methods })
    }

    pub fn id(&self, ty: Type) -> TypeId {
        self.ids[&ty]
    }

    pub fn field(&self, field: FieldRef) -> MemberRef {
        self.member(&self.fields, field)
    }

    pub fn method(&self, method: MethodRef) -> MemberRef {
        self.member(&self.methods, method)
    }

    fn member<T: Member>(&self, members: &Members<T>, member: T) -> MemberRef {
        let (declarer, position) = members.0[&member];
        MemberRef::new(self.id(member.class()), self.id(declarer), position)
    }
}

/// The name of an entry that is no type, but belongs to one.
pub(super) fn pseudo_type(prefix: u8, ty: Type) -> Type {
    Type(Str::from_mutf8(&[&[prefix], ty.0.mutf8().0].concat()))
}

impl Item {
    pub(super) fn type_id(&mut self, id: impl Into<Option<TypeId>>) -> &mut Self {
        match id.into().map_or(0, TypeId::get) {
            short @ ..SHORT_IDS => self.u16(short as u16),
            long => self.u16((SHORT_IDS + long % SHORT_IDS) as u16).u8((long / SHORT_IDS) as u8),
        }
    }

    pub(super) fn text(&mut self, bytes: &[u8]) -> &mut Self {
        self.uleb(bytes.len() as u32).bytes(bytes)
    }
}
