use std::sync::Arc;

use cuelight_sim::internal::{
    base::{Color, Frame, Picture, Rect, Snapshot, Vec2, vec2},
    text::{Fonts, Layout, TextStyle},
};

use super::fake::Fake;
use crate::window::{QUADS_PER_RUN, crash::LastWords, paint::Painter};

const MIB: usize = 1 << 20;

fn paint(painter: &mut Painter, window: &mut Fake, draw: impl FnOnce(&mut Snapshot)) {
    let mut snapshot = Snapshot::default();
    snapshot.reset(640, 480, Color::BLACK);
    draw(&mut snapshot);
    (window.draw_calls, window.uploaded_bytes) = (0, 0);
    painter.show(window, &snapshot, snapshot.view(), [640, 480]).unwrap();
}

fn sprite(snapshot: &mut Snapshot, side: u32, seed: u32) {
    let pixels = seed.to_le_bytes().repeat((side * side) as usize);
    let frame = Frame::from(Arc::new(Picture::new(side, side, pixels)));
    let place = Rect::new(Vec2::ZERO, frame.source.size());
    snapshot.quad(place.corners(), Some(&frame), Color::WHITE);
}

#[test]
fn shapes_text_and_many_pictures_settle_into_full_draw_calls_and_no_upload() {
    let (mut painter, mut window, fonts) = (Painter::default(), Fake::default(), Fonts::default());
    for _ in 0..3 {
        paint(&mut painter, &mut window, |snapshot| {
            for seed in 0..500 {
                sprite(snapshot, 64, seed);
                snapshot.fill(Rect::new(Vec2::ZERO, Vec2::ONE), Color::YELLOW);
                Layout::new(&fonts, "abba", &TextStyle::default()).draw(vec2(9.0, 9.0), snapshot);
            }
        });
    }
    assert_eq!((window.draw_calls, window.uploaded_bytes), (3000_usize.div_ceil(QUADS_PER_RUN), 0));
    assert_eq!(window.rasterised, "ab");
}

#[test]
fn only_the_visible_pieces_of_a_large_picture_are_uploaded() {
    let (mut painter, mut window) = (Painter::default(), Fake::default());
    paint(&mut painter, &mut window, |snapshot| sprite(snapshot, 5000, 1));
    assert_eq!(window.uploaded_bytes, 2 * MIB);
}

#[test]
fn a_new_picture_each_frame_takes_bounded_memory_which_is_freed() {
    let (mut painter, mut window) = (Painter::default(), Fake::default());
    for seed in 0..1000 {
        paint(&mut painter, &mut window, |snapshot| sprite(snapshot, 200, seed));
        assert!(window.page_bytes <= 16 * MIB);
    }
    painter.forget(&mut window).unwrap();
    assert_eq!(window.page_bytes, 0);
}

#[test]
fn last_words_are_shown_with_a_graphics_card_and_without() {
    for driver in ["a card", "llvmpipe"] {
        let mut window = Fake { driver, size: [640, 480], ..Fake::default() };
        assert!(LastWords::new("it fell", "send crash.yaml").frame(&mut window));
        let has_letters = window.written.chunks(4).any(|pixel| pixel[1] > 200);
        assert!(window.draw_calls > 0 || has_letters, "{driver}");
    }
}
