//! Turns accesses through a `static final VarHandle` into calls of `Unsafe`, which compiled code
//! inlines. The handle is recognised by the factory call in its class's static initialiser.

use anyhow::Result;
use dexfmt::model::{Field, FieldRef, MethodRef, Proto, Str, Type};
use dexfmt::{AccessFlags, InvokeKind};
use rustc_hash::FxHashMap;

use super::{HELPER, companion, conversion, define_class, define_method};
use crate::convert::Options;
use crate::link::classes::{ClassPath, OBJECT, Origin, Source};
use crate::link::library::patch;
use crate::stack::{Body, Constant, Insn, Shape, Slot};

pub const TYPE: &str = "Ljava/lang/invoke/VarHandle;";
const UNSAFE: &str = "Ljdk/internal/misc/Unsafe;";
/// The kernel's checks and offsets.
const SUPPORT: &str = "Lfulmar/invoke/Variables;";

#[derive(Clone, Copy)]
enum Variable {
    Instance(FieldRef),
    Static(FieldRef),
    Element {
        array: Type,
    },
    /// A primitive at any index of a `byte[]`.
    View {
        ty: Type,
        is_big_endian: bool,
    },
}

/// The handles that one class holds.
pub struct Handles {
    companion: Type,
    origin: Origin,
    variables: FxHashMap<Str, Variable>,
}

/// A call that makes a handle from constants and stores it in a static field.
struct Factory {
    /// The positions of its instructions, from the first constant up to the store.
    insns: std::ops::Range<usize>,
    has_receiver: bool,
    holder: FieldRef,
    variable: Variable,
}

fn factories(body: &Body) -> Vec<Factory> {
    // Exactness only adds a check that the call sites' types are the handle's.
    let is_marker = |insn: &Insn| match insn {
        Insn::Invoke(_, method) => method.name == "withInvokeExactBehavior",
        _ => matches!(insn, Insn::Line(_) | Insn::EnterScope(_) | Insn::LeaveScope(_)),
    };
    let (positions, insns): (Vec<_>, Vec<_>) =
        body.insns.iter().enumerate().filter(|(_, insn)| !is_marker(insn)).unzip();
    let factory = |end: usize| {
        let [earlier @ .., Insn::Invoke(kind, method), Insn::PutStatic(holder)] = &insns[..=end]
        else {
            return None;
        };
        if !method.class.internal_name().starts_with("java/lang/invoke/") || holder.ty != TYPE {
            return None;
        }
        let (variable, count) = match (method.name.as_str(), earlier) {
            (
                factory @ ("findVarHandle" | "findStaticVarHandle"),
                [.., class, Insn::Push(Constant::String(name)), ty],
            ) => {
                let field = FieldRef::new(class_constant(class)?, *name, class_constant(ty)?);
                (
                    if factory == "findVarHandle" {
                        Variable::Instance(field)
                    } else {
                        Variable::Static(field)
                    },
                    3,
                )
            }
            (
                "fieldVarHandle",
                [.., Insn::Invoke(InvokeKind::Static, lookup), name, _, class, ty],
            ) if lookup.name == "lookup" => {
                let Insn::Push(Constant::String(name)) = name else { return None };
                let field = FieldRef::new(class_constant(class)?, *name, class_constant(ty)?);
                (Variable::Instance(field), 5)
            }
            ("arrayElementVarHandle", [.., array]) => {
                (Variable::Element { array: class_constant(array)? }, 1)
            }
            ("byteArrayViewVarHandle", [.., array, Insn::GetStatic(order)])
                if order.class == "Ljava/nio/ByteOrder;" =>
            {
                let ty = class_constant(array)?
                    .component()
                    .filter(|ty| b"SCIJ".contains(&ty.shorty()))?;
                (Variable::View { ty, is_big_endian: order.name == "BIG_ENDIAN" }, 2)
            }
            _ => return None,
        };
        let insns = positions[end - 1 - count]..positions[end];
        Some(Factory {
            insns,
            has_receiver: *kind != InvokeKind::Static,
            holder: *holder,
            variable,
        })
    };
    (0..insns.len()).filter_map(factory).collect()
}

fn class_constant(insn: &Insn) -> Option<Type> {
    match *insn {
        Insn::Push(Constant::Class(ty)) => Some(ty),
        Insn::GetStatic(field) if field.name == "TYPE" => conversion::unboxed(field.class),
        _ => None,
    }
}

