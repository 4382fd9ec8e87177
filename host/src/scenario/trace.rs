//! The side file of a recording: how each field changed on each tick, so that a desync has a name.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use cuelight_sim::{
    Sim,
    base::Name,
    fields::{Field, FieldWatcher},
};
use flate2::{Compression, write::GzEncoder};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

pub(crate) const MAGIC: &[u8] = b"CUELIGHT TRACE 1\n";

/// The changes that a trace holds, so that a busy world's stays small and is quick to write.
const CHANGES_AT_FIRST: isize = 2_000_000;
const CHANGES_A_TICK: isize = 500;

/// The trace that goes with a scenario.
pub(crate) fn path_beside(scenario: &Path) -> PathBuf {
    scenario.with_extension("trace")
}

/// One tick: the paths not seen before, then the changes, by the index of their path.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Changes {
    pub new_paths: Vec<Name>,
    /// How far each measure is from where its last change would have taken it again: mostly 0.
    pub measures: Vec<(usize, i32)>,
    pub others: Vec<(usize, Option<Name>)>,
}

/// Every field's value at one tick.
#[derive(Default)]
pub(crate) struct Values(pub IndexMap<Name, Track, FxBuildHasher>);

#[derive(Default)]
pub(crate) struct Track {
    pub value: Field,
    bits: u32,
    last_change: u32,
}

impl Track {
    pub fn predicted(&self) -> u32 {
        self.bits.wrapping_add(self.last_change)
    }

    pub fn set(&mut self, value: Field) {
        if let Field::Measure(bits) = value {
            (self.last_change, self.bits) = (bits.wrapping_sub(self.bits), bits);
        }
        self.value = value;
    }
}

/// Writes a trace, a tick at a time.
pub(crate) struct Tracer {
    watcher: FieldWatcher,
    values: Values,
    out: GzEncoder<Vec<u8>>,
    /// How many more changes it may hold. A trace that ends early still serves up to there.
    allowance: isize,
}

impl Tracer {
    pub fn new(start: &Sim) -> Self {
        let header = [MAGIC, &start.world().tick().to_le_bytes()].concat();
        let out = GzEncoder::new(header, Compression::new(3));
        let mut tracer = Self {
            watcher: FieldWatcher::default(),
            values: Values::default(),
            out,
            allowance: CHANGES_AT_FIRST,
        };
        tracer.note(start);
        tracer
    }

    pub fn note(&mut self, sim: &Sim) {
        if self.allowance < 0 {
            return;
        }
        self.allowance += CHANGES_A_TICK;
        let mut changes = Changes::default();
        self.watcher.changes(sim, &mut |path, value| {
            self.allowance -= 1;
            let entry = self.values.0.entry(path.clone());
            let index = entry.index();
            let track = entry.or_insert_with(|| {
                changes.new_paths.push(path.clone());
                Track::default()
            });
            match value {
                Field::Measure(bits) => {
                    changes.measures.push((index, bits.wrapping_sub(track.predicted()) as i32))
                }
                Field::Other(json) => changes.others.push((index, Some(json.clone()))),
                Field::Absent => changes.others.push((index, None)),
            }
            track.set(value.clone());
        });
        let bytes = rmp_serde::to_vec(&changes).expect("numbers and names always encode");
        self.out.write_all(&bytes).expect("memory takes any bytes");
    }

    pub fn finish(self) -> Vec<u8> {
        self.out.finish().expect("memory takes any bytes")
    }
}
