//! Signature-polymorphic methods, which a call may give any descriptor.
//!
//! They are known by name, since converting a class file to plain dex reads no library.

/// The declared return type of the method `name` in the class with the descriptor `class`, if that
/// is signature-polymorphic. Each such method has the one parameter `Object[]`.
pub fn polymorphic_return_type(class: &[u8], name: &[u8]) -> Option<&'static str> {
    const OBJECT: &str = "Ljava/lang/Object;";
    const READS: &[&str] = &["", "Volatile", "Acquire", "Opaque"];
    const WRITES: &[&str] = &["", "Volatile", "Release", "Opaque"];
    const UPDATES: &[&str] = &["", "Acquire", "Release"];
    // An operation, the endings that name its memory orders, and its return type.
    let operations: &[(&str, &[&str], &str)] = match class {
        b"Ljava/lang/invoke/MethodHandle;" => &[("invoke", &["", "Exact"], OBJECT)],
        b"Ljava/lang/invoke/VarHandle;" => &[
            ("get", READS, OBJECT),
            ("set", WRITES, "V"),
            ("compareAndSet", &[""], "Z"),
            ("weakCompareAndSet", &["", "Plain", "Acquire", "Release"], "Z"),
            ("compareAndExchange", UPDATES, OBJECT),
            ("getAndSet", UPDATES, OBJECT),
            ("getAndAdd", UPDATES, OBJECT),
            ("getAndBitwiseOr", UPDATES, OBJECT),
            ("getAndBitwiseAnd", UPDATES, OBJECT),
            ("getAndBitwiseXor", UPDATES, OBJECT),
        ],
        _ => return None,
    };
    operations.iter().find_map(|&(operation, endings, return_type)| {
        let ending = name.strip_prefix(operation.as_bytes())?;
        endings.iter().any(|it| it.as_bytes() == ending).then_some(return_type)
    })
}
