//! Gives a reached method its code, and marks what that code refers to.

use std::sync::Mutex;

use anyhow::{Context, Result};
use dexfmt::model::{Code, FieldRef, Insn, Item, Method, MethodRef, Operand, Type};
use dexfmt::{AccessFlags, InvokeKind, Op, Opcode, Registers};

use super::Reach;
use crate::classfile::ClassFile;
use crate::link::classes::{OBJECT, Origin, Source};
use crate::link::generate::var_handle::{self, Handles};
use crate::link::generate::{self, polymorphic, stub};
use crate::link::library::rules::Treatment;
use crate::link::library::{patch, simplify};
use crate::stack::{self, Body};
use crate::{compile, convert};

impl Reach<'_> {
    pub(super) fn scan(&mut self, id: MethodRef) -> Result<()> {
        let Some(loaded) = self.classes.load(id.class) else { return Ok(()) };
        let Some(index) = loaded.position(id.name, id.proto) else { return Ok(()) };
        let (origin, source) = (loaded.origin, loaded.sources[index].clone());
        let declaration = &mut loaded.class.methods[index];
        let mut method = Method::new(id, declaration.access, declaration.code.take());
        let context = || format!("{}.{}", id.class.binary_name(), id.name);
        self.supply_code(&mut method, source, origin).with_context(context)?;

        if let Some(code) = &mut method.code {
            if origin == Origin::Library && id.name == "<clinit>" && simplify::has_no_effect(code) {
                if let Some(loaded) = self.classes.load(id.class) {
                    loaded.remove_methods(|method| method.id == id);
                }
                return Ok(());
            }
            self.replace_dynamic_calls(code, id.class, origin);
            self.mark_references(code, origin);
            self.follow_constants(code, id, origin);
        }
        if origin == Origin::Program {
            id.proto
                .parameters
                .iter()
                .chain([&id.proto.return_type])
                .for_each(|&ty| self.mention_if_program(ty));
        }
        if let Some(loaded) = self.classes.load(id.class) {
            let declaration = &mut loaded.class.methods[index];
            (declaration.access, declaration.code) = (method.access, method.code);
        }
        Ok(())
    }

    /// The verifier checks the program's code, and so needs the types that it passes around.
    fn mention_if_program(&mut self, ty: Type) {
        let ty = crate::link::classes::element_type(ty);
        if self.classes.is_in_program(ty) {
            self.mention(ty);
        }
    }

    fn supply_code(&mut self, method: &mut Method, source: Source, origin: Origin) -> Result<()> {
        let is_native = method.access.contains(AccessFlags::NATIVE);
        let body = match source {
            Source::File { is_kernel: false, .. } if is_native && origin == Origin::Library => {
                let cause = format!(
                    "the native method {}.{}",
                    method.id.class.binary_name(),
                    method.id.name
                );
                self.report.note_gap(&cause, method.id);
                stub::unsupported(&cause)
            }
            Source::File { .. } | Source::Complete if is_native => {
                if origin == Origin::Program {
                    self.report.note_unsupported("native methods (JNI)", method.id);
                }
                return Ok(());
            }
            Source::File { file, index, is_kernel } => {
                return self.convert(method, (file, index), is_kernel, origin);
            }
            Source::Complete => return Ok(()),
            Source::Stack(body) => body,
            Source::Treated(Treatment::Skip) => Body::from_iter([stack::Insn::Return]),
            Source::Treated(Treatment::Cut(cause)) => {
                self.report.note_gap(cause, method.id);
                stub::unsupported(cause)
            }
            Source::Treated(Treatment::Unsupported(cause)) => {
                self.report.note_unsupported(cause, method.id);
                stub::unsupported(cause)
            }
        };
        *method = compile::method(method.id, stub::flags(method.access), body, self.conversion)?;
        Ok(())
    }

    fn convert(
        &mut self,
        method: &mut Method,
        (file, index): (&ClassFile, usize),
        is_kernel: bool,
        origin: Origin,
    ) -> Result<()> {
        let is_library = origin == Origin::Library;
        let options = convert::Options { locals: false, ..*self.conversion };
        let Some(mut body) = file.body(index, &options)? else { return Ok(()) };
        if is_kernel {
            patch::rename_code(&mut body);
        }
        if is_library {
            simplify::simplify(&mut body, method.id, self.rules);
        }
        if is_library && method.id.name == "<clinit>" {
            var_handle::remove_factories(&mut body);
        }
        for insn in &body.insns {
            match insn {
                stack::Insn::GetStatic(field) if field.ty == var_handle::TYPE => {
                    self.find_handles(field.class)?
                }
                _ => {}
            }
        }

        let (handles, accessors) = (&self.handles, Mutex::new(Vec::new()));
        let accessor = |field: FieldRef, site: MethodRef| {
            let (id, body) = handles.get(&field.class)?.accessor(field, site)?;
            accessors.lock().ok()?.push((field.class, id, body));
            Some(id)
        };
        let options = convert::Options { var_handles: Some(&accessor), ..options };
        let converted = convert::method(file, method, body, &options)?;
        method.code = Some(converted.code);

        let origin = if is_library { Origin::Library } else { Origin::Generated };
        for class in converted.synthetic {
            self.classes.define(class, origin);
        }
        for (owner, id, body) in accessors.into_inner()? {
            self.handles[&owner].define(&mut self.classes, id, body);
        }
        Ok(())
    }

    fn find_handles(&mut self, owner: Type) -> Result<()> {
        if !self.handles.contains_key(&owner) {
            let handles = Handles::find(&mut self.classes, owner, self.conversion)?;
            self.handles.insert(owner, handles);
        }
        Ok(())
    }

    /// The VM has no `java.lang.invoke`, so what needs it becomes a static call.
    fn replace_dynamic_calls(&mut self, code: &mut Code, caller: Type, origin: Origin) {
        for insn in code.insns_mut() {
            let (name, proto, body) = match insn.operand {
                Operand::Polymorphic(method, site) => polymorphic::adapter(method, site),
                Operand::CallSite(ref site) => {
                    let cause = "invokedynamic with a bootstrap method of the program's own";
                    self.report.note_unsupported_in(cause, &self.reason);
                    ("invokeDynamic".to_owned(), site.proto, stub::unsupported(cause))
                }
                _ => continue,
            };
            let id = generate::define_helper(&mut self.classes, caller, origin, &name, proto, body);
            *insn = with_kind(insn, InvokeKind::Static, id);
        }
    }

    fn mark_references(&mut self, code: &mut Code, origin: Origin) {
        for item in &mut code.items {
            let Item::Insn(insn) = item else { continue };
            match (insn.opcode.op(), &insn.operand) {
                (Op::NewInstance, &Operand::Type(ty)) if self.holds_constructors(ty) => {
                    self.use_class(ty)
                }
                (Op::NewInstance, &Operand::Type(ty)) => self.instantiate(ty),
                // An array's class leads to its elements'.
                (Op::ConstClass | Op::NewArray | Op::FilledNewArray, &Operand::Type(ty)) => {
                    self.observe(ty)
                }
                (_, &Operand::Type(ty)) => _ = self.mention(ty),
                (_, &Operand::Field(field)) => self.access(field),
                (Op::Invoke(kind), &Operand::Method(method)) => {
                    let access = self.invoke(kind, method, origin);
                    if access.contains(AccessFlags::PRIVATE)
                        && matches!(kind, InvokeKind::Virtual | InvokeKind::Interface)
                    {
                        *insn = with_kind(insn, InvokeKind::Direct, method);
                    }
                }
                (Op::ConstMethodHandle | Op::ConstMethodType, _) => {
                    self.report.note_unsupported_in("method handle constants", &self.reason);
                }
                _ => {}
            }
        }
        for catch in code.tries.iter().flat_map(|range| &range.catches) {
            catch.exception.map(|ty| self.mention(ty));
        }
    }

    pub(super) fn access(&mut self, field: FieldRef) {
        self.use_class(field.class);
        match self.classes.resolve_field(field).map(|found| (found.id, found.is_static())) {
            Some((declaration, true)) => {
                self.static_fields.insert(declaration);
                self.initialize(declaration.class);
            }
            Some((_, false)) => {}
            None => {
                self.report.note_unresolved(field.class, field.name, &self.reason, &self.classes)
            }
        }
    }

    /// Returns the flags of the method that is called.
    fn invoke(&mut self, kind: InvokeKind, method: MethodRef, origin: Origin) -> AccessFlags {
        self.use_class(method.class);
        let Some((declaration, access)) = self.classes.resolve_method(method) else {
            self.report.note_unresolved(method.class, method.name, &self.reason, &self.classes);
            return AccessFlags::empty();
        };
        if origin != Origin::Library {
            self.report.note_program_call(declaration, &self.reason);
        }
        if kind == InvokeKind::Super {
            self.declared.insert(declaration);
            self.dispatch(method.class, (method.name, method.proto, false));
            // Code may name a superclass further up than the one where the search starts.
            if let Some(superclass) = self
                .reason
                .method()
                .and_then(|caller| self.classes.get(caller.class)?.class.superclass)
            {
                self.dispatch(superclass, (method.name, method.proto, false));
            }
        } else {
            let receiver =
                if method.class.component().is_some() { Type::new(OBJECT) } else { method.class };
            self.call(receiver, declaration, access);
        }
        access
    }
}

fn with_kind(call: &Insn, kind: InvokeKind, method: MethodRef) -> Insn {
    let opcode = match (kind, call.registers) {
        (InvokeKind::Static, Registers::List { .. }) => Opcode::InvokeStatic,
        (InvokeKind::Static, Registers::Range { .. }) => Opcode::InvokeStaticRange,
        (_, Registers::List { .. }) => Opcode::InvokeDirect,
        (_, Registers::Range { .. }) => Opcode::InvokeDirectRange,
    };
    Insn::new(opcode, call.registers, Operand::Method(method))
}
