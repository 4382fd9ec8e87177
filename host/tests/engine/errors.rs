use crate::support::{Folder, assert_has, refusal};

#[test]
fn each_fault_names_its_line_and_quotes_what_is_wrong() {
    let offer = |keys| {
        format!(
            "actors:\n  - x: 1\n    y: 1\n    components:\n      - type: interactable_radius\n        {keys}"
        )
    };
    for (text, parts) in [
        ("\n\ntitel: x".into(), &[":3:", "`titel`", "did you mean `title`"][..]),
        (
            "actors:\n  - x: 1\n    y: 1\n    sprit: barrel".into(),
            &[":4:", "did you mean `sprite`"],
        ),
        (
            "actors:\n  - x: 1\n    y: 1\n    sprite: barel".into(),
            &[":4:", "`barel`", "did you mean `barrel`"],
        ),
        ("actors:\n  - { x: 1, y: 1 }\n  - { x: 1 }".into(), &[":3:", "missing key `y`"]),
        (
            "actors:\n  - { x: 1, y: 1, name: a }\n  - { x: 1, y: 1, name: a }".into(),
            &[":3:", "duplicate name `a`"],
        ),
        ("actors:\n  - { x: 1, y: 1, name: player }".into(), &[":2:", "duplicate name `player`"]),
        (
            "actors:\n  - { x: 1, y: 1, physics: statc }".into(),
            &[":2:", "`statc`", "did you mean `static`"],
        ),
        ("actors:\n  - { x: left, y: 1 }".into(), &[":2:", "`x: left`", "a number"]),
        ("actors:\n  - { x: .nan, y: 1 }".into(), &[":2:", "`x: .nan`"]),
        ("actors:\n  - { x: 1e39, y: 1 }".into(), &[":2:", "`x"]),
        ("actors:\n  - { x: 1, y: 1, mass: 0 }".into(), &[":2:", "`mass` is 0"]),
        ("actors:\n  - { x: 1, y: 1, fov: 90 }".into(), &[":2:", "`fov`", "player"]),
        ("player:\n  color: red".into(), &[":2:", "`red`", "#rrggbb"]),
        ("player:\n  color: #ff0000".into(), &[":2:", "in quotes"]),
        ("player:\n  elasticity: 1.5".into(), &[":2:", "`elasticity` is 1.5"]),
        ("\nactors: { x: 1 }".into(), &[":2:", "`actors`", "a list"]),
        ("camera:\n  zoom: 0".into(), &[":2:", "`zoom` is 0"]),
        ("view:\n  width: -3".into(), &[":2:", "`width: -3`"]),
        ("view:\n  width: 4097".into(), &[":2:", "4096"]),
        (offer("radius: -1"), &[":6:", "`radius` is -1"]),
        (offer("raduis: 5"), &[":6:", "did you mean `radius`"]),
        (offer("radius: 5\n        action: pikup"), &[":7:", "did you mean `pickup`"]),
        (offer("radius: 5\n        font: 2"), &[":7:", "unknown font `2`"]),
        (offer("radius: 5\n        speed: 2"), &[":7:", "`speed`"]),
        ("fonts:\n  - id: 1\n    path: no/such.ttf".into(), &[":3:", "`no/such.ttf`"]),
        (
            "fonts:\n  - { id: 1, built_in: sans }\n  - { id: 1, built_in: sans }".into(),
            &[":3:", "duplicate font id `1`"],
        ),
        (
            "actions:\n  a:\n    - { remove: dor }\nactors: [{ name: door, x: 1, y: 1 }]".into(),
            &[":3:", "did you mean `door`"],
        ),
        ("actions:\n  a:\n    - { say: hi, end: won }".into(), &[":3:", "two effects"]),
        ("actions:\n  a:\n    - { play: zapp }".into(), &[":3:", "did you mean `zap`"]),
        ("vars:\n  a: 1\n  a: 2".into(), &[":3:", "a"]),
        ("buttons:\n  dash: [shfit]".into(), &[":2:", "`shfit`"]),
        ("title: ok\nactors: [{ x: 1, y: 1 ]".into(), &[":2:"]),
        (
            "level:\n  actors:\n    - { x: 1, y: 1, width: 0 }\nsteps: []".into(),
            &[":3:", "`width` is 0"],
        ),
        (
            "level: {}\nsteps:\n  - { ticks: 1, hold: [rigth] }".into(),
            &[":3:", "did you mean `right`"],
        ),
        ("level: {}\nsteps:\n  - { ticks: 99999999999 }".into(), &[":3:", "`ticks`"]),
        (
            "level: {}\nsteps:\n  - expect: { tick: { near: 1, withn: 2 } }".into(),
            &[":3:", "did you mean `within`"],
        ),
        ("level: {}\nstep: []".into(), &[":2:", "did you mean `steps`"]),
        ("level: no.yaml\nsteps: []".into(), &[":1:", "`no.yaml`"]),
    ] {
        assert_has(&refusal(&text), parts);
    }
}

