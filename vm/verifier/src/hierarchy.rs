//! The program's classes and their supertypes, read from its files on demand.
//!
//! A class that is missing, or has a missing supertype, can have no instance. Its type is that of
//! null: it may be passed as anything, and nothing else may be passed as it. So a method that
//! mentions an absent library is accepted, and fails only where it uses one.

use dexfmt::{AccessFlags, ClassDef, ClassIdx, Dex, Mutf8, TypeIdx, descriptor};

use crate::error::{Checked, refuse, require};
use crate::types::{Element, Type, describe_uses, uses};

pub struct Class {
    pub file: usize,
    pub index: ClassIdx,
    pub access: AccessFlags,
    pub superclass: Option<Element>,
    /// How many superclasses it has.
    depth: u32,
}

/// The classes that instructions imply without naming them.
#[derive(Clone, Copy)]
pub enum Implied {
    Object,
    String,
    Class,
    Throwable,
    MethodHandle,
    MethodType,
}

const IMPLIED: [&[u8]; 6] = [
    b"Ljava/lang/Object;",
    b"Ljava/lang/String;",
    b"Ljava/lang/Class;",
    b"Ljava/lang/Throwable;",
    b"Ljava/lang/invoke/MethodHandle;",
    b"Ljava/lang/invoke/MethodType;",
];

/// A class's file, and its type there.
type Definition = (usize, TypeIdx);

pub struct Hierarchy<'a> {
    pub files: &'a [Dex<'a>],
    /// For each file and type index. `UNUSABLE` until it is first needed.
    types: Vec<Box<[Type]>>,
    classes: Vec<Class>,
    implied: [Type; IMPLIED.len()],
}

