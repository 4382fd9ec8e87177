//! What a trace holds of one tick, and how two of those differ.

use std::collections::BTreeMap;

use crate::{
    actor::{ActorId, Stirred},
    base::Name,
    hash::{token, token_text},
    sim::Sim,
    tree::Tree,
    world::World,
};

/// How many actors are followed one by one: so many with names, so many without, and so many that
/// are removed. It bounds both the time and the bytes that a tick takes.
const FOLLOWED: usize = 128;
const MOTION: [&str; 4] = ["x", "y", "vx", "vy"];
const UNCHANGED: &str = "unchanged";

/// The bits of the numbers named in [`MOTION`].
pub(super) type Motion = [u32; 4];

/// For each of [`MOTION`], over the actors that are not followed: the sum of its bits, and the sum
/// of those times the actor's identity. Where one actor differs, the two tell which and how.
pub(super) type Crowd = [[u64; 2]; 4];

#[derive(Default)]
pub(super) struct Facts {
    pub play: Tree,
    pub game: Tree,
    /// By identity.
    pub movers: Vec<(u64, Motion)>,
    pub crowd: Crowd,
}

/// A field in which a replay differs from its recording.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Its dotted path.
    pub path: String,
    /// What was recorded, and what the replay has, if the trace can tell.
    pub values: Option<[String; 2]>,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.values {
            Some([was, is]) => write!(out, "{} was {was}, is now {is}", self.path),
            None => write!(out, "{} differs for several actors", self.path),
        }
    }
}

impl Facts {
    /// All but a Rust game's state, which costs more and is not taken on every tick.
    pub fn of(world: &World) -> Self {
        let (mut facts, actors) = (Self::default(), &world.state.actors);
        let (mut followed, mut particulars) = ([0; 3], Vec::new());
        actors.each_stirred(|Stirred { id, identity, is_removed, has_moved }| {
            let count =
                &mut followed[if is_removed { 2 } else { usize::from(actors.is_named(id)) }];
            if *count == FOLLOWED {
                if has_moved || is_removed {
                    facts.add_to_crowd(identity, motion(world, id));
                }
                return;
            }
            let own = || Tree::of(&actors.particulars(id)?).ok();
            let own = if is_removed { Some("removed".into()) } else { own() };
            *count += usize::from(has_moved || own.is_some());
            particulars.extend(own.map(|own| (token(identity), own)));
            facts.movers.extend(has_moved.then(|| (identity, motion(world, id))));
        });
        facts.play = world.play_tree();
        if let Tree::Table(parts) = &mut facts.play {
            parts.insert(0, ("actors".into(), Tree::Table(particulars).sorted()));
        }
        facts
    }

    #[inline]
    fn add_to_crowd(&mut self, identity: u64, motion: Motion) {
        for ([plain, weighted], bits) in self.crowd.iter_mut().zip(motion.map(u64::from)) {
            *plain = plain.wrapping_add(bits);
            *weighted = weighted.wrapping_add(bits.wrapping_mul(identity));
        }
    }

    /// How the facts `now`, of `sim`, differ from these.
    pub fn differences(&self, now: &Self, sim: &Sim, with_game: bool) -> Vec<Difference> {
        let mut found = Vec::new();
        self.compare_movers(now, &mut found);
        let mut add = |root: Option<&str>, old: &Tree, new: &Tree| {
            old.differences(new, &mut |path, was, is| {
                let path = root.map(String::from).into_iter().chain(path.iter().map(Tree::to_key));
                leaves(Vec::from_iter(path).join("."), was, is, &mut found);
            });
        };
        add(None, &self.play, &now.play);
        if with_game {
            add(Some("game"), &self.game, &now.game);
        }
        self.compare_crowd(now, &sim.world, &mut found);
        if !found.is_empty() {
            let names = names_by_token(&sim.world);
            found.iter_mut().for_each(|difference| difference.spell(&names, sim));
        }
        found
    }

    fn compare_movers(&self, now: &Self, found: &mut Vec<Difference>) {
        if self.movers == now.movers {
            return;
        }
        let [old, new] = [self, now].map(|facts| BTreeMap::from_iter(facts.movers.iter().copied()));
        let gone = self.movers.iter().filter(|(identity, _)| !new.contains_key(identity));
        for (identity, _) in now.movers.iter().chain(gone) {
            for field in 0..MOTION.len() {
                let [was, is] = [&old, &new].map(|movers| Some(movers.get(identity)?[field]));
                // For one that stood still, its place says it all.
                if was != is && (field < 2 || was.and(is).is_some()) {
                    found.push(Difference::in_motion(*identity, field, [was, is]));
                }
            }
        }
    }

