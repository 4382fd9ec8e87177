//! Picturing a world as a snapshot.

mod canvas;
mod costume;
mod debug;
mod depth;
mod figure;
mod lights;
mod minimap;
mod overlay;
mod particles;
mod rows;
mod scene;
mod shadows;
mod shapes;

pub use canvas::Canvas;
pub use depth::Depth;
pub use shapes::SpriteStyle;

use crate::{
    base::{Name, Snapshot},
    world::World,
};

/// What a host may choose about a frame. None of it is part of the game's state.
#[derive(Clone, Debug)]
pub struct DrawOptions {
    /// How far the frame is from the tick before (0) to this one (1), for displays faster than 60 Hz.
    pub blend: f32,
    /// Whether boxes, contacts and cones are drawn.
    pub debug: bool,
    /// Whether the open screen is drawn, as it is unless a menu of the host's takes its place.
    pub screens: bool,
    /// The key that each seat's popup shows for `interact`, if it is another than the level's.
    pub interact_keys: [Option<Name>; 4],
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self { blend: 1.0, debug: false, screens: true, interact_keys: Default::default() }
    }
}

/// Draws a whole frame, with the game's own drawing over the world and over the HUD.
pub(crate) fn frame(
    world: &World,
    options: &DrawOptions,
    out: &mut Snapshot,
    over_world: impl FnOnce(&mut Canvas),
    over_hud: impl FnOnce(&mut Canvas),
) {
    let level = world.level();
    out.reset(level.view.x as u32, level.view.y as u32, level.background);
    out.lighting.ambient = world.ambient();
    let canvas = &mut Canvas::new(world, out, options.blend);
    scene::draw(canvas, over_world);
    overlay::draw_world_texts(canvas);
    if options.debug {
        debug::draw(canvas);
    }
    overlay::draw_hud(canvas);
    overlay::draw_popups(canvas, options);
    over_hud(canvas);
    out.fill(out.view(), world.state.view.looks.veil.color());
    if let Some((page, cursor)) = world.top_page().filter(|_| options.screens) {
        page.draw(cursor, out);
    }
    if options.screens {
        overlay::draw_cursor(world, out);
    }
}
