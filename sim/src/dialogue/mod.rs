//! Conversations, from the plain text that a writer types.

mod parse;
mod reach;

use std::collections::BTreeMap;

pub(crate) use parse::parse;
use serde::Deserialize;

use crate::{
    action::{Condition, Effect},
    base::{Color, Name},
};

/// An entry of a level's `speakers`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SpeakerSpec {
    /// The sprite that stands beside its lines.
    pub portrait: Option<Name>,
    /// The colour of its name.
    pub color: Option<Color>,
}

/// A level's conversations, and who speaks in them.
#[derive(Debug, Default)]
pub(crate) struct Dialogue {
    pub conversations: BTreeMap<Name, Vec<Step>>,
    pub speakers: BTreeMap<Name, SpeakerSpec>,
}

#[derive(Debug)]
pub(crate) struct Step {
    /// In its file, from 1.
    pub line: usize,
    pub does: Does,
}

#[derive(Debug)]
pub(crate) enum Does {
    /// A speaker, unless it is narration, and a template.
    Say(Option<Name>, Name),
    /// Offers those whose conditions hold.
    Offer(Vec<Branch>),
    /// Takes the first whose condition holds.
    Decide(Vec<Branch>),
    Effect(Effect),
    Label(Name),
    /// To a label of this conversation, else to a conversation, else out.
    Jump(Name),
}

#[derive(Debug)]
pub(crate) struct Branch {
    /// A choice's template.
    pub words: Name,
    pub condition: Option<Condition>,
    pub steps: Vec<Step>,
}

/// A step's index, after the indexes of the step and the branch of each block that it is in. An
/// edit elsewhere in the conversation leaves it right.
pub(crate) type Place = Vec<usize>;

/// What `-> end` names.
pub(crate) const END: &str = "end";

impl Does {
    fn branches(&self) -> &[Branch] {
        match self {
            Self::Offer(branches) | Self::Decide(branches) => branches,
            _ => &[],
        }
    }
}

/// The step at a place, if there is one.
pub(crate) fn step_at<'a>(steps: &'a [Step], place: &[usize]) -> Option<&'a Step> {
    match *place {
        [index] => steps.get(index),
        [index, branch, ref rest @ ..] => {
            step_at(&steps.get(index)?.does.branches().get(branch)?.steps, rest)
        }
        [] => None,
    }
}

/// The first step at or after a place, leaving each block that has run out.
pub(crate) fn next_step<'a>(steps: &'a [Step], place: &mut Place) -> Option<&'a Step> {
    loop {
        if let Some(step) = step_at(steps, place) {
            return Some(step);
        }
        place.truncate(place.len().checked_sub(2)?);
        pass(place);
    }
}

/// Moves a place on by one step.
pub(crate) fn pass(place: &mut Place) {
    place.last_mut().into_iter().for_each(|index| *index = index.saturating_add(1));
}

/// Visits every step with its place, in the order written.
pub(crate) fn visit<'a>(
    steps: &'a [Step],
    place: &mut Place,
    each: &mut impl FnMut(&Place, &'a Step),
) {
    for (index, step) in steps.iter().enumerate() {
        place.push(index);
        each(place, step);
        for (number, branch) in step.does.branches().iter().enumerate() {
            place.push(number);
            visit(&branch.steps, place, each);
            place.pop();
        }
        place.pop();
    }
}

/// The place of each label.
pub(crate) fn labels(steps: &[Step]) -> BTreeMap<&Name, Place> {
    let mut labels = BTreeMap::new();
    visit(steps, &mut Vec::new(), &mut |place, step| {
        if let Does::Label(name) = &step.does {
            labels.entry(name).or_insert_with(|| place.clone());
        }
    });
    labels
}

impl Dialogue {
    /// Every step of every conversation.
    pub fn each_step<'a>(&'a self, mut each: impl FnMut(&'a Step)) {
        for steps in self.conversations.values() {
            visit(steps, &mut Vec::new(), &mut |_, step| each(step));
        }
    }
}
