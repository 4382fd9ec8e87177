use super::{BlastSpec, Condition, Display};
use crate::{
    base::{Name, Vec2, keyword},
    sound::Sound,
    vars::Value,
};

keyword! {
    /// How a game ended.
    ///
    /// ```
    /// # use cuelight::prelude::*;
    /// # let mut game = Harness::from_text(&App::plain(), "title: Example");
    /// # let world = game.world_mut();
    /// world.end(Outcome::Won);
    /// assert_eq!(world.outcome(), Some(Outcome::Won));
    /// ```
    pub enum Outcome {
        /// The player won.
        Won = "won",
        /// The player lost.
        Lost = "lost",
    }
}

/// One step of an action, checked and ready to run.
#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Say(Name),
    Set(Vec<(Name, Value)>),
    Add(Vec<(Name, f64)>),
    Remove(Target),
    Activate(Target, bool),
    Move(Target, Vec2),
    Push { target: Target, velocity: Vec2, away: f32 },
    Freeze(f32),
    Slow(super::SlowSpec),
    Rumble { player: Option<Target>, strength: f32, milliseconds: f32 },
    Join(Target),
    Leave(Target),
    Online { hosts: bool, address: crate::vars::Template },
    Offline,
    Spawn { prefab: Name, name: Option<Name>, position: Option<Vec2>, offset: Vec2 },
    Blast(BlastSpec),
    Beep(Sound),
    Display(Display),
    Music(Option<Name>, f32),
    Shake { pixels: f32, milliseconds: f32 },
    Show(Name),
    Run(Name),
    Open(Name),
    Close,
    Options,
    Talk(Name),
    Goto { level: Name, at: Option<Name> },
    Save { slot: Name, caption: Option<Name> },
    Load(Name),
    Delete(Name),
    Quit,
    End(Outcome),
    If { condition: Condition, then: Vec<Effect>, otherwise: Vec<Effect> },
}

impl Effect {
    /// Whether it, or any effect inside it, passes a test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::If { then, otherwise, .. } => then.iter().chain(otherwise).any(|it| it.any(test)),
            _ => test(self),
        }
    }
}

/// The actor that an effect is about.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    /// The one whose component ran the action.
    Own,
    /// The player who set it off.
    Who,
    Named(Name),
}
