//! Collects what each stored trace takes for granted, for the device's [gates](crate::stored::Gates).

use std::cell::RefCell;

use fulmar_jit::{SectionWriter, Value};
use fulmar_object::Object;

use super::Request;
use crate::addresses::initial_object;
use crate::stored::Dependant;
use crate::witness::{Forecast, Premise, Seen};

/// A premise as the device knows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// The address of a class.
    Initialized(u32),
    /// The key of an assumption.
    Unbroken(u32),
}

/// What the recorder is told, and what it asks for, during one trace.
pub(super) struct TraceForecast<'a> {
    request: &'a Request<'a>,
    gate: u32,
    /// Those that a gate on the way to the trace has covered.
    inherited: &'a [Need],
    needs: RefCell<Vec<Need>>,
    /// Values that are always the same initial object, with its address.
    objects: RefCell<Vec<(Value, u32)>>,
}

impl<'a> TraceForecast<'a> {
    pub fn new(request: &'a Request<'a>, gate: u32, inherited: &'a [Need]) -> Self {
        Self { request, gate, inherited, needs: RefCell::default(), objects: RefCell::default() }
    }

    pub fn into_needs(self) -> Vec<Need> {
        self.needs.into_inner()
    }
}

impl Forecast for TraceForecast<'_> {
    fn rely_on(&self, premise: Premise) -> Option<u32> {
        let need = match premise {
            Premise::Initialized(class) => Need::Initialized(class.address()),

            Premise::Unwatched => Need::Unbroken(Dependant::UNWATCHED),
            Premise::Assumed(it) if (self.request.is_breakable)(it) => Need::Unbroken(it.key()),
            Premise::Assumed(_) => return None,
        };
        let mut needs = self.needs.borrow_mut();
        if self.inherited.contains(&need) || needs.contains(&need) {
            return None;
        }
        needs.push(need);
        (needs.len() == 1).then_some(self.gate)
    }

    fn remember(&self, value: Value, object: Object<'_>) {
        self.objects.borrow_mut().push((value, object.address()));
    }

    fn recall(&self, value: Value) -> Option<Seen<'static>> {
        let &(_, address) = self.objects.borrow().iter().find(|it| it.0 == value)?;
        // SAFETY: it was an object's, and the packer has no others.
        let object = unsafe { initial_object(address) };
        let mirrored = self.request.known.mirrored_class(object);
        Some(Seen { class: object.class(), mirrored, object: Some(object) })
    }
}

/// Those of all traces, as the device reads them.
#[derive(Default)]
pub(super) struct PremiseTables {
    starts: Vec<u32>,
    classes: Vec<u32>,
    dependants: Vec<Dependant>,
}

impl PremiseTables {
    /// For the next trace.
    pub fn add(&mut self, needs: &[Need]) {
        let trace = self.starts.len() as u32;
        self.starts.push(self.classes.len() as u32);
        for &need in needs {
            match need {
                Need::Initialized(class) => self.classes.push(class),
                Need::Unbroken(key) => self.dependants.push(Dependant { key, trace }),
            }
        }
    }

    pub fn write(mut self, sections: &mut SectionWriter) {
        self.starts.push(self.classes.len() as u32);
        self.dependants.sort_unstable();
        sections.add(&self.starts);
        sections.add(&self.classes);
        sections.add(&self.dependants);
    }
}
