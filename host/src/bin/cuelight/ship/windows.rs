//! One `.exe` with an icon, no console and no runtime to install.

use std::{io::Write, process::Command};

use cuelight::{
    error::Result,
    internal::files::{Files, write_whole},
};

use super::{
    Job,
    cargo::{self, Built, MINGW, output_of},
    icon,
};

pub fn pack(Job { ship, game, cargo, release, archive, .. }: &mut Job) -> Result<Built> {
    if !ship.quick {
        // GNU's linker keeps the code that nothing calls, which is a quarter of it.
        release.args(["--config", "profile.release.lto=true"]);
    }
    let (icon, bytes) =
        (game.scratch.join(format!("{}.res", game.name)), icon::for_windows(&icon::png(game)?));
    write_whole(&icon, |out| out.write_all(&bytes))?;
    let for_linker = if cfg!(target_env = "msvc") {
        release
            .args(["--config", "target.'cfg(windows)'.rustflags=['-Ctarget-feature=+crt-static']"]);
        vec![
            icon.display().to_string(),
            "/SUBSYSTEM:WINDOWS".into(),
            "/ENTRY:mainCRTStartup".into(),
        ]
    } else {
        // GNU's linker takes resources only as an object file.
        let windres = cargo.triple.map_or("windres".into(), |_| format!("{MINGW}-windres"));
        let object = icon.with_extension("o");
        output_of(Command::new(windres).args([&icon, &object]))?;
        vec![object.display().to_string(), "-Wl,--subsystem,windows".into()]
    };
    release.arg("--").args(for_linker.iter().map(|argument| format!("-Clink-arg={argument}")));
    let built = cargo::build(release)?;
    archive.add_binary("", &built.program)?;
    let beside = Files::disk().list(&game.home).into_iter();
    for library in beside.filter(|file| file.extension().is_some_and(|ending| ending == "dll")) {
        archive.add_binary("", &library)?;
    }
    Ok(built)
}
