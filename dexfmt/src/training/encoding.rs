//! The bytes of a training file. `docs/format.md` lists them.

use super::{ClassUse, Count, Event, Id, MethodUse, Position, Recording, ResourceUse};
use crate::packed::blocks::checksum;

const MAGIC: &[u8; 16] = b"fulmar training\n";

/// It also stands for the meaning of the tracer's observations.
const VERSION: u32 = 1;

/// A large program's file has about a hundredth of this.
pub const MAX_FILE_SIZE: u64 = 64 << 20;

/// The numbers of a count, but for its times. Zero stands for an id that is absent.
type Row = [u32; 13];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrainingError {
    #[error("not a training file")]
    Foreign,
    #[error("a training file of version {0}, where only version {VERSION} is known")]
    Version(u32),
    #[error("the training file is damaged")]
    Damaged,
    #[error("the training file is larger than 64 MiB")]
    TooLarge,
}

impl Recording {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Output([&MAGIC[..], &VERSION.to_le_bytes()].concat());
        out.number(self.classes.len() as u64);
        for class in &self.classes {
            out.text(&class.descriptor).number(class.is_described.into());
        }
        out.number(self.methods.len() as u64);
        for method in &self.methods {
            out.number(method.class.0.get().into()).text(&method.signature);
            out.number(method.digest).number(method.entries);
        }
        out.number(self.resources.len() as u64);
        for resource in &self.resources {
            out.text(&resource.path).number(resource.block.into());
        }
        out.number(self.counts.len() as u64);
        let mut last = Row::default();
        for count in &self.counts {
            let row = row_of(count);
            let changed = || (0..row.len()).filter(|&column| row[column] != last[column]);
            out.number(changed().map(|column| 1 << column).sum());
            changed().for_each(|column| _ = out.number(row[column].into()));
            out.number(count.times);
            last = row;
        }
        out.0.extend(checksum(&out.0).to_le_bytes());
        out.0
    }

    /// Every id in the result is in range.
    pub fn parse(bytes: &[u8]) -> Result<Self, TrainingError> {
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            // What has treated the file as text has changed the newline.
            let is_ours = bytes.starts_with(MAGIC.trim_ascii_end());
            return Err(if is_ours { TrainingError::Damaged } else { TrainingError::Foreign });
        };
        let (version, rest) = rest.split_first_chunk().ok_or(TrainingError::Damaged)?;
        let (body, stated) = rest.split_last_chunk().ok_or(TrainingError::Damaged)?;
        if bytes.len() as u64 > MAX_FILE_SIZE {
            return Err(TrainingError::TooLarge);
        }
        if u32::from_le_bytes(*stated) != checksum(&bytes[..bytes.len() - stated.len()]) {
            return Err(TrainingError::Damaged);
        }
        match u32::from_le_bytes(*version) {
            VERSION => Self::read(&mut Input(body)).ok_or(TrainingError::Damaged),
            other => Err(TrainingError::Version(other)),
        }
    }

    fn read(input: &mut Input) -> Option<Self> {
        let mut this = Self::default();
        for _ in 0..input.word()? {
            let (descriptor, is_described) = (input.text()?, input.word()? != 0);
            this.classes.push(ClassUse { descriptor, is_described });
        }
        for _ in 0..input.word()? {
            let (class, signature) = (id(input.word()?, this.classes.len())??, input.text()?);
            let (digest, entries) = (input.number()?, input.number()?);
            this.methods.push(MethodUse { class, signature, digest, entries });
        }
        for _ in 0..input.word()? {
            this.resources.push(ResourceUse { path: input.text()?, block: input.word()? });
        }
        let mut row = Row::default();
        for _ in 0..input.word()? {
            let changed = input.word()?;
            for column in (0..row.len()).filter(|column| changed >> column & 1 != 0) {
                row[column] = input.word()?;
            }
            this.counts.push(this.count_of(row, input.number()?)?);
        }
        input.0.is_empty().then_some(this)
    }

    fn count_of(&self, row: Row, times: u64) -> Option<Count> {
        let [ordinal, number, callee, kind, method, first, second, calls @ ..] = row;
        let position = |method, ordinal| {
            Some(id(method, self.methods.len())?.map(|method| Position { method, ordinal }))
        };
        let call = |depth: usize| position(calls[2 * depth], calls[2 * depth + 1]);
        let event = match kind {
            0 => Event::Observation {
                context: [call(0)?, call(1)?, call(2)?],
                number,
                classes: [id(first, self.classes.len())?, id(second, self.classes.len())?],
                method: id(callee, self.methods.len())?,
            },
            1 => Event::Arrival,
            2 => Event::Constant,
            3 => Event::EntryWhileInitializing(id(first, self.classes.len())??),
            _ => return None,
        };
        Some(Count { at: position(method, ordinal)??, event, times })
    }
}

fn row_of(count: &Count) -> Row {
    let word = |id: Option<Id>| id.map_or(0, |id| id.0.get());
    let mut row = Row::default();
    let [ordinal, given, callee, kind, method, first, second, calls @ ..] = &mut row;
    (*method, *ordinal) = (count.at.method.0.get(), count.at.ordinal);
    match count.event {
        Event::Observation { context, number, classes, method } => {
            (*given, *callee, [*first, *second]) = (number, word(method), classes.map(word));
            for (words, call) in calls.as_chunks_mut().0.iter_mut().zip(context) {
                *words = call.map_or([0, 0], |call| [call.method.0.get(), call.ordinal]);
            }
        }
        Event::Arrival => *kind = 1,
        Event::Constant => *kind = 2,
        Event::EntryWhileInitializing(class) => (*kind, *first) = (3, class.0.get()),
    }
    row
}

/// `None` if it is out of range, and `Some(None)` if it is absent.
fn id(word: u32, count: usize) -> Option<Option<Id>> {
    (word as usize <= count).then(|| word.try_into().ok().map(Id))
}

struct Output(Vec<u8>);

impl Output {
    #[inline(never)]
    fn number(&mut self, mut value: u64) -> &mut Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }

    fn text(&mut self, text: &[u8]) -> &mut Self {
        self.number(text.len() as u64).0.extend_from_slice(text);
        self
    }
}

struct Input<'a>(&'a [u8]);

impl Input<'_> {
    #[inline(never)]
    fn number(&mut self) -> Option<u64> {
        let mut value = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = *self.0.split_off_first()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }

    fn word(&mut self) -> Option<u32> {
        self.number()?.try_into().ok()
    }

    fn text(&mut self) -> Option<Vec<u8>> {
        let size = self.word()? as usize;
        Some(self.0.split_off(..size)?.to_vec())
    }
}
