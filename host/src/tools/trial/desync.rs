//! Holding a run against a trace, to name the tick and the fields in which it first differs.

use std::{
    fmt,
    io::{BufReader, Read},
};

use cuelight_sim::{
    Sim,
    base::Name,
    fields::{Field, FieldWatcher},
};
use flate2::read::GzDecoder;
use rustc_hash::FxBuildHasher;

use crate::scenario::trace::{Changes, MAGIC, Track, Values};

/// What one tick of a trace may expand to. A real one has a few bytes for each field that changed.
const MOST_BYTES_A_TICK: u64 = 256 << 20;

impl Values {
    fn get(&self, path: &str) -> &Field {
        self.0.get(path).map_or(&Field::Absent, |track| &track.value)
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
