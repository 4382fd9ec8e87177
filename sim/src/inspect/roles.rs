//! How much each part of a state counts in telling states apart.

use super::digest::text;

/// How much a part of the state counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// States that differ in it are different.
    #[default]
    Major,
    /// States that differ only in such parts are much alike: where one faces, say.
    Minor,
    /// A list of which only the last item counts, since that is the present.
    History,
    /// A number that tells no states apart, but is still read.
    Tally,
    /// It is not even read.
    Ignored,
}

/// A role for each dotted path, such as `game.history`. `*` or an index stands for any item.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roles {
    pub(super) own: Role,
    /// By the digest of the step that leads to each.
    parts: Vec<(u64, Roles)>,
}

const ANY: u64 = 0;

impl Roles {
    /// The same, with a role for a path.
    pub fn with(mut self, path: &str, role: Role) -> Self {
        let part = path.split('.').fold(&mut self, |roles, step| {
            let step = if step == "*" || step.parse::<i64>().is_ok() { ANY } else { text(step) };
            let known = roles.parts.iter().position(|(known, _)| *known == step);
            let index = known.unwrap_or_else(|| {
                roles.parts.push((step, Self::default()));
                roles.parts.len() - 1
            });
            &mut roles.parts[index].1
        });
        part.own = role;
        self
    }

    /// The roles within the part that a step leads to.
    #[inline]
    pub(super) fn part(&self, step: u64) -> &Self {
        static PLAIN: Roles = Roles { own: Role::Major, parts: Vec::new() };
        let find = |step| self.parts.iter().find(|(known, _)| *known == step);
        find(step).or_else(|| find(ANY)).map_or(&PLAIN, |(_, part)| part)
    }

    pub(super) fn has_parts(&self) -> bool {
        !self.parts.is_empty()
    }

    /// The roles within each item of a list.
    #[inline]
    pub(super) fn item(&self) -> &Self {
        self.part(ANY)
    }
}
