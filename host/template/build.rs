//! A release build has `assets` built in, so it is made again when a file there comes or goes.

fn main() {
    let is_release = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none();
    println!("cargo::rerun-if-changed={}", if is_release { "assets" } else { "build.rs" });
}
