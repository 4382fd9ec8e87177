//! The licences of what is linked into a game.

use std::{
    collections::BTreeMap,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use cuelight::internal::files::Files;
use serde_json::Value as Json;

use super::game::{folder_of, text};

const HEAD: &str = "This game was built with these libraries. The texts of their licences follow.

The Rust standard library: MIT OR Apache-2.0, https://github.com/rust-lang/rust
";
const NAMES: [&str; 6] = ["licen", "unlicen", "copying", "copyright", "notice", "ofl"];

/// Each package with its licence and its source, and then each licence's text, once.
pub fn of_crates<'a>(packages: impl Iterator<Item = &'a Json>) -> String {
    let (mut all, mut texts) = (String::from(HEAD), BTreeMap::<_, Vec<_>>::new());
    for package in packages {
        let [name, version, licence, source] =
            ["name", "version", "license", "repository"].map(|key| text(&package[key]));
        let terms = Vec::from_iter([licence, source].into_iter().filter(|it| !it.is_empty()));
        writeln!(all, "{name} {version}: {}", terms.join(", ")).ok();
        let folder = folder_of(package);
        let mut files = files_in(&folder);
        if files.is_empty() || name.starts_with("cuelight") {
            // A workspace keeps its licences at its root.
            files.extend(folder.parent().into_iter().flat_map(files_in));
        }
        keep_one_choice(&mut files, licence);
        for text in files.iter().flat_map(fs::read_to_string) {
            let text = text.trim().replace('\r', "");
            // By length, texts that differ only in a name stand together, and compress well.
            texts.entry((text.len(), text)).or_default().push(name);
        }
    }
    texts.iter().for_each(|((_, text), names)| all += &section(&names.join(", "), text));
    all
}

/// Of a crate that leaves the choice of its licence, the game takes MIT: it is much the shortest.
fn keep_one_choice(files: &mut Vec<PathBuf>, licence: &str) {
    let is_called = |file: &PathBuf, word| lowercase_name(file).contains(word);
    if !licence.contains("AND") && files.iter().any(|file| is_called(file, "mit")) {
        files.retain(|file| !is_called(file, "apache"));
    }
}

/// A licence's text under the names of what it covers.
pub fn section(names: &str, text: &str) -> String {
    format!("\n{}\n{names}\n\n{text}\n", "=".repeat(80))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let is_licence = |file: &PathBuf| NAMES.iter().any(|it| lowercase_name(file).starts_with(it));
    Files::disk().list(folder).into_iter().filter(is_licence).collect()
}

fn lowercase_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_licence_is_left_out_only_where_there_is_a_choice() {
        let kept = |names: &[&str], licence| {
            let mut files = Vec::from_iter(names.iter().map(PathBuf::from));
            keep_one_choice(&mut files, licence);
            files.len()
        };
        assert_eq!(kept(&["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"], "MIT OR Apache-2.0"), 2);
        assert_eq!(kept(&["LICENSE-APACHE", "LICENSE-MIT"], "MIT AND Apache-2.0"), 2);
        assert_eq!(kept(&["LICENSE-APACHE"], "MIT OR Apache-2.0"), 1);
    }

    #[test]
    fn every_crate_is_named_and_a_shared_text_stands_once() {
        let folder = tempfile::tempdir().unwrap();
        let packages = [("ant", "LICENSE-MIT"), ("bee", "Copying.txt")].map(|(name, file)| {
            let folder = folder.path().join(name);
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join(file), "Do as you like.").unwrap();
            let manifest = folder.join("Cargo.toml");
            json!({ "name": name, "version": "1.0", "license": "MIT", "manifest_path": manifest })
        });
        let all = of_crates(packages.iter());
        assert!(all.contains("ant 1.0: MIT\nbee 1.0: MIT\n"), "{all}");
        assert!(all.ends_with("ant, bee\n\nDo as you like.\n"), "{all}");
    }
}
