//! Objects as actors. A property that fits an actor's key or a component is taken as one, and any
//! other is kept for game code.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
};

use cuelight_sim::internal::{
    actor::ActorSpec,
    base::{Color, Name, Point, Vec2, did_you_mean, limits, unknown},
    level::Vocabulary,
    map::{LayerStyle, Properties},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    hitbox::{is_touched, shape_keys},
    object::{Footing, Object, is_player},
    properties::{as_written, flag, referent},
};

const COMPONENTS: [&str; 4] = ["interactable_radius", "trigger", "patrol", "sensor"];
const PATROL_SPEED: f32 = 60.0;
/// Many objects may share one path, and each gets its own copy of the points.
const MOST_PATROL_POINTS: usize = 1 << 20;

/// The objects of a map, each with its place and its own name.
pub(super) struct Troupe<'a> {
    objects: &'a [Object],
    names: Vec<Option<Name>>,
    by_id: HashMap<u64, usize>,
    vocabulary: &'a Vocabulary,
    patrol_points: Cell<usize>,
    known_keys: RefCell<HashMap<Name, bool>>,
}

impl<'a> Troupe<'a> {
    pub fn new(objects: &'a [Object], player: Option<usize>, vocabulary: &'a Vocabulary) -> Self {
        let by_id = objects
            .iter()
            .enumerate()
            .map(|(index, object)| (object.id, index))
            .filter(|(id, _)| *id != 0)
            .collect();
        let mut names = unique_names(objects, vocabulary);
        player.inspect(|&player| names[player] = Some("player".into()));
        Self {
            objects,
            names,
            by_id,
            vocabulary,
            patrol_points: Cell::new(0),
            known_keys: RefCell::default(),
        }
    }

    /// The actor of the object at an index, in a layer of this style.
    pub fn actor(
        &self,
        index: usize,
        style: &LayerStyle,
        is_player: bool,
    ) -> Result<ActorSpec, String> {
        let object = &self.objects[index];
        let mut keys = self.own_keys(index, style, is_player);
        let mut rest = nested(&object.properties);
        let components = self.components(object, &mut rest)?;
        if !components.is_empty() {
            keys.insert("components".into(), components.into());
        }
        let has_ledge = self.objects[index].footing.parts.iter().any(|part| part.one_way);
        let blocks = flag(&rest, "solid").or(flag(&rest, "one_way")).unwrap_or(has_ledge);
        if blocks && !is_player {
            keys.insert("physics".into(), "static".into());
        }
        if is_player || is_touched(&keys, &rest) {
            keys.extend(shape_keys(&self.objects[index].footing));
        }
        let mut kept = Properties::new();
        for (name, value) in rest {
            let key = name.to_ascii_lowercase();
            match self.as_key(&key, &value, is_player)? {
                Some(value) => keys.insert(key, value),
                None => kept.insert(name, self.with_names(value)),
            };
        }
        let points = &self.objects[index].footing.points;
        if !points.is_empty() {
            kept.entry("points").or_insert_with(|| listed(points));
        }
        keys.insert("properties".into(), kept.into());
        let mut actor = ActorSpec::deserialize(Value::Object(keys))
            .map_err(|cause| format!("in the object's `components`: {cause}"))?;
        (actor.editor_id, actor.keeps_components) =
            (object.editor_id.clone(), object.keeps_components);
        let tint = style.tint.faded(object.opacity.min(1.0));
        if tint != Color::WHITE && (actor.color.is_some() || actor.sprite.is_some()) {
            actor.color = Some(actor.color.unwrap_or(Color::WHITE).tinted(tint));
        }
        Ok(actor)
    }

