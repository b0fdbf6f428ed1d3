//! The classes of a graded file, whatever their grade. They have no annotations, and code from the
//! reserve tells of no locals.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::{Cache, LiftError, Lifter};
use crate::model::{Class, Code, Field, FieldRef, Item, Method, MethodRef, Proto, Str, Type};
use crate::packed::Graded;
use crate::reserve::{Entry, Expanded, MemberRef, Place, REMAINDER, Reader, Symbol, TypeId};
use crate::{CodeItem, Dex, Error, Result, descriptor};

/// Blocks are compressed and entries may share items, so a small file could stand for a vast model.
const NODES_PER_BYTE: u64 = 64;
const FREE_NODES: u64 = 4 << 20;
/// To look through so many bytes counts as making a node.
const BYTES_PER_NODE: u64 = 256;

/// How much work a file of its size may cause.
struct Budget {
    nodes_left: Cell<u64>,
    /// Those of the reader that have been paid for.
    served_bytes: Cell<u64>,
}

impl Budget {
    fn spend(&self, nodes: u64) -> Result<()> {
        self.nodes_left.set(self.nodes_left.get().checked_sub(nodes).ok_or(Error::Expands)?);
        Ok(())
    }

    fn pay_for_blocks(&self, reader: &Reader) -> Result<()> {
        let served = reader.blocks.served_bytes();
        self.spend((served - self.served_bytes.replace(served)) / BYTES_PER_NODE)
    }

    fn copy(&self, item: &[u8]) -> Result<Vec<u8>> {
        self.spend(item.len() as u64).map(|()| item.to_vec())
    }
}

/// In order of name, each with its description if it has one. Every block that holds one is checked.
pub fn graded(container: &Graded) -> Result<Vec<(Class, Vec<u8>)>, LiftError> {
    let mut reader = Reader::new(container.directory, container.expander(None));
    container.dex.verify_structure()?;
    let dex = Lifter::new(container.dex);
    let nodes = container.dex.bytes().len() as u64 * NODES_PER_BYTE + FREE_NODES;
    let budget = Budget { nodes_left: nodes.into(), served_bytes: 0.into() };
    let mut places: Vec<_> = container.directory.all().collect();
    // So that each block is expanded about once.
    places.sort_by_key(|&(_, place)| if let Place::Group(block) = place { block.0 } else { 0 });

    let (mut names, mut stored) = (FxHashMap::default(), Vec::new());
    for (id, place) in places {
        let name = match place {
            Place::Dex(ty) => dex.ty(ty)?,
            Place::Group(_) => {
                let bytes = stored.push_mut(budget.copy(reader.entry(id)?)?);
                budget.pay_for_blocks(&reader)?;
                Type(Str::from_mutf8(Entry::parse(bytes)?.descriptor.0))
            }
        };
        names.insert(id, name);
    }
    let entries = stored.iter().map(|bytes| Entry::parse(bytes)).collect::<Result<Vec<_>>>()?;

    let mut program = Program { dex: container.dex, names, classes: FxHashMap::default(), budget };
    for index in 0..container.dex.class_count() as u32 {
        let mut class = dex.class(index.into())?;
        class.fields.sort_by_key(|field| field.id);
        class.methods.sort_by_key(|method| method.id);
        program.classes.insert(class.ty, class);
    }
    for entry in &entries {
        let class = program.declare(entry)?;
        program.classes.insert(class.ty, class);
    }
    let mut lifted = FxHashMap::default();
    for entry in &entries {
        let name = match entry.descriptor.0 {
            [REMAINDER, name @ ..] => Type(Str::from_mutf8(name)),
            _ if entry.access.is_some() => program.name(entry.id)?,
            _ => continue,
        };
        let class = program.complete(&mut reader, entry, name).map_err(LiftError::at(name))?;
        let description = program.budget.copy(reader.description(entry)?)?;
        program.budget.pay_for_blocks(&reader)?;
        if lifted.insert(name, (class, description)).is_some() {
            return Err(LiftError::at(name)(Error::Malformed("directory")));
        }
    }
    let mut lifted: Vec<_> = lifted.into_values().collect();
    lifted.sort_by_key(|(class, _)| class.ty);
    Ok(lifted)
}

