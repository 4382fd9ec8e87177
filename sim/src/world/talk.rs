//! Playing conversations. Each line is a screen, and its place is part of the state.

use std::sync::Arc;

use super::{
    World,
    screens::{OpenScreen, Source},
};
use crate::{
    base::{Name, limits, unknown},
    dialogue::{self, Branch, Does, Place, Step},
    menu::{Choice, Placement, Screen},
};

/// The level's screen that conversations look like.
const STYLE: &str = "dialogue";
const LETTERS_A_SECOND: f32 = 40.0;

impl World {
    /// Starts one of the level's conversations, over any screen that is open.
    pub fn talk(&mut self, conversation: &str) {
        let known = &self.level.dialogue.conversations;
        if !known.contains_key(conversation) {
            return self.note_mistake(unknown("conversation", conversation, known.keys()));
        }
        let source = Source::Talk { place: vec![0], is_due: true };
        self.push_screen(OpenScreen::new(Some(conversation.into()), source, Arc::default()));
    }

    /// Goes on from the line on top, by the choice of an index if it has any.
    pub(super) fn answer(&mut self, choice: Option<usize>) {
        let Some(OpenScreen { name: Some(name), source: Source::Talk { place, is_due }, .. }) =
            self.state.play.screens.last_mut()
        else {
            return;
        };
        let steps = self.level.dialogue.conversations.get(name).map_or(&[][..], Vec::as_slice);
        let offer = offer_at(steps, place).map(|(place, _)| place);
        match offer.zip(choice) {
            Some((offer, choice)) => *place = [&offer[..], &[choice, 0]].concat(),
            None => dialogue::pass(place),
        }
        *is_due = true;
        self.go_on_talking();
    }

    /// Runs the conversation on top, if there is one, up to its next line.
    pub(crate) fn go_on_talking(&mut self) {
        let is_due = |world: &Self| {
            let top = world.state.play.screens.last().map(|top| &top.source);
            matches!(top, Some(Source::Talk { is_due: true, .. }))
        };
        for _ in 0..limits::EFFECTS {
            if !is_due(self) || self.mistake.get().is_some() {
                return;
            }
            self.take_step();
        }
        self.note_mistake(format!(
            "`{}` goes round for ever with no line",
            self.screen_name().unwrap_or_default()
        ));
    }

    /// The screen of the line or the choices at a place, if that is what is there.
    pub(super) fn line_at(&self, conversation: &str, place: &Place) -> Option<Screen> {
        let (level, usual) = (&self.level, Screen::default());
        let steps = level.dialogue.conversations.get(conversation)?;
        let style = level.screens.get(STYLE).map_or(&usual, |style| style);
        let (typing, live) = (style.typing.or(Some(LETTERS_A_SECOND)), style.live);
        let mut screen =
            Screen { typing, live, rows: style.rows, ..Screen::default() }.styled_as(style);
        screen.placement = Placement::Bottom;
        let branches = offer_at(steps, place).map_or(&[][..], |(_, branches)| branches);
        screen.choices.extend(branches.iter().map(|Branch { words, condition, .. }| Choice {
            template: Some(words.clone()),
            shown_if: condition.clone(),
            ..Choice::default()
        }));
        let Does::Say(speaker, words) = &dialogue::step_at(steps, place)?.does else {
            return branches.iter().any(|branch| self.allows(&branch.condition)).then_some(screen);
        };
        screen.template = Some(words.clone());
        if let Some((name, speaker)) =
            speaker.as_ref().and_then(|it| level.dialogue.speakers.get_key_value(it))
        {
            (screen.title, screen.picture) = (name.clone(), speaker.portrait.clone());
            screen.color = speaker.color.or(screen.color);
        }
        Some(screen)
    }

    fn take_step(&mut self) {
        let level = self.level.clone();
        let Some(OpenScreen {
            name: Some(mut name), source: Source::Talk { mut place, .. }, ..
        }) = self.state.play.screens.pop()
        else {
            return;
        };
        let steps = level.dialogue.conversations.get(&name).map_or(&[][..], Vec::as_slice);
        let Some(step) = dialogue::next_step(steps, &mut place) else { return };
        let line = self.line_at(&name, &place);
        match &step.does {
            _ if line.is_some() => {}
            Does::Decide(branches) => {
                match branches.iter().position(|it| self.allows(&it.condition)) {
                    Some(branch) => place.extend([branch, 0]),
                    None => dialogue::pass(&mut place),
                }
            }
            Does::Jump(target) => (name, place) = destination(steps, name, target),
            _ => dialogue::pass(&mut place),
        }
        let source = Source::Talk { place, is_due: line.is_none() };
        self.push_screen(OpenScreen::new(Some(name), source, line.unwrap_or_default().into()));
        if let Does::Effect(effect) = &step.does {
            self.apply_alone(effect);
        }
    }
}

/// The choices at a place or, if a line is there, just after it.
fn offer_at<'a>(steps: &'a [Step], place: &Place) -> Option<(Place, &'a [Branch])> {
    let mut place = place.clone();
    if let Does::Say(..) = dialogue::step_at(steps, &place)?.does {
        dialogue::pass(&mut place);
    }
    match &dialogue::step_at(steps, &place)?.does {
        Does::Offer(branches) => Some((place, branches)),
        _ => None,
    }
}

/// Where a jump leads. `end` is no conversation's name, so that one has no step and closes.
fn destination(steps: &[Step], conversation: Name, target: &Name) -> (Name, Place) {
    let label = dialogue::labels(steps).remove(target);
    label.map_or_else(|| (target.clone(), vec![0]), |place| (conversation, place))
}
