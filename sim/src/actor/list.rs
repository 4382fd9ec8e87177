//! A level's `actors`, held compactly: a file may have a million, and most are much alike.

use serde::{Deserialize, Deserializer};

use super::spec::ActorSpec;
use crate::base::{Name, limits, list_of};

/// The descriptions of some actors, in order.
#[derive(Clone, Debug, Default)]
pub struct ActorList {
    rows: Vec<Row>,
    /// The names that are given, with the index of each one's actor.
    names: Vec<(usize, Name)>,
    /// The same for the ids that an editor gave.
    editor_ids: Vec<(usize, Name)>,
    /// What is left of the descriptions without their names and numbers, each once or nearly so.
    kinds: Vec<ActorSpec>,
}

#[derive(Clone, Debug)]
struct Row {
    numbers: [f32; 7],
    /// A bit for each of the numbers that is given.
    given: u8,
    kind: u32,
}

/// The keys that differ most from one actor to the next.
fn numbers_of(spec: &mut ActorSpec) -> [&mut Option<f32>; 7] {
    let ActorSpec { x, y, vx, vy, width, height, mass, .. } = spec;
    [x, y, vx, vy, width, height, mass]
}

impl ActorList {
    /// How many of the latest kinds a new actor is compared with.
    const COMPARED: usize = 16;

    /// How many there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The names that are given.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.names.iter().map(|(_, name)| name)
    }

    /// The descriptions, whole again.
    pub fn iter(&self) -> impl Iterator<Item = ActorSpec> {
        let [mut names, mut ids] = [&self.names, &self.editor_ids].map(|it| it.iter().peekable());
        self.rows.iter().enumerate().map(move |(index, row)| {
            let mut spec = self.kinds[row.kind as usize].clone();
            [spec.name, spec.editor_id] = [&mut names, &mut ids]
                .map(|given| given.next_if(|(owner, _)| *owner == index).map(|(_, it)| it.clone()));
            for (place, number) in numbers_of(&mut spec).into_iter().enumerate() {
                *number = (row.given >> place & 1 == 1).then_some(row.numbers[place]);
            }
            spec
        })
    }
}

impl Extend<ActorSpec> for ActorList {
    fn extend<I: IntoIterator<Item = ActorSpec>>(&mut self, specs: I) {
        for mut spec in specs {
            self.names.extend(spec.name.take().map(|name| (self.rows.len(), name)));
            self.editor_ids.extend(spec.editor_id.take().map(|id| (self.rows.len(), id)));
            let numbers = numbers_of(&mut spec).map(Option::take);
            let given =
                numbers.iter().rfold(0, |bits, number| bits << 1 | u8::from(number.is_some()));
            let known = (0..self.kinds.len())
                .rev()
                .take(Self::COMPARED)
                .find(|kind| self.kinds[*kind] == spec);
            let kind = known.unwrap_or_else(|| {
                self.kinds.push(spec);
                self.kinds.len() - 1
            });
            self.rows.push(Row {
                numbers: numbers.map(Option::unwrap_or_default),
                given,
                kind: kind as u32,
            });
        }
    }
}

impl<'de> Deserialize<'de> for ActorList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        list_of(deserializer, limits::ACTORS)
    }
}
