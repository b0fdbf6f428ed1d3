//! Replaces what the JVM would link at run time, through `invokedynamic` and dynamic constants,
//! with ordinary code and classes. A call site with an unknown bootstrap method is left as it is.

mod concat;
mod constant;
mod dex_call_sites;
mod lambda;
mod record;
mod switch;
mod target;

use anyhow::{Result, bail};
use dexfmt::model::{Class, Member, MethodHandle, MethodRef, Proto, Str, Type};
use dexfmt::{AccessFlags, Mutf8};

use crate::classfile::ClassFile;
use crate::options::Options;
use crate::stack::{Body, Constant, Dynamic, Insn};
use crate::types::OBJECT;

pub use dex_call_sites::dex_call_sites;

/// The class whose code is being rewritten.
struct Host<'a> {
    ty: Type,
    /// `None` for dex input.
    file: Option<&'a ClassFile<'a>>,
    options: &'a Options<'a>,
    synthetic: Vec<Class>,
}

/// Rewrites `body`, and returns the classes that it then needs.
pub fn body(file: &ClassFile, body: &mut Body, options: &Options) -> Result<Vec<Class>> {
    let mut host = Host { ty: file.ty, file: Some(file), options, synthetic: Vec::new() };
    host.rewrite(body)?;
    Ok(host.synthetic)
}

impl Host<'_> {
    fn rewrite(&mut self, body: &mut Body) -> Result<()> {
        let is_dynamic =
            |insn: &Insn| matches!(insn, Insn::InvokeDynamic(_) | Insn::Push(Constant::Dynamic(_)));
        if !body.insns.iter().any(is_dynamic) {
            return Ok(());
        }
        for insn in std::mem::take(&mut body.insns) {
            match &insn {
                Insn::Push(value) => constant::push(self, value, body)?,
                Insn::InvokeDynamic(site) if self.expand(site, body)? => {}
                _ => body.insns.push(insn),
            }
        }
        Ok(())
    }

    /// Appends code that does what the call site would, or returns false and appends nothing.
    fn expand(&mut self, site: &Dynamic<Proto>, out: &mut Body) -> Result<bool> {
        let Member::Method(bootstrap) = site.bootstrap.member else { return Ok(false) };
        match (bootstrap.class.internal_name(), bootstrap.name.as_str()) {
            ("java/lang/invoke/LambdaMetafactory", _) => lambda::expand(self, site, out)?,
            ("java/lang/invoke/StringConcatFactory", _) => concat::expand(self, site, out)?,
            ("java/lang/runtime/ObjectMethods", _) => record::expand(self, site, out)?,
            ("java/lang/runtime/SwitchBootstraps", _) => return Ok(switch::expand(site, out)),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// An empty class in the host's package, named `Host$$kind$id`.
    fn new_class(&self, kind: &str, id: impl std::fmt::Display) -> Class {
        let Mutf8(descriptor) = self.ty.0.mutf8();
        let suffix = format!("$${kind}${id};");
        let name = [&descriptor[..descriptor.len() - 1], suffix.as_bytes()].concat();
        let access = AccessFlags::FINAL | AccessFlags::SYNTHETIC;
        Class::new(Type(Str::from_mutf8(&name)), access, Some(Type::new(OBJECT)))
    }

    fn add_method(
        &self,
        class: &mut Class,
        (name, proto): (impl Into<Str>, Proto),
        access: AccessFlags,
        body: Body,
    ) -> Result<MethodRef> {
        let id = MethodRef::new(class.ty, name, proto);
        class.methods.push(crate::compile::method(id, access, body, self.options)?);
        Ok(id)
    }
}

fn method_of(handle: MethodHandle) -> Result<MethodRef> {
    match handle.member {
        Member::Method(method) => Ok(method),
        Member::Field(field) => bail!("a bootstrap method is given the field {field} for a method"),
    }
}
