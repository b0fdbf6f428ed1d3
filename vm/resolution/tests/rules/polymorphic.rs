use fulmar_resolution::polymorphic_return_type;

const OBJECT: Option<&str> = Some("Ljava/lang/Object;");

fn of(class: &str, name: &str) -> Option<&'static str> {
    polymorphic_return_type(format!("Ljava/lang/invoke/{class};").as_bytes(), name.as_bytes())
}

#[test]
fn invocations_and_access_modes_are_polymorphic() {
    assert_eq!(of("MethodHandle", "invoke"), OBJECT);
    assert_eq!(of("MethodHandle", "invokeExact"), OBJECT);
    assert_eq!(of("VarHandle", "get"), OBJECT);
    assert_eq!(of("VarHandle", "getAndBitwiseXorRelease"), OBJECT);
    assert_eq!(of("VarHandle", "compareAndExchangeAcquire"), OBJECT);
    assert_eq!(of("VarHandle", "setOpaque"), Some("V"));
    assert_eq!(of("VarHandle", "weakCompareAndSetPlain"), Some("Z"));
}

#[test]
fn their_neighbours_are_not() {
    assert_eq!(of("MethodHandle", "invokeWithArguments"), None);
    assert_eq!(of("MethodHandle", "get"), None);
    assert_eq!(of("VarHandle", "getClass"), None);
    assert_eq!(of("VarHandle", "getMethodHandle"), None);
    assert_eq!(of("VarHandle", "setAcquire"), None);
    assert_eq!(of("CallSite", "invoke"), None);
}
