use cuelight::App;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{Folder, csv, layers::zlib, properties, tmx};

const SQUARE: &str = r#"width="2" height="2""#;

#[test]
fn a_bad_map_is_refused_with_its_file_line_and_value() {
    let folder = Folder::new();
    folder.write("loop.tx", "<template>\n<object template=\"loop.tx\"/></template>");
    folder.write("loop.tsx", "<tileset source=\"loop.tsx\"/>");
    let layers = |layers: &str| tmx(SQUARE, "", layers);
    let objects = |objects: &str| layers(&format!("<objectgroup>\n{objects}</objectgroup>"));
    let with = |property| objects(&format!("<object>{}</object>", properties(&[property])));
    let packed = |data: &str| {
        layers(&format!(
            r#"<layer><data encoding="base64" compression="zlib">{data}</data></layer>"#
        ))
    };
    let chunk = |x| format!(r#"<chunk x="{x}" width="1" height="1">1</chunk>"#);
    let chunks =
        |x| tmx(r#"width="1" height="1" infinite="1""#, "", &csv("", &(chunk(0) + &chunk(x))));
    let heavy = properties(&[["story", "string", &"x".repeat(1 << 20)]]);
    for (map, wanted) in [
        (tmx(r#"width="9000" height="2""#, "", ""), "map.tmx:1: `width` is `9000`"),
        (
            tmx(r#"width="2" height="2" orientation="isometrik""#, "", ""),
            "map.tmx:1: unknown orientation `isometrik`; did",
        ),
        (layers(&csv("", "1,1,1")), "map.tmx:3: the `data` has fewer tiles"),
        (layers(&csv("", "1,1,x,1")), "map.tmx:3: `x` in the `data`"),
        (layers(&csv("", "1,1,1,77")), "map.tmx:3: tile `77`"),
        (layers(&csv(r#"opacity="NaN""#, "1,1,1,1")), "map.tmx:3: `opacity` is `NaN`"),
        (packed(&zlib(&vec![0; 1 << 22])), "map.tmx:3: the `data` has more tiles"),
        (packed("AAAA"), "map.tmx:3: the compressed `data` is damaged"),
        (
            tmx(r#"width="2" height="2" orientation="oblique""#, "", ""),
            "map.tmx:1: this is an `oblique` (skewed) map",
        ),
        (
            r#"{ "maps": [{ "fileName": "a.tmx" }], "type": "world" }"#.into(),
            "map.json:1: this is a Tiled world",
        ),
        (
            objects(r#"<object template="loop.tx"/>"#),
            "loop.tx:2: a template cannot include `loop.tx`",
        ),
        (with(["elasticity", "float", "7"]), "map.tmx:4: `elasticity` is 7"),
        (
            with(["trigger", "string", "pickupp"]),
            "map.tmx:4: unknown action `pickupp`; did you mean `pickup`?",
        ),
        (
            layers(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))),
            "map.tmx:3: `group` nests over",
        ),
        (chunks(1_000_000), "map.tmx:1: the map is 1000016×16 tiles"),
        (chunks(2_000_000_000), "map.tmx:3: `x` is `2000000000`"),
        (
            objects(&(heavy + &"<object/>".repeat(600))),
            "map.tmx:4: the map's `properties` take over",
        ),
        ("<!DOCTYPE map [<!ENTITY a \"b\">]><map/>".into(), "map.tmx:1: `<!ENTITY`"),
        ("<map>\n<layer>".into(), "map.tmx:2: not valid XML"),
        (
            format!("{{\"properties\": [{}0]}}", "[],".repeat(2_100_000)),
            "map.json:1: not a valid JSON map: over the limit",
        ),
        ("<tileset/>".into(), "map.tmx:1: expected a Tiled map"),
        ("{\"tilesets\": [],\n\"width\": -1, \"height\": 1}".into(), "map.json:2: `width` is `-1`"),
        (
            "{\"layers\":".to_owned() + &"[".repeat(50_000),
            "map.json:1: not a valid JSON map: recursion limit",
        ),
    ] {
        let refusal = folder.refusal(&map, "");
        assert!(refusal.starts_with(wanted), "{wanted}: {refusal}");
    }
}

#[test]
fn what_cannot_be_read_is_a_fault_only_once_a_tile_of_it_is_used() {
    let folder = Folder::new();
    folder.write("loop.tsx", "<tileset source=\"loop.tsx\"/>");
    let collection = r#"><tile id="0"><image source="gone.png"/></tile></tileset>"#;
    for (tileset, wanted) in [
        (r#"source="gone.tsx"/>"#, "map.tmx:3: `gone.tsx` cannot be read"),
        (r#"source="loop.tsx"/>"#, "loop.tsx:1: a tileset file cannot include `loop.tsx`"),
        (r#"><image source="gone.png"/></tileset>"#, "map.tmx:3: `gone.png` cannot be read"),
        (collection, "map.tmx:3: `gone.png` cannot be read"),
    ] {
        let with =
            |layer: &str| tmx(SQUARE, "", &format!("<tileset firstgid=\"9\" {tileset}\n{layer}"));
        assert_eq!(folder.picture(&with(&csv("", "1,0,0,0"))).pixel(1, 2), crate::texel(1, 2));
        for user in [&csv("", "1,0,0,9"), r#"<objectgroup><object gid="9"/></objectgroup>"#] {
            let refusal = folder.refusal(&with(user), "");
            assert!(refusal.starts_with("map.tmx:4: ") && refusal.contains(wanted), "{refusal}");
        }
    }
}

#[test]
fn a_world_without_maps_is_refused() {
    let world = Folder::new();
    let error = App::plain().open(Some(&world.write("a.world", r#"{ "patterns": [] }"#)));
    assert!(error.err().unwrap().to_string().contains("this Tiled world has no maps"));
}

#[test]
fn a_class_that_is_nearly_a_prefab_plays_but_fails_check() {
    let folder = Folder::new();
    for (class, is_slip) in [("ball", false), ("Ball", true), ("bal", true), ("wall", false)] {
        let map =
            tmx(SQUARE, "", &format!("<objectgroup>\n<object type=\"{class}\"/></objectgroup>"));
        let level = folder.level(&map, "prefabs: { ball: {} }");
        let before = folder.write("before.yaml", "actions: { on: [{ goto: level.yaml }] }");
        assert!(App::plain().open(Some(&level)).is_ok());
        for file in [level, before] {
            let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cuelight"));
            let checked = command.arg("check").arg(file).output().unwrap();
            let told = format!("map.tmx:4: the class `{class}` is no prefab; did you mean `ball`?");
            let is_told = String::from_utf8_lossy(&checked.stderr).contains(&told);
            assert_eq!((is_told, checked.status.success()), (is_slip, !is_slip), "{class}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_map_with_wild_values_is_refused_or_plays(
        orientation in prop::sample::select(&["orthogonal", "isometric", "staggered", "hexagonal"][..]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&[
            "", "0", "1", "-1", "3", "0.001", "45", "500", "8192", "-1000000", "1048576", "1e30", "2147483649", "4294967295", "nan",
        ][..])), 1..4),
    ) {
        let tiles = r#"<tileoffset x="1" y="2"/><grid orientation="isometric" width="8" height="4"/><tile id="0">
            <objectgroup><object x="1" y="1" width="5" height="5" rotation="10"><ellipse/></object></objectgroup>
            <animation><frame tileid="1" duration="20"/></animation></tile>"#;
        let layers = r#"<layer x="0" offsetx="1" parallaxy="1"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,2</chunk></data></layer>
            <imagelayer offsety="2" repeatx="1" repeaty="1" parallaxx="2"><image source="tiles.png"/></imagelayer>
            <objectgroup offsetx="0"><object name="player" gid="1" x="4" y="9" width="8" height="8" rotation="0"/></objectgroup>"#;
        let header = format!(r#"{SQUARE} infinite="0" hexsidelength="2" parallaxoriginx="3" orientation="{orientation}""#);
        let text = tmx(&header, tiles, layers);
        let mut parts: Vec<_> = text.split('"').collect();
        for (index, value) in changes {
            let place = index.index(parts.len() / 2) * 2 + 1;
            parts[place] = value;
        }
        let folder = Folder::new();
        match App::plain().open(Some(&folder.level(&parts.join("\""), "minimap: { x: 0, y: 0, width: 9, height: 9 }"))) {
            Ok(mut opened) => {
                (0..3).for_each(|_| opened.step().unwrap());
                opened.engine.sim().snapshot(&Default::default(), &mut Default::default());
                prop_assert!(opened.engine.world().camera().is_sound());
            }
            Err(error) => prop_assert!(error.problems().iter().all(|problem| problem.line.is_some())),
        }
    }
}
