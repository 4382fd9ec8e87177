//! Effects as a file describes them.

use serde::Deserialize;

use super::{
    BlastSpec, Condition, Display,
    display::{
        AmbientSpec, BurstSpec, FadeSpec, FlashSpec, FloatSpec, LongForm, MusicSpec, PlaySpec,
        SquashSpec,
    },
    effect::{Effect, Outcome, Target},
    feel::{FreezeSpec, PushSpec, RumbleSpec, SlowSpec},
    journey::{GotoSpec, SaveSpec},
    meeting::OnlineSpec,
};
use crate::{
    assets::{Assets, Kind, Scope},
    base::{Checker, KeyPath, Name, PLAYERS, Table, TextOr, limits, list, vec2},
    sound::{BeepSpec, Sound},
    vars::Value,
    world::Kept,
};

/// A list of effects, which may be left empty.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Effects(#[serde(deserialize_with = "list")] pub Vec<EffectSpec>);

/// One effect: a table with one of these keys, or `if` with `then` and `else`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct EffectSpec {
    /// Adds a line to the log.
    pub say: Option<Name>,
    /// Sets vars.
    pub set: Option<Table<Value>>,
    /// Adds to vars.
    pub add: Option<Table<f64>>,
    /// Removes the actor of this name, or `self`.
    pub remove: Option<Name>,
    /// Makes the actor of this name, or `self`, active.
    pub activate: Option<Name>,
    /// Makes the actor of this name, or `self`, inactive.
    pub deactivate: Option<Name>,
    /// Puts an actor somewhere, at rest.
    #[serde(rename = "move")]
    pub move_to: Option<MoveSpec>,
    /// Adds to an actor's velocity.
    pub push: Option<PushSpec>,
    /// Has all stand still for a moment.
    pub freeze: Option<FreezeSpec>,
    /// Slows play down for a time.
    pub slow: Option<SlowSpec>,
    /// Shakes gamepads.
    pub rumble: Option<RumbleSpec>,
    /// Brings the player of this name into play.
    pub join: Option<Name>,
    /// Takes the player of this name, or `who`, out of play.
    pub leave: Option<Name>,
    /// Hosts or joins a game over the network, or with `leave`, ends one.
    pub online: Option<TextOr<OnlineSpec>>,
    /// Makes an actor from a prefab.
    pub spawn: Option<SpawnSpec>,
    /// Throws back the actors in a circle, and runs an action on each.
    pub blast: Option<BlastSpec>,
    /// Plays a sine tone.
    pub beep: Option<BeepSpec>,
    /// Plays the sound of this name.
    pub play: Option<Box<TextOr<PlaySpec>>>,
    /// Loops the sound of this name until it is stopped.
    #[serde(rename = "loop")]
    pub start_loop: Option<Box<TextOr<PlaySpec>>>,
    /// Stops the loops of the sound of this name.
    pub stop: Option<Name>,
    /// Loops the sound of this name as the music; `none` stops it.
    pub music: Option<TextOr<MusicSpec>>,
    /// Lets the particles of this name fly from `self`, else from the player.
    pub burst: Option<Box<TextOr<BurstSpec>>>,
    /// Turns the actor of this name, or `self`, white for a moment.
    pub flash: Option<Box<TextOr<FlashSpec>>>,
    /// Squashes the picture of the actor of this name, or `self`, and lets it spring back.
    pub squash: Option<Box<TextOr<SquashSpec>>>,
    /// Lets these words rise from `self`, else from the player.
    pub float: Option<Box<TextOr<FloatSpec>>>,
    /// Changes the light that is everywhere to this colour.
    pub ambient: Option<TextOr<AmbientSpec>>,
    /// Fades the view `out` to black, or back `in`.
    pub fade: Option<TextOr<FadeSpec>>,
    /// Shakes the camera.
    pub shake: Option<ShakeSpec>,
    /// Opens the screen of this name.
    pub show: Option<Name>,
    /// Opens the screen of this name over any that is open.
    pub open: Option<Name>,
    /// Closes the screen on top.
    pub close: Option<bool>,
    /// Opens a window's options: volume, full screen, language and keys.
    pub options: Option<bool>,
    /// Starts the conversation of this name.
    pub talk: Option<Name>,
    /// Runs the action of this name.
    pub run: Option<Name>,
    /// Goes to the level in this file, keeping the vars.
    pub goto: Option<TextOr<GotoSpec>>,
    /// Writes the whole game to the slot of this name, when the tick ends.
    pub save: Option<TextOr<SaveSpec>>,
    /// Goes back to the game in the slot of this name, if there is one.
    pub load: Option<Name>,
    /// Empties the slot of this name.
    pub delete: Option<Name>,
    /// Closes the window.
    pub quit: Option<bool>,
    /// Ends the game.
    pub end: Option<Outcome>,
    /// Runs `then` if this holds, and `else` if not.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
    /// The effects for an `if` that holds.
    pub then: Effects,
    /// The effects for an `if` that does not.
    #[serde(rename = "else")]
    pub otherwise: Effects,
}

