//! What training saw, by address.

use dexfmt::training::CONTEXT_DEPTH;
use fulmar_object::{CodePtr, Method};
use rustc_hash::FxHashMap;

use crate::observation::Observation;

pub struct MethodProfile {
    /// It has been cleared to run.
    pub method: &'static Method,
    pub entries: u64,
    /// The arrivals at each handler, and at each loop header by a backward branch.
    pub headers: Vec<(CodePtr, u64)>,
    pub sites: Vec<Site>,
}

/// How often an instruction showed one observation, under some callers.
pub struct Site {
    pub pc: u32,
    /// The addresses of the calls that led there, the innermost first. Zero is unknown.
    pub callers: [u32; CONTEXT_DEPTH],
    /// `None` if it names a class that is not prepared.
    pub observation: Option<Observation>,
    pub count: u64,
}

/// Observations, each with its share of an instruction's executions. The likeliest comes first.
pub(super) type Odds = Vec<(Observation, f64)>;

pub(super) struct Profile<'a> {
    sites: FxHashMap<u32, Vec<&'a Site>>,
}

impl<'a> Profile<'a> {
    pub fn new(methods: &'a [MethodProfile]) -> Self {
        let mut sites = FxHashMap::<_, Vec<_>>::default();
        for site in methods.iter().flat_map(|method| &method.sites) {
            sites.entry(site.pc).or_default().push(site);
        }
        Self { sites }
    }

    /// Those under as many of `callers` as training has seen lead to `pc`.
    pub fn odds(&self, pc: CodePtr, callers: &[u32]) -> Odds {
        let all = self.sites.get(&pc.address()).map_or(&[][..], Vec::as_slice);
        let under =
            |depth: usize| all.iter().filter(move |it| it.callers[..depth] == callers[..depth]);
        let depth = (1..=callers.len().min(CONTEXT_DEPTH)).rfind(|&it| under(it).next().is_some());
        let sites = under(depth.unwrap_or(0));
        let total: f64 = sites.clone().map(|site| site.count.max(1) as f64).sum();
        let mut odds = Odds::new();
        for site in sites {
            let Some(observation) = site.observation else { continue };
            let share = site.count.max(1) as f64 / total;
            match odds.iter_mut().find(|it| it.0 == observation) {
                Some(found) => found.1 += share,
                None => odds.push((observation, share)),
            }
        }
        odds.sort_by(|a, b| b.1.total_cmp(&a.1));
        odds
    }
}
