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
        _ if attribute.ends_with("Annotations") => scan.annotations(),
        _ => Some(()),
    };
    scanned
        .with_context(|| format!("{attribute} is cut short, or nests more than {MAX_DEPTH} deep"))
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
    fn arrays_may_nest_only_so_deep() {
        let nested = |depth| [b"[\0\x01".repeat(depth), b"I\0\x01".to_vec()].concat();
        assert!(check("AnnotationDefault", &nested(63)).is_ok());
        let error = check("AnnotationDefault", &nested(1_000_000)).unwrap_err();
        assert_eq!(error.to_string(), "AnnotationDefault is cut short, or nests more than 64 deep");
    }
}