/// Where to put an actor.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MoveSpec {
    /// Its name, or `self` or `who`.
    pub actor: Name,
    /// Its new centre, from the left.
    pub x: f32,
    /// Its new centre, from the top.
    pub y: f32,
}

/// What to make, and where: at `x, y`, or else at the actor that ran the action.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SpawnSpec {
    /// The prefab's name.
    pub prefab: Name,
    /// The new actor's name. While an actor has that name, nothing is made.
    pub name: Option<Name>,
    /// Its centre, from the left.
    pub x: Option<f32>,
    /// Its centre, from the top.
    pub y: Option<f32>,
    /// Pixels further right.
    #[serde(default)]
    pub dx: f32,
    /// Pixels further down.
    #[serde(default)]
    pub dy: f32,
}

/// How the camera shakes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ShakeSpec {
    /// How far at first.
    pub pixels: f32,
    /// For how long.
    pub ms: f32,
}

impl Default for ShakeSpec {
    fn default() -> Self {
        Self { pixels: 4.0, ms: 250.0 }
    }
}

/// What effects refer to.
pub(crate) struct Setting<'a> {
    pub scope: &'a Scope<'a>,
    pub assets: &'a dyn Assets,
    /// Refuses a name that no actor has or will have.
    pub actor: &'a dyn Fn(&Name) -> Result<(), String>,
    /// Is told of each `goto` that has an `at`: its level, that name, and where the name is.
    pub landing: &'a dyn Fn(Name, Name, KeyPath),
}

impl Effects {
    /// Every effect, those inside an `if` too.
    pub(crate) fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a EffectSpec)) {
        for effect in &self.0 {
            visit(effect);
            effect.then.visit(visit);
            effect.otherwise.visit(visit);
        }
    }

    pub(crate) fn build(&self, check: &mut Checker, setting: &Setting) -> Vec<Effect> {
        let build = |(index, spec): (usize, &EffectSpec)| {
            check.under(index, |check| spec.build(check, setting))
        };
        self.0.iter().enumerate().filter_map(build).collect()
    }
}

impl EffectSpec {
    fn build(&self, check: &mut Checker, setting: &Setting) -> Option<Effect> {
        let mut effects = Vec::new();
        macro_rules! read {
            ($key:literal, $field:ident, $build:expr) => {
                if let Some($field) = &self.$field {
                    effects.push(($key, $build));
                }
            };
        }
        let named = |check: &mut Checker, key, kind, name: &Name| {
            setting.scope.refer(check, key, kind, Some(name));
            name.clone()
        };
        read!("say", say, {
            check.text("say", say);
            Effect::Say(say.clone())
        });
        read!("set", set, Effect::Set(set.0.clone().into_iter().collect()));
        read!("add", add, build_add(add, check, setting));
        read!("remove", remove, Effect::Remove(setting.target(check, "remove", remove)));
        read!(
            "activate",
            activate,
            Effect::Activate(setting.target(check, "activate", activate), true)
        );
        read!(
            "deactivate",
            deactivate,
            Effect::Activate(setting.target(check, "deactivate", deactivate), false)
        );
        read!("move", move_to, check.under("move", |check| move_to.build(check, setting)));
        read!("push", push, check.under("push", |check| push.build(check, setting)));
        read!("freeze", freeze, check.under("freeze", |check| freeze.build(check)));
        read!("slow", slow, {
            check.under("slow", |check| slow.check(check));
            Effect::Slow(*slow)
        });
        read!("rumble", rumble, check.under("rumble", |check| rumble.build(check, setting)));
        read!("join", join, Effect::Join(setting.player(check, "join", join)));
        read!("leave", leave, Effect::Leave(setting.player(check, "leave", leave)));
        read!("online", online, check.under("online", |check| OnlineSpec::build(online, check)));
        read!("spawn", spawn, check.under("spawn", |check| spawn.build(check, setting)));
        read!("blast", blast, check.under("blast", |check| blast.build(check, setting)));
        read!("beep", beep, {
            check.under("beep", |check| beep.check(check));
            Effect::Beep(Sound::beep(beep))
        });
        read!("play", play, LongForm::read("play", play, check, setting));
        read!(
            "loop",
            start_loop,
            PlaySpec::looped(LongForm::read("loop", start_loop, check, setting))
        );
        read!("stop", stop, Display::Stop(named(check, "stop", Kind::Sound, stop)).into());
        read!("music", music, LongForm::read("music", music, check, setting));
        read!("burst", burst, LongForm::read("burst", burst, check, setting));
        read!("flash", flash, LongForm::read("flash", flash, check, setting));
        read!("squash", squash, LongForm::read("squash", squash, check, setting));
        read!("float", float, LongForm::read("float", float, check, setting));
        read!("ambient", ambient, LongForm::read("ambient", ambient, check, setting));
        read!("fade", fade, LongForm::read("fade", fade, check, setting));
        read!("shake", shake, check.under("shake", |check| shake.build(check)));
        read!("show", show, Effect::Show(named(check, "show", Kind::Screen, show)));
        read!("run", run, Effect::Run(named(check, "run", Kind::Action, run)));
        let only_true = |check: &mut Checker, key, given: bool, effect| {
            if !given {
                check.fault(
                    key,
                    format_args!("`{key}: false` does nothing; write `true` or leave it out"),
                );
            }
            effect
        };
        let slot = |check: &mut Checker, key, name: &Name| {
            check.ok(key, Kept::check_name(name));
            name.clone()
        };
        read!("open", open, Effect::Open(named(check, "open", Kind::Screen, open)));
        read!("close", close, only_true(check, "close", *close, Effect::Close));
        read!("options", options, only_true(check, "options", *options, Effect::Options));
        read!("talk", talk, Effect::Talk(named(check, "talk", Kind::Conversation, talk)));
        read!("goto", goto, check.under("goto", |check| GotoSpec::of(goto).build(check, setting))?);
        read!("save", save, check.under("save", |check| SaveSpec::of(save).build(check)));
        read!("load", load, Effect::Load(slot(check, "load", load)));
        read!("delete", delete, Effect::Delete(slot(check, "delete", delete)));
        read!("quit", quit, only_true(check, "quit", *quit, Effect::Quit));
        read!("end", end, Effect::End(*end));
        read!(
            "if",
            condition,
            Effect::If {
                condition: {
                    check.under("if", |check| condition.check(check));
                    condition.clone()
                },
                then: check.under("then", |check| self.then.build(check, setting)),
                otherwise: check.under("else", |check| self.otherwise.build(check, setting)),
            }
        );
        match effects.as_slice() {
            _ if self.condition.is_none() && self.then.0.len() + self.otherwise.0.len() > 0 => {
                check.fault_here("`then` and `else` need an `if` beside them");
            }
            [] => {
                check.fault_here("this effect is empty; it needs a key such as `say`, with a value")
            }
            [(first, _), (second, _), ..] => check.fault(
                *second,
                format_args!(
                    "`{first}` and `{second}` are two effects; make each an item of the list"
                ),
            ),
            [_] => {}
        }
        effects.pop().map(|(_, effect)| effect)
    }
}

