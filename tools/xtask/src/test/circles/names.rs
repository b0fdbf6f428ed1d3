//! Follows a path through imports and re-exports, to the module that defines what it names.

use super::source::{Crate, ModuleId};

/// What a name stands for. A module and a function may have the same one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Module(ModuleId),
    /// An item that this module defines.
    ItemOf(ModuleId),
}

impl Meaning {
    fn module(self) -> ModuleId {
        let (Self::Module(module) | Self::ItemOf(module)) = self;
        module
    }
}

impl Crate {
    /// Each path in a module that names something in the crate, with the module that defines it.
    pub fn dependencies(&self, module: ModuleId) -> Vec<(ModuleId, &[String])> {
        let source = &self.modules[module];
        let mut names = Names { krate: self, pending: Vec::new() };
        let mut found = Vec::new();
        for path in source.imports.iter().map(|(_, path)| path).chain(&source.globs) {
            found.extend(names.resolve(module, path).iter().map(|it| (it.module(), &path[..])));
        }
        for path in &source.mentions {
            // In code, a path that ends with a module's name is a local variable.
            let meanings = names.resolve(module, path).into_iter();
            let items = meanings.filter(|it| matches!(it, Meaning::ItemOf(_)));
            found.extend(items.map(|it| (it.module(), &path[..])));
        }
        found
    }
}

struct Names<'a> {
    krate: &'a Crate,
    /// The look-ups in progress, since modules may import from each other.
    pending: Vec<(ModuleId, &'a str)>,
}

impl<'a> Names<'a> {
    /// Empty if the path names a local variable, or something in another crate.
    fn resolve(&mut self, start: ModuleId, path: &'a [String]) -> Vec<Meaning> {
        let mut meanings = vec![Meaning::Module(start)];
        for (position, segment) in path.iter().enumerate() {
            // What follows a type's name belongs to the type.
            let Some(&Meaning::Module(module)) =
                meanings.iter().find(|it| matches!(it, Meaning::Module(_)))
            else {
                break;
            };
            meanings = self.look_up(module, segment);
            let is_imported = |(name, _): &(String, _)| name == segment;
            if meanings.is_empty()
                && position > 0
                && !self.krate.modules[module].imports.iter().any(is_imported)
            {
                // A macro must have defined it there.
                meanings.push(Meaning::ItemOf(module));
            }
        }
        meanings
    }

    fn look_up(&mut self, module: ModuleId, name: &'a str) -> Vec<Meaning> {
        let source = &self.krate.modules[module];
        match name {
            "crate" => return vec![Meaning::Module(Crate::ROOT)],
            "self" => return vec![Meaning::Module(module)],
            "super" => return source.parent.map(Meaning::Module).into_iter().collect(),
            _ => {}
        }
        let mut meanings = Vec::from_iter(source.children.get(name).copied().map(Meaning::Module));
        meanings.extend(source.items.contains(name).then_some(Meaning::ItemOf(module)));
        if self.pending.contains(&(module, name)) {
            return meanings;
        }
        self.pending.push((module, name));
        let mut is_imported = false;
        for (_, path) in source.imports.iter().filter(|(alias, _)| alias == name) {
            meanings.extend(self.resolve(module, path));
            is_imported = true;
        }
        if meanings.is_empty() && !is_imported {
            // A glob's own path begins with some other name.
            for path in source.globs.iter().filter(|path| path.first().is_none_or(|it| it != name))
            {
                if let Some(&Meaning::Module(exporter)) = self.resolve(module, path).first() {
                    meanings.extend(self.look_up(exporter, name));
                }
            }
        }
        self.pending.pop();
        meanings
    }
}
