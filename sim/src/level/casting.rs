//! Making the actors that a level starts with.

use super::parts::Parts;
use crate::{
    actor::{ActorId, ActorSpec, Blueprint, Cast, Component, Drafter, Label, Player},
    assets::{Kind, Scope},
    base::{Checker, Name, PLAYERS, Vec2, limits},
    map::TileMap,
    physics::{Body, Physics},
};

struct Builder<'a, 'b> {
    cast: Cast,
    drafter: Drafter,
    plain: Blueprint,
    /// Which seats have a player.
    is_seated: [bool; 4],
    /// Where the map marks the start of each.
    marks: [Option<Vec2>; 4],
    scope: &'a mut Scope<'b>,
}

/// The level's own `actors` come first, so that the one at index N is `#N`.
pub(super) fn build(
    parts: &mut Parts,
    scope: &mut Scope,
    map: Option<&TileMap>,
    area: Vec2,
) -> Cast {
    let cast = Cast::default();
    let is_seated = std::array::from_fn(|seat| {
        let said = parts.all.iter().find_map(|part| part.spec.player_in(seat));
        said.map_or(seat == 0, |player| player.is_some())
    });
    let (drafter, plain, marks) = Default::default();
    let mut builder = Builder { cast, drafter, plain, is_seated, marks, scope };
    // What counts least goes first, to be built upon and replaced.
    for (index, part) in parts.all.iter().enumerate().rev() {
        parts.check.under(index, |check| {
            check.entries("prefabs", &part.spec.prefabs, |check, name, spec| {
                builder.add_prefab(name, spec, check)
            });
        });
    }
    builder.cast.reserve(
        parts.all.iter().map(|part| part.spec.actors.len()).sum::<usize>() + PLAYERS.len(),
    );
    parts.each(|check, part| {
        check.each("actors", part.spec.actors.iter(), |check, spec| {
            builder.add_actor(&spec, part.imported.is_some(), check)
        });
    });
    parts.first(
        "map",
        |spec| spec.map.as_ref(),
        |check, _, _| {
            check
                .under("legend", |check| map.iter().for_each(|map| builder.add_placed(map, check)));
        },
    );
    let start = map.and_then(|map| Some(map.centre_of(map.start()?))).unwrap_or(area * 0.5);
    for seat in (0..PLAYERS.len()).filter(|seat| is_seated[*seat]) {
        builder.add_player(parts, seat, start);
    }
    builder.cast.finish();
    builder.cast
}

/// Notes each component that names an actor which `actor` refuses, or an endless chain of holders.
pub(super) fn check_names(
    parts: &mut Parts,
    cast: &Cast,
    actor: &dyn Fn(&Name) -> Result<(), String>,
) {
    let check_name = |name: &Name| {
        let mut holders = std::iter::successors(cast.slot_of(name), |slot| cast.holder_of(*slot));
        let most = limits::NESTING - 1;
        holders.nth(most).map_or_else(
            || actor(name),
            |_| Err(format!("`{name}` is attached to itself, or more than {most} deep")),
        )
    };
    // There may be a million actors, so they are gone through only to tell where a fault is.
    let components = cast.all_traits().flat_map(|traits| &traits.components);
    if components.filter_map(Component::named_actor).all(|name| check_name(name).is_ok()) {
        return;
    }
    let check_spec = |check: &mut Checker, spec: &ActorSpec| {
        check.each("components", spec.components.iter().flatten(), |check, component| {
            component.to.iter().for_each(|name| _ = check.ok("to", check_name(name)));
        });
    };
    parts.each(|check, part| {
        check.entries("prefabs", &part.spec.prefabs, |check, _, spec| check_spec(check, spec));
        check.each("actors", part.spec.actors.iter(), |check, spec| check_spec(check, &spec));
        for (seat, name) in PLAYERS.into_iter().enumerate() {
            if let Some(Some(player)) = part.spec.player_in(seat) {
                check.under(name, |check| check_spec(check, player));
            }
        }
    });
}

impl Builder<'_, '_> {
    fn draft(&mut self, spec: &ActorSpec, check: &mut Checker) -> Blueprint {
        spec.refuse_player_keys(check);
        self.scope.refer(check, "prefab", Kind::Prefab, spec.prefab.as_ref());
        let base = spec.prefab.as_ref().and_then(|name| self.cast.prefabs.get(name));
        self.drafter.draft(spec, base.unwrap_or(&self.plain), check, self.scope)
    }

