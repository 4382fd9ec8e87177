/// Declares the commands, each with its name and its default key.
macro_rules! commands {
    ($($(#[$meta:meta])* $variant:ident = $name:literal, $key:literal;)+) => {
        /// What the player can ask of the window rather than of the game. None is ever recorded.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($(#[$meta])* $variant,)+
        }

        impl Command {
            const ALL: &[(Self, &str, &str)] =
                &[$((Self::$variant, concat!("window_", $name), $key)),+];
        }
    };
}

commands! {
    /// Lists the keys, and lets the player change them.
    Keys = "keys", "f1";
    Mute = "mute", "f2";
    /// Shows boxes, contacts, cones and timings.
    Debug = "debug", "f3";
    Save = "save", "f5";
    /// Stops time, or starts it again.
    Freeze = "freeze", "f6";
    /// Stops time and runs one tick.
    Step = "step", "f7";
    /// Leaves the replay so far, to be sent to the author.
    Report = "report", "f8";
    Load = "load", "f9";
    /// Leaves a demo for the menu.
    Menu = "menu", "f10";
    FullScreen = "full_screen", "f11";
    Screenshot = "screenshot", "f12";
    /// Runs time backwards while it is held.
    Rewind = "rewind", "backspace";
    Slower = "slower", "left_bracket";
    Faster = "faster", "right_bracket";
    Quieter = "quieter", "9";
    Louder = "louder", "0";
}

impl Command {
    /// Names that begin so are the window's, and never reach the game.
    pub const PREFIX: &str = "window_";

    /// Each command that this build has, with the name that it is bound by and its default key.
    pub fn all() -> impl Iterator<Item = (Self, &'static str, &'static str)> {
        Self::ALL.iter().copied().filter(|(command, ..)| command.is_built())
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|(_, known, _)| *known == name).map(|(command, ..)| command)
    }

    fn is_built(self) -> bool {
        use Command::*;
        let is_tool = matches!(self, Debug | Freeze | Step | Rewind | Slower | Faster);
        let needs_disk = self == Screenshot;
        (!is_tool || cfg!(feature = "rewind")) && !(needs_disk && cfg!(target_family = "wasm"))
    }
}
