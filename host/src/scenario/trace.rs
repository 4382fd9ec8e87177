//! The side file of a recording: how each field changed on each tick, so that a desync has a name.

use std::{
    fmt,
    io::{BufReader, Read, Write},
    path::{Path, PathBuf},
};

use cuelight_sim::{
    Sim,
    base::Name,
    fields::{Field, FieldWatcher},
};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

const MAGIC: &[u8] = b"CUELIGHT TRACE 1\n";
/// What one tick of a trace may expand to. A real one has a few bytes for each field that changed.
const MOST_BYTES_A_TICK: u64 = 256 << 20;

/// The changes that a trace holds, so that a busy world's stays small and is quick to write.
const CHANGES_AT_FIRST: isize = 2_000_000;
const CHANGES_A_TICK: isize = 500;

/// The trace that goes with a scenario.
pub(super) fn path_beside(scenario: &Path) -> PathBuf {
    scenario.with_extension("trace")
}

/// One tick: the paths not seen before, then the changes, by the index of their path.
#[derive(Default, Serialize, Deserialize)]
struct Changes {
    new_paths: Vec<Name>,
    /// How far each measure is from where its last change would have taken it again: mostly 0.
    measures: Vec<(usize, i32)>,
    others: Vec<(usize, Option<Name>)>,
}

/// Every field's value at one tick.
#[derive(Default)]
struct Values(IndexMap<Name, Track, FxBuildHasher>);

#[derive(Default)]
struct Track {
    value: Field,
    bits: u32,
    last_change: u32,
}

impl Track {
    fn predicted(&self) -> u32 {
        self.bits.wrapping_add(self.last_change)
    }

    fn set(&mut self, value: Field) {
        if let Field::Measure(bits) = value {
            (self.last_change, self.bits) = (bits.wrapping_sub(self.bits), bits);
        }
        self.value = value;
    }
}

impl Values {
    fn get(&self, path: &str) -> &Field {
        self.0.get(path).map_or(&Field::Absent, |track| &track.value)
    }
}

/// Writes a trace, a tick at a time.
pub(super) struct Tracer {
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

/// The fields in which a run first left its trace.
pub(super) struct Desync {
    tick: u64,
    /// Each path with its recorded value and its value now.
    fields: Vec<(Name, Field, Field)>,
}

/// Holds a run against a trace, a tick at a time.
pub(super) struct Comparer<'a> {
    trace: BufReader<GzDecoder<&'a [u8]>>,
    /// The tick that the trace has next.
    next: u64,
    recorded: Values,
    live: Values,
    watcher: FieldWatcher,
}

impl<'a> Comparer<'a> {
    /// `None` if the bytes are no trace.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (start, body) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (recorded, live, watcher) = Default::default();
        Some(Self {
            trace: BufReader::new(GzDecoder::new(body)),
            next: u64::from_le_bytes(*start),
            recorded,
            live,
            watcher,
        })
    }

    /// How `sim` differs from the trace at its tick; `None` if it does not, or the trace is over.
    pub fn compare(&mut self, sim: &Sim) -> Option<Desync> {
        let (tick, mut touched) =
            (sim.world().tick(), indexmap::IndexSet::<Name, FxBuildHasher>::default());
        self.watcher.changes(sim, &mut |path, value| {
            self.live.0.entry(path.clone()).or_default().value = value.clone();
            touched.insert(path.clone());
        });
        while self.next <= tick {
            self.read_tick(|path| _ = touched.insert(path.clone()))?;
        }
        let differing =
            touched.into_iter().filter(|path| self.recorded.get(path) != self.live.get(path));
        let described = differing.map(|path| {
            (path.clone(), self.recorded.get(&path).clone(), self.live.get(&path).clone())
        });
        let fields: Vec<_> = described.collect();
        (self.next == tick + 1 && !fields.is_empty()).then_some(Desync { tick, fields })
    }

    fn read_tick(&mut self, mut touch: impl FnMut(&Name)) -> Option<()> {
        let changes: Changes =
            rmp_serde::from_read(self.trace.by_ref().take(MOST_BYTES_A_TICK)).ok()?;
        self.next += 1;
        self.recorded.0.extend(changes.new_paths.into_iter().map(|path| (path, Track::default())));
        // An actor that left is absent before one that came takes its name.
        for (index, json) in changes.others {
            let (path, track) = self.recorded.0.get_index_mut(index)?;
            track.set(json.map_or(Field::Absent, Field::Other));
            touch(path);
        }
        for (index, miss) in changes.measures {
            let (path, track) = self.recorded.0.get_index_mut(index)?;
            track.set(Field::Measure(track.predicted().wrapping_add_signed(miss)));
            touch(path);
        }
        Some(())
    }
}

impl Desync {
    /// Only the fields that a player would notice, such as places and vars, if there are any.
    pub fn noticeable(&self) -> Option<Self> {
        let mut fields = self.fields.clone();
        fields.retain(|(path, recorded, now)| {
            matches!((recorded, now), (Field::Measure(_), Field::Measure(_)))
                || ["vars.", "outcome", "log.", "game."].iter().any(|part| path.starts_with(part))
        });
        (!fields.is_empty()).then_some(Self { tick: self.tick, fields })
    }
}

impl fmt::Display for Desync {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 6;
        write!(out, "first differs at tick {}:", self.tick)?;
        for (path, recorded, now) in self.fields.iter().take(SHOWN) {
            write!(out, "\n    {path} was {recorded}, is now {now}")?;
        }
        match self.fields.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(out, "\n    and {more} more fields"),
        }
    }
}
