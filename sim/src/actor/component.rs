//! The behaviours that an actor can be given without code.

use serde::{Deserialize, Serialize};

use crate::{
    assets::{Kind, Scope},
    base::{Checker, Name, Point, keyword, limits},
    flow::Chase,
    text::FontId,
    tree::for_show,
};

/// One behaviour of an actor.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "prefabs: { coin: {} }");
/// # let world = game.world_mut();
/// let coin = world.spawn("coin", vec2(40.0, 40.0));
/// world.edit_traits(coin, |traits| traits.components.push(Component::Trigger("pickup".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Component {
    /// It is offered to a player who is near and facing it.
    Interactable(Interactable),
    /// This action runs when the player begins to overlap it, or to touch it if it is solid.
    Trigger(Name),
    /// It moves from where it starts through the points and back, for ever.
    Patrol {
        /// The points after its start.
        points: Vec<Point>,
        /// In pixels a second.
        speed: f32,
    },
    /// What begins and ends to overlap it is reported as events, as it is for the player.
    Sensor,
    /// A sensor that is a circle around its centre, and not its box. So are its triggers.
    RoundSensor {
        /// It meets the boxes that are nearer than this.
        radius: f32,
    },
    /// It goes after the nearest player, or another actor, round the walls.
    Chase(Chase),
    /// It keeps its starting offset from the actor of this name, and is removed with it.
    Attach(Name),
    /// It is removed once it has been active for a time.
    Lifetime {
        /// In milliseconds of play.
        ms: f32,
        /// What it runs just before that.
        action: Option<Name>,
    },
    /// A platformer can climb its box.
    Ladder,
}

/// What an actor offers, and from how far.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// let offer = Interactable { radius: 24.0, display_text: "Read".into(), ..Default::default() };
/// let sign = Traits { components: vec![Component::Interactable(offer)], ..Default::default() };
/// world.spawn_with(Body::default(), sign);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Interactable {
    /// It is offered while the distance between centres is less than this.
    pub radius: f32,
    /// What `interact` runs.
    pub action: Option<Name>,
    /// What the popup says.
    #[serde(serialize_with = "for_show")]
    pub display_text: Name,
    /// The popup's font.
    #[serde(serialize_with = "for_show")]
    pub font: Option<FontId>,
    /// Whether walls hide it.
    pub line_of_sight: bool,
}

keyword! {
    /// The `type` of a component.
    pub enum ComponentKind {
        /// Takes `radius`, `action`, `display_text`, `font` and `line_of_sight`.
        Interactable = "interactable_radius",
        /// Takes `action`.
        Trigger = "trigger",
        /// Takes `points` and `speed`.
        Patrol = "patrol",
        /// Takes `radius`, to be round.
        Sensor = "sensor",
        /// Takes `speed`, `to`, `radius` and `acceleration`.
        Chase = "chase",
        /// Takes `to`.
        Attach = "attach",
        /// Takes `ms` and `action`.
        Lifetime = "lifetime",
        /// Takes nothing.
        Ladder = "ladder",
    }
}

/// An entry of an actor's `components`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ComponentSpec {
    /// Which behaviour it is.
    #[serde(rename = "type")]
    pub kind: ComponentKind,
    /// How far an interactable, a round sensor or a chase reaches from the actor's centre.
    pub radius: Option<f32>,
    /// The action that it runs.
    pub action: Option<Name>,
    /// What the popup says.
    pub display_text: Option<Name>,
    /// The popup's font.
    pub font: Option<FontId>,
    /// Whether walls hide an interactable.
    pub line_of_sight: Option<bool>,
    /// The points that a patrol passes through after its start.
    pub points: Option<Vec<Point>>,
    /// The speed of a patrol or a chase, in pixels a second.
    pub speed: Option<f32>,
    /// The name of the actor that it is attached to, or that a chase goes after in place of the nearest player.
    pub to: Option<Name>,
    /// The pixels a second that a chase gains each second; by default it turns at once.
    pub acceleration: Option<f32>,
    /// A lifetime in milliseconds.
    pub ms: Option<f32>,
}

