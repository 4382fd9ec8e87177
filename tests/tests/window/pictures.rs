//! Both frontends, and the rasteriser that needs no window, give the same picture.

use cuelight::sim::base::Random;
use cuelight_tests::desktop::Desktop;
use image::{Rgba, RgbaImage};
use serde_json::{Value as Json, json};

use crate::{MACROQUAD, SDL};

fn screenshot(desktop: &Desktop, frontend: &str, arguments: &str) -> RgbaImage {
    desktop.succeed(frontend, &format!("{arguments} --ticks 20 --screenshot shot.png"));
    image::open(desktop.path("shot.png")).unwrap().into_rgba8()
}

/// The screenshots of SDL and of macroquad through their drivers, and of `run`.
fn screenshots(desktop: &Desktop, file: &str) -> [RgbaImage; 3] {
    [(SDL, "--renderer gpu"), (MACROQUAD, "--renderer gpu"), (SDL, "run")]
        .map(|(frontend, way)| screenshot(desktop, frontend, &format!("{way} {file}")))
}

fn screenshots_of(desktop: &Desktop, level: &Json) -> [RgbaImage; 3] {
    desktop.write("level.json", level.to_string());
    let pictures = screenshots(desktop, "level.json");
    let corner = pictures[0].get_pixel(0, 0);
    assert!(pictures[0].pixels().filter(|pixel| *pixel != corner).count() > 2000, "it is blank");
    pictures
}

/// How many pixels have a channel that differs by more than `tolerance`.
fn differing(a: &RgbaImage, b: &RgbaImage, tolerance: u8) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    let differs =
        |(a, b): &(&Rgba<u8>, &Rgba<u8>)| (0..4).any(|at| a[at].abs_diff(b[at]) > tolerance);
    a.pixels().zip(b.pixels()).filter(differs).count()
}

#[track_caller]
fn assert_alike([sdl, macroquad, headless]: &[RgbaImage; 3], tolerance: u8) {
    assert_eq!(differing(sdl, macroquad, tolerance), 0);
    // A pixel whose centre is on the line between two texels may get either.
    let off = differing(headless, macroquad, 3);
    assert!(off <= headless.len() / 4 / 1000, "{off} pixels differ without a window");
}

fn write_noise(desktop: &Desktop, name: &str, [width, height]: [u32; 2], random: &mut Random) {
    let noise =
        RgbaImage::from_fn(width, height, |_, _| Rgba(random.range(..=u32::MAX).to_le_bytes()));
    std::fs::create_dir_all(desktop.path("assets/sprites")).unwrap();
    noise.save(desktop.path(&format!("assets/sprites/{name}.png"))).unwrap();
}

#[test]
fn shapes_sprites_and_bitmap_text_are_exact_at_any_zoom() {
    let (desktop, random) = (Desktop::start(), &mut Random::new(1));
    // Together these overflow the first page in mid-frame, and the largest is cut in pieces.
    let sizes = [[1300, 700], [510, 500], [400, 512], [300, 300], [33, 17], [8, 8], [1, 5]];
    for (index, size) in sizes.into_iter().enumerate() {
        write_noise(&desktop, &format!("s{index}"), size, random);
    }
    let actors = Vec::from_iter((0..1500).map(|index| {
        let (x, y) = (random.range(0.0..700.0), random.range(0.0..500.0));
        let color = format!("#{:08x}", random.range(..=u32::MAX));
        match index {
            0..4 => json!({ "x": x, "y": y, "sprite": format!("s{index}") }),
            _ if index % 9 == 0 => json!({ "x": x, "y": y, "width": 7.5, "color": color }),
            _ => json!({ "x": x, "y": y, "sprite": format!("s{}", 4 + index % 3), "color": color }),
        }
    }));
    let texts = json!([
        { "x": 5, "y": 5, "text": "Bitmap é?", "font": "pixel", "scale": 3, "outline": "#000000" },
        { "x": 5, "y": 45, "text": "Bold", "font": "pixel_bold", "color": "#ff804080" },
    ]);
    for zoom in [0.6, 1.0, 1.4] {
        let (view, camera) = (json!({ "width": 641, "height": 479 }), json!({ "zoom": zoom }));
        let level = json!({ "view": view, "camera": camera, "actors": actors, "texts": texts });
        assert_alike(&screenshots_of(&desktop, &level), 0);
    }
}

