//! What there is to reach in a level, and what a tick has reached.

use super::digest::{blend, text};
use crate::{
    actor::{ActorId, Component},
    base::{Name, Rect},
    dialogue::{self, Does},
    level::Level,
    menu::Screen,
    world::{Event, Source, World},
};

/// The screens that only lend their looks.
const STYLES: [&str; 2] = ["dialogue", "options"];

/// Something that an author has made to be reached.
#[derive(Clone, Debug, PartialEq)]
pub struct Landmark {
    /// What [`World::sights`] gives for it. A screen or a line has the same in every level that has it.
    pub id: u64,
    /// What it is.
    pub kind: LandmarkKind,
    /// The name of the actor, the screen or the conversation.
    pub name: Name,
    /// The action that it runs, its title or its words.
    pub detail: Name,
}

/// The kinds of landmark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LandmarkKind {
    /// A trigger, in its box.
    Trigger(Rect),
    /// An interactable, in its box.
    Interactable(Rect),
    /// One of the level's `screens`.
    Screen,
    /// A line of dialogue, by its number in its file.
    Line(usize),
}

impl Landmark {
    /// What [`World::sights`] gives for an interactable that is offered, whether or not it is used.
    pub fn offer(&self) -> u64 {
        !self.id
    }
}

/// One stay in a level. An actor's id means something only beside the stay that it is from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stay {
    /// A hash of the level's path, however that is spelt.
    pub room: u64,
    stamp: u32,
}

impl Stay {
    fn landmark(self, actor: ActorId) -> Option<u64> {
        (actor.stamp() == self.stamp).then(|| blend(self.room, actor.slot().into()))
    }
}

impl Level {
    /// Its triggers, interactables, screens and lines of dialogue, where it is the room of an id.
    #[doc(hidden)]
    pub fn landmarks(&self, room: u64) -> Vec<Landmark> {
        let mut all = Vec::new();
        for slot in 0..self.cast.len() {
            let (body, traits) = self.cast.actor(slot);
            let place = Rect::centred(body.position, body.size);
            let first = traits.components.iter().find_map(|component| match component {
                Component::Interactable(it) => {
                    Some((LandmarkKind::Interactable(place), it.action.clone()))
                }
                Component::Trigger(action) => {
                    Some((LandmarkKind::Trigger(place), Some(action.clone())))
                }
                _ => None,
            });
            all.extend(first.map(|(kind, action)| Landmark {
                id: blend(room, slot.into()),
                kind,
                name: self.cast.called(slot),
                detail: action.unwrap_or_default(),
            }));
        }
        for (name, screen) in
            self.screens.iter().filter(|(name, _)| !STYLES.contains(&name.as_str()))
        {
            let (id, detail) = (screen_id(name, screen), screen.title.clone());
            all.push(Landmark { id, kind: LandmarkKind::Screen, name: name.clone(), detail });
        }
        for (name, steps) in &self.dialogue.conversations {
            dialogue::visit(steps, &mut Vec::new(), &mut |_, step| {
                if let Does::Say(_, words) = &step.does {
                    let (id, kind) =
                        (line_id(name, step.line, words), LandmarkKind::Line(step.line));
                    all.push(Landmark { id, kind, name: name.clone(), detail: words.clone() });
                }
            });
        }
        all
    }
}

impl World {
    pub(super) fn room_id(&self) -> u64 {
        text(&self.key_of(self.state.play.level.as_deref().unwrap_or_default(), &self.level))
    }

    /// The present stay. `known` saves working it out, if it is still that one.
    #[doc(hidden)]
    #[inline]
    pub fn stay(&self, known: Option<Stay>) -> Stay {
        let stamp = self.state.actors.placed(0).stamp();
        known.filter(|it| it.stamp == stamp).unwrap_or_else(|| Stay { room: self.room_id(), stamp })
    }

    /// Tells `see` the id of each landmark that the last tick reached, given the stays in which
    /// that began and ended.
    #[doc(hidden)]
    pub fn sights(&self, [before, now]: [Stay; 2], mut see: impl FnMut(u64)) {
        for event in self.recent_events() {
            if let Event::Action { actor, .. } | Event::Interacted { actor, .. } = event {
                now.landmark(*actor).or(before.landmark(*actor)).into_iter().for_each(&mut see);
            }
        }
        let offers = self.seated().filter_map(|player| now.landmark(self.popup_of(player)?.actor));
        offers.for_each(|id| see(!id));
        self.open_landmark().into_iter().for_each(see);
    }

    fn open_landmark(&self) -> Option<u64> {
        let top = self.state.play.screens.last()?;
        let name = top.name.as_ref()?;
        let Source::Talk { place, .. } = &top.source else {
            return Some(screen_id(name, self.level.screens.get(name)?));
        };
        match dialogue::step_at(self.level.dialogue.conversations.get(name)?, place)? {
            dialogue::Step { line, does: Does::Say(_, words) } => Some(line_id(name, *line, words)),
            _ => None,
        }
    }
}

fn screen_id(name: &str, screen: &Screen) -> u64 {
    let choices = screen.choices.iter().map(|choice| choice.text.as_str());
    let words = [name, &screen.title, &screen.text, screen.template.as_deref().unwrap_or_default()];
    words.into_iter().chain(choices).map(text).fold(0, blend)
}

fn line_id(conversation: &str, line: usize, words: &str) -> u64 {
    blend(blend(text(conversation), line as u64), text(words))
}
