//! The state as people and programs read it: whole, or one dotted path at a time.

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Value as Json, json};

use crate::{
    actor::ActorId,
    base::{Cell, Name, StateError, unknown},
    sim::Sim,
    tree::Tree,
    vars::Value,
    world::World,
};

/// One part of the report.
struct Part {
    name: &'static str,
    read: fn(&Sim) -> Result<Json, StateError>,
    /// For a part that can be `null`, a value with the fields that it has when it is not.
    shape: fn() -> Json,
}

macro_rules! parts {
    (|$sim:ident, $world:ident| $($name:ident $(or null like $shape:ty)?: $value:expr,)+) => {
        &[$(Part {
            name: stringify!($name),
            read: |$sim| {
                let $world = &$sim.world;
                let _ = $world;
                Ok(to_json(&$value))
            },
            shape: || [$(to_json(&<$shape>::default()),)? Json::Null][0].take(),
        },)+]
    };
}

const PARTS: &[Part] = parts! {
    |sim, world|
    tick: world.tick(),
    hash: format!("{:016x}", sim.hash()?),
    outcome: world.outcome(),
    actors: AllActors(world),
    camera: CameraReport::of(world),
    popup or null like PopupReport: PopupReport::of(world, 0),
    popup2 or null like PopupReport: PopupReport::of(world, 1),
    popup3 or null like PopupReport: PopupReport::of(world, 2),
    popup4 or null like PopupReport: PopupReport::of(world, 3),
    hover or null like Cell: world.hover(),
    texts: Json::from_iter(world.level.hud.labels().map(|it| (it.name.as_str(), world.fill(&it.template)))),
    vars: Json::from_iter(world.vars().iter().map(|(name, value)| (name.as_str(), var_json(value)))),
    log: Vec::from_iter(world.state.view.log.shown(world.translator())),
    screen or null like ScreenReport: ScreenReport::of(world),
    level: sim.level_path(),
    slots: Vec::from_iter(world.slots().map(|(name, _)| name)),
    quit: world.has_quit(),
    game: sim.game.tree(&Tree::Whole)?.sorted(),
};

/// The whole report, to be serialised. Actors are written one by one, never all held at once.
pub struct Report<'a> {
    world: &'a World,
    /// Each part, with `None` for the actors.
    parts: Vec<Option<Json>>,
}

#[derive(Default, Serialize)]
struct ActorReport {
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<f32>,
    on_ground: bool,
    active: bool,
}

#[derive(Serialize)]
struct CameraReport {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    zoom: f32,
}

#[derive(Default, Serialize)]
struct PopupReport {
    actor: Option<Name>,
    text: Name,
    font: Option<Json>,
    action: Option<Name>,
}

#[derive(Default, Serialize)]
struct ScreenReport {
    name: Option<Name>,
    title: Name,
    text: Name,
    choices: Vec<Name>,
    selected: usize,
    notes: Vec<Name>,
    enabled: Vec<bool>,
}

impl ActorReport {
    fn of(world: &World, actor: ActorId) -> Option<Self> {
        let (slot, bodies) = (world.state.actors.live(actor)?, &world.state.actors.bodies);
        // Adding zero turns -0 into 0.
        let (position, velocity) = (bodies.position(slot) + 0.0, bodies.velocity(slot) + 0.0);
        let player = world.settings_of(actor);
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

impl CameraReport {
    fn of(world: &World) -> Self {
        let camera = world.camera();
        let (corner, size) = (camera.visible().min + 0.0, camera.size());
        Self { x: corner.x, y: corner.y, width: size.x, height: size.y, zoom: camera.zoom() }
    }
}

impl PopupReport {
    fn of(world: &World, seat: usize) -> Option<Self> {
        let popup = world.popup_of(world.player_in(seat))?;
        Some(Self {
            actor: world.name(popup.actor).map(Into::into),
            text: world.tr(&popup.offer.display_text).into(),
            font: popup.offer.font.as_ref().map(|id| number_or_name(&id.0)),
            action: popup.offer.action.clone(),
        })
    }
}

impl ScreenReport {
    fn of(world: &World) -> Option<Self> {
        let (page, cursor) = world.top_page()?;
        Some(Self {
            name: world.screen_name().map(Into::into),
            title: page.title.as_ref().into(),
            text: page.text.as_ref().into(),
            choices: page.items.iter().map(|item| item.text.as_ref().into()).collect(),
            selected: page.position(cursor.selected),
            notes: page.items.iter().map(|item| item.note.as_ref().into()).collect(),
            enabled: page.items.iter().map(|item| !item.disabled).collect(),
        })
    }
}

struct AllActors<'a>(&'a World);

impl Serialize for AllActors<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |id| (self.0.name(id).unwrap_or_default(), ActorReport::of(self.0, id));
        serializer.collect_map(self.0.actors().map(entry))
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut report, seats) = (serializer.serialize_map(None)?, self.world.level.seats());
        let is_seated = |part: &Part| {
            part.name.strip_prefix("popup").and_then(|it| it.parse().ok()) <= Some(seats)
        };
        for (Part { name, .. }, value) in
            PARTS.iter().zip(&self.parts).filter(|(it, _)| is_seated(it))
        {
            match value {
                Some(value) => report.serialize_entry(name, value)?,
                None => report.serialize_entry(name, &AllActors(self.world))?,
            }
        }
        report.end()
    }
}

