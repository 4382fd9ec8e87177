//! Both real frontends, each on an X server of its own, with real keys.
#![cfg(target_os = "linux")]

const SDL: &str = env!("CARGO_BIN_EXE_sdl");
const MACROQUAD: &str = env!("CARGO_BIN_EXE_macroquad");

/// Makes each function, which takes a frontend's binary, a test of both.
macro_rules! in_both {
    ($($test:ident),+) => {
        mod sdl {
            $(#[test] fn $test() { super::$test(crate::SDL) })+
        }
        mod macroquad {
            $(#[test] fn $test() { super::$test(crate::MACROQUAD) })+
        }
    };
}

mod audio;
mod online;
mod pictures;
mod playing;
