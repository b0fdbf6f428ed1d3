//! One run of the packer, from the arguments to the summary.

use anyhow::{Context, Result, ensure};
use dexfmt::model::{Class, Type};
use fulmar_dx::convert::{self, Positions};
use fulmar_dx::input::{self, Inputs};
use fulmar_dx::output::{self, Form};
use fulmar_dx::{link, plain, progress, sizes};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::cli::Arguments;
use crate::say;

struct Summary {
    classes: usize,
    bytes_in: usize,
    bytes_out: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref().context("no --output is given; see --help")?;
    let threads = arguments.num_threads.unwrap_or_default().into();
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let Summary { classes, bytes_in, bytes_out } =
        if arguments.dx.dex { convert_only(arguments, output)? } else { link(arguments, output)? };
    let noun = if classes == 1 { "class" } else { "classes" };
    say(format_args!(
        "{}: {classes} {noun}, {bytes_in} bytes in, {bytes_out} bytes out",
        output.display()
    ));
    Ok(())
}

fn convert_only(arguments: &Arguments, output: &Path) -> Result<Summary> {
    let (dx, form) = (&arguments.dx, Form::of(output)?);
    ensure!(
        !dx.multi_dex || form != Form::Dex,
        "with --multi-dex the output must be a .jar, .zip, .apk or folder"
    );
    let mut layout = plain::Layout {
        min_sdk: dx.min_sdk_version,
        multi_dex: dx.multi_dex,
        minimal_main: dx.minimal_main_dex,
        ..plain::Layout::default()
    };
    if let Some(list) = &dx.main_dex_list {
        let class = |line: &String| {
            let name = line.trim_start_matches("./").trim_end_matches(".class");
            Type::from_internal_name(&name.replace(['.', '\\'], "/"))
        };
        layout.main_classes = input::list::read(list)?.iter().map(class).collect();
    }

    let own_file = if form == Form::Folder { &output.join("classes.dex") } else { output };
    let reading = input::Options {
        resources: form == Form::Archive,
        class_path: false,
        strict: !dx.no_strict,
        output: Some(own_file),
    };
    let inputs = read(arguments, &reading)?;
    if !dx.core_library {
        plain::refuse_core_classes(&inputs.classes)?;
    }
    let options = convert::Options {
        positions: arguments.positions.unwrap_or(Positions::Lines),
        locals: !dx.no_locals,
        ..convert::Options::default()
    };
    let mut classes = plain::convert_all(inputs.classes, &options)?;
    classes.extend(inputs.dex_classes);
    let files = layout.write(&classes)?;
    let bytes_out = form.write(output, &files, &inputs.resources)?;
    show_sizes(arguments, &classes, &files)?;
    let summary = Summary { classes: classes.len(), bytes_in: inputs.size, bytes_out };
    // Freeing it piece by piece would only delay the exit.
    std::mem::forget(classes);
    Ok(summary)
}

fn link(arguments: &Arguments, output: &Path) -> Result<Summary> {
    let reading =
        input::Options { resources: true, class_path: true, strict: false, output: Some(output) };
    let inputs = read(arguments, &reading)?;
    let (main_class, bytes_in) = (inputs.main_class(arguments.main.as_deref())?, inputs.size);
    let options = link::Options {
        keep: arguments.keep.clone(),
        why: arguments.why.clone(),
        drop_unnamed: arguments.drop_unnamed,
        verbose: arguments.verbose,
    };
    let conversion = convert::Options {
        positions: arguments.positions.unwrap_or(Positions::Important),
        ..convert::Options::default()
    };
    let progress = progress::stage("linking", None);
    let linked = link::link(inputs, main_class, &options, &conversion)?;
    let bytes = linked.package.write(&linked.classes)?;
    drop(progress);
    linked.explanations.iter().for_each(|explanation| println!("{explanation}"));
    linked.notes.iter().for_each(|note| say(format_args!("note: {note}")));
    let bytes_out = output::file(output, &bytes, output::DATA_MODE)?;
    show_sizes(arguments, &linked.classes, &[bytes])?;
    let summary = Summary { classes: linked.classes.len(), bytes_in, bytes_out };
    std::mem::forget(linked);
    Ok(summary)
}

fn show_sizes(arguments: &Arguments, classes: &[Class], files: &[Vec<u8>]) -> Result<()> {
    if arguments.sizes {
        // The output is written, so a reader that has gone away is no failure.
        _ = std::io::stdout().write_all(sizes::report(classes, files)?.as_bytes());
    }
    Ok(())
}

fn read(arguments: &Arguments, options: &input::Options) -> Result<Inputs> {
    let mut paths = arguments.inputs.clone();
    for list in &arguments.input_list {
        paths.extend(input::list::read(list)?.into_iter().map(PathBuf::from));
    }
    ensure!(!paths.is_empty(), "no input is given; see --help");
    if let Some(output) = options.output.and_then(|output| output.canonicalize().ok()) {
        // Merging into a dex file loses nothing. Replacing a jar would lose its class files.
        let is_merge = arguments.dx.dex && output.extension().is_some_and(|it| it == "dex");
        let is_input = paths.iter().any(|path| path.canonicalize().is_ok_and(|it| it == output));
        ensure!(is_merge || !is_input, "{} is both an input and the output", output.display());
    }
    let progress = progress::stage("reading", None);
    let inputs = input::read(&paths, options)?;
    drop(progress);
    ensure!(
        !inputs.classes.is_empty() || !inputs.dex_classes.is_empty(),
        "the input has no classes"
    );
    if arguments.verbose {
        inputs.classes.iter().for_each(|class| say(format_args!("read {}", class.origin)));
    }
    inputs.notes.iter().for_each(|note| say(format_args!("note: {note}")));
    Ok(inputs)
}