impl Sim {
    /// The whole report.
    pub fn report(&self) -> Result<Report<'_>, StateError> {
        let read = |part: &Part| (part.name != "actors").then(|| (part.read)(self)).transpose();
        Ok(Report { world: &self.world, parts: PARTS.iter().map(read).collect::<Result<_, _>>()? })
    }

    /// The value at a dotted path of the report, such as `actors.player.x` or `log.0`.
    ///
    /// A removed actor is `null` and an unset var 0. A path that could never have a value is an error.
    pub fn probe(&self, path: &str) -> Result<Json, String> {
        let (name, rest) = first_step(path);
        match (name, rest) {
            ("actors", Some(rest)) => self.probe_actor(rest),
            ("vars", Some(var)) if !var.is_empty() => Ok(var_json(self.world.vars().get(var))),
            _ => {
                let known = || PARTS.iter().map(|part| part.name);
                let part = PARTS.iter().find(|part| part.name == name);
                let part = part.ok_or_else(|| unknown("part of the report", name, known()))?;
                let value = (part.read)(self).map_err(|error| error.to_string())?;
                descend(value, rest, part.shape)
            }
        }
    }

    /// What no game should ever come to: a NaN, or a body inside a wall or outside the area.
    pub fn audit(&self) -> Option<String> {
        if let Some((actor, fault)) = self.world.audit() {
            return Some(format!("`{}` is {fault}", self.world.name(actor)?));
        }
        match self.game.tree(&Tree::Whole) {
            Ok(tree) => tree.has_nan().then(|| "the game's state holds a NaN".into()),
            Err(error) => Some(error.to_string()),
        }
    }

    fn probe_actor(&self, path: &str) -> Result<Json, String> {
        let world = &self.world;
        let report = |name| to_json(&world.find(name).and_then(|id| ActorReport::of(world, id)));
        let shape = || to_json(&ActorReport { facing: Some(0.0), ..ActorReport::default() });
        // A name may have dots of its own, so the whole path is tried as one first.
        match path.rsplit_once('.') {
            _ if world.has_heard_of(path) => Ok(report(path)),
            Some((name, field)) if world.has_heard_of(name) => {
                descend(report(name), Some(field), shape)
            }
            split => Err(unknown(
                "actor",
                split.map_or(path, |(name, _)| name),
                world.level.cast.sorted_names(),
            )),
        }
    }
}

fn first_step(path: &str) -> (&str, Option<&str>) {
    path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)))
}

fn descend(value: Json, path: Option<&str>, shape: fn() -> Json) -> Result<Json, String> {
    let Some(path) = path else { return Ok(value) };
    let (step, rest) = first_step(path);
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
        Json::Null if shape().get(step).is_some() => return Ok(Json::Null),
        _ => {
            return Err(unknown(
                "field",
                step,
                shape().as_object().into_iter().flat_map(|it| it.keys()),
            ));
        }
    };
    descend(inner, rest, Json::default)
}

/// By way of a tree, which is how an `f32` becomes its shortest decimal.
fn to_json(value: &impl Serialize) -> Json {
    Tree::of(value).unwrap_or_default().to_json()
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
    let number = serde_json::from_str(id).ok().filter(|number: &f64| number.to_string() == *id);
    number.map_or_else(|| json!(id), |number| var_json(&number.into()))
}
