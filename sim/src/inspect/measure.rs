//! Each var and each field of a game's state by its path, for learning what it is.

use std::collections::BTreeSet;

use crate::{sim::Sim, tree::Tree};

/// A var or a field at one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    /// As in the report, with `*` for the items of a list, of which the last is measured.
    pub path: String,
    /// A hash of its value.
    pub digest: u64,
    /// A number's value; the length of a list, a table or a string; else how many values it holds.
    pub size: f64,
    /// What it is.
    pub shape: Shape,
}

/// What a measured value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A number.
    Number,
    /// A list, or a string as a list of letters.
    List {
        /// How many items there are up to the last that is not zero or none.
        filled: usize,
        /// Whether it could be a set of small things: no item stands twice, or has many parts.
        is_set: bool,
    },
    /// A struct, whose fields are measured too.
    Record,
    /// Anything else.
    Other,
}

impl Sim {
    /// The vars, and the fields of a game's state that are play.
    pub fn measure(&self) -> Vec<Measure> {
        let mut all = Vec::new();
        for (name, value) in self.world.vars().iter() {
            measure(format!("vars.{name}"), &Tree::of(value).unwrap_or_default(), 0, &mut all);
        }
        measure("game".into(), &self.game_tree().unwrap_or_default(), 0, &mut all);
        all
    }
}

fn measure(path: String, tree: &Tree, depth: usize, all: &mut Vec<Measure>) {
    /// Below this, a state that nests a copy of itself is not followed.
    const DEEPEST: usize = 5;
    let number = |number| (number, Shape::Number);
    let (size, shape) = match tree {
        Tree::Whole(whole) => number(*whole as f64),
        Tree::Negative(whole) => number(*whole as f64),
        Tree::Single(bits) => number(f32::from_bits(*bits).into()),
        Tree::Double(bits) => number(f64::from_bits(*bits)),
        Tree::Text(words) => (words.len() as f64, Shape::List { filled: 0, is_set: false }),
        Tree::List(items) => (items.len() as f64, list(items)),
        Tree::Table(entries) if is_record(entries) => (tree.size() as f64, Shape::Record),
        Tree::Table(entries) => (entries.len() as f64, Shape::Other),
        _ => (0.0, Shape::Other),
    };
    let item = |last: Option<&Tree>, all: &mut _| {
        if let Some(last @ Tree::Table(_)) = last {
            measure(format!("{path}.*"), last, depth + 1, all);
        }
    };
    match tree {
        _ if depth == DEEPEST => {}
        Tree::Table(entries) if shape == Shape::Record => {
            for (key, value) in entries {
                measure(format!("{path}.{}", key.to_key()), value, depth + 1, all);
            }
        }
        Tree::List(items) => item(items.last(), all),
        Tree::Table(entries) => item(entries.last().map(|(_, value)| value), all),
        _ => {}
    }
    all.push(Measure { path, digest: tree.digest(), size, shape });
}

/// Actors' ids, as keys, are words that begin with `@`.
fn is_record(entries: &[(Tree, Tree)]) -> bool {
    entries.iter().all(|(key, _)| matches!(key, Tree::Text(name) if !name.starts_with('@')))
}

fn list(items: &[Tree]) -> Shape {
    const LARGEST_MEMBER: usize = 5;
    let filled = items.iter().rposition(|item| !is_blank(item)).map_or(0, |last| last + 1);
    let is_set = items.iter().all(|item| item.size() <= LARGEST_MEMBER)
        && BTreeSet::from_iter(items).len() == items.len();
    Shape::List { filled, is_set }
}

fn is_blank(tree: &Tree) -> bool {
    match tree {
        Tree::List(items) => items.iter().all(is_blank),
        Tree::Table(entries) => entries.iter().all(|(_, value)| is_blank(value)),
        leaf => matches!(leaf, Tree::Null | Tree::Flag(false) | Tree::Whole(0) | Tree::Single(0)),
    }
}