impl ComponentSpec {
    pub(crate) fn build(&self, check: &mut Checker, scope: &Scope) -> Option<Component> {
        self.refuse_foreign_keys(check);
        scope.refer(check, "action", Kind::Action, self.action.as_ref());
        scope.refer_to_font(check, "font", self.font.as_ref());
        let component = match self.kind {
            ComponentKind::Interactable => Component::Interactable(Interactable {
                radius: check.required("radius", self.radius)?,
                action: self.action.clone(),
                display_text: self.display_text.clone().unwrap_or_default(),
                font: self.font.clone(),
                line_of_sight: self.line_of_sight.unwrap_or(false),
            }),
            ComponentKind::Trigger => {
                Component::Trigger(check.required("action", self.action.clone())?)
            }
            ComponentKind::Patrol => Component::Patrol {
                points: check.required("points", self.points.clone())?,
                speed: check.required("speed", self.speed)?,
            },
            ComponentKind::Sensor => {
                self.radius.map_or(Component::Sensor, |radius| Component::RoundSensor { radius })
            }
            ComponentKind::Chase => Component::Chase(Chase {
                speed: check.required("speed", self.speed)?,
                to: self.to.clone(),
                radius: self.radius,
                acceleration: self.acceleration,
            }),
            ComponentKind::Attach => Component::Attach(check.required("to", self.to.clone())?),
            ComponentKind::Lifetime => Component::Lifetime {
                ms: check.required("ms", self.ms)?,
                action: self.action.clone(),
            },
            ComponentKind::Ladder => Component::Ladder,
        };
        component.check(check).then_some(component)
    }

    fn refuse_foreign_keys(&self, check: &mut Checker) {
        use ComponentKind::{Attach, Chase, Interactable, Lifetime, Patrol, Sensor, Trigger};
        let owners: [(_, _, &[_]); _] = [
            ("radius", self.radius.is_some(), &[Interactable, Sensor, Chase]),
            ("action", self.action.is_some(), &[Interactable, Trigger, Lifetime]),
            ("display_text", self.display_text.is_some(), &[Interactable]),
            ("font", self.font.is_some(), &[Interactable]),
            ("line_of_sight", self.line_of_sight.is_some(), &[Interactable]),
            ("points", self.points.is_some(), &[Patrol]),
            ("speed", self.speed.is_some(), &[Patrol, Chase]),
            ("to", self.to.is_some(), &[Chase, Attach]),
            ("acceleration", self.acceleration.is_some(), &[Chase]),
            ("ms", self.ms.is_some(), &[Lifetime]),
        ];
        for (key, given, owners) in owners {
            if given && !owners.contains(&self.kind) {
                check.fault(key, format_args!("unknown key `{key}` for a component of this type"));
            }
        }
    }
}

impl Component {
    /// The action that it runs, if any.
    #[doc(hidden)]
    pub fn action(&self) -> Option<&Name> {
        match self {
            Self::Trigger(action) => Some(action),
            Self::Interactable(Interactable { action, .. }) | Self::Lifetime { action, .. } => {
                action.as_ref()
            }
            _ => None,
        }
    }

    /// The name of the other actor that it has to do with.
    pub(crate) fn named_actor(&self) -> Option<&Name> {
        match self {
            Self::Chase(chase) => chase.to.as_ref(),
            Self::Attach(holder) => Some(holder),
            _ => None,
        }
    }

    /// Whether it moves its actor.
    pub(super) fn moves(&self) -> bool {
        matches!(self, Self::Patrol { .. } | Self::Chase(_) | Self::Attach(_))
    }

    /// Its `type`, if an actor can have only one of that.
    pub(super) fn sole_kind(&self) -> Option<&'static str> {
        match self {
            Self::Patrol { .. } => Some("patrol"),
            Self::Attach(_) => Some("attach"),
            Self::Lifetime { .. } => Some("lifetime"),
            _ => None,
        }
    }

    /// Whether its numbers are in range.
    pub(super) fn check(&self, check: &mut Checker) -> bool {
        match self {
            Self::Interactable(offer) => {
                check.range("radius", offer.radius, limits::RADIUS)
                    & check.text("display_text", &offer.display_text)
            }
            Self::Patrol { points, speed } => {
                let mut sound = check.range("speed", *speed, 0.0..=limits::SPEED);
                check.each("points", points, |check, point| {
                    sound &= check.position(point.x, point.y)
                });
                sound
            }
            Self::RoundSensor { radius } => check.range("radius", *radius, limits::RADIUS),
            Self::Chase(chase) => chase.check(check),
            Self::Lifetime { ms, .. } => check.range("ms", *ms, limits::MILLISECONDS),
            Self::Trigger(_) | Self::Sensor | Self::Attach(_) | Self::Ladder => true,
        }
    }
}
