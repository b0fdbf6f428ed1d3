//! Damaged files are refused, and forged ones cause no panic.

use crate::container::{INTERFACE, package};
use crate::support::*;
use dexfmt::model::{Code, Method};
use dexfmt::{AccessFlags, Dex, Disassembler, Error, Opcode, Packed, lift, write};

fn reseal(bytes: &mut [u8]) {
    let checksum = simd_adler32::adler32(&&bytes[12..]);
    bytes[8..12].copy_from_slice(&checksum.to_le_bytes());
}

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize
}

#[test]
fn every_flipped_bit_and_every_truncation_is_refused() {
    let mut bytes = package().write(&lifted(&EVERYTHING)).unwrap();
    assert!(Packed::open(&bytes, INTERFACE).is_ok());
    for at in 0..bytes.len() {
        assert!(Packed::open(&bytes[..at], INTERFACE).is_err(), "cut to {at} bytes");
        for bit in 0..8 {
            bytes[at] ^= 1 << bit;
            assert!(Packed::open(&bytes, INTERFACE).is_err(), "bit {bit} of byte {at}");
            bytes[at] ^= 1 << bit;
        }
    }
}

#[test]
fn pools_out_of_order_or_range_are_refused_despite_a_good_checksum() {
    for (header_field, pool) in [
        (60, "string pool"),
        (68, "type pool"),
        (76, "prototype pool"),
        (84, "field pool"),
        (92, "method pool"),
        (100, "class list"),
    ] {
        let mut bytes = EVERYTHING.clone();
        let first_entry = word(&bytes, header_field);
        bytes[first_entry..][..4].fill(0x7f);
        reseal(&mut bytes);
        assert_eq!(Dex::parse(&bytes).unwrap().verify(), Err(Error::Malformed(pool)));
    }
}

#[test]
fn whatever_is_lifted_from_a_forged_file_is_written_readably() {
    let mut accepted = 0;
    for at in 12..EVERYTHING.len() {
        for change in [0x01, 0x10, 0x80, 0xff] {
            let mut bytes = EVERYTHING.clone();
            bytes[at] ^= change;
            reseal(&mut bytes);
            let Ok(dex) = Dex::parse(&bytes) else { continue };
            for class in dex.classes() {
                _ = Disassembler(dex).write_class(&class, &mut std::io::sink());
            }
            let Ok(classes) = lift::classes(&dex) else { continue };
            let Ok(rewritten) = write::dex(&classes, write::OLDEST_VERSION) else { continue };
            let again = lift::classes(&Dex::parse(&rewritten).unwrap());
            assert!(again.is_ok(), "{change:#x} at {at:#x}: {again:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}

#[test]
fn a_file_that_shares_code_without_bound_is_refused() {
    const METHODS: usize = 2000;
    let returning =
        |nops| code(std::iter::repeat_n(Opcode::Nop, nops).chain([Opcode::ReturnVoid]).map(bare));
    let method = |name: &str, code: Code| {
        Method::new(method_ref("LA;", name), AccessFlags::STATIC, Some(code))
    };
    let mut class = class("LA;");
    class.methods.push(method("a", returning(20_000)));
    class.methods.extend((1..METHODS).map(|n| method(&format!("m{n}"), returning(0))));
    let mut bytes = written(&[class]);

    // After five bytes of counts, each method has a step, its flags, and a three-byte code offset.
    let methods = word(&bytes, word(&bytes, 100) + 24) + 5;
    for later in 1..METHODS {
        bytes.copy_within(methods + 2..methods + 5, methods + 5 * later + 2);
    }
    reseal(&mut bytes);
    assert_eq!(lift::classes(&Dex::parse(&bytes).unwrap()).unwrap_err().cause, Error::Expands);
}
