//! Which classes and members a method may use (JVMS 5.4.4), and by which kind of call (5.4.3.3).
//!
//! Java throws only when such an instruction runs, and jars built against another version of a
//! library rely on that. So these faults are listed for the VM, and do not refuse the method.

mod members;

use dexfmt::{
    AccessFlags, EncodedValue, IndexKind, InvokeKind, Mutf8, Op, Opcode, TypeIdx, descriptor,
};
use fulmar_resolution::{Access, is_class_accessible, member_access};

use crate::Method;
use crate::error::{Checked, require};
use crate::flow::Visit;
use crate::hierarchy::{Class, Hierarchy};
use crate::types::{Type, uses};
pub use members::Members;
use members::{Declaration, Pool, Reference};

/// Names the host of a class's nest, where the class's own name does not.
const NEST_HOST: &str = "Ldalvik/annotation/NestHost;";

/// An instruction that must throw a linkage error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Denial {
    /// In code units.
    pub offset: usize,
    pub error: LinkageError,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkageError {
    IllegalAccess,
    IncompatibleClassChange,
}

pub struct Accessor<'m, 'a> {
    members: &'m mut Members,
    method: &'m Method<'a>,
    denials: Vec<Denial>,
}

impl<'m, 'a> Accessor<'m, 'a> {
    pub fn new(members: &'m mut Members, method: &'m Method<'a>) -> Self {
        Self { members, method, denials: Vec::new() }
    }

    /// In order of offset.
    pub fn into_denials(self) -> Vec<Denial> {
        self.denials
    }

    pub fn check(&mut self, hierarchy: &mut Hierarchy, at: Visit) -> Checked {
        let pool = match at.instruction.opcode.index_kind() {
            Some(IndexKind::Type) => None,
            Some(IndexKind::Field) => Some(Pool::Fields),
            Some(IndexKind::Method) => Some(Pool::Methods),
            _ => return Ok(()),
        };
        if let Some((error, reason)) = self.objection(hierarchy, &at, pool)?
            && let Err(position) = self.denials.binary_search_by_key(&at.pc, |it| it.offset)
        {
            self.denials.insert(position, Denial { offset: at.pc, error, reason });
        }
        Ok(())
    }

    fn objection(
        &mut self,
        hierarchy: &mut Hierarchy,
        at: &Visit,
        pool: Option<Pool>,
    ) -> Checked<Option<(LinkageError, String)>> {
        let (file, index) = (self.method.file, at.instruction.index());
        let dex = &hierarchy.files[file];
        let own = hierarchy.ty(file, dex.method(self.method.index)?.class)?;
        let id = pool.map(|pool| pool.id(dex, index)).transpose()?;
        let named = hierarchy.ty(file, id.map_or(TypeIdx(index), |(class, _)| class))?;
        let declaration = match pool {
            Some(pool) => self.members.resolve(hierarchy, Reference { file, pool, index })?,
            None => None,
        };
        let class_of = |ty: Type| hierarchy.class(ty.element()).filter(|_| ty.is(uses::OBJECT));
        let (Some(accessor), Some(class)) = (class_of(own), class_of(named)) else {
            return Ok(None);
        };
        let name = |class| descriptor::source_name(hierarchy.descriptor(class));
        if own != named
            && !is_class_accessible(hierarchy, hierarchy.descriptor(accessor).0, named.element())
        {
            let reason =
                format!("failed to access class {} from class {}", name(class), name(accessor));
            return Ok(Some((LinkageError::IllegalAccess, reason)));
        }
        let is_interface = class.access.contains(AccessFlags::INTERFACE) && named.dimensions() == 0;
        let mismatch = match at.instruction.opcode.op() {
            Op::Invoke(InvokeKind::Virtual) if is_interface => Some(("interface", "class")),
            Op::Invoke(InvokeKind::Interface) if !is_interface => Some(("class", "interface")),
            _ => None,
        };
        if let Some((found, expected)) = mismatch {
            let reason = format!("Found {found} {}, but {expected} was expected", name(class));
            return Ok(Some((LinkageError::IncompatibleClassChange, reason)));
        }
        let (Some(declaration), Some((_, member))) = (declaration, id) else { return Ok(None) };
        let Some(hidden) = hidden_as(hierarchy, own, named, declaration, at)? else {
            return Ok(None);
        };
        let kind = if pool == Some(Pool::Fields) { "field" } else { "method" };
        let owner = hierarchy.class(declaration.class).map(name).unwrap_or_default();
        let member = dex.string(member)?;
        let reason = format!("class {} tried to {hidden}{kind} {owner}.{member}", name(accessor));
        let objection = (LinkageError::IllegalAccess, reason);
        Ok(match maker_of(hierarchy, own)? {
            Some(maker) => hidden_as(hierarchy, maker, named, declaration, at)?.map(|_| objection),
            None => Some(objection),
        })
    }
}

