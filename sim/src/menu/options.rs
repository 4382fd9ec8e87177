//! The words of a window's options, which a game's translations can cover.

macro_rules! phrases {
    ($($name:ident = $words:literal,)+) => {
        $(#[doc = $words] pub const $name: &str = $words;)+
        pub(crate) const ALL: &[&str] = &[$($name),+];
    };
}

phrases! {
    TITLE = "Options",
    VOLUME = "Volume",
    MUSIC = "Music",
    EFFECTS = "Effects",
    FULL_SCREEN = "Full screen",
    LANGUAGE = "Language",
    OWN_LANGUAGE = "Original",
    KEYS = "Keys",
    PRESS_A_KEY = "press a key",
    KEYS_ADVICE = "Enter changes, Delete resets",
    BACK = "Back",
}