    fn add_prefab(&mut self, name: &Name, spec: &ActorSpec, check: &mut Checker) {
        let blueprint = self.draft(spec, check);
        if let Some(base) = spec
            .prefab
            .as_ref()
            .filter(|base| check.is_clean() && !self.cast.prefabs.contains_key(*base))
        {
            check.fault(
                "prefab",
                format_args!("`{base}` must stand before the prefabs that build on it"),
            );
        }
        for (key, given) in
            [("name", spec.name.is_some()), ("x", spec.x.is_some()), ("y", spec.y.is_some())]
        {
            if given {
                check.fault(
                    key,
                    format_args!("a prefab takes no `{key}`; each actor made from it has its own"),
                );
            }
        }
        self.cast.prefabs.insert(name.clone(), blueprint);
    }

    /// The seat of the level's player of a name.
    fn seat_of(&self, name: &str) -> Option<usize> {
        PLAYERS.iter().position(|player| *player == name).filter(|seat| self.is_seated[*seat])
    }

    fn add_actor(&mut self, spec: &ActorSpec, is_drawn: bool, check: &mut Checker) {
        let place = check.required("x", spec.x).zip(check.required("y", spec.y));
        if let Some(seat) = spec.name.as_ref().and_then(|name| self.seat_of(name)) {
            let name = PLAYERS[seat];
            self.marks[seat] = place.map(Vec2::from);
            if !is_drawn {
                check.fault(
                    "name",
                    format_args!(
                        "duplicate name `{name}`: describe the player under the key `{name}`"
                    ),
                );
            }
            return;
        }
        let blueprint = self.draft(spec, check);
        let ActorSpec { editor_id, name, prefab, .. } = spec;
        let label =
            Label { editor_id: editor_id.as_ref(), name: name.as_ref(), prefab: prefab.as_ref() };
        self.place(label, blueprint, check);
    }

    /// Makes the actors that the map's legend asks for, up to the first that is at fault.
    fn add_placed(&mut self, map: &TileMap, check: &mut Checker) {
        for placement in map.placements() {
            if let Some(seat) = self.seat_of(&placement.actor) {
                self.marks[seat] = Some(map.centre_of(placement.cell));
                continue;
            }
            let placed = check.under(&placement.key, |check| {
                self.scope.refer(check, "actor", Kind::Prefab, Some(&placement.actor));
                let mut blueprint = self.cast.prefabs.get(&placement.actor)?.clone();
                blueprint.body.position = map.centre_of(placement.cell);
                self.place(
                    Label { prefab: Some(&placement.actor), ..Label::default() },
                    blueprint,
                    check,
                )
            });
            if placed.is_none() {
                break;
            }
        }
    }

    /// Each file's `player` adds to those that count less, key by key.
    fn add_player(&mut self, parts: &mut Parts, seat: usize, start: Vec2) {
        let (key, position) = (PLAYERS[seat], self.marks[seat].unwrap_or(start));
        let body = Body { position, physics: Physics::Dynamic, ..self.plain.body };
        let mut blueprint = Blueprint { body, is_player: true, ..self.plain.clone() };
        let mut player = Player::default();
        for (index, part) in parts.all.iter().enumerate().rev() {
            let Some(Some(spec)) = part.spec.player_in(seat) else { continue };
            parts.check.under(index, |check| {
                check.under(key, |check| {
                    if let Some(name) = spec.name.as_ref().filter(|name| *name != key) {
                        check.fault(
                            "name",
                            format_args!("the player is named `{key}`, not `{name}`"),
                        );
                    }
                    if spec.prefab.is_some() {
                        check.fault(
                            "prefab",
                            "the player takes no `prefab`; share its keys through `include`",
                        );
                    }
                    blueprint = self.drafter.draft(spec, &blueprint, check, self.scope);
                    player.configure(spec, check);
                })
            });
        }
        blueprint.body.active &= !player.drop_in;
        let label = Label { name: Some(&key.into()), ..Label::default() };
        let slot = parts.check.under(0, |check| self.place(label, blueprint, check));
        self.cast.players.resize(seat, None);
        self.cast.players.push(slot.map(|slot| Player { id: ActorId::new(slot, 0), ..player }));
    }

    fn place(&mut self, label: Label, blueprint: Blueprint, check: &mut Checker) -> Option<u32> {
        check.ok("name", self.cast.add(label, blueprint.body, blueprint.traits))
    }
}
