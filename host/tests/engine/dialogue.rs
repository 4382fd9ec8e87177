use cuelight::prelude::*;
use serde_json::json;

use crate::support::{Folder, assert_has};

const LEVEL: &str = "dialogue: [inn.talk]
speakers: { Keeper: { portrait: armor }, Cat: }
vars: { coins: 6 }
screens: { menu: { text: Soup } }
start: [{ talk: inn }]
actions: { menu: [{ open: menu }] }";

const TALK: &str = "# The inn
== inn
The door creaks.
-- again
keeper: You have {coins} {coins|coin|coins}: what will it be?
* [coins >= 5] A bed
    ~ add coins -5
    ~ set room \"No. 7\"
    -> again
* The menu
    ~ run menu
    Cat: Meow.
* Nothing
if room != 0
    -> bed
else if not coins
    Keeper: Out!
Keeper: Goodbye.

== bed
Keeper: Up the stairs, {room}.
";

fn inn(talk: &str) -> Folder {
    Folder::with(&[("level.yaml", LEVEL), ("inn.talk", talk)])
}

#[test]
fn a_conversation_has_speakers_choices_conditions_effects_and_jumps() {
    let as_typed_on_windows =
        format!("\u{feff}{}", TALK.replace('\n', "\r\n").replace("    ", "\t"));
    for talk in [TALK, &as_typed_on_windows] {
        let mut game = inn(talk).open("level.yaml");
        game.expect("screen.text", "The door creaks.")
            .expect("screen.title", "")
            .tap("pause")
            .tap("interact");
        game.expect("screen.title", "Keeper")
            .expect("screen.choices", json!(["A bed", "The menu", "Nothing"]));
        game.tap("interact").reload().expect("screen.text", "You have 1 coin: what will it be?");
        game.expect("screen.choices.0", "The menu")
            .tap("interact")
            .expect("screen.text", "Soup")
            .reload();
        game.tap("interact").expect("screen.title", "Cat").tap("click");
        game.expect("screen.text", "Up the stairs, No. 7.").tap("jump").expect("screen", ());
    }
}

#[test]
fn words_type_out_and_neither_that_nor_their_length_is_part_of_play() {
    let ink = |game: &Harness| game.snapshot().draws.len();
    let mut game = inn(TALK).open("level.yaml");
    let (none, hash) = (ink(&game), game.get("hash"));
    assert_eq!([ink(game.wait(6)), ink(game.wait(60))], [none + 4, none + 14]);
    assert_eq!(game.get("hash"), hash);

    let hashes = [TALK.into(), TALK.replace("creaks", &"creaks and ".repeat(30))]
        .map(|talk| inn(&talk).open("level.yaml").tap("interact").tap("down").wait(3).get("hash"));
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_save_goes_on_in_a_conversation_that_was_edited() {
    let folder = inn(TALK);
    folder.open("level.yaml").tap("interact").engine().save(&folder.path("a.save")).unwrap();
    let text = || {
        folder.run("run level.yaml --load a.save --json", 0).reports()[0]["screen"]["text"].clone()
    };
    folder.edit("inn.talk", "what will it be", "well");
    assert_eq!(text(), "You have 6 coins: well?");
    folder.write("inn.talk", "== inn\nClosed.");
    assert_eq!(text(), json!(null));
}

#[test]
fn check_names_the_line_of_each_fault() {
    for (old, new, parts) in [
        ("-> bed", "-> bde", ["inn.talk:15:", "did you mean `bed`"]),
        ("Cat:", "Kat:", ["inn.talk:12:", "did you mean `Cat`"]),
        ("run menu", "run meun", ["inn.talk:11:", "did you mean `menu`"]),
        ("coins >= 5", "coins => 5", ["inn.talk:6:", "no condition"]),
        ("add coins -5", "add coins", ["inn.talk:7:", "no effect"]),
        ("    Cat", "      Cat", ["inn.talk:12:", "indented"]),
        ("== inn\n", "", ["inn.talk:2:", "`== NAME`"]),
        (
            "    -> again\n",
            "    -> again\n    Cat: Unheard.\n",
            ["inn.talk:10:", "cannot be reached"],
        ),
        ("-> bed", "-> end", ["inn.talk:20:", "`bed` cannot be reached"]),
    ] {
        assert_has(&inn(&TALK.replace(old, new)).run("check level.yaml", 2).err, &parts);
    }
    inn(TALK).run("check level.yaml", 0);
    assert_has(
        &inn("== inn\n-- round\n-> round").run("run level.yaml", 2).err,
        &["goes round for ever"],
    );
}
