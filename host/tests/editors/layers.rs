use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use cuelight::{
    App, Harness,
    internal::media::write_png,
    sim::base::{Cell, Color, Picture, vec2},
};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::{Folder, TILESET, csv, texel, tmx};

const SQUARE: &str = r#"width="2" height="2""#;

pub fn zlib(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    STANDARD.encode(encoder.finish().unwrap())
}

#[test]
fn every_encoding_in_either_syntax_gives_the_same_picture() {
    let folder = Folder::new();
    let wanted = folder.picture(&tmx(SQUARE, "", &csv("", "1,0,\r\n4,2")));
    assert_eq!(
        [wanted.pixel(1, 2), wanted.pixel(9, 2), wanted.pixel(1, 10)],
        [texel(1, 2), Color::BLACK, texel(25, 2)]
    );

    let bytes = [1_u32, 0, 4, 2].map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    folder.write(
        "sets/t.tsx",
        &format!("\u{feff}<tileset {}</tileset>", TILESET.replace("tiles", "..\\tiles")),
    );
    folder.write(
        "sets/t.tsj",
        r#"{"type": "tileset", "tilewidth": 8, "tileheight": 8, "image": "..\/tiles.png"}"#,
    );
    let as_json = |mut layer: serde_json::Value| {
        layer["type"] = "tilelayer".into();
        let tilesets = json!([{"firstgid": 1, "source": "sets/t.tsx"}]);
        json!({"version": 1.2, "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": tilesets, "layers": [layer]}).to_string()
    };
    let as_xml = |data: &str| {
        format!(
            r#"<!DOCTYPE map SYSTEM "map.dtd"><map {SQUARE} tilewidth="8" tileheight="8"><tileset firstgid="1" source="sets/t.tsj"/><layer>{data}</layer></map>"#
        )
    };
    let mut maps = vec![
        as_json(json!({"data": [1, 0, 4, 2]})),
        as_xml(r#"<data><tile gid="1"/><tile/><tile gid="4"/><tile gid="2"/></data>"#),
    ];
    for (compression, data) in [
        ("", STANDARD.encode(&bytes)),
        ("zlib", zlib(&bytes)),
        ("gzip", STANDARD.encode(gzip.finish().unwrap())),
        ("zstd", STANDARD.encode(compress_to_vec(&bytes[..], CompressionLevel::Fastest))),
    ] {
        maps.push(as_json(json!({"encoding": "base64", "compression": compression, "data": data})));
        maps.push(as_xml(&format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data>"
        )));
    }
    maps.iter().for_each(|map| assert_eq!(folder.picture(map), wanted, "{map}"));
}

