//! Copying slots and the profile between a game and a store.

use std::{collections::BTreeMap, fmt::Write, sync::Arc};

use cuelight_sim::internal::{
    base::{Name, limits, order},
    save::Bytes,
    vars::Value,
    world::{Kept, Slot},
};
use serde::Deserialize;
use serde_json::json;

use super::{Store, Writer};
use crate::{
    error::{Error, Result},
    scenario::{PackedSpec, carried},
    status::complain,
};

const PROFILE: &str = "profile.json";
/// Where a profile that cannot be read is put, before a new one takes its place.
const DAMAGED_PROFILE: &str = "profile-damaged.json";

/// Writes to a store what play changes, and only that: so a rewind takes nothing back there.
pub(crate) struct Keeper {
    /// A job's label is its slot's name, or empty for the profile.
    pub writer: Writer,
    /// What this run has changed of the profile.
    changes: Profile,
}

#[derive(Clone, Default)]
struct Profile {
    vars: BTreeMap<Name, Value>,
    data: Option<Bytes>,
}

impl Keeper {
    /// Reads a store. What cannot be read is reported and left as it is, and the game goes without.
    pub fn open(store: Arc<dyn Store>) -> (Self, Kept) {
        let (mut kept, reported) = (Kept::default(), |error: Error| complain(&error));
        let names = store.list().map_err(reported).unwrap_or_default();
        for (name, slot) in
            names.iter().filter_map(|name| Some((name, slot_in(name)?))).take(limits::SLOTS)
        {
            let read =
                |bytes| Slot::read(bytes).map_err(|cause| Error::in_file(&store.path(name), cause));
            let save =
                store.read(name).and_then(|bytes| bytes.map(read).transpose()).map_err(reported);
            Arc::make_mut(&mut kept.slots)
                .extend(save.ok().flatten().map(|save| (slot, save.into())));
        }
        let profile = Profile::read(&*store).map_err(reported).unwrap_or_default();
        kept.vars = Arc::new(order::gather(
            profile.vars.into_iter().map(|(name, value)| (name, Some(value))),
        ));
        kept.data = profile.data;
        (Self { writer: Writer::new(store), changes: Profile::default() }, kept)
    }

    /// Starts to write what one tick has changed.
    pub fn follow(&mut self, before: &Kept, after: &Kept) {
        if !Arc::ptr_eq(&before.slots, &after.slots) {
            for name in after
                .slots
                .keys()
                .chain(before.slots.keys().filter(|it| !after.slots.contains_key(*it)))
            {
                let (slot, file) = (after.slots.get(name).cloned(), file_of(name));
                if slot.as_ref().map(Arc::as_ptr) != before.slots.get(name).map(Arc::as_ptr) {
                    self.writer.add(name, move |store| match slot {
                        Some(slot) => store.write(&file, slot.bytes()),
                        None => store.remove(&file),
                    });
                }
            }
        }
        if Arc::ptr_eq(&before.vars, &after.vars) && before.data == after.data {
            return;
        }
        let vars = after.vars.iter().filter(|(name, value)| before.vars.get(*name) != Some(value));
        let vars =
            Vec::from_iter(vars.filter_map(|(name, value)| Some((name.clone(), value.clone()?))));
        let data = after.data.clone().filter(|_| before.data != after.data);
        if !vars.is_empty() || data.is_some() {
            self.changes.vars.extend(vars);
            self.changes.data = data.or(self.changes.data.take());
            let changes = self.changes.clone();
            self.writer.add("", move |store| changes.write_over(store));
        }
    }
}

impl Profile {
    fn read(store: &dyn Store) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct File {
            vars: BTreeMap<Name, Value>,
            data: Option<PackedSpec>,
        }
        let File { vars, data } = super::settings::read_json(store, PROFILE)?;
        let data = data.map(|data| data.bytes()).transpose();
        let data = data.map_err(|cause| Error::in_file(&store.path(PROFILE), cause))?;
        Ok(Self { vars, data: data.map(Into::into) })
    }

    /// The store's is read again, since another window of the game may have written to it.
    fn write_over(self, store: &dyn Store) -> Result<()> {
        let set_aside = |_| {
            let bytes = store.read(PROFILE)?.unwrap_or_default();
            store.write(DAMAGED_PROFILE, &bytes).map(|()| Self::default())
        };
        let mut stored = Self::read(store).or_else(set_aside)?;
        stored.vars.extend(self.vars);
        let data = self.data.or(stored.data).map(|bytes| carried::packed(&bytes));
        store.write(
            PROFILE,
            format!("{:#}\n", json!({ "vars": stored.vars, "data": data })).as_bytes(),
        )
    }
}

/// A slot's name is text. Its file's has only small letters, digits, `-` and `_`, on any system.
fn file_of(slot: &str) -> String {
    let mut name = String::from("slot-");
    for byte in slot.bytes() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' => name.push(byte.into()),
            _ => _ = write!(name, "_{byte:02x}"),
        }
    }
    name + ".save"
}

fn slot_in(file: &str) -> Option<Name> {
    let mut pieces = file.strip_prefix("slot-")?.strip_suffix(".save")?.split('_');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (escaped, plain) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(escaped, 16).ok()?);
        bytes.extend(plain.bytes());
    }
    let slot = String::from_utf8(bytes).ok()?;
    (Kept::check_name(&slot).is_ok() && file_of(&slot) == file).then(|| slot.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slots_name_is_never_a_path_and_comes_back_whole() {
        assert_eq!(file_of("../A b"), "slot-_2e_2e_2f_41_20b.save");
        for slot in ["inn", "../A b", "Пещера_1", "con", "%s\\\0"] {
            assert_eq!(slot_in(&file_of(slot)).as_deref(), Some(slot));
        }
        assert_eq!(
            ["slot-.save", "slot-_6.save", "slot-Inn.save", "quick.save"].map(slot_in),
            [const { None }; 4]
        );
    }
}
