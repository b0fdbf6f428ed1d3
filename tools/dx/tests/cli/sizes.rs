//! `--sizes` and `--treemap`.

use quick_xml::events::Event;

use crate::support::{CLASSES, EDITION, Scratch, jar};

/// Markup, an entity, a quote, and a character that XML cannot hold.
const ODD_NAME: &str = "<script>&amp;\"\u{1}.txt";
const NOISE_SIZE: usize = 50_000;
const ZEROS_SIZE: usize = 200_000;

fn program() -> Scratch {
    let scratch = Scratch::new();
    let main = "{ public static void main(String[] a) { Runnable r = () -> {}; r.run(); } }";
    scratch.compile(&[("my.Main", main)]);
    let states = std::iter::successors(Some(1u64), |x| {
        Some(x.wrapping_mul(6364136223846793005).wrapping_add(1))
    });
    let noise = Vec::from_iter(states.map(|state| (state >> 56) as u8).take(NOISE_SIZE));
    let odd_path = format!("odd/{ODD_NAME}");
    scratch.write("a&b.jar", jar(&[(EDITION, &CLASSES[EDITION]), (&odd_path, &noise)]));
    scratch.write("own/zeros", vec![0; ZEROS_SIZE]);
    scratch.write("own/texts/one", "one");
    scratch.write("own/texts/two", "two");
    scratch
}

/// Each row's name and numbers.
fn rows(table: &str) -> Vec<(&str, Vec<usize>)> {
    let rows = table.lines().skip(1).map(|line| line.rsplit_once("  ").unwrap());
    let numbers = |cells: &str| cells.split_whitespace().map(|it| it.parse().unwrap()).collect();
    rows.map(|(cells, name)| (name, numbers(cells))).collect()
}

fn sizes(scratch: &Scratch, arguments: &str) -> String {
    let output = scratch.packer(&format!("--sizes {arguments}")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_tables_add_up_to_the_file_and_name_each_jar_and_resource() {
    let scratch = program();
    let text = sizes(&scratch, "-o app.dex --keep app.Edition own a&b.jar");
    let [packages, resources, sources] = &Vec::from_iter(text.split("\n\n").map(rows))[..] else {
        panic!("{text}")
    };
    let find = |table: &[(&str, Vec<usize>)], name: &str| {
        table.iter().find(|row| row.0 == name).unwrap_or_else(|| panic!("{name}\n{text}")).1.clone()
    };
    let sum = |table: &[(&str, Vec<usize>)], column: usize| -> usize {
        table.iter().map(|row| row.1[column]).sum()
    };

    let ((_, all), sources) = sources.split_last().unwrap();
    assert_eq!([all[0], all[1..5].iter().sum()], [scratch.read("app.dex").len(); 2]);
    assert_eq!(Vec::from_iter((0..all.len()).map(|column| sum(sources, column))), *all);
    assert!(all.iter().all(|&cell| cell > 0), "{text}");
    assert!(sources.is_sorted_by(|one, next| one.1[0] >= next.1[0]), "{text}");
    assert_eq!(sum(resources, 0), all[4]);
    assert_eq!([sum(packages, 4), all[5]], [scratch.classes("app.dex").len(); 2]);

    let noise = find(resources, "odd/<script>&amp;\"\\u{1}.txt in a&b.jar");
    assert!((NOISE_SIZE..NOISE_SIZE + 100).contains(&noise[0]), "{text}");
    let zeros = find(resources, "zeros in own");
    assert!((1..ZEROS_SIZE / 100).contains(&zeros[0]) && zeros[1] == ZEROS_SIZE, "{text}");
    assert_eq!(find(resources, "texts/* in own")[1..], [6, 2]);

    let library = find(sources, "a&b.jar");
    assert_eq!(library[0], find(packages, "app")[0] + noise[0]);
    assert_eq!(find(sources, "own")[5], 2, "a lambda goes with its host");
    assert!(find(sources, "java.base")[0] > find(packages, "java.lang")[0], "{text}");
}

#[test]
fn class_files_have_a_row_until_they_are_left_out() {
    let scratch = Scratch::new();
    let main = r#"{ public static void main(String[] a) { Main.class.getResourceAsStream("Main.class"); } }"#;
    scratch.compile(&[("my.Main", main)]);
    let has_row = |options| sizes(&scratch, options).contains("  (class files)\n");
    assert!(has_row("-o app.dex own"));
    assert!(!has_row("-o app.dex own --without resource:**/*.class"));
}

#[test]
fn plain_dex_is_divided_by_package() {
    let scratch = Scratch::new();
    let text = sizes(&scratch, "--dex -o out.dex classes");
    let rows = rows(&text);
    let ((_, all), packages) = rows.split_last().unwrap();
    let sum: usize = packages.iter().map(|row| row.1[0]).sum();
    assert_eq!([sum, all[0]], [scratch.read("out.dex").len(); 2]);
    assert!(packages.iter().any(|row| row.0 == "app"), "{text}");
}

/// The text of each tooltip, and the area of the box that follows it.
fn boxes(svg: &str) -> Vec<(String, f64)> {
    let (mut reader, mut boxes, mut title) = (quick_xml::Reader::from_str(svg), Vec::new(), None);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().0 == b"title" => {
                let text = reader.read_text(tag.name()).unwrap().decode().unwrap();
                title = Some(quick_xml::escape::unescape(&text).unwrap().into_owned());
            }
            Event::Empty(tag) => {
                let side = |name| {
                    let value = tag.try_get_attribute(name).unwrap().unwrap().value;
                    str::from_utf8(&value).unwrap().parse::<f64>().unwrap()
                };
                assert!(side("width") >= 0.0 && side("height") >= 0.0);
                boxes.extend(title.take().map(|title| (title, side("width") * side("height"))));
            }
            Event::Eof => return boxes,
            _ => {}
        }
    }
}

