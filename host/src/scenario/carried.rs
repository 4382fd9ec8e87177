//! The slots and the profile that a scenario carries, so that it plays the same on any machine.

use std::{
    io::{Read, Write},
    sync::Arc,
};

use base64::{Engine as _, prelude::BASE64_STANDARD};
use cuelight_sim::internal::{
    base::{Name, TextOr, limits},
    world::{Kept, Slot},
};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde_json::{Map, Value as Json, json};

use super::spec::{PackedSpec, ScenarioSpec};
use crate::{
    error::Result,
    files::{Files, beside},
    load::Source,
};

/// What a scenario carries; `None` if it does not say.
pub(crate) fn read(spec: &ScenarioSpec, source: &Source, files: &Files) -> Result<Option<Kept>> {
    let mut kept = Kept::default();
    for (name, save) in spec.slots.iter().flat_map(|slots| &slots.0) {
        let refuse =
            |cause| source.error(["slots".into(), name.into()], format!("`{name}` {cause}"));
        Kept::check_name(name).map_err(|cause| refuse(format!("is no slot: {cause}")))?;
        let bytes = match save {
            TextOr::Text(path) => files.read(&beside(&source.path, path))?.into_owned(),
            TextOr::Table(packed) => packed.bytes().map_err(refuse)?,
        };
        let slot = Slot::read(bytes).map_err(|cause| refuse(cause.to_string()))?;
        Arc::make_mut(&mut kept.slots).insert(name.clone(), slot.into());
    }
    let vars = spec.profile.iter().flat_map(|profile| &profile.0);
    kept.vars = Arc::new(vars.map(|(name, value)| (name.clone(), Some(value.clone()))).collect());
    let data = spec.profile_data.as_ref().map(PackedSpec::bytes).transpose();
    let refuse = |cause| source.error(["profile_data".into()], format!("`profile_data` {cause}"));
    kept.data = data.map_err(refuse)?.map(Into::into);
    Ok((spec.slots.is_some() || spec.profile.is_some() || kept.data.is_some()).then_some(kept))
}

/// The keys that carry some slots and a profile. To have none is worth saying too.
pub(super) fn keys_of(kept: Option<&Kept>) -> Map<String, Json> {
    let slots = kept.into_iter().flat_map(|kept| kept.slots.iter());
    let slots = Json::from_iter(
        slots.map(|(name, slot): (&Name, _)| (name.as_str(), packed(slot.bytes()))),
    );
    let vars = kept.into_iter().flat_map(|kept| kept.vars.iter());
    let vars = Map::from_iter(
        vars.filter_map(|(name, value)| Some((name.to_string(), json!(value.as_ref()?)))),
    );
    let mut keys = Map::from_iter([("slots".into(), slots)]);
    keys.extend((!vars.is_empty()).then(|| ("profile".into(), vars.into())));
    keys.extend(kept.and_then(|kept| Some(("profile_data".into(), packed(kept.data.as_ref()?)))));
    keys
}

pub(crate) fn packed(bytes: &[u8]) -> Json {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
    let deflated = packer.write_all(bytes).and_then(|()| packer.finish());
    json!({ "packed": BASE64_STANDARD.encode(deflated.expect("memory takes any bytes")) })
}

impl PackedSpec {
    pub(crate) fn bytes(&self) -> Result<Vec<u8>, String> {
        let damaged = |cause: &dyn std::error::Error| format!("is damaged: {cause}");
        let deflated =
            BASE64_STANDARD.decode(self.packed.trim()).map_err(|cause| damaged(&cause))?;
        let mut bytes = Vec::new();
        let read =
            DeflateDecoder::new(&deflated[..]).take(limits::FILE_BYTES).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|cause| damaged(&cause))
    }
}