/// How the member is out of bounds to code in the class `own`, which reaches it through the class
/// `named`, if it is.
fn hidden_as(
    hierarchy: &Hierarchy,
    own: Type,
    named: Type,
    member: Declaration,
    at: &Visit,
) -> Checked<Option<&'static str>> {
    let classes = hierarchy.class(own.element()).zip(hierarchy.class(member.class));
    let Some((accessor, owner)) = classes.filter(|_| own.element() != member.class) else {
        return Ok(None);
    };
    let is_write = matches!(at.instruction.opcode.op(), Op::InstancePut(_) | Op::StaticPut(_));
    if is_write && member.access.contains(AccessFlags::FINAL) {
        return Ok(Some("update final "));
    }
    Ok(match member_access(hierarchy, own.element(), named.element(), &member) {
        Access::Granted => None,
        Access::IfNestmate => {
            (!are_nestmates(hierarchy, accessor, owner)?).then_some("access private ")
        }
        Access::OnOwnInstances => check_protected_receiver(hierarchy, own, at).map(|()| None)?,
        Access::Denied if member.access.contains(AccessFlags::PROTECTED) => {
            Some("access protected ")
        }
        Access::Denied => Some("access "),
    })
}

/// A class may use what it inherits as protected only on its own instances (JVMS 4.10.1.8).
fn check_protected_receiver(hierarchy: &Hierarchy, own: Type, at: &Visit) -> Checked {
    let register = match at.instruction.opcode {
        Opcode::InvokeStatic | Opcode::InvokeStaticRange => return Ok(()),
        opcode if opcode.op().is_invoke() => at.instruction.register(0),
        opcode if opcode.operands().len() == 2 => at.instruction.register(1),
        _ => return Ok(()),
    };
    let Some(&receiver) = at.registers.get(usize::from(register)) else { return Ok(()) };
    // Old compilers call an array's `clone` as Object's.
    let is_own = receiver.dimensions() != 0 || hierarchy.is_assignable(receiver, own);
    require!(
        !receiver.is(uses::OBJECT) || is_own,
        "a protected member is used on {}, which is not {}",
        hierarchy.describe(receiver),
        hierarchy.describe(own)
    );
    Ok(())
}

/// The package with its last slash, and the rest of the name.
fn split_name(descriptor: &[u8]) -> (&[u8], &[u8]) {
    let name = descriptor.strip_suffix(b";").unwrap_or(descriptor);
    name.split_at(
        name.iter().rposition(|&byte| byte == b'/').map_or(name.len().min(1), |at| at + 1),
    )
}

/// The class that a lambda's class was made for, whose rights it has: `Host$$Lambda$1`.
fn maker_of(hierarchy: &mut Hierarchy, ty: Type) -> Checked<Option<Type>> {
    let class =
        hierarchy.class(ty.element()).filter(|it| it.access.contains(AccessFlags::SYNTHETIC));
    let Some(name) = class.map(|class| hierarchy.descriptor(class).0) else { return Ok(None) };
    let Some(end) = name.windows(2).rposition(|pair| pair == b"$$") else { return Ok(None) };
    let maker = hierarchy.search(&[&name[..end], b";"].concat());
    maker.map(|(file, ty)| hierarchy.ty(file, ty)).transpose()
}

/// Names tell most nests, since compilers name a nested class after its host: `Host$Inner`.
fn are_nestmates(hierarchy: &Hierarchy, a: &Class, b: &Class) -> Checked<bool> {
    fn outermost(descriptor: Mutf8<'_>) -> (&[u8], Option<&[u8]>) {
        let (package, name) = split_name(descriptor.0);
        (package, name.split(|&byte| byte == b'$').next())
    }
    Ok(outermost(hierarchy.descriptor(a)) == outermost(hierarchy.descriptor(b))
        || outermost(stated_host(hierarchy, a)?) == outermost(stated_host(hierarchy, b)?))
}

/// The class itself, if it names no host.
fn stated_host<'a>(hierarchy: &Hierarchy<'a>, class: &Class) -> Checked<Mutf8<'a>> {
    let dex = &hierarchy.files[class.file];
    for annotation in hierarchy.definition(class)?.annotations()?.of_class()?.iter() {
        let (_, annotation) = annotation?;
        if dex.descriptor(annotation.ty)? == NEST_HOST
            && let Some((_, EncodedValue::Type(host))) = annotation.elements().next().transpose()?
        {
            return Ok(dex.descriptor(host)?);
        }
    }
    Ok(hierarchy.descriptor(class))
}
