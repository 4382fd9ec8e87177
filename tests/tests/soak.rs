//! Long random play over the demos: no growth in memory, no NaN and no body in a wall.
//!
//! `SOAK_TICKS=10000000 cargo test --release --test soak -- --nocapture` is the long run.

use cuelight::sim::base::{Random, Snapshot};
use cuelight_tests::random_play::{effort, play};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// More than a full log, a floor's worth of edited tiles and the buffers of a busy tick take.
const ROOM_TO_SETTLE: usize = 256 << 10;

#[test]
fn the_demos_stay_sound_and_the_same_size() {
    let demos = cuelight_demos::all();
    let ticks = effort("SOAK_TICKS", 200_000) / demos.len() as u64;
    for demo in demos {
        let (mut engine, mut random, mut snapshot) =
            (demo.open(None).unwrap().engine, Random::new(1), Snapshot::default());
        let name = demo.name().unwrap();
        let mut heap_after_a_tenth = || {
            let watch = |engine: &cuelight::Engine| {
                assert_eq!(engine.sim().audit(), None, "{name}, tick {}", engine.tick())
            };
            play(&mut engine, &mut random, ticks / 10, watch).unwrap();
            engine.sim().snapshot(&Default::default(), &mut snapshot);
            snapshot = Snapshot::default();
            HEAP.current_usage()
        };
        let heaps = [(); 10].map(|()| heap_after_a_tenth());
        println!("{name}: {ticks} ticks; heap bytes after each tenth: {heaps:?}");
        let (early, late) = heaps.split_at(5);
        assert!(
            late.iter().all(|heap| *heap < early.iter().max().unwrap() + ROOM_TO_SETTLE),
            "{name} grows"
        );
    }
}
