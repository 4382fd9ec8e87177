//! How the player's buttons are meant.

use serde::{Deserialize, Serialize};

use crate::base::keyword;

keyword! {
    /// A way of steering the player.
    pub enum Control {
        /// The direction buttons walk that way.
        TopDown = "top_down",
        /// Left and right turn; up and down walk forwards and back.
        Turn = "turn",
        /// Left and right walk, and `jump` jumps.
        Platformer = "platformer",
        /// Each press of a direction moves one tile.
        Grid = "grid",
        /// The engine does not steer it: it moves as any other body.
        None = "none",
    }
}

/// The settings of the player's control.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Steering {
    /// The way of steering.
    pub control: Control,
    /// Walking speed, in pixels a second.
    pub speed: f32,
    /// For `turn`, in degrees a second.
    pub turn_speed: f32,
    /// How many pixels a jump rises while its button is held.
    pub jump_height: f32,
    /// In pixels a second squared; without it, the player starts and stops at once.
    pub acceleration: Option<f32>,
    /// For how long after walking off a ledge a jump still works.
    pub coyote_ms: f32,
    /// For how long before landing a press of `jump` still counts.
    pub jump_buffer_ms: f32,
    /// How many more jumps it has before it lands.
    pub air_jumps: u32,
    /// The fastest that it falls while it presses against a wall, in pixels a second.
    pub wall_slide: Option<f32>,
    /// How fast a jump off a wall throws it away from that, in pixels a second.
    pub wall_jump: Option<f32>,
    /// How fast it climbs ladders, in pixels a second; at 0 it does not.
    pub climb_speed: f32,
    /// How many pixels it is moved aside to clear a corner that its head would hit.
    pub corner_correction: u32,
}

impl Default for Steering {
    fn default() -> Self {
        Self {
            control: Control::TopDown,
            speed: 120.0,
            turn_speed: 180.0,
            jump_height: 48.0,
            acceleration: None,
            coyote_ms: 100.0,
            jump_buffer_ms: 100.0,
            air_jumps: 0,
            wall_slide: None,
            wall_jump: None,
            climb_speed: 80.0,
            corner_correction: 0,
        }
    }
}
