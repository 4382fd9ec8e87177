//! `cuelight new`.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    io::Write,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use cuelight::{
    error::{Error, Result},
    internal::{
        files::write_whole,
        tools::{cli::FileKind, pack::whole},
    },
};
use serde_json::json;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Where this command was built from.
pub const SOURCE: &str = env!("CARGO_MANIFEST_DIR");

/// The arguments of `new`.
#[derive(Args)]
pub struct New {
    /// The folder to make, which also names the game
    dir: PathBuf,
    /// The library that draws it; one line of Cargo.toml changes this later
    #[arg(long, value_enum, default_value = "macroquad")]
    frontend: Frontend,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Frontend {
    Macroquad,
    Sdl,
}

/// Where a new game gets the Cuelight that made it.
enum Origin {
    Git {
        url: String,
        revision: String,
    },
    /// A checkout of the workspace.
    Workspace(PathBuf),
    /// A folder of unpacked crates, each named with its version.
    Packages(PathBuf),
    Registry,
}

impl New {
    pub fn execute(self) -> Result<String> {
        if self.dir.exists()
            && !fs::read_dir(&self.dir).is_ok_and(|mut entries| entries.next().is_none())
        {
            return Err(Error::in_file(&self.dir, "exists and is not an empty folder"));
        }
        let folder = whole(&self.dir)?;
        let name = crate_name(&folder.file_name().unwrap_or_default().to_string_lossy());
        let id = format!("{name}-{:08x}", RandomState::new().hash_one(&folder) as u32);
        write_crate(&self.dir, &name, &id, self.frontend)?;
        let files = [
            (".gitignore", "/target\n/*.zip\n".into()),
            ("src/main.rs", include_str!("../../../template/src/main.rs").into()),
            (
                "assets/level.yaml",
                include_str!("../../../template/assets/level.yaml").replace("My game", &name),
            ),
            ("level.schema.json", FileKind::Level.schema()),
        ];
        write_all(&self.dir, files)?;
        Ok(format!(
            "made `{name}` in {}: there, `cargo run` plays it and `cargo test` tests it",
            self.dir.display()
        ))
    }
}

/// A crate's name that is as near to some words as Cargo allows.
pub fn crate_name(words: &str) -> String {
    let words = words.to_lowercase();
    let words = Vec::from_iter(
        words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()),
    );
    let name = words.join("-");
    let is_taken = ["test", "build", "deps", "examples", "incremental", "serde", "frontend"]
        .contains(&name.as_str());
    let is_fit = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !name.starts_with("cuelight")
        && !is_taken;
    if is_fit { name } else { [&["game"], &words[..]].concat().join("-") }
}

/// Writes all of a game's crate that is not its code or its assets.
pub fn write_crate(folder: &Path, name: &str, id: &str, frontend: Frontend) -> Result<()> {
    let files = [
        ("Cargo.toml", manifest(name, id, frontend, &Origin::find())),
        ("build.rs", include_str!("../../../template/build.rs").into()),
    ];
    // The versions that this Cuelight was tested with; cargo drops those that the game does not use.
    let lock = ["Cargo.lock", "../Cargo.lock"]
        .iter()
        .find_map(|lock| fs::read_to_string(Path::new(SOURCE).join(lock)).ok());
    write_all(folder, files.into_iter().chain(lock.map(|lock| ("Cargo.lock", lock))))
}

fn write_all(folder: &Path, files: impl IntoIterator<Item = (&'static str, String)>) -> Result<()> {
    let write = |(path, text): (_, String)| {
        write_whole(&folder.join(path), |out| out.write_all(text.as_bytes()))
    };
    files.into_iter().try_for_each(write)
}

fn manifest(name: &str, id: &str, chosen: Frontend, origin: &Origin) -> String {
    let frontends = [(Frontend::Macroquad, "macroquad"), (Frontend::Sdl, "sdl")].map(|(frontend, library)| {
        let source = origin.source(&format!("frontend-{library}"));
        let comment = if frontend == chosen { "" } else { "# " };
        format!("{comment}frontend = {{ package = \"cuelight-{library}\", {source}, default-features = false }}\n")
    });
    let dependencies = format!(
        "cuelight = {{ {}, default-features = false }}\n{}",
        origin.source("host"),
        frontends.concat()
    );
    let manifest = include_str!("../../../template/Cargo.toml.in").replace("NAME", name);
    manifest.replace("ID", id).replace("DEPENDENCIES", dependencies.trim_end()) + &origin.patches()
}

impl Origin {
    fn find() -> Self {
        let (above, installed) = (
            Path::new(SOURCE).parent().unwrap_or(Path::new(SOURCE)),
            installed_from().unwrap_or_default(),
        );
        if let Some((url, revision)) =
            installed.strip_prefix("git+").and_then(|source| source.rsplit_once('#'))
        {
            Self::Git {
                url: url.split('?').next().unwrap_or(url).into(),
                revision: revision.into(),
            }
        } else if above.join("frontend-sdl/Cargo.toml").is_file() {
            Self::Workspace(above.into())
        } else if !installed.starts_with("registry+")
            && above.join(format!("cuelight-sim-{VERSION}")).is_dir()
        {
            Self::Packages(above.into())
        } else {
            Self::Registry
        }
    }

    /// The keys of a dependency on the crate in a folder of the workspace.
    fn source(&self, folder: &str) -> String {
        match self {
            Self::Git { url, revision } => {
                format!("git = {}, rev = {}", json!(url), json!(revision))
            }
            Self::Workspace(root) => {
                format!("path = {}", json!(root.join(folder).to_string_lossy()))
            }
            Self::Packages(_) | Self::Registry => format!("version = \"={VERSION}\""),
        }
    }

    fn patches(&self) -> String {
        let Self::Packages(folder) = self else { return String::new() };
        let crates = ["cuelight", "cuelight-sim", "cuelight-macroquad", "cuelight-sdl"];
        let unpacked = crates
            .map(|name| (name, folder.join(format!("{name}-{VERSION}"))))
            .into_iter()
            .filter(|(_, path)| path.is_dir());
        let lines = unpacked.map(|(name, path)| {
            format!("{name} = {{ path = {} }}\n", json!(path.to_string_lossy()))
        });
        format!("\n[patch.crates-io]\n{}", lines.collect::<String>())
    }
}

/// The source that `cargo install` noted for this command, such as `git+URL#REVISION`.
fn installed_from() -> Option<String> {
    let notes =
        fs::read_to_string(std::env::current_exe().ok()?.parent()?.parent()?.join(".crates.toml"))
            .ok()?;
    let (_, rest) = notes.split_once(&format!("\"cuelight {VERSION} ("))?;
    Some(rest.split_once(")\"")?.0.into())
}
