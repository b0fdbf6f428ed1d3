//! The dependencies between sibling modules, and their strongly connected components.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::source::{Crate, ModuleId};

/// For each module, the siblings that it depends on, each with one cause.
type Graph = BTreeMap<ModuleId, BTreeMap<ModuleId, String>>;

/// Sibling modules, each of which depends on all the others, directly or not.
pub struct Circle {
    members: Vec<String>,
    /// A line for each direct dependency between them.
    edges: Vec<String>,
}

impl Circle {
    pub fn len(&self) -> usize {
        self.members.len()
    }
}

impl fmt::Display for Circle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a circle of {} modules: {}", self.len(), self.members.join(", "))?;
        self.edges.iter().try_for_each(|edge| write!(f, "\n  {edge}"))
    }
}

pub fn circles(krate: &Crate) -> Vec<Circle> {
    let graph = sibling_graph(krate);
    let reachable: BTreeMap<_, _> = graph.keys().map(|&it| (it, reachable(&graph, it))).collect();
    let component = |(module, reached): (&ModuleId, &BTreeSet<ModuleId>)| {
        let leads_back =
            |other: &ModuleId| reachable.get(other).is_some_and(|it| it.contains(module));
        reached.iter().copied().filter(leads_back).collect::<Vec<_>>()
    };
    let components: BTreeSet<_> = reachable.iter().map(component).collect();
    let circles = components.iter().filter(|members| !members.is_empty());
    circles.map(|members| describe(krate, &graph, members)).collect()
}

fn sibling_graph(krate: &Crate) -> Graph {
    let mut graph = Graph::new();
    for (user, source) in krate.modules.iter().enumerate() {
        for (definer, path) in krate.dependencies(user) {
            // The siblings are where the two ways down from the root part.
            let mut ways = way_from_root(krate, user).zip(way_from_root(krate, definer));
            if let Some((from, to)) = ways.find(|(from, to)| from != to) {
                let cause = || format!("{} names {}", source.path, path.join("::"));
                graph.entry(from).or_default().entry(to).or_insert_with(cause);
            }
        }
    }
    graph
}

fn way_from_root(krate: &Crate, module: ModuleId) -> impl Iterator<Item = ModuleId> + use<> {
    let ancestors = std::iter::successors(Some(module), |&it| krate.modules[it].parent);
    ancestors.collect::<Vec<_>>().into_iter().rev()
}

/// Holds `start` only if there is a way back to it.
fn reachable(graph: &Graph, start: ModuleId) -> BTreeSet<ModuleId> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(module) = waiting.pop() {
        let next = graph.get(&module).into_iter().flat_map(BTreeMap::keys);
        waiting.extend(next.filter(|&&it| found.insert(it)));
    }
    found
}

fn describe(krate: &Crate, graph: &Graph, members: &[ModuleId]) -> Circle {
    let path = |module: &ModuleId| krate.modules[*module].path.clone();
    let name = |module: &ModuleId| path(module).rsplit("::").next().unwrap_or_default().to_owned();
    let mut edges = Vec::new();
    for from in members {
        for (to, cause) in graph[from].iter().filter(|(to, _)| members.contains(to)) {
            edges.push(format!("{} -> {}: {cause}", name(from), name(to)));
        }
    }
    Circle { members: members.iter().map(path).collect(), edges }
}
