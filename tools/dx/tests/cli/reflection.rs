//! What reflection brings in, and what it does not. Whether that is enough is tested in `tests/programs`.

use crate::support::{Scratch, names};

/// Packs a `main` of these statements. Its jar has `lib.Task`, a `Runnable`, and `lib.Other`.
fn pack(statements: &str, options: &str) -> (Scratch, Vec<&'static str>) {
    let scratch = Scratch::new();
    let main =
        format!("{{ public static void main(String[] a) throws Exception {{ {statements} }} }}");
    let task = "implements Runnable { public void run() {} }";
    scratch.compile(&[("app.Main", &main), ("lib.Task", task), ("lib.Other", "{}")]);
    scratch.write_jar("app.jar", &["app.Main"]);
    scratch.write_jar("lib.jar", &["lib.Task", "lib.Other"]);
    scratch.write("conf/tasks.xml", "<task class=\"lib.Task\"/>");
    scratch.packs(&format!("-o app.dex app.jar lib.jar{options}"));
    let classes = names(&scratch.classes("app.dex"));
    (scratch, classes)
}

fn has_package(classes: &[&str], package: &str) -> bool {
    classes.iter().any(|name| name.starts_with(package))
}

fn inputs<'a>(classes: &[&'a str]) -> Vec<&'a str> {
    let mut found = Vec::from_iter(classes.iter().copied().filter(|name| name.starts_with("lib/")));
    found.sort_unstable();
    found
}

#[test]
fn a_computed_name_is_bounded_by_its_constant_parts_and_by_casts() {
    let found = |statements| inputs(&pack(statements, "").1);
    assert_eq!(found("Class.forName(a[0]);"), ["lib/Other", "lib/Task"]);
    assert_eq!(found("Class.forName(\"lib.O\" + a[0]);"), ["lib/Other"]);
    let cast = "((Runnable) Class.forName(\"lib.\" + a[0]).getConstructor().newInstance()).run();";
    assert_eq!(found(cast), ["lib/Task"]);
}

#[test]
fn a_name_in_a_resource_is_not_dropped_as_unnamed() {
    assert_eq!(inputs(&pack("Class.forName(a[0]);", " --drop-unnamed").1), [""; 0]);
    assert_eq!(inputs(&pack("Class.forName(a[0]);", " conf --drop-unnamed").1), ["lib/Task"]);
}

#[test]
fn a_proxy_implements_only_the_interfaces_that_it_is_given() {
    let statements = "java.lang.reflect.Proxy.newProxyInstance(null,
        new Class<?>[] {java.util.zip.Checksum.class}, (proxy, method, arguments) -> java.sql.Wrapper.class);";
    let classes = pack(statements, "").0.classes("app.dex");
    let base =
        classes.iter().find(|it| it.ty.internal_name() == "fulmar/reflect/ProxyBase").unwrap();
    let has = |name: &str| base.methods.iter().any(|method| method.id.name == name);
    assert!(has("getValue") && !has("isWrapperFor"));
}

#[test]
fn an_address_brings_tls_only_if_it_may_be_opened() {
    let has_tls = |statements| has_package(&pack(statements, "").1, "sun/security/ssl/");
    assert!(!has_tls("System.out.println(java.net.URI.create(a[0]).toURL().getHost());"));
    assert!(has_tls("java.net.URI.create(a[0]).toURL().openStream();"));
}

#[test]
fn preferences_bring_xml_only_if_they_are_the_file_system_s() {
    let scratch = Scratch::new();
    scratch.write(
        "PrefsSubclass.java",
        include_str!("../../../../tests/bench/large/PrefsSubclass.java"),
    );
    assert_eq!(scratch.run("javac", "-d own PrefsSubclass.java"), (true, String::new()));
    let has_xml = |options: &str| {
        scratch.packs(&format!("-o app.dex own{options}"));
        has_package(&names(&scratch.classes("app.dex")), "com/sun/org/apache/xerces/")
    };
    assert!(!has_xml(""));
    assert!(has_xml(" --keep java.util.prefs.Preferences#userRoot"));
}

#[test]
fn why_leads_from_what_reflection_keeps_to_main() {
    let statements = "Object value = new java.util.StringTokenizer(a[0]);
        value.getClass().getMethod(a[1]).invoke(java.util.List.of(value).get(0));
        Class.forName(a[2]);";
    let (scratch, _) = pack(statements, "");
    let patterns =
        ["java.util.StringTokenizer#countTokens", "lib.Task", "lib.Other", "java.util.UUID"];
    let arguments = format!("-o app.dex app.jar lib.jar conf --why {}", patterns.join(" --why "));
    let answers = String::from_utf8(scratch.packer(&arguments).output().unwrap().stdout).unwrap();
    let chains = answers.matches("app.Main.main\n    for app.Main\n    for the entry point\n");
    assert_eq!(chains.count(), patterns.len(), "{answers}");
    assert!(answers.contains("for a name in tasks.xml, because of app.Main.main"), "{answers}");
}

#[test]
fn a_binder_gets_the_properties_of_its_data_but_not_of_the_classes_that_it_names() {
    let binder = "{ public static void bind(Object value) throws Exception {
        for (var method : (value == null ? java.util.Locale.class : value.getClass()).getMethods()) method.invoke(value);
    } }";
    let main = "{ public static void main(String[] a) throws Exception {
        lib.Binder.bind(new java.text.ParsePosition(1));
    } }";
    let scratch = Scratch::new();
    scratch.compile(&[("app.Main", main), ("lib.Binder", binder)]);
    scratch.write_jar("app.jar", &["app.Main"]);
    scratch.write_jar("lib.jar", &["lib.Binder"]);
    let questions =
        "--why java.text.ParsePosition#getErrorIndex --why java.util.Locale#getDisplayLanguage";
    let output = scratch.packer(&format!("-o app.dex app.jar lib.jar {questions}")).output();
    let answers = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(answers.starts_with("java.text.ParsePosition.getErrorIndex is packed"), "{answers}");
    assert!(answers.ends_with("getDisplayLanguage is not packed\n"), "{answers}");
}

#[test]
fn a_tool_that_nothing_names_brings_no_class_files() {
    let tool = "{ static Object own = Tool.class.getResourceAsStream(System.getenv(\"NAME\") + \".class\"); }";
    let main = "{ public static void main(String[] a) throws Exception { Class.forName(a[0]); } }";
    let scratch = Scratch::new();
    scratch.compile(&[("app.Main", main), ("lib.Tool", tool)]);
    scratch.write_jar("app.jar", &["app.Main"]);
    scratch.write_jar("lib.jar", &["lib.Tool"]);
    scratch.write("conf/tools.txt", "lib.Tool");
    let has_class_files = |inputs: &str| {
        scratch.packs(&format!("-o app.dex --verbose {inputs}")).contains("reads class files")
    };
    assert!(!has_class_files("app.jar lib.jar"));
    assert!(has_class_files("app.jar lib.jar conf"));
}
