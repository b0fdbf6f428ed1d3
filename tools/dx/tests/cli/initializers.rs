//! Which classes the packer initialises, and why not the others.

use crate::support::Scratch;

const SHARED: &str = "{
    static int count; static final int[] TABLE = {1, 2}, BUFFER = {0}; static final Object LOCK = new Object();
    static void use() { BUFFER[0] = count++; }
}";

/// What a class's static field is set to, and a part of the reason if that is left to the device.
const CASES: &[(&str, Option<&str>)] = &[
    ("new java.util.TreeMap<>(java.util.Collections.singletonMap(\"one\", 1))", None),
    ("new java.math.BigDecimal(\"1.25\").pow(3)", None),
    ("java.util.regex.Pattern.compile(\"[a-z]+(\\\\d*)\")", None),
    ("java.util.EnumSet.allOf(java.time.DayOfWeek.class)", None),
    ("java.util.Map.of(1, java.util.Set.of(\"a\".toUpperCase(java.util.Locale.ROOT)))", None),
    (
        "new java.util.concurrent.ConcurrentHashMap<>(java.util.Collections.singletonMap(1, System.lineSeparator()))",
        None,
    ),
    (
        "java.security.AccessController.doPrivileged((java.security.PrivilegedAction<?>) ThreadLocal::new)",
        None,
    ),
    ("(Runnable) () -> {}", None),
    ("Shared.TABLE[1]", None),
    ("Shared.BUFFER[0]", Some("reads an array that may change")),
    ("Shared.TABLE.length + Shared.count", Some("reads app.Shared.count, which may change")),
    ("Shared.count = 1", Some("writes app.Shared.count, which is not its own")),
    ("Shared.BUFFER[0] = 1", Some("writes to another class's array")),
    ("null; static { synchronized (Shared.LOCK) {} }", Some("takes a lock")),
    ("java.util.Set.of(1, 2, 3).toString()", Some("needs java.util.IterationOrder")),
    ("java.util.Locale.getDefault()", Some("needs java.util.DefaultLocale")),
    ("System.nanoTime()", Some("calls java.lang.System.nanoTime")),
    ("System.getProperty(\"key\")", Some("SystemProperties")),
    ("new java.util.Random()", Some("AtomicLong.value, which may change")),
    ("new java.security.SecureRandom()", Some("needs sun.security")),
    ("new Object().hashCode()", Some("calls java.lang.Object.hashCode")),
    ("new java.lang.ref.WeakReference<>(\"\")", Some("makes a weak")),
    ("Shared.TABLE[0] * 0.0 / 0.0", Some("makes a NaN")),
    ("1 / (Shared.TABLE[0] - 1)", Some("throws an exception")),
    ("new byte[50_000]", Some("too large")),
    ("new long[1 << 28]", Some("too large")),
    ("null; static { while (value == null) {} }", Some("takes too long")),
];

#[test]
fn only_what_no_program_can_tell_is_run_and_the_file_repeats() {
    let numbered = CASES.iter().enumerate();
    let classes = numbered.clone().map(|(at, case)| {
        (format!("app.Case{at}"), format!("{{ static Object value = {}; }}", case.0))
    });
    let uses = String::from_iter(numbered.clone().map(|(at, _)| format!("kept = Case{at}.value;")));
    let main = format!(
        "{{ static Object kept; public static void main(String[] a) {{ Shared.use(); {uses} }} }}"
    );
    let classes = Vec::from_iter(classes);
    let mut sources = vec![("app.Main", &*main), ("app.Shared", SHARED)];
    sources.extend(classes.iter().map(|(name, rest)| (&**name, &**rest)));
    let scratch = Scratch::new();
    scratch.compile(&sources);

    let output = scratch.packer("-o app.dex own --why app.Case*").output().unwrap();
    assert!(output.status.success());
    let said = String::from_utf8(output.stdout).unwrap();
    let mut wrong = Vec::new();
    for (at, (source, reason)) in numbered {
        let start = format!("app.Case{at} is initialised ");
        let verdict = said.lines().find_map(|line| line.strip_prefix(&start)).expect(source);
        let is_right = match reason {
            Some(reason) => verdict.starts_with("on the device") && verdict.contains(reason),
            None => verdict == "by the packer",
        };
        wrong.extend((!is_right).then_some((source, verdict)));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");

    scratch.packs("-o again.dex own --num-threads 1");
    assert!(scratch.read("app.dex") == scratch.read("again.dex"));
}