    /// The keys that come from the object itself.
    fn own_keys(&self, index: usize, style: &LayerStyle, is_player: bool) -> Properties {
        let object @ Object { footing: Footing { area, .. }, .. } = &self.objects[index];
        let mut keys = Properties::new();
        let mut give =
            |key: &str, given: bool, value: Value| given.then(|| keys.insert(key.into(), value));
        let prefab = object
            .class
            .as_ref()
            .filter(|class| !is_player && self.vocabulary.prefabs.contains(*class));
        let (centre, size) = (area.centre(), area.size());
        give("name", true, json!(self.names[index]));
        give("prefab", prefab.is_some(), json!(prefab));
        give("tags", object.class.is_some() && prefab.is_none(), json!([object.class]));
        give("x", true, centre.x.into());
        give("y", true, centre.y.into());
        // A point has no size, so it keeps an actor's usual one. A line gets a pixel's thickness.
        let thick = Vec2::select(size.cmplt(Vec2::splat(*limits::EXTENT.start())), Vec2::ONE, size);
        give("width", size != Vec2::ZERO, thick.x.into());
        give("height", size != Vec2::ZERO, thick.y.into());
        give("priority", style.priority != 0, style.priority.into());
        give("parallax", style.parallax != Vec2::ONE, json!(style.parallax));
        // Markers are often kept on a hidden layer, which says nothing of the player.
        give("visible", object.hidden && !is_player, false.into());
        if let Some(shown) = &object.portrayal {
            give("sprite", true, json!(shown.key));
            give("fit", true, shown.fit.into());
            give("picture", shown.place.is_some(), json!(shown.place));
            give("flip_x", shown.flip.x, true.into());
            give("flip_y", shown.flip.y, true.into());
            give("rotation", shown.rotation != 0.0, shown.rotation.into());
        }
        keys
    }

    /// A property as the value of the actor's key of its name, unless it is meant for something else.
    fn as_key(&self, key: &str, value: &Value, is_player: bool) -> Result<Option<Value>, String> {
        if !self.is_actor_key(key) {
            return Ok(None);
        }
        let Vocabulary { sprites, prefabs, particles, .. } = self.vocabulary;
        let word = value.as_str().unwrap_or_default();
        let number = as_written(value).as_ref().unwrap_or(value).as_f64().unwrap_or(0.0);
        let is_ours = match key {
            "name" | "x" | "y" | "properties" | "components" => false,
            // These are likelier to be a game's own data than to be meant as looks.
            "scale" | "sound" | "lit" => false,
            "emit" => particles.contains(word),
            "sprite" if word.split_once('/').is_some_and(|(file, _)| sprites.contains(file)) => {
                true
            }
            "sprite" => is_meant("sprite", word, sprites)?,
            "prefab" => !is_player && is_meant("prefab", word, prefabs)?,
            "physics" => is_meant("physics", &word.to_lowercase(), ["none", "static", "dynamic"])?,
            // Other engines use these names too, with values that would be refused here.
            "layer" => (1.0..=32.0).contains(&number),
            "mass" | "width" | "height" => number > 0.0,
            _ => true,
        };
        let fits = |value: &Value| {
            ActorSpec::deserialize(json!({ key: value }))
                .is_ok_and(|spec| is_player || !spec.has_player_keys())
        };
        let list = || {
            word.split(',')
                .map(|item| as_written(&item.into()).unwrap_or(item.trim().into()))
                .collect()
        };
        let readings = [Some(value.clone()), as_written(value), (!word.is_empty()).then(list)];
        Ok(readings.into_iter().flatten().find(|reading| is_ours && fits(reading)))
    }

    /// Whether any actor has a key of this name. Asking costs an error message, so it is kept.
    fn is_actor_key(&self, key: &str) -> bool {
        let ask = || ActorSpec::deserialize(json!({ key: null })).is_ok();
        *self.known_keys.borrow_mut().entry(key.into()).or_insert_with(ask)
    }

    /// Takes the properties that describe components.
    fn components(&self, object: &Object, rest: &mut Properties) -> Result<Vec<Value>, String> {
        let mut components = Vec::new();
        if let Some(listed) = rest.get("components").map(listed_components).transpose()?.flatten() {
            components = listed;
            rest.shift_remove("components");
        }
        for kind in COMPONENTS {
            let classed =
                object.class.as_ref().is_some_and(|class| class.eq_ignore_ascii_case(kind));
            let Some(mut keys) = described(kind, rest, classed) else { continue };
            let action = keys.get("action").map(|action| action.as_str().unwrap_or_default());
            if !action.map_or(Ok(kind != "trigger"), |action| {
                is_meant("action", action, &self.vocabulary.actions)
            })? {
                continue;
            }
            if kind == "patrol" {
                if let Some(points) = keys.get_mut("points") {
                    self.trace(points)?;
                }
                keys.entry("speed").or_insert(PATROL_SPEED.into());
            }
            for key in ["radius", "speed", "line_of_sight"] {
                keys.get_mut(key)
                    .into_iter()
                    .for_each(|value| *value = as_written(value).unwrap_or(value.take()));
            }
            keys.insert("type".into(), kind.into());
            components.push(keys.into());
            rest.shift_remove(kind);
        }
        Ok(components)
    }

