//! Damaged files are refused, and forged ones cause no panic.

use crate::container::{INTERFACE, graded, pack, packable, package};
use crate::support::*;
use dexfmt::model::{ArrayData, Code, Item, Method, MethodRef, Operand, Proto, Type};
use dexfmt::write::tamper::{self, reseal};
use dexfmt::write::{Package, Plan, Resource};
use dexfmt::{AccessFlags, Dex, Disassembler, Error, Opcode, Packed, lift, write};

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize
}

/// Reads each block that a run could.
fn read_all(bytes: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
    Packed::open(bytes, INTERFACE)?.all_resources()?;
    Ok(lift::graded(&graded(bytes)?).map(drop)?)
}

#[test]
fn every_flipped_bit_is_refused_before_it_is_used_and_every_truncation_at_once() {
    let mut classes = packable();
    let plan = Plan { plain_classes: vec![classes.push_mut(class("LA;")).ty], ..Plan::default() };
    let mut bytes = pack(&package(), &classes, &plan).bytes;
    let intact = lift::graded(&graded(&bytes).unwrap()).unwrap();
    let mut unused = 0;
    for at in 0..bytes.len() {
        assert!(Packed::open(&bytes[..at], INTERFACE).is_err(), "cut to {at} bytes");
        bytes[at] ^= 1 << (at % 8);
        if read_all(&bytes).is_ok() {
            assert!(lift::graded(&graded(&bytes).unwrap()).unwrap() == intact, "byte {at}");
            unused += 1;
        }
        bytes[at] ^= 1 << (at % 8);
    }
    // The dex file's own checksum and signature, the empty dictionaries, and blocks of empty items.
    assert!(unused < 150, "{unused} of {} bytes", bytes.len());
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
fn whatever_is_lifted_from_a_forged_reserve_is_written_readably() {
    let compressed = pack(&package(), &packable(), &Plan::default()).bytes;
    let intact = tamper::uncompressed(&compressed).unwrap();
    let lift = |bytes: &[u8]| lift::graded(&graded(bytes)?);
    assert!(lift(&intact).unwrap() == lift(&compressed).unwrap());
    let (mut accepted, mut malformed) = (0, 0);
    for at in word(&intact, 48)..intact.len() {
        for change in [0x01, 0x80] {
            let mut bytes = intact.clone();
            bytes[at] ^= change;
            reseal(&mut bytes);
            _ = Packed::open(&bytes, INTERFACE).and_then(|packed| packed.all_resources());
            let classes = match lift(&bytes) {
                Ok(lifted) => lifted.into_iter().map(|(class, _)| class).collect::<Vec<_>>(),
                Err(error) => {
                    malformed += usize::from(error.cause != Error::Checksum);
                    continue;
                }
            };
            let Ok(rewritten) = write::dex(&classes, write::OLDEST_VERSION) else { continue };
            let again = lift::classes(&Dex::parse(&rewritten).unwrap());
            assert!(again.is_ok(), "{change:#x} at {at:#x}: {again:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 100 && malformed > 100, "{accepted} and {malformed}");
}

#[test]
fn a_reserve_that_expands_out_of_all_proportion_is_refused() {
    let descriptions = [("LA;".into(), vec![0; 8 << 20])].into();
    let bytes =
        pack(&Package { descriptions, ..package() }, &[class("LA;")], &Plan::default()).bytes;
    assert_eq!(lift::graded(&graded(&bytes).unwrap()).unwrap_err().cause, Error::Expands);
}

#[test]
fn resources_that_share_blocks_without_bound_are_listed_but_not_expanded() {
    let resources = vec![Resource { name: "a".into(), contents: vec![0; 1 << 20] }; 64];
    let bytes = pack(&Package { resources, ..package() }, &[], &Plan::default()).bytes;
    let packed = Packed::open(&bytes, INTERFACE).unwrap();
    assert_eq!(packed.resource_sizes().unwrap(), [(&b"a"[..], 1 << 20); 64]);
    assert_eq!(packed.all_resources().err(), Some(Error::Expands));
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

/// Many short methods that share the debug information of a long one, which has a line for each
/// instruction. `change` is given that information.
fn sharing_debug_information(change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let lines = (0..20_000).flat_map(|line| [Item::Line(line), bare(Opcode::Nop)]);
    let mut class = class_with(code(lines.chain([bare(Opcode::ReturnVoid)])));
    class.methods.extend((0..2000).map(|n| {
        let code = code([bare(Opcode::ReturnVoid)]);
        Method::new(method_ref("LA;", &format!("short{n}")), AccessFlags::STATIC, Some(code))
    }));
    let mut bytes = written(&[class]);

    let methods = Dex::parse(&bytes).unwrap().classes().next().unwrap().data().unwrap().methods();
    let fields: Vec<_> = methods.map(|method| method.unwrap().code_offset as usize + 8).collect();
    let shared = word(&bytes, fields[0]);
    fields.iter().for_each(|&field| bytes.copy_within(fields[0]..fields[0] + 4, field));
    change(&mut bytes[shared..][..20_000]);
    reseal(&mut bytes);
    bytes
}

/// R8 and Redex write such files.
#[test]
fn short_methods_may_share_long_debug_information() {
    let classes = lifted(&sharing_debug_information(|_| {}));
    let last = classes[0].methods.last().unwrap().code.as_ref().unwrap();
    assert_eq!(last.items, [Item::Line(0), bare(Opcode::ReturnVoid)]);
}

#[test]
fn shared_debug_information_that_is_long_and_says_nothing_is_refused() {
    // After the first line and the count of parameters, each pair of twos advances the line.
    let bytes = sharing_debug_information(|info| {
        info[2..].fill(2);
        info[19_998] = 0;
    });
    let outcome = lift::classes(&Dex::parse(&bytes).unwrap());
    assert_eq!(outcome.err().map(|error| error.cause), Some(Error::Expands));
}

/// A string that understates its length is scanned for its end. Done for each parameter here, that
/// would be five million scans of a megabyte.
#[test]
fn a_long_name_is_not_read_for_each_parameter() {
    let long = format!("L{};", "a".repeat(1 << 20));
    let (ty, mut class) = (Type::new(&long), class("LA;"));
    class.methods.extend((0..20_000).map(|n| {
        let proto = Proto::new(Type::new(&format!("LResult{n};")), &[ty; 255]);
        Method::new(MethodRef::new("LA;", "m", proto), AccessFlags::NATIVE, None)
    }));
    let mut bytes = written(&[class]);
    let text = bytes.windows(4).position(|start| start == b"Laaa").unwrap();
    bytes[text - 3..text].copy_from_slice(&[0x80, 0x80, 0]);
    reseal(&mut bytes);
    assert_eq!(Dex::parse(&bytes).unwrap().verify(), Ok(()));
}

#[test]
fn code_that_would_run_into_its_table_once_rewritten_is_refused() {
    let fill = Operand::ArrayData(ArrayData { width: 2, bytes: vec![1, 0] }.into());
    let items = [insn(Opcode::FillArrayData, [0], fill), bare(Opcode::ReturnVoid)];
    let mut bytes = written(&[class_with(code(items))]);
    let units = first_code(&Dex::parse(&bytes).unwrap()).insns;
    let (start, size) = (units.as_ptr().addr() - bytes.as_ptr().addr(), size_of_val(units));
    // goto +6; a table of nothing; fill-array-data v0, -4; and then the end.
    let forged: [u16; 9] = [0x0029, 6, 0x0300, 2, 0, 0, 0x0026, 0xfffc, 0xffff];
    bytes[start..][..size].copy_from_slice(forged.map(u16::to_le_bytes).as_flattened());
    reseal(&mut bytes);
    let cause = lift::classes(&Dex::parse(&bytes).unwrap()).err().map(|error| error.cause);
    assert_eq!(cause, Some(Error::Malformed("code, which runs into a table")));
}
