//! Decides which languages' locale data is packed. `fulmar.text.PackedLocales` reads it.

use anyhow::{Context, Result, ensure};
use dexfmt::model::{FieldRef, MethodRef, Str, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::constants::{Call, Known};
use super::{OrderedSet, Reach};
use crate::link::library::archive::{Archive, Bundle};
use crate::link::reasons::Node;

/// Below it is a folder for each kind of data, with a file for each group of languages.
const FOLDER: &str = "fulmar/locale/";
/// The group that is always packed, and the locales that it has.
const BASE: &str = "root";
const BASE_TAGS: [&str; 3] = ["", "en", "en-us"];

/// The Japanese calendar counts its weeks by a locale of its own.
const FOR_CALENDARS: [(&str, &str); 2] = [("Tags", "ja"), ("CalendarData", "ja")];

/// What may follow the language in the name of one of the library's translated bundles.
const BUNDLE_REGIONS: [&str; 5] = ["", "_BR", "_CN", "_HK", "_TW"];
/// The constants of `Locale`, by their languages.
const CONSTANTS: [(&str, &[&str]); 7] = [
    ("de", &["GERMAN", "GERMANY"]),
    ("en", &["UK", "CANADA"]),
    ("fr", &["FRENCH", "FRANCE", "CANADA_FRENCH"]),
    ("it", &["ITALIAN", "ITALY"]),
    ("ja", &["JAPANESE", "JAPAN"]),
    ("ko", &["KOREAN", "KOREA"]),
    ("zh", &["CHINESE", "CHINA", "PRC", "TAIWAN", "SIMPLIFIED_CHINESE", "TRADITIONAL_CHINESE"]),
];

#[derive(Default)]
pub struct Locales {
    group_of_language: FxHashMap<String, String>,
    packed: FxHashSet<String>,
    /// Whether the program names another locale, even one that needs no data of its own.
    names_others: bool,
    /// The classes that make locales from strings that are not constant, and the first such method.
    computing: FxHashSet<&'static str>,
    computer: Option<MethodRef>,
    /// Each class's constant strings that could be locales.
    candidates: FxHashMap<&'static str, Vec<Str>>,
}

impl Locales {
    pub(super) fn start(&mut self, archive: &mut Archive, requested: &[String]) -> Result<()> {
        let list =
            archive.read("fulmar/language-groups")?.context("the library has no languages")?;
        let lines = str::from_utf8(&list)?.lines().filter_map(|line| line.split_once(' '));
        self.group_of_language =
            lines.map(|(language, group)| (language.into(), group.into())).collect();
        for tag in requested {
            if tag == "all" {
                self.packed.extend(self.group_of_language.values().cloned());
            } else {
                let group = self.group(tag);
                ensure!(group.is_some(), "--locales: `{tag}` is not a locale such as de or pt-BR");
                self.packed.extend(group);
            }
        }
        Ok(())
    }

    fn group(&self, tag: &str) -> Option<String> {
        self.group_of_language.get(&tag.split(['-', '_']).next()?.to_ascii_lowercase()).cloned()
    }

    fn name(&mut self, tag: &str) {
        let tag = tag.trim_end_matches('-').to_ascii_lowercase().replace('_', "-");
        self.names_others |= !BASE_TAGS.contains(&tag.as_str());
        if !BASE_TAGS.contains(&tag.split("-u-").next().unwrap_or_default()) {
            self.packed.extend(self.group(&tag));
        }
    }

    pub(super) fn note_field(&mut self, field: FieldRef) {
        let found = CONSTANTS.iter().filter(|_| field.class == "Ljava/util/Locale;");
        let found = found.filter(|(_, names)| names.contains(&field.name.as_str()));
        self.packed.extend(found.map(|&(language, _)| language.to_owned()));
    }

    pub(super) fn note_string(&mut self, text: Str, user: Type) {
        if matches!(text.as_str().split(['-', '_']).next().map(str::len), Some(2 | 3))
            && self.group(text.as_str()).is_some()
        {
            match self.computing.contains(outermost(user)) {
                true => self.name(text.as_str()),
                false => self.candidates.entry(outermost(user)).or_default().push(text),
            }
        }
    }

    /// A class that computes a locale is taken to mean those of its strings that could be one.
    pub(super) fn note_call(&mut self, &Call { caller, callee, registers, .. }: &Call) {
        let strings = match (callee.class.internal_name(), callee.name.as_str()) {
            ("java/util/Locale", "forLanguageTag") => Some(registers),
            ("java/util/Locale", "<init>")
            | ("java/util/Locale$Builder", "setLanguage" | "setLanguageTag") => registers.get(1..),
            _ => None,
        };
        let Some(strings) = strings else { return };
        let parts: Vec<_> = strings.iter().map(|known| known.and_then(Known::string)).collect();
        match parts.first().copied().flatten() {
            // Its region is set by another call.
            Some(language) if callee.name == "setLanguage" => {
                self.packed.extend(self.group(language.as_str()))
            }
            Some(_) => {
                let parts: Vec<_> =
                    parts.iter().map(|part| part.map_or("?", Str::as_str)).collect();
                self.name(&parts.join("-"));
            }
            None => {
                self.computer.get_or_insert(caller);
                self.computing.insert(outermost(caller.class));
                for text in self.candidates.remove(outermost(caller.class)).unwrap_or_default() {
                    self.name(text.as_str());
                }
            }
        }
    }

    pub(super) fn has_others(&self) -> bool {
        self.names_others || self.computer.is_some() || !self.packed.is_empty()
    }

    /// Whether a resource is anything but the data of a language that is left out.
    pub fn includes(&self, resource: &str) -> bool {
        let file = resource.strip_prefix(FOLDER).and_then(|rest| rest.split_once('/'));
        file.is_none_or(|(kind, group)| {
            group == BASE || FOR_CALENDARS.contains(&(kind, group)) || self.packed.contains(group)
        })
    }

    /// What to tell the user, if the program may ask for data that is left out.
    pub fn note(&self, resources: &OrderedSet<String>) -> Option<String> {
        let computer =
            self.computer.filter(|_| !resources.iter().all(|name| self.includes(name)))?;
        Some(format!(
            "{} makes locales from computed names; --locales packs those that the program does not name",
            Node::Method(computer)
        ))
    }
}

impl Reach<'_> {
    /// Keeps a resource bundle of the library, and its translations into the packed languages.
    pub(super) fn keep_bundle(&mut self, name: &str) {
        let translations = (self.locales.packed.iter())
            .flat_map(|language| BUNDLE_REGIONS.map(|region| format!("{name}_{language}{region}")));
        let mut names: Vec<_> = translations.chain([name.to_owned()]).collect();
        names.sort();
        for name in names {
            match self.classes.archive.bundle(&name) {
                Some(Bundle::Class(ty)) => _ = self.keep_named_class(&ty.binary_name()),
                Some(Bundle::Properties(file)) => _ = self.library_resources.insert(file),
                None => {}
            }
        }
    }
}

fn outermost(ty: Type) -> &'static str {
    let name = ty.internal_name();
    name.split_once('$').map_or(name, |(outer, _)| outer)
}
