use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::base::{Checker, Name, limits, or_default};

/// How far out and in any camera can be zoomed.
pub(super) const ZOOM: RangeInclusive<f64> = 0.05..=64.0;

/// How the camera behaves.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct CameraSpec {
    /// View pixels to a picture pixel, at the start; by default 1, or the nearer limit.
    pub zoom: Option<f64>,
    /// How far the zoom buttons go out.
    pub min_zoom: f64,
    /// How far the zoom buttons go in.
    pub max_zoom: f64,
    /// What one press of a zoom button adds or takes; 0 turns the buttons off.
    pub zoom_step: f64,
    /// The picture's x that it starts centred on when it follows nobody.
    pub x: Option<f32>,
    /// The picture's y that it starts centred on when it follows nobody.
    pub y: Option<f32>,
    /// The name of the actor to follow, where `player` is all the players; `null` for none.
    pub follow: Option<Name>,
    /// Zooms out, as far as `min_zoom`, to keep this many pixels around all the players in view.
    pub fit: Option<f32>,
    /// Whether each side of a game online follows its own player, and not both.
    pub apart: bool,
    /// A box in the middle of the view, inside which the followed actor does not move the camera.
    #[serde(deserialize_with = "or_default")]
    pub dead_zone: DeadZone,
    /// The seconds that it takes to make up about two thirds of its lag; 0 for no lag.
    pub smoothing: f32,
    /// How many view pixels it runs ahead of the followed actor, in the way that it last moved.
    pub look_ahead: f32,
    /// How fast the direction buttons pan it when there is no player, in view pixels a second.
    pub pan_speed: f32,
    /// Whether dragging pans it. By default, only while it follows nobody.
    pub drag: Option<bool>,
}

/// A size in view pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct DeadZone {
    /// From side to side.
    pub width: f32,
    /// From top to bottom.
    pub height: f32,
}

impl Default for CameraSpec {
    fn default() -> Self {
        Self {
            zoom: None,
            min_zoom: 0.6,
            max_zoom: 2.4,
            zoom_step: 0.2,
            x: None,
            y: None,
            follow: Some(Name::new_static("player")),
            fit: None,
            apart: false,
            dead_zone: DeadZone::default(),
            smoothing: 0.0,
            look_ahead: 0.0,
            pan_speed: 480.0,
            drag: None,
        }
    }
}

impl CameraSpec {
    /// Notes every number that is out of range.
    pub fn check(&self, check: &mut Checker) {
        let view = 0.0..=limits::VIEW_SIDE as f32;
        check.range("zoom", self.zoom.unwrap_or(1.0), ZOOM);
        if check.range("max_zoom", self.max_zoom, ZOOM) {
            check.range("min_zoom", self.min_zoom, *ZOOM.start()..=self.max_zoom);
        }
        check.range("zoom_step", self.zoom_step, 0.0..=*ZOOM.end());
        check.range("x", self.x.unwrap_or_default(), limits::COORDINATE);
        check.range("y", self.y.unwrap_or_default(), limits::COORDINATE);
        check.under("dead_zone", |check| {
            check.range("width", self.dead_zone.width, view.clone());
            check.range("height", self.dead_zone.height, view.clone());
        });
        check.range("fit", self.fit.unwrap_or_default(), 0.0..=limits::WORLD_SIDE);
        check.range("smoothing", self.smoothing, 0.0..=60.0);
        check.range("look_ahead", self.look_ahead, view);
        check.range("pan_speed", self.pan_speed, 0.0..=limits::SPEED);
    }

    pub(crate) fn first_zoom(&self) -> f64 {
        self.zoom.unwrap_or(self.min_zoom.max(1.0).min(self.max_zoom))
    }

    /// The zoom after `steps` presses of `zoom_in`. The starting zoom is always within reach.
    pub(super) fn stepped(&self, zoom: f64, steps: f64) -> f64 {
        // Rounding to a decimal keeps any number of steps of 0.2 from drifting.
        const DECIMALS: f64 = 1e9;
        let stepped = ((zoom + steps * self.zoom_step) * DECIMALS).round() / DECIMALS;
        stepped.max(self.min_zoom.min(self.first_zoom())).min(self.max_zoom.max(self.first_zoom()))
    }
}
