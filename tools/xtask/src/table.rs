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
