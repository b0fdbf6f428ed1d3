//! The collector alone, with a list of roots in place of threads.

use std::cell::Cell;
use std::sync::LazyLock;

use fulmar_heap::{Allowance, Blueprint, Buffer, Extent, Heap, StoppedWorld};
use fulmar_linker::{Alone, Linker, Program};
use fulmar_memory::{Budget, immortal};
use fulmar_object::initial::InitialObjects;
use fulmar_object::{Class, FieldOffset, NoGc, Object, Slot};

static PROGRAM: LazyLock<&[u8]> = LazyLock::new(|| fulmar_fixture::program(""));
const LIMIT: u32 = 1 << 20;

struct World {
    heap: &'static Heap,
    linker: &'static Linker,
    roots: [Slot; 4],
    bounds: &'static [Cell<u32>; 2],
    allowance: &'static Allowance,
}

// SAFETY: objects borrow from the world, which has one buffer and no other roots.
unsafe impl StoppedWorld for World {
    fn for_each_buffer(&self, visit: &mut dyn FnMut(Buffer<'_>)) {
        visit(self.buffer());
    }

    fn add_roots<'a>(&'a self, roots: &mut Vec<&'a [Slot]>, _: bool) {
        roots.push(&self.roots);
    }

    fn sweep(&self, _: &dyn Fn(Object<'_>) -> bool, _: &dyn Fn(&Slot)) {}

    fn trim(&self) {}
}

impl World {
    fn new() -> Self {
        Self {
            heap: Heap::new(immortal(Budget::default()), Some(LIMIT), InitialObjects::NONE)
                .unwrap(),
            linker: Program::open(*PROGRAM, Default::default()).unwrap().linker,
            roots: [const { Slot::null() }; _],
            bounds: immortal(Default::default()),
            allowance: immortal(Allowance::default()),
        }
    }

    fn buffer(&self) -> Buffer<'static> {
        // SAFETY: `for_each_buffer` gives it to the collector.
        unsafe { Buffer::new(&self.bounds[0], &self.bounds[1], self.allowance) }
    }

    fn no_gc(&self) -> NoGc<'_> {
        // SAFETY: a collection takes the world by `&mut`.
        unsafe { NoGc::assume() }
    }

    fn class(&self, descriptor: &str) -> &'static Class {
        self.linker.load_class(&mut Alone, descriptor.as_bytes()).unwrap()
    }

    /// Puts a new object in a root, and says whether there was room.
    fn make(&mut self, root: usize, blueprint: Blueprint) -> bool {
        let (heap, buffer) = (self.heap, self.buffer());
        let demand = buffer.demand_for(blueprint, false);
        let Some(grant) =
            heap.take(buffer, demand).or_else(|| heap.make_room(self, buffer, demand))
        else {
            return false;
        };
        // SAFETY: it has just been granted, and goes to a root.
        unsafe { self.roots[root].set(Some(buffer.build(blueprint, demand, grant, self.no_gc()))) };
        true
    }

    fn make_bytes(&mut self, root: usize, contents: &[u8]) {
        assert!(self.make(root, Blueprint::array(self.class("[B"), contents.len() as u32)));
        self.get(root).write(0, contents).unwrap();
    }

    fn make_reference(&mut self, root: usize, class: &str, referent: usize) {
        assert!(self.make(root, Blueprint::instance(self.class(class))));
        for (field, value) in [("referent", referent), ("queue", root)] {
            self.heap.barrier.set_field(self.get(root), self.field(field), Some(self.get(value)));
        }
    }

    fn field(&self, name: &str) -> FieldOffset<Slot> {
        FieldOffset::named(self.class("Ljava/lang/ref/Reference;"), name).unwrap()
    }

    fn get(&self, root: usize) -> Object<'_> {
        self.roots[root].get(self.no_gc()).unwrap()
    }

    fn collect(&mut self, extent: Extent) {
        self.heap.collect(self, extent);
    }
}

#[test]
fn survivors_slide_over_the_dead() {
    let mut world = World::new();
    world.make_bytes(0, &[1; 100]);
    let first = world.get(0).address();
    world.make_bytes(0, b"kept");
    world.collect(Extent::Young);
    assert_eq!((world.get(0).address(), world.get(0).to_vec()), (first, b"kept".to_vec()));
    assert_eq!(world.heap.usage().used, world.get(0).size());
}

#[test]
fn an_old_object_keeps_a_young_one_through_its_card() {
    let mut world = World::new();
    assert!(world.make(0, Blueprint::array(world.class("[Ljava/lang/Object;"), 1000)));
    world.collect(Extent::Young);
    world.make_bytes(1, b"dead");
    world.make_bytes(1, b"young");
    world.heap.barrier.set_element(world.get(0), 999, Some(world.get(1)));
    world.roots[1].clear();
    world.heap.collect_and_check(&mut world);
    assert_eq!(world.get(0).objects().last().flatten().unwrap().to_vec::<u8>(), b"young");
}

#[test]
fn only_a_full_collection_frees_old_objects() {
    let mut world = World::new();
    world.make_bytes(0, &[0; 1000]);
    world.collect(Extent::Young);
    world.roots[0].clear();
    world.collect(Extent::Young);
    assert!(world.heap.usage().used > 1000);
    world.collect(Extent::Full);
    assert_eq!(world.heap.usage().used, 0);
}

#[test]
fn a_soft_reference_outlasts_a_weak_one() {
    let mut world = World::new();
    for (root, class) in
        [(0, "Ljava/lang/ref/WeakReference;"), (1, "Ljava/lang/ref/SoftReference;")]
    {
        world.make_bytes(2, b"referent");
        world.make_reference(root, class, 2);
    }
    world.roots[2].clear();
    for (root, extent) in [(0, Extent::Full), (1, Extent::Exhaustive)] {
        assert!(world.get(root).follow(world.field("referent")).is_some());
        world.collect(extent);
        assert_eq!(world.get(root).follow(world.field("referent")), None);
        assert_eq!(world.heap.cleared.take(world.no_gc()), Some(world.get(root)));
    }
}

#[test]
fn a_finalizable_object_lives_until_it_is_finished() {
    let mut world = World::new();
    world.make_bytes(0, b"last words");
    world.heap.finalizers.register(world.get(0));
    world.collect(Extent::Full);
    assert_eq!(world.heap.finalizers.due_count(), 0);
    world.roots[0].clear();
    (0..2).for_each(|_| world.collect(Extent::Full));
    assert_eq!(
        world.heap.finalizers.next_due(world.no_gc()).unwrap().to_vec::<u8>(),
        b"last words"
    );
    world.heap.finalizers.finish();
    world.collect(Extent::Full);
    assert_eq!(world.heap.usage().used, 0);
}

#[test]
fn only_live_objects_fill_the_heap() {
    let mut world = World::new();
    let large = Blueprint::array(world.class("[B"), LIMIT / 3);
    assert!((0..10).all(|_| world.make(0, large)));
    assert!(world.make(1, large));
    assert!(!world.make(2, large));
}
