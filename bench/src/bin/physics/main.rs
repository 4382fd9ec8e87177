//! The physics table: Cuelight beside rapier2d and Box2D, with the quality of each result.

mod box2d;
mod contestant;
mod lure;
mod ours;
mod quality;
mod rapier;
mod scene;

use std::process::{Command, ExitCode};

use clap::{Parser, ValueEnum};
use cuelight_bench::{figure, interleaved, median, print_table, seconds};
use peak_alloc::PeakAlloc;

use crate::{
    box2d::Box2d,
    contestant::Contestant,
    ours::Cuelight,
    quality::Quality,
    rapier::Rapier,
    scene::{Kind, Scene},
};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const TICKS: usize = 600;
/// The engines take turns of this many ticks, after each of which their quality is looked at.
const TURN: usize = 20;

type Entrant = fn(&Scene) -> Box<dyn Contestant>;
const ENTRANTS: [Entrant; 3] = [
    |scene| Box::new(Cuelight::new(scene)),
    |scene| Box::new(Rapier::new(scene)),
    |scene| Box::new(Box2d::new(scene)),
];

/// Times Cuelight beside rapier2d and Box2D. With no arguments, prints the whole table.
#[derive(Parser)]
struct Options {
    /// Only these scenes.
    scenes: Vec<Kind>,
    /// Only this many bodies.
    #[arg(long)]
    bodies: Option<usize>,
    /// How many runs, each with its own seed, to take the median of. Large scenes get one.
    #[arg(long, default_value_t = 3)]
    runs: u64,
    /// The seed of the first run.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Leaves out the peers, for profiling.
    #[arg(long)]
    alone: bool,
}

fn main() -> ExitCode {
    // This program stands in for the `cuelight` command, so that it is built the same way.
    if std::env::args().nth(1).is_some_and(|word| word == "run") {
        let mut status = ExitCode::FAILURE;
        eprint!("{}", seconds(|| status = cuelight::cli::main(&cuelight::App::plain())));
        return status;
    }
    let options = Options::parse();
    let entrants = &ENTRANTS[..if options.alone { 1 } else { ENTRANTS.len() }];
    let kinds = if options.scenes.is_empty() { Kind::value_variants() } else { &options.scenes };
    let mut rows = Vec::new();
    for &kind in kinds {
        let usual: &[usize] = match kind {
            Kind::Swarm => &[1000, 10_000, 100_000],
            Kind::Horde => &[1000, 5000, 20_000],
            Kind::Level => &[1000, 10_000],
            _ => &[10_000],
        };
        for &count in options.bodies.as_ref().map_or(usual, std::slice::from_ref) {
            eprintln!("{kind:?}, {count}");
            rows.push(scene_row(kind, count, entrants, &options));
        }
    }
    if kinds.contains(&Kind::Swarm) && !options.alone {
        let scene = Scene::new(Kind::Swarm, options.bodies.unwrap_or(10_000), options.seed);
        rows.extend([checkpoint_row(&scene), memory_row(&scene)]);
    }
    let figures = ["Scene", "Bodies", "Cuelight", "rapier", "Box2D", "Ratio", "By `run`"];
    print_table(&[&figures[..], &["Quality: Cuelight", "rapier", "Box2D"]].concat(), rows);
    ExitCode::SUCCESS
}

/// A row of the table. Its ratio is to the better peer.
fn row(name: &str, count: usize, figures: &[f64], notes: Vec<String>) -> Vec<String> {
    let ratio = figures[1..].iter().copied().reduce(f64::min).map(|peer| peer / figures[0]);
    let mut cells = vec![name.into(), count.to_string()];
    cells.extend(
        (0..ENTRANTS.len())
            .map(|index| figures.get(index).copied().map(figure).unwrap_or_default()),
    );
    cells.push(ratio.map(|ratio| format!("{ratio:.1}×")).unwrap_or_default());
    cells.extend(notes);
    cells
}

