//! What the tests share.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use cuelight::{
    App, Harness,
    sim::base::{Color, Picture, Rect, vec2},
};
use tempfile::TempDir;

pub fn level(text: &str) -> Harness {
    Harness::from_text(&App::plain(), text)
}

/// The message with which a level or scenario is refused.
#[track_caller]
pub fn refusal(text: &str) -> String {
    App::plain().open_text(text).err().unwrap_or_else(|| panic!("accepted:\n{text}")).to_string()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}

/// The box around the pixels that `is_ink` picks.
pub fn bounds_of(picture: &Picture, is_ink: impl Fn(Color) -> bool) -> Option<Rect> {
    let pixels = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    let inked = pixels.filter(|(x, y)| is_ink(picture.pixel(*x, *y)));
    inked
        .map(|(x, y)| Rect::new(vec2(x as f32, y as f32), vec2(1.0, 1.0)))
        .reduce(|all, one| all.union(&one))
}

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Option<Rect> {
    Some(Rect::new(vec2(x, y), vec2(width, height)))
}

/// A temporary folder to run the command in.
pub struct Folder(TempDir);

/// How the command ended.
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap_or(Path::new("."))).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        assert_has(&self.read(name), &[old]);
        self.write(name, self.read(name).replace(old, new));
    }

    pub fn picture(
        &self,
        name: &str,
        width: u32,
        height: u32,
        paint: impl FnMut(u32, u32) -> Color,
    ) {
        cuelight::internal::media::write_png(
            &self.path(name),
            &Picture::from_fn(width, height, paint),
        )
        .unwrap();
    }

    pub fn open(&self, name: &str) -> Harness {
        Harness::from_file(&App::plain(), self.path(name))
    }

    /// The `cuelight` command with arguments that are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cuelight"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command
    }

    /// Runs the command, which must exit with `status`.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let ran = Ran { status: output.status.code().unwrap_or(-1), out, err };
        assert_eq!(ran.status, status, "cuelight {arguments}\n{}{}", ran.out, ran.err);
        ran
    }
}

impl Ran {
    pub fn reports(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| line.parse().unwrap()).collect()
    }
}
