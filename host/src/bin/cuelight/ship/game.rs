//! The crate that is being shipped.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    time::SystemTime,
};

use cuelight::{
    error::{Error, Result},
    internal::tools::pack::{Contents, whole},
};
use serde_json::Value as Json;

use super::{
    archive::read,
    cargo::{self, Built, Cargo, output_of},
};

/// Their code names every font, and is no sign that a game uses one.
const ENGINE: [&str; 4] = ["cuelight", "cuelight-sim", "cuelight-macroquad", "cuelight-sdl"];

pub struct Game {
    /// That of its program.
    pub name: String,
    /// The author's folder, where `icon.png` is looked for and the archive is put.
    pub home: PathBuf,
    /// Where its build may leave files.
    pub scratch: PathBuf,
    /// Of a crate that was made for a plain level: that level's, and the lock on the crate.
    pub plain: Option<(Contents, File)>,
    folder: PathBuf,
    package: Json,
    /// Every package that it may depend on, as `cargo metadata` tells of them.
    packages: Vec<Json>,
}

impl Game {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let manifest = folder.join("Cargo.toml");
        if !manifest.is_file() {
            let cause = "has no Cargo.toml: name a game's folder, or the file of its first level";
            return Err(Error::in_file(folder, cause));
        }
        let mut cargo = Command::new("cargo");
        cargo.args(["metadata", "--format-version=1"]).current_dir(folder);
        let metadata: Json = output_of(&mut cargo)?.parse().map_err(Error::new)?;
        let packages = Vec::from_iter(items(&metadata["packages"]).cloned());
        let is_built =
            |it: &&Json| items(&metadata["workspace_default_members"]).any(|id| *id == it["id"]);
        let programs = Vec::from_iter(packages.iter().filter(is_built).flat_map(|package| {
            let programs = items(&package["targets"]).filter(|target| target["kind"][0] == "bin");
            let usual = &package["default_run"];
            programs
                .filter(move |it| usual.is_null() || it["name"] == *usual)
                .map(move |it| (package, it))
        }));
        let [(package, program)] = programs[..] else {
            let cause =
                format_args!("builds {} programs: choose one with `default-run`", programs.len());
            return Err(Error::in_file(&manifest, cause));
        };
        Ok(Self {
            name: text(&program["name"]).into(),
            home: folder.into(),
            scratch: Path::new(text(&metadata["target_directory"])).join("ship"),
            plain: None,
            folder: folder_of(package),
            package: package.clone(),
            packages,
        })
    }

    /// What tells it from other games on one site.
    pub fn id(&self) -> &str {
        self.package["metadata"]["cuelight"]["id"].as_str().unwrap_or(&self.name)
    }

    pub fn version(&self) -> &str {
        text(&self.package["version"])
    }

    /// Refuses a game on SDL, for a system that SDL's libraries cannot be had for here.
    pub fn ensure_portable(&self, system: &str) -> Result<()> {
        let has = |name: &str| items(&self.package["dependencies"]).any(|it| it["name"] == name);
        if has("cuelight-sdl") && !has("cuelight-macroquad") {
            let cause = format_args!(
                "`--target {system}` needs macroquad: make the `frontend` line name `cuelight-macroquad`"
            );
            return Err(Error::in_file(&self.folder.join("Cargo.toml"), cause));
        }
        Ok(())
    }

    /// Checks its levels as they will be packed. Only its own program knows its actions and its
    /// first level, so that is built as the author builds it, and asked.
    pub fn contents(&self) -> Result<Contents> {
        if let Some((contents, _)) = &self.plain {
            return Ok(contents.clone());
        }
        let mut debug = Cargo::default().command("build", &self.folder);
        debug.args(["--workspace", "--bin", &self.name, "--features", "cuelight/test"]);
        let mut program = Command::new(cargo::build(&mut debug)?.program);
        program.arg("pack").arg(whole(&self.folder.join("assets"))?).current_dir(&self.folder);
        let answer = output_of(&mut program)
            .map_err(|_| Error::in_file(&self.home, "was not shipped, for the faults above"))?;
        // The game's own code may have printed something first.
        let mut contents: Contents =
            serde_json::from_str(answer.lines().last().unwrap_or_default()).map_err(Error::new)?;
        self.sources().try_for_each(|file| read(&file).map(|code| contents.note(&code)))?;
        Ok(contents)
    }

    /// The command that builds it for a player: with its default features, but for `tools`.
    pub fn release(&self, cargo: &Cargo, with_tools: bool, is_shaped: bool) -> Command {
        // Without a build script Cargo misses a file that was added to `assets`.
        if self.folder.join("assets").is_dir() {
            let main = fs::File::options().append(true).open(self.folder.join("src/main.rs"));
            main.and_then(|main| main.set_modified(SystemTime::now())).ok();
        }
        let features = items(&self.package["features"]["default"]).map(text);
        let features = features.chain(is_shaped.then_some("cuelight/shaping"));
        let features = Vec::from_iter(features.filter(|name| with_tools || *name != "tools"));
        let mut release = cargo.command("rustc", &self.folder);
        release.args(["--release", "--bin", &self.name]);
        release.args(["--no-default-features", "--features", &features.join(",")]);
        // With them, `app!` would read the assets from the author's disk.
        release.args(["--config", "profile.release.debug-assertions=false"]);
        release
    }

    /// The packages that went into a build, but for its own.
    pub fn linked(&self, built: &Built) -> impl Iterator<Item = &Json> {
        let is_linked = |it: &&Json| built.packages.contains(&it["id"]) && **it != self.package;
        self.packages.iter().filter(is_linked)
    }

    /// Its Rust files, and those of the author's other crates.
    fn sources(&self) -> impl Iterator<Item = PathBuf> {
        let is_own = |it: &&Json| it["source"].is_null() && !ENGINE.contains(&text(&it["name"]));
        let folders = self.packages.iter().filter(is_own).map(|it| folder_of(it).join("src"));
        let files = folders.flat_map(walkdir::WalkDir::new).flatten().map(|it| it.into_path());
        files.filter(|file| file.is_file())
    }
}

pub fn folder_of(package: &Json) -> PathBuf {
    Path::new(text(&package["manifest_path"])).with_file_name("")
}

pub fn text(value: &Json) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}
