//! Single things that a player can do: a press, a click, a choice.

use std::sync::Arc;

use cuelight_sim::internal::{
    base::{Input, Name, Over, Pad, Vec2, ViewPoint, button},
    menu::Choice,
    world::World,
};

use super::{
    goal::Quest,
    play::{INTERACT, KEYS, holding, seated},
    pointer::Target,
};
use crate::engine::Engine;

/// A slider is put at no more places than this, beside its left end.
const MOST_NOTCHES: f64 = 100.0;
const WAYS_TO_AIM: u8 = 8;

/// One thing to do. It is small, and means something only beside the state that it is done in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Deed {
    Wait,
    /// A button by its place in the level's names.
    Press {
        seat: u8,
        button: u16,
    },
    /// The aiming stick, in eighths of a turn.
    Aim {
        seat: u8,
        way: u8,
    },
    Click {
        target: Target,
        at: [i16; 2],
    },
    /// Goes on from a screen that has no choices.
    GoOn,
    /// Leaves a screen.
    Back,
    Choose {
        choice: u16,
    },
    /// In hundredths of its length.
    Slide {
        choice: u16,
        along: u8,
    },
    /// One of [`words`], into a field of the screen or else for game code.
    Type {
        field: Option<u16>,
        word: u16,
    },
}

/// Deeds that are about as useful as one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// A wait or a button.
    Alone(Deed),
    Aim,
    Click(Target),
    /// All that screens and fields offer.
    Offered,
}

impl Kind {
    /// Those that may do anything in a game as it is. The pause menu is not among them.
    pub fn all_in(engine: &Engine) -> Vec<Self> {
        let (world, has_code) = (engine.world(), engine.has_code());
        let mut all = Vec::from_iter(
            (world.screen().is_some() || engine.sim().wants_text()).then_some(Self::Offered),
        );
        if world.screen().is_some_and(|(screen, _)| !(screen.live && has_code)) {
            return all;
        }
        let names = world.level().button_names().enumerate().filter(|(index, name)| {
            let is_repeated = || world.level().button_names().take(*index).any(|it| it == *name);
            let is_special =
                [button::CLICK, button::PAUSE].contains(name) || name.starts_with("window_");
            *index < KEYS
                || (has_code && !is_special && (*index < button::BUILT_IN.len() || !is_repeated()))
        });
        let seats = world.level().seats() as u8;
        let presses = names.flat_map(|(index, _)| {
            (0..seats).map(move |seat| Deed::Press { seat, button: index as u16 })
        });
        all.extend(presses.chain([Deed::Wait]).map(Self::Alone));
        all.extend(Target::all_in(engine).iter().copied().map(Self::Click));
        all.extend(has_code.then_some(Self::Aim));
        all
    }

    /// Whether it has many deeds, which most games take no notice of.
    pub fn is_doubtful(self) -> bool {
        matches!(self, Self::Aim | Self::Click(_)) && self != Self::Click(Target::Declared)
    }

    pub fn add_deeds(self, engine: &Engine, quest: &Quest, deeds: &mut Vec<Deed>) {
        let world = engine.world();
        let typing = |field| {
            (0..words(world, quest).len() as u16).map(move |word| Deed::Type { field, word })
        };
        match self {
            Self::Alone(deed) => deeds.push(deed),
            Self::Aim => {
                let ways = |seat| (0..WAYS_TO_AIM).map(move |way| Deed::Aim { seat, way });
                deeds.extend((0..world.level().seats() as u8).flat_map(ways));
            }
            Self::Click(target) => {
                deeds
                    .extend(target.places(engine).into_iter().map(|at| Deed::Click { target, at }));
            }
            Self::Offered if world.screen().is_none() => deeds.extend(typing(None)),
            Self::Offered => {
                let first = deeds.len();
                for (index, Choice { slider, field, .. }) in world.open_choices() {
                    let choice = index as u16;
                    match slider {
                        Some(slider) => {
                            let notches = (slider.max - slider.min) / slider.step.unwrap_or(1.0);
                            let notches = notches.round().clamp(1.0, MOST_NOTCHES) as u32;
                            let slide = |notch| Deed::Slide {
                                choice,
                                along: ((notch * 100 + notches / 2) / notches) as u8,
                            };
                            deeds.extend((0..=notches).map(slide));
                        }
                        None if field.is_some() => deeds.extend(typing(Some(choice))),
                        None => deeds.push(Deed::Choose { choice }),
                    }
                }
                deeds.push(if deeds.len() == first { Deed::GoOn } else { Deed::Back });
            }
        }
    }
}