#[test]
fn lights_shadows_blends_flashes_and_particles_are_the_same_in_both() {
    let (desktop, random) = (Desktop::start(), &mut Random::new(2));
    write_noise(&desktop, "noise", [20, 12], random);
    let actors = Vec::from_iter((0..300).map(|index| {
        let color = format!("#{:08x}", random.range(..=u32::MAX));
        let mut actor = match index % 30 {
            0 => json!({ "light": { "radius": 150, "color": color, "shadows": index % 60 == 0 } }),
            1 => json!({ "physics": "static", "sprite": "crate", "emit": "smoke" }),
            2..10 => json!({ "sprite": "noise", "color": color, "scale": 2, "blend": "multiply" }),
            10..20 => json!({ "sprite": "noise", "color": color, "blend": "add" }),
            _ => json!({ "color": color, "lit": index % 2 == 0 }),
        };
        (actor["x"], actor["y"]) = (random.range(0..640).into(), random.range(0..480).into());
        actor
    }));
    let level = json!({
        "background": "#a0b090", "ambient": "#504070", "actors": actors,
        "particles": { "smoke": { "size": [1, 9] }, "sparks": { "count": 900, "speed": 600, "blend": "add" } },
        "start": [{ "burst": "sparks" }, { "flash": { "ms": 500 } }, { "fade": { "to": "#ff000040" } }],
    });
    assert_alike(&screenshots_of(&desktop, &level), 0);
}

#[test]
fn outline_fonts_agree_within_16_of_255() {
    let desktop = Desktop::start();
    let line = "Ấj Жß\u{fffd}\u{4e2d} Sphinx of black quartz, 01289 @&\0!";
    let (mut fonts, mut texts, mut y) = (Vec::new(), Vec::new(), 10);
    for (built_in, size) in [8, 11, 14, 17, 24, 30, 31, 48, 150]
        .into_iter()
        .flat_map(|it| [("sans", it), ("sans_bold", it)])
    {
        let font = format!("{built_in}{size}");
        fonts.push(json!({ "id": font, "built_in": built_in, "size": size }));
        texts.push(json!({ "x": 9, "y": y, "text": line, "font": font }));
        texts.push(json!({ "x": 9, "y": y + size, "text": line, "font": font, "color": "#2040ff", "outline": "#ffffff" }));
        y += size * 2 + 6;
    }
    let level = json!({ "view": { "width": 800, "height": y }, "fonts": fonts, "texts": texts });
    assert_alike(&screenshots_of(&desktop, &level), 16);
}

#[test]
fn the_menu_and_every_demo_look_the_same_in_both() {
    let desktop = Desktop::start();
    let [sdl, macroquad] = [SDL, MACROQUAD].map(|frontend| screenshot(&desktop, frontend, ""));
    assert_eq!(differing(&sdl, &macroquad, 32), 0);
    for demo in cuelight_demos::all() {
        assert_alike(&screenshots(&desktop, demo.name().unwrap()), 16);
    }
}

#[test]
fn without_a_graphics_card_sdl_draws_the_same() {
    let desktop = Desktop::start();
    let in_software = |arguments: &str| {
        let mut command = desktop.command(SDL, arguments);
        command.env("SDL_RENDER_DRIVER", "software");
        command
    };
    for demo in ["vault", "isles"] {
        let usual = screenshot(&desktop, SDL, &format!("{demo} --renderer gpu"));
        let arguments = format!("{demo} --ticks 20 --screenshot shot.png");
        assert!(in_software(&arguments).status().unwrap().success());
        let drawn = image::open(desktop.path("shot.png")).unwrap().into_rgba8();
        assert!(differing(&drawn, &usual, 3) <= drawn.len() / 4 / 1000, "{demo}");
    }
    let level = "{ view: { width: 99, height: 50 }, player: { x: 20, y: 30, color: '#ff00ff' } }";
    desktop.write("level.yaml", level);
    let _game = desktop.open(in_software("level.yaml --scale 3"), 0xff00ff);
    desktop.see(0xff00ff, |found| found == Some([36, 66, 48, 48]));
}

#[test]
fn either_renderer_puts_the_view_in_the_same_place_in_either_window() {
    let level = "{ view: { width: 99, height: 50 }, player: { x: 20, y: 30, color: '#ff00ff' } }";
    for (frontend, renderer) in [(SDL, "gpu"), (SDL, "cpu"), (MACROQUAD, "gpu"), (MACROQUAD, "cpu")]
    {
        let desktop = Desktop::start();
        desktop.write("level.yaml", level);
        let command =
            desktop.command(frontend, &format!("level.yaml --scale 3 --renderer {renderer}"));
        let _game = desktop.open(command, 0xff00ff);
        desktop.see(0xff00ff, |found| found == Some([36, 66, 48, 48]));
    }
}

#[test]
fn with_no_display_play_is_refused_and_sdl_still_takes_screenshots() {
    let desktop = Desktop::start();
    desktop.write("level.yaml", "background: '#123456'");
    let blind = |frontend, arguments| {
        desktop.command(frontend, arguments).env_remove("DISPLAY").output().unwrap()
    };
    for frontend in [SDL, MACROQUAD] {
        let output = blind(frontend, "level.yaml");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2));
        assert!(errors.contains("no display") && !errors.contains("panicked"), "{errors}");
    }
    assert!(blind(SDL, "level.yaml --screenshot shot.png").status.success());
    let shot = image::open(desktop.path("shot.png")).unwrap().into_rgba8();
    assert_eq!((shot.dimensions(), shot.get_pixel(0, 0).0), ((640, 480), [0x12, 0x34, 0x56, 255]));
}
