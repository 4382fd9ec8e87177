use cuelight::prelude::*;
use serde_json::json;

use crate::support::{Folder, assert_has};

const LEVEL: &str = r#"
languages: { ru: words/ru.po }
vars: { coins: 1, weapon: sword }
player: { x: 100, y: 100 }
actors:
  - { x: 110, y: 100, components: [{ type: interactable_radius, radius: 40, display_text: Open, action: leave }] }
  - { x: 100, y: 100, sprite: coin, components: [{ type: trigger, action: pickup }] }
actions: { leave: [{ say: Goodbye }, { goto: cellar.yaml }] }
texts:
  - { name: purse, template: "{coins} {coins|coin|coins}" }
  - { name: score, format: "Score: %03d", var: coins }
  - { name: hand, template: "In hand: {weapon}" }
  - { name: typed, template: "{weapon:raw}" }
"#;
const CELLAR: &str = "texts: [{ name: sign, text: Cellar }]";
const RUSSIAN: &str = r#"# A comment.
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n"
"%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

#: level.yaml
msgid "Open"
msgstr "Открыть"

msgctxt "shop"
msgid "Open"
msgstr "Открыто"

msgid "{coins} coin"
msgid_plural "{coins} coins"
msgstr[0] "{coins} монета"
msgstr[1] "{coins} монеты"
msgstr[2] "{coins} монет"

#, c-format
msgid "Score: %03d"
msgstr "Счёт: %1$03d"

msgid "In hand: {weapon}"
msgstr "В руке: {weapon}"

msgid "sword"
msgstr "меч"

msgid "Picked up the {item}."
msgstr "Взято: {item}."

msgid "coin"
msgstr "монета"

msgid "Goodbye"
msgstr "Пока"

msgid "Cellar"
msgstr "Погреб"
"#;
const STEPS: &str = "level: level.yaml\nsteps: [{ ticks: 2 }, { ticks: 2, hold: [interact] }]\n";

fn game() -> Folder {
    let files = [("level.yaml", LEVEL), ("cellar.yaml", CELLAR), ("words/ru.po", RUSSIAN)];
    let folder = Folder::with(&files);
    folder.write("play.yaml", STEPS);
    folder
}

/// What the text `words` shows as, given a PO file.
fn translated(words: &str, po: impl AsRef<[u8]>) -> String {
    let level =
        json!({ "languages": { "xx": "xx.po" }, "texts": [{ "name": "it", "text": words }] });
    let folder = Folder::with(&[("level.json", &level.to_string())]);
    folder.write("xx.po", po);
    folder.open("level.json").language(Some("xx")).get("texts.it").as_str().unwrap().into()
}

#[test]
fn the_report_is_in_the_language_in_use() {
    let mut game = game().open("level.yaml");
    game.wait(2).expect("popup.text", "Open").expect("log.0", "Picked up the coin.");
    game.expect("texts.purse", "1 coin").language(Some("RU"));
    game.expect("popup.text", "Открыть").expect("log.0", "Взято: монета.");
    let texts = json!({ "purse": "1 монета", "score": "Счёт: 001", "hand": "В руке: меч", "typed": "sword" });
    assert_eq!(game.get("texts"), texts);
    game.expect("vars.weapon", "sword");
    let names = Vec::from_iter(game.world().languages().map(|it| (it.code(), it.name())));
    assert_eq!(names, [("ru", "Русский")]);
}

#[test]
fn a_plural_follows_its_number_by_each_languages_rule() {
    let mut game = game().open("level.yaml");
    for (coins, english, russian) in [
        (0, "coins", "монет"),
        (3, "coins", "монеты"),
        (21, "coins", "монета"),
        (-1, "coin", "монета"),
    ] {
        game.world_mut().set("coins", coins);
        game.language(None).expect("texts.purse", format!("{coins} {english}"));
        game.language(Some("ru")).expect("texts.purse", format!("{coins} {russian}"));
    }
}

#[test]
fn the_language_goes_on_through_goto_load_and_restart() {
    let folder = game();
    let mut game = folder.open("level.yaml");
    game.language(Some("ru")).tap("interact").expect("texts.sign", "Погреб");
    game.reload().expect("texts.sign", "Погреб").expect("log.0", "Пока");
    game.world_mut().restart();
    game.wait(1).expect("popup.text", "Открыть");
}

