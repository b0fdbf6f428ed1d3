//! What is written is what is read.

use crate::support::*;
use dexfmt::model::*;
use dexfmt::{AccessFlags, Dex, Opcode, Visibility};
use proptest::collection::{btree_map, vec};
use proptest::{option, prelude::*, sample::select};

fn name() -> impl Strategy<Value = Str> {
    "[a-cé]{1,2}".prop_map(|name| Str::new(&name))
}

fn class_type() -> impl Strategy<Value = Type> {
    "L[A-C](/[D-F])?;".prop_map(|descriptor| Type::new(&descriptor))
}

fn ty() -> impl Strategy<Value = Type> {
    prop_oneof![class_type(), "\\[?[ZBSCIJFD]".prop_map(|descriptor| Type::new(&descriptor))]
}

fn proto() -> impl Strategy<Value = Proto> {
    (ty(), vec(ty(), 0..3)).prop_map(|(result, parameters)| Proto::new(result, &parameters))
}

/// Of every width, since values are stored in as few bytes as hold them.
fn bits() -> impl Strategy<Value = i64> {
    (any::<i64>(), 0..64, any::<bool>())
        .prop_map(|(bits, shift, high)| if high { bits << shift } else { bits >> shift })
}

fn annotation(value: impl Strategy<Value = Value>) -> impl Strategy<Value = EncodedAnnotation> {
    (class_type(), btree_map(name(), value, 0..3))
        .prop_map(|(ty, elements)| EncodedAnnotation { ty, elements: Vec::from_iter(elements) })
}

fn value() -> impl Strategy<Value = Value> {
    let number = bits().prop_flat_map(|bits| {
        select(vec![
            Value::Null,
            Value::Boolean(bits < 0),
            Value::Byte(bits as i8),
            Value::Short(bits as i16),
            Value::Char(bits as u16),
            Value::Int(bits as i32),
            Value::Long(bits),
            Value::Float(bits as u32),
            Value::Double(bits as u64),
        ])
    });
    let leaf = prop_oneof![
        6 => number,
        1 => vec(any::<u16>(), 0..4).prop_map(|units| Value::String(Str::from_utf16(units))),
        1 => ty().prop_map(Value::Type),
        1 => proto().prop_map(Value::MethodType),
        1 => (class_type(), name(), ty()).prop_map(|(c, n, t)| Value::Enum(FieldRef::new(c, n, t))),
    ];
    leaf.prop_recursive(2, 8, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::Array),
            annotation(inner).prop_map(Value::Annotation),
        ]
    })
}

fn annotations() -> impl Strategy<Value = Vec<Annotation>> {
    let one = (select(&[Visibility::Build, Visibility::Runtime]), annotation(value()));
    vec(one.prop_map(|(visibility, body)| Annotation { visibility, body }), 0..3).prop_map(
        |mut annotations| {
            annotations.sort_by_key(|annotation| annotation.body.ty);
            annotations.dedup_by_key(|annotation| annotation.body.ty);
            annotations
        },
    )
}

/// Classes whose members are in the order in which they are read.
fn classes() -> impl Strategy<Value = Vec<Class>> {
    let fields = btree_map((name(), ty()), (option::of(value()), annotations()), 0..4);
    let methods = btree_map((name(), proto()), (annotations(), annotations()), 0..4);
    let parts = btree_map(class_type(), (option::of(name()), annotations(), fields, methods), 0..4);
    parts.prop_map(|parts| {
        let classes =
            parts.into_iter().map(|(owner, (source_file, annotations, fields, methods))| {
                let fields = fields.into_iter().map(|((name, ty), (value, annotations))| Field {
                    value: value.filter(|value| *value != Value::zero(ty)),
                    annotations,
                    ..Field::new(FieldRef::new(owner, name, ty), AccessFlags::STATIC)
                });
                let methods =
                    methods.into_iter().map(|((name, proto), (annotations, each))| Method {
                        annotations,
                        parameter_annotations: match each.is_empty() {
                            true => Vec::new(),
                            false => vec![each; proto.parameters.len()],
                        },
                        ..Method::new(MethodRef::new(owner, name, proto), AccessFlags::NATIVE, None)
                    });
                let (fields, methods) = (fields.collect(), methods.collect());
                Class { source_file, annotations, fields, methods, ..class(owner.descriptor()) }
            });
        classes.collect()
    })
}

