//! Loading LDtk projects as playable levels, beside the `ldtk2` crate's bare parse of their text.

use std::{fs, hint::black_box, path::PathBuf};

use clap::Parser;
use cuelight::App;
use cuelight_bench::{figure, interleaved, print_table};

#[derive(Parser)]
struct Flags {
    /// Projects that LDtk has saved
    #[arg(required = true)]
    projects: Vec<PathBuf>,
}

fn main() {
    let row = |path: PathBuf| {
        let open = || App::plain().open(Some(&path)).unwrap().engine;
        let parse = || ldtk2::Ldtk::from_str(fs::read_to_string(&path).unwrap());
        let (mut first, mut peer) = (|| drop(black_box(open())), || drop(black_box(parse())));
        let mut all = || open().check_exits().unwrap();
        let [first, all, peer] = interleaved(21, [&mut first, &mut all, &mut peer]);
        let name = path.file_name().unwrap().display().to_string();
        let size = (fs::metadata(&path).unwrap().len() / 1000).to_string();
        let times = [first * 1e3, all * 1e3, peer * 1e3, peer / first].map(figure);
        let shown = if parse().is_ok() { 4 } else { 2 };
        let mut row = Vec::from_iter([name, size].into_iter().chain(times.into_iter().take(shown)));
        row.resize(6, "refused".into());
        row
    };
    let heads =
        ["Project", "kB", "First level, ms", "With all it leads to, ms", "ldtk2, ms", "Ratio"];
    print_table(&heads, Flags::parse().projects.into_iter().map(row));
}
