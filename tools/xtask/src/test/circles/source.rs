//! Reads a crate's modules: what each defines, imports and mentions.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ExprLit, Item, ItemMod, Lit, Meta, UseTree};

/// A position in [`Crate::modules`].
pub type ModuleId = usize;

/// The segments of a path, as it is written.
pub type Segments = Vec<String>;

pub struct Crate {
    /// The root comes first.
    pub modules: Vec<Module>,
}

#[derive(Default)]
pub struct Module {
    /// As in `crate::link::reach`.
    pub path: String,
    pub parent: Option<ModuleId>,
    pub children: BTreeMap<String, ModuleId>,
    /// The names of its items, other than modules.
    pub items: BTreeSet<String>,
    /// Its `use` declarations, those in functions included: the new name, and what it stands for.
    pub imports: Vec<(String, Segments)>,
    /// The paths before a `::*`.
    pub globs: Vec<Segments>,
    /// The paths in its code.
    pub mentions: BTreeSet<Segments>,
}

impl Crate {
    pub const ROOT: ModuleId = 0;

    pub fn read(root: &Path) -> Result<Self> {
        let mut this = Self { modules: vec![Module { path: "crate".into(), ..Module::default() }] };
        this.read_file(Self::ROOT, root, root.with_file_name(""))?;
        Ok(this)
    }

    /// `folder` holds the files of the module's children.
    fn read_file(&mut self, module: ModuleId, file: &Path, folder: PathBuf) -> Result<()> {
        let parse = || anyhow::Ok(syn::parse_file(&fs::read_to_string(file)?)?);
        let syntax = parse().with_context(|| format!("cannot read {}", file.display()))?;
        let mut reader = Reader { krate: self, module, file, folder, failure: None };
        syntax.items.iter().for_each(|item| reader.visit_item(item));
        reader.failure.map_or(Ok(()), Err)
    }

    /// Modules of one name, for different targets, count as one.
    fn add_child(&mut self, parent: ModuleId, name: &str) -> ModuleId {
        let next = self.modules.len();
        let child = *self.modules[parent].children.entry(name.to_owned()).or_insert(next);
        if child == next {
            let path = format!("{}::{name}", self.modules[parent].path);
            self.modules.push(Module { path, parent: Some(parent), ..Module::default() });
        }
        child
    }
}

struct Reader<'a> {
    krate: &'a mut Crate,
    module: ModuleId,
    file: &'a Path,
    folder: PathBuf,
    failure: Option<Error>,
}

impl Reader<'_> {
    fn module(&mut self) -> &mut Module {
        &mut self.krate.modules[self.module]
    }

    fn read_child(&mut self, declaration: &ItemMod) -> Result<()> {
        let name = declaration.ident.to_string();
        let module = self.krate.add_child(self.module, &name);
        let folder = self.folder.join(&name);
        if let Some((_, items)) = &declaration.content {
            let mut reader =
                Reader { krate: self.krate, module, file: self.file, folder, failure: None };
            items.iter().for_each(|item| reader.visit_item(item));
            return reader.failure.map_or(Ok(()), Err);
        }
        if let Some(path) = declaration.attrs.iter().find_map(stated_path) {
            let file = self.file.with_file_name(path);
            return self.krate.read_file(module, &file, file.with_file_name(""));
        }
        let file = Some(folder.with_extension("rs")).filter(|file| file.exists());
        self.krate.read_file(module, &file.unwrap_or_else(|| folder.join("mod.rs")), folder)
    }

    fn read_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.read_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.read_use(path.clone(), tree));
            }
            UseTree::Glob(_) => return self.module().globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        let name = alias.or_else(|| path.last().cloned()).unwrap_or_default();
        self.module().imports.push((name, path));
    }

    /// A macro's arguments have no known grammar, so whatever looks like a path counts as one.
    fn read_tokens(&mut self, tokens: TokenStream) {
        let mut path = Segments::new();
        // The punctuation since the last segment.
        let mut between = String::new();
        let mut is_member = false;
        for token in tokens {
            match token {
                TokenTree::Ident(name) => {
                    if !between.ends_with("::") {
                        self.mention(std::mem::take(&mut path), is_member);
                        is_member = between.ends_with('.') && !between.ends_with("..");
                    }
                    path.push(name.to_string());
                    between.clear();
                }
                TokenTree::Punct(mark) => between.push(mark.as_char()),
                TokenTree::Group(group) => {
                    self.read_tokens(group.stream());
                    between.push(' ');
                }
                TokenTree::Literal(_) => between.push(' '),
            }
        }
        self.mention(path, is_member);
    }

    /// `is_member` says that it follows a dot, and so names a field or a method.
    fn mention(&mut self, path: Segments, is_member: bool) {
        if !path.is_empty() && !is_member {
            self.module().mentions.insert(path);
        }
    }
}

impl<'ast> Visit<'ast> for Reader<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        let (attributes, name) = describe(item);
        if attributes.iter().any(is_for_tests) {
            return;
        }
        self.module().items.extend(name.map(ToString::to_string));
        match item {
            Item::Use(declaration) => self.read_use(Segments::new(), &declaration.tree),
            Item::Mod(declaration) => {
                if let Err(error) = self.read_child(declaration) {
                    self.failure.get_or_insert(error);
                }
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        if path.leading_colon.is_none() {
            self.mention(path.segments.iter().map(|it| it.ident.to_string()).collect(), false);
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, invocation: &'ast syn::Macro) {
        self.visit_path(&invocation.path);
        self.read_tokens(invocation.tokens.clone());
    }

    /// `pub(in crate::a)` uses nothing of `a`.
    fn visit_visibility(&mut self, _: &'ast syn::Visibility) {}

    fn visit_attribute(&mut self, _: &'ast Attribute) {}
}

/// An item's attributes, and the name that it defines unless it is a module.
fn describe(item: &Item) -> (&[Attribute], Option<&syn::Ident>) {
    match item {
        Item::Const(it) => (&it.attrs, Some(&it.ident)),
        Item::Enum(it) => (&it.attrs, Some(&it.ident)),
        Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
        Item::Impl(it) => (&it.attrs, None),
        Item::Macro(it) => (&it.attrs, it.ident.as_ref()),
        Item::Mod(it) => (&it.attrs, None),
        Item::Static(it) => (&it.attrs, Some(&it.ident)),
        Item::Struct(it) => (&it.attrs, Some(&it.ident)),
        Item::Trait(it) => (&it.attrs, Some(&it.ident)),
        Item::Type(it) => (&it.attrs, Some(&it.ident)),
        Item::Union(it) => (&it.attrs, Some(&it.ident)),
        Item::Use(it) => (&it.attrs, None),
        _ => (&[], None),
    }
}

fn is_for_tests(attribute: &Attribute) -> bool {
    matches!(&attribute.meta, Meta::List(list)
        if list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

/// The value of `#[path = "..."]`.
fn stated_path(attribute: &Attribute) -> Option<String> {
    let pair = attribute.meta.require_name_value().ok().filter(|it| it.path.is_ident("path"))?;
    match &pair.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}
