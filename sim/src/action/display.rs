//! The effects that only show or sound, as a file describes them.

use serde::Deserialize;

use super::{
    effect::{Effect, Target},
    spec::Setting,
};
use crate::{
    assets::Kind,
    base::{Checker, Color, Name, TextOr, Vec2, limits, vec2},
    looks::{FloatStyle, SCALE, Spray},
    sound::Playback,
    text::FontId,
    vars::Template,
};

const FLASH_MS: f32 = 120.0;
const SQUASH_MS: f32 = 250.0;
const FADE_MS: f32 = 400.0;

/// One such effect, checked and ready to run.
#[derive(Clone, Debug)]
pub(crate) enum Display {
    Burst(Name, Spray, Target),
    Flash(Target, Color, f32),
    Squash(Target, Vec2, f32),
    Float(Name, FloatStyle, Target),
    Ambient(Color, f32),
    Fade { from: Option<Color>, to: Color, milliseconds: f32 },
    Play(Name, Playback, Option<Target>),
    Loop(Name, Playback, Option<Target>),
    Stop(Name),
}

impl Display {
    /// The actor that it shows on or sounds from.
    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Burst(.., at) | Self::Float(.., at) => Some(at),
            Self::Flash(actor, ..) | Self::Squash(actor, ..) => Some(actor),
            Self::Play(.., at) | Self::Loop(.., at) => at.as_ref(),
            Self::Ambient(..) | Self::Fade { .. } | Self::Stop(_) => None,
        }
    }
}

/// The long form of an effect that can also be written as one word.
pub(super) trait LongForm: Clone {
    fn of_word(word: Name, check: &mut Checker) -> Self;

    fn build(self, check: &mut Checker, setting: &Setting) -> Effect;

    fn read(key: &str, given: &TextOr<Self>, check: &mut Checker, setting: &Setting) -> Effect {
        check.under(key, |check| {
            given.clone().or_short(|word| Self::of_word(word, check)).build(check, setting)
        })
    }
}

/// Which particles fly, and from where.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BurstSpec {
    /// The name of their kind.
    pub particles: Name,
    /// The actor that they fly from; by default `self`, else the player.
    pub at: Option<Name>,
    /// How many; by default their kind's `count`.
    pub count: Option<u32>,
    /// The way that they fly, in degrees; by default their kind's.
    pub direction: Option<f32>,
    /// Multiplies their colour.
    pub color: Option<Color>,
}

impl LongForm for BurstSpec {
    fn of_word(particles: Name, _: &mut Checker) -> Self {
        Self { particles, ..Self::default() }
    }

    fn build(self, check: &mut Checker, setting: &Setting) -> Effect {
        setting.scope.refer(check, "particles", Kind::Particles, Some(&self.particles));
        let spray = Spray { count: self.count, direction: self.direction, tint: self.color };
        spray.check(check);
        Display::Burst(self.particles, spray, or_own(check, "at", self.at, setting)).into()
    }
}

/// Which actor flashes, and how.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FlashSpec {
    /// Its name; by default `self`, else the player.
    pub actor: Option<Name>,
    /// By default white.
    pub color: Option<Color>,
    /// For how long; by default 120.
    pub ms: Option<f32>,
}

impl LongForm for FlashSpec {
    fn of_word(actor: Name, _: &mut Checker) -> Self {
        Self { actor: Some(actor), ..Self::default() }
    }

    fn build(self, check: &mut Checker, setting: &Setting) -> Effect {
        let (actor, color) = (or_own(check, "actor", self.actor, setting), self.color);
        Display::Flash(actor, color.unwrap_or(Color::WHITE), time(check, self.ms, FLASH_MS)).into()
    }
}

/// Which actor is squashed, and how.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SquashSpec {
    /// Its name; by default `self`, else the player.
    pub actor: Option<Name>,
    /// How many times its width it is at first; by default 1.4.
    pub x: Option<f32>,
    /// How many times its height it is at first; by default 0.6.
    pub y: Option<f32>,
    /// How long it takes to spring back; by default 250.
    pub ms: Option<f32>,
}

impl LongForm for SquashSpec {
    fn of_word(actor: Name, _: &mut Checker) -> Self {
        Self { actor: Some(actor), ..Self::default() }
    }

    fn build(self, check: &mut Checker, setting: &Setting) -> Effect {
        let scale = vec2(self.x.unwrap_or(1.4), self.y.unwrap_or(0.6));
        check.range("x", scale.x, SCALE);
        check.range("y", scale.y, SCALE);
        let actor = or_own(check, "actor", self.actor, setting);
        Display::Squash(actor, scale, time(check, self.ms, SQUASH_MS)).into()
    }
}

/// Which words rise, from where, and how they look.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FloatSpec {
    /// A template, in which `{NAME}` stands for a var.
    pub text: Name,
    /// The actor that they rise from; by default `self`, else the player.
    pub at: Option<Name>,
    /// By default white.
    pub color: Option<Color>,
    /// The colour of their border; by default black.
    pub outline: Option<Color>,
    /// The font's id.
    pub font: Option<FontId>,
    /// How many times the font's own size they are drawn.
    pub scale: Option<f32>,
    /// How far they rise, in pixels; by default 20.
    pub rise: Option<f32>,
    /// For how long they show; by default 700.
    pub ms: Option<f32>,
}

impl LongForm for FloatSpec {
    fn of_word(text: Name, _: &mut Checker) -> Self {
        Self { text, ..Self::default() }
    }