struct Program<'a> {
    dex: Dex<'a>,
    names: FxHashMap<TypeId, Type>,
    /// For each entry too. Their members are in dex's order, and what is in the reserve has no code yet.
    classes: FxHashMap<Type, Class>,
    budget: Budget,
}

impl Program<'_> {
    fn name(&self, id: TypeId) -> Result<Type> {
        self.names.get(&id).copied().ok_or(Error::Index("type", id.get()))
    }

    fn ty(&self, id: Option<TypeId>, letter: u8) -> Result<Type> {
        let ty = id.map_or(Ok(Type(Str::from_mutf8(&[letter]))), |id| self.name(id))?;
        self.budget.spend(ty.0.mutf8().0.len() as u64 / BYTES_PER_NODE)?;
        descriptor::is_valid(ty.0.mutf8().0)
            .then_some(ty)
            .ok_or(Error::Malformed("type descriptor"))
    }

    fn declare(&self, entry: &Entry) -> Result<Class> {
        let (ty, reference) = (self.name(entry.id)?, |id| self.ty(Some(id), b'L'));
        let superclass = entry.superclass.map(reference).transpose()?;
        let mut class = Class::new(ty, entry.access.unwrap_or_default(), superclass);
        class.interfaces = entry.interfaces.map(reference).collect::<Result<_>>()?;
        for field in entry.fields() {
            let field = field?;
            let (name, field_type) =
                (Str::from_mutf8(field.name.0), self.ty(field.reference, *field.letter)?);
            if field_type == "V" {
                return Err(Error::Malformed("use of void"));
            }
            class.fields.push(Field::new(FieldRef::new(ty, name, field_type), field.access));
        }
        for method in entry.methods()? {
            let mut method = method?;
            let mut next = |letter| {
                self.ty((letter == b'L').then(|| method.references.next()).flatten(), letter)
            };
            let types =
                method.shorty.iter().map(|&letter| next(letter)).collect::<Result<Vec<_>>>()?;
            if types[1..].iter().any(|&ty| ty == "V") {
                return Err(Error::Malformed("use of void"));
            }
            let id = MethodRef::new(
                ty,
                Str::from_mutf8(method.name.0),
                Proto::new(types[0], &types[1..]),
            );
            let declared = class.methods.push_mut(Method::new(id, method.access, None));
            let registers =
                method.locals.map(|locals| locals.saturating_add(declared.ins() as u16));
            declared.code = registers.map(|registers| Code { registers, ..Code::default() });
        }
        Ok(class)
    }

    /// The class of this name, with what `entry` holds of it.
    fn complete(&self, reader: &mut Reader, entry: &Entry, name: Type) -> Result<Class> {
        let mut class = self.classes.get(&name).ok_or(Error::Malformed("remainder"))?.clone();
        check_declarations(&class)?;
        let lines = reader.lines(entry)?;
        self.budget.spend(lines.starts().count() as u64)?;
        class.source_file = lines.source_file(name.0.mutf8()).map(|it| Str::from_mutf8(&it));
        let starts: Vec<_> = lines.starts().collect();
        let mut symbols = Symbols::default();
        let values = reader.static_values(entry)?.expand(&mut |it| symbols.add(self, it))?;
        self.budget.spend(values.len() as u64)?;
        let lifter = symbols.lifter(self.dex, &self.budget);
        for (field, value) in class.fields.iter_mut().filter(|it| it.is_static()).zip(values) {
            field.value = Some(lifter.value(value)?);
        }
        for (method, position) in class.methods.iter_mut().zip(0..=u16::MAX) {
            let Some(stub) = method.code.as_ref().filter(|code| code.items.is_empty()) else {
                continue;
            };
            let (stored, mut symbols) = (reader.code(entry, position)?, Symbols::default());
            let ins = method.ins() as u16;
            let expanded = stored.expand(stub.registers, ins, &mut |it| symbols.add(self, it))?;
            let item = Expanded::code_item(&expanded.0)?;
            let lifter = symbols.lifter(self.dex, &self.budget);
            let mut code = lifter.code(method, &item)?;
            self.budget.nodes_left.set(lifter.nodes_left.into_inner() as u64);
            self.budget.pay_for_blocks(reader)?;
            let own = &starts[starts.partition_point(|start| start.method < position)..];
            let own = own.iter().take_while(|start| start.method == position);
            add_lines(&mut code, item, own.map(|start| (start.address, start.line)));
            method.code = Some(code);
        }
        Ok(class)
    }

    fn declarer(&self, member: MemberRef) -> Result<&Class> {
        self.classes
            .get(&self.name(member.declarer())?)
            .ok_or(Error::Malformed("reference to a member"))
    }
}

