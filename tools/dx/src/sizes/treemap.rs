//! `--treemap`: nested boxes whose areas are bytes. Jars and modules hold packages and folders,
//! which hold classes and resources. Each has a tooltip, and the picture needs no script.

use std::path::Path;

use indicatif::DecimalBytes;
use quick_xml::escape::escape;

use super::breakdown::{Breakdown, Item, KINDS, Size, grouped};
use super::printable;

type Rect = streemap::Rect<f64>;

const WIDTH: f64 = 1600.0;
const HEIGHT: f64 = 1000.0;
const LEGEND_HEIGHT: f64 = 30.0;
const LEGEND_ENTRY_WIDTH: f64 = 190.0;
/// Boxes of fewer square pixels are merged, which also bounds the size of the picture's file.
const MIN_AREA: f64 = 40.0;
/// One for each of [`KINDS`]. They differ in lightness too, for the colour-blind.
const COLOURS: [&str; KINDS.len()] = ["#f0883e", "#f7dc6f", "#a9cce8", "#6fbf9b"];
/// A monospaced letter's width, and a line's height, in font sizes.
const LETTER_WIDTH: f64 = 0.61;
const LINE_HEIGHT: f64 = 1.35;
const MIN_LETTERS: usize = 5;

/// One depth of the nesting.
struct Level {
    name: for<'a> fn(&'a Item<'a>) -> &'a str,
    font: Font,
    /// The colour and the width of the frame, which holds the heading.
    frame: (&'static str, f64),
}

const LEVELS: [Level; 3] = [
    Level {
        name: |it| it.source,
        font: Font { size: 13.0, colour: "#fff", keeps_end: false },
        frame: ("#24292f", 2.0),
    },
    Level {
        name: |it| &it.group,
        font: Font { size: 10.0, colour: "#fff", keeps_end: true },
        frame: ("#6e7781", 1.0),
    },
    Level {
        name: outermost_name,
        font: Font { size: 9.0, colour: "#000", keeps_end: false },
        frame: ("#fff", 0.5),
    },
];

#[derive(Clone, Copy)]
struct Font {
    size: f64,
    colour: &'static str,
    /// Whether a name that is too long loses its start, which packages have in common.
    keeps_end: bool,
}

impl Font {
    fn line_height(self) -> f64 {
        self.size * LINE_HEIGHT
    }

    fn letters_in(self, place: Rect) -> usize {
        ((place.w - 3.0) / (self.size * LETTER_WIDTH)) as usize
    }
}

/// A nested class is drawn as a part of the class around it.
fn outermost_name<'a>(item: &'a Item) -> &'a str {
    let outer = item.name.split('$').next().filter(|it| item.size.classes > 0 && !it.is_empty());
    outer.unwrap_or(item.name)
}

#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    Html,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension().map(|text| text.to_string_lossy().to_lowercase()).as_deref() {
            None | Some("svg") => Some(Self::Svg),
            Some("html" | "htm") => Some(Self::Html),
            Some(_) => None,
        }
    }
}

/// `name` is that of the packed file.
pub fn draw(Breakdown(items): &Breakdown, name: &str, format: Format) -> String {
    let all: Size = items.iter().map(|item| item.size).sum();
    let title = format!("{name}: {}", DecimalBytes(all.total() as u64));
    let mut picture = Picture { svg: String::new(), file_size: all.total() };
    picture.legend(&title, all);
    let map = Rect { x: 0.0, y: LEGEND_HEIGHT, w: WIDTH, h: HEIGHT - LEGEND_HEIGHT };
    picture.divide(map, items.iter().collect(), &LEVELS, "");

    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" font-family=\"monospace\">\n\
         <style>text {{ pointer-events: none }} g:hover > rect {{ fill-opacity: 0.75 }}</style>\n\
         {}</svg>\n",
        picture.svg
    );
    match format {
        Format::Svg => svg,
        Format::Html => format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{}</title>\n{svg}</html>\n",
            markup(&title)
        ),
    }
}

struct Picture {
    svg: String,
    file_size: usize,
}

struct Tile<'a> {
    name: String,
    size: Size,
    /// Empty if the tile is not divided further.
    items: Vec<&'a Item<'a>>,
    place: Rect,
}

impl Picture {
    fn legend(&mut self, title: &str, all: Size) {
        let font = Font { colour: "#000", ..LEVELS[0].font };
        self.fill(Rect::from_size(WIDTH, HEIGHT), "#fff");
        let first = WIDTH - LEGEND_ENTRY_WIDTH * KINDS.len() as f64;
        let line = Rect { x: 4.0, y: 6.0, w: first - 8.0, h: font.line_height() };
        self.label(line, title, font);
        for (index, (kind, bytes)) in KINDS.into_iter().zip(all.bytes).enumerate() {
            let x = first + LEGEND_ENTRY_WIDTH * index as f64;
            let place = Rect { x, w: LEGEND_ENTRY_WIDTH - 8.0, ..line };
            self.fill(place, COLOURS[index]);
            self.label(place, &format!("{kind} {}", DecimalBytes(bytes as u64)), font);
        }
    }

