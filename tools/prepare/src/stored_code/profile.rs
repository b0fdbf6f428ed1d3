//! Turns training's names into the prepared classes' records.

use std::cell::RefCell;

use dexfmt::model::{self, MethodRef, Training, Type};
use fulmar_linker::{Alone, Linker};
use fulmar_object::{Class, Method};
use fulmar_tracer::{MethodProfile, Observation, Site};
use rustc_hash::FxHashMap;

/// Finds what has been linked, and links nothing more.
pub struct Records {
    classes: FxHashMap<&'static [u8], &'static Class>,
    methods: RefCell<FxHashMap<MethodRef, Option<&'static Method>>>,
}

impl Records {
    pub fn new(linker: &Linker) -> Self {
        let classes = linker.loaded_classes(&mut Alone).into_iter();
        let classes = classes.map(|class| (class.descriptor().0, class)).collect();
        Self { classes, methods: RefCell::default() }
    }

    pub fn class(&self, descriptor: &[u8]) -> Option<&'static Class> {
        self.classes.get(descriptor).copied()
    }

    fn method(&self, id: MethodRef) -> Option<&'static Method> {
        let find = || {
            self.class(id.class.0.mutf8().0)?.methods_named(id.name.mutf8()).find(|it| {
                let signature = it.signature();
                signature.parameters().eq(id.proto.parameters.iter().map(|ty| ty.0.mutf8()))
                    && signature.return_type() == id.proto.return_type.0.mutf8()
            })
        };
        *self.methods.borrow_mut().entry(id).or_insert_with(find)
    }

    /// Those of the methods whose code is prepared.
    pub fn profiles(&self, training: &Training) -> Vec<MethodProfile> {
        let profile = |trained: &model::MethodProfile| {
            let method = self.method(trained.id).filter(|it| it.entry().is_some())?;
            let header = |&(offset, count)| Some((method.instruction_at(offset)?, count));
            Some(MethodProfile {
                method,
                entries: trained.entries,
                headers: trained.headers.iter().filter_map(header).collect(),
                sites: trained.sites.iter().filter_map(|site| self.site(method, site)).collect(),
            })
        };
        training.methods.iter().filter_map(profile).collect()
    }

    fn site(&self, method: &'static Method, site: &model::Site) -> Option<Site> {
        let caller = |depth: usize| {
            let &(caller, offset) = site.context.get(depth)?;
            address_in(self.method(caller)?, offset)
        };
        Some(Site {
            pc: address_in(method, site.offset)?,
            callers: std::array::from_fn(|depth| caller(depth).unwrap_or(0)),
            observation: self.observation(site),
            count: site.count,
        })
    }

    fn observation(&self, site: &model::Site) -> Option<Observation> {
        let class =
            |ty: Option<Type>| ty.map_or(Some(None), |ty| self.class(ty.0.mutf8().0).map(Some));
        let [first, second] = site.classes.map(class);
        let method = site.method.map_or(Some(None), |id| self.method(id).map(Some))?;
        Some(Observation { number: site.number, classes: [first?, second?], method })
    }
}

fn address_in(method: &Method, offset: u32) -> Option<u32> {
    let code = method.code()?.insns;
    ((offset as usize) < code.len()).then_some(method.entry()?.address() + 2 * offset)
}