#[test]
fn a_treemap_has_areas_in_proportion_and_keeps_names_as_text() {
    let scratch = program();
    scratch.packs("-o app.dex --treemap own/map.svg own a&b.jar");
    let svg = String::from_utf8(scratch.read("own/map.svg")).unwrap();
    assert!(!svg.contains("<script") && !svg.contains('\u{1}'));
    let boxes = boxes(&svg);
    for path in ["a&b.jar\n/odd/\n<script>&amp;\"\\u{1}.txt\n", "java.base\njava.lang\nString\n"] {
        assert!(boxes.iter().any(|(title, _)| title.starts_with(path)), "{path}");
    }
    let outermost = Vec::from_iter(boxes.iter().filter(|(title, _)| title.lines().count() == 2));
    let (whole, file) = (outermost.iter().map(|it| it.1).sum::<f64>(), scratch.read("app.dex"));
    for (title, area) in outermost {
        let bytes: f64 = title.lines().last().unwrap().split(' ').next().unwrap().parse().unwrap();
        assert!((area / whole - bytes / file.len() as f64).abs() < 0.001, "{title}");
    }

    std::fs::rename(scratch.path("own/map.svg"), scratch.path("own/map.html")).unwrap();
    scratch.packs("-o app.dex --treemap own/map.html own a&b.jar");
    let html = String::from_utf8(scratch.read("own/map.html")).unwrap();
    assert!(html.starts_with("<!DOCTYPE html>") && html.contains(&svg));
    assert!(scratch.read("app.dex") == file, "the last run's treemap is no resource");
}

#[test]
fn a_treemap_replaces_no_input_and_no_output() {
    let scratch = Scratch::new();
    scratch.write("lib", jar(&[(EDITION, &CLASSES[EDITION])]));
    for (arguments, complaint) in [
        ("-o app.dex --treemap lib.jar classes", "lib.jar: the treemap must be a .svg or .html"),
        ("-o app.dex --treemap ./lib classes lib", "./lib is both the treemap and another file"),
        ("-o app --treemap ./app classes", "./app is both the treemap and another file"),
    ] {
        let said = scratch.refuses(arguments);
        assert!(said.starts_with(complaint), "{said}");
    }
}
