//! The program, and if it needs libraries that a desktop may lack, those and a launcher.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use cuelight::error::{Error, Result};

use super::{
    Job,
    cargo::{self, Built, output_of},
    licences,
};

/// What every desktop has, and must have its own of to match its drivers and servers: the libraries
/// of AppImage's exclude list, and udev.
const FROM_THE_SYSTEM: &str = "anl asound BrokenLocale c cidn com_err dl drm EGL expat fontconfig \
    freetype fribidi gbm gcc_s GL glapi GLdispatch GLX gmp gpg-error harfbuzz ICE jack m mvec \
    nss_compat nss_dns nss_files nss_hesiod nss_nis nss_nisplus OpenGL pipewire-0.3 pthread resolv \
    rt SM stdc++ thread_db udev usb-1.0 util uuid wayland-client X11 X11-xcb xcb xcb-dri2 xcb-dri3 z";

const LAUNCHER: &str = r#"#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
LD_LIBRARY_PATH="$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" exec "$here/bin/NAME" "$@"
"#;

pub fn pack(Job { game, release, archive, .. }: &mut Job) -> Result<Built> {
    let built = cargo::build(release)?;
    let libraries = libraries(&output_of(Command::new("ldd").arg(&built.program))?)?;
    if libraries.is_empty() {
        archive.add_binary("", &built.program)?;
    } else {
        archive.add_binary("bin/", &built.program)?;
        archive.add_runnable(&game.name, LAUNCHER.replace("NAME", &game.name));
        libraries.iter().try_for_each(|library| archive.add_binary("lib/", library))?;
        archive.add("lib/LICENSES.txt", String::from_iter(libraries.iter().map(|it| licence(it))));
    }
    Ok(built)
}

/// Those to bundle, of what `ldd` lists.
fn libraries(listing: &str) -> Result<Vec<PathBuf>> {
    let is_ours = |(name, _): &(&str, &str)| {
        let name = name.strip_prefix("lib").and_then(|name| name.split(".so").next());
        name.is_some_and(|name| !FROM_THE_SYSTEM.split(' ').any(|system| system == name))
    };
    let locate = |(name, place): (&str, &str)| {
        let missing =
            || Error::new(format_args!("the game needs `{name}`, which is not installed"));
        place.rsplit_once(" (").map(|(path, _)| path.into()).ok_or_else(missing)
    };
    let needed = listing.lines().filter_map(|line| line.trim().split_once(" => "));
    needed.filter(is_ours).map(locate).collect()
}

/// A library's licence, as the package that installed it gives it.
fn licence(library: &Path) -> String {
    let name = library.file_name().unwrap_or_default().to_string_lossy();
    let ask = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).output().ok()?;
        String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
    };
    let debian = || {
        let owner = ask("dpkg", &["--search", &format!("*/{name}")])?;
        fs::read_to_string(format!("/usr/share/doc/{}/copyright", owner.split(':').next()?)).ok()
    };
    let fedora = || {
        let files = ask("rpm", &["--query", "--licensefiles", "--file", library.to_str()?])?;
        Some(files.lines().flat_map(fs::read_to_string).collect())
    };
    let text = debian().or_else(fedora).unwrap_or_else(|| {
        eprintln!("note: the licence of {name} was not found: add it to lib/LICENSES.txt");
        String::new()
    });
    licences::section(&name, &text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_desktop_must_have_its_own_of_is_not_bundled() {
        let listing = "\tlinux-vdso.so.1 (0x1)
            libSDL2-2.0.so.0 => /lib/libSDL2-2.0.so.0 (0x2)
            libz.so.1 => /lib/libz.so.1 (0x3)
            libzstd.so.1 => /lib/libzstd.so.1 (0x4)
            libfreetype.so.6 => /lib/libfreetype.so.6 (0x5)";
        let bundled = ["/lib/libSDL2-2.0.so.0", "/lib/libzstd.so.1"].map(PathBuf::from);
        assert_eq!(libraries(listing).unwrap(), bundled);
        assert!(libraries("libgone.so.1 => not found").is_err());
    }
}
