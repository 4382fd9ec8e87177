//! Every type that game code is handed or has to name, by subject.

/// How a game ends.
pub mod action {
    pub use crate::action::Outcome;
}

/// What an actor is made of.
pub mod actor {
    pub use crate::actor::{
        ActorId, Component, Fit, Interactable, Member, PictureBox, Player, Poses, Properties,
        Traits,
    };
}

/// Geometry, input, pictures and the draw list.
pub mod base {
    pub use crate::base::{
        Blend, Buttons, Cell, Color, Controls, Draw, Face, Glow, Glyph, Input, Ledges, Lighting,
        Name, Over, Pad, Picture, PicturePoint, PixelRect, Point, Quad, Random, Rect, SaveError,
        Snapshot, StateError, Stick, TICK, TICKS_PER_SECOND, Texture, Typeface, Vec2, ViewPoint,
        button, vec2,
    };
}

/// What is in view.
pub mod camera {
    pub use crate::camera::Camera;
}

/// How the buttons move the player.
pub mod control {
    pub use crate::control::{Control, Pilot, Steering};
}

/// Drawing from game code.
pub mod draw {
    pub use crate::draw::{Canvas, Depth, SpriteStyle};
}

/// Finding the way round walls, for whole crowds.
pub mod flow {
    pub use crate::flow::{Chase, Way};
}

/// A game's own code, and what helps it keep time.
pub mod game {
    pub use crate::game::{Ease, ForShow, Game, Timer, Tween};
}

/// Menus and dialogue.
pub mod hud {
    pub use crate::{
        action::Condition,
        menu::{Choice, Field, NineSlice, Placement, Screen, Slider},
    };
}

/// What the player can see and reach.
pub mod interact {
    pub use crate::interact::{Cone, direction_of, facing_of};
}

/// Words, and the languages that they are shown in.
pub mod language {
    pub use crate::{
        language::{Argument, Language, Words},
        words,
    };
}

/// What a level's file fixes for good.
pub mod level {
    pub use crate::level::Level;
}

/// Particles, lights and floating words.
pub mod looks {
    pub use crate::looks::{FloatStyle, Light, Spray};
}

/// Tiles, paths, sight and generators.
pub mod map {
    pub use crate::map::{
        Biome, CellRange, Dungeon, DungeonSpec, Island, IslandSpec, LayerStyle, Layout, Moves,
        Projection, Properties, Tile, TileMap, Wall, field_of_view, find_path,
    };
}

/// Boxes that move and collide.
pub mod physics {
    pub use crate::physics::{Body, Part, Physics};
}

/// How a sound is played.
pub mod sound {
    pub use crate::sound::{Place, Playback};
}

/// How text is drawn.
pub mod text {
    pub use crate::text::{Align, Anchor, FontId, TextStyle};
}

/// Named numbers and strings.
pub mod vars {
    pub use crate::vars::{Value, Vars};
}

/// The state of play, and what happens in it.
pub mod world {
    pub use crate::world::{Contact, Cursor, Event, Hit, Popup, Slot, Touched, World};
}
