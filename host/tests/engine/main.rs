//! The engine through its public interfaces: the library and the `cuelight` command.

mod actions;
mod commands;
mod desync;
mod edits;
mod errors;
mod explore;
mod games;
mod handles;
mod hud;
mod outputs;
mod pictures;
mod popup;
mod released;
mod saves;
mod spellings;
mod support;
mod text;
mod triggers;
