//! Markdown tables of figures.

use comfy_table::{CellAlignment, Table, presets};

/// The first column is a name, and the rest are figures.
pub fn print(title: &str, header: &[impl ToString], rows: Vec<Vec<String>>) {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header(header.iter().map(ToString::to_string)).add_rows(rows);
    table.column_iter_mut().skip(1).for_each(|c| c.set_cell_alignment(CellAlignment::Right));
    println!("\n{title}\n\n{table}");
}

/// `None` if there are no values, or one is missing.
pub fn geometric_mean(values: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    let logarithms: Vec<f64> = values.into_iter().map(|v| v.map(f64::ln)).collect::<Option<_>>()?;
    let count = logarithms.len() as f64;
    (count > 0.0).then(|| (logarithms.iter().sum::<f64>() / count).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_needs_every_value() {
        assert!((geometric_mean([Some(2.0), Some(8.0)]).unwrap() - 4.0).abs() < 1e-12);
        assert_eq!(geometric_mean([Some(2.0), None]), None);
        assert_eq!(geometric_mean([]), None);
    }
}
