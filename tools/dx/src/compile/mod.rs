//! Compiles stack code to register code.
//!
//! The intermediate form is not SSA. Each local variable is instead split into its webs (the
//! writes and reads that reach one another), which gives the allocator the same freedom on what
//! Java compilers emit, and needs no copies on exception edges, where dex has no room for any.

mod allocate;
mod array_literals;
mod boolean_arrays;
mod constants;
mod copies;
mod emit;
mod flow;
mod holds;
mod ir;
mod liveness;
mod translate;
mod webs;

use anyhow::Result;
use dexfmt::AccessFlags;
use dexfmt::model::{Code, Method, MethodRef};

use crate::options::Options;
use crate::stack::Body;

/// A method whose code is `body`, which must need no desugaring.
pub fn method(id: MethodRef, access: AccessFlags, body: Body, options: &Options) -> Result<Method> {
    let mut method = Method::new(id, access, None);
    method.code = Some(code(&method, body, options)?);
    Ok(method)
}

pub(crate) fn code(method: &Method, mut body: Body, options: &Options) -> Result<Code> {
    if let Some(nests) = options.nests {
        nests.use_accessors(method.id.class, &mut body);
    }
    let mut function = translate::translate(method, &body, options)?;
    flow::copy_returns(&mut function);
    if options.holds_locals {
        holds::insert(&mut function);
    }
    webs::split(&mut function)?;
    boolean_arrays::distinguish(&mut function);
    array_literals::gather(&mut function, method.id.name == "<clinit>");
    copies::propagate(&mut function);
    holds::drop_constants(&mut function);
    constants::fold_into_literals(&mut function);
    copies::remove_dead_code(&mut function);
    copies::delay_increments(&mut function);
    constants::share(&mut function);
    let registers = allocate::allocate(&mut function)?;
    flow::skip_empty_blocks(&mut function);
    Ok(emit::emit(&function, &registers, method, &body.variables, options.positions))
}
