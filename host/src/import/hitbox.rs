//! The boxes that tile objects take from their tiles' collision shapes.

use cuelight_sim::internal::{
    actor::PictureBox,
    base::{Rect, Vec2, vec2},
    map::Properties,
    physics::Part,
};
use serde_json::{Value, json};

use super::{Footing, find};

/// Whether an actor of these keys and further properties may collide or be run into.
pub(super) fn is_touched(keys: &Properties, rest: &Properties) -> bool {
    let components = keys.get("components").and_then(Value::as_array).into_iter().flatten();
    let mut kinds = components.filter_map(|component| component["type"].as_str());
    kinds.any(|kind| matches!(kind, "trigger" | "sensor"))
        || ["physics", "prefab"].iter().any(|key| keys.get(*key).or(find(rest, key)).is_some())
}

/// The keys that give an actor the box of its tile's collision shapes, and leave its picture be.
pub(super) fn shape_keys(Footing { area, parts, .. }: &Footing) -> Properties {
    let rect = |part: &Part| Rect::centred(vec2(part.x, part.y), vec2(part.width, part.height));
    let Some(all) = parts.iter().map(rect).reduce(|a, b| a.union(&b)) else {
        return Properties::new();
    };
    let (shift, centre) = (all.centre(), area.centre() + all.centre());
    let mut keys = vec![
        ("x", json!(centre.x)),
        ("y", json!(centre.y)),
        ("width", json!(all.size().x)),
        ("height", json!(all.size().y)),
    ];
    if all != Rect::centred(Vec2::ZERO, area.size()) {
        let Vec2 { x: width, y: height } = area.size();
        keys.push(("picture", json!(PictureBox { x: -shift.x, y: -shift.y, width, height })));
    }
    keys.push(match parts[..] {
        [only] => ("one_way", json!(only.one_way.then_some(true))),
        _ => {
            let centred = |part: &Part| Part { x: part.x - shift.x, y: part.y - shift.y, ..*part };
            ("parts", parts.iter().map(|part| json!(centred(part))).collect())
        }
    });
    keys.into_iter().map(|(key, value)| (key.into(), value)).collect()
}
