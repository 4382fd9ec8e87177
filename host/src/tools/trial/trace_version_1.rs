//! Traces of format version 1. They held all the state by its path in the report, of which places,
//! speeds, vars, the outcome and a Rust game's own state can still be held against a run.

use std::{
    collections::BTreeSet,
    io::{BufReader, Read},
};

use cuelight_sim::internal::{Sim, base::Name, trace::Difference};
use flate2::read::GzDecoder;
use serde::Deserialize;
use serde_json::Value as Json;

use super::desync::MOST_BYTES;

const MAGIC: &[u8] = b"CUELIGHT TRACE 1\n";

/// One tick: the paths not seen before, then the changes, by the index of their path.
#[derive(Deserialize)]
struct Changes {
    new_paths: Vec<Name>,
    /// How far each `f32` is from where its last change would have taken it again.
    measures: Vec<(usize, i32)>,
    /// As JSON, or `None` once it is gone.
    others: Vec<(usize, Option<Name>)>,
}

#[derive(Default)]
struct Field {
    path: Name,
    value: Option<Json>,
    bits: u32,
    last_change: u32,
}

pub(super) struct FirstVersion<'a> {
    ticks: BufReader<GzDecoder<&'a [u8]>>,
    /// The tick that it has next.
    next: u64,
    fields: Vec<Field>,
    /// Those that are compared on every tick. An actor's are only when they change.
    standing: BTreeSet<usize>,
}

impl<'a> FirstVersion<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (start, body) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (ticks, next) = (BufReader::new(GzDecoder::new(body)), u64::from_le_bytes(*start));
        Some(Self { ticks, next, fields: Vec::new(), standing: BTreeSet::new() })
    }

    pub fn differences(&mut self, sim: &Sim) -> Option<Vec<Difference>> {
        let mut moved = Vec::new();
        while self.next <= sim.world().tick() {
            let is_first = self.fields.is_empty();
            moved = self.read_tick()?;
            // Where the level places its actors is the author's business.
            moved.retain(|_| !is_first);
        }
        let game = sim.probe("game").unwrap_or_default();
        let differs = |index: &usize| {
            let Field { path, value, .. } = &self.fields[*index];
            let (was, is) = match path.strip_prefix("game.") {
                Some(inner) => (
                    value.as_ref()?,
                    game.pointer(&format!("/{}", inner.replace('.', "/")))?.clone(),
                ),
                None => (value.as_ref()?, sim.probe(path).ok()?),
            };
            // Ids, which were all this large, have changed their form.
            let is_id = was.as_u64().is_some_and(|number| number >> 32 > 0);
            let is_same = was.as_f64().map_or(*was == is, |was| Some(was) == is.as_f64());
            let values = Some([was, &is].map(Json::to_string));
            (!is_same && !is_id).then(|| Difference { path: path.to_string(), values })
        };
        Some(moved.iter().chain(&self.standing).filter_map(differs).collect())
    }

    /// Gives the places and speeds that changed.
    fn read_tick(&mut self) -> Option<Vec<usize>> {
        let changes: Changes = rmp_serde::from_read(self.ticks.by_ref().take(MOST_BYTES)).ok()?;
        self.next += 1;
        for path in changes.new_paths {
            let stands = ["vars.", "game.", "outcome"].iter().any(|part| path.starts_with(part));
            self.standing.extend(
                (stands || path.starts_with("actors.player.v")).then_some(self.fields.len()),
            );
            self.fields.push(Field { path, ..Field::default() });
        }
        for (index, json) in changes.others {
            self.fields.get_mut(index)?.value = json.and_then(|json| json.parse().ok());
        }
        for &(index, miss) in &changes.measures {
            let field = self.fields.get_mut(index)?;
            field.last_change = field.last_change.wrapping_add_signed(miss);
            field.bits = field.bits.wrapping_add(field.last_change);
            field.value = f32::from_bits(field.bits).to_string().parse().ok();
        }
        let moved = changes.measures.into_iter().map(|(index, _)| index);
        Some(moved.filter(|index| !self.standing.contains(index)).collect())
    }
}
