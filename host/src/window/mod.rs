//! Playing in a window: all that the frontends share.
