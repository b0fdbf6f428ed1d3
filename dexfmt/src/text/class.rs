//! A whole class.

use super::Disassembler;
use crate::{AccessFlags, AnnotationDirectory, AnnotationSet, ClassDef, CodeItem, DebugEvent};
use crate::{EncodedMethod, StringIdx};
use std::io::{Result, Write};

impl Disassembler<'_> {
    /// What cannot be read is an error of the kind `InvalidData`.
    pub fn write_class(&self, class: &ClassDef, out: &mut dyn Write) -> Result<()> {
        writeln!(out, ".class {}{}", modifiers(class.access, ["", ""]), self.ty(class.ty)?)?;
        if let Some(superclass) = class.superclass {
            writeln!(out, ".super {}", self.ty(superclass)?)?;
        }
        for interface in class.interfaces()?.iter() {
            writeln!(out, ".implements {}", self.ty(interface)?)?;
        }
        if let Some(name) = class.source_file {
            writeln!(out, ".source {}", self.literal(name)?)?;
        }
        let (directory, data) = (class.annotations()?, class.data()?);
        self.write_annotations("", directory.of_class()?, out)?;
        let mut values = class.static_values()?.iter();
        for field in data.fields() {
            let field = field?;
            let id = self.0.field(field.index)?;
            let modifiers = modifiers(field.access, ["volatile", "transient"]);
            write!(out, ".field {modifiers}{}:{}", self.name(id.name)?, self.ty(id.ty)?)?;
            match values.next() {
                Some(value) => writeln!(out, " = {}", self.value(value?)?),
                None => writeln!(out),
            }?;
            self.write_annotations("    ", directory.of_field(field.index)?, out)?;
        }
        data.methods().try_for_each(|method| self.write_method(method?, &directory, out))
    }

    fn write_annotations(
        &self,
        prefix: &str,
        set: AnnotationSet,
        out: &mut dyn Write,
    ) -> Result<()> {
        set.iter().try_for_each(|entry| {
            let (visibility, body) = entry?;
            let visibility = format!("{visibility:?}").to_lowercase();
            writeln!(out, "{prefix}.annotation {visibility} {}", self.annotation(body)?)
        })
    }

    fn write_method(
        &self,
        method: EncodedMethod,
        directory: &AnnotationDirectory,
        out: &mut dyn Write,
    ) -> Result<()> {
        let id = self.0.method(method.index)?;
        let modifiers = modifiers(method.access, ["bridge", "varargs"]);
        writeln!(out, "\n.method {modifiers}{}{}", self.name(id.name)?, self.proto(id.proto)?)?;
        self.write_annotations("    ", directory.of_method(method.index)?, out)?;
        for (position, set) in directory.of_parameters(method.index)?.enumerate() {
            self.write_annotations(&format!("    .param {position} "), set?, out)?;
        }
        self.0.code(method.code_offset)?.map_or(Ok(()), |code| self.write_code(&code, out))
    }

    fn write_code(&self, code: &CodeItem, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "    .registers {}, ins {}, outs {}", code.registers, code.ins, code.outs)?;
        let debug_info = code.debug_info()?;
        for (position, name) in debug_info.parameter_names().enumerate() {
            if let Some(name) = name? {
                writeln!(out, "    .param {position} {}", self.literal(name)?)?;
            }
        }
        let mut events = debug_info.events().peekable();
        for step in code.instructions() {
            let pc = step?.0;
            while let Some(event) =
                events.next_if(|event| !matches!(event, Ok((at, _)) if *at as usize > pc))
            {
                writeln!(out, "    {}", self.event(event?.1)?)?;
            }
            writeln!(out, "    {pc:04x}: {}", self.instruction(code.insns, pc)?)?;
        }
        for block in code.tries()? {
            for handler in block.handlers()? {
                let handler = handler?;
                match handler.exception {
                    Some(ty) => write!(out, "    .catch {}", self.ty(ty)?),
                    None => write!(out, "    .catchall"),
                }?;
                writeln!(
                    out,
                    " {{{:04x} .. {:04x}}} {:04x}",
                    block.start, block.end, handler.address
                )?;
            }
        }
        Ok(())
    }

    fn event(&self, event: DebugEvent) -> Result<String> {
        let literal = |text: Option<StringIdx>| text.map_or(Ok("null".into()), |t| self.literal(t));
        Ok(match event {
            DebugEvent::Line(line) => format!(".line {line}"),
            DebugEvent::StartLocal { register, name, ty, signature } => {
                let ty = ty.map_or(Ok("V".into()), |ty| self.ty(ty))?;
                let local = format!(".local v{register}, {}:{ty}", literal(name)?);
                if signature.is_some() {
                    format!("{local}, {}", literal(signature)?)
                } else {
                    local
                }
            }
            DebugEvent::EndLocal(register) => format!(".end local v{register}"),
            DebugEvent::RestartLocal(register) => format!(".restart local v{register}"),
            DebugEvent::PrologueEnd => ".prologue".into(),
            DebugEvent::EpilogueBegin => ".epilogue".into(),
            DebugEvent::SourceFile(name) => format!(".source {}", literal(name)?),
        })
    }
}

/// Each followed by a space. `own` names the two bits that fields and methods use differently.
fn modifiers(access: AccessFlags, own: [&str; 2]) -> String {
    let word = |(name, flag): (&str, _)| match flag {
        AccessFlags::VOLATILE => own[0].to_owned(),
        AccessFlags::TRANSIENT => own[1].to_owned(),
        _ => name.to_lowercase().replace('_', "-"),
    };
    access.iter_names().map(word).filter(|word| !word.is_empty()).map(|word| word + " ").collect()
}
