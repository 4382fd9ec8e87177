//! Plays a level, a scenario, a Tiled map or a demo through macroquad.

fn main() -> std::process::ExitCode {
    cuelight_macroquad::run(cuelight::App::plain().with_demos(cuelight_demos::all()))
}
