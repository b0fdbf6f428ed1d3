//! The self-contained file.

use crate::limits::class_of_fields;
use crate::support::*;
use dexfmt::write::{Package, Resource};
use dexfmt::{Error, Packed};

pub const INTERFACE: u32 = 3;

pub fn package() -> Package {
    let resource =
        |(name, text): (&str, &str)| Resource { name: name.into(), contents: text.into() };
    Package {
        descriptions: Default::default(),
        interface_version: INTERFACE,
        main_class: Some("LA;".into()),
        metadata: [("options".into(), b"-Xint".to_vec())].into(),
        resources: [("z", "first"), ("é/a", ""), ("a", "first"), ("z", "again")]
            .map(resource)
            .into(),
    }
}

#[test]
fn the_entry_point_and_resources_are_found() {
    let bytes = package().write(&[class("LA;")]).unwrap();
    let packed = Packed::open(&bytes, INTERFACE).unwrap();
    assert_eq!(packed.main_class(), Some(&b"LA;"[..]));
    assert_eq!(packed.metadata("options"), Some(&b"-Xint"[..]));
    assert_eq!(packed.metadata("absent"), None);
    assert_eq!(Vec::from_iter(packed.resources(b"z")), [b"first", b"again"]);
    assert_eq!(Vec::from_iter(packed.resources("é/a".as_bytes())), [b""]);
    assert_eq!(packed.resources(b"y").len(), 0);
    dexdump_accepts(&bytes);
}

#[test]
fn it_opens_inside_a_larger_file() {
    let bytes = package().write(&[class("LA;")]).unwrap();
    let bundle = [&[0xff; 64], &bytes[..], b"trailer"].concat();
    assert_eq!(Packed::open(&bundle[64..], INTERFACE).unwrap().main_class(), Some(&b"LA;"[..]));
}

#[test]
fn further_dex_files_hold_what_the_first_cannot() {
    let classes = [class_of_fields("LA;", 40_000), class_of_fields("LB;", 40_000)];
    let bytes = package().write(&classes).unwrap();
    let files = Packed::open(&bytes, INTERFACE).unwrap().dex_files().map(Result::unwrap);
    let defined = files.map(|dex| {
        ["LA;", "LB;", "Ljava/lang/Object;"]
            .map(|name| dex.find_type(name).and_then(|ty| dex.find_class(ty)).is_some())
    });
    assert_eq!(Vec::from_iter(defined), [[true, false, false], [false, true, false]]);
}

#[test]
fn a_newer_file_is_refused_with_both_versions() {
    let bytes = package().write(&[]).unwrap();
    assert_eq!(
        Packed::open(&bytes, INTERFACE - 1).err().unwrap().to_string(),
        "needs a newer VM: its library interface version is 3, and this VM knows up to 2"
    );
}

#[test]
fn plain_dex_is_told_from_a_packed_file() {
    assert_eq!(Packed::open(&written(&[class("LA;")]), INTERFACE).err(), Some(Error::NotPacked));
}
