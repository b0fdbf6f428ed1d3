//! Decides which languages' data is packed: all, unless `--without locales` leaves only those of
//! `--locales`. `fulmar.text.LocalePages` describes the resources.

use anyhow::{Context, Result};
use dexfmt::write::Resource;
use rustc_hash::FxHashSet;

use super::Reach;
use crate::link::library::archive::{Archive, Bundle};
use crate::link::{Options, OrderedSet};

const FOLDER: &str = "fulmar/locale/";
/// Below it, an empty resource stands for each language that is not left out.
const KEPT: &str = "fulmar/locale/kept/";

#[derive(Default)]
pub struct Locales {
    /// The codes of the languages that are spared, and `base`. It is empty if none is left out.
    kept: OrderedSet<String>,
    /// The resources that hold only other languages.
    dropped_pages: FxHashSet<String>,
}

/// One of the lists that the build extracts: lines of a key and its words.
fn list(archive: &mut Archive, name: &str) -> Result<Vec<(String, Vec<String>)>> {
    let bytes = archive.read(&format!("fulmar/lists/{name}"))?;
    let text = String::from_utf8(bytes.with_context(|| format!("the library has no {name}"))?)?;
    let lines = text.lines().filter_map(|line| line.split_once(' '));
    Ok(lines.map(|(key, words)| (key.into(), words.split(' ').map(Into::into).collect())).collect())
}

impl Locales {
    pub(super) fn start(&mut self, archive: &mut Archive, options: &Options) -> Result<()> {
        let languages = list(archive, "languages")?;
        let mut kept = OrderedSet::from_iter(["base".to_owned()]);
        for tag in options.locales.iter().filter(|&tag| tag != "all") {
            let code = tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase();
            let (_, codes) = (languages.iter().find(|(_, codes)| codes.contains(&code)))
                .with_context(|| {
                    format!("--locales: `{tag}` is not a locale such as de or pt-BR")
                })?;
            kept.extend(codes.iter().cloned());
        }
        if !options.without_locales() || options.locales.iter().any(|tag| tag == "all") {
            return Ok(());
        }
        let mut pages = list(archive, "locale-pages")?;
        pages.retain(|(_, codes)| !codes.iter().any(|code| kept.contains(code)));
        self.dropped_pages = pages.into_iter().map(|(page, _)| page).collect();
        self.kept = kept;
        Ok(())
    }

    /// Whether a resource is anything but the data of languages that are left out.
    pub fn includes(&self, resource: &str) -> bool {
        !self.dropped_pages.contains(resource)
    }

    /// Tells `fulmar.text.LocaleTags` which languages are left, if any are left out.
    pub fn markers(&self) -> impl Iterator<Item = Resource> {
        (self.kept.iter())
            .map(|code| Resource { name: format!("{KEPT}{code}"), contents: Vec::new() })
    }
}

impl Reach<'_> {
    /// One of the library's bundles, and its translations, which `fulmar.text.Translation` reads.
    pub(super) fn keep_bundle(&mut self, name: &str) {
        match self.classes.archive.bundle(name) {
            Some(Bundle::Class(ty)) => _ = self.keep_named_class(&ty.binary_name()),
            Some(Bundle::Properties(file)) => _ = self.library_resources.insert(file),
            None => {}
        }
        let (keys, pages) = (format!("{FOLDER}keys/{name}"), format!("{FOLDER}{name}/"));
        let all = self.classes.archive.resource_names();
        let translations = all.filter(|&file| file == keys || file.starts_with(&pages));
        self.library_resources.extend(translations.map(str::to_owned));
    }
}