    /// Puts points in the place of the references in a patrol's path.
    fn trace(&self, path: &mut Value) -> Result<(), String> {
        // In Tiled's JSON, the members of a class have no types, so a reference is a bare id.
        let target = |value: &Value| {
            Some(&self.objects[*self.by_id.get(&referent(value).or(value.as_u64())?)?].footing)
        };
        if let Some(Footing { area, points, .. }) = target(path) {
            self.patrol_points.update(|count| count + points.len());
            if self.patrol_points.get() > MOST_PATROL_POINTS {
                return Err(format!(
                    "the map's patrols have over the limit of {MOST_PATROL_POINTS} points"
                ));
            }
            *path = if points.is_empty() { listed(&[area.centre()]) } else { listed(points) };
        }
        for stop in path.as_array_mut().into_iter().flatten() {
            if let Some(Vec2 { x, y }) = target(stop).map(|footing| footing.area.centre()) {
                *stop = json!(Point { x, y });
            }
        }
        Ok(())
    }

    /// A value with each reference to an object replaced by that actor's name.
    fn with_names(&self, value: Value) -> Value {
        match (referent(&value), value) {
            (Some(id), _) => json!(self.by_id.get(&id).map(|&index| &self.names[index])),
            (None, Value::Array(items)) => {
                items.into_iter().map(|item| self.with_names(item)).collect()
            }
            (None, Value::Object(members)) => {
                members.into_iter().map(|(name, member)| (name, self.with_names(member))).collect()
            }
            (None, plain) => plain,
        }
    }
}

/// The keys of a component of a kind, from a property of that name or from loose ones.
fn described(kind: &str, properties: &Properties, classed: bool) -> Option<Properties> {
    let has = |key| properties.contains_key(key);
    let own = properties.get(kind).map(|own| as_written(own).unwrap_or(own.clone()));
    let asked = classed || own == Some(true.into());
    let (main, loose): (_, &[_]) = match kind {
        "interactable_radius" => {
            ("radius", &["radius", "action", "display_text", "font", "line_of_sight"])
        }
        "trigger" => ("action", &["action"]),
        "patrol" => ("points", &["speed"]),
        _ => return (own == Some(true.into())).then(Properties::new),
    };
    let mut keys: Properties =
        loose.iter().filter_map(|&key| Some((key.into(), properties.get(key)?.clone()))).collect();
    match own {
        Some(path) if kind == "patrol" && referent(&path).is_some_and(|id| id != 0) => {
            _ = keys.insert(main.into(), path)
        }
        Some(Value::Array(stops))
            if kind == "patrol" && stops.first().is_some_and(Value::is_object) =>
        {
            _ = keys.insert(main.into(), stops.into())
        }
        Some(Value::Object(members)) => keys = members,
        Some(radius @ Value::Number(_)) if main == "radius" => _ = keys.insert(main.into(), radius),
        Some(action @ Value::String(_)) if main == "action" => _ = keys.insert(main.into(), action),
        _ if asked || main == "radius" && (has("action") || has("display_text")) => {}
        _ => return None,
    }
    keys.contains_key(main).then_some(keys)
}

/// A `components` property as a level would write it, unless it is plainly something else.
fn listed_components(value: &Value) -> Result<Option<Vec<Value>>, String> {
    let is_ours =
        |text: &str| COMPONENTS.iter().any(|kind| text.contains(kind)) && text.contains("type");
    let value = match value {
        Value::String(text) if is_ours(text) => serde_saphyr::from_str(text).map_err(|_| {
            format!("`components` is `{text:.80}`, which is not a list in YAML or JSON")
        })?,
        other if is_ours(&other.to_string()) => other.clone(),
        _ => return Ok(None),
    };
    Ok(Some(if let Value::Array(items) = value { items } else { vec![value] }))
}

