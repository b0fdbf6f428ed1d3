//! Tables that have a row for each program, and the geometric mean of each column of ratios.

use crate::measure::{Workload, geometric_mean};
use crate::table;

/// A figure for each program, where there is one.
pub type Series = Vec<Option<f64>>;

pub struct Column {
    title: String,
    values: Series,
    digits: usize,
    /// Only ratios have one.
    mean: Option<f64>,
}

impl Column {
    pub fn whole(title: &str, figures: &Series) -> Self {
        Self { title: title.to_owned(), values: figures.clone(), digits: 0, mean: None }
    }

    pub fn tenths(title: &str, figures: &Series) -> Self {
        Self { digits: 1, ..Self::whole(title, figures) }
    }

    pub fn millions(title: &str, figures: &Series) -> Self {
        Self::tenths(title, &figures.iter().map(|&figure| Some(figure? / 1e6)).collect())
    }

    pub fn ratio(title: &str, over: &Series, under: &Series) -> Self {
        let values: Series =
            over.iter().zip(under).map(|(&over, &under)| Some(over? / under?)).collect();
        let mean = geometric_mean(values.iter().copied());
        Self { title: title.to_owned(), values, digits: 3, mean }
    }
}

/// `corner` heads the programs' names. Columns that have no figure are left out.
pub fn print(title: &str, corner: &str, workloads: &[Workload], columns: &[Column]) {
    let columns: Vec<_> =
        columns.iter().filter(|it| it.values.iter().any(Option::is_some)).collect();
    let row = |name: &str, value: &dyn Fn(&Column) -> Option<f64>| {
        let cells = columns.iter().map(|column| {
            value(column).map_or(String::new(), |value| format!("{value:.0$}", column.digits))
        });
        [name.to_owned()].into_iter().chain(cells).collect()
    };
    let programs = workloads.iter().enumerate();
    let mut rows: Vec<_> =
        programs.map(|(i, it)| row(it.name(), &|column| column.values[i])).collect();
    if columns.iter().any(|column| column.mean.is_some()) {
        rows.push(row("**Geometric mean**", &|column| column.mean));
    }
    let titles = columns.iter().map(|column| column.title.as_str());
    table::print(title, &[corner].into_iter().chain(titles).collect::<Vec<_>>(), rows);
}
