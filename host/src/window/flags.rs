use std::path::PathBuf;

use clap::{Parser, value_parser};
use cuelight_sim::internal::base::limits;

use super::paint::Renderer;

/// Plays in a window. F1 lists the keys.
#[derive(Default, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Flags {
    #[cfg(feature = "test")]
    #[command(subcommand)]
    pub command: Option<crate::tools::cli::Command>,
    /// A level, a scenario, an editor's map or a demo's name
    pub file: Option<PathBuf>,
    /// Open the window at N times the view's size
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=64))]
    pub scale: Option<u32>,
    /// Write what is played as a scenario
    #[arg(long, value_name = "OUT")]
    pub record: Option<PathBuf>,
    /// Start from a save's tick
    #[arg(long, value_name = "SAVE")]
    pub load: Option<PathBuf>,
    /// Stop at this tick; by default at a scenario's end, else never
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=limits::TICKS))]
    pub ticks: Option<u64>,
    /// Run unpaced to the stop, write the view as a PNG and exit
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Show edits to the level, its files and the code at once, at the same tick
    #[cfg(feature = "watch")]
    #[arg(long, conflicts_with_all = ["screenshot", "host", "join"])]
    pub watch: bool,
    /// Keep the quick save, keys and screenshots here, not in the user's data folder
    #[arg(long, value_name = "FOLDER")]
    pub data: Option<PathBuf>,
    /// Show the game in one of its `languages`
    #[arg(long, value_name = "CODE")]
    pub language: Option<String>,
    /// What draws; by default the CPU only where there is no graphics card
    #[arg(long)]
    pub renderer: Option<Renderer>,
    #[command(flatten)]
    pub online: crate::online::OnlineFlags,
    /// Start in full screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Start with boxes, contacts, cones and timings shown
    #[cfg_attr(feature = "rewind", arg(long))]
    #[cfg_attr(not(feature = "rewind"), arg(skip))]
    pub debug: bool,
    /// The loudness of everything; 100 by default
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(..=100))]
    pub volume: Option<u8>,
    /// Start with the sound off
    #[arg(long)]
    pub mute: bool,
}