impl Deed {
    pub fn kind(self) -> Kind {
        match self {
            Self::Wait | Self::Press { .. } => Kind::Alone(self),
            Self::Aim { .. } => Kind::Aim,
            Self::Click { target, .. } => Kind::Click(target),
            _ => Kind::Offered,
        }
    }

    /// Whether it is a press of a direction.
    pub fn is_step(self) -> bool {
        matches!(self, Self::Press { button: 0..4, .. })
    }

    /// The input of each of its ticks. All is to be let go of after the last.
    pub fn inputs(self, world: &World, quest: &Quest) -> impl Iterator<Item = Arc<Input>> + use<> {
        let click = || Input::holding([button::CLICK]);
        let over = |choice: u16, along| Input {
            over: Some(Over { choice: Some(choice.into()), along }),
            ..click()
        };
        let (first, rest) = match self {
            Self::Wait => (holding(0, 0), Vec::new()),
            Self::GoOn => (holding(0, INTERACT), Vec::new()),
            Self::Back => (Input::holding([button::PAUSE]).into(), Vec::new()),
            Self::Press { seat, button } if usize::from(button) < KEYS => {
                (holding(seat.into(), 1 << button), Vec::new())
            }
            Self::Press { seat, button } => {
                let held = world.level().button_names().nth(button.into()).into_iter().collect();
                (seated(seat.into(), Pad { held, ..Pad::default() }), Vec::new())
            }
            Self::Aim { seat, way } => {
                let aim = Vec2::from_angle(
                    f32::from(way) * std::f32::consts::TAU / f32::from(WAYS_TO_AIM),
                );
                (seated(seat.into(), Pad { aim: aim.into(), ..Pad::default() }), Vec::new())
            }
            // Some games act as the button comes up, where the pointer is then.
            Self::Click { at, .. } => {
                let pointer = Some(ViewPoint(at.map(f32::from).into()));
                (Input { pointer, ..click() }.into(), vec![Input { pointer, ..Input::default() }])
            }
            Self::Choose { choice } => (over(choice, None).into(), Vec::new()),
            Self::Slide { choice, along } => {
                (over(choice, Some(f32::from(along) / 100.0)).into(), Vec::new())
            }
            Self::Type { field, word } => {
                let word = words(world, quest).into_iter().nth(word.into()).unwrap_or_default();
                let known = field
                    .and_then(|it| world.screen()?.0.choices.get(usize::from(it))?.field.as_ref());
                let old =
                    known.map_or(0, |it| world.vars().get(&it.var).to_string().chars().count());
                let typed =
                    Input { text: ("\u{8}".repeat(old) + &word).into(), ..Input::default() };
                match field {
                    Some(choice) => (over(choice, None).into(), vec![typed, over(choice, None)]),
                    None => (typed.into(), Vec::new()),
                }
            }
        };
        std::iter::once(first).chain(rest.into_iter().map(Arc::new))
    }
}

/// What is worth typing: any name, the words that are sought, and those that the level waits for.
fn words(world: &World, quest: &Quest) -> Vec<Name> {
    let sought = quest.conditions().filter(|it| it.path() != "outcome").filter_map(|it| it.word());
    ["A"].into_iter().chain(sought).map(Name::from).chain(world.level().awaited_words()).collect()
}
