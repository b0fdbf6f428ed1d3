//! `--profile`: samples the stacks of running threads, and writes them folded, for flame graphs.
//!
//! A sample stops the world, which makes compiled code leave ordinary frames for what it inlined.
//! The price is that time is charged to the next call or loop edge.

use std::collections::hash_map::Entry;
use std::io::{self, Write};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::class::Method;
use crate::memory::Low;
use crate::sync::Mutex;
use crate::thread::{self, Thread, stop_the_world};

/// Prime, so that it does not keep step with the program's own timers.
const INTERVAL: Duration = Duration::from_micros(4999);
/// Of a deeper stack, the innermost frames are kept.
const MAX_DEPTH: usize = 512;

/// The call tree, in which a node's parent comes before it.
#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    children: FxHashMap<(Option<u32>, u32), u32>,
}

struct Node {
    parent: Option<u32>,
    method: Low<Method>,
    samples: u32,
}

static TREE: Mutex<Option<Tree>> = Mutex::new(None);

pub fn start() -> io::Result<()> {
    thread::os_thread(|| {
        loop {
            std::thread::sleep(INTERVAL);
            stop_the_world(None, |threads| {
                let running = threads.iter().filter(|thread| thread.was_running());
                running.for_each(|thread| TREE.lock().get_or_insert_default().sample(thread));
            });
        }
    })
}

impl Tree {
    fn sample(&mut self, thread: &Thread) {
        let methods = thread.backtrace().map(|(method, _)| method);
        let stack: Vec<_> = methods.filter(|it| !it.class().is_hidden()).take(MAX_DEPTH).collect();
        let leaf = stack.into_iter().rev().fold(None, |parent, method| {
            Some(match self.children.entry((parent, method.address())) {
                Entry::Occupied(child) => *child.get(),
                Entry::Vacant(child) => {
                    self.nodes.push(Node { parent, method: Low::new(method), samples: 0 });
                    *child.insert(self.nodes.len() as u32 - 1)
                }
            })
        });
        if let Some(leaf) = leaf {
            self.nodes[leaf as usize].samples += 1;
        }
    }
}

/// One line for each stack: its methods from the outermost, joined by `;`, and its samples.
pub fn write(out: &mut dyn Write) -> io::Result<()> {
    let Tree { nodes, .. } = TREE.lock().take().unwrap_or_default();
    for leaf in nodes.iter().filter(|node| node.samples != 0) {
        let stack = std::iter::successors(Some(leaf), |node| Some(&nodes[node.parent? as usize]));
        let name = |node: &Node| {
            node.method.to_string().replace(|it: char| it == ';' || it.is_control(), "?")
        };
        let mut names: Vec<_> = stack.map(name).collect();
        names.reverse();
        writeln!(out, "{} {}", names.join(";"), leaf.samples)?;
    }
    Ok(())
}