fn build_add(amounts: &Table<f64>, check: &mut Checker, setting: &Setting) -> Effect {
    check.entries("add", amounts, |check, name, _| {
        if let Value::Text(text) = setting.scope.vars.get(name) {
            check.fault_here(format_args!("cannot add to `{name}`, which is the string `{text}`"));
        }
    });
    Effect::Add(amounts.0.clone().into_iter().collect())
}

impl Setting<'_> {
    pub(super) fn target(&self, check: &mut Checker, key: &str, name: &Name) -> Target {
        let exists = (self.actor)(name);
        if name == "self" || (exists.is_err() && name.eq_ignore_ascii_case("self")) {
            return Target::Own;
        }
        if name == "who" || (exists.is_err() && name.eq_ignore_ascii_case("who")) {
            return Target::Who;
        }
        check.ok(key, exists);
        Target::Named(name.clone())
    }

    /// A target that has to be a player. Files that levels share may name one that this lacks.
    pub(super) fn player(&self, check: &mut Checker, key: &str, name: &Name) -> Target {
        if !name.eq_ignore_ascii_case("who") && !PLAYERS.contains(&name.as_str()) {
            check.fault(
                key,
                crate::base::unknown("player", name, PLAYERS.into_iter().chain(["who"])),
            );
        }
        if name.eq_ignore_ascii_case("who") { Target::Who } else { Target::Named(name.clone()) }
    }
}

impl MoveSpec {
    fn build(&self, check: &mut Checker, setting: &Setting) -> Effect {
        check.position(self.x, self.y);
        Effect::Move(setting.target(check, "actor", &self.actor), vec2(self.x, self.y))
    }
}

impl SpawnSpec {
    fn build(&self, check: &mut Checker, setting: &Setting) -> Effect {
        setting.scope.refer(check, "prefab", Kind::Prefab, Some(&self.prefab));
        check.range("dx", self.dx, limits::COORDINATE);
        check.range("dy", self.dy, limits::COORDINATE);
        check.position(self.x.unwrap_or(0.0), self.y.unwrap_or(0.0));
        if self.x.is_some() != self.y.is_some() {
            check.fault_here("`spawn` takes both `x` and `y`, or neither");
        }
        let (prefab, name) = (self.prefab.clone(), self.name.clone());
        let position = self.x.zip(self.y).map(Into::into);
        Effect::Spawn { prefab, name, position, offset: vec2(self.dx, self.dy) }
    }
}

impl ShakeSpec {
    fn build(&self, check: &mut Checker) -> Effect {
        check.range("pixels", self.pixels, 0.0..=limits::VIEW_SIDE as f32);
        check.range("ms", self.ms, limits::MILLISECONDS);
        Effect::Shake { pixels: self.pixels, milliseconds: self.ms }
    }
}
