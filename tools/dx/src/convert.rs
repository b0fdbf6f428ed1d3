//! From a class file to classes of the dex model: read, desugar, compile.

use anyhow::{Context, Result};
use dexfmt::AccessFlags;
use dexfmt::model::{Class, Code, Method, MethodRef};

use crate::classfile::ClassFile;
pub use crate::options::{Options, Positions};
use crate::stack::Body;
use crate::{compile, desugar};

pub struct Converted {
    pub code: Code,
    /// Lambdas and holders of constants. Two methods of one class may need the same one.
    pub synthetic: Vec<Class>,
}

/// The class, followed by the synthetic classes that it needs.
pub fn class(file: &ClassFile, options: &Options) -> Result<Vec<Class>> {
    let mut class = file.declaration()?;
    let mut synthetic = Vec::new();
    for (index, declared) in class.methods.iter_mut().enumerate() {
        if declared.access.intersects(AccessFlags::ABSTRACT | AccessFlags::NATIVE) {
            continue;
        }
        let converted =
            file.body(index, options).and_then(|body| method(file, declared, body, options));
        let converted = converted.with_context(|| place(declared.id))?;
        declared.code = Some(converted.code);
        synthetic.extend(converted.synthetic);
    }
    synthetic.sort_by_key(|class| class.ty);
    synthetic.dedup_by_key(|class| class.ty);
    synthetic.insert(0, class);
    Ok(synthetic)
}

/// Compiles `body`, which comes from `file`, as the code of `method`.
pub fn method(
    file: &ClassFile,
    method: &Method,
    mut body: Body,
    options: &Options,
) -> Result<Converted> {
    let synthetic = desugar::body(file, &mut body, options)?;
    Ok(Converted { code: compile::code(method, body, options)?, synthetic })
}

/// How an error names a method, after the file or the class that has it.
pub fn place(method: MethodRef) -> String {
    format!("method {}{}", method.name, method.proto)
}
