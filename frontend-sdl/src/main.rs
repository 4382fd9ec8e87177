//! Plays a level, a scenario, a Tiled map or a demo through SDL2.

fn main() -> std::process::ExitCode {
    cuelight_sdl::run(cuelight::App::plain().with_demos(cuelight_demos::all()))
}
