//! dx leaves lambdas and concatenation as `invoke-custom`. Each such instruction becomes a call to
//! a static method that holds what a class file's call site would have become.

use anyhow::{Context, Result};
use dexfmt::model::{CallSite, Class, Operand, Proto, Value};
use dexfmt::{AccessFlags, Opcode};

use super::Host;
use crate::options::Options;
use crate::stack::{Body, Constant, Dynamic, Insn};

/// Rewrites a class that came from a dex file, and returns the classes that it then needs.
pub fn dex_call_sites(class: &mut Class, options: &Options) -> Result<Vec<Class>> {
    let mut host = Host { ty: class.ty, file: None, options, synthetic: Vec::new() };
    // Named as a lambda, so that stack traces hide it too.
    let mut helpers = host.new_class("Lambda", "Sites");
    for method in &mut class.methods {
        for insn in method.code.iter_mut().flat_map(|code| code.insns_mut()) {
            let Operand::CallSite(site) = &insn.operand else { continue };
            let Some(site) = dynamic(site, helpers.methods.len() as u32) else { continue };
            let mut body = Body::default();
            body.load_all(site.ty.parameters, 0);
            if !host.expand(&site, &mut body).with_context(|| method.id.to_string())? {
                continue;
            }
            body.add([Insn::Return]);
            let name = format!("site${}", site.id);
            let helper =
                host.add_method(&mut helpers, (name.as_str(), site.ty), AccessFlags::STATIC, body);
            insn.operand = Operand::Method(helper.with_context(|| method.id.to_string())?);
            insn.opcode = match insn.opcode {
                Opcode::InvokeCustomRange => Opcode::InvokeStaticRange,
                _ => Opcode::InvokeStatic,
            };
        }
    }
    host.synthetic.extend(Some(helpers).filter(|helpers| !helpers.methods.is_empty()));
    Ok(host.synthetic)
}

fn dynamic(site: &CallSite, id: u32) -> Option<Dynamic<Proto>> {
    let constant = |value: &Value| {
        Some(match *value {
            Value::Int(value) => Constant::Int(value),
            Value::Long(value) => Constant::Long(value),
            Value::Float(bits) => Constant::Float(bits),
            Value::Double(bits) => Constant::Double(bits),
            Value::String(text) => Constant::String(text),
            Value::Type(ty) => Constant::Class(ty),
            Value::MethodType(proto) => Constant::MethodType(proto),
            Value::MethodHandle(handle) => Constant::MethodHandle(handle),
            _ => return None,
        })
    };
    let arguments = site.arguments.iter().map(constant).collect::<Option<_>>()?;
    Some(Dynamic { id, bootstrap: site.bootstrap, arguments, name: site.name, ty: site.proto })
}
