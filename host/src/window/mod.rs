//! Playing in a window: all that the frontends share.

mod keys;

pub use keys::{Key, key_names};