    fn compare_crowd(&self, now: &Self, world: &World, found: &mut Vec<Difference>) {
        for field in (0..MOTION.len()).filter(|field| self.crowd[*field] != now.crowd[*field]) {
            let [plain, weighted] =
                [0, 1].map(|sum| now.crowd[field][sum].wrapping_sub(self.crowd[field][sum]));
            let culprit =
                everyone(world).find(|id| plain.wrapping_mul(world.identity(*id)) == weighted);
            let named = culprit.map(|id| {
                let is = motion(world, id)[field];
                Difference::in_motion(
                    world.identity(id),
                    field,
                    [is.wrapping_sub(plain as u32), is].map(Some),
                )
            });
            found.push(named.unwrap_or(Difference {
                path: format!("actors.*.{}", MOTION[field]),
                values: None,
            }));
        }
    }
}

impl Difference {
    fn in_motion(identity: u64, field: usize, bits: [Option<u32>; 2]) -> Self {
        let show =
            |bits: Option<u32>| bits.map_or(UNCHANGED.into(), |it| f32::from_bits(it).to_string());
        Self {
            path: format!("actors.{}.{}", token_text(identity), MOTION[field]),
            values: Some(bits.map(show)),
        }
    }

    /// Calls actors what the report does, and gives the value of what the replay has left unchanged.
    fn spell(&mut self, names: &BTreeMap<Name, Name>, sim: &Sim) {
        for text in self.values.iter_mut().flatten().chain([&mut self.path]) {
            let token = |at: usize| text.get(at..at + token_text(0).len());
            let tokens =
                text.match_indices('@').filter_map(|(at, _)| names.get_key_value(token(at)?));
            *text =
                tokens.fold(text.clone(), |text, (token, name)| text.replace(token.as_str(), name));
        }
        if let Some([_, is]) = self.values.as_mut().filter(|[_, is]| is == UNCHANGED)
            && let Some(value) = sim.probe(&self.path).ok().filter(|value| !value.is_object())
        {
            *is = value.to_string();
        }
    }
}

#[inline]
fn motion(world: &World, id: ActorId) -> Motion {
    let (actors, gone) = (&world.state.actors, [f32::NAN; 4]);
    let of = |slot| [actors.bodies.position(slot), actors.bodies.velocity(slot)];
    // Adding zero turns -0 into 0.
    let numbers = actors
        .live(id)
        .map(of)
        .map(|[at, speed]| [at.x, at.y, speed.x, speed.y].map(|it| it + 0.0));
    numbers.unwrap_or(gone).map(f32::to_bits)
}

/// Adds a difference, or where a whole table has come or gone, one for each of its entries.
fn leaves(path: String, was: Option<&Tree>, is: Option<&Tree>, found: &mut Vec<Difference>) {
    match (was, is) {
        (Some(Tree::Table(entries)), None) | (None, Some(Tree::Table(entries)))
            if !entries.is_empty() =>
        {
            for (key, value) in entries {
                leaves(
                    format!("{path}.{}", key.to_key()),
                    was.and(Some(value)),
                    is.and(Some(value)),
                    found,
                );
            }
        }
        _ => {
            let absent = if path.starts_with("game") { "absent" } else { UNCHANGED };
            let show =
                |tree: Option<&Tree>| tree.map_or(absent.into(), |tree| tree.to_json().to_string());
            found.push(Difference { values: Some([was, is].map(show)), path });
        }
    }
}

/// The actors that the level placed, removed or not, and those that play has made.
fn everyone(world: &World) -> impl Iterator<Item = ActorId> {
    (0..world.level.cast.len()).map(|slot| world.state.actors.placed(slot)).chain(world.actors())
}

fn names_by_token(world: &World) -> BTreeMap<Name, Name> {
    let name = |id| world.name(id).map_or_else(|| world.level.cast.called(id.slot()), Name::from);
    everyone(world).map(|id| (token_text(world.identity(id)), name(id))).collect()
}