impl<'a> Hierarchy<'a> {
    pub fn new(files: &'a [Dex<'a>]) -> Self {
        let types = files.iter().map(|dex| vec![Type::UNUSABLE; dex.type_count()].into()).collect();
        Self { files, types, classes: Vec::new(), implied: [Type::UNUSABLE; IMPLIED.len()] }
    }

    /// The declared type at an index of `file`.
    #[inline]
    pub fn ty(&mut self, file: usize, index: TypeIdx) -> Checked<Type> {
        match self.types[file].get(index.as_usize()) {
            Some(&known) if known != Type::UNUSABLE => Ok(known),
            _ => self.read_type(file, index),
        }
    }

    pub fn implied(&mut self, class: Implied) -> Checked<Type> {
        if self.implied[class as usize] == Type::UNUSABLE {
            self.implied[class as usize] = self.define(self.search(IMPLIED[class as usize]))?;
        }
        Ok(self.implied[class as usize])
    }

    #[inline(never)]
    fn read_type(&mut self, file: usize, index: TypeIdx) -> Checked<Type> {
        let text = self.files[file].descriptor(index)?;
        let count = descriptor::dimensions(text.0);
        let ty = match (u8::try_from(count), &text.0[count..]) {
            // The loader takes a definition whatever its name, so no other reading is safe.
            _ if self.files[file].find_class(index).is_some() => {
                self.define(Some((file, index)))?
            }
            (Ok(dimensions), name @ [b'L', .., b';']) => match self.define(self.search(name))? {
                Type::NULL => Type::NULL,
                class => Type::declared(dimensions, class.element()),
            },
            (Ok(dimensions), &[letter]) if letter != b'V' || dimensions == 0 => {
                Element::of_letter(letter)
                    .map_or(Type::UNUSABLE, |it| Type::declared(dimensions, it))
            }
            _ => Type::UNUSABLE,
        };
        require!(ty != Type::UNUSABLE, "{text:?} is not a type descriptor");
        self.types[file][index.as_usize()] = ty;
        Ok(ty)
    }

    /// As the loader does: in the file that names it, or else in the first that has it.
    fn locate(&self, file: usize, index: TypeIdx) -> Checked<Option<Definition>> {
        let dex = &self.files[file];
        Ok(match dex.find_class(index) {
            Some(_) => Some((file, index)),
            None => self.search(dex.descriptor(index)?.0),
        })
    }

    pub fn search(&self, descriptor: &[u8]) -> Option<Definition> {
        self.files.iter().enumerate().find_map(|(file, dex)| {
            let ty = dex.find_type(descriptor)?;
            dex.find_class(ty).map(|_| (file, ty))
        })
    }

    fn slot(&mut self, (file, ty): Definition) -> &mut Type {
        &mut self.types[file][ty.as_usize()]
    }

    /// Reads a class after its supertypes, without recursion: a hierarchy may be deep.
    fn define(&mut self, root: Option<Definition>) -> Checked<Type> {
        let Some(root) = root else { return Ok(Type::NULL) };
        // Each waits for the next, with how many of its supertypes are known.
        let mut waiting = Vec::new();
        if *self.slot(root) == Type::UNUSABLE {
            waiting.push((root, 0));
        }
        while let Some((definition, known)) = waiting.last_mut() {
            match self.advance(*definition, known) {
                Ok(Some(supertype)) => waiting.push((supertype, 0)),
                Ok(None) => _ = waiting.pop(),
                Err(problem) => {
                    // The VM may load these all the same, so they must not pass for null.
                    waiting.iter().for_each(|&(class, _)| *self.slot(class) = Type::UNUSABLE);
                    return Err(problem);
                }
            }
        }
        Ok(*self.slot(root))
    }

    /// Settles the class's type, or returns the supertype that must be settled first.
    fn advance(
        &mut self,
        definition: Definition,
        known: &mut usize,
    ) -> Checked<Option<Definition>> {
        let (file, ty) = definition;
        let dex = &self.files[file];
        let name = dex.descriptor(ty)?;
        require!(matches!(name.0, [b'L', .., b';']), "{name:?} is defined as a class");
        // Members are matched by the names of their types, so a name must mean one class.
        require!(file == 0 || self.search(name.0) == Some(definition), "{name:?} is defined twice");
        // It stays null if a supertype is missing, or is the class itself.
        *self.slot(definition) = Type::NULL;
        let Some(index) = dex.find_class(ty) else { return Ok(None) };
        let class = dex.class(index)?;
        let supertypes = class.superclass.into_iter().chain(class.interfaces()?.iter());
        for supertype in supertypes.skip(*known) {
            let Some(supertype) = self.locate(file, supertype)? else { return Ok(None) };
            match *self.slot(supertype) {
                Type::UNUSABLE => return Ok(Some(supertype)),
                Type::NULL => return Ok(None),
                _ => *known += 1,
            }
        }
        *self.slot(definition) = self.add(file, index, &class)?;
        Ok(None)
    }

    fn add(&mut self, file: usize, index: ClassIdx, class: &ClassDef) -> Checked<Type> {
        let descriptor = self.files[file].descriptor(class.ty)?;
        let superclass = class.superclass.map(|ty| self.locate(file, ty)).transpose()?.flatten();
        let superclass = superclass.map(|definition| self.slot(definition).element());
        let depth = match superclass.and_then(|element| self.class(element)) {
            // Any object passes as an interface, so it must lead on to no class but Object.
            Some(parent) if parent.depth > 0 && class.access.contains(AccessFlags::INTERFACE) => {
                return Ok(Type::NULL);
            }
            Some(parent) => parent.depth + 1,
            None if descriptor.0 == IMPLIED[Implied::Object as usize] => 0,
            None => return Ok(Type::NULL),
        };
        let Some(element) = Element::of_class(self.classes.len()) else {
            refuse!("the program uses more than {} classes", self.classes.len())
        };
        self.classes.push(Class { file, index, access: class.access, superclass, depth });
        Ok(Type::declared(0, element))
    }

    /// `None` for a primitive type.
    #[inline]
    pub fn class(&self, element: Element) -> Option<&Class> {
        self.classes.get(element.class_number()?)
    }

    pub fn definition(&self, class: &Class) -> Checked<ClassDef<'a>> {
        Ok(self.files[class.file].class(class.index)?)
    }

    /// Whether a register's value may be stored where the declared reference type `target` is wanted.
    #[inline]
    pub fn is_assignable(&self, value: Type, target: Type) -> bool {
        value == target
            || value.is(uses::NULL)
            || value.is(uses::OBJECT) && target.is(uses::OBJECT) && self.is_subtype(value, target)
    }

    fn is_subtype(&self, value: Type, target: Type) -> bool {
        let Some(class) = self.class(target.element()) else { return false };
        if class.depth == 0 || class.access.contains(AccessFlags::INTERFACE) {
            return self.reference_dimensions(value) >= target.dimensions();
        }
        value.dimensions() == target.dimensions() && self.extends(value.element(), target.element())
    }

    /// Whether `ancestor` is the class or one of its superclasses.
    pub fn extends(&self, element: Element, ancestor: Element) -> bool {
        self.class(ancestor).is_some_and(|class| self.ancestor(element, class.depth) == ancestor)
    }

    /// The superclass at this depth, or the element itself if it is no deeper.
    fn ancestor(&self, mut element: Element, depth: u32) -> Element {
        while let Some(class) = self.class(element).filter(|class| class.depth > depth) {
            element = class.superclass.unwrap_or(element);
        }
        element
    }

    /// The most dimensions that an array of `Object` can have, and be this type's supertype.
    fn reference_dimensions(&self, ty: Type) -> u8 {
        ty.dimensions() - ty.element().class_number().is_none() as u8
    }

    /// The type of a register where paths that give it two different types meet.
    pub fn join(&mut self, a: Type, b: Type) -> Checked<Type> {
        Ok(match (a.is(uses::OBJECT), b.is(uses::OBJECT)) {
            (true, true) => self.common_supertype(a, b)?,
            (true, false) if b.is(uses::NULL) => a,
            (false, true) if a.is(uses::NULL) => b,
            _ => Type::used_as(a.uses() & b.uses() & !uses::UNINITIALIZED),
        })
    }

    fn common_supertype(&mut self, a: Type, b: Type) -> Checked<Type> {
        if let (Some(first), Some(second)) = (self.class(a.element()), self.class(b.element()))
            && a.dimensions() == b.dimensions()
        {
            let depth = first.depth.min(second.depth);
            let mut pair = [a, b].map(|ty| self.ancestor(ty.element(), depth));
            for depth in (0..depth).rev() {
                if pair[0] == pair[1] {
                    break;
                }
                pair = pair.map(|element| self.ancestor(element, depth));
            }
            return Ok(Type::declared(a.dimensions(), pair[0]));
        }
        let dimensions = self.reference_dimensions(a).min(self.reference_dimensions(b));
        Ok(match self.implied(Implied::Object)? {
            Type::NULL => Type::UNUSABLE,
            object => Type::declared(dimensions, object.element()),
        })
    }

    /// Empty if it cannot be read.
    pub fn descriptor(&self, class: &Class) -> Mutf8<'a> {
        let dex = &self.files[class.file];
        dex.class(class.index).and_then(|class| dex.descriptor(class.ty)).unwrap_or(Mutf8(b""))
    }

    /// A register's type, for a message.
    pub fn describe(&self, ty: Type) -> String {
        match ty {
            Type::UNUSABLE => "no value that all paths agree on".to_owned(),
            Type::HIGH_HALF => "the high half of a pair".to_owned(),
            Type::NULL => "null".to_owned(),
            _ if ty.is(uses::UNINITIALIZED) => "an uninitialised object".to_owned(),
            _ if ty.is(uses::OBJECT) => {
                let element = match self.class(ty.element()) {
                    Some(class) => descriptor::source_name(self.descriptor(class)),
                    None => descriptor::source_name(Mutf8(&[ty.element().letter()])),
                };
                element + &"[]".repeat(ty.dimensions().into())
            }
            _ => describe_uses(ty.uses()),
        }
    }
}

/// A primitive type counts as a class with no name and no supertypes.
impl fulmar_resolution::Hierarchy for Hierarchy<'_> {
    type Class = Element;

    fn descriptor(&self, class: Element) -> &[u8] {
        self.class(class).map_or(&[], |class| self.descriptor(class).0)
    }

    fn access(&self, class: Element) -> AccessFlags {
        self.class(class).map(|class| class.access).unwrap_or_default()
    }

    fn superclass(&self, class: Element) -> Option<Element> {
        self.class(class)?.superclass
    }

    fn direct_interfaces(&self, class: Element) -> impl Iterator<Item = Element> {
        // A class is added only once all its supertypes have been read and added.
        let list =
            |class: &Class| Some((class.file, self.definition(class).ok()?.interfaces().ok()?));
        let (file, interfaces) = self.class(class).and_then(list).unwrap_or_default();
        interfaces.iter().filter_map(move |interface| {
            let (file, ty) = self.locate(file, interface).ok()??;
            Some(self.types[file][ty.as_usize()].element())
        })
    }
}
