//! Builds a [`Class`] from its definition, once its supertypes are loaded.

use dexfmt::{AccessFlags, ClassIdx, EncodedField, EncodedMethod, Error, Mutf8};
use fulmar_memory::Low;
use fulmar_object::define::{ClassDraft, FieldDraft, Metadata, MethodDraft, Source};
use fulmar_object::{
    Class, DexFile, FieldOffset, Kind, ReferenceFields, Result, Shape, source_name,
};
use fulmar_reserve::KeptEntry;
use fulmar_resolution::{is_class_accessible, is_virtual};

use crate::format;
use crate::hierarchy::Classes;
use crate::host::Host;
use crate::selectors::Selectors;
use crate::vtable::Vtable;

pub(crate) const OBJECT: &[u8] = b"Ljava/lang/Object;";

pub(crate) struct Definition<'a> {
    /// It lacks what depends on the supertypes.
    draft: ClassDraft,
    declared_interfaces: &'a [&'static Class],
}

impl<'a> Definition<'a> {
    /// `supertypes` are the superclass, if it has one, and then the interfaces.
    pub fn in_dex(
        file: &'static DexFile,
        index: ClassIdx,
        supertypes: &'a [&'static Class],
    ) -> Result<Self> {
        let class = file.dex.class(index)?;
        let (descriptor, data) = (file.dex.descriptor(class.ty)?, class.data()?);
        let fields = data.fields().collect::<dexfmt::Result<Vec<_>>>()?;
        let is_static = |field: &EncodedField| field.access.contains(AccessFlags::STATIC);
        if !fields.iter().zip(0..).all(|(it, at)| is_static(it) == (at < data.static_field_count)) {
            return Err(Error::Malformed("field flags").into());
        }
        let fields = merge(fields, data.static_field_count, |field| field.index);
        let methods = data.methods().collect::<dexfmt::Result<Vec<EncodedMethod>>>()?;
        let methods = merge(methods, data.direct_method_count, |method| method.index);
        format::check_lists(&file.dex, &class, &fields, &methods)?;

        let (supertypes, source) = ((class.superclass.is_some(), supertypes), Source::Dex(index));
        let mut this = Self::new(descriptor, class.access, file, source, supertypes);
        let fields = fields.into_iter().map(|field| FieldDraft::in_dex(file, field));
        this.draft.fields = fields.collect::<dexfmt::Result<_>>()?;
        let methods = methods.into_iter().map(|method| MethodDraft::in_dex(file, method));
        this.draft.methods = methods.collect::<dexfmt::Result<_>>()?;
        Ok(this)
    }

    /// Its code will take the indices of `file`.
    pub fn in_reserve(
        file: &'static DexFile,
        kept: &'static KeptEntry,
        supertypes: &'a [&'static Class],
    ) -> Result<Self> {
        let (entry, source) = (kept.parsed(), Source::Reserve(kept));
        let (access, supertypes) =
            (entry.access.unwrap_or_default(), (entry.superclass.is_some(), supertypes));
        let mut this = Self::new(entry.descriptor, access, file, source, supertypes);
        let fields = entry.fields().map(|field| FieldDraft::in_reserve(kept, field?));
        this.draft.fields = fields.collect::<dexfmt::Result<_>>()?;
        let methods = entry.methods()?.map(|method| MethodDraft::in_reserve(file, method?));
        this.draft.methods = methods.collect::<dexfmt::Result<_>>()?;
        Ok(this)
    }

    fn new(
        descriptor: Mutf8<'static>,
        access: AccessFlags,
        file: &'static DexFile,
        source: Source,
        (has_superclass, supertypes): (bool, &'a [&'static Class]),
    ) -> Self {
        let (superclass, declared_interfaces) = supertypes.split_at(has_superclass.into());
        let superclass = superclass.first().copied();
        let (interfaces, fields, methods, vtable, weakness) = Default::default();
        let draft = ClassDraft {
            descriptor,
            access,
            file,
            source,
            superclass,
            interfaces,
            fields,
            methods,
            vtable,
            weakness,
        };
        Self { draft, declared_interfaces }
    }

    pub fn link(
        self,
        host: &mut dyn Host,
        metadata: &Metadata,
        selectors: &mut Selectors,
    ) -> Result<&'static Class> {
        let Self { mut draft, declared_interfaces } = self;
        check_supertypes(&draft, declared_interfaces)?;
        format::check(&draft)?;
        let inherited = draft.superclass.map_or(&[][..], Class::interfaces);
        draft.interfaces = all_interfaces(metadata, declared_interfaces, inherited);
        draft.weakness = weakness(draft.descriptor, draft.superclass)?;
        let mut fresh = Vec::new();
        for (position, method) in draft.methods.iter_mut().enumerate() {
            if is_virtual(method.access) {
                let key = Selectors::key(&method.signature);
                method.selector = selectors.find(key, &method.signature).or_else(|| {
                    fresh.push((key, position));
                    Some(selectors.next())
                });
            }
        }
        if !draft.access.contains(AccessFlags::INTERFACE) {
            let Vtable { entries, overridden } = Vtable::build(metadata, &draft)?;
            draft.vtable = entries;
            for method in overridden.into_iter().filter(|method| method.state.note_overridden()) {
                host.note_overridden(method);
            }
        }
        let class = metadata.define(draft);
        fresh
            .into_iter()
            .for_each(|(key, position)| selectors.add(key, &class.methods()[position]));
        log::info!(target: "class", "loaded {class}");
        Ok(class)
    }
}

/// Sorts members, which are in order up to `split` and from there on.
fn merge<T, K: Ord>(mut left: Vec<T>, split: u32, key: fn(&T) -> K) -> Vec<T> {
    let mut merged = Vec::with_capacity(left.len());
    let mut right = left.split_off(split as usize).into_iter().peekable();
    for member in left {
        merged.extend(std::iter::from_fn(|| right.next_if(|other| key(other) < key(&member))));
        merged.push(member);
    }
    merged.extend(right);
    merged
}

fn check_supertypes(class: &ClassDraft, interfaces: &[&Class]) -> Result<()> {
    let problem = match (class.superclass, interfaces.iter().find(|it| !it.is_interface())) {
        (None, _) if class.descriptor.0 != OBJECT => "has no superclass".to_owned(),
        (Some(parent), _) if parent.is_interface() => {
            format!("has interface {parent} as super class")
        }
        (Some(parent), _) if parent.access.contains(AccessFlags::FINAL) => {
            format!("cannot inherit from final class {parent}")
        }
        (_, Some(class)) => format!("can not implement {class}, because it is not an interface"),
        _ if class.access.contains(AccessFlags::UNPERMITTED) => {
            "is not permitted by its sealed supertype".to_owned()
        }
        _ if class.access.contains(AccessFlags::LIBRARY) => return Ok(()),
        _ => {
            let mut supertypes = class.superclass.iter().chain(interfaces);
            return supertypes.try_for_each(|supertype| check_access(class.descriptor, supertype));
        }
    };
    Err(Kind::IncompatibleClassChange
        .because(format!("class {} {problem}", source_name(class.descriptor))))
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
