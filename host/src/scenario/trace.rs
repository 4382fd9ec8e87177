//! The side file of a recording: how play changed on each tick, so that a desync has a name.
//!
//! It is [`MAGIC`], then chunks that can each be read alone: the first tick as a `u64`, the length
//! as a `u32`, and that many deflated bytes. A chunk takes over from any earlier one that has its
//! ticks, so a rewind rewrites nothing.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use cuelight_sim::internal::{Sim, trace::TraceWriter};
use flate2::{Compression, write::DeflateEncoder};

use super::tape::Tape;

pub(crate) const MAGIC: &[u8] = b"CUELIGHT TRACE 2\n";

/// A trace ends once it is this long. Past that, the scenario's hashes name an interval.
const MOST_BYTES: usize = 32 << 20;
const TICKS_A_CHUNK: u64 = 600;
/// A chunk ends sooner than that if it has grown by this much, so that no frame waits to pack it.
const BYTES_A_CHUNK: usize = 128 << 10;

/// The trace that goes with a scenario.
pub(crate) fn path_beside(scenario: &Path) -> PathBuf {
    scenario.with_extension("trace")
}

/// Writes a trace, a tick at a time.
pub(crate) struct Tracer {
    pub(super) tape: Tape,
    /// The length of the chunks that are whole.
    whole: usize,
    chunk: Option<Chunk>,
}

struct Chunk {
    writer: TraceWriter,
    ticks: std::ops::Range<u64>,
    bytes: Vec<u8>,
    /// The length of its first tick, which holds all that has changed so far.
    opening: usize,
}

impl Tracer {
    pub fn new(start: &Sim) -> Self {
        let mut tracer = Self { tape: Tape::default(), whole: MAGIC.len(), chunk: None };
        tracer.tape.push(MAGIC);
        tracer.note(start);
        tracer
    }

    pub fn note(&mut self, sim: &Sim) {
        let tick = sim.world().tick();
        let is_over = |Chunk { ticks, bytes, opening, .. }: &Chunk| {
            tick != ticks.end
                || tick - ticks.start == TICKS_A_CHUNK
                || bytes.len() > BYTES_A_CHUNK + 4 * opening
        };
        if self.chunk.as_ref().is_some_and(is_over) {
            self.whole = self.pack().len();
            self.chunk = None;
        }
        if self.whole < MOST_BYTES {
            let (writer, bytes) = Default::default();
            let chunk =
                self.chunk.get_or_insert(Chunk { writer, ticks: tick..tick, bytes, opening: 0 });
            chunk.writer.write(sim, &mut chunk.bytes);
            if chunk.ticks.is_empty() {
                chunk.opening = chunk.bytes.len();
            }
            chunk.ticks.end += 1;
        }
    }

    /// Notes a rewind to where a game now is, so that what came after is no longer read.
    pub fn go_back_to(&mut self, sim: &Sim) {
        if self.whole >= MOST_BYTES {
            // A chunk of no ticks still takes over.
            self.tape.truncate(self.whole);
            self.tape.push(&[&(sim.world().tick() + 1).to_le_bytes()[..], &[0; 4]].concat());
            self.whole = self.tape.len();
        }
        self.note(sim);
    }

    /// The whole trace so far.
    pub fn pack(&mut self) -> &[u8] {
        if let Some(Chunk { ticks, bytes, .. }) = &self.chunk {
            let mut packer = DeflateEncoder::new(Vec::new(), Compression::new(2));
            let packed = packer.write_all(bytes).and_then(|()| packer.finish());
            let packed = packed.expect("memory takes any bytes");
            self.tape.truncate(self.whole);
            self.tape.push(&ticks.start.to_le_bytes());
            self.tape.push(&(packed.len() as u32).to_le_bytes());
            self.tape.push(&packed);
        }
        self.tape.bytes()
    }
}
