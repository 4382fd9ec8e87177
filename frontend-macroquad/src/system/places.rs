use cuelight::window::Key;
use macroquad::miniquad::KeyCode;

/// The key of a code. That is its place everywhere but on X11, where it is its label.
pub fn key_of(code: KeyCode) -> Option<Key> {
    let name = format!("{code:?}");
    Key::named(&match code {
        KeyCode::Equal => "equals".into(),
        KeyCode::GraveAccent => "grave".into(),
        KeyCode::KpAdd => "keypad_plus".into(),
        KeyCode::KpSubtract => "keypad_minus".into(),
        KeyCode::KpDecimal => "keypad_period".into(),
        _ => name.trim_start_matches("Key").replace("Kp", "keypad_"),
    })
}

/// The keys that type, each with its PC scan code.
#[cfg(any(target_os = "linux", windows))]
pub fn scan_codes() -> impl Iterator<Item = (u8, Key)> {
    [(2.., "1234567890-="), (16.., "qwertyuiop[]"), (30.., "asdfghjkl;'`"), (43.., "\\zxcvbnm,./")]
        .into_iter()
        .flat_map(|(codes, row)| codes.zip(row.chars().filter_map(Key::typing)))
}
