//! The state as people and programs read it: whole, or one dotted path at a time.

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Value as Json, json};

use crate::{
    actor::ActorId,
    base::{Name, unknown},
    sim::Sim,
    tree::shortest,
    vars::Value,
    world::World,
};

const SECTIONS: [&str; 13] = [
    "tick", "hash", "outcome", "actors", "camera", "popup", "hover", "texts", "vars", "log",
    "screen", "level", "game",
];

/// The whole report, to be serialised. Actors are written one by one, never all held at once.
pub struct Report<'a>(&'a Sim);

/// One actor, as the report shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ActorReport {
    /// The centre of its box, from the left.
    pub x: f32,
    /// The centre of its box, from the top.
    pub y: f32,
    /// Its speed to the right.
    pub vx: f32,
    /// Its speed downward.
    pub vy: f32,
    /// Where the player faces, in degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<f32>,
    /// Whether it ended the tick supported from below.
    pub on_ground: bool,
    /// Whether it takes part.
    pub active: bool,
}

impl ActorReport {
    /// The report of an actor, if it is still there.
    pub fn of(world: &World, actor: ActorId) -> Option<Self> {
        let (slot, bodies) = (world.state.actors.live(actor)?, &world.state.actors.bodies);
        // Adding zero turns -0 into 0.
        let (position, velocity) = (bodies.position(slot) + 0.0, bodies.velocity(slot) + 0.0);
        let player = world.state.player.as_ref().filter(|player| player.id == actor);
        Some(Self {
            x: position.x,
            y: position.y,
            vx: velocity.x,
            vy: velocity.y,
            facing: player.map(|player| player.pilot.facing + 0.0),
            on_ground: bodies.on_ground(slot),
            active: bodies.is_active(slot),
        })
    }
}

struct AllActors<'a>(&'a World);

impl Serialize for AllActors<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            self.0
                .actors()
                .map(|id| (self.0.name(id).unwrap_or_default(), ActorReport::of(self.0, id))),
        )
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_map(Some(SECTIONS.len()))?;
        for name in SECTIONS {
            match name {
                "actors" => report.serialize_entry(name, &AllActors(&self.0.world))?,
                _ => report.serialize_entry(name, &self.0.section(name))?,
            }
        }
        report.end()
    }
}