#[test]
fn json_faults_name_their_line_too() {
    let folder = Folder::with(&[
        ("syntax.json", "{\n\t\"title\": \"a\"\n\t\"view\": {}\n}"),
        (
            "key.json",
            "{\n\t/* two\n\tlines */\n\t\"actors\": [\n\t\t{ \"x\": 1, \"y\": 1, \"mas\": 2 }\n\t]\n}",
        ),
        ("range.json", "{\n\t\"actors\": [\n\t\t{ \"x\": 1, \"y\": 1,\n\t\t\"mass\": 0 }\n\t]\n}"),
    ]);
    let parts = ["syntax.json:3:", "key.json:5:", "did you mean `mass`", "range.json:4:"];
    assert_has(&folder.run("check syntax.json key.json range.json", 2).err, &parts);
}

#[test]
fn check_reports_all_faults_at_once_each_in_its_own_file() {
    let folder = Folder::with(&[
        (
            "level.yaml",
            "include: [game.yaml]\nactors:\n  - { x: 1, y: 1, sprite: nope }\n  - { x: 1, y: 1, mass: -1 }\ntexts: [{ text: a, font: 9 }]",
        ),
        ("game.yaml", "\nplayer: { speed: -1 }"),
        ("exit.yaml", "actions: { a: [{ goto: game.yaml }] }"),
        ("paths.yaml", "level: {}\nsteps:\n  - expect: { camra.x: 0, actors.playr.x: 0 }"),
    ]);
    let errors = folder.run("check level.yaml", 2).err;
    assert_has(&errors, &["level.yaml:3:", "level.yaml:4:", "level.yaml:5:", "game.yaml:2:"]);
    assert_eq!(errors.lines().count(), 4);
    assert_has(&folder.run("check exit.yaml", 2).err, &["game.yaml:2:"]);
    assert_has(
        &folder.run("check paths.yaml", 2).err,
        &["did you mean `camera`", "did you mean `player`"],
    );
}

#[test]
fn a_list_past_its_limit_is_refused() {
    let folder = Folder::with(&[(
        "a.json",
        &format!("{{ \"actors\": [{}{{}}] }}", "{},  ".repeat(1_100_000)),
    )]);
    assert_has(&folder.run("check a.json", 2).err, &["a.json:1:", "limit of 1100000"]);
}

#[test]
fn what_expands_without_bound_is_refused() {
    let laughs: String = (1..12)
        .map(|n| format!("      a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9)))
        .collect();
    assert_has(
        &refusal(&format!("prefabs:\n  p:\n    properties:\n      a0: &a0 x\n{laughs}")),
        &["aliases"],
    );
    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let folder = Folder::with(&[
        ("deep.yaml", &format!("player: {{ properties: {{ a: {deep} }} }}")),
        ("deep.json", &format!("{{ \"player\": {{ \"properties\": {{ \"a\": {deep} }} }} }}")),
        ("a.yaml", "include: [b.yaml]"),
        ("b.yaml", "\ninclude: [./a.yaml]"),
        ("font.yaml", "fonts: [{ id: 1, path: a.yaml }]\nbackground: { image: a.yaml }"),
    ]);
    folder.write("bytes.yaml", b"\ntitle: caf\xe9");
    let errors =
        folder.run("check deep.yaml deep.json a.yaml font.yaml bytes.yaml missing.yaml", 2).err;
    assert_has(
        &errors,
        &[
            "deep.yaml:1:",
            "deep.json:1:",
            "b.yaml:2:",
            "include each other",
            "font.yaml:1:",
            "font.yaml:2:",
            "bytes.yaml:2:",
            "missing.yaml",
        ],
    );
}

#[test]
fn too_many_frames_are_blamed_on_frames_and_the_picture() {
    let folder = Folder::with(&[]);
    folder.picture("a.png", 24, 8, |_, _| cuelight::prelude::Color::WHITE);
    for (keys, cause) in [
        ("frames: 30", "`frames` is 30, but `a.png` has only 24 pixels across"),
        ("frames: 4, width: 8", "`frames` is 4, but `a.png` (24×8) has only 3 cells of 8×8"),
        ("frames: 3, width: 8, cell: 1", "has only 2 cells of 8×8 from cell 1 on"),
    ] {
        folder.write("level.yaml", format!("sprites: {{ a: {{ path: a.png, {keys} }} }}"));
        assert_has(&folder.run("check level.yaml", 2).err, &[cause]);
    }
}
