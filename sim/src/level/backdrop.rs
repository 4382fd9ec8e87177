//! What is drawn behind the world.

use std::sync::Arc;

use super::{BackgroundSpec, parts::Parts};
use crate::{
    assets::Scope,
    base::{Color, Frame, TextOr, order},
    map::Backdrop,
};

const DARK: Color = Color::rgb(0x181a26);

/// The colour behind everything, and the pictures behind and in front of the world by priority.
pub(super) fn build(parts: &mut Parts, scope: &mut Scope) -> (Color, Vec<Backdrop>) {
    let mut backdrops = Vec::new();
    let color = parts.first(
        "background",
        |spec| spec.background.as_ref(),
        |check, spec, part| match spec {
            TextOr::Text(color) => color.parse().map_err(|cause| check.fault_here(cause)).ok(),
            TextOr::Table(BackgroundSpec { color, image }) => {
                let picture =
                    image.as_ref().and_then(|path| check.ok("image", part.assets.picture(path)));
                backdrops.extend(
                    picture.map(|picture| Backdrop::new(Arc::new(Frame::from(picture).into()))),
                );
                *color
            }
        },
    );
    parts.each(|check, part| {
        check.each("backdrops", &part.spec.backdrops, |check, spec| {
            backdrops.extend(spec.build(check, &mut |name| scope.sprite(name)));
        });
    });
    order::sort_by_key(&mut backdrops, |backdrop| backdrop.priority);
    // The view is opaque, so a translucent colour is laid over black.
    let Color([red, green, blue, alpha]) = color.flatten().unwrap_or(DARK);
    (Color([red, green, blue, 255]).tinted(Color([alpha, alpha, alpha, 255])), backdrops)
}
