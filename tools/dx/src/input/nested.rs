//! Finds the class path inside a fat jar or a war: a folder of classes, and then jars.

use super::container::{Entry, Role};
use super::manifest::Manifest;

/// Where Spring Boot and servlet containers keep them.
const HOMES: [&str; 2] = ["BOOT-INF/", "WEB-INF/"];
/// The launcher that `java` needs to read such a jar, and that `Start-Class` replaces.
const BOOT_LOADER: &str = "org/springframework/boot/loader/";
/// It lists that launcher's file system.
const BOOT_LOADER_SERVICE: &str = "META-INF/services/java.nio.file.spi.FileSystemProvider";

/// The entries of one archive or folder, by the part of the class path that they make up.
#[derive(Default)]
pub struct Parts {
    pub outer: Vec<Entry>,
    /// By their names within the folder of classes.
    pub classes: Vec<Entry>,
    /// In the order of the archive.
    pub jars: Vec<Entry>,
    /// The name of the file that may give the jars another order.
    pub index: Option<String>,
}

impl Parts {
    /// Everything is `outer` unless there is nested code: a jar may well have mere resources there.
    pub fn of(entries: Vec<Entry>, manifest: &Manifest) -> Self {
        let has_code = |layout: &Layout| {
            let is_class =
                |entry: &Entry| entry.role == Role::Class && layout.has_in_classes(entry);
            entries.iter().any(|entry| is_class(entry) || layout.is_jar(entry))
        };
        let layouts = HOMES.into_iter().map(|home| Layout::new(home, manifest));
        let Some(layout) = layouts.into_iter().find(has_code) else {
            return Self { outer: entries, ..Self::default() };
        };
        let is_launcher = |name: &str| {
            manifest.start_class().is_some()
                && (name.starts_with(BOOT_LOADER) || name == BOOT_LOADER_SERVICE)
        };
        let mut parts = Self::default();
        for entry in entries {
            if layout.is_jar(&entry) {
                parts.jars.push(entry);
            } else if layout.has_in_classes(&entry) {
                parts.classes.extend(entry.within(&layout.classes));
            } else if !is_launcher(entry.path()) {
                parts.outer.push(entry);
            }
        }
        parts.jars.sort_by_key(Entry::position);
        Self { index: Some(layout.index), ..parts }
    }

    /// Each line of the index is like `- "BOOT-INF/lib/a.jar"`. Jars that it omits come last.
    pub fn order_jars(&mut self, index: &[u8]) {
        let text = String::from_utf8_lossy(index);
        let listed: Vec<_> = text
            .lines()
            .map(|line| line.trim_start_matches('-').trim().trim_matches('"'))
            .collect();
        let rank = |jar: &Entry| listed.iter().position(|&path| path == jar.path());
        self.jars.sort_by_key(|jar| rank(jar).unwrap_or(usize::MAX));
    }
}

/// The paths of folders end with slashes.
struct Layout {
    classes: String,
    libraries: [String; 2],
    index: String,
}

impl Layout {
    fn new(home: &str, manifest: &Manifest) -> Self {
        let path = |attribute, usual| {
            manifest.get(attribute).map_or_else(|| format!("{home}{usual}"), str::to_owned)
        };
        let folder =
            |attribute, usual| format!("{}/", path(attribute, usual).trim_end_matches('/'));
        Self {
            classes: folder("Spring-Boot-Classes", "classes"),
            // An executable war has its servlet container in the second.
            libraries: [folder("Spring-Boot-Lib", "lib"), format!("{home}lib-provided/")],
            index: path("Spring-Boot-Classpath-Index", "classpath.idx"),
        }
    }

    fn has_in_classes(&self, entry: &Entry) -> bool {
        entry.path().starts_with(&self.classes)
    }

    fn is_jar(&self, entry: &Entry) -> bool {
        let name = self.libraries.iter().find_map(|folder| entry.path().strip_prefix(folder));
        // macOS keeps a file's attributes under its name with this prefix.
        name.is_some_and(|name| name.to_lowercase().ends_with(".jar") && !name.starts_with("._"))
    }
}
