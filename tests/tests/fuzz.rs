//! Feeds the loaders mutants of real levels, scenarios, maps and saves, and plays what they accept.
//!
//! `FUZZ_CASES=100000 FUZZ_SEED=1 cargo test --test fuzz -- --nocapture` is a longer run. An input
//! that panics is left in the folder that the failure names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use cuelight::{
    App, Engine,
    internal::{catch_panic, sim::draw::DrawOptions},
    sim::base::{Random, Snapshot},
};
use cuelight_tests::random_play::{effort, play};
use rmpv::Value;
use walkdir::WalkDir;

const NUMBERS: [f64; 18] = [
    0.0,
    -1.0,
    1.0,
    2.0,
    0.5,
    0.01,
    1e-30,
    7.0,
    255.0,
    360.0,
    4096.0,
    65536.0,
    1e6,
    -1e6,
    2147483648.0,
    4294967295.0,
    1e38,
    f64::NAN,
];
const WORDS: [&str; 16] = [
    "",
    " ",
    "player",
    "self",
    "#0",
    "#ff000080",
    "%999d",
    "{a}",
    "\0é語\n",
    "..",
    ".",
    "dynamic",
    "static",
    "isometric",
    "platformer",
    "grid",
];

/// A copy of the fixtures to write mutants into, and the files of it that have one of some endings.
fn corpus(endings: &[&str]) -> (tempfile::TempDir, Vec<PathBuf>) {
    let (source, copy) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures"), tempfile::tempdir().unwrap());
    let mut files = Vec::new();
    for entry in WalkDir::new(&source).sort_by_file_name() {
        let from = entry.unwrap().into_path();
        let to = copy.path().join(from.strip_prefix(&source).unwrap());
        if from.is_dir() { fs::create_dir_all(&to) } else { fs::copy(&from, &to).map(drop) }
            .unwrap();
        files.extend(
            endings
                .iter()
                .any(|ending| to.extension().is_some_and(|own| own == *ending))
                .then_some(to),
        );
    }
    assert!(!files.is_empty());
    (copy, files)
}

fn app() -> App {
    App::plain().with_demos(cuelight_demos::all())
}

/// Writes each mutant beside its parent and opens it. Some must be accepted and some refused.
fn fuzz(
    name: &str,
    endings: &[&str],
    mutant: impl Fn(&Path, &mut Random) -> Option<Vec<u8>>,
    open: impl Fn(&Path, &Path) -> Option<Engine>,
) {
    let ((folder, files), cases) = (corpus(endings), effort("FUZZ_CASES", 600));
    let (mut random, mut accepted) = (Random::new(effort("FUZZ_SEED", 0)), 0);
    for _ in 0..cases {
        let (parent, bytes) = std::iter::repeat_with(|| {
            let parent = random.pick(&files)?;
            Some((parent, mutant(parent, &mut random)?))
        })
        .find_map(|found| found)
        .unwrap();
        let path = parent.with_file_name("mutant").with_extension(parent.extension().unwrap());
        fs::write(&path, bytes).unwrap();
        match catch_panic(|| open(&path, parent).map(|engine| exercise(engine, &mut random))) {
            Ok(played) => accepted += u64::from(played.is_some()),
            Err(panic) => panic!("{} panics: {panic}", folder.keep().join(path).display()),
        }
    }
    println!("{name}: {cases} inputs, {accepted} accepted and played");
    assert!(0 < accepted && accepted < cases);
}

fn exercise(mut engine: Engine, random: &mut Random) {
    if play(&mut engine, random, 30, |_| {}).is_ok() {
        engine.sim().snapshot(
            &DrawOptions { blend: 0.5, debug: true, ..DrawOptions::default() },
            &mut Snapshot::default(),
        );
        serde_json::to_writer(std::io::sink(), &engine.sim().report().unwrap()).unwrap();
        let resumed = engine.resumed(&engine.to_save().unwrap(), Path::new("save")).unwrap();
        assert_eq!(resumed.sim().hash(), engine.sim().hash());
    }
}

fn open_file(path: &Path, _: &Path) -> Option<Engine> {
    Some(app().open(Some(path)).ok()?.engine)
}

/// Some part of a tree, more often deep than shallow.
fn part_of<'a>(value: &'a mut Value, random: &mut Random) -> &'a mut Value {
    let count = value.as_array().map(Vec::len).or(value.as_map().map(Vec::len)).unwrap_or(0);
    if count == 0 || random.chance(0.08) {
        return value;
    }
    let index = random.range(0..count);
    match value {
        Value::Array(items) => part_of(&mut items[index], random),
        Value::Map(entries) => part_of(&mut entries[index].1, random),
        leaf => leaf,
    }
}

