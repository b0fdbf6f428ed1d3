//! Builds a [`Class`] from its definition, its component type or its letter.

use dexfmt::{AccessFlags, ClassData, ClassIdx, Error, Mutf8, TypeIdx};
use fulmar_memory::Low;
use fulmar_object::define::{ClassDraft, FieldDraft, Metadata, MethodDraft};
use fulmar_object::{
    Class, DexFile, Fault, FieldOffset, Kind, ReferenceFields, Result, Shape, source_name,
};
use fulmar_resolution::{is_class_accessible, is_virtual};

use crate::format;
use crate::hierarchy::Classes;
use crate::host::Host;
use crate::vtable::{Selectors, Vtable};

const PRIMITIVES: &[u8; 9] = b"ZBCSIJFDV";
const MAX_DIMENSIONS: usize = 255;
const OBJECT: &[u8] = b"Ljava/lang/Object;";
const ARRAY_INTERFACES: [&[u8]; 2] = [b"Ljava/lang/Cloneable;", b"Ljava/io/Serializable;"];

type Linked = Result<&'static Class>;

/// One thread at a time has it.
pub(crate) struct Loader {
    files: &'static [&'static DexFile],
    metadata: &'static Metadata,
    selectors: Selectors,
    primitives: [Option<&'static Class>; PRIMITIVES.len()],
    /// The classes whose supertypes are being loaded.
    unfinished: Vec<Mutf8<'static>>,
}

impl Loader {
    pub fn new(files: &'static [&'static DexFile], metadata: &'static Metadata) -> Self {
        Self {
            files,
            metadata,
            selectors: Selectors::default(),
            primitives: [None; PRIMITIVES.len()],
            unfinished: Vec::new(),
        }
    }

    pub fn resolve(&mut self, host: &mut dyn Host, file: &'static DexFile, ty: TypeIdx) -> Linked {
        if let Some(class) = file.resolved_class(ty) {
            return Ok(class);
        }
        if !DexFile::can_remember(ty.0) {
            return Err(Error::Index("type", ty.0).into());
        }
        let descriptor = file.dex.descriptor(ty)?;
        let class = match file.dex.find_class(ty) {
            Some(_) if self.unfinished.contains(&descriptor) => {
                return Err(Kind::ClassCircularity.because(source_name(descriptor)));
            }
            Some(_) if host.is_stack_full() => return Err(Fault::StackOverflow),
            Some(index) => {
                self.unfinished.push(descriptor);
                let class = self.define(host, file, index, descriptor);
                self.unfinished.pop();
                class?
            }
            None => self.find(host, descriptor.0)?.ok_or_else(|| missing(descriptor.0))?,
        };
        file.remember_class(ty, class);
        Ok(class)
    }

    pub fn find(
        &mut self,
        host: &mut dyn Host,
        descriptor: &[u8],
    ) -> Result<Option<&'static Class>> {
        let dimensions = descriptor.iter().take_while(|&&byte| byte == b'[').count();
        let element = match &descriptor[dimensions..] {
            _ if dimensions > MAX_DIMENSIONS => None,
            b"V" if dimensions > 0 => None,
            &[letter] => self.primitive(letter),
            name => {
                let definition = self.files.iter().find_map(|&file| {
                    let ty = file.dex.find_type(name)?;
                    file.dex.find_class(ty).map(|_| (file, ty))
                });
                definition.map(|(file, ty)| self.resolve(host, file, ty)).transpose()?
            }
        };
        let wrap = |element| (0..dimensions).try_fold(element, |it, _| self.array_of(host, it));
        element.map(wrap).transpose()
    }

    fn primitive(&mut self, letter: u8) -> Option<&'static Class> {
        let position = PRIMITIVES.iter().position(|&other| other == letter)?;
        Some(
            self.primitives[position].get_or_insert_with(|| self.metadata.define_primitive(letter)),
        )
    }

    pub fn array_of(&mut self, host: &mut dyn Host, component: &'static Class) -> Linked {
        if let Some(array) = component.array_class() {
            return Ok(array);
        }
        let object = self.find(host, OBJECT)?.ok_or_else(|| missing(OBJECT))?;
        let parent = match component.display_parent() {
            Some(parent) => self.array_of(host, parent)?,
            None => object,
        };
        let mut interfaces = Vec::new();
        for descriptor in ARRAY_INTERFACES {
            interfaces.extend(self.find(host, descriptor)?.map(Low::new));
        }
        let interfaces = self.metadata.records.keep_all(interfaces);
        self.metadata
            .define_array(component, object, parent, interfaces)
            .ok_or_else(|| missing(b"[V"))
    }

    fn define(
        &mut self,
        host: &mut dyn Host,
        file: &'static DexFile,
        index: ClassIdx,
        descriptor: Mutf8<'static>,
    ) -> Linked {
        let definition = file.dex.class(index)?;
        let parent = definition.superclass.map(|ty| self.resolve(host, file, ty)).transpose()?;
        let declared = definition.interfaces()?.iter().map(|ty| self.resolve(host, file, ty));
        let declared = declared.collect::<Result<Vec<_>, _>>()?;
        check_supertypes(descriptor, parent, &declared)?;
        if definition.access.contains(AccessFlags::UNPERMITTED) {
            let class = source_name(descriptor);
            let message = format_args!("class {class} is not permitted by its sealed supertype");
            return Err(Kind::IncompatibleClassChange.because(message));
        }
        if !definition.access.contains(AccessFlags::LIBRARY) {
            let mut supertypes = parent.iter().chain(&declared);
            supertypes.try_for_each(|supertype| check_access(descriptor, supertype))?;
        }
        let inherited = parent.map_or(&[][..], Class::interfaces);
        let data = definition.data()?;
        let mut draft = ClassDraft {
            descriptor,
            access: definition.access,
            origin: (file, index),
            superclass: parent,
            interfaces: all_interfaces(self.metadata, &declared, inherited),
            fields: fields(file, &data)?,
            methods: self.methods(file, &data)?,
            vtable: Vec::new(),
            weakness: weakness(descriptor, parent)?,
        };
        format::check(&draft, &definition)?;
        if !draft.access.contains(AccessFlags::INTERFACE) {
            let Vtable { entries, overridden } = Vtable::build(self.metadata, &draft)?;
            draft.vtable = entries;
            for method in overridden.into_iter().filter(|method| method.state.note_overridden()) {
                host.note_overridden(method);
            }
        }
        let class = self.metadata.define(draft);
        log::info!(target: "class", "loaded {class}");
        Ok(class)
    }

    fn methods(
        &mut self,
        file: &'static DexFile,
        data: &ClassData<'_>,
    ) -> Result<Vec<MethodDraft>> {
        let count = data.direct_method_count + data.virtual_method_count;
        let mut methods = Vec::with_capacity(count as usize);
        for encoded in data.methods() {
            let mut method = MethodDraft::new(file, encoded?)?;
            if is_virtual(method.access) {
                method.selector = Some(self.selectors.of(&method));
            }
            methods.push(method);
        }
        Ok(merge(methods, data.direct_method_count as usize, MethodDraft::index))
    }
}

