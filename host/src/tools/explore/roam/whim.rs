//! What a player might hold next, and for how long.

use cuelight_sim::internal::{
    base::{Pad, Random, Vec2, button, vec2},
    control::Control,
    world::World,
};

use crate::tools::explore::play::{
    DOWN, JUMP, Keys, LEFT, Move, RIGHT, UP, holding, keys_in, pad, seated,
};

const DIRECTIONS: [Keys; 4] = [LEFT, RIGHT, UP, DOWN];

/// A move of a seat's player that suits its control. Now and then the others move as well.
pub(super) fn whim(world: &World, seat: usize, has_code: bool, random: &mut Random) -> Move {
    let (keys, ticks) = keys(world, seat, random);
    let (is_analogue, is_joint) = (
        random.chance(if has_code { 0.2 } else { 0.03 }),
        world.level().seats() > 1 && random.chance(0.3),
    );
    if !is_analogue && !is_joint {
        return Move { input: holding(seat, keys), ticks };
    }
    let own =
        if is_analogue { flourish(world, seat, pad(keys), has_code, random) } else { pad(keys) };
    let mut input = seated(seat, own);
    for other in (0..world.level().seats()).filter(|other| is_joint && *other != seat) {
        let keys = if random.chance(0.5) { keys } else { self::keys(world, other, random).0 };
        std::sync::Arc::make_mut(&mut input).set_pad(other, pad(keys));
    }
    Move { input, ticks }
}

fn keys(world: &World, seat: usize, random: &mut Random) -> (Keys, u32) {
    let id = world.player_in(seat);
    let last = keys_in(world.controls_of(id).unwrap_or(world.controls()));
    let pick = |random: &mut Random, options: &[Keys]| random.pick(options).copied().unwrap_or(0);
    let keys = match world.settings_of(id).map(|player| (player.steering, player.pilot)) {
        _ if random.chance(0.03) => return (0, random.range(10..=150)),
        Some((steering, _)) if steering.control == Control::Turn => {
            pick(random, &[UP, UP, UP, LEFT, RIGHT, UP | LEFT, UP | RIGHT, DOWN])
        }
        Some((steering, pilot)) if steering.control == Control::Platformer => {
            if random.chance(if pilot.is_climbing() { 0.6 } else { 0.08 }) {
                pick(random, &[UP, UP, UP | (last & (LEFT | RIGHT)), DOWN, DOWN | (JUMP & !last)])
            } else {
                let keeps_on = random.chance(0.55);
                let way = if keeps_on {
                    last & (LEFT | RIGHT)
                } else {
                    pick(random, &[LEFT, RIGHT, LEFT, RIGHT, 0])
                };
                // A jump needs a fresh press, and reaches its height only while held.
                let (is_aloft, leaps_again) =
                    (!world.on_ground(id), steering.air_jumps > 0 || steering.wall_jump.is_some());
                if is_aloft && leaps_again && last & JUMP != 0 && random.chance(0.6) {
                    return (way, 1);
                }
                let jumps = if last & JUMP == 0 {
                    random.chance(if is_aloft && leaps_again { 0.8 } else { 0.5 })
                } else {
                    is_aloft && random.chance(0.7)
                };
                way | if jumps { JUMP } else { 0 }
            }
        }
        Some((steering, _)) if steering.control == Control::TopDown && random.chance(0.8) => {
            pick(random, &DIRECTIONS)
        }
        Some((steering, _)) if steering.control == Control::TopDown => {
            pick(random, &[LEFT, RIGHT]) | pick(random, &[UP, DOWN])
        }
        // Game code steers, in ways unknown.
        _ => pick(random, &[LEFT, RIGHT, 0]) | pick(random, &[UP, DOWN, JUMP, 0, 0]),
    };
    let is_leap = keys & !last & JUMP != 0 && random.chance(0.6);
    let longest = pick(random, &[4, 12, 24, 48]).into();
    (keys, random.range(if is_leap { 12..=40 } else { 1..=longest }))
}

/// The same pad with its sticks and triggers in use, and any of a game's own buttons.
fn flourish(world: &World, seat: usize, mut pad: Pad, has_code: bool, random: &mut Random) -> Pad {
    let tilt = |random: &mut Random| vec2(random.range(-1.0..1.0), random.range(-1.0..1.0));
    if !has_code || random.chance(0.4) {
        pad = Pad { stick: tilt(random).into(), ..Pad::default() };
    }
    if random.chance(0.6) {
        let actors = Vec::from_iter(
            world.actors().take(256).filter(|actor| world.seat_of(*actor).is_none()),
        );
        let to = |actor| Some(world.position(actor)? - world.position(world.player_in(seat))?);
        let way = random.pick(&actors).copied().filter(|_| random.chance(0.6)).and_then(to);
        pad.aim = way.unwrap_or_else(|| tilt(random)).normalize_or_zero().into();
    }
    if has_code && random.chance(0.3) {
        pad.triggers = (tilt(random) * 2.0 + 1.0).max(Vec2::ZERO).into();
    }
    let own = world
        .level()
        .button_names()
        .filter(|name| !button::BUILT_IN.contains(name) && !name.starts_with("window_"));
    let own = Vec::from_iter(own.chain([button::JUMP, button::INTERACT]));
    random
        .pick(&own)
        .filter(|_| has_code && random.chance(0.6))
        .inspect(|name| pad.held.insert(**name));
    pad
}