/// Changes a few values of a tree, drawing on `donor` for whole parts.
fn mutate(tree: &mut Value, donor: &mut Value, random: &mut Random) {
    for _ in 0..random.range(1..=3) {
        let (number, graft) = (*random.pick(&NUMBERS).unwrap(), part_of(donor, random).clone());
        match (part_of(tree, random), graft) {
            (part, graft) if random.chance(0.05) => *part = graft,
            (part @ Value::Integer(_), _) if number.fract() == 0.0 => {
                *part = (number as i64).into()
            }
            (part @ Value::F32(_), _) => *part = (number as f32).into(),
            (part @ (Value::Integer(_) | Value::F64(_)), _) => *part = number.into(),
            (part @ Value::String(_), _) => *part = (*random.pick(&WORDS).unwrap()).into(),
            (Value::Boolean(flag), _) => *flag ^= true,
            (Value::Binary(bytes), _) if !bytes.is_empty() => {
                let at = random.range(0..bytes.len());
                bytes[at] = *random.pick(&[0, 1, 0x7f, 0x80, 0xff]).unwrap();
            }
            (Value::Array(items), _) if random.chance(0.5) => {
                items.extend(random.pick(items).cloned())
            }
            (Value::Array(items), _) => _ = items.pop(),
            (Value::Map(entries), Value::Map(more)) => {
                let key_is_new =
                    |(key, _): &&(Value, Value)| entries.iter().all(|(own, _)| own != key);
                let added = random.pick(&more).filter(key_is_new).cloned();
                entries.extend(added);
            }
            (Value::Map(entries), _) if !entries.is_empty() => {
                _ = entries.remove(random.range(0..entries.len()))
            }
            (part, graft) => *part = graft,
        }
    }
}

fn tree_of(path: &Path) -> Option<Value> {
    let json: serde_json::Value = serde_saphyr::from_str(&fs::read_to_string(path).ok()?).ok()?;
    rmpv::ext::to_value(json).ok()
}

#[test]
fn levels_scenarios_and_json_maps_with_other_values() {
    let (_folder, donors) = corpus(&["yaml"]);
    let mutant = |parent: &Path, random: &mut Random| {
        let mut tree = tree_of(parent)?;
        let mut donor =
            if random.chance(0.5) { tree.clone() } else { tree_of(random.pick(&donors)?)? };
        mutate(&mut tree, &mut donor, random);
        serde_json::to_vec(&tree).ok()
    };
    fuzz("values", &["yaml", "json", "tmj", "ldtk"], mutant, open_file);
}

/// Cuts, repeats and replaces stretches of a file, and swaps its numbers for awkward ones.
fn mutate_text(parent: &Path, random: &mut Random) -> Option<Vec<u8>> {
    let mut bytes = fs::read(parent).ok()?;
    let start = random.range(0..bytes.len());
    let end = random.range(start..bytes.len().min(start + 40));
    match random.range(0..8) {
        0 => _ = bytes.drain(start..end),
        1 => _ = bytes.splice(start..start, bytes[start..end].repeat(random.range(1..100))),
        2 => bytes[start] = *random.pick(b"\0\t\n \"#&*,-:<>[]{}\xc3\xff")?,
        _ => {
            let first = start + bytes[start..].iter().position(u8::is_ascii_digit)?;
            let length = bytes[first..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(first..first + length, random.pick(&NUMBERS)?.to_string().into_bytes());
        }
    }
    Some(bytes)
}

#[test]
fn levels_and_scenarios_with_other_bytes() {
    fuzz("bytes", &["yaml", "json"], mutate_text, open_file);
}

#[test]
fn tiled_maps_with_other_bytes() {
    fuzz("maps", &["tmx", "tmj"], mutate_text, open_file);
}

#[test]
fn ldtk_projects_with_other_bytes() {
    fuzz("projects", &["ldtk"], mutate_text, open_file);
}

#[test]
fn aseprite_files_with_other_bytes() {
    let mutant = |parent: &Path, random: &mut Random| {
        let mut bytes = fs::read(parent).ok()?;
        for _ in 0..random.range(1..4) {
            let at = random.range(6..bytes.len());
            bytes[at] = *random.pick(&[0, 1, 2, 3, 0x10, 0x7f, 0x80, 0xff])?;
        }
        Some(bytes)
    };
    fuzz("artworks", &["aseprite"], mutant, |path, _| {
        let level = path.with_extension("yaml");
        fs::write(&level, "sprites: { a: mutant.aseprite }\nplayer: { sprite: a }").unwrap();
        open_file(&level, path)
    });
}

#[test]
fn saves_with_other_values_and_a_matching_checksum() {
    const HEADER: usize = 20;
    let mutant = |parent: &Path, random: &mut Random| {
        // A game's own code trusts its own state, so only plain levels are fair to forge saves for.
        let mut engine = open_file(parent, parent).filter(|engine| !engine.has_code())?;
        play(&mut engine, random, 60, |_| {}).ok()?;
        let mut save = engine.to_save().ok()?;
        let mut body = &save[HEADER..];
        let mut parts: Vec<_> =
            std::iter::from_fn(|| rmpv::decode::read_value(&mut body).ok()).collect();
        let part = &mut parts[1];
        mutate(part, &mut part.clone(), random);
        save.truncate(HEADER);
        parts.iter().try_for_each(|part| rmpv::encode::write_value(&mut save, part)).ok()?;
        let checksum = xxhash_rust::xxh3::xxh3_64(&save[HEADER..]);
        save[HEADER - 8..HEADER].copy_from_slice(&checksum.to_le_bytes());
        Some(save)
    };
    fuzz("saves", &["yaml"], mutant, |save, parent| open_file(parent, parent)?.load(save).ok());
}
