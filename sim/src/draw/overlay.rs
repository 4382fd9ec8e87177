//! Texts, panels, widgets, the log and the popup.

use super::{Canvas, DrawOptions, minimap};
use crate::{
    base::{Color, Rect, Snapshot, Vec2, button, limits, vec2},
    hud::Widget,
    text::{Align, Anchor, Layout, TextStyle},
    world::{Popup, World},
};

pub(super) fn draw_world_texts(canvas: &mut Canvas) {
    let world = canvas.world;
    for label in world.level.hud.labels().filter(|label| label.in_world) {
        canvas.text(&world.fill(&label.template), canvas.to_view(label.position), &label.style);
    }
}

pub(super) fn draw_hud(canvas: &mut Canvas) {
    let (world, hud) = (canvas.world, &canvas.world.level.hud);
    for panel in &hud.panels {
        // The world was drawn without a clip, and must not show through a translucent panel.
        if panel.color.alpha() < u8::MAX {
            canvas.fill(panel.place, world.level.background);
        }
        canvas.fill(panel.place, panel.color);
        panel.border.inspect(|(line, color)| canvas.fill(*line, *color));
    }
    hud.widgets.iter().for_each(|(_, widget)| draw_widget(canvas, widget));
    world.state.view.log.draw(
        &hud.log,
        &world.level.fonts,
        world.translator(),
        world.tick(),
        canvas.out,
    );
}

fn draw_widget(canvas: &mut Canvas, widget: &Widget) {
    let (world, vars) = (canvas.world, canvas.world.vars());
    match widget {
        Widget::Label(label) if label.in_world => {}
        Widget::Label(label) => {
            _ = canvas.text(&world.fill(&label.template), label.position, &label.style)
        }
        Widget::Bar { place, value, max, color, background } => {
            let (value, max) = (value.of(vars), max.of(vars));
            let filled = if max > 0.0 { (value / max).clamp(0.0, 1.0) as f32 } else { 0.0 };
            // The last point of health should still show.
            let width = (place.size().x * filled).round().max(f32::from(filled > 0.0));
            canvas.fill(*place, *background);
            canvas.fill(Rect::new(place.min, vec2(width, place.size().y)), *color);
        }
        Widget::Icons { corner, sprite, count, max, spacing } => {
            let (count, frame) = (count.of(vars) as u32, sprite.frame(world.clock()));
            for place in
                0..max.as_ref().map_or(count, |max| max.of(vars) as u32).min(limits::VIEW_SIDE)
            {
                let corner = (*corner + Vec2::X * place as f32 * *spacing).round();
                let tint =
                    if place < count { Color::WHITE } else { Color::rgb(0x404040).faded(0.6) };
                canvas.out.quad(
                    Rect::new(corner, frame.source.size()).corners(),
                    Some(frame),
                    tint,
                );
            }
        }
        Widget::Minimap { place, tint } => minimap::draw(canvas, *place, *tint),
    }
}

/// Draws the game's own cursor.
pub(super) fn draw_cursor(world: &World, out: &mut Snapshot) {
    if let Some((cursor, pointer)) = world.cursor().zip(world.pointer())
        && let Some(sprite) = cursor.sprite.as_ref().and_then(|it| world.level.sprites.get(it))
    {
        let frame = sprite.frame(world.tick());
        let place = Anchor::Center.place(pointer.0 + vec2(cursor.x, cursor.y), frame.source.size());
        out.quad(place.corners(), Some(frame), Color::WHITE);
    }
}

/// Draws each player's popup. Those who are offered the same share one, which has all their keys.
pub(super) fn draw_popups(canvas: &mut Canvas, options: &DrawOptions) {
    const USUAL_KEYS: [&str; 4] = ["e", "enter", "o", "keypad_enter"];
    let world = canvas.world;
    let key = |seat: usize| {
        let mut buttons = world.level.buttons.iter();
        let bound = buttons.find(|(name, _)| button::split(name) == (seat, button::INTERACT));
        let key = options.interact_keys[seat].as_ref().or(bound.and_then(|(_, keys)| keys.first()));
        key.map_or(USUAL_KEYS[seat], |key| key).to_uppercase().replace('_', " ")
    };
    let popups = [0, 1, 2, 3].map(|seat| world.popup_of(world.player_in(seat)));
    for (seat, popup) in popups.iter().enumerate().filter(|(at, it)| !popups[..*at].contains(it)) {
        if let Some(offered) = popup {
            let keys = (seat..popups.len()).filter(|other| popups[*other] == *popup).map(key);
            draw_popup(canvas, offered, &Vec::from_iter(keys).join("/"));
        }
    }
}

/// Draws a popup above its actor, moved and wrapped as needed to stay inside the view.
fn draw_popup(canvas: &mut Canvas, popup: &Popup, key: &str) {
    const PADDING: f32 = 2.0;
    let (world, level) = (canvas.world, canvas.world.level());
    let Some(body) = world.body(popup.actor) else { return };
    let (look, room) = (&level.hud.popup, level.hud.viewport.grown(Vec2::splat(-PADDING)));
    let words = world.tr(&popup.offer.display_text);
    let text = if look.show_key { format!("[{key}] {words}") } else { words.into() };
    let mut style = TextStyle {
        font: popup.offer.font.clone(),
        color: look.color.unwrap_or(Color::YELLOW),
        outline: look.outline,
        align: Align::Center,
        wrap: Some(room.size().x),
        ..TextStyle::default()
    };
    let measure = |style: &TextStyle| Layout::new(&level.fonts, &text, style).size();
    while measure(&style).cmpgt(room.size()).any() && style.scale > *limits::TEXT_SCALE.start() {
        style.scale *= 0.75;
    }
    let layout = Layout::new(&level.fonts, &text, &style);

    let sprite =
        world.traits(popup.actor).and_then(|traits| level.sprites.get(traits.sprite.as_ref()?));
    let height = sprite.map_or(0.0, |sprite| sprite.size().y).max(body.size.y) * canvas.lens.zoom();
    let above = canvas.actor_in_view(popup.actor).unwrap_or_default()
        - Vec2::Y * (height * 0.5 + 2.0 * PADDING);
    let corner =
        Anchor::Bottom.place(above, layout.size()).min.min(room.max - layout.size()).max(room.min);
    if let Some(color) = look.background.filter(|_| layout.line_count() > 0) {
        canvas.fill(Rect::new(corner, layout.size()).grown(Vec2::splat(PADDING)), color);
    }
    layout.draw(corner, canvas.out);
}
