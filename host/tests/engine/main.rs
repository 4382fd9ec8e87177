//! The engine through its public interfaces: the library and the `cuelight` command.

mod actions;
mod commands;
mod crowds;
mod desync;
mod dialogue;
mod edits;
mod errors;
mod explore;
mod games;
mod handles;
mod hud;
mod languages;
mod menus;
mod outputs;
mod pictures;
mod popup;
mod released;
mod rooms;
mod saves;
mod scripts;
mod slots;
mod spellings;
mod support;
mod text;
mod triggers;