/// Stores null instead of each handle. The library uses its handles only in ways that are rewritten.
pub fn remove_factories(body: &mut Body) {
    for factory in factories(body).iter().rev() {
        let replacement = factory
            .has_receiver
            .then_some(Insn::Pop(1))
            .into_iter()
            .chain([Insn::Push(Constant::Null)]);
        body.insns.splice(factory.insns.clone(), replacement);
    }
    let calls =
        |insn: &Insn, class: &str| matches!(insn, Insn::Invoke(_, method) if method.class == class);
    if !body.insns.iter().any(|insn| calls(insn, "Ljava/lang/invoke/MethodHandles$Lookup;"))
        && body.insns.iter().any(stores_handle)
    {
        for insn in
            body.insns.iter_mut().filter(|insn| calls(insn, "Ljava/lang/invoke/MethodHandles;"))
        {
            if matches!(insn, Insn::Invoke(_, method) if method.name == "lookup") {
                *insn = Insn::Push(Constant::Null);
            }
        }
    }
}

fn stores_handle(insn: &Insn) -> bool {
    matches!(insn, Insn::PutStatic(field) if field.ty == TYPE)
}

impl Handles {
    pub fn find(classes: &mut ClassPath, owner: Type, options: &Options) -> Result<Self> {
        let mut handles = Self {
            companion: companion(owner, "Variables"),
            origin: Origin::Library,
            variables: FxHashMap::default(),
        };
        let Some(loaded) = classes.load(owner) else { return Ok(handles) };
        handles.origin = loaded.origin;
        let initializer =
            loaded.class.methods.iter().position(|method| method.id.name == "<clinit>");
        let Some(&Source::File { file, index, is_kernel }) =
            initializer.map(|index| &loaded.sources[index])
        else {
            return Ok(handles);
        };
        let Some(mut body) = file.body(index, options)? else { return Ok(handles) };
        if is_kernel {
            patch::rename_code(&mut body);
        }
        for Factory { holder, variable, .. } in factories(&body) {
            let stores = body.insns.iter().filter(|&insn| *insn == Insn::PutStatic(holder)).count();
            let is_final = |field: &Field| field.access.contains(AccessFlags::FINAL);
            if stores > 1
                || holder.class != owner
                || !classes.resolve_field(holder).is_some_and(is_final)
            {
                continue;
            }
            // A handle of a final field refuses to write, which only the kernel's handles know.
            let mut declaration = |field| {
                classes.resolve_field(field).filter(|found| !is_final(found)).map(|found| found.id)
            };
            let variable = match variable {
                Variable::Instance(field) => {
                    declaration(field).filter(|&found| found == field).map(Variable::Instance)
                }
                Variable::Static(field) => declaration(field).map(Variable::Static),
                other => Some(other),
            };
            handles.variables.extend(variable.map(|variable| (holder.name, variable)));
        }
        Ok(handles)
    }

    /// The static method that performs an access such as `site` through the handle in `holder`.
    pub fn accessor(&self, holder: FieldRef, site: MethodRef) -> Option<(MethodRef, Body)> {
        let variable = *self.variables.get(&holder.name)?;
        let mode = Mode::parse(site.name.as_str())?;
        let mut body = Body::default();
        let mut arguments = Arguments::new(site.proto);
        body.add([Insn::GetStatic(FieldRef::new(SUPPORT, "UNSAFE", UNSAFE))]);
        let ty = self.locate(&mut body, &mut arguments, holder.name, variable)?;
        let stored = if ty.is_reference() { Type::new(OBJECT) } else { ty };
        for remaining in (0..mode.operands).rev() {
            arguments.push(&mut body, ty)?;
            if let (Variable::Element { .. }, true, 0) = (variable, ty.is_reference(), remaining) {
                body.add([Insn::Load(Shape::Reference, 0)]);
                body.call(
                    InvokeKind::Static,
                    &format!("{SUPPORT}->storable({OBJECT}{OBJECT}){OBJECT}"),
                );
            }
        }
        arguments.finish()?;

        let mut parameters = vec![Type::new(OBJECT), Type::new("J")];
        parameters.extend(std::iter::repeat_n(stored, mode.operands));
        let mut name = mode.unsafe_name(ty)?;
        if let Variable::View { is_big_endian, .. } = variable {
            matches!(site.name.as_str(), "get" | "set").then(|| name += "Unaligned")?;
            parameters.push(Type::new("Z"));
            body.add([Insn::int(is_big_endian.into())]);
        }
        let result = mode.result.map_or(stored, Type::new);
        body.add([Insn::Invoke(
            InvokeKind::Virtual,
            MethodRef::new(UNSAFE, name.as_str(), Proto::new(result, &parameters)),
        )]);
        conversion::convert(&mut body, result, site.proto.return_type)?;
        body.add([Insn::Return]);
        let name = format!("{}${}", holder.name, site.name);
        Some((MethodRef::new(self.companion, name.as_str(), site.proto), body))
    }

