//! Bodies that only throw.

use dexfmt::{AccessFlags, InvokeKind, Op};

use crate::stack::{Body, Insn};

/// The flags of a method that is given a new body.
pub fn flags(access: AccessFlags) -> AccessFlags {
    access - (AccessFlags::NATIVE | AccessFlags::SYNCHRONIZED | AccessFlags::DECLARED_SYNCHRONIZED)
}

pub fn unsupported(cause: &str) -> Body {
    let mut body = Body::from_iter([Insn::string(cause)]);
    body.call(
        InvokeKind::Static,
        "Lfulmar/Unsupported;->feature(Ljava/lang/String;)Ljava/lang/UnsupportedOperationException;",
    );
    body.add([Insn::Apply(Op::Throw)]);
    body
}

/// For a method that has to be declared, but was not seen to run.
pub fn removed() -> Body {
    let mut body = Body::default();
    body.call(InvokeKind::Static, "Lfulmar/Unsupported;->removed()Ljava/lang/LinkageError;");
    body.add([Insn::Apply(Op::Throw)]);
    body
}
