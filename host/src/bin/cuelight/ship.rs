//! `cuelight ship`.

use std::{
    fs, io,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use clap::Args;
use cuelight::{
    error::{Error, Result},
    internal::{
        files::write_whole,
        outputs::{ARCHIVE_COMMENT, Kind, Outputs},
    },
};
use serde_json::Value as Json;
use zip::{ZipWriter, write::SimpleFileOptions};

/// Libraries that every Linux desktop has, and that must be its own to match its drivers and servers.
const FROM_THE_SYSTEM: [&str; 19] = [
    "ld-linux",
    "libc.",
    "libm.",
    "libdl.",
    "libpthread.",
    "librt.",
    "libresolv.",
    "libgcc_s.",
    "libstdc++.",
    "libGL",
    "libEGL.",
    "libdrm.",
    "libgbm.",
    "libX11.",
    "libX11-xcb.",
    "libxcb.",
    "libwayland-client.",
    "libasound.",
    "libudev.",
];

const LAUNCHER: &str = r#"#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
LD_LIBRARY_PATH="$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" exec "$here/bin/NAME" "$@"
"#;

/// The arguments of `ship`.
#[derive(Args)]
pub struct Ship {
    /// The game's folder, with its Cargo.toml
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The archive to write; by default NAME-SYSTEM.zip in the game's folder
    #[arg(long, value_name = "OUT.zip")]
    out: Option<PathBuf>,
}

impl Ship {
    pub fn execute(self) -> Result<String> {
        let check = |out: Option<&Path>| Outputs::default().with(Kind::Archive, out).check();
        check(self.out.as_deref())?;
        let program = self.build()?;
        let name = program.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let stem = program.file_stem().unwrap_or_default().to_string_lossy();
        let out = self
            .out
            .clone()
            .unwrap_or_else(|| self.dir.join(format!("{stem}-{}.zip", std::env::consts::OS)));
        if out.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("zip")) {
            return Err(Error::in_file(&out, "must end in .zip"));
        }
        check(Some(&out))?;

        let libraries = self.libraries(&program)?;
        let needs_launcher = cfg!(target_os = "linux") && !libraries.is_empty();
        let [bin, lib] = if needs_launcher { ["bin/", "lib/"] } else { ["", ""] };
        write_whole(&out, |out| {
            let (mut archive, runnable) =
                (ZipWriter::new(out), SimpleFileOptions::default().unix_permissions(0o755));
            let mut add = |path: String, options, bytes: &[u8]| {
                archive.start_file(path, options)?;
                archive.write_all(bytes)
            };
            add(format!("{bin}{name}"), runnable, &fs::read(&program)?)?;
            if needs_launcher {
                add(name.clone(), runnable, LAUNCHER.replace("NAME", &name).as_bytes())?;
            }
            for library in &libraries {
                add(
                    format!("{lib}{}", library.file_name().unwrap_or_default().display()),
                    runnable,
                    &fs::read(library)?,
                )?;
            }
            add(
                "FONT-LICENSES.txt".into(),
                SimpleFileOptions::default(),
                cuelight::internal::sim::text::LICENSES.as_bytes(),
            )?;
            archive.set_comment(ARCHIVE_COMMENT)?;
            archive.finish().map(drop).map_err(io::Error::from)
        })?;
        Ok(format!(
            "wrote {}: `{name}` with its files built in, and {} libraries",
            out.display(),
            libraries.len()
        ))
    }

    /// Builds the game for release, and gives its program.
    fn build(&self) -> Result<PathBuf> {
        if !self.dir.join("Cargo.toml").is_file() {
            return Err(Error::in_file(
                &self.dir,
                "has no Cargo.toml; `cuelight new` makes a game to put levels in",
            ));
        }
        let mut cargo = Command::new("cargo");
        cargo
            .args(["build", "--release", "--message-format=json-render-diagnostics"])
            .args(["--no-default-features", "--features", &self.players_features()?.join(",")])
            .current_dir(&self.dir);
        // Cargo does not see a file that was added to `assets`, so the game's own crate is built afresh.
        let main = fs::File::options().append(true).open(self.dir.join("src/main.rs"));
        main.and_then(|main| main.set_modified(std::time::SystemTime::now())).ok();
        let messages = output_of(&mut cargo)?;
        let messages = messages.lines().filter_map(|line| line.parse::<Json>().ok());
        match &messages
            .filter_map(|message| Some(PathBuf::from(message["executable"].as_str()?)))
            .collect::<Vec<_>>()[..]
        {
            [program] => Ok(program.clone()),
            programs => Err(Error::in_file(
                &self.dir,
                format_args!("builds {} programs, and a game is one", programs.len()),
            )),
        }
    }

    /// The game's default features, but for `tools`.
    fn players_features(&self) -> Result<Vec<String>> {
        let mut cargo = Command::new("cargo");
        cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(&self.dir);
        let metadata: Json = output_of(&mut cargo)?.parse().map_err(Error::new)?;
        let built = metadata["workspace_default_members"].as_array().cloned().unwrap_or_default();
        let packages = metadata["packages"].as_array().into_iter().flatten();
        let defaults = packages
            .filter(|package| built.contains(&package["id"]))
            .flat_map(|package| package["features"]["default"].as_array().into_iter().flatten());
        Ok(defaults
            .filter_map(Json::as_str)
            .filter(|name| *name != "tools")
            .map(Into::into)
            .collect())
    }

    /// The shared libraries to put beside the program.
    fn libraries(&self, program: &Path) -> Result<Vec<PathBuf>> {
        if !cfg!(target_os = "linux") {
            let files = cuelight::internal::files::Files::disk().list(&self.dir).into_iter();
            return Ok(files
                .filter(|file| {
                    file.extension().is_some_and(|ending| ending == std::env::consts::DLL_EXTENSION)
                })
                .collect());
        }
        let listing = output_of(Command::new("ldd").arg(program))?;
        let needed = listing.lines().filter_map(|line| line.trim().split_once(" => "));
        let ours = needed
            .filter(|(name, _)| !FROM_THE_SYSTEM.iter().any(|system| name.starts_with(system)));
        let locate = |(name, place): (&str, &str)| {
            let missing =
                || Error::in_file(program, format_args!("needs `{name}`, which is not installed"));
            place.rsplit_once(" (").map(|(path, _)| path.into()).ok_or_else(missing)
        };
        ours.map(locate).collect()
    }
}

fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => {
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        }
        Ok(output) => Err(Error::new(format_args!("`{name}` failed: {}", output.status))),
        Err(cause) => Err(Error::new(format_args!("cannot run `{name}`: {cause}"))),
    }
}