fn scene_row(kind: Kind, count: usize, entrants: &[Entrant], options: &Options) -> Vec<String> {
    let mut qualities = vec![Quality::default(); entrants.len()];
    let seeds = (options.seed..).take(if count > 50_000 { 1 } else { options.runs as usize });
    let runs = Vec::from_iter(
        seeds.map(|seed| race(&Scene::new(kind, count, seed), entrants, &mut qualities)),
    );
    let times =
        Vec::from_iter((0..entrants.len()).map(|index| median(runs.iter().map(|run| run[index]))));
    let has_file = !options.alone && kind != Kind::Horde;
    let by_command = has_file.then(|| time_command(&Scene::new(kind, count, options.seed)));
    let mut notes = vec![by_command.map(figure).unwrap_or_default()];
    notes.extend(qualities.iter().map(|quality| quality.describe(kind)));
    let name = kind.to_possible_value().expect("no kind is hidden");
    row(&format!("{}, ms", name.get_name()), count, &times, notes)
}

/// Each engine's milliseconds a tick over one run of a scene.
fn race(scene: &Scene, entrants: &[Entrant], qualities: &mut [Quality]) -> Vec<f64> {
    let mut engines = Vec::from_iter(entrants.iter().map(|enter| enter(scene)));
    let mut times = vec![0.0; engines.len()];
    for _ in 0..TICKS / TURN {
        for ((engine, time), quality) in engines.iter_mut().zip(&mut times).zip(&mut *qualities) {
            *time += seconds(|| (0..TURN).for_each(|_| engine.step())) * 1e3 / TICKS as f64;
            quality.observe(scene, &engine.motions());
        }
    }
    eprintln!("  {}", engines[0].fingerprint());
    times
}

/// The milliseconds that each tick adds to `cuelight run` on the scene as a level file.
fn time_command(scene: &Scene) -> f64 {
    let file = tempfile::Builder::new().suffix(".json").tempfile().expect("a temporary file");
    std::fs::write(&file, ours::level(scene).to_string()).expect("room for a level");
    let run = |ticks: usize| -> f64 {
        let mut command = Command::new(std::env::current_exe().expect("this program's path"));
        command.arg("run").arg(file.path()).args(["--json", "--ticks", &ticks.to_string()]);
        let message = command.output().expect("this program starts").stderr;
        let message = String::from_utf8_lossy(&message);
        message.parse().unwrap_or_else(|_| panic!("`run` failed: {message}"))
    };
    (run(TICKS) - run(0)) * 1e3 / TICKS as f64
}

fn checkpoint_row(scene: &Scene) -> Vec<String> {
    let play = |engine: &mut dyn Contestant| (0..60).for_each(|_| engine.step());
    let (mut ours, mut rapier, mut box2d) =
        (Cuelight::new(scene), Rapier::new(scene), Box2d::new(scene));
    [&mut ours as &mut dyn Contestant, &mut rapier, &mut box2d].into_iter().for_each(play);
    let times = interleaved(
        31,
        [&mut || ours.checkpoint(), &mut || rapier.checkpoint(), &mut || box2d.checkpoint()],
    );
    let mut unbroken = Cuelight::new(scene);
    play(&mut unbroken);
    let [resumed, unbroken] = [ours, unbroken].map(|mut ours| {
        play(&mut ours);
        ours.engine.hash().unwrap()
    });
    let note =
        if resumed == unbroken { "resumes to the same hash" } else { "RESUMES TO ANOTHER HASH" };
    row(
        "checkpoint, ms",
        scene.bodies.len(),
        &times.map(|time| time * 1e3),
        vec![String::new(), note.into()],
    )
}

fn memory_row(scene: &Scene) -> Vec<String> {
    let bytes = ENTRANTS.map(|enter| {
        let before = ALLOCATOR.current_usage();
        ALLOCATOR.reset_peak_usage();
        let mut engine = enter(scene);
        let foreign = (0..120).fold(0, |most, _| {
            engine.step();
            engine.foreign_bytes().max(most)
        });
        (ALLOCATOR.peak_usage() - before + foreign) as f64 / scene.bodies.len() as f64
    });
    row("peak bytes a body", scene.bodies.len(), &bytes, Vec::new())
}
