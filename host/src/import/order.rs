//! The order in which layers and actors are drawn.

use cuelight_sim::internal::map::LayerStyle;

use super::find;

/// A layer, as far as its order goes.
pub(crate) struct Tier<'a> {
    pub style: &'a mut LayerStyle,
    pub is_visible: bool,
    pub holds_objects: bool,
    /// Whether it holds the player, or an object that has something to draw.
    pub shows_actors: bool,
}

/// Gives the layers priorities that keep their order, and under which the level's own actors, of
/// priority 0, are in the player's layer or else on top.
pub(crate) fn prioritise(layers: Vec<Tier>, players_layer: Option<usize>) {
    // The tile layers under an object layer share its step, so that their tall tiles sort with it.
    let climb = |step: &mut i32, layer: &Tier| {
        Some(std::mem::replace(step, *step + i32::from(layer.shows_actors)))
    };
    let steps = Vec::from_iter(layers.iter().scan(0, climb));
    let is_seen = |layer: &Tier| layer.shows_actors || layer.is_visible && !layer.holds_objects;
    let zero = players_layer.or(layers.iter().rposition(is_seen)).map_or(0, |index| steps[index]);
    for (Tier { style, holds_objects, shows_actors, .. }, step) in layers.into_iter().zip(steps) {
        let own = find(&style.properties, "priority")
            .and_then(|priority| priority.as_i64()?.try_into().ok());
        let is_ground = step == 0 && !holds_objects;
        let in_order = if holds_objects && !shows_actors { 0 } else { step - zero };
        style.priority = own.unwrap_or(if is_ground { LayerStyle::GROUND } else { in_order });
        style.upright_priority = own.unwrap_or(in_order.max(0));
    }
}
