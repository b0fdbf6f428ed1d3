//! The main section of a jar's manifest.

use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Manifest {
    attributes: Vec<(String, String)>,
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
                [] => break,
                _ => joined.extend([b"\n", line].concat()),
            }
        }
        let text = encoding_rs::UTF_8.decode(&joined).0;
        let attributes = text.lines().filter_map(|line| line.split_once(':'));
        let attributes = attributes.map(|(name, value)| (name.trim().into(), value.trim().into()));
        Self { attributes: attributes.collect() }
    }

    fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().rfind(|(other, _)| other.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    }

    pub fn main_class(&self) -> Option<&str> {
        self.get("Main-Class")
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
