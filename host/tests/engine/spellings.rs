use cuelight::prelude::Color;

use crate::support::{Folder, level};

const CLEAN: &str = r#"level:
  background: { image: art/été 1.png }
  player: { x: 100, y: 100, control: top_down }
  vars: { answer: "No" }
  actors:
    - name: "42"
      x: 130
      y: 100
      physics: static
      components: [{ type: interactable_radius, radius: 40, action: go, display_text: "007" }]
  actions:
    go: [{ say: "true" }, { end: won }]
steps:
  - expect: { popup.text: "007", popup.actor: "42", vars.answer: "No" }
  - { ticks: 1, hold: [interact] }
  - expect: { log.0: "true", outcome: won }
"#;

#[test]
fn a_file_as_people_save_it_plays_like_a_clean_one() {
    let folder = Folder::with(&[("game/clean.yaml", CLEAN)]);
    folder.picture("game/art/été 1.png", 2, 2, |_, _| Color::WHITE);
    let expected = folder.run("run game/clean.yaml --json", 0).out;
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let json =
        serde_json::to_string_pretty(&serde_saphyr::from_str::<serde_json::Value>(CLEAN).unwrap())
            .unwrap();
    let shouted = ["static", "top_down", "won", "[interact]", "interactable_radius"]
        .iter()
        .fold(CLEAN.into(), |text: String, word| text.replace(word, &word.to_uppercase()));
    for (name, bytes) in [
        ("bom.yaml", format!("\u{feff}{CLEAN}").into_bytes()),
        ("crlf.yml", CLEAN.replace('\n', "\r\n").into()),
        ("utf16.yaml", utf16),
        ("comments.yaml", format!("# A level\n---\n{}", CLEAN.replace('\n', " # color: #ff0000\n")).into()),
        ("empty.yaml", CLEAN.replace("  vars:", "  fonts:\n  texts: ~\n  view:\n  camera:\n  sprites:\n  map:\n  start:\n  vars:").into()),
        ("unquoted.yaml", CLEAN.replace('"', "").into()),
        ("quoted.yaml", CLEAN.replace("130", "'130'").into()),
        ("backslash.yaml", CLEAN.replace("art/", ".\\art\\").into()),
        ("SHOUTED.YAML", shouted.into()),
        ("bom.JSON", format!("\u{feff}// A level\r\n{}", json.replace('\n', "\r\n").replace("  ", "\t")).into()),
        ("numbers.json", json.replace("\"name\": \"42\"", "\"name\": 42").into()),
    ] {
        folder.write(&format!("game/{name}"), bytes);
        assert_eq!(folder.run(&format!("run game/{name} --json"), 0).out, expected, "{name}");
        folder.run(&format!("test game/{name}"), 0);
    }
}

#[test]
fn an_empty_file_is_a_level_with_a_player() {
    for text in ["", "# nothing\n", "{}", "---\n", "level:\nsteps:"] {
        level(text).expect("actors.player.x", 320).expect("actors.player.y", 240);
    }
}

#[test]
fn one_anchor_may_serve_any_number_of_actors() {
    let actors = "  - { <<: *rock, x: 5 }\n".repeat(3000);
    assert_eq!(
        level(&format!("actors:\n  - &rock {{ x: 1, y: 1, sprite: crate }}\n{actors}"))
            .world()
            .actor_count(),
        3002
    );
}
