//! Bounds how deeply annotations nest, since all that reads or writes them is recursive.

use anyhow::{Context, Result};

const MAX_DEPTH: u32 = 64;

/// Accepts any attribute that holds no annotations.
pub fn check(attribute: &str, content: &[u8]) -> Result<()> {
    let mut scan = Scan(content);
    let scanned = match attribute {
        "AnnotationDefault" => scan.value(0),
        _ if attribute.ends_with("ParameterAnnotations") => {
            scan.take().and_then(|[count]| (0..count).try_for_each(|_| scan.annotations()))
        }
        _ if attribute.ends_with("TypeAnnotations") => type_targets(content).map(drop),
        _ if attribute.ends_with("Annotations") => scan.annotations(),
        _ => Some(()),
    };
    scanned
        .with_context(|| format!("{attribute} is cut short, or nests more than {MAX_DEPTH} deep"))
}

/// The bytes of each type annotation that say what it is on: its target and its type path.
pub fn type_targets(content: &[u8]) -> Option<Vec<&[u8]>> {
    let mut scan = Scan(content);
    let count = u16::from_be_bytes(scan.take()?);
    let target = |_| {
        let start = scan.0;
        scan.type_target()?;
        let target = &start[..start.len() - scan.0.len()];
        scan.annotation(0).map(|()| target)
    };
    (0..count).map(target).collect()
}

struct Scan<'a>(&'a [u8]);

impl Scan<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*taken)
    }

    fn index(&mut self) -> Option<()> {
        self.take::<2>().map(drop)
    }

    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        (0..u16::from_be_bytes(self.take()?)).try_for_each(|_| item(self))
    }

    fn skip(&mut self, count: usize) -> Option<()> {
        self.0 = self.0.get(count..)?;
        Some(())
    }

    /// The kinds of target are those of the JVM specification's section 4.7.20.
    fn type_target(&mut self) -> Option<()> {
        match self.take()? {
            [0x13..=0x15] => {}
            [0x00 | 0x01 | 0x16] => self.skip(1)?,
            [0x10..=0x12 | 0x17 | 0x42..=0x46] => self.skip(2)?,
            [0x47..=0x4b] => self.skip(3)?,
            [0x40 | 0x41] => self.list(|scan| scan.skip(6))?,
            _ => return None,
        }
        let [steps] = self.take()?;
        self.skip(2 * usize::from(steps))
    }

    fn annotations(&mut self) -> Option<()> {
        self.list(|scan| scan.annotation(0))
    }

    fn annotation(&mut self, depth: u32) -> Option<()> {
        self.index()?;
        self.list(|scan| scan.index().and_then(|()| scan.value(depth)))
    }

    fn value(&mut self, depth: u32) -> Option<()> {
        match self.take().filter(|_| depth < MAX_DEPTH)? {
            [b'@'] => self.annotation(depth + 1),
            [b'['] => self.list(|scan| scan.value(depth + 1)),
            [b'e'] => self.index().and_then(|()| self.index()),
            _ => self.index(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_annotation_has_a_target_and_a_path() {
        let (field, bound) = (b"\x13\x01\x03\x00", b"\x11\x00\x01\x00");
        let content = [b"\0\x02", &field[..], b"\0\x05\0\0", bound, b"\0\x05\0\0"].concat();
        assert_eq!(type_targets(&content).unwrap(), [field, bound]);
        assert_eq!(type_targets(&content[..content.len() - 1]), None);
        assert_eq!(type_targets(b"\0\x01\x20\0\0\x05\0\0"), None);
    }

    #[test]
    fn arrays_may_nest_only_so_deep() {
        let nested = |depth| [b"[\0\x01".repeat(depth), b"I\0\x01".to_vec()].concat();
        assert!(check("AnnotationDefault", &nested(63)).is_ok());
        let error = check("AnnotationDefault", &nested(1_000_000)).unwrap_err();
        assert_eq!(error.to_string(), "AnnotationDefault is cut short, or nests more than 64 deep");
    }
}
