//! A level as a file describes it.

use serde::Deserialize;

use crate::{
    action::Effects,
    actor::{ActorList, ActorSpec},
    assets::SpriteSpec,
    base::{Color, Name, Table, TextOr, given, list, or_default},
    camera::CameraSpec,
    dialogue::SpeakerSpec,
    hud::{BarSpec, IconsSpec, LogSpec, MinimapSpec, PanelSpec, PopupSpec, TextSpec},
    looks::ParticlesSpec,
    map::{BackdropSpec, MapSpec},
    menu::Screen,
    sound::SoundSpec,
    text::FontSpec,
    vars::Value,
    world::Cursor,
};

/// A Cuelight level, or a file of definitions that levels include. Every key is optional.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LevelSpec {
    /// The JSON Schema that an editor checks the file against.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The window's title; by default the file's name.
    pub title: Option<String>,
    /// The name of the Rust game that this level needs.
    pub game: Option<Name>,
    /// Files whose definitions this one takes in. Its own win, and later files win over earlier.
    #[serde(deserialize_with = "list")]
    pub include: Vec<String>,
    /// The logical screen.
    #[serde(deserialize_with = "or_default")]
    pub view: ViewSpec,
    /// The play area and its laws.
    #[serde(deserialize_with = "or_default")]
    pub world: WorldSpec,
    /// A colour, or what is drawn behind the world.
    pub background: Option<TextOr<BackgroundSpec>>,
    /// Pictures behind or in front of the world, which may repeat and scroll at their own pace.
    #[serde(deserialize_with = "list")]
    pub backdrops: Vec<BackdropSpec>,
    /// The light that is everywhere, to which actors' lights add; by default white.
    pub ambient: Option<Color>,
    /// Kinds of particles by name, for bursts and emitters.
    pub particles: Table<ParticlesSpec>,
    /// The player; `null` for none.
    #[serde(deserialize_with = "given")]
    pub player: Option<Option<ActorSpec>>,
    /// A second player, with all of `player`'s keys.
    #[serde(deserialize_with = "given")]
    pub player2: Option<Option<ActorSpec>>,
    /// A third player.
    #[serde(deserialize_with = "given")]
    pub player3: Option<Option<ActorSpec>>,
    /// A fourth player.
    #[serde(deserialize_with = "given")]
    pub player4: Option<Option<ActorSpec>>,
    /// A sprite to show in place of the system's cursor, or `none`.
    pub cursor: Option<TextOr<Cursor>>,
    /// The camera.
    pub camera: Option<CameraSpec>,
    /// The tile map.
    pub map: Option<MapSpec>,
    /// The actors that it starts with.
    pub actors: ActorList,
    /// Kinds of actor, for actors, tiles, effects and game code to make.
    pub prefabs: Table<ActorSpec>,
    /// Sprites by name: a picture's path, or cells of a sheet.
    pub sprites: Table<TextOr<SpriteSpec>>,
    /// Fonts by id.
    #[serde(deserialize_with = "list")]
    pub fonts: Vec<FontSpec>,
    /// Translations: the path of a gettext PO file for each language's code.
    pub languages: Table<String>,
    /// Sounds by name.
    pub sounds: Table<SoundSpec>,
    /// Numbers and strings by name. A var carried from an earlier level keeps its value.
    pub vars: Table<Value>,
    /// Vars, with their first values, that outlive `restart`, `load` and the process.
    pub profile: Table<Value>,
    /// The slot that the game is saved to each time that a `goto` arrives here.
    pub autosave: Option<Name>,
    /// Files of conversations.
    #[serde(deserialize_with = "list")]
    pub dialogue: Vec<String>,
    /// Who speaks in them, by name.
    pub speakers: Table<Option<SpeakerSpec>>,
    /// Lists of effects by name.
    pub actions: Table<Effects>,
    /// Effects that run as the level begins.
    pub start: Effects,
    /// Screens by name. `title`, `pause`, `won` and `lost` open by themselves.
    pub screens: Table<Screen>,
    /// The keys of each button: the game's own buttons, and built-in ones to rebind.
    pub buttons: Table<Vec<Name>>,
    /// Strips of the view for the HUD.
    #[serde(deserialize_with = "list")]
    pub panels: Vec<PanelSpec>,
    /// Texts on the screen or in the world.
    #[serde(deserialize_with = "list")]
    pub texts: Vec<TextSpec>,
    /// Bars that fill with a var.
    #[serde(deserialize_with = "list")]
    pub bars: Vec<BarSpec>,
    /// Rows of icons that count a var.
    #[serde(deserialize_with = "list")]
    pub icons: Vec<IconsSpec>,
    /// A picture of the whole map.
    pub minimap: Option<MinimapSpec>,
    /// How the log is shown.
    pub log: Option<LogSpec>,
    /// How the popup is shown.
    pub popup: Option<PopupSpec>,
}

impl LevelSpec {
    /// What it says of the player of a seat, if anything.
    pub(crate) fn player_in(&self, seat: usize) -> Option<Option<&ActorSpec>> {
        [&self.player, &self.player2, &self.player3, &self.player4][seat]
            .as_ref()
            .map(Option::as_ref)
    }
}

/// The size of the logical screen, in pixels.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ViewSpec {
    /// By default 640.
    pub width: Option<u32>,
    /// By default 480.
    pub height: Option<u32>,
}

/// The play area and its laws.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct WorldSpec {
    /// By default the map's, else the view's.
    pub width: Option<f32>,
    /// By default the map's, else the view's.
    pub height: Option<f32>,
    /// Downward acceleration in pixels a second squared.
    pub gravity: Option<f32>,
    /// The seed of all randomness.
    pub seed: Option<u64>,
    /// Whether resting bodies sleep, as they do by default.
    pub sleeping: Option<bool>,
    /// Whether the level is found again as it was left.
    pub persistent: Option<bool>,
    /// For how many milliseconds it fades in from black when it is arrived in.
    pub fade: Option<f32>,
}

/// The long form of a level's `background`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BackgroundSpec {
    /// The colour behind everything.
    pub color: Option<Color>,
    /// A picture, drawn at (0, 0) of the world.
    pub image: Option<String>,
}
