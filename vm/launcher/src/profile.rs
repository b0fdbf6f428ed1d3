//! `--profile`: samples the stacks of running threads, and writes them folded, for flame graphs.
//!
//! A sample stops the world, which makes compiled code leave ordinary frames for what it inlined.
//! The price is that time is charged to the next call or loop edge.

use std::collections::hash_map::Entry;
use std::io::{self, Write};
use std::time::Duration;

use rustc_hash::FxHashMap;

use fulmar_memory::Low;
use fulmar_memory::sync::Mutex;
use fulmar_object::{Method, NoGc};
use fulmar_threads::{Thread, Threads, os_thread};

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

#[derive(Default)]
pub struct Profile(Mutex<Tree>);

impl Profile {
    pub fn start(&'static self, threads: &'static Threads) -> io::Result<()> {
        os_thread(move || {
            loop {
                std::thread::sleep(INTERVAL);
                threads.stop_the_world(|world| {
                    let running = world.iter().filter(|thread| thread.was_running());
                    running.for_each(|thread| self.0.lock().sample(thread, world.no_gc()));
                });
            }
        })
    }

    /// One line for each stack: its methods from the outermost, joined by `;`, and its samples.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let nodes = &self.0.lock().nodes;
        for leaf in nodes.iter().filter(|node| node.samples != 0) {
            let stack =
                std::iter::successors(Some(leaf), |node| Some(&nodes[node.parent? as usize]));
            let name = |node: &Node| {
                node.method.to_string().replace(|it: char| it == ';' || it.is_control(), "?")
            };
            let mut names: Vec<_> = stack.map(name).collect();
            names.reverse();
            writeln!(out, "{} {}", names.join(";"), leaf.samples)?;
        }
        Ok(())
    }
}

impl Tree {
    fn sample(&mut self, thread: &Thread, no_gc: NoGc<'_>) {
        let methods = thread.backtrace(no_gc).map(|(method, _)| method);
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