/// The properties, with each such as `trigger.action` made a member of its component.
fn nested(properties: &Properties) -> Properties {
    let mut nested = Properties::new();
    for (name, value) in properties {
        let dotted = name.split_once('.').filter(|(kind, _)| COMPONENTS.contains(kind));
        match dotted.and_then(|(kind, key)| {
            Some((nested.entry(kind).or_insert(json!({})).as_object_mut()?, key))
        }) {
            Some((members, key)) => members.insert(key.into(), value.clone()),
            None => nested.insert(name.clone(), value.clone()),
        };
    }
    nested
}

/// Whether a word is one of the known. One that is nearly so is a slip, and any other is taken to
/// be meant for another engine.
fn is_meant<T: AsRef<str>>(
    kind: &str,
    word: &str,
    known: impl IntoIterator<Item = T> + Clone,
) -> Result<bool, String> {
    let is_slip = |guess: &T| word.len() > 4 && guess.as_ref().len().abs_diff(word.len()) < 2;
    if known.clone().into_iter().any(|known| known.as_ref() == word) {
        return Ok(true);
    }
    did_you_mean(word, known)
        .filter(is_slip)
        .map_or(Ok(false), |guess| Err(unknown(kind, word, [guess])))
}

/// The first line of each class that is nearly the name of a prefab, and what to say of it.
pub(super) fn near_misses(objects: &[Object], vocabulary: &Vocabulary) -> Vec<(usize, String)> {
    let mut seen = HashSet::new();
    let near_miss = |object: &Object| {
        let class = object.class.clone().filter(|class| seen.insert(class.clone()))?;
        let is_known = is_player(&object.name, &object.class)
            || vocabulary.prefabs.contains(&class)
            || COMPONENTS.iter().any(|kind| class.eq_ignore_ascii_case(kind));
        // `wall` is no slip for `ball`.
        let initial = |name: &str| name.chars().flat_map(char::to_lowercase).next();
        let alike = vocabulary
            .prefabs
            .iter()
            .filter(|prefab| !is_known && initial(prefab) == initial(&class));
        let guess = did_you_mean(&class, alike)?;
        let advice = format!("if it is meant, add the prefab `{class}: {{ tags: [{class}] }}`");
        Some((
            object.line,
            format!("the class `{class}` is no prefab; did you mean `{guess}`? ({advice})"),
        ))
    };
    objects.iter().filter_map(near_miss).collect()
}

/// The first object of a name keeps it, and the others are numbered from 2. One without a name
/// gets one only if another refers to it.
fn unique_names(objects: &[Object], vocabulary: &Vocabulary) -> Vec<Option<Name>> {
    let values = objects.iter().flat_map(|object| object.properties.values());
    let referred: HashSet<_> = values.filter_map(referent).collect();
    let mut taken: HashSet<Name> = vocabulary.actors.iter().cloned().collect();
    taken.extend((!vocabulary.playerless).then(|| "player".into()));
    let mut next_number = HashMap::new();
    let mut in_file_order: Vec<_> = objects.iter().enumerate().collect();
    in_file_order.sort_by_key(|(_, object)| object.seniority);
    let mut names = vec![None; objects.len()];
    for (index, object) in in_file_order {
        let Some(wanted) =
            object.name.clone().or(referred.contains(&object.id).then(|| "object".into()))
        else {
            continue;
        };
        let (mut name, number) = (wanted.clone(), next_number.entry(wanted.clone()).or_insert(1));
        while name.starts_with('#') && name == wanted || !taken.insert(name.clone()) {
            *number += 1;
            name = format!("{wanted}#{number}").into();
        }
        names[index] = Some(name);
    }
    names
}

fn listed(points: &[Vec2]) -> Value {
    points.iter().map(|&Vec2 { x, y }| json!(Point { x, y })).collect()
}
