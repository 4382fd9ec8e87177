//! What Cargo knows of the running program: its sources, how to build it, and why that failed.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value as Json;
use walkdir::{DirEntry, WalkDir};

use crate::{
    error::{Error, Result},
    status::note,
};

/// The command that builds `program` again, from the crate in `folder`.
pub fn build(folder: &Path, program: &Path) -> Command {
    let is_example = program.parent().is_some_and(|parent| parent.ends_with("examples"));
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--quiet", "--message-format=json"]).current_dir(folder);
    cargo.arg(if is_example { "--example" } else { "--bin" }).args(program.file_stem());
    let profile = program.ancestors().nth(if is_example { 2 } else { 1 });
    if let Some(target) = profile.filter(|it| it.ends_with("debug")).and_then(Path::parent) {
        cargo.arg("--target-dir").arg(target);
    }
    cargo
}

/// The program that a build made, from what Cargo printed. The compiler's words go to the terminal.
pub fn outcome(messages: &str, complaints: &str) -> Result<PathBuf> {
    let (mut program, mut errors) = (None, Vec::new());
    for line in messages.lines().filter_map(|line| line.parse::<Json>().ok()) {
        let message = &line["message"];
        message["rendered"].as_str().inspect(|text| note(text.trim_end()));
        errors.extend((message["level"] == "error").then(|| compile_error(message)));
        program = line["executable"].as_str().map(PathBuf::from).or(program);
    }
    Error::all(errors)?;
    program.ok_or_else(|| Error::new(complaints.trim()))
}

fn compile_error(message: &Json) -> Error {
    let mut spans = message["spans"].as_array().into_iter().flatten();
    let span = spans.find(|span| span["is_primary"] == true).unwrap_or(&Json::Null);
    let words = [&message["message"], &span["label"]].into_iter().filter_map(Json::as_str);
    let cause = Vec::from_iter(words).join(": ");
    match span["file_name"].as_str().zip(span["line_start"].as_u64()) {
        Some((file, line)) => Error::at(Path::new(file), line as usize, cause),
        None => Error::new(cause),
    }
}

/// The files that `program` was built from, and the folders that a new module would be put in.
pub fn sources(folder: &Path, program: &Path) -> Vec<PathBuf> {
    let own = WalkDir::new(folder.join("src")).into_iter().flatten().map(DirEntry::into_path);
    let own = own.filter(|path| path.is_dir() || path.extension().is_some_and(|it| it == "rs"));
    let rule = fs::read_to_string(program.with_extension("d")).unwrap_or_default();
    own.chain([folder.join("Cargo.toml")]).chain(prerequisites(&rule)).collect()
}

/// The paths after the colon of a Makefile's rule, which Cargo writes beside each program.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let paths = rule.split_once(": ").unwrap_or_default().1.replace("\\ ", "\0");
    paths.split_whitespace().map(|path| path.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_names_paths_with_spaces() {
        let paths = prerequisites("/my\\ game/target/debug/game: /my\\ game/src/main.rs /lib.rs\n");
        assert_eq!(paths, ["/my game/src/main.rs", "/lib.rs"].map(PathBuf::from));
    }

    #[test]
    fn a_failed_build_gives_the_compilers_errors_or_else_cargos() {
        let messages = r#"{"message": {"level": "warning", "message": "unused"}}
{"message": {"level": "error", "message": "mismatched types", "spans": [{"is_primary": true, "file_name": "src/main.rs", "line_start": 7, "label": "expected `u32`"}]}}"#;
        let error = |messages| outcome(messages, "no manifest\n").unwrap_err().to_string();
        assert_eq!(error(messages), "src/main.rs:7: mismatched types: expected `u32`");
        assert_eq!(error(""), "no manifest");
    }
}
