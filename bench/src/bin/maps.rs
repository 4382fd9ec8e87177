//! What a map costs to load, draw, step and edit: the `isles` demo at 1280×720, at two sizes.

use std::{fs, hint::black_box, path::Path};

use cuelight::{
    App, Engine,
    internal::sim::draw::DrawOptions,
    sim::base::{Cell, Input, Snapshot},
};
use cuelight_bench::{figure, interleaved, median, print_table, seconds};
use peak_alloc::PeakAlloc;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const SIDES: [u32; 2] = [500, 4096];
const ROUNDS: usize = 31;
const REPEATS: u32 = 100;

/// The demo with a map of this side, its milliseconds to load, and its peak megabytes.
fn load(side: u32) -> (Engine, f64, f64) {
    let demo = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/isles");
    let level = fs::read_to_string(demo.join("level.yaml")).unwrap();
    let level = level
        .replace("columns: 500, rows: 500", &format!("columns: {side}, rows: {side}"))
        .replace("width: 840, height: 480", "width: 1280, height: 720")
        .replace("path: ", &format!("path: {}/", demo.display()));
    let open = || App::plain().open_text(&level).unwrap().engine;
    let before = MEMORY.current_usage();
    MEMORY.reset_peak_usage();
    let time = median((0..3).map(|_| seconds(|| drop(open()))));
    let peak = MEMORY.peak_usage() - before;
    (open(), time * 1e3, peak as f64 / 1e6)
}

/// The microseconds that `work` takes on each map.
fn compare(engines: &[Engine; 2], work: impl FnMut(&mut Engine, u32) + Clone) -> [f64; 2] {
    let [mut small, mut large] = engines.clone().map(|mut engine| {
        let mut work = work.clone();
        move || (0..REPEATS).for_each(|repeat| work(&mut engine, repeat))
    });
    interleaved(ROUNDS, [&mut small, &mut large]).map(|time| time * 1e6 / f64::from(REPEATS))
}

fn main() {
    let loaded = SIDES.map(load);
    let engines = loaded.each_ref().map(|(engine, ..)| engine.clone());
    let mut snapshot = Snapshot::default();
    let mut draw = move |engine: &mut Engine, _| {
        engine.sim().snapshot(&DrawOptions::default(), &mut snapshot);
        black_box(snapshot.draws.len())
    };
    let quads = engines.clone().map(|mut engine| draw(&mut engine, 0) as f64);
    let edit = |engine: &mut Engine, repeat: u32| {
        let tile = ["sea", "sand", "rock"][repeat as usize % 3];
        engine.sim_mut().world_mut().set_tile(Cell::new(250, 250), tile);
    };
    let (pan, mut redraw) = ([["left"], ["right"]].map(Input::holding), draw.clone());
    let rows = [
        ("load, ms", loaded.each_ref().map(|&(_, time, _)| time)),
        ("peak memory, MB", loaded.each_ref().map(|&(.., peak)| peak)),
        ("quads in a frame", quads),
        ("snapshot, µs", compare(&engines, move |engine, _| _ = draw(engine, 0))),
        (
            "tick while panning, µs",
            compare(&engines, |engine, repeat| engine.step(&pan[repeat as usize % 2]).unwrap()),
        ),
        ("clone, µs", compare(&engines, |engine, _| _ = black_box(engine.clone()))),
        (
            "clone and edit a tile, µs",
            compare(&engines, |engine, repeat| edit(&mut engine.clone(), repeat)),
        ),
        (
            "edit a tile and snapshot, µs",
            compare(&engines, move |engine, repeat| {
                edit(engine, repeat);
                redraw(engine, 0);
            }),
        ),
    ];
    let row = |(name, [small, large]): (&str, [f64; 2])| {
        vec![name.into(), figure(small), figure(large), figure(large / small)]
    };
    print_table(&["", "500×500", "4096×4096", "ratio"], rows.map(row));
}
