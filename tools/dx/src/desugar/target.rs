//! The code that does what a method handle would.

use anyhow::{Result, bail};
use dexfmt::model::{Member, MethodHandle, Type};
use dexfmt::{HandleKind, InvokeKind};

use super::Host;
use crate::stack::Insn;

pub struct Target {
    /// Goes before the arguments.
    pub before: Vec<Insn>,
    /// With the receiver, if there is one.
    pub parameters: Vec<Type>,
    pub access: Insn,
    pub result: Type,
}

impl Target {
    pub fn of(handle: MethodHandle, host: &Host) -> Result<Self> {
        let method = match (handle.kind, handle.member) {
            (_, Member::Method(method)) => method,
            (HandleKind::StaticGet, Member::Field(field)) => {
                return Ok(Self::plain(Vec::new(), Insn::GetStatic(field), field.ty));
            }
            (HandleKind::InstanceGet, Member::Field(field)) => {
                return Ok(Self::plain(vec![field.class], Insn::GetField(field), field.ty));
            }
            (_, Member::Field(field)) => bail!("a bootstrap method is given a setter of {field}"),
        };
        let mut parameters = method.proto.parameters.to_vec();
        let kind = match handle.kind {
            HandleKind::InvokeConstructor => {
                let target =
                    Self::plain(parameters, Insn::Invoke(InvokeKind::Direct, method), method.class);
                return Ok(Self { before: vec![Insn::New(method.class), Insn::DUP], ..target });
            }
            HandleKind::InvokeStatic => InvokeKind::Static,
            _ if host.file.is_some_and(|file| file.is_own_private(method)) => InvokeKind::Direct,
            HandleKind::InvokeInstance => InvokeKind::Virtual,
            HandleKind::InvokeInterface => InvokeKind::Interface,
            _ => InvokeKind::Direct,
        };
        if kind != InvokeKind::Static {
            parameters.insert(0, method.class);
        }
        let call = match host.options.nests {
            Some(nests) => nests.call_through(host.ty, Insn::Invoke(kind, method)),
            None => Insn::Invoke(kind, method),
        };
        Ok(Self::plain(parameters, call, method.proto.return_type))
    }

    fn plain(parameters: Vec<Type>, access: Insn, result: Type) -> Self {
        Self { before: Vec::new(), parameters, access, result }
    }
}
