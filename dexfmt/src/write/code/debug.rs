//! The debug information's state machine program.

use super::addresses::Addresses;
use crate::VReg;
use crate::layout::debug::*;
use crate::model::{self, Code, Local, Method};
use crate::write::{pools::Pools, sections::Item};
use rustc_hash::FxHashMap;

/// `None` if there is nothing to tell.
pub fn encode(method: &Method, code: &Code, addresses: &Addresses, pools: &Pools) -> Option<Item> {
    let mut program = Program::new(pools);
    let mut placed = addresses.insns.iter();
    // Events after the last instruction apply to nothing.
    for group in code.items.split_inclusive(|item| matches!(item, model::Item::Insn(_))) {
        let Some(placed) = placed.next() else { break };
        program.events_at(placed.address, group);
    }
    if program.item.len() == 0 && code.parameter_names.iter().all(Option::is_none) {
        return None;
    }
    // Android's tools want an entry for each parameter, named or not.
    let parameters = method.id.proto.parameters.len();
    let mut item = Item::default();
    item.uleb(program.first_line).uleb(parameters as u32);
    for position in 0..parameters {
        let name = code.parameter_names.get(position).copied().flatten();
        item.optional_index(pools.strings.optional_index(name));
    }
    item.bytes(program.item.as_bytes()).u8(END);
    Some(item)
}

struct Program<'a> {
    pools: &'a Pools,
    item: Item,
    address: u32,
    first_line: u32,
    line: Option<u32>,
    last_held: FxHashMap<VReg, Local>,
}

impl<'a> Program<'a> {
    fn new(pools: &'a Pools) -> Self {
        let (item, last_held) = Default::default();
        Self { pools, item, address: 0, first_line: 0, line: None, last_held }
    }

    fn events_at(&mut self, address: u32, events: &[model::Item]) {
        use model::Item::*;
        // The line goes first, since its opcode advances the address for nothing.
        let line = |event: &model::Item| if let &Line(line) = event { Some(line) } else { None };
        if let Some(line) = events.iter().rev().find_map(line) {
            self.position(address, line);
        }
        for event in events {
            match *event {
                Insn(_) | Label(_) | Line(_) => {}
                StartLocal(register, ref local) => self.start_local(address, register, **local),
                EndLocal(register) => _ = self.at(address).u8(END_LOCAL).uleb(register.into()),
                PrologueEnd => _ = self.at(address).u8(PROLOGUE_END),
                EpilogueBegin => _ = self.at(address).u8(EPILOGUE_BEGIN),
                SourceFile(name) => {
                    let name = self.pools.strings.optional_index(name);
                    self.at(address).u8(SET_FILE).optional_index(name);
                }
            }
        }
    }

    fn at(&mut self, address: u32) -> &mut Item {
        if address != self.address {
            self.item.u8(ADVANCE_PC).uleb(address - self.address);
            self.address = address;
        }
        &mut self.item
    }

    fn position(&mut self, address: u32, line: u32) {
        let mut lines = match self.line.replace(line) {
            Some(last) if last == line => return,
            Some(last) => line.wrapping_sub(last) as i32,
            None => {
                self.first_line = line;
                0
            }
        };
        if !(LINE_BASE..LINE_BASE + LINE_RANGE as i32).contains(&lines) {
            self.item.u8(ADVANCE_LINE).sleb(lines);
            lines = 0;
        }
        let in_place = FIRST_SPECIAL + (lines - LINE_BASE) as u8;
        let units = u64::from(address - self.address);
        match u8::try_from(in_place as u64 + units * LINE_RANGE as u64) {
            Ok(special) => self.item.u8(special),
            Err(_) => self.at(address).u8(in_place),
        };
        self.address = address;
    }

    fn start_local(&mut self, address: u32, register: VReg, local: Local) {
        let Pools { strings, types, .. } = self.pools;
        if self.last_held.insert(register, local) == Some(local) {
            self.at(address).u8(RESTART_LOCAL).uleb(register.into());
            return;
        }
        let item = self.at(address);
        item.u8(if local.signature.is_some() { START_LOCAL_EXTENDED } else { START_LOCAL })
            .uleb(register.into())
            .optional_index(strings.optional_index(local.name))
            .optional_index(types.optional_index(local.ty));
        if local.signature.is_some() {
            item.optional_index(strings.optional_index(local.signature));
        }
    }
}
