//! Markdown tables, printed a row at a time as the figures come in.

use crate::measure::Cost;

/// Starts a table whose first column is text, and whose others are figures.
pub(crate) fn start(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

pub(crate) fn row(name: &str, cells: &[String]) {
    println!("| {name} | {} |", cells.join(" | "));
}

/// Starts a table for [`compare`].
pub(crate) fn start_comparison(title: &str, peer: &str, ours: &str) {
    start(title, &["", peer, "CPU", "Memory", ours, "CPU", "Memory", "Speed-up", "By CPU"]);
}

pub(crate) fn compare(name: &str, peer: Cost, ours: Cost) {
    let cells = |cost: Cost| [seconds(cost.wall), seconds(cost.cpu), megabytes(cost.memory)];
    let ratios = [ratio(peer.wall, ours.wall), ratio(peer.cpu, ours.cpu)];
    row(name, &[&cells(peer)[..], &cells(ours), &ratios].concat());
}

pub(crate) fn seconds(seconds: f64) -> String {
    format!("{seconds:.*} s", if seconds < 1.0 { 3 } else { 2 })
}

pub(crate) fn megabytes(bytes: f64) -> String {
    format!("{:.0} MB", bytes / f64::from(1 << 20))
}

/// How many times `unit` goes into `value`.
pub(crate) fn ratio(value: f64, unit: f64) -> String {
    format!("{:.1}×", value / unit)
}
