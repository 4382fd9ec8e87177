//! Reading a level's dialogue files, and checking what they name.

use std::collections::{BTreeMap, BTreeSet};

use super::parts::Parts;
use crate::{
    action::{Effect, Effects},
    assets::{Kind, Scope},
    base::{Checker, Name, Optional, unknown},
    dialogue::{self, Dialogue, Does, END, Step},
};

/// Where a conversation is written: its part, its entry of `dialogue`, and its heading's line.
type Source = (usize, usize, usize);

pub(super) fn build(parts: &mut Parts, scope: &mut Scope, has_code: bool) -> Dialogue {
    let (mut dialogue, mut sources) = (Dialogue::default(), BTreeMap::<Name, Source>::new());
    parts.each(|check, part| {
        check.entries("speakers", &part.spec.speakers, |check, name, speaker| {
            let speaker = speaker.clone().unwrap_or_default();
            speaker.portrait.iter().for_each(|name| _ = check.ok("portrait", scope.sprite(name)));
            dialogue.speakers.entry(name.clone()).or_insert(speaker);
        })
    });
    let speakers = Vec::from_iter(dialogue.speakers.keys());
    for (index, part) in parts.all.iter().enumerate().filter(|_| Optional::Dialogue.is_kept()) {
        for (entry, path) in part.spec.dialogue.iter().enumerate() {
            let text = part.assets.text(path);
            let text = at_entry(parts, (index, entry), |check| {
                text.map_err(|it| check.fault_here(it)).ok()
            });
            let parsed = dialogue::parse(&text.unwrap_or_default(), &speakers);
            let parsed = parsed.map_err(|(line, cause)| fault(parts, (index, entry, line), cause));
            for (name, line, steps) in parsed.unwrap_or_default() {
                match sources.get(&name) {
                    Some((other, ..)) if *other == index => {
                        fault(parts, (index, entry, line), format!("duplicate name `{name}`"))
                    }
                    Some(_) => {}
                    None => {
                        sources.insert(name.clone(), (index, entry, line));
                        dialogue.conversations.insert(name, steps);
                    }
                }
            }
        }
    }
    scope.declare(Kind::Conversation, sources.keys().cloned());
    let started = started(parts, &dialogue);
    for (name, &(index, entry, heading)) in &sources {
        let (steps, part) = (&dialogue.conversations[name], &parts.all[index]);
        for (line, cause) in faults(steps, &dialogue, scope) {
            fault(parts, (index, entry, line), cause);
        }
        let doubt = |line, cause| part.assets.doubt(&part.spec.dialogue[entry], line, cause);
        Step::unreachable(steps)
            .into_iter()
            .for_each(|line| doubt(line, "this line cannot be reached".into()));
        // Other levels may well start one that is in a file of an include.
        if index == 0 && !has_code && !started.contains(name) {
            doubt(heading, format!("`{name}` cannot be reached: no `talk` or jump leads to it"));
        }
    }
    dialogue
}

fn at_entry<T>(
    parts: &mut Parts,
    (index, entry): (usize, usize),
    check: impl FnOnce(&mut Checker) -> T,
) -> T {
    parts.check.under(index, |it| it.under("dialogue", |it| it.under(entry, check)))
}

fn fault(parts: &mut Parts, (index, entry, line): Source, cause: String) {
    let path = &parts.all[index].spec.dialogue[entry];
    at_entry(parts, (index, entry), |check| {
        check.fault_here(format_args!("{path}:{line}: {cause}"))
    });
}

/// The jumps that lead nowhere, the labels that stand twice and the actions that are not there.
fn faults(steps: &[Step], dialogue: &Dialogue, scope: &Scope) -> Vec<(usize, String)> {
    let (labels, mut faults) = (dialogue::labels(steps), Vec::new());
    let known = || labels.keys().copied().chain(dialogue.conversations.keys());
    dialogue::visit(steps, &mut Vec::new(), &mut |place, step| {
        let is_known = |name: &Name| {
            labels.contains_key(name)
                || dialogue.conversations.contains_key(name)
                || name.eq_ignore_ascii_case(END)
        };
        let cause = match &step.does {
            Does::Jump(name) if !is_known(name) => {
                Some(unknown("label or conversation", name, known()))
            }
            Does::Label(name) if labels[name] != *place => {
                Some(format!("duplicate label `{name}`"))
            }
            Does::Effect(Effect::Run(action)) => {
                Checker::first_fault(|check| scope.refer(check, "run", Kind::Action, Some(action)))
                    .err()
            }
            _ => None,
        };
        faults.extend(cause.map(|cause| (step.line, cause)));
    });
    faults
}

/// The conversations that an effect starts or a jump leads to.
fn started<'a>(parts: &Parts<'a>, dialogue: &'a Dialogue) -> BTreeSet<&'a Name> {
    let mut names = BTreeSet::new();
    for effects in
        parts.all.iter().flat_map(|part| part.spec.actions.0.values().chain([&part.spec.start]))
    {
        Effects::visit(effects, &mut |effect| names.extend(&effect.talk));
    }
    dialogue.each_step(|step| {
        if let Does::Jump(name) = &step.does {
            names.insert(name);
        }
    });
    names
}
