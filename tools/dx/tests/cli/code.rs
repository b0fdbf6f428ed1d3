//! The instructions that come out.

use dexfmt::AccessFlags;
use dexfmt::model::{Member, Operand};
use std::collections::HashSet;

use crate::support::{SOURCES, Scratch, code};

#[test]
fn code_is_compact() {
    let classes = Scratch::new().convert("--no-locals classes/Forms.class");
    let source = std::fs::read_to_string(format!("{SOURCES}/Forms.java")).unwrap();
    let cases: Vec<_> = source.split("// ").skip(1).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let (expected, declaration) = case.split_once('\n').unwrap();
        let method = declaration.split('(').next().unwrap().rsplit(' ').next().unwrap();
        let opcodes = code(&classes, "Forms", method).insns().map(|insn| insn.opcode.name());
        let found: Vec<_> = opcodes.map(|name| name.split("/lit").next().unwrap()).collect();
        assert_eq!(found.join(" "), expected, "{method}");
    }
}

#[test]
fn plain_output_needs_neither_nests_nor_call_sites() {
    let classes = Scratch::new().convert("classes");
    let methods = || classes.iter().flat_map(|class| &class.methods);
    let fields = classes.iter().flat_map(|class| &class.fields);
    let members = fields.map(|field| (Member::Field(field.id), field.access));
    let members = members.chain(methods().map(|method| (Member::Method(method.id), method.access)));
    let private: HashSet<_> =
        members.filter(|it| it.1.contains(AccessFlags::PRIVATE)).map(|it| it.0).collect();
    assert_eq!(private.len(), 4, "the three in the source, and what the lambda captures");
    for method in methods() {
        for insn in method.code.iter().flat_map(|code| code.insns()) {
            let (owner, member) = match insn.operand {
                Operand::Field(field) => (field.class, Member::Field(field)),
                Operand::Method(callee) => (callee.class, Member::Method(callee)),
                Operand::CallSite(_) => panic!("{} has a call site", method.id),
                _ => continue,
            };
            assert!(owner == method.id.class || !private.contains(&member), "{}", method.id);
        }
    }
}
