//! Reads a JDK's `tzdb.dat`, and splits it into the resources that `fulmar.ZoneDatabase` describes.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use dexfmt::write::Resource;
use rustc_hash::FxHashMap;

/// The name by which the rules ask for the database.
const LIBRARY_DATABASE: &str = "fulmar/tzdb.dat";
/// A list of the zones' names that was worked out from the library's database.
const ENGLISH_NAMES: &str = "fulmar/locale/english-zones";
const FOLDER: &str = "fulmar/zones/";

/// The format's version, and the group's name as `DataOutput` writes it.
const MAGIC: &[u8] = b"\x01\x00\x04TZDB";
/// A real one has about 100 KB. No more than this is read of a file that was given by mistake.
const MAX_FILE_BYTES: u64 = 16 << 20;

pub struct ZoneDatabase {
    version: String,
    /// Serialized `ZoneRules`.
    rules: Vec<Vec<u8>>,
    regions: BTreeMap<String, Region>,
}

struct Region {
    rules: usize,
    /// The region that this one is an alias of.
    target: Option<String>,
}

/// Replaces the library's database, if it is among the resources, by the parts of it or of `newer`.
pub fn split_database(resources: &mut Vec<Resource>, newer: Option<&ZoneDatabase>) -> Result<()> {
    let Some(index) = resources.iter().position(|file| file.name == LIBRARY_DATABASE) else {
        return Ok(());
    };
    let own = ZoneDatabase::parse(&resources.remove(index).contents)?;
    resources.retain(|file| newer.is_none() || file.name != ENGLISH_NAMES);
    resources.extend(newer.unwrap_or(&own).resources()?);
    Ok(())
}

impl ZoneDatabase {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let mut bytes = Vec::new();
        (File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)))
            .with_context(|| format!("--tzdb: cannot read {name}"))?;
        Self::parse(&bytes).with_context(|| {
            format!("--tzdb: {name} is not a time-zone database, such as a JDK's lib/tzdb.dat")
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let mut input = Input(bytes.strip_prefix(MAGIC).context("it has no TZDB header")?);
        let mut versions = input.list(Input::text)?;
        let names = input.list(Input::text)?;
        let rules = input.list(|input| input.counted().map(<[u8]>::to_vec))?;
        rules
            .iter()
            .try_for_each(|rules| check_rules(rules))
            .context("a zone's rules are damaged")?;
        let name = |index: usize| names.get(index).cloned().context("a zone has no name");

        // Each version lists its regions, and the last one counts.
        let mut regions = BTreeMap::new();
        for _ in &versions {
            regions.clear();
            for (region, index) in input.list(Input::pair)? {
                ensure!(index < rules.len(), "a zone has no rules");
                regions.insert(name(region)?, Region { rules: index, target: None });
            }
        }
        for (alias, target) in input.list(Input::pair)? {
            if let Some(region) = regions.get_mut(&name(alias)?) {
                region.target = Some(name(target)?);
            }
        }
        ensure!(!regions.is_empty(), "it has no zones");
        Ok(Self { version: versions.pop().unwrap_or_default(), rules, regions })
    }

    fn resources(&self) -> Result<[Resource; 3]> {
        // Aliases come last, so that the zones of a continent, which have much in common, lie together.
        let mut regions: Vec<_> = self.regions.iter().collect();
        regions.sort_by_key(|(_, region)| region.target.is_some());
        let (mut all_rules, mut positions, mut rows) =
            (Vec::new(), FxHashMap::default(), Vec::new());
        for (id, region) in regions {
            let position = positions.entry(region.rules).or_insert_with(|| {
                let (position, rules) = (all_rules.len(), &self.rules[region.rules]);
                all_rules.extend((rules.len() as u16).to_le_bytes().iter().chain(rules));
                position
            });
            let target = region.target.as_ref().map(|id| format!("{id}\0")).unwrap_or_default();
            rows.push(format!("{id}\0{position}\0{target}"));
        }
        let version = self.version.clone().into_bytes();
        let files = [("regions", table(rows)?), ("rules", all_rules), ("version", version)];
        Ok(files.map(|(name, contents)| Resource { name: format!("{FOLDER}{name}"), contents }))
    }
}

/// The format that `fulmar.Table` describes.
fn table(mut rows: Vec<String>) -> Result<Vec<u8>> {
    rows.sort();
    let ends = rows.iter().scan(0, |end, row| {
        *end += row.len();
        Some(*end)
    });
    let mut bytes = Vec::new();
    for number in [rows.len()].into_iter().chain(ends) {
        let number = u16::try_from(number).ok().context("--tzdb: there are too many zones")?;
        bytes.extend(number.to_le_bytes());
    }
    bytes.extend(rows.concat().bytes());
    Ok(bytes)
}

/// Checks the shape of a serialized `ZoneRules`, which `java.time.zone.ZoneRules` documents.
fn check_rules(bytes: &[u8]) -> Result<()> {
    const ZONE_RULES: usize = 1;
    let mut input = Input(bytes);
    ensure!(input.number(1)? == ZONE_RULES, "they are of another type");
    // The changes of the standard offset, and then those of the clocks.
    for _ in 0..2 {
        let changes = input.number(4)?;
        for _ in 0..changes {
            let is_long = input.number(1)? == 0xff;
            input.take(if is_long { 8 } else { 2 })?;
        }
        for _ in 0..=changes {
            let is_long = input.number(1)? == 0x7f;
            input.take(if is_long { 4 } else { 0 })?;
        }
    }
    // A yearly rule has its time and its three offsets apart if their bits are all ones.
    for _ in 0..input.number(1)? {
        let bits = input.number(4)?;
        let masks = [0x1f << 14, 0xff << 4, 0x3 << 2, 0x3];
        input.take(4 * masks.into_iter().filter(|&mask| bits & mask == mask).count())?;
    }
    ensure!(input.0.is_empty(), "they are too long");
    Ok(())
}

/// What is left of data that a `DataOutput` wrote.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).context("the data ends too soon")
    }

    fn number(&mut self, bytes: usize) -> Result<usize> {
        Ok(self.take(bytes)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn pair(&mut self) -> Result<(usize, usize)> {
        Ok((self.number(2)?, self.number(2)?))
    }

    fn counted(&mut self) -> Result<&'a [u8]> {
        let count = self.number(2)?;
        self.take(count)
    }

    fn text(&mut self) -> Result<String> {
        let bytes = self.counted()?;
        ensure!(bytes.iter().all(u8::is_ascii_graphic), "a name is not ASCII text");
        Ok(bytes.iter().copied().map(char::from).collect())
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.number(2)?).map(|_| item(self)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::library::archive::Archive;

    #[test]
    fn a_database_that_is_cut_short_is_refused() -> Result<()> {
        let bytes = Archive::open()?.read(LIBRARY_DATABASE)?.context("no database")?;
        let whole = ZoneDatabase::parse(&bytes)?;
        assert_eq!(whole.regions["Asia/Calcutta"].target.as_deref(), Some("Asia/Kolkata"));
        for length in (0..bytes.len()).rev().step_by(4999) {
            assert!(ZoneDatabase::parse(&bytes[..length]).is_err(), "{length}");
        }
        Ok(())
    }

    #[test]
    fn rules_must_have_the_right_length() {
        let fixed_offset = [1, 0, 0, 0, 0, 4, 0, 0, 0, 0, 4, 0];
        assert!(check_rules(&fixed_offset).is_ok());
        assert!(check_rules(&fixed_offset[..11]).is_err());
        assert!(check_rules(&[&fixed_offset[..], &[0]].concat()).is_err());
    }
}