/// What lifting from dex checks as it goes.
fn check_declarations(class: &Class) -> Result<()> {
    let is_class =
        |ty: Type| ty.descriptor().starts_with('L') && descriptor::is_valid(ty.0.mutf8().0);
    if !class.supertypes().chain([class.ty]).all(is_class) {
        return Err(Error::Malformed("class definition"));
    }
    Ok(())
}

/// `item` is what `code` was lifted from.
fn add_lines(code: &mut Code, item: CodeItem, starts: impl Iterator<Item = (u32, u32)>) {
    let mut addresses = item.instructions().map_while(Result::ok).map(|(pc, _)| pc as u32);
    let mut starts = starts.peekable();
    for step in std::mem::take(&mut code.items) {
        if matches!(step, Item::Insn(_)) {
            let address = addresses.next();
            code.items
                .extend(starts.next_if(|it| Some(it.0) <= address).map(|it| Item::Line(it.1)));
        }
        code.items.push(step);
    }
}

/// The symbols of one piece of expanded code, by index.
#[derive(Default)]
struct Symbols {
    strings: Numbered<Str>,
    types: Numbered<Type>,
    fields: Numbered<FieldRef>,
    methods: Numbered<MethodRef>,
}

type Numbered<T> = FxHashMap<T, u16>;

impl Symbols {
    fn add(&mut self, program: &Program, symbol: Symbol) -> Result<u16> {
        fn number<T: Eq + std::hash::Hash>(table: &mut Numbered<T>, symbol: T) -> Result<u16> {
            let next = table.len().try_into().map_err(|_| Error::Malformed("count of symbols"))?;
            Ok(*table.entry(symbol).or_insert(next))
        }
        let ty = |id| program.ty(Some(id), b'L');
        let absent = |member: MemberRef| Error::Index("member", member.position().into());
        match symbol {
            Symbol::String(text) => number(&mut self.strings, Str::from_mutf8(text.0)),
            Symbol::Type(id) => number(&mut self.types, ty(id)?),
            Symbol::Field(member) => {
                let model = program.declarer(member)?.fields.get(usize::from(member.position()));
                let model = model.ok_or(absent(member))?.id;
                number(&mut self.fields, FieldRef::new(ty(member.named())?, model.name, model.ty))
            }
            Symbol::Method(member) => {
                let model = program.declarer(member)?.methods.get(usize::from(member.position()));
                let model = model.ok_or(absent(member))?.id;
                number(
                    &mut self.methods,
                    MethodRef::new(ty(member.named())?, model.name, model.proto),
                )
            }
        }
    }

    /// One that knows these symbols already, and so never asks `dex`.
    fn lifter<'a>(self, dex: Dex<'a>, budget: &Budget) -> Lifter<'a> {
        fn cache<T: Copy>(table: Numbered<T>) -> Cache<T> {
            let cache = Cache::new(table.len());
            table
                .into_iter()
                .for_each(|(symbol, index)| _ = cache.get(index.into(), || Ok(symbol)));
            cache
        }
        Lifter {
            dex,
            strings: cache(self.strings),
            types: cache(self.types),
            protos: Cache::new(0),
            fields: cache(self.fields),
            methods: cache(self.methods),
            nodes_left: usize::try_from(budget.nodes_left.get()).unwrap_or(usize::MAX).into(),
        }
    }
}
