//! Dynamic constants. One that needs computing becomes the static field of a class of its own,
//! whose initialiser runs once, at first use, as the bootstrap method would.

use anyhow::{Result, ensure};
use dexfmt::model::{Field, FieldRef, MethodHandle, MethodRef, Type};
use dexfmt::{AccessFlags, HandleKind, InvokeKind, Op, Storage};

use super::target::Target;
use super::{Host, method_of};
use crate::stack::{Body, Catch, Constant, Dynamic, Handler, Insn, Shape, boxing};
use crate::types::{boxed, void};

const BOOTSTRAPS: &str = "Ljava/lang/invoke/ConstantBootstraps;";

/// Appends code without labels that pushes any constant.
pub fn push(host: &mut Host, value: &Constant, out: &mut Body) -> Result<()> {
    let Constant::Dynamic(constant) = value else {
        out.add([Insn::Push(value.clone())]);
        return Ok(());
    };
    let Dynamic { name, ty, .. } = **constant;
    let bootstrap = method_of(constant.bootstrap)?;
    let standard = if bootstrap.class == BOOTSTRAPS { bootstrap.name.as_str() } else { "" };
    let insn = match (standard, &constant.arguments[..]) {
        ("nullConstant", []) => Insn::Push(Constant::Null),
        ("primitiveClass", []) => Insn::GetStatic(boxing::class_field(Type(name))),
        ("enumConstant" | "getStaticFinal", []) => {
            Insn::GetStatic(FieldRef::new(boxed(ty), name, ty))
        }
        ("getStaticFinal", [Constant::Class(class)]) => {
            Insn::GetStatic(FieldRef::new(*class, name, ty))
        }
        _ => Insn::GetStatic(holder(host, constant, standard)?),
    };
    out.add([insn]);
    Ok(())
}

fn holder(host: &mut Host, constant: &Dynamic<Type>, standard: &str) -> Result<FieldRef> {
    let mut class = host.new_class("Constant", constant.id);
    let field = FieldRef::new(class.ty, "VALUE", constant.ty);
    if host.synthetic.iter().any(|made| made.ty == class.ty) {
        return Ok(field);
    }
    let mut body = Body::default();
    let (start, failed) = (body.new_label(), body.new_label());
    body.add([Insn::Label(start)]);
    let computed = match (standard, &constant.arguments[..]) {
        ("invoke", [Constant::MethodHandle(handle), arguments @ ..]) => {
            call(host, *handle, 0, arguments, &mut body)?
        }
        ("explicitCast", [value]) => push(host, value, &mut body).map(|()| value.ty())?,
        _ => call_bootstrap(host, constant, &mut body)?,
    };
    boxing::adapt(computed, constant.ty, &mut body);
    body.add([Insn::PutStatic(field), Insn::Return, Insn::Label(failed)]);

    let catch = Catch { exception: Some(Type::new("Ljava/lang/Exception;")), handler: failed };
    body.handlers.push(Handler { start, end: failed, catch });
    body.add([Insn::New(Type::new("Ljava/lang/BootstrapMethodError;")), Insn::DUP]);
    body.add([Insn::string("bootstrap method initialization exception"), Insn::Pick(3)]);
    let constructor =
        "Ljava/lang/BootstrapMethodError;-><init>(Ljava/lang/String;Ljava/lang/Throwable;)V";
    body.call(InvokeKind::Direct, constructor);
    body.add([Insn::Apply(Op::Throw)]);

    class.fields.push(Field::new(field, AccessFlags::STATIC | AccessFlags::FINAL));
    host.add_method(&mut class, ("<clinit>", void(&[])), AccessFlags::STATIC, body)?;
    host.synthetic.push(class);
    Ok(field)
}

fn call_bootstrap(host: &mut Host, constant: &Dynamic<Type>, out: &mut Body) -> Result<Type> {
    ensure!(
        constant.bootstrap.kind == HandleKind::InvokeStatic,
        "a bootstrap method is not static"
    );
    if ignores_lookup(host, method_of(constant.bootstrap)?) {
        out.add([Insn::Push(Constant::Null)]);
    } else {
        let lookup =
            "Ljava/lang/invoke/MethodHandles;->lookup()Ljava/lang/invoke/MethodHandles$Lookup;";
        out.call(InvokeKind::Static, lookup);
    }
    let described = [Constant::String(constant.name), Constant::Class(constant.ty)];
    call(host, constant.bootstrap, 1, &[&described, &constant.arguments[..]].concat(), out)
}

/// True of coverage tools' bootstrap methods, which so run without `java.lang.invoke`.
fn ignores_lookup(host: &Host, bootstrap: MethodRef) -> bool {
    let body = host.file.filter(|file| file.ty == bootstrap.class).and_then(|file| {
        file.body(file.method_index(bootstrap.name, bootstrap.proto)?, host.options).ok()
    });
    body.is_some_and(|body| !body.insns.contains(&Insn::Load(Shape::Reference, 0)))
}

/// Calls `handle` on the `pushed` values on the stack and then `arguments`. Returns its result type.
fn call(
    host: &mut Host,
    handle: MethodHandle,
    pushed: usize,
    arguments: &[Constant],
    out: &mut Body,
) -> Result<Type> {
    let target = Target::of(handle, host)?;
    out.add(target.before.clone());
    let wanted = target.parameters.get(pushed..).unwrap_or_default();
    let is_exact = arguments.len() == wanted.len()
        && arguments
            .last()
            .is_none_or(|last| *last == Constant::Null || last.ty().component().is_some());
    let variable =
        wanted.last().and_then(|&array| Some((array, array.component()?))).filter(|_| !is_exact);
    let fixed = wanted.len() - variable.is_some() as usize;
    ensure!(
        arguments.len() == fixed || arguments.len() > fixed && variable.is_some(),
        "a dynamic constant has the wrong number of arguments"
    );
    for (argument, &ty) in arguments[..fixed].iter().zip(wanted) {
        push(host, argument, out)?;
        boxing::adapt(argument.ty(), ty, out);
    }
    if let Some((array, element)) = variable {
        out.add([Insn::int((arguments.len() - fixed) as i32), Insn::NewArray(array, 1)]);
        for (index, argument) in (0..).zip(&arguments[fixed..]) {
            out.add([Insn::DUP, Insn::int(index)]);
            push(host, argument, out)?;
            boxing::adapt(argument.ty(), element, out);
            let storage = element.storage().filter(|&it| it != Storage::Boolean);
            out.add([Insn::ArrayPut(storage.unwrap_or(Storage::Byte))]);
        }
    }
    out.add([target.access]);
    Ok(target.result)
}
