//! Finding a toolchain that can build for a target, and running it.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use cuelight::error::{Error, Result};
use serde_json::Value as Json;

use super::Target;
use crate::new::SOURCE;

pub const MINGW: &str = "x86_64-w64-mingw32";

/// A Rust toolchain, and what it builds for.
#[derive(Default)]
pub struct Cargo {
    /// The folder of its programs, unless it is the usual one.
    programs: Option<PathBuf>,
    /// None for this system.
    pub triple: Option<&'static str>,
    /// Whether it has only the source of the target's standard library.
    builds_std: bool,
}

/// What a build made, and of what.
pub struct Built {
    pub program: PathBuf,
    /// The ids of the packages that were compiled as libraries.
    pub packages: Vec<Json>,
}

impl Cargo {
    /// The usual toolchain if it has the target, else the one of `scripts/setup`.
    pub fn for_target(target: Option<Target>) -> Result<Self> {
        let (target, triple) = match target {
            Some(it @ Target::Web) => (it, "wasm32-unknown-unknown"),
            Some(it @ Target::Windows) if !cfg!(windows) => (it, "x86_64-pc-windows-gnu"),
            _ => return Ok(Self::default()),
        };
        let is_windows = target == Target::Windows;
        let places = [None]
            .into_iter()
            .chain(env::home_dir().map(|home| Some(home.join(".cuelight/toolchain/bin"))));
        let mut toolchains = places.filter_map(|programs| {
            let rustc = programs.clone().unwrap_or_default().join("rustc");
            let root = Command::new(rustc).args(["--print", "sysroot"]).output().ok()?.stdout;
            let libraries = Path::new(str::from_utf8(&root).ok()?.trim()).join("lib/rustlib");
            let builds_std = !libraries.join(triple).is_dir();
            let can_build_std = is_windows && programs.is_some() && libraries.join("src").is_dir();
            (!builds_std || can_build_std).then_some(Self {
                programs,
                triple: Some(triple),
                builds_std,
            })
        });
        let has_linker =
            !is_windows || Command::new(format!("{MINGW}-gcc")).arg("-v").output().is_ok();
        toolchains.next().filter(|_| has_linker).ok_or_else(|| missing(target, triple))
    }

    /// `cargo` with a subcommand, for the target.
    pub fn command(&self, subcommand: &str, folder: &Path) -> Command {
        let mut cargo = Command::new(self.programs.clone().unwrap_or_default().join("cargo"));
        cargo.args([subcommand, "--message-format=json-render-diagnostics"]).current_dir(folder);
        cargo.args(self.triple.into_iter().flat_map(|triple| ["--target", triple]));
        if let Some(programs) = &self.programs {
            cargo.env("RUSTC", programs.join("rustc"));
        }
        if self.builds_std {
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind");
        }
        cargo
    }
}

/// Runs a command of [`Cargo::command`] that builds one program.
pub fn build(cargo: &mut Command) -> Result<Built> {
    let messages = output_of(cargo)?;
    let messages = Vec::from_iter(messages.lines().filter_map(|line| line.parse::<Json>().ok()));
    let program = messages.iter().rev().find_map(|message| message["executable"].as_str());
    let is_library = |message: &&Json| {
        let kinds = message["target"]["kind"].as_array().into_iter().flatten();
        kinds.into_iter().any(|kind| kind == "lib" || kind == "rlib")
    };
    Ok(Built {
        program: program.ok_or_else(|| Error::new("`cargo` built no program"))?.into(),
        packages: messages.iter().filter(is_library).map(|it| it["package_id"].clone()).collect(),
    })
}

/// What a command prints. Its errors go to the user.
pub fn output_of(command: &mut Command) -> Result<String> {
    let name =
        Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string();
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => {
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        }
        Ok(output) => Err(Error::new(format_args!("`{name}` failed: {}", output.status))),
        Err(cause) => Err(Error::new(format_args!("cannot run `{name}`: {cause}"))),
    }
}

fn missing(target: Target, triple: &str) -> Error {
    let (name, setup) = (target.name(), Path::new(SOURCE).with_file_name("scripts").join("setup"));
    let remedy = match target {
        _ if setup.is_file() && !cfg!(windows) => format!("`{} {name}`", setup.display()),
        Target::Web => format!("`rustup target add {triple}`"),
        Target::Windows => format!("`rustup target add {triple}`, and install `{MINGW}-gcc`"),
    };
    Error::new(format_args!("the toolchain for `--target {name}` is not installed: run {remedy}"))
}
