//! How one tree differs from another, in a form that can be laid over a third.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Tree;

/// Each place where a tree has changed, with what is there now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Patch(Vec<Edit>);

/// A path, and the value at its end in a list of one; an empty list removes what is there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Edit(Vec<Tree>, Vec<Tree>);

/// Is told a path, and the value at its end before and after.
pub(crate) type Visit<'a> = dyn FnMut(&[Tree], Option<&Tree>, Option<&Tree>) + 'a;

impl Patch {
    /// From one sorted tree to another.
    pub fn between(old: &Tree, new: &Tree) -> Self {
        let mut edits = Vec::new();
        old.differences(new, &mut |path, _, new| {
            edits.push(Edit(path.into(), Vec::from_iter(new.cloned())))
        });
        Self(edits)
    }

    /// From one of the engine's own values to another.
    pub fn of<T: Serialize>(old: &T, new: &T) -> Self {
        let tree = |value| Tree::of(value).unwrap_or_default().sorted();
        Self::between(&tree(old), &tree(new))
    }

    /// The same, leaving out what only shows.
    pub fn of_play<T: Serialize>(old: &T, new: &T) -> Self {
        let tree = |value| Tree::of_play(value, &Tree::Whole).unwrap_or_default();
        Self::between(&tree(old), &tree(new))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Changes a sorted tree. An edit whose place is not in it is passed over.
    pub fn apply(&self, tree: &mut Tree) {
        self.0.iter().for_each(|Edit(path, value)| tree.put(path, value.first()));
    }

    /// `base` with these changes. Where all together leave no value that `fits`, as after an
    /// author's edit they may, it has those that do.
    pub fn over<T: Clone + Serialize + DeserializeOwned>(
        &self,
        base: &T,
        fits: impl Fn(&T) -> bool,
    ) -> T {
        let patched = |base: &T, edits: &[Edit]| {
            let mut tree = Tree::of(base).ok()?.sorted();
            edits.iter().for_each(|Edit(path, value)| tree.put(path, value.first()));
            tree.read().ok().filter(&fits)
        };
        patched(base, &self.0).unwrap_or_else(|| {
            let fields = self.0.chunk_by(|one, other| one.0.first() == other.0.first());
            fields.fold(base.clone(), |value, edits| patched(&value, edits).unwrap_or(value))
        })
    }

    /// A table of each new value under its dotted path.
    pub fn to_table(&self) -> Tree {
        let entry = |Edit(path, value): &Edit| {
            let path = Vec::from_iter(path.iter().map(Tree::to_key)).join(".");
            (path.as_str().into(), value.first().cloned().unwrap_or_default())
        };
        Tree::Table(self.0.iter().map(entry).collect())
    }
}

impl Tree {
    /// Visits each place where another sorted tree differs from this one.
    pub fn differences(&self, new: &Self, visit: &mut Visit) {
        compare(Some(self), Some(new), &mut Vec::new(), visit);
    }

    fn put(&mut self, path: &[Self], value: Option<&Self>) {
        let Some((step, rest)) = path.split_first() else {
            return *self = value.cloned().unwrap_or_default();
        };
        match (self, step) {
            (Self::Table(entries), _) => {
                match (entries.binary_search_by(|(key, _)| key.cmp(step)), value, rest) {
                    (Ok(place), None, []) => _ = entries.remove(place),
                    (Ok(place), ..) => entries[place].1.put(rest, value),
                    (Err(place), Some(value), []) => {
                        entries.insert(place, (step.clone(), value.clone()))
                    }
                    (Err(_), ..) => {}
                }
            }
            (Self::List(items), &Self::Whole(index)) => {
                let index = usize::try_from(index).unwrap_or(usize::MAX);
                match (items.get_mut(index), value, rest) {
                    (_, None, []) => items.truncate(index),
                    (Some(item), ..) => item.put(rest, value),
                    (None, Some(value), []) => items.push(value.clone()),
                    (None, ..) => {}
                }
            }
            _ => {}
        }
    }
}

fn compare(old: Option<&Tree>, new: Option<&Tree>, path: &mut Vec<Tree>, visit: &mut Visit) {
    let mut descend = |step: Tree, old, new| {
        if old != new {
            path.push(step);
            compare(old, new, path, visit);
            path.pop();
        }
    };
    match (old, new) {
        (Some(Tree::List(old)), Some(Tree::List(new))) => {
            // The first item that is gone stands for all after it.
            for index in 0..new.len() + usize::from(old.len() > new.len()) {
                descend(Tree::Whole(index as u64), old.get(index), new.get(index));
            }
        }
        (Some(Tree::Table(old)), Some(Tree::Table(new))) if is_keyed(old) && is_keyed(new) => {
            let (mut old, mut new) = (old.iter().peekable(), new.iter().peekable());
            loop {
                let order = match (old.peek(), new.peek()) {
                    (Some((one, _)), Some((other, _))) => one.cmp(other),
                    (Some(_), None) => Ordering::Less,
                    (None, _) => Ordering::Greater,
                };
                let (old, new) = (old.next_if(|_| order.is_le()), new.next_if(|_| order.is_ge()));
                let Some((key, _)) = old.or(new) else { break };
                descend(key.clone(), old.map(|(_, value)| value), new.map(|(_, value)| value));
            }
        }
        _ if old != new => visit(path, old, new),
        _ => {}
    }
}

/// Whether no key stands twice, as those of actors whose level has been left do.
fn is_keyed(entries: &[(Tree, Tree)]) -> bool {
    entries.windows(2).all(|pair| pair[0].0 != pair[1].0)
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn trees() -> impl Strategy<Value = Tree> {
        let leaf = || (0..4_u64).prop_map(Tree::Whole);
        prop_oneof![Just(Tree::Null), leaf()].prop_recursive(3, 30, 5, move |inner| {
            prop_oneof![
                vec(inner.clone(), 0..5).prop_map(Tree::List),
                vec((leaf(), inner), 0..5).prop_map(Tree::Table),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_patch_that_was_stored_leads_from_one_tree_to_the_other(old in trees(), new in trees()) {
            let (mut old, new) = (old.sorted(), new.sorted());
            let patch = Patch::between(&old, &new);
            prop_assert_eq!(patch.is_empty(), old == new);
            Tree::of(&patch).unwrap().read::<Patch>().unwrap().apply(&mut old);
            prop_assert_eq!(old, new);
        }
    }
}