impl Sim {
    /// The whole report.
    pub fn report(&self) -> Report<'_> {
        Report(self)
    }

    /// The value at a dotted path of the report, such as `actors.player.x` or `log.0`.
    ///
    /// A removed actor is `null` and an unset var 0. A path that could never have a value is an error.
    pub fn probe(&self, path: &str) -> Result<Json, String> {
        let (name, rest) =
            path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
        match (name, rest) {
            ("actors", Some(rest)) => self.probe_actor(rest),
            ("vars", Some(var)) if !var.is_empty() => Ok(var_json(self.world.vars().get(var))),
            _ if !SECTIONS.contains(&name) => Err(unknown("part of the report", name, SECTIONS)),
            (_, None) => Ok(self.section(name)),
            (_, Some(rest)) => descend(self.section(name), rest, fields_of(name)),
        }
    }

    /// What no game should ever come to: a NaN, or a body inside a wall or outside the area.
    pub fn audit(&self) -> Option<String> {
        if let Some((actor, fault)) = self.world.audit() {
            return Some(format!("`{}` is {fault}", self.world.name(actor)?));
        }
        let has_nan = self.rules.has_code() && self.game.to_tree().is_ok_and(|tree| tree.has_nan());
        has_nan.then(|| "the game's state holds a NaN".into())
    }

    fn probe_actor(&self, path: &str) -> Result<Json, String> {
        let (world, level) = (&self.world, &self.world.level);
        let is_known = |name: &str| {
            world.state.actors.ever_had(name)
                || level.actor_names.contains_key(name)
                || level.spawned_names.contains(name)
        };
        let report = |name| reparsed(&world.find(name).and_then(|id| ActorReport::of(world, id)));
        // A name may have dots of its own, so the whole path is tried as one first.
        match path.rsplit_once('.') {
            _ if is_known(path) => Ok(report(path)),
            Some((name, field)) if is_known(name) => {
                descend(report(name), field, fields_of("actors"))
            }
            split => {
                let mut known: Vec<_> = level.actor_names.keys().collect();
                known.sort_unstable();
                Err(unknown("actor", split.map_or(path, |(name, _)| name), known))
            }
        }
    }

    fn section(&self, name: &str) -> Json {
        let (world, state) = (&self.world, &self.world.state);
        match name {
            "tick" => state.tick.into(),
            "hash" => format!("{:016x}", self.hash()).into(),
            "outcome" => json!(state.outcome),
            "actors" => reparsed(&AllActors(world)),
            "camera" => {
                let (corner, size) = (state.camera.visible().min, state.camera.size());
                let [x, y, width, height, zoom] =
                    [corner.x, corner.y, size.x, size.y, state.camera.zoom()].map(|number| shortest(number + 0.0));
                json!({ "x": x, "y": y, "width": width, "height": height, "zoom": zoom })
            }
            "popup" => json!(world.popup().map(|popup| json!({
                "actor": world.name(popup.actor),
                "text": popup.offer.display_text,
                "font": popup.offer.font.as_ref().map(|id| number_or_name(&id.0)),
                "action": popup.offer.action,
            }))),
            "hover" => json!(world.hover()),
            "texts" => world.level.hud.labels().map(|label| (label.name.as_str(), world.fill(&label.template))).collect(),
            "vars" => state.vars.iter().map(|(name, value)| (name.as_str(), var_json(value))).collect(),
            "log" => world.log().collect(),
            "screen" => json!(state.screen.as_ref().map(|open| json!({
                "name": open.name,
                "title": open.screen.title,
                "text": open.screen.text,
                "choices": open.screen.choices.iter().map(|choice| &choice.text).collect::<Vec<_>>(),
                "selected": open.selected,
            }))),
            "level" => json!(state.level),
            _ => self.game.to_tree().map(|tree| tree.to_json()).unwrap_or_default(),
        }
    }
}

/// The fields that a part has when it is not `null`.
fn fields_of(section: &str) -> &'static [&'static str] {
    match section {
        "actors" => &["x", "y", "vx", "vy", "facing", "on_ground", "active"],
        "popup" => &["actor", "text", "font", "action"],
        "hover" => &["column", "row"],
        "screen" => &["name", "title", "text", "choices", "selected"],
        _ => &[],
    }
}

fn descend(value: Json, path: &str, fields_if_null: &[&str]) -> Result<Json, String> {
    let (step, rest) = path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)));
    let inner = match value {
        Json::Object(mut table) if table.contains_key(path) => return Ok(table[path].take()),
        Json::Object(mut table) => {
            table.remove(step).ok_or_else(|| unknown("field", step, table.keys()))?
        }
        Json::Array(mut items) => {
            let index = if step == "last" { Ok(items.len().wrapping_sub(1)) } else { step.parse() };
            let index: usize = index
                .map_err(|_| format!("`{step}` is no index of a list: write a number or `last`"))?;
            items.get_mut(index).map(Json::take).unwrap_or_default()
        }
        Json::Null if fields_if_null.contains(&step) => return Ok(Json::Null),
        _ => return Err(unknown("field", step, fields_if_null)),
    };
    match rest {
        Some(rest) => descend(inner, rest, &[]),
        None => Ok(inner),
    }
}

/// By way of text, which is how an `f32` becomes its shortest decimal.
fn reparsed(value: &impl Serialize) -> Json {
    serde_json::to_string(value).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

fn var_json(value: &Value) -> Json {
    match value {
        // A count reads better as `3` than as `3.0`.
        Value::Number(number) if *number == *number as i64 as f64 && number.abs() < 9e15 => {
            (*number as i64).into()
        }
        other => json!(other),
    }
}

fn number_or_name(id: &Name) -> Json {
    let number =
        id.parse().ok().filter(|number: &f64| number.is_finite() && number.to_string() == *id);
    number.map_or_else(|| json!(id), |number| var_json(&number.into()))
}
