mod against_verifier;

use dexfmt::{Dex, Instruction, Opcode, Opcode::*, Registers, VReg};

use super::*;

/// `try_block` is its start, its length, and the address of a handler for everything.
fn analyse(
    registers: u16,
    instructions: &[(Opcode, &[VReg], i64)],
    try_block: Option<[u16; 3]>,
) -> Result<Analysis> {
    const HEADER_UNITS: usize = 56;
    let mut code = Vec::new();
    for &(opcode, registers, value) in instructions {
        Instruction::new(opcode, Registers::list(registers), value).encode(&mut code)?;
    }
    let mut file = vec![0u16; HEADER_UNITS];
    file.extend([registers, 0, 0, try_block.is_some().into(), 0, 0, code.len() as u16, 0]);
    file.extend(code);
    file.resize(file.len().next_multiple_of(2), 0);
    if let Some([start, length, handler]) = try_block {
        file.extend([start, 0, length, 1, 0x0001, handler]);
    }
    let mut bytes: Vec<u8> = file.iter().flat_map(|unit| unit.to_le_bytes()).collect();
    let size = bytes.len() as u32;
    bytes[..8].copy_from_slice(b"dex\n035\0");
    bytes[32..36].copy_from_slice(&size.to_le_bytes());
    bytes[40..44].copy_from_slice(&0x1234_5678u32.to_le_bytes());
    let code =
        Dex::parse(bytes.leak())?.code(2 * HEADER_UNITS as u32)?.expect("the offset is not zero");
    Analysis::new(code)
}

fn listed(set: RegisterSet) -> Vec<VReg> {
    set.iter().collect()
}

#[test]
fn a_loop_keeps_alive_what_its_next_turn_reads() -> Result<()> {
    let analysis = analyse(
        4,
        &[
            (Const4, &[0], 0),
            (ArrayLength, &[1, 3], 0), // 1
            (AddIntLit8, &[0, 0], 1),  // 2
            (IfLt, &[0, 1], -3),       // 4
            (Return, &[0], 0),         // 6
        ],
        None,
    )?;
    assert_eq!(listed(analysis.live_in(0)), [3]);
    assert_eq!(listed(analysis.live_in(4)), [0, 1, 3]);
    assert_eq!(listed(analysis.live_in(6)), [0]);
    assert!(analysis.is_loop_header(1) && analysis.is_merge_point(1));
    assert!(!analysis.is_loop_header(2) && !analysis.is_merge_point(6));
    Ok(())
}

#[test]
fn a_backward_branch_out_of_the_way_is_no_loop() -> Result<()> {
    let analysis = analyse(1, &[(Goto, &[], 2), (ReturnVoid, &[], 0), (Goto, &[], -1)], None)?;
    assert!(!analysis.is_loop_header(1));
    Ok(())
}

#[test]
fn a_call_keeps_what_follows_it_and_its_handler_but_not_its_arguments() -> Result<()> {
    let analysis = analyse(
        4,
        &[
            (InvokeStatic, &[1], 0),
            (MoveResultObject, &[3], 0), // 3
            (IfEq, &[2, 3], 2),          // 4
            (ReturnObject, &[3], 0),     // 6
        ],
        Some([0, 3, 6]),
    )?;
    assert_eq!(listed(analysis.live_in(0)), [1, 2, 3]);
    assert_eq!(listed(analysis.live_across(0)), [2, 3]);
    assert_eq!(listed(analysis.live_in(3)), [2]);
    Ok(())
}

#[test]
fn a_move_carries_a_reference_and_a_pair_overwrites_two() -> Result<()> {
    let analysis = analyse(
        100,
        &[
            (Const4, &[0], 0),
            (MoveObjectFrom16, &[0, 99], 0), // 1
            (ConstWide16, &[0], 5),          // 3
            (ReturnWide, &[0], 0),           // 5
        ],
        None,
    )?;
    let references = References::solve(&analysis.graph, &[1, 99]);
    let before = |pc| listed(references.before(&analysis.graph, pc));
    assert_eq!([1, 3, 5].map(before), [vec![1, 99], vec![0, 1, 99], vec![99]]);
    assert_eq!(listed(analysis.live_in(5)), [0, 1]);
    Ok(())
}

#[test]
fn a_reference_survives_meeting_zero_but_not_a_number_or_dead_code() -> Result<()> {
    let analysis = analyse(
        4,
        &[
            (IfEqz, &[3], 7),
            (Const4, &[0], 0), // 2
            (Move, &[1, 0], 0),
            (Const4, &[2], 1),
            (Goto, &[], 2),       // 5
            (Const4, &[3], 1),    // 6
            (ReturnVoid, &[], 0), // 7
        ],
        None,
    )?;
    let references = References::solve(&analysis.graph, &[1, 2, 3]);
    assert_eq!(listed(references.before(&analysis.graph, 7)), [1, 3]);
    Ok(())
}

#[test]
fn a_long_run_is_cut_without_making_merge_points() -> Result<()> {
    let mut instructions = vec![(Nop, &[][..], 0); 100];
    instructions.push((Return, &[1], 0));
    let analysis = analyse(2, &instructions, None)?;
    assert!(
        (0..=100).all(|pc| listed(analysis.live_in(pc)) == [1] && !analysis.is_merge_point(pc))
    );
    Ok(())
}

#[test]
fn a_branch_into_an_instruction_is_refused() {
    assert!(analyse(1, &[(Const16, &[0], 0), (Goto, &[], -1)], None).is_err());
}