#[test]
fn hashes_and_saves_are_the_same_in_every_language() {
    let folder = game();
    let hashes = |flags| {
        let ran = folder.run(&format!("run play.yaml --json --every 1 {flags}"), 0);
        Vec::from_iter(ran.reports().iter().map(|report| report["hash"].clone()))
    };
    assert_eq!(hashes("--save own.save"), hashes("--save ru.save --language ru"));
    let [own, russian] = ["own.save", "ru.save"].map(|it| std::fs::read(folder.path(it)).unwrap());
    assert_eq!(own, russian);
    let log =
        |flags| folder.run(&format!("run play.yaml --json {flags}"), 0).reports()[0]["log"].clone();
    assert_eq!(log("--load ru.save"), json!(["Picked up the coin.", "Goodbye"]));
    assert_eq!(log("--load own.save --language ru"), json!(["Взято: монета.", "Пока"]));
}

#[test]
fn a_scenario_names_its_language_and_an_unknown_one_is_refused() {
    let folder = game();
    let steps = "level: level.yaml\nsteps: [{ expect: { popup.text: Открыть } }]\n";
    folder.write("own.yaml", steps);
    folder.run("test own.yaml", 1);
    folder.run("test own.yaml --language ru", 0);
    folder.write("ru.yaml", format!("{steps}language: ru"));
    folder.run("test ru.yaml --strict", 0);
    folder.edit("ru.yaml", "language: ru", "language: fr");
    assert_has(&folder.run("test ru.yaml", 2).err, &["ru.yaml:3:", "language `fr`", "ru"]);
    assert_has(&folder.run("run level.yaml --language fr", 2).err, &["language `fr`"]);
}

#[test]
fn rust_words_have_arguments_plurals_and_contexts() {
    let mut game = game().open("level.yaml");
    let world = game.language(Some("ru")).world_mut();
    assert_eq!(world.translate(&words!(context: "shop", "Open")), "Открыто");
    assert_eq!(world.translate(&words!(context: "other", "Open")), "Open");
    assert_eq!(world.translate(&words!("In hand: {weapon}", weapon = "sword")), "В руке: sword");
    world.say(words!("{coins} {coins|coin|coins}", coins = 22));
    world.say(words!("In hand: {weapon}", weapon = words!("sword")));
    world.say("{braces} and 100%");
    assert_eq!(Vec::from_iter(world.log()), ["22 coins", "In hand: sword", "{braces} and 100%"]);
    assert_eq!(game.reload().get("log"), json!(["22 монеты", "В руке: меч", "{braces} and 100%"]));
}

#[test]
#[should_panic(expected = "have no argument `coins`")]
fn a_place_with_no_argument_is_a_mistake() {
    let mut game = game().open("level.yaml");
    game.world_mut().say(words!("{coins} coins", count = 2));
    game.wait(1);
}

#[test]
fn a_po_file_is_read_however_it_was_saved() {
    let clean = "msgid \"a\\n\\\"b\\\"\"\nmsgstr \"\"\n\"é\\t\"\n\"c\\\\\"\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for po in [
        clean.into(),
        utf16,
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into(),
        clean.replace('\n', " \n\n  ").replace("msgid ", "msgid\t").into(),
        clean.replace('é', "\\303\\xa9").trim_end().into(),
        format!("#, fuzzy\n#~ msgid \"old\"\n#~ msgstr \"x\"\n#| msgid \"a\"\n{clean}").into(),
    ] {
        let po: Vec<u8> = po;
        assert_eq!(translated("a\n\"b\"", &po), "é\tc\\", "{}", String::from_utf8_lossy(&po));
    }
}

#[test]
fn guesses_blanks_and_obsolete_entries_translate_nothing() {
    for po in [
        "",
        "#, c-format, fuzzy\nmsgid \"a\"\nmsgstr \"b\"",
        "msgid \"a\"\nmsgstr \"\"",
        "#~ msgid \"a\"\n#~ msgstr \"b\"",
        "msgctxt \"c\"\nmsgid \"a\"\nmsgstr \"b\"",
    ] {
        assert_eq!(translated("a", po), "a", "{po}");
    }
    assert_eq!(translated("", "msgid \"\"\nmsgstr \"Language: xx\\n\""), "");
}

