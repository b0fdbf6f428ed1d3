//! A jar's manifest.

use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

/// Names and values.
#[derive(Clone, Default)]
struct Section(Vec<(String, String)>);

impl Section {
    fn get(&self, name: &str) -> Option<&str> {
        let found = self.0.iter().rfind(|(other, _)| other.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }
}

#[derive(Clone, Default)]
pub struct Manifest {
    main: Section,
    /// By their paths, such as `com/example/`.
    packages: FxHashMap<String, Section>,
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Self {
        // Lines are wrapped by bytes, even within a character, so they are joined before decoding.
        let mut joined = Vec::new();
        let lines =
            bytes.split(|&byte| byte == b'\n').map(|it| it.strip_suffix(b"\r").unwrap_or(it));
        for line in lines.flat_map(|line| line.split(|&byte| byte == b'\r')) {
            match line {
                [b' ', rest @ ..] => joined.extend(rest),
                _ if joined.is_empty() => joined.extend(line),
                _ => joined.extend([b"\n", line].concat()),
            }
        }
        let text = encoding_rs::UTF_8.decode(&joined).0;
        let attribute = |line: &str| {
            let (name, value) = line.split_once(':')?;
            Some((name.trim().into(), value.strip_prefix(' ').unwrap_or(value).into()))
        };
        let mut sections =
            text.split("\n\n").map(|lines| Section(lines.lines().filter_map(attribute).collect()));
        let mut manifest = Self { main: sections.next().unwrap_or_default(), ..Self::default() };
        for section in sections {
            if let Some(path) = section.get("Name").filter(|path| path.ends_with('/')) {
                manifest.packages.entry(path.to_owned()).or_default().0.extend(section.0);
            }
        }
        manifest
    }

    /// An attribute of the main section.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.main.get(name).map(str::trim).filter(|value| !value.is_empty())
    }

    /// What the section of the package at this path says, or else the main section.
    pub fn package_attribute(&self, path: &str, name: &str) -> Option<&str> {
        self.packages.get(path).and_then(|section| section.get(name)).or(self.main.get(name))
    }

    pub fn main_class(&self) -> Option<&str> {
        self.get("Main-Class")
    }

    /// The class that Spring Boot's launcher, which is the `Main-Class`, would run.
    pub fn start_class(&self) -> Option<&str> {
        self.get("Start-Class")
    }

    pub fn is_multi_release(&self) -> bool {
        self.get("Multi-Release").is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// `Class-Path` holds URLs, relative to the jar.
    pub fn class_path(&self, jar: &Path) -> impl Iterator<Item = PathBuf> {
        self.get("Class-Path").unwrap_or_default().split_ascii_whitespace().map(|url| {
            let path = url.strip_prefix("file:").unwrap_or(url);
            let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
            jar.parent().unwrap_or(jar).join(&*path)
        })
    }
}
