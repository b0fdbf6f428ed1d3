//! How large the heap and its young part may grow.

use std::path::Path;

const MIN_YOUNG_SIZE: u32 = 512 << 10;
const MAX_YOUNG_SIZE: u32 = 16 << 20;
/// The young part is sized so that about one byte in this many survives.
const YOUNG_PER_SURVIVOR: u32 = 10;
/// How much old objects may grow, at the least, between full collections.
const MIN_OLD_GROWTH: u32 = 1 << 20;
/// What a 32-bit process can count on finding in one piece.
const MAX_DEFAULT_LIMIT: u64 = 1 << 30;

/// All sizes are in bytes.
pub(super) struct Policy {
    limit: u32,
    young_size: u32,
    /// The size of the old objects at which the next collection is a full one.
    old_limit: u32,
}

impl Policy {
    pub(super) fn new(limit: u32) -> Self {
        let mut policy = Self { limit, young_size: MIN_YOUNG_SIZE, old_limit: 0 };
        policy.after_full(0);
        policy
    }

    /// How much may be allocated before the next collection.
    pub(super) fn young_size(&self, used: u32) -> u32 {
        self.young_size.min(self.limit.saturating_sub(used)) & !7
    }

    pub(super) fn wants_full(&self, old_size: u32) -> bool {
        old_size > self.old_limit
    }

    /// How much of the heap is worth keeping in memory after a full collection.
    pub(super) fn retained_size(&self, live: u32) -> u32 {
        live + self.young_size(live)
    }

    /// A collection costs what survives it, so a program whose objects last gets a larger young
    /// part, in which more of them have time to die.
    pub(super) fn after_young(&mut self, survived: u32) {
        let wanted = survived.saturating_mul(YOUNG_PER_SURVIVOR);
        let wanted = wanted.clamp(self.young_size - self.young_size / 8, self.young_size * 2);
        self.young_size = wanted.clamp(MIN_YOUNG_SIZE, MAX_YOUNG_SIZE);
    }

    pub(super) fn after_full(&mut self, live: u32) {
        // Growing by the live size makes full collections cost a constant for each promoted byte.
        let growth = live.max(MIN_OLD_GROWTH).max(self.young_size / 2);
        self.old_limit = live + growth.min(self.limit.saturating_sub(live) / 2);
        self.young_size =
            self.young_size.min(live.saturating_mul(YOUNG_PER_SURVIVOR).max(MIN_YOUNG_SIZE));
    }
}

/// Half of the memory that the machine, or the process's control group, allows.
pub fn default_limit() -> u32 {
    // SAFETY: reads a constant of the machine.
    let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) } as u64;
    let machine = pages.saturating_mul(crate::memory::page_size().into());
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let memory =
        group_limit(&groups, Path::new("/sys/fs/cgroup")).map_or(machine, |it| it.min(machine));
    (memory / 2).min(MAX_DEFAULT_LIMIT) as u32
}

/// The tightest limit on the process's groups and their ancestors, in either version of cgroups.
fn group_limit(groups: &str, mount: &Path) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            "memory" => (mount.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let read = |group| std::fs::read_to_string(mount.join(group).join(file)).ok();
        Path::new(group).ancestors().filter_map(|group| read(group)?.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_young_part_follows_what_survives() {
        let mut policy = Policy::new(1 << 30);
        (0..10).for_each(|_| policy.after_young(400 << 10));
        assert_eq!(policy.young_size(0), 4000 << 10);
        (0..40).for_each(|_| policy.after_young(0));
        assert_eq!(policy.young_size(0), MIN_YOUNG_SIZE);
        assert_eq!(policy.young_size((1 << 30) - 64), 64);
    }

    #[test]
    fn a_full_collection_comes_before_the_heap_is_full() {
        let mut policy = Policy::new(100 << 20);
        policy.after_full(10 << 20);
        assert!(!policy.wants_full(20 << 20) && policy.wants_full(21 << 20));
        policy.after_full(80 << 20);
        assert!(!policy.wants_full(90 << 20) && policy.wants_full(91 << 20));
    }

    #[test]
    fn the_tightest_ancestor_limits_a_group() -> std::io::Result<()> {
        let mount = tempfile::tempdir()?;
        for (path, limit) in [
            ("a/memory.max", "5000\n"),
            ("a/b/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
        ] {
            let path = mount.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap())?;
            std::fs::write(path, limit)?;
        }
        assert_eq!(group_limit("0::/a/b\n", mount.path()), Some(5000));
        assert_eq!(group_limit("3:cpu:/a\n2:memory:/elsewhere\n", mount.path()), Some(7000));
        assert_eq!(group_limit("0::/\n", mount.path()), None);
        Ok(())
    }
}
