//! The SDL2 frontend.
