//! String concatenation, as calls on a `StringBuilder`.

use anyhow::{Context, Result, bail, ensure};
use dexfmt::InvokeKind;
use dexfmt::model::{Member, MethodRef, Proto, Str, Type};

use super::{Host, constant};
use crate::stack::{Body, Constant, Dynamic, Insn};
use crate::types::{OBJECT, STRING, void};

const BUILDER: &str = "Ljava/lang/StringBuilder;";
/// Marks in a recipe for the next argument and the next constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

pub fn expand(host: &mut Host, site: &Dynamic<Proto>, out: &mut Body) -> Result<()> {
    let types = site.ty.parameters;
    let (recipe, constants): (Vec<u16>, _) = match (&site.arguments[..], site.bootstrap.member) {
        ([Constant::String(recipe), rest @ ..], _) => (recipe.mutf8().utf16().collect(), rest),
        ([], Member::Method(method)) if method.name == "makeConcat" => {
            (vec![ARGUMENT; types.len()], &[][..])
        }
        _ => bail!("a string concatenation has no recipe"),
    };
    const MISMATCH: &str = "a string concatenation's recipe does not match its arguments";
    let (mut arguments, mut constants) = (types.iter().enumerate(), constants.iter());
    let is_text = |unit: &u16| !matches!(*unit, ARGUMENT | CONSTANT);
    let mut pieces = recipe.chunk_by(|unit, next| is_text(unit) && is_text(next)).peekable();
    let text = |piece: &[u16]| Str::from_utf16(piece.iter().copied());

    begin(pieces.next_if(|piece| is_text(&piece[0])).map(text), out);
    for piece in pieces {
        match *piece {
            [ARGUMENT] => {
                let (position, &ty) = arguments.next().context(MISMATCH)?;
                // Above it are the later arguments and two copies of the builder.
                append(ty, [Insn::Pick(types.len() - position + 1)], out);
            }
            [CONSTANT] => {
                let value = constants.next().context(MISMATCH)?;
                let mut pushed = Body::default();
                constant::push(host, value, &mut pushed)?;
                append(value.ty(), pushed.insns, out);
            }
            _ => append_text(text(piece), out),
        }
    }
    ensure!(arguments.next().is_none(), MISMATCH);
    finish(types.len(), out);
    Ok(())
}

/// Pushes a builder, which stays on the stack until [`finish`].
pub fn begin(initial: Option<Str>, out: &mut Body) {
    out.add([Insn::New(Type::new(BUILDER)), Insn::DUP]);
    out.add(initial.map(Insn::string));
    let proto = void(initial.map(|_| Type::new(STRING)).as_slice());
    out.add([Insn::Invoke(InvokeKind::Direct, MethodRef::new(BUILDER, "<init>", proto))]);
}

/// Appends what `value` pushes. Reusing the builder, not the result, saves a `move-result`.
pub fn append(ty: Type, value: impl IntoIterator<Item = Insn>, out: &mut Body) {
    let parameter = match ty.shorty() {
        b'B' | b'S' => Type::new("I"),
        b'L' if ty != STRING => Type::new(OBJECT),
        _ => ty,
    };
    let method = MethodRef::new(BUILDER, "append", Proto::new(Type::new(BUILDER), &[parameter]));
    out.add([Insn::DUP]);
    out.add(value);
    out.add([Insn::Invoke(InvokeKind::Virtual, method), Insn::Pop(1)]);
}

pub fn append_text(text: Str, out: &mut Body) {
    match *text.mutf8().0 {
        [letter] => append(Type::new("C"), [Insn::int(letter.into())], out),
        _ => append(Type::new(STRING), [Insn::string(text)], out),
    }
}

/// Leaves the string in place of the builder and the `consumed` values below it.
pub fn finish(consumed: usize, out: &mut Body) {
    out.call(InvokeKind::Virtual, "Ljava/lang/StringBuilder;->toString()Ljava/lang/String;");
    out.add([Insn::Slide(consumed)]);
}
