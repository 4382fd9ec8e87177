//! The effect `online`, as a file describes it.

use serde::Deserialize;

use super::Effect;
use crate::{
    base::{Checker, TextOr},
    vars::Template,
};

/// One of these two. In an address, `{NAME}` stands for a var.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct OnlineSpec {
    /// The address and port at which to wait for a second player.
    pub host: Option<String>,
    /// The address and port of the host to play with.
    pub join: Option<String>,
}

impl OnlineSpec {
    pub(super) fn build(spec: &TextOr<Self>, check: &mut Checker) -> Effect {
        let mut meet = |key, address: &str, hosts| {
            let address = check.ok(key, Template::braces(address));
            address.map_or(Effect::Offline, |address| Effect::Online { hosts, address })
        };
        match spec {
            TextOr::Table(Self { host: Some(address), join: None }) => meet("host", address, true),
            TextOr::Table(Self { host: None, join: Some(address) }) => meet("join", address, false),
            TextOr::Text(word) if word.eq_ignore_ascii_case("leave") => Effect::Offline,
            _ => {
                check.fault_here("`online` takes `{host: ADDRESS}`, `{join: ADDRESS}` or `leave`");
                Effect::Offline
            }
        }
    }
}
