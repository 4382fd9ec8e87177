//! Holding a run against a trace, to name the tick and the fields in which it first differs.

use std::{collections::VecDeque, fmt, io::Read};

use cuelight_sim::internal::{
    Sim,
    trace::{Difference, TraceReader},
};
use flate2::read::DeflateDecoder;

use super::trace_version_1::FirstVersion;
use crate::scenario::trace::MAGIC;

/// What one chunk of a trace may expand to.
pub(super) const MOST_BYTES: u64 = 256 << 20;

/// The fields in which a run first left its trace.
pub(super) struct Desync {
    pub tick: u64,
    fields: Vec<Difference>,
}

/// Holds a run against a trace, a tick at a time, until the two differ.
pub(super) struct Comparer<'a> {
    trace: Option<Trace<'a>>,
    pub desync: Option<Desync>,
}

enum Trace<'a> {
    First(Box<FirstVersion<'a>>),
    Current(Box<Chunks<'a>>),
}

struct Chunks<'a> {
    /// Those not yet begun, each with its first tick.
    rest: VecDeque<(u64, &'a [u8])>,
    reader: TraceReader,
    /// The tick that the reader has next.
    next: u64,
}

impl<'a> Comparer<'a> {
    /// Bytes that are no trace differ from nothing.
    pub fn new(bytes: &'a [u8]) -> Self {
        let first = || FirstVersion::new(bytes).map(|trace| Trace::First(trace.into()));
        let current =
            bytes.strip_prefix(MAGIC).map(|body| Trace::Current(Chunks::new(body).into()));
        Self { trace: current.or_else(first), desync: None }
    }

    /// Whether an earlier Cuelight wrote the trace, whose hashes were of another kind.
    pub fn is_outdated(&self) -> bool {
        matches!(self.trace, Some(Trace::First(_)))
    }

    pub fn compare(&mut self, sim: &Sim) {
        let fields = match self.trace.as_mut().filter(|_| self.desync.is_none()) {
            Some(Trace::First(trace)) => trace.differences(sim),
            Some(Trace::Current(chunks)) => chunks.differences(sim),
            None => None,
        };
        if let Some(fields) = fields.filter(|fields| !fields.is_empty()) {
            self.desync = Some(Desync { tick: sim.world().tick(), fields });
        }
    }
}

impl<'a> Chunks<'a> {
    fn new(mut body: &'a [u8]) -> Self {
        let mut next = || {
            let (first, rest) = body.split_first_chunk()?;
            let (length, rest) = rest.split_first_chunk()?;
            let packed;
            (packed, body) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            Some((u64::from_le_bytes(*first), packed))
        };
        let mut rest = VecDeque::new();
        while let Some((first, packed)) = next() {
            rest.truncate(rest.partition_point(|(earlier, _)| *earlier < first));
            rest.push_back((first, packed));
        }
        Self { rest, reader: TraceReader::new(Vec::new()), next: 0 }
    }

    fn differences(&mut self, sim: &Sim) -> Option<Vec<Difference>> {
        let tick = sim.world().tick();
        let begun = self.rest.partition_point(|(first, _)| *first <= tick);
        if let Some((first, packed)) = self.rest.drain(..begun).next_back() {
            let mut bytes = Vec::new();
            // What can be read of a damaged chunk still serves.
            DeflateDecoder::new(packed).take(MOST_BYTES).read_to_end(&mut bytes).ok();
            (self.reader, self.next) = (TraceReader::new(bytes), first);
        }
        while self.next <= tick {
            self.reader.advance()?;
            self.next += 1;
        }
        let differences = self.reader.differences(sim);
        if differences.is_none() {
            // It is the trace of other inputs, and says nothing of these.
            *self = Self::new(&[]);
        }
        differences
    }
}

impl fmt::Display for Desync {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 6;
        write!(out, "first differs at tick {}:", self.tick)?;
        self.fields.iter().take(SHOWN).try_for_each(|field| write!(out, "\n    {field}"))?;
        match self.fields.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(out, "\n    and {more} more fields"),
        }
    }
}