    /// Shares `place` among the items, by their names at the first level. `path` names the tiles around it.
    fn divide<'a>(&mut self, place: Rect, items: Vec<&'a Item<'a>>, levels: &[Level], path: &str) {
        let total: usize = items.iter().map(|item| item.size.total()).sum();
        let min_bytes = MIN_AREA * total as f64 / (place.w * place.h);
        let mut tiles: Vec<_> = (grouped(items, levels[0].name).into_iter())
            .filter(|(_, size, _)| size.total() > 0)
            .map(|(name, size, items)| Tile { name: name.to_owned(), size, items, place })
            .collect();
        let large = tiles.partition_point(|tile| tile.size.total() as f64 >= min_bytes);
        if tiles.len() > large + 1 {
            let name = format!("({} smaller)", tiles.len() - large);
            let size = tiles.drain(large..).map(|tile| tile.size).sum();
            tiles.push(Tile { name, size, items: Vec::new(), place });
        }
        streemap::squarify(place, &mut tiles, |it| it.size.total() as f64, |it, at| it.place = at);
        tiles.into_iter().for_each(|tile| self.tile(tile, levels, path));
    }

    fn tile(&mut self, Tile { name, size, items, place }: Tile, levels: &[Level], path: &str) {
        let (level, deeper) = levels.split_first().expect("a tile has a level");
        let path = format!("{path}{}\n", markup(&name));
        self.svg += &format!("<g><title>{path}{}</title>", self.figures(size));
        let (frame_colour, frame_width) = level.frame;
        self.fill(place, frame_colour);

        let heading = level.font.line_height();
        let has_heading = !deeper.is_empty() && place.h > 2.5 * heading && place.w > 3.0 * heading;
        let border = frame_width.min(place.w / 4.0).min(place.h / 4.0);
        let top = if has_heading { heading } else { border };
        let inside = Rect {
            x: place.x + border,
            y: place.y + top,
            w: place.w - 2.0 * border,
            h: place.h - top - border,
        };
        let is_named = |next: &Level| items.iter().any(|item| !(next.name)(item).is_empty());
        match deeper.first().is_some_and(is_named) {
            true => self.divide(inside, items, deeper, &path),
            false => self.grades(inside, size),
        }
        if has_heading {
            let with_size = format!("{name} {}", DecimalBytes(size.total() as u64));
            let fits = with_size.chars().count() <= level.font.letters_in(place);
            self.label(place, if fits { &with_size } else { &name }, level.font);
        } else if deeper.is_empty() {
            self.label(inside, &name, level.font);
        }
        self.svg += "</g>\n";
    }

    /// A stripe for each kind of bytes.
    fn grades(&mut self, place: Rect, size: Size) {
        let mut stripes = Vec::from_iter(size.bytes.into_iter().zip(COLOURS).filter(|it| it.0 > 0));
        streemap::dice(place, &mut stripes, |it| it.0 as f64, |it, at| self.fill(at, it.1));
    }

    fn figures(&self, size: Size) -> String {
        let percent = 100.0 * size.total() as f64 / self.file_size as f64;
        let kinds = KINDS.into_iter().zip(size.bytes).filter(|&(_, bytes)| bytes > 0);
        let kinds = Vec::from_iter(kinds.map(|(kind, bytes)| format!("{kind} {bytes}")));
        format!("{} bytes, {percent:.2}%: {}", size.total(), kinds.join(", "))
    }

    fn fill(&mut self, Rect { x, y, w, h }: Rect, colour: &str) {
        self.svg += &format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{w:.1}" height="{h:.1}" fill="{colour}"/>"#
        );
    }

    /// Writes as much of the text as fits on the first line of `place`.
    fn label(&mut self, place: Rect, text: &str, font: Font) {
        let (letters, room) = (Vec::from_iter(printable(text).chars()), font.letters_in(place));
        let shown: String = match letters.len().checked_sub(room) {
            _ if place.h < font.line_height() => return,
            None | Some(0) => letters.iter().collect(),
            _ if room < MIN_LETTERS => return,
            Some(excess) if font.keeps_end => ['…'].iter().chain(&letters[excess + 1..]).collect(),
            Some(_) => letters[..room - 1].iter().chain(&['…']).collect(),
        };
        let (x, y, Font { size, colour, .. }) = (place.x + 2.0, place.y + font.size, font);
        self.svg += &format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{colour}">{}</text>"#,
            escape(shown)
        );
    }
}

fn markup(text: &str) -> String {
    escape(printable(text)).into_owned()
}
