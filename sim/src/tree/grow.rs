//! Reading a value into a type that may have gained fields since it was written.

use super::{Mismatch, Tree};

impl Mismatch {
    fn missing_field(&self) -> Option<&str> {
        self.0.cause.strip_prefix("missing field `")?.strip_suffix('`')
    }

    /// What is wrong with the value that users know as `root`, and what to do about it.
    pub fn explain(&self, root: &str) -> String {
        let path = String::from_iter(self.0.path.iter().map(|step| format!(".{}", step.to_key())));
        match self.missing_field() {
            Some(field) => format!(
                "`{root}{path}.{field}` is new, and has no value for old saves: mark it \
                 `#[serde(default)]`, or give it one with `#[serde(default = \"…\")]`"
            ),
            None => format!("`{root}{path}`: {}", self.0.cause),
        }
    }
}

impl Tree {
    /// Reads the tree with `read`, after giving it each field that the type has gained since it was
    /// written, where `defaults` has a value at the same place.
    pub fn read_grown<T>(
        mut self,
        defaults: &Self,
        read: impl Fn(&[u8]) -> Result<T, Mismatch>,
    ) -> Result<T, Mismatch> {
        loop {
            match read(&self.to_bytes()) {
                Err(mismatch)
                    if (mismatch.missing_field()).is_some_and(|field| {
                        self.fill(defaults, &mismatch.0.path, &field.into())
                    }) => {}
                result => return result,
            }
        }
    }

    /// Copies a field of `defaults` into the table at a path, or into those of each item of a list
    /// on the way. It tells whether any lacked it.
    fn fill(&mut self, defaults: &Self, path: &[Self], field: &Self) -> bool {
        let (entries, defaults) = match (self, defaults, path) {
            (Self::List(items), Self::List(defaults), [_, rest @ ..]) => {
                let filled = items.iter_mut().zip(defaults);
                return filled
                    .fold(false, |any, (item, default)| any | item.fill(default, rest, field));
            }
            (Self::Table(entries), Self::Table(defaults), _) => (entries, defaults),
            _ => return false,
        };
        let default = |key: &Self| defaults.iter().find(|(other, _)| other == key);
        let Some((step, rest)) = path.split_first() else {
            let lacking = default(field).filter(|_| entries.iter().all(|(key, _)| key != field));
            entries.extend(lacking.cloned());
            return lacking.is_some();
        };
        entries.iter_mut().filter(|(key, _)| key == step).any(|(key, value)| {
            default(key).is_some_and(|(_, default)| value.fill(default, rest, field))
        })
    }
}
