//! A map's layers as one list, each with what it inherits from its groups.

use cuelight_sim::internal::{
    base::{Color, Vec2},
    map::{LayerStyle, Layout},
};

use super::document::Element;
use crate::{
    error::Result,
    import::{Allowance, flag},
};

/// A tile, object or image layer.
pub(super) struct FlatLayer<'a> {
    pub element: Element<'a>,
    /// With the tint that it has when it is shown.
    pub style: LayerStyle,
    pub visible: bool,
}

impl FlatLayer<'_> {
    /// The tint that it is drawn with.
    pub fn shown_tint(&self) -> Color {
        if self.visible { self.style.tint } else { Color::CLEAR }
    }
}

/// The layers of a map, from the bottom up.
pub(super) fn flatten<'a>(
    map: Element<'a>,
    allowance: &mut Allowance,
) -> Result<Vec<FlatLayer<'a>>> {
    let mut layers = Vec::new();
    gather(
        &FlatLayer { element: map, style: LayerStyle::default(), visible: true },
        &mut layers,
        allowance,
    )?;
    Ok(layers)
}

fn gather<'a>(
    group: &FlatLayer<'a>,
    layers: &mut Vec<FlatLayer<'a>>,
    allowance: &mut Allowance,
) -> Result<()> {
    let is_layer =
        |child: &Element| matches!(child.tag(), "layer" | "objectgroup" | "imagelayer" | "group");
    for element in group.element.children().filter(is_layer) {
        // Before Tiled 0.15, an image layer had a position instead of an offset.
        let position = if element.tag() == "imagelayer" {
            element.point(["x", "y"], Vec2::ZERO)?
        } else {
            Vec2::ZERO
        };
        let opacity = element.number("opacity", 0.0..=f32::MAX)?.unwrap_or(1.0).min(1.0);
        let parallax =
            group.style.parallax * element.point(["parallaxx", "parallaxy"], Vec2::ONE)?;
        let properties = element.properties_over(&group.style.properties);
        allowance.spend(&properties, 0).map_err(|cause| element.error(cause))?;
        let style = LayerStyle {
            name: element.text("name").unwrap_or_default().into(),
            offset: group.style.offset + element.point(["offsetx", "offsety"], position)?,
            parallax: parallax.clamp(Vec2::splat(-100.0), Vec2::splat(100.0)),
            tint: group
                .style
                .tint
                .tinted(element.color("tintcolor")?.unwrap_or(Color::WHITE))
                .faded(opacity),
            solid: flag(&properties, "solid"),
            upright: flag(&properties, "upright"),
            properties,
            ..LayerStyle::default()
        };
        let layer = FlatLayer {
            element,
            style,
            visible: group.visible && element.flag("visible")?.unwrap_or(true),
        };
        if element.tag() == "group" {
            gather(&layer, layers, allowance)?;
        } else if layers.len() == Layout::MOST_LAYERS {
            return Err(element.error(format_args!(
                "the map has over the limit of {} layers",
                Layout::MOST_LAYERS
            )));
        } else {
            layers.push(layer);
        }
    }
    Ok(())
}
