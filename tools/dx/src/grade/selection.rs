//! Chooses among the classes and methods that training saw used, so that they fit.

use std::cmp::Reverse;

use dexfmt::model::{Class, Method, MethodProfile, MethodRef, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Likely;
use super::choose::{code_bytes, prepared_bytes};
use super::program::Program;
use super::training::Used;

pub struct Selection<'a, 'p> {
    program: &'a Program<'p>,
    /// The most wanted first, and each after its supertypes or with them.
    pub classes: Vec<Type>,
    chosen: FxHashSet<Type>,
    pub methods: FxHashSet<MethodRef>,
    /// About what they add to the file, and the most that they may.
    pub bytes: usize,
    room: usize,
}

impl<'a, 'p> Selection<'a, 'p> {
    pub fn new(program: &'a Program<'p>, room: usize) -> Self {
        let (classes, chosen, methods) = Default::default();
        Self { program, classes, chosen, methods, bytes: 0, room }
    }

    /// First come the classes that do the most work for their bytes. So what is left to be linked on
    /// the device has many methods of which few ran, and none that is worth compiling.
    pub fn add_used(&mut self, used: &Used) {
        let profiles = used.training.methods.iter();
        let worths: FxHashMap<_, _> = profiles.map(|it| (it.id, worth(it))).collect();
        let has_run = |method: &Method| worths.contains_key(&method.id);
        let mut ranked: Vec<_> =
            used.classes.iter().filter_map(|&ty| self.program.class(ty)).collect();
        ranked.sort_by_cached_key(|class| {
            let worth: u64 = class.methods.iter().filter_map(|it| worths.get(&it.id)).sum();
            let bytes = prepared_bytes(class, class.methods.iter().filter(|it| has_run(it)));
            Reverse(((1 + worth) << 20) / bytes as u64)
        });
        ranked.into_iter().for_each(|class| self.add(class, &has_run));
        // Arrays and primitive types are linked only if their elements are, and cost little.
        self.classes.extend(used.classes.iter().filter(|&&ty| self.program.class(ty).is_none()));
    }

    pub fn add_guess(&mut self, guess: &Likely) {
        let mut classes: Vec<_> = guess.classes.iter().copied().collect();
        classes.sort_unstable();
        for class in classes.into_iter().filter_map(|ty| self.program.class(ty)) {
            self.add(class, &|method| guess.methods.contains(&method.id));
        }
    }

    /// Adds a class and its supertypes with their wanted methods, unless they do not all fit.
    fn add(&mut self, class: &Class, is_wanted: &dyn Fn(&Method) -> bool) {
        let family = self.program.supertypes(class.ty).filter_map(|ty| self.program.class(ty));
        let family: Vec<_> = family.collect();
        let classes: Vec<_> = family.iter().filter(|it| !self.chosen.contains(&it.ty)).collect();
        let methods = family.iter().flat_map(|class| &class.methods);
        let methods: Vec<_> =
            methods.filter(|it| is_wanted(it) && !self.methods.contains(&it.id)).collect();
        let bytes = classes.iter().map(|class| prepared_bytes(class, []));
        let bytes: usize = bytes.chain(methods.iter().map(|method| code_bytes(method))).sum();
        if bytes > self.room - self.bytes {
            return;
        }
        self.bytes += bytes;
        self.classes.extend(classes.iter().map(|class| class.ty));
        self.chosen.extend(classes.iter().map(|class| class.ty));
        self.methods.extend(methods.iter().map(|method| method.id));
    }
}

/// To have run at all saves an expansion. To have run often makes a method worth compiling, which needs
/// its class to be prepared, and that counts for more.
fn worth(profile: &MethodProfile) -> u64 {
    const HOT: u64 = 64;
    let arrivals = profile.headers.iter().map(|&(_, times)| times);
    let runs = arrivals.fold(profile.entries, u64::saturating_add);
    1 + (runs / HOT).min(u16::MAX.into())
}

#[cfg(test)]
mod tests {
    use dexfmt::model::Training;

    use super::super::tests::{class, function, id};
    use super::super::training::Fit;
    use super::*;

    #[test]
    fn what_ran_least_for_its_size_is_left_out_first() {
        let sized = |name: &str, superclass, count| {
            class(name, superclass, (0..count).map(|at| function(&format!("{name}->m{at}()V"), [])))
        };
        let classes = [
            sized("LWide;", "LBase;", 50),
            sized("LSmall;", "LBase;", 2),
            sized("LHot;", "LBase;", 50),
            sized("LBase;", "Ljava/lang/Object;", 1),
        ];
        let profile = |(name, entries)| {
            let (initializers, headers, sites, constants) = Default::default();
            MethodProfile { id: id(name), entries, initializers, headers, sites, constants }
        };
        let ran = [("LWide;->m0()V", 1), ("LSmall;->m0()V", 1), ("LHot;->m0()V", 100_000)];
        let used = Used {
            classes: ["LWide;", "LSmall;", "LHot;", "[LHot;"].map(Type::new).into(),
            reads: Default::default(),
            training: Training { methods: ran.map(profile).into() },
            fit: Fit::Exact,
        };
        let program = Program::new(&classes);
        let select = |room| {
            let mut selection = Selection::new(&program, room);
            selection.add_used(&used);
            selection
        };
        let names = |it: &Selection| Vec::from_iter(it.classes.iter().map(|ty| ty.descriptor()));
        let all = select(usize::MAX);
        assert_eq!(names(&all), ["LHot;", "LBase;", "LSmall;", "LWide;", "[LHot;"]);
        assert_eq!(all.methods, ran.map(|(name, _)| id(name)).into_iter().collect());
        assert_eq!(names(&select(all.bytes - 1)), ["LHot;", "LBase;", "LSmall;", "[LHot;"]);
    }
}