pub(crate) fn missing(descriptor: &[u8]) -> Fault {
    let name = descriptor.strip_prefix(b"L").and_then(|name| name.strip_suffix(b";"));
    Kind::NoClassDefFound.because(Mutf8(name.unwrap_or(descriptor)))
}

fn fields(file: &DexFile, data: &ClassData<'_>) -> dexfmt::Result<Vec<FieldDraft>> {
    let fields = data.fields().map(|field| FieldDraft::new(file, field?));
    let (fields, static_count) =
        (fields.collect::<dexfmt::Result<Vec<_>>>()?, data.static_field_count as usize);
    if !fields.iter().enumerate().all(|(at, field)| field.is_static() == (at < static_count)) {
        return Err(Error::Malformed("field flags"));
    }
    Ok(merge(fields, static_count, FieldDraft::index))
}

/// Sorts members, which are in order up to `split` and from there on.
fn merge<T, K: Ord>(mut left: Vec<T>, split: usize, key: fn(&T) -> K) -> Vec<T> {
    let mut merged = Vec::with_capacity(left.len());
    let mut right = left.split_off(split).into_iter().peekable();
    for member in left {
        merged.extend(std::iter::from_fn(|| right.next_if(|other| key(other) < key(&member))));
        merged.push(member);
    }
    merged.extend(right);
    merged
}

fn check_supertypes(
    descriptor: Mutf8<'_>,
    parent: Option<&Class>,
    interfaces: &[&Class],
) -> Result<()> {
    let problem = match (parent, interfaces.iter().find(|it| !it.is_interface())) {
        (None, _) if descriptor.0 != OBJECT => "has no superclass".to_owned(),
        (Some(parent), _) if parent.is_interface() => {
            format!("has interface {parent} as super class")
        }
        (Some(parent), _) if parent.access.contains(AccessFlags::FINAL) => {
            format!("cannot inherit from final class {parent}")
        }
        (_, Some(class)) => format!("can not implement {class}, because it is not an interface"),
        _ => return Ok(()),
    };
    Err(Kind::IncompatibleClassChange
        .because(format!("class {} {problem}", source_name(descriptor))))
}

fn check_access(descriptor: Mutf8<'_>, supertype: &Class) -> Result<()> {
    if is_class_accessible(&Classes::default(), descriptor.0, supertype) {
        return Ok(());
    }
    let role = if supertype.is_interface() { "superinterface" } else { "superclass" };
    let class = source_name(descriptor);
    Err(Kind::IllegalAccess.because(format!("class {class} cannot access its {role} {supertype}")))
}

/// See [`Class::interfaces`].
pub(crate) fn all_interfaces(
    metadata: &Metadata,
    declared: &[&'static Class],
    inherited: &'static [Low<Class>],
) -> &'static [Low<Class>] {
    let mut added = Vec::new();
    for &interface in declared {
        for &interface in [Low::new(interface)].iter().chain(interface.interfaces()) {
            if !added.contains(&interface) && !inherited.contains(&interface) {
                added.push(interface);
            }
        }
    }
    if added.is_empty() {
        return inherited;
    }
    added.extend(inherited);
    metadata.records.keep_all(added)
}

/// How strongly instances hold their referent, if this is one of the three classes that decide that.
fn weakness(
    descriptor: Mutf8<'_>,
    parent: Option<&Class>,
) -> Result<Option<(Shape, ReferenceFields)>> {
    let (shape, reference) = match (descriptor.0.strip_prefix(b"Ljava/lang/ref/"), parent) {
        (Some(b"SoftReference;"), Some(parent)) => (Shape::SoftReference, parent),
        (Some(b"WeakReference;"), Some(parent)) => (Shape::WeakReference, parent),
        (Some(b"PhantomReference;"), Some(parent)) => (Shape::PhantomReference, parent),
        _ => return Ok(None),
    };
    let field = |name| FieldOffset::named(reference, name);
    let (referent, queue, discovered) = (field("referent")?, field("queue")?, field("discovered")?);
    Ok(Some((shape, ReferenceFields { referent, queue, discovered })))
}
