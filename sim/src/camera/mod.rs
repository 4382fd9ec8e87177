//! What part of the world is in view.