#[test]
fn a_broken_po_file_is_refused_with_its_line() {
    let folder = game();
    for (po, line, cause) in [
        (&b"msgid \"a\"\nmsgstr \"b"[..], 2, "no closing quote"),
        (b"msgid \"a\"\nmsgstr \"b\" c\"", 2, "after the closing quote"),
        (b"msgid \"a\"\nmsgstr \"\\q\"", 2, "no known escape"),
        (b"\nmsgid \"a\"\n\nmsgid \"b\"\nmsgstr \"\"", 2, "needs a `msgstr`"),
        (b"msgid \"a\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"\"", 3, "already given at line 1"),
        (b"msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n +\"", 1, "Plural-Forms"),
        (b"msgid \"a\"\nmsgstr \"\xe9\"", 2, "UTF-8"),
    ] {
        folder.write("words/ru.po", po);
        let place = format!("words/ru.po:{line}:");
        assert_has(&folder.run("run level.yaml", 2).err, &["level.yaml:2:", &place, cause]);
    }
}

#[test]
fn check_names_each_translation_that_would_show_wrongly() {
    let folder = game();
    folder.run("check level.yaml", 0);
    for (old, new, line, cause) in [
        ("В руке: {weapon}", "В руке: {оружие}", 25, "the source has no `{оружие}`"),
        ("В руке: {weapon}", "В руке", 25, "leaves out `{weapon}`"),
        ("Счёт: %1$03d", "Счёт", 22, "leaves out `%03d`"),
        ("Счёт: %1$03d", "%d из %d", 22, "2 conversions"),
        ("msgstr[2] \"{coins} монет\"", "", 15, "2 plural forms"),
        ("Погреб", "地下", 40, "`下地` (U+4E0B)"),
    ] {
        folder.write("words/ru.po", RUSSIAN.replace(old, new));
        let place = format!("words/ru.po:{line}:");
        assert_has(&folder.run("check level.yaml", 2).err, &[&place, cause]);
        folder.run("run play.yaml --language ru --every 1", 0);
    }
    folder.write("words/ru.po", RUSSIAN.replace("{coins} монета", "Одна монета"));
    folder.run("check level.yaml", 0);
    folder.write("words/ru.po", RUSSIAN.replace("руке: {weapon}", "руке: {оружие}"));
    folder.open("level.yaml").language(Some("ru")).expect("texts.hand", "In hand: меч");
}

#[test]
fn strings_gathers_the_words_of_levels_and_code() {
    let folder = game();
    folder.write(
        "shared.yaml",
        "screens: { hint: { title: 'A \"hint\"', choices: [{ text: Fine }] } }",
    );
    folder.write("cellar.yaml", format!("include: [shared.yaml]\n{CELLAR}"));
    folder.write(
        "src/main.rs",
        r##"// words!("In a comment")
        fn main() { let quote = '"'; say(words!(context: "shop", "Open"), "words!(\"In a string\")");
            words!(r#"{n} {n|key|keys} of {who}"#, n = 1, who = cuelight::words!("the \u{e9}lf",));
        }"##,
    );
    let pot = folder.run("strings level.yaml src", 0).out;
    assert_has(
        &pot,
        &[
            "#: level.yaml\nmsgid \"Open\"\nmsgstr \"\"",
            "#, c-format\nmsgid \"Score: %03d\"",
            "msgid \"{coins} coin\"\nmsgid_plural \"{coins} coins\"\nmsgstr[0]",
            "#: cellar.yaml\nmsgid \"A \\\"hint\\\"\"",
            "#: src/main.rs:2\nmsgctxt \"shop\"\nmsgid \"Open\"",
            "msgid_plural \"{n} keys of {who}\"",
        ],
    );
    for words in ["Cellar", "Fine", "Goodbye", "sword", "coin", "Picked up the {item}.", "the élf"]
    {
        assert_eq!(pot.matches(&format!("msgid \"{words}\"")).count(), 1, "{words} in {pot}");
    }
    assert!(!pot.contains("In a ") && !pot.contains("{weapon:raw}"), "{pot}");
}

#[test]
fn strings_replaces_its_own_template_and_never_a_translation_of_it() {
    let folder = game();
    (0..2).for_each(|_| _ = folder.run("strings level.yaml --out game.pot", 0));
    assert_eq!(translated("Open", folder.read("game.pot")), "Open");
    folder.edit("game.pot", "\"Open\"\nmsgstr \"\"", "\"Open\"\nmsgstr \"Ouvrir\"");
    folder.run("strings level.yaml --out game.pot", 2);
    assert_eq!(translated("Open", folder.read("game.pot")), "Ouvrir");
}
