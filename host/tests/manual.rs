//! The examples of the README and the manual. A Rust block that is no file is a doctest in `tests/`.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use cuelight::{
    App, Harness,
    internal::{files::Files, tools::cli::FileKind},
    sim::base::{Color, Picture},
};

/// A fenced block of a page.
struct Block {
    language: String,
    /// The path in a comment `<!-- file: PATH -->` on the line above it.
    file: Option<String>,
    text: String,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn pages() -> Vec<PathBuf> {
    let all =
        [root(), root().join("docs")].into_iter().flat_map(|folder| Files::disk().list(&folder));
    all.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

fn blocks(page: &Path) -> Vec<Block> {
    let text = fs::read_to_string(page).unwrap();
    let parts: Vec<_> = text.split("\n```").collect();
    let block = |[before, fenced]: &[&str; 2]| {
        let (language, text) = fenced.split_once('\n').unwrap();
        let file = before
            .lines()
            .last()
            .and_then(|line| line.strip_prefix("<!-- file: ")?.strip_suffix(" -->"));
        Block { language: language.into(), file: file.map(Into::into), text: format!("{text}\n") }
    };
    parts.as_chunks().0.iter().map(block).collect()
}

fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// Makes a stand-in for each picture, font, sound and map that an example names.
fn supply_files(folder: &Path, example: &str) {
    for name in example.split(|c: char| c.is_whitespace() || "\"',{}[]".contains(c)) {
        let path = folder.join(name);
        match path.extension().and_then(|ending| ending.to_str()) {
            Some("png") => cuelight::internal::media::write_png(
                &path,
                &Picture::new(256, 256, vec![255; 256 * 256 * 4]),
            )
            .unwrap(),
            Some("aseprite") => write(
                &path,
                fs::read(root().join("fixtures/editors/sprites/hero.aseprite")).unwrap(),
            ),
            Some("po") => write(&path, ""),
            Some("ttf") => write(&path, dejavu::sans::regular()),
            Some("wav" | "ogg") => cuelight::internal::tools::capture::write_wav(&path, |wav| {
                wav.tick(&[], &Default::default())
            })
            .unwrap(),
            Some("tmx") => write(
                &path,
                r#"<map orientation="orthogonal" width="40" height="40" tilewidth="16" tileheight="16"/>"#,
            ),
            _ => {}
        }
    }
}

#[test]
fn every_level_loads_and_every_scenario_passes() {
    let mut count = 0;
    for page in pages().into_iter().filter(|page| !page.ends_with("tutorial.md")) {
        let folder = tempfile::tempdir().unwrap();
        let examples =
            blocks(&page).into_iter().filter(|block| block.language == "yaml").enumerate();
        let paths = examples.map(|(index, block)| {
            let path = folder.path().join(block.file.unwrap_or(format!("example-{index}.yaml")));
            supply_files(folder.path(), &block.text);
            write(&path, block.text);
            path
        });
        for path in paths.collect::<Vec<_>>() {
            println!("{}: {}", page.display(), path.display());
            Harness::from_file(&App::plain(), path).wait(10).picture();
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn every_rust_block_is_a_doctest_and_every_link_leads_somewhere() {
    let library = fs::read_to_string(root().join("tests/src/lib.rs")).unwrap();
    for page in pages() {
        let name = page.file_name().unwrap().to_string_lossy();
        let has_rust = blocks(&page)
            .iter()
            .any(|block| block.language.starts_with("rust") && block.file.is_none());
        assert!(
            !has_rust || library.contains(&format!("/{name}\"")),
            "{name} is not included in lib.rs"
        );
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.contains("://") || page.with_file_name(link).exists(),
                "{name} links to {link}"
            );
        }
    }
}

#[test]
fn the_published_schemas_are_those_of_the_types() {
    for (kind, name) in [(FileKind::Level, "level"), (FileKind::Scenario, "scenario")] {
        let published =
            fs::read_to_string(root().join(format!("docs/{name}.schema.json"))).unwrap();
        assert!(
            published.trim_end() == kind.schema(),
            "run: cuelight schema {name} > docs/{name}.schema.json"
        );
    }
}

#[test]
fn a_new_game_can_be_saved_quit_and_continued() {
    let level = root().join("host/template/assets/level.yaml");
    let mut game = Harness::from_file(&App::plain(), level);
    game.expect("screen.name", "title").tap("interact").hold(["right"], 60);
    game.tap("pause").tap("down").wait(1).tap("down").tap("interact").relaunch();
    game.expect("screen.name", "title").tap("interact").expect("vars.coin", 2);
    game.expect("screen", ()).hold(["down"], 40).expect("vars.coin", 3);
}

#[test]
fn a_new_game_passes_its_test_becomes_the_readme_and_the_tutorial_and_is_edited_live() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("slimes");
    let run = |command: &mut Command| {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(output.status.success() && !err.contains("warning"), "{command:?}\n{out}{err}");
        out
    };
    // Built where the next run will find it.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("new-game");
    let command = |arguments: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments.split(' ')).current_dir(&game).env("CARGO_TARGET_DIR", &target);
        cargo
    };
    let cargo = |arguments: &str| run(&mut command(arguments));
    run(Command::new(env!("CARGO_BIN_EXE_cuelight")).arg("new").arg(&game));
    assert!(cargo("test").contains("1 passed"));
    let coin = Picture::from_fn(16, 16, |_, _| Color([1, 2, 3, 255]));
    cuelight::internal::media::write_png(&game.join("assets/sprites/coin.png"), &coin).unwrap();
    let past_the_title = "level: assets/level.yaml\nsteps: [{ ticks: 1, hold: [interact] }]";
    write(&game.join("start.yaml"), past_the_title);
    cargo("run -- run start.yaml --screenshot view.png");
    assert_eq!(image::open(game.join("view.png")).unwrap().to_rgb8()[(136, 56)].0, [1, 2, 3]);

    let follow = |page: &str| {
        let mut files = std::collections::BTreeMap::<_, String>::new();
        for Block { file, text, .. } in blocks(&root().join(page)) {
            file.into_iter().for_each(|file| *files.entry(file).or_default() += &text);
        }
        files.iter().for_each(|(file, text)| write(&game.join(file), text));
    };
    follow("README.md");
    assert!(cargo("run -- run start.yaml --ticks 601 --json").contains(r#""outcome":"lost""#));
    follow("docs/tutorial.md");
    assert!(cargo("test").contains("2 passed"));
    cargo("run -- explore --until outcome=won --steps 5000000 --out tests/win.yaml");
    cargo("run -- test tests --strict");

    let code = include_str!("data/watched.rs");
    write(&game.join("src/main.rs"), code);
    write(&game.join("assets/level.yaml"), "player: { x: 100, y: 100 }");
    let mut watched = command("run --quiet -- --watch --data data --record tests/live.yaml");
    let mut watched = watched.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watched.stderr.take().unwrap()).lines().map(Result::unwrap);
    for (seen, pace) in [("20 ticks at pace 1", "none"), ("`none`", "0"), ("divide by zero", "2")] {
        assert!(lines.any(|line| line.contains(seen)), "never saw {seen}");
        write(
            &game.join("src/main.rs"),
            code.replace("PACE: u64 = 1", &format!("PACE: u64 = {pace}")),
        );
    }
    let rest = Vec::from_iter(lines);
    assert!(watched.wait().unwrap().success(), "{rest:?}");
    let recording = fs::read_to_string(game.join("tests/live.yaml")).unwrap();
    assert!(
        recording.contains("hold: [right]") && recording.contains("vars.pace: 2"),
        "{recording}"
    );
    cargo("run -- test tests/live.yaml");
}
