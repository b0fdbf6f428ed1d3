//! The library methods through which all reflection of one kind goes. A program that cannot reach
//! one needs nothing kept for that kind.

use dexfmt::model::Type;

use super::Reach;

/// A class's descriptor and a method's name.
pub type Gate = (&'static str, &'static str);

pub const METADATA: Gate = ("Lfulmar/reflect/Description;", "of");
pub const CLASSES: Gate = ("Lfulmar/PackedClasses;", "find");
pub const FIELDS: Gate = ("Lfulmar/reflect/Members;", "field");
pub const METHODS: Gate = ("Lfulmar/reflect/Members;", "method");
pub const CONSTRUCTORS: Gate = ("Lfulmar/reflect/Members;", "constructor");
pub const ALLOCATION: Gate = ("Ljdk/internal/misc/Unsafe;", "allocateInstance");
pub const ANNOTATIONS: Gate = ("Lsun/reflect/annotation/AnnotationParser;", "parseSig");
pub const TYPE_ANNOTATIONS: Gate =
    ("Lsun/reflect/annotation/TypeAnnotationParser;", "parseTypeAnnotations");
pub const PROXIES: Gate = ("Lfulmar/reflect/Proxies;", "classFor");
pub const DEFAULT_METHODS: Gate = ("Ljava/lang/reflect/Proxy;", "invokeDefault");
pub const LAMBDAS: Gate = ("Ljava/lang/invoke/InnerClassLambdaMetafactory;", "buildCallSite");
pub const SERIAL_FORMS: Gate = ("Ljava/io/ObjectStreamClass;", "getSerialFields");
pub const DESERIALIZATION: Gate = ("Ljava/io/ObjectInputStream;", "resolveClass");
pub const SERVICES: Gate = ("Lfulmar/Services;", "providers");

impl Reach<'_> {
    pub fn passes(&self, (class, name): Gate) -> bool {
        self.classes.get(Type::new(class)).is_some_and(|loaded| {
            let mut methods = loaded.class.methods.iter();
            methods.any(|method| method.id.name == name && self.reached.contains(&method.id))
        })
    }
}
