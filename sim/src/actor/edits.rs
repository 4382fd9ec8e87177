//! The values of a body that play has changed, apart from its place and its speed.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    base::Vec2,
    physics::{Body, Physics},
};

/// A crowd has one for each actor, so it is typed, and not a patch as those of traits are.
macro_rules! body_edits {
    ($($field:ident: $kind:ty),+) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub(crate) struct BodyEdits {$(
            #[serde(skip_serializing_if = "Option::is_none")]
            pub $field: Option<$kind>,
        )+}

        impl BodyEdits {
            #[inline]
            pub fn between(old: &Body, new: &Body) -> Self {
                let Body { position: _, velocity: _, $($field),+ } = *new;
                Self { $($field: ($field != old.$field).then_some($field)),+ }
            }

            pub fn over(&self, body: Body) -> Body {
                Body { $($field: self.$field.unwrap_or(body.$field),)+ ..body }
            }
        }
    };
}

body_edits! {
    size: Vec2, physics: Physics, mass: f32, elasticity: f32, friction: f32, gravity_scale: f32,
    layers: u32, mask: u32, one_way: bool, active: bool
}

impl BodyEdits {
    pub fn digest(&self) -> u64 {
        let mut bytes = Vec::new();
        crate::tree::write(&mut bytes, self);
        xxh3_64(&bytes)
    }
}