/// A labelled piece of a method: a line, a branch to some piece, padding, then a call.
#[derive(Clone, Debug)]
struct Piece {
    line: u32,
    branch: Opcode,
    target: u32,
    padding: usize,
}

const PIECES: u32 = 8;

fn pieces() -> impl Strategy<Value = Vec<Piece>> {
    let line = prop_oneof![100..120u32, any::<u32>()];
    let padding = prop_oneof![8 => 0..20usize, 4 => 110..130usize, 1 => 32_740..32_770usize];
    let piece = (line, select(&[Opcode::Goto, Opcode::IfLtz]), 0..PIECES, padding)
        .prop_map(|(line, branch, target, padding)| Piece { line, branch, target, padding });
    vec(piece, PIECES as usize)
}

fn tries() -> impl Strategy<Value = Vec<Try>> {
    let catch = (option::of(class_type()), 0..PIECES)
        .prop_map(|(exception, handler)| Catch { exception, handler: Label(handler) });
    let range = (0..=PIECES, 0..=PIECES, vec(catch, 1..3)).prop_map(|(start, end, catches)| Try {
        start: Label(start),
        end: Label(end),
        catches,
    });
    vec(range, 0..4)
}

fn assemble(pieces: &[Piece], tries: Vec<Try>) -> Code {
    let mut items = Vec::new();
    for (piece, number) in pieces.iter().zip(0..) {
        let registers = &[0][..piece.branch.operands().len()];
        let target = Operand::Target(Label(piece.target));
        items.extend([Item::Label(Label(number)), Item::Line(piece.line)]);
        items.push(insn(piece.branch, dexfmt::Registers::list(registers), target));
        items.extend(vec![bare(Opcode::Nop); piece.padding]);
        items.push(insn(Opcode::InvokeStatic, [], Operand::Method(method_ref("LA;", "m"))));
    }
    items.extend([Item::Label(Label(PIECES)), bare(Opcode::ReturnVoid)]);
    Code { tries, ..code(items) }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn classes_are_read_as_they_were_written(classes in classes()) {
        prop_assert_eq!(lifted(&written(&classes)), classes);
    }

    #[test]
    fn order_does_not_change_the_bytes(mut classes in classes()) {
        let before = written(&classes);
        classes.reverse();
        for class in &mut classes {
            class.fields.reverse();
            class.methods.reverse();
            class.annotations.reverse();
        }
        prop_assert!(written(&classes) == before);
    }

    #[test]
    fn branches_lines_and_handlers_survive_layout(pieces in pieces(), tries in tries()) {
        let bytes = written(&[class_with(assemble(&pieces, tries.clone()))]);
        let dex = Dex::parse(&bytes).unwrap();
        let code = first_code(&dex);
        let decode = |pc| dexfmt::Instruction::decode(code.insns, pc).unwrap();
        let calls = code.instructions().map(Result::unwrap);
        let calls: Vec<_> = calls.filter(|(_, i)| i.opcode == Opcode::InvokeStatic).collect();
        let start = |piece: u32| piece.checked_sub(1).map_or(0, |i| calls[i as usize].0 + 3);

        for ((piece, number), &(call, _)) in pieces.iter().zip(0..).zip(&calls) {
            let mut pc = start(number);
            if decode(pc).opcode == Opcode::IfGez {
                prop_assert_eq!(decode(pc).target(pc), call - piece.padding);
                pc += 2;
            }
            prop_assert_eq!(decode(pc).target(pc), start(piece.target));
            prop_assert_eq!(code.line_at(start(number) as u32), Some(piece.line));
            prop_assert_eq!(code.line_at(call as u32), Some(piece.line));

            let covering = tries.iter().filter(|t| (t.start.0..t.end.0).contains(&number));
            let mut expected = Vec::new();
            for catch in covering.flat_map(|range| &range.catches) {
                let exception = catch.exception.and_then(|ty| dex.find_type(ty.descriptor()));
                if !expected.iter().any(|&(earlier, _)| earlier == exception || Option::is_none(&earlier)) {
                    expected.push((exception, start(catch.handler.0) as u32));
                }
            }
            let handlers = code.try_at(call as u32).unwrap().map(|block| block.handlers().unwrap());
            let handlers = handlers.into_iter().flatten().map(Result::unwrap);
            prop_assert_eq!(Vec::from_iter(handlers.map(|h| (h.exception, h.address))), expected);
        }
    }
}
