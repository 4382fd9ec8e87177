//! What the benchmarks share: fair timing, and a table to print.

use cpu_time::ThreadTime;
use tabled::{builder::Builder, settings::Style};

/// The seconds of this thread's processor time that `work` takes, which other programs do not add to.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The middle value.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs the contestants in turn, so that each meets the same machine, and gives each one's median seconds.
pub fn interleaved<const N: usize>(
    rounds: usize,
    mut contestants: [&mut dyn FnMut(); N],
) -> [f64; N] {
    let times = Vec::from_iter((0..rounds).map(|_| contestants.each_mut().map(seconds)));
    std::array::from_fn(|contestant| median(times.iter().map(|round| round[contestant])))
}

/// A number to three significant figures.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

/// Prints a Markdown table.
pub fn print_table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    let mut table = Builder::from_iter(rows);
    table.insert_record(0, header.iter().copied());
    println!("{}", table.build().with(Style::markdown()));
}
