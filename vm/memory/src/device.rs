//! Asks the kernel how much memory this process can have. All sizes are in bytes.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use rustix::process::{Resource, getrlimit};

use crate::page_size;

/// The kernel counts its caches of inodes as available, but several MiB of them belong to file
/// systems such as sysfs, and are never given up.
const PINNED_SLAB_KIB: u64 = 8 << 10;

/// The tightest of the machine's figures and those of the process's control groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    pub total: u64,
    /// What can still be touched before the kernel kills something.
    pub available: u64,
}

/// The names of a control group's files, in one version of the interface.
struct GroupFiles {
    folder: &'static str,
    limit: &'static str,
    /// The rows of `memory.stat` that count pages which the kernel cannot drop.
    used: &'static [&'static str],
}

const GROUPS_V1: GroupFiles = GroupFiles {
    folder: "memory",
    limit: "memory.limit_in_bytes",
    used: &["total_rss ", "total_shmem "],
};
const GROUPS_V2: GroupFiles = GroupFiles {
    folder: "",
    limit: "memory.max",
    used: &["anon ", "shmem ", "kernel_stack ", "pagetables ", "sock ", "slab_unreclaimable "],
};

pub fn memory() -> Memory {
    let machine = of_machine(&read("/proc/meminfo")).unwrap_or_else(|| {
        // SAFETY: reads a constant of the machine.
        let total = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) } as u64 * u64::from(page_size());
        Memory { total, available: total }
    });
    within_groups(machine, &read("/proc/self/cgroup"), Path::new("/sys/fs/cgroup"))
}

/// Whether the kernel charges for writable pages when they are mapped, and not when they are touched.
pub fn has_strict_overcommit() -> bool {
    static IS_STRICT: LazyLock<bool> =
        LazyLock::new(|| read("/proc/sys/vm/overcommit_memory").starts_with('2'));
    *IS_STRICT
}

/// How much more may be made writable, if the kernel limits that.
pub fn committable() -> Option<u64> {
    let info = has_strict_overcommit().then(|| read("/proc/meminfo"))?;
    Some(row(&info, "CommitLimit:")?.saturating_sub(row(&info, "Committed_AS:")?) << 10)
}

/// How much more may be mapped, if `ulimit -v` limits that.
pub fn mappable() -> Option<u64> {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| getrlimit(Resource::As).current);
    let limit = (*LIMIT)?;
    Some(limit.saturating_sub(row(&read("/proc/self/status"), "VmSize:").unwrap_or(0) << 10))
}

fn of_machine(info: &str) -> Option<Memory> {
    let droppable =
        row(info, "MemFree:")? + row(info, "Active(file):")? + row(info, "Inactive(file):")?;
    let certain = droppable + row(info, "SReclaimable:")?.saturating_sub(PINNED_SLAB_KIB);
    // The kernel's estimate, since Linux 3.14, also knows what it keeps free for itself.
    let available = row(info, "MemAvailable:").map_or(certain, |estimate| estimate.min(certain));
    let swap = row(info, "SwapFree:").unwrap_or(0);
    Some(Memory { total: row(info, "MemTotal:")? << 10, available: (available + swap) << 10 })
}

/// `groups` lists those of the process. Their ancestors limit it too.
fn within_groups(mut memory: Memory, groups: &str, mount: &Path) -> Memory {
    for line in groups.lines() {
        let (files, group) = match line.split_once(':').and_then(|it| it.1.split_once(":/")) {
            Some(("", group)) => (GROUPS_V2, group),
            Some(("memory", group)) => (GROUPS_V1, group),
            _ => continue,
        };
        for group in Path::new(group).ancestors() {
            let read = |name| read(mount.join(files.folder).join(group).join(name));
            // No limit is "max" in one version, and a vast number in the other.
            let Some(limit) =
                read(files.limit).trim().parse::<u64>().ok().filter(|&limit| limit < 1 << 62)
            else {
                continue;
            };
            let rows = read("memory.stat");
            let used: u64 = files.used.iter().filter_map(|name| row(&rows, name)).sum();
            memory.total = memory.total.min(limit);
            memory.available = memory.available.min(limit.saturating_sub(used));
        }
    }
    memory
}

/// Empty if there is no such file.
fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The number in the line that starts with `name`.
pub fn row(table: &str, name: &str) -> Option<u64> {
    let rest = table.lines().find_map(|line| line.strip_prefix(name))?;
    rest.split_ascii_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_swap_and_droppable_pages_are_available() {
        let old = "MemTotal: 64 kB\nMemFree: 1 kB\nActive(file): 2 kB\nInactive(file): 4 kB\n\
                   SReclaimable: 5000 kB\n";
        assert_eq!(of_machine(old), Some(Memory { total: 64 << 10, available: 7 << 10 }));
        let new = format!("{old}MemAvailable: 5 kB\nSwapFree: 16 kB\n");
        assert_eq!(of_machine(&new), Some(Memory { total: 64 << 10, available: 21 << 10 }));
        let hopeful = format!("{old}MemAvailable: 5005 kB\n");
        assert_eq!(of_machine(&hopeful), of_machine(old));
        assert_eq!(of_machine(""), None);
    }

    #[test]
    fn the_tightest_ancestor_limits_a_group() -> std::io::Result<()> {
        let mount = tempfile::tempdir()?;
        for (path, contents) in [
            ("a/memory.max", "5000\n"),
            (
                "a/memory.stat",
                "anon_thp 9\nanon 2900\nfile 700\npagetables 100\nslab_reclaimable 800\n",
            ),
            ("a/b/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
            ("memory/memory.stat", "total_cache 5000\ntotal_rss 1000\n"),
        ] {
            let path = mount.path().join(path);
            fs::create_dir_all(path.parent().unwrap())?;
            fs::write(path, contents)?;
        }
        let machine = Memory { total: 9000, available: 8000 };
        let within = |groups| within_groups(machine, groups, mount.path());
        assert_eq!(within("0::/a/b\n"), Memory { total: 5000, available: 2000 });
        assert_eq!(within("3:cpu:/a\n2:memory:/other\n"), Memory { total: 7000, available: 6000 });
        assert_eq!(within("0::/\n"), machine);
        Ok(())
    }
}
