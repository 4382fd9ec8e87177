//! A level's languages, and all the words of it that a player can see.

use std::collections::BTreeSet;

use super::{Level, parts::Parts};
use crate::{
    action::{Display, Effect, PICKUP},
    actor::{Component, Traits},
    base::{Name, Optional},
    dialogue::Does,
    language::Language,
    menu::options,
    text::FontId,
    vars::{Template, Value},
};

/// What the action `pickup` says of an actor with a sprite, and of one without.
pub(crate) const PICKED_UP: [&str; 2] = ["Picked up the {item}.", "Picked up an item."];

impl Level {
    /// Its `languages`, in the order given.
    pub fn languages(&self) -> &[Language] {
        &self.languages
    }

    pub(crate) fn language(&self, code: &str) -> Option<&Language> {
        self.languages.iter().find(|language| language.is_called(code))
    }

    /// Calls `visit` with each text that it can show, and the font that shows it. Some come twice.
    #[doc(hidden)]
    pub fn visit_words(&self, visit: &mut dyn FnMut(&Template, Option<&FontId>)) {
        let mut shown = BTreeSet::new();
        let mut template = |template: &Template, font: Option<&FontId>| {
            let strings = template.vars().filter(|(var, number)| !number && !template.is_raw(var));
            shown.extend(strings.map(|(var, _)| var.clone()));
            visit(template, font);
        };
        let (plain, log_font) = (Template::literal, self.hud.log.style.font.as_ref());

        self.title.iter().for_each(|title| template(&plain(title), None));
        self.hud.labels().for_each(|label| template(&label.template, label.style.font.as_ref()));
        let braces = |source: &Name| Template::braces(source).unwrap_or_else(|_| plain(source));
        for screen in self.screens.values() {
            let choices = screen.choices.iter().map(|choice| &choice.text);
            let texts =
                [&screen.title, &screen.text].into_iter().chain(choices).map(|it| plain(it));
            let choices = screen.choices.iter().flat_map(|it| [&it.template, &it.note, &it.detail]);
            let templates = choices.chain([&screen.template]).flatten().map(braces);
            texts.chain(templates).for_each(|words| template(&words, screen.font.as_ref()));
        }
        let font_of =
            |screen: &str| self.screens.get(screen).and_then(|screen| screen.font.as_ref());
        self.dialogue.speakers.keys().for_each(|name| template(&plain(name), font_of("dialogue")));
        self.dialogue.each_step(|step| match &step.does {
            Does::Say(_, words) => template(&braces(words), font_of("dialogue")),
            Does::Offer(branches) => {
                branches.iter().for_each(|it| template(&braces(&it.words), font_of("dialogue")))
            }
            _ => {}
        });
        template(&plain("Paused"), None);
        self.visit_effects(&mut |effect| match effect {
            Effect::Say(words) => template(&plain(words), log_font),
            Effect::Save { caption: Some(caption), .. } => template(&braces(caption), None),
            Effect::Display(Display::Float(words, style, _)) => {
                template(&braces(words), style.font.as_ref())
            }
            Effect::Options => {
                options::ALL.iter().for_each(|it| template(&plain(it), font_of("options")))
            }
            _ => {}
        });
        for traits in self.cast.all_traits() {
            for (_, offer) in traits.interactables() {
                template(&plain(&offer.display_text), offer.font.as_ref());
            }
            if let Some(item) = traits.sprite.as_ref().filter(|_| self.is_picked_up(traits)) {
                template(&plain(item), log_font);
            }
        }
        let lines = PICKED_UP.into_iter().flat_map(Template::braces);
        lines.for_each(|line| visit(&line, log_font));
        self.visit_strings_of(&shown, &mut |words| visit(&plain(words), None));
    }

    /// Calls `visit` with each string that the level can put in one of these vars.
    fn visit_strings_of(&self, vars: &BTreeSet<Name>, visit: &mut dyn FnMut(&str)) {
        let mut assignment = |var: &Name, value: &Value| match value {
            Value::Text(words) if vars.contains(var) => visit(words),
            _ => {}
        };
        self.vars.iter().for_each(|(var, value)| assignment(var, value));
        self.visit_effects(&mut |effect| {
            if let Effect::Set(values) = effect {
                values.iter().for_each(|(var, value)| assignment(var, value));
            }
        });
        if let Some((var, map)) = self.hover.name_var.as_ref().zip(self.map.as_ref()) {
            map.tiles().iter().for_each(|tile| assignment(var, &tile.name.clone().into()));
        }
    }

    fn visit_effects(&self, visit: &mut dyn FnMut(&Effect)) {
        let visit = std::cell::RefCell::new(visit);
        for effect in self.start.iter().chain(self.actions.0.values().flatten()) {
            effect.any(&|effect| {
                visit.borrow_mut()(effect);
                false
            });
        }
    }

    /// Whether a component of an actor runs `pickup`, or an action that does.
    fn is_picked_up(&self, traits: &Traits) -> bool {
        let runs_pickup = |effect: &Effect| matches!(effect, Effect::Run(it) if it == PICKUP);
        let picks_up = |action: &Name| match self.actions.0.get(action) {
            Some(effects) => effects.iter().any(|effect| effect.any(&runs_pickup)),
            None => action == PICKUP,
        };
        traits.components.iter().any(|component| match component {
            Component::Trigger(action) => picks_up(action),
            Component::Interactable(offer) => offer.action.iter().any(picks_up),
            _ => false,
        })
    }
}

pub(super) fn build_languages(parts: &mut Parts) -> Vec<Language> {
    let mut languages = Vec::<Language>::new();
    parts.each(|check, part| {
        check.entries("languages", &part.spec.languages, |check, code, path| {
            let read = |text: String| {
                let language = Language::read(code, &text, part.assets.level(path)?);
                language.map_err(|(line, cause)| format!("{path}:{line}: {cause}"))
            };
            if Optional::Languages.is_kept() && !languages.iter().any(|known| known.is_called(code))
            {
                let language = part.assets.text(path).and_then(read);
                languages.extend(language.map_err(|cause| check.fault_here(cause)));
            }
        });
    });
    languages
}
