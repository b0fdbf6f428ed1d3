//! The `serialVersionUID` of a class that declares none, as section 4.6 of the Java Object
//! Serialization Specification defines it. It is a digest of members that shrinking removes.

use dexfmt::AccessFlags as Flags;
use dexfmt::model::{Class, Method, Str, Value};
use sha1::{Digest, Sha1};

use super::system::element;
use crate::link::library::original::modifiers;

const VISIBILITY: Flags = Flags::PUBLIC.union(Flags::PRIVATE).union(Flags::PROTECTED);
const STATIC_FINAL: Flags = Flags::STATIC.union(Flags::FINAL);

/// `None` if the class declares its own.
pub fn default_of(class: &Class) -> Option<i64> {
    let mut fields: Vec<_> = class.fields.iter().collect();
    if fields.iter().any(|it| it.id.name == "serialVersionUID" && it.access.contains(STATIC_FINAL))
    {
        return None;
    }
    let mut stream = Stream::default();
    stream.text(&class.ty.binary_name());
    stream.flags(class_flags(class));
    let mut interfaces: Vec<_> = class.interfaces.iter().map(|ty| ty.binary_name()).collect();
    interfaces.sort_unstable();
    interfaces.iter().for_each(|name| stream.text(name));

    fields.retain(|field| {
        !field.access.contains(Flags::PRIVATE)
            || !field.access.intersects(Flags::STATIC | Flags::TRANSIENT)
    });
    fields.sort_by_key(|field| field.id.name.as_str());
    for field in fields {
        stream.text(field.id.name.as_str());
        stream
            .flags(field.access & (VISIBILITY | STATIC_FINAL | Flags::VOLATILE | Flags::TRANSIENT));
        stream.text(field.id.ty.descriptor());
    }

    let mut methods: Vec<_> = class.methods.iter().collect();
    methods.retain(|method| !method.access.contains(Flags::PRIVATE));
    // The initialiser comes first, and then the constructors.
    methods.sort_by_cached_key(|Method { id, .. }| {
        (!id.name.as_str().starts_with('<'), id.name.as_str(), id.proto.to_string())
    });
    let kept = Flags::SYNCHRONIZED | Flags::NATIVE | Flags::ABSTRACT | Flags::STRICT;
    for method in methods {
        let access = Flags::from_bits_retain(modifiers(method.access).into());
        stream.text(method.id.name.as_str());
        stream.flags(access & (VISIBILITY | STATIC_FINAL | kept));
        stream.text(&method.id.proto.to_string().replace('/', "."));
    }
    stream.0.finalize().first_chunk().copied().map(i64::from_le_bytes)
}

fn class_flags(class: &Class) -> Flags {
    let mut access = match element(&class.annotations, "InnerClass", "accessFlags") {
        Some(&Value::Int(bits)) => Flags::from_bits_retain(bits as u32),
        _ => class.access,
    };
    if access.contains(Flags::INTERFACE) {
        access.set(Flags::ABSTRACT, class.methods.iter().any(|it| it.id.name != "<clinit>"));
    }
    access & (Flags::PUBLIC | Flags::FINAL | Flags::INTERFACE | Flags::ABSTRACT)
}

/// Digests what a `DataOutputStream` would write.
#[derive(Default)]
struct Stream(Sha1);

impl Stream {
    fn text(&mut self, text: &str) {
        let bytes = Str::new(text).mutf8().0;
        self.0.update((bytes.len() as u16).to_be_bytes());
        self.0.update(bytes);
    }

    fn flags(&mut self, flags: Flags) {
        self.0.update(flags.bits().to_be_bytes());
    }
}