#[test]
fn the_diagonal_flip_comes_first() {
    let cells: Vec<_> = (0..8_u32).map(|flips| (flips << 29 | 1).to_string()).collect();
    let picture =
        Folder::new().picture(&tmx(r#"width="8" height="1""#, "", &csv("", &cells.join(","))));
    let wanted = [(1, 2), (2, 1), (1, 5), (5, 1), (6, 2), (2, 6), (6, 5), (5, 6)];
    for (index, (x, y)) in (0..).zip(wanted) {
        assert_eq!(picture.pixel(index * 8 + 1, 2), texel(x, y), "flips {index:03b}");
    }
}

#[test]
fn margins_colour_keys_and_offsets_apply() {
    let set = r#"<tileset firstgid="9" tilewidth="4" tileheight="4" margin="1" spacing="2" columns="99">
        <tileoffset x="2" y="-1"/><image source="tiles.png" width="4" trans="0801ff"/></tileset>"#;
    let picture = Folder::new().picture(&tmx(SQUARE, "", &(set.to_owned() + &csv("", "10,0,0,0"))));
    assert_eq!(
        [2, 3, 4, 6].map(|x| picture.pixel(x, 3)),
        [texel(7, 1), Color::BLACK, texel(9, 1), Color::BLACK]
    );
}

#[test]
fn groups_pass_on_offset_opacity_tint_and_hiding() {
    let inner = csv(r##"offsety="3" tintcolor="#00ffff""##, "2,0,0,0");
    let layers = format!(
        r#"<group offsetx="2" opacity="0.4">{inner}</group><group visible="0">{}</group>"#,
        csv("", "1,1,1,1")
    );
    let picture = Folder::new().picture(&tmx(SQUARE, "", &layers));
    assert_eq!([picture.pixel(1, 8), picture.pixel(2, 8)], [Color::BLACK, Color([0, 2, 102, 255])]);
}

#[test]
fn an_image_layer_repeats_between_its_neighbours() {
    let image = r#"<imagelayer offsetx="40" repeatx="1"><image source="tiles.png"/></imagelayer>"#;
    let picture = Folder::new().picture(&tmx(
        SQUARE,
        "",
        &(csv("", "1,1,1,1") + image + &csv("", "0,2,0,0")),
    ));
    assert_eq!(
        [picture.pixel(0, 0), picture.pixel(8, 0), picture.pixel(0, 8)],
        [texel(24, 0), texel(8, 0), texel(0, 0)]
    );
}

#[test]
fn a_collection_may_have_gaps_parts_of_pictures_and_animations() {
    let tiles = json!([
        {"id": 3, "image": "tiles.png", "x": 16, "width": 8, "height": 8},
        {"id": 70, "image": "tiles.png", "width": 8, "animation": [{"tileid": 70, "duration": 100}, {"tileid": 3, "duration": 50}]},
    ]);
    let (tilesets, layers) =
        (json!([{"firstgid": 1, "tiles": tiles}]), json!([{"type": "tilelayer", "data": [71]}]));
    let map = json!({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": tilesets, "layers": layers});
    let mut game =
        Folder::new().play(&map.to_string(), "view: { width: 8, height: 8 }\nplayer: null");
    assert_eq!(
        [5, 1, 2, 1].map(|ticks| game.wait(ticks).picture().pixel(0, 0)),
        [0, 16, 16, 0].map(|x| texel(x, 0))
    );
}

#[test]
fn an_infinite_map_starts_at_its_bounding_box() {
    let layers = r#"<layer><data encoding="csv"><chunk x="-16" y="-32" width="2" height="1">0,2</chunk>
        <chunk x="16" y="0" width="1" height="1">3</chunk></data></layer>
        <objectgroup><object name="origin" x="0" y="0"><point/></object></objectgroup>"#;
    let mut game = Folder::new().play(&tmx(r#"width="3" height="3" infinite="1""#, "", layers), "");
    game.expect("actors.origin.x", 128).expect("actors.origin.y", 256);
    let map = game.world().map().unwrap();
    assert_eq!(map.area(), vec2(48.0, 48.0) * 8.0);
    assert_eq!(
        [Cell::new(1, 0), Cell::new(32, 32)].map(|cell| map.tile(cell).unwrap().key.as_str()),
        ["t:1", "t:2"]
    );
}

#[test]
fn all_four_orientations_have_their_size_and_are_picked() {
    for (shape, size, point, cell) in [
        (r#"orientation="orthogonal""#, (16.0, 16.0), (9.0, 3.0), Cell::new(1, 0)),
        (r#"orientation="isometric""#, (16.0, 16.0), (3.0, 8.0), Cell::new(0, 1)),
        (
            r#"orientation="staggered" staggeraxis="y" staggerindex="even""#,
            (20.0, 12.0),
            (3.0, 8.0),
            Cell::new(0, 1),
        ),
        (
            r#"orientation="hexagonal" staggeraxis="x" hexsidelength="4""#,
            (14.0, 20.0),
            (10.0, 10.0),
            Cell::new(1, 0),
        ),
    ] {
        let game = Folder::new().play(&tmx(&format!("{SQUARE} {shape}"), "", ""), "");
        let map = game.world().map().unwrap();
        assert_eq!(map.picture_bounds().max, size.into(), "{shape}");
        assert_eq!(
            map.pick(cuelight::sim::base::PicturePoint(point.into())),
            Some(cell),
            "{shape}"
        );
    }
}

#[test]
fn a_map_is_a_level_by_itself_and_its_edits_are_saved() {
    let folder = Folder::new();
    let file = folder.write(
        "alone.tmx",
        &tmx(&format!(r##"{SQUARE} backgroundcolor="#ff102030""##), "", &csv("", "1,1,1,1")),
    );
    let mut game = Harness::from_file(&App::plain(), file);
    game.world_mut().set_tile(Cell::new(1, 1), "t:3");
    assert_eq!(game.reload().world().map().unwrap().tile(Cell::new(1, 1)).unwrap().key, "t:3");
    assert_eq!(game.picture().pixel(0, 0), Color::rgb(0x102030));
}

#[test]
fn a_frame_of_no_length_is_held() {
    let frames = [(0, 100), (1, 0), (2, 100)]
        .map(|(id, length)| format!(r#"<frame tileid="{id}" duration="{length}"/>"#));
    let tile = format!(r#"<tile id="0"><animation>{}</animation></tile>"#, frames.concat());
    let game = Folder::new().play(&tmx(SQUARE, &tile, &csv("", "1,0,0,0")), "");
    let sprite = game.world().map().unwrap().tiles()[0].look.sprite.clone().unwrap();
    assert_eq!([0, 5, 7, 13, 1000].map(|tick| sprite.frame(tick).source.x), [0, 0, 8, 8, 8]);
}

#[test]
fn tall_tiles_keep_the_order_of_their_layers_unless_an_actor_is_between() {
    let (front, back, actor) = (Color::rgb(0xff8000), Color::rgb(0x008080), Color::rgb(0xff00ff));
    let folder = Folder::new();
    let tall = Picture::from_fn(16, 24, |x, _| if x < 8 { front } else { back });
    write_png(&folder.write("tall.png", ""), &tall).unwrap();
    let tileset = r#"<tileset firstgid="9" tilewidth="8" tileheight="24"><image source="tall.png"/></tileset>"#;
    let layers = csv("", "0,0,0,9") + &csv("", "0,0,10,0");
    let map = tmx(r#"width="1" height="4""#, "", &format!("{tileset}{layers}"));
    let column = |x: u32, y: u32| {
        let rest = format!(
            "view: {{ width: 32, height: 32 }}\nworld: {{ width: 32, height: 32 }}\nplayer: null\n\
             actors: [{{ x: {x}, y: {y}, width: 4, height: 28, color: '{actor}' }}]"
        );
        let picture = folder.play(&map, &rest).picture();
        [4, 12].map(|y| picture.pixel(4, y))
    };
    for y in [2, 14, 18] {
        assert_eq!(column(24, y), [back, back], "an actor that is elsewhere changes nothing");
    }
    assert_eq!(column(4, 2), [back, back]);
    assert_eq!(column(4, 14), [actor, front]);
    assert_eq!(column(4, 18), [actor, actor]);
}
