//! The verifier's types are the oracle for which registers hold references.

use std::collections::BTreeMap;

use dexfmt::model::{Catch, Class, Code, Insn, Item, Label, Method, MethodRef, Operand, Try};
use dexfmt::{AccessFlags, Dex, Opcode::*, VReg, descriptor, write};
use fulmar_verifier::Verifier;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::analysis::{Analysis, References};

/// Compares the live references before each instruction of each method that the verifier accepts,
/// and returns how many methods those are.
fn compare(files: &'static [Dex<'static>]) -> dexfmt::Result<usize> {
    let (mut verifier, mut accepted) = (Verifier::new(files), 0);
    for (file, dex) in files.iter().enumerate() {
        for class in dex.classes() {
            for method in class.data()?.methods() {
                let method = method?;
                let Some(code) = dex.code(method.code_offset)? else { continue };
                let (index, access, class_access) = (method.index, method.access, class.access);
                let method = fulmar_verifier::Method { file, index, access, class_access, code };
                let mut types = BTreeMap::new();
                let keep = |pc, at_pc: &[_]| _ = types.insert(pc, at_pc.to_vec());
                if verifier.register_types(&method, keep).is_err() {
                    continue;
                }
                accepted += 1;
                let analysis = Analysis::new(code)?;
                let references = References::solve(&analysis.graph, &arguments(dex, &method)?);
                for (pc, types) in types {
                    let found = references.before(&analysis.graph, pc);
                    for register in analysis.live_in(pc).iter() {
                        let expected = types[usize::from(register)].is_reference();
                        let name = || dexfmt::Disassembler(*dex).method(index);
                        assert_eq!(
                            found.contains(register),
                            expected,
                            "v{register} at {pc} of {:?}",
                            name()
                        );
                    }
                }
            }
        }
    }
    Ok(accepted)
}

fn arguments(dex: &Dex, method: &fulmar_verifier::Method) -> dexfmt::Result<Vec<VReg>> {
    let (mut next, mut references) = (method.code.registers - method.code.ins, Vec::new());
    let id = dex.method(method.index)?;
    let receiver = (!method.access.contains(AccessFlags::STATIC)).then_some(id.class);
    for ty in receiver.into_iter().chain(dex.proto(id.proto)?.parameters.iter()) {
        let letter = descriptor::shorty(dex.descriptor(ty)?.0);
        references.extend((letter == b'L').then_some(next));
        next += descriptor::words(&[letter]) as VReg;
    }
    Ok(references)
}

/// All are arguments.
const REGISTERS: VReg = 4;
const PARAMETERS: &str = "Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;I";
const LENGTH: u32 = 10;

fn instruction() -> impl Strategy<Value = Insn> {
    (0..13, 0..REGISTERS, 0..REGISTERS, 0..=LENGTH).prop_map(|(choice, a, b, target)| {
        let target = Operand::Target(Label(target));
        match choice {
            0 | 1 => Insn::new(Const4, [a], Operand::Literal(0)),
            2 => Insn::new(Const4, [a], Operand::Literal(1)),
            3 => Insn::new(ConstWide16, [a.min(REGISTERS - 2)], Operand::Literal(0)),
            4 | 5 => Insn::new(ConstString, [a], Operand::String("".into())),
            6 => Insn::new(NewInstance, [a], Operand::Type("Ljava/lang/Object;".into())),
            7 => Insn::new(Move, [a, b], Operand::None),
            8 => Insn::new(MoveObject, [a, b], Operand::None),
            9 | 10 => Insn::new(IfEqz, [a], target),
            11 => Insn::new(CheckCast, [a], Operand::Type("Ljava/lang/String;".into())),
            _ => Insn::new(Goto32, [], target),
        }
    })
}

/// A label comes before each instruction, and one try block covers any run of them.
fn code() -> impl Strategy<Value = Code> {
    let label = || (0..=LENGTH).prop_map(Label);
    let instructions = prop::collection::vec(instruction(), LENGTH as usize);
    (instructions, label(), label(), label()).prop_map(|(mut instructions, a, b, handler)| {
        instructions.push(Insn::new(ReturnVoid, [], Operand::None));
        // No conditional branch may go to itself.
        let nop = || Insn::new(Nop, [], Operand::None).into();
        let labelled = |(insn, at): (Insn, u32)| [Item::Label(Label(at)), nop(), insn.into()];
        let catches = vec![Catch { exception: None, handler }];
        Code {
            registers: REGISTERS,
            items: instructions.into_iter().zip(0..).flat_map(labelled).collect(),
            tries: vec![Try { start: a.min(b), end: a.max(b), catches }],
            parameter_names: Vec::new(),
        }
    })
}

#[test]
fn random_methods_have_the_live_references_that_the_verifier_finds() -> dexfmt::Result<()> {
    let mut classes = ["Object", "String", "Throwable"].map(|name| {
        let superclass = (name != "Object").then(|| "Ljava/lang/Object;".into());
        Class::new(format!("Ljava/lang/{name};").as_str().into(), AccessFlags::PUBLIC, superclass)
    });
    let (mut runner, code) = (TestRunner::deterministic(), code());
    classes[1].methods.extend((0..5000).map(|number| {
        let id = MethodRef::parse(&format!("Ljava/lang/String;->m{number}({PARAMETERS})V"));
        let code = code.new_tree(&mut runner).unwrap().current();
        Method::new(id.unwrap(), AccessFlags::STATIC, Some(code))
    }));
    let bytes = write::dex(&classes, write::OLDEST_VERSION).unwrap();
    assert!(compare(vec![Dex::parse(bytes.leak())?].leak())? > 500);
    Ok(())
}