    /// Pushes a checked base and offset, and returns the variable's type.
    fn locate(
        &self,
        body: &mut Body,
        arguments: &mut Arguments,
        holder: Str,
        variable: Variable,
    ) -> Option<Type> {
        let offset = Insn::GetStatic(FieldRef::new(self.companion, holder, "J"));
        match variable {
            Variable::Instance(field) => {
                arguments.push(body, field.class)?;
                body.add([Insn::DUP]);
                body.call(InvokeKind::Virtual, "Ljava/lang/Object;->getClass()Ljava/lang/Class;");
                body.add([Insn::Pop(1), offset]);
                Some(field.ty)
            }
            Variable::Static(field) => {
                // Reading the field initialises its class.
                body.add([
                    Insn::GetStatic(field),
                    Insn::Pop(field.ty.words() as u8),
                    Insn::Push(Constant::Null),
                    offset,
                ]);
                Some(field.ty)
            }
            Variable::Element { array } => {
                arguments.push(body, array)?;
                body.add([Insn::DUP]);
                arguments.push(body, Type::new("I"))?;
                let element = array.component()?;
                let erased =
                    if element.is_reference() { Type::new(OBJECT).array_of() } else { array };
                body.call(InvokeKind::Static, &format!("{SUPPORT}->element({erased}I)J"));
                Some(element)
            }
            Variable::View { ty, .. } => {
                arguments.push(body, Type::new("[B"))?;
                body.add([Insn::DUP]);
                arguments.push(body, Type::new("I"))?;
                body.add([Insn::int(if ty == "I" {
                    4
                } else if ty == "J" {
                    8
                } else {
                    2
                })]);
                body.call(InvokeKind::Static, &format!("{SUPPORT}->view([BII)J"));
                Some(ty)
            }
        }
    }

    /// Adds an accessor to the class that holds the fields' offsets.
    pub fn define(&self, classes: &mut ClassPath, accessor: MethodRef, body: Body) {
        let class = define_class(classes, self.companion, self.origin);
        if class.class.methods.is_empty() {
            let mut initializer = Body::default();
            for (&holder, variable) in &self.variables {
                let (Variable::Instance(field) | Variable::Static(field)) = variable else {
                    continue;
                };
                let offset = FieldRef::new(self.companion, holder, "J");
                class.class.fields.push(Field::new(offset, HELPER | AccessFlags::FINAL));
                initializer
                    .add([Insn::Push(Constant::Class(field.class)), Insn::string(field.name)]);
                initializer.call(
                    InvokeKind::Static,
                    &format!("{SUPPORT}->offset(Ljava/lang/Class;Ljava/lang/String;)J"),
                );
                initializer.add([Insn::PutStatic(offset)]);
            }
            initializer.add([Insn::Return]);
            let id = MethodRef::new(self.companion, "<clinit>", Proto::new(Type::new("V"), &[]));
            define_method(class, id, AccessFlags::STATIC, || initializer);
        }
        define_method(class, accessor, HELPER, || body);
    }
}

/// The parameters of an accessor that have yet to be pushed.
struct Arguments {
    types: std::slice::Iter<'static, Type>,
    slot: Slot,
}

impl Arguments {
    fn new(proto: Proto) -> Self {
        Self { types: proto.parameters.iter(), slot: 0 }
    }

    fn push(&mut self, body: &mut Body, wanted: Type) -> Option<()> {
        let &ty = self.types.next()?;
        self.slot = body.load(ty, self.slot);
        conversion::convert(body, ty, wanted)
    }

    fn finish(mut self) -> Option<()> {
        self.types.next().is_none().then_some(())
    }
}

/// An access mode. `Unsafe` names its methods by the operation, the type and then the ordering.
struct Mode<'a> {
    operation: &'a str,
    ordering: &'a str,
    operands: usize,
    /// `None` where the result is the variable's value.
    result: Option<&'static str>,
}

impl<'a> Mode<'a> {
    fn parse(name: &'a str) -> Option<Self> {
        let orderings = ["Volatile", "Acquire", "Release", "Opaque", "Plain", ""];
        let ordering = orderings.into_iter().find(|ordering| name.ends_with(ordering))?;
        let (operation, operands, result) = match name.strip_suffix(ordering)? {
            "get" => ("get", 0, None),
            "set" => ("put", 1, Some("V")),
            operation @ ("compareAndSet" | "weakCompareAndSet") => (operation, 2, Some("Z")),
            operation @ "compareAndExchange" => (operation, 2, None),
            operation => (operation, 1, None),
        };
        Some(Self { operation, ordering, operands, result })
    }

    /// `None` if the type has no such operation.
    fn unsafe_name(&self, ty: Type) -> Option<String> {
        let excluded: &[u8] = match self.operation {
            "getAndAdd" => b"LZ",
            operation if operation.starts_with("getAndBitwise") => b"LFD",
            _ => b"",
        };
        let name = conversion::primitive(ty).map_or("reference", |(name, _)| name);
        let (initial, rest) = name.split_at(1);
        (!excluded.contains(&ty.shorty()))
            .then(|| format!("{}{}{rest}{}", self.operation, initial.to_uppercase(), self.ordering))
    }
}
