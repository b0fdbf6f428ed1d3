//! The two plots of `docs/performance.md`, for the first target that is asked for.

use std::fs;

use anyhow::{Context, Result};
use plotters::prelude::*;
use rayon::prelude::*;

use super::Options;
use crate::cargo::Profile;
use crate::measure::{self, ClassData, Fulmar, HotSpot, Workload};
use crate::program::{self, Packer, Program};
use crate::{paths, setup, table};

const CACHE_KIB: [u32; 7] = [16, 32, 64, 128, 256, 512, 1024];
/// From little hot code to much.
const CACHE_PROGRAMS: [&str; 4] = ["Words", "Json", "Gson", "Rhino"];
/// It prints a line after each of its equal rounds.
const WARM_UP_PROGRAM: &str = "Json";
/// Told apart by people with the common kinds of colour blindness.
const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115), RGBColor(204, 121, 167)];

type Series = (String, Vec<(f64, f64)>);

pub fn cache(options: &Options) -> Result<()> {
    let usual = CACHE_PROGRAMS.map(str::to_owned);
    let filters = if options.filters.is_empty() { &usual[..] } else { &options.filters };
    let series = measure(options, filters, |workload, count| {
        let interpreted = count(&["-Xint"])?.total as f64;
        let point = |&kib: &u32| {
            let total = count(&[&format!("-Xjitcodecachesize:{kib}")])?.total;
            Ok((f64::from(kib), total as f64 / interpreted))
        };
        let points = CACHE_KIB.par_iter().with_max_len(1).map(point).collect::<Result<_>>()?;
        Ok(vec![(workload.name().to_owned(), points)])
    })?;
    let title = format!("Instructions as a share of -Xint, {}", options.arches[0]);
    let header = ["Cache".to_owned()].into_iter().chain(CACHE_KIB.map(|kib| format!("{kib} KiB")));
    let row = |(name, points): &Series| {
        [name.clone()].into_iter().chain(points.iter().map(|(_, y)| format!("{y:.2}"))).collect()
    };
    table::print(&title, &header.collect::<Vec<_>>(), series.iter().map(row).collect());
    draw("cache-size.svg", &title, "Code cache, KiB", &series)
}

pub fn warm_up(options: &Options) -> Result<()> {
    let arch = options.arches[0];
    let series = measure(options, &[WARM_UP_PROGRAM.to_owned()], |workload, count| {
        let runs = [
            ("Fulmar", count(&[])?),
            ("HotSpot C1", HotSpot::install(arch)?.count(workload, ClassData::Library)?),
            ("Fulmar -Xint", count(&["-Xint"])?),
        ];
        let series = runs.map(|(name, counts)| {
            // The first round includes start-up. The last line is a summary.
            let ends = &counts.at_output[..counts.at_output.len().saturating_sub(1)];
            let costs =
                ends.iter().zip([&0].into_iter().chain(ends)).map(|(end, start)| end - start);
            let points =
                (1..).zip(costs).map(|(round, cost)| (f64::from(round), cost as f64 / 1e6));
            (name.to_owned(), points.collect())
        });
        Ok(series.into())
    })?;
    let title = format!("Millions of instructions in each round of {WARM_UP_PROGRAM}, {arch}");
    draw("warm-up.svg", &title, "Round (the first includes start-up)", &series)
}

type Count<'a> = &'a (dyn Fn(&[&str]) -> Result<fulmar_qemu::Counts> + Sync);

/// Collects the series that `plot` makes of each program, given a way to run it with VM options.
fn measure(
    options: &Options,
    filters: &[String],
    plot: impl Fn(&Workload, Count) -> Result<Vec<Series>>,
) -> Result<Vec<Series>> {
    let programs = program::select(measure::benchmarks()?, filters)?;
    let jdk = setup::prepare(&options.arches[..1], programs.iter().flat_map(Program::needs))?;
    let (vm, packer) =
        (Fulmar::build(options.arches[0], options.build)?, Packer::build(Profile::Dev)?);
    let mut series = Vec::new();
    for workload in Workload::compile_all(&jdk, &programs)? {
        let dex = workload.pack(&packer)?;
        series.extend(plot(&workload, &|options| Ok(vm.count(&workload, &dex, options)?.counts))?);
    }
    Ok(series)
}

/// Both axes are logarithmic.
fn draw(file: &str, title: &str, x_label: &str, series: &[Series]) -> Result<()> {
    let range = |coordinate: fn(&(f64, f64)) -> f64| {
        let values = || series.iter().flat_map(|(_, points)| points).map(coordinate);
        values().reduce(f64::min).zip(values().reduce(f64::max)).context("there are no points")
    };
    let ((left, right), (bottom, top)) = (range(|point| point.0)?, range(|point| point.1)?);
    let folder = paths::project("docs/images");
    fs::create_dir_all(&folder)?;
    let file = folder.join(file);
    let area = SVGBackend::new(&file, (720, 400)).into_drawing_area();
    area.fill(&WHITE)?;
    let (x_axis, y_axis) = ((left..right).log_scale(), (bottom / 1.5..top * 1.5).log_scale());
    let mut chart = ChartBuilder::on(&area)
        .caption(title, ("sans-serif", 20))
        .margin(20)
        .x_label_area_size(44)
        .y_label_area_size(50)
        .build_cartesian_2d(x_axis.base(2.0), y_axis.base(2.0))?;
    let label = |value: &f64| ((value * 1000.0).round() / 1000.0).to_string();
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(x_label).label_style(("sans-serif", 15)).max_light_lines(0);
    mesh.x_label_formatter(&label).y_label_formatter(&label).draw()?;
    for ((name, points), colour) in series.iter().zip(COLOURS.iter().cycle()) {
        let pen = colour.stroke_width(2);
        let line = chart.draw_series(LineSeries::new(points.iter().copied(), pen))?;
        line.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], pen));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).label_font(("sans-serif", 15));
    legend.background_style(WHITE).border_style(BLACK).draw()?;
    area.present()?;
    println!("\nWrote {}", file.display());
    Ok(())
}
