//! Every method of any dex file. What is accepted must still be after the packer has rewritten it.

use std::sync::LazyLock;

use dexfmt::model::Class;
use dexfmt::{AccessFlags, Dex, Disassembler, lift};
use fulmar_verifier::{Method, Verifier};

use crate::dex;

/// The classes that instructions imply.
static LIBRARY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let class = |name: &str| {
        let superclass = (name != "Object").then(|| "Ljava/lang/Object;".into());
        Class::new(format!("Ljava/lang/{name};").as_str().into(), AccessFlags::PUBLIC, superclass)
    };
    dex::written(&["Object", "String", "Class", "Throwable"].map(class)).unwrap()
});

/// Each method's name, and why it is refused if it is.
fn verdicts(dex: Dex) -> Vec<(String, Option<String>)> {
    let files = [dex, Dex::parse(&LIBRARY).unwrap()];
    let mut verifier = Verifier::new(&files);
    let mut verdicts = Vec::new();
    for class in dex.classes() {
        for method in class.data().iter().flat_map(|data| data.methods()).flatten() {
            let Ok(Some(code)) = dex.code(method.code_offset) else { continue };
            let (index, access, class_access) = (method.index, method.access, class.access);
            let method = Method { file: 0, index, access, class_access, code };
            let error = verifier.verify(&method).err();
            if error.is_none() {
                // The collector counts on this.
                assert!(code.instructions().all(|instruction| instruction.is_ok()));
            }
            let name = Disassembler(dex).method(index).unwrap_or_default();
            verdicts.push((name, error.map(|error| error.to_string())));
        }
    }
    verdicts
}

pub fn check(input: &[u8]) {
    let file = dex::resealed(input);
    let Ok(dex) = Dex::parse(&file).and_then(|dex| dex.verify().map(|()| dex)) else { return };
    let before = verdicts(dex);
    // With its strings out of order, a file's classes cannot be found by name until it is rewritten.
    let strings = (0..dex.string_count() as u32).map(|index| dex.string(index.into()).ok());
    if !strings.is_sorted_by(|a, b| a < b) {
        return;
    }
    let rewritten = lift::classes(&dex).ok().and_then(|classes| dex::written(&classes));
    let Some(rewritten) = rewritten else { return };
    for (name, error) in verdicts(Dex::parse(&rewritten).unwrap()) {
        assert!(error.is_none() || !before.contains(&(name.clone(), None)), "{name} {error:?}");
    }
}
