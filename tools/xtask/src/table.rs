//! Markdown tables of figures.

use std::io::{self, IsTerminal};

use comfy_table::{CellAlignment, Table, presets};

/// The first column is a name, and the rest are figures. A terminal gets them aligned, and a file
/// gets them as the manual holds them.
pub fn print(title: &str, header: &[impl ToString], mut rows: Vec<Vec<String>>) {
    let header: Vec<_> = header.iter().map(ToString::to_string).collect();
    for row in &mut rows {
        row.resize(header.len(), String::new());
        row.iter_mut().for_each(group_thousands);
    }
    let format = if io::stdout().is_terminal() { aligned } else { compact };
    println!("\n{title}\n\n{}", format(&header, &rows));
}

fn aligned(header: &[String], rows: &[Vec<String>]) -> String {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header(header).add_rows(rows);
    table.column_iter_mut().skip(1).for_each(|c| c.set_cell_alignment(CellAlignment::Right));
    table.to_string()
}

fn compact(header: &[String], rows: &[Vec<String>]) -> String {
    let line = |cells: &[String]| format!("| {} |", cells.join(" | "));
    let mut lines = vec![line(header), format!("|---|{}", "--:|".repeat(header.len() - 1))];
    lines.extend(rows.iter().map(|row| line(row)));
    lines.join("\n")
}

/// Leaves a cell that is not a number as it is.
fn group_thousands(cell: &mut String) {
    if cell.parse::<f64>().is_ok() {
        let digits = cell.bytes().take_while(u8::is_ascii_digit).count();
        (1..digits.saturating_sub(2)).rev().step_by(3).for_each(|at| cell.insert(at, ','));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_only_the_whole_part_of_a_number() {
        let mut cells =
            ["999", "1000", "123456", "1234567.8912", "0.1234", "1024 KiB", ""].map(String::from);
        cells.iter_mut().for_each(group_thousands);
        assert_eq!(cells, ["999", "1,000", "123,456", "1,234,567.8912", "0.1234", "1024 KiB", ""]);
    }
}