    fn build(self, check: &mut Checker, setting: &Setting) -> Effect {
        if check.text("text", &self.text) {
            check.ok("text", Template::braces(&self.text));
        }
        setting.scope.refer_to_font(check, "font", self.font.as_ref());
        let usual = FloatStyle::default();
        let style = FloatStyle {
            color: self.color.unwrap_or(usual.color),
            outline: self.outline.or(usual.outline),
            font: self.font,
            scale: self.scale.unwrap_or(usual.scale),
            rise: self.rise.unwrap_or(usual.rise),
            ms: self.ms.unwrap_or(usual.ms),
        };
        style.check(check);
        Display::Float(self.text, style, or_own(check, "at", self.at, setting)).into()
    }
}

/// What the light that is everywhere becomes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct AmbientSpec {
    /// Its colour.
    pub color: Color,
    /// How long the change takes; by default no time.
    pub ms: Option<f32>,
}

impl LongForm for AmbientSpec {
    fn of_word(color: Name, check: &mut Checker) -> Self {
        let color = color.parse().map_err(|cause: String| check.fault_here(cause));
        Self { color: color.unwrap_or(Color::WHITE), ms: None }
    }

    fn build(self, check: &mut Checker, _: &Setting) -> Effect {
        Display::Ambient(self.color, time(check, self.ms, 0.0)).into()
    }
}

/// How what covers the view changes.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FadeSpec {
    /// The colour that covers it at first; by default whatever does now.
    pub from: Option<Color>,
    /// The colour that covers it in the end; by default none.
    pub to: Option<Color>,
    /// How long the change takes; by default 400.
    pub ms: Option<f32>,
}

impl LongForm for FadeSpec {
    fn of_word(way: Name, check: &mut Checker) -> Self {
        let is = |word| way.trim().eq_ignore_ascii_case(word);
        if !is("in") && !is("out") {
            check.fault_here(format_args!("`{way}` is not a fade: write `in`, `out` or a table"));
        }
        Self { to: is("out").then_some(Color::BLACK), ..Self::default() }
    }

    fn build(self, check: &mut Checker, _: &Setting) -> Effect {
        let (to, milliseconds) = (self.to.unwrap_or(Color::CLEAR), time(check, self.ms, FADE_MS));
        Display::Fade { from: self.from, to, milliseconds }.into()
    }
}

/// Which sound is played, and how.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PlaySpec {
    /// Its name.
    pub sound: Name,
    /// Multiplies its rate.
    pub pitch: Option<f32>,
    /// Multiplies its volume, from 0 to 1.
    pub volume: Option<f32>,
    /// From -1, left only, to 1, right only.
    pub pan: Option<f32>,
    /// By what part of itself the pitch may stray at random.
    pub vary: Option<f32>,
    /// The actor that it comes from, or `self`.
    pub at: Option<Name>,
    /// How far from that actor it can be heard; by default the width of what is in view.
    pub range: Option<f32>,
}

impl PlaySpec {
    /// The same sound as a loop.
    pub(super) fn looped(effect: Effect) -> Effect {
        match effect {
            Effect::Display(Display::Play(sound, how, at)) => Display::Loop(sound, how, at).into(),
            other => other,
        }
    }
}

impl LongForm for PlaySpec {
    fn of_word(sound: Name, _: &mut Checker) -> Self {
        Self { sound, ..Self::default() }
    }

    fn build(self, check: &mut Checker, setting: &Setting) -> Effect {
        setting.scope.refer(check, "sound", Kind::Sound, Some(&self.sound));
        let usual = Playback::default();
        let playback = Playback {
            pitch: self.pitch.unwrap_or(usual.pitch),
            volume: self.volume.unwrap_or(usual.volume),
            pan: self.pan.unwrap_or(usual.pan),
            vary: self.vary.unwrap_or(usual.vary),
            range: self.range,
            ..usual
        };
        playback.check(check);
        if self.range.is_some() && self.at.is_none() {
            check.fault("range", "`range` needs `at` beside it");
        }
        let at = self.at.map(|name| setting.target(check, "at", &name));
        Display::Play(self.sound, playback, at).into()
    }
}

/// Which music plays, and how it takes over.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MusicSpec {
    /// The sound's name, or `none`.
    pub sound: Name,
    /// For how long the music before fades out and this fades in; by default no time.
    pub ms: Option<f32>,
}

impl LongForm for MusicSpec {
    fn of_word(sound: Name, _: &mut Checker) -> Self {
        Self { sound, ms: None }
    }

    fn build(self, check: &mut Checker, setting: &Setting) -> Effect {
        let sound = Some(self.sound).filter(|sound| !sound.eq_ignore_ascii_case("none"));
        setting.scope.refer(check, "sound", Kind::Sound, sound.as_ref());
        Effect::Music(sound, time(check, self.ms, 0.0))
    }
}

impl From<Display> for Effect {
    fn from(display: Display) -> Self {
        Self::Display(display)
    }
}

fn or_own(check: &mut Checker, key: &str, name: Option<Name>, setting: &Setting) -> Target {
    name.map_or(Target::Own, |name| setting.target(check, key, &name))
}

fn time(check: &mut Checker, given: Option<f32>, usual: f32) -> f32 {
    let milliseconds = given.unwrap_or(usual);
    check.range("ms", milliseconds, limits::MILLISECONDS);
    milliseconds
}
