//! The names of all that a player can press.

/// Every name, in groups: letters and digits, other keys, the keypad, the mouse, a gamepad.
const NAMES: &str = "\
    a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 \
    f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 left right up down space enter escape tab backspace \
    insert delete home end page_up page_down pause minus plus equals comma period slash backslash \
    semicolon apostrophe grave left_bracket right_bracket \
    left_shift right_shift left_control right_control left_alt right_alt \
    keypad_0 keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7 keypad_8 keypad_9 \
    keypad_plus keypad_minus keypad_multiply keypad_divide keypad_period keypad_enter \
    mouse_left mouse_right mouse_middle wheel_up wheel_down \
    pad_south pad_east pad_west pad_north pad_left pad_right pad_up pad_down pad_start pad_select \
    pad_left_shoulder pad_right_shoulder pad_left_trigger pad_right_trigger \
    pad_left_stick pad_right_stick stick_left stick_right stick_up stick_down";

/// The name of every key, mouse button and gamepad button that can be bound, in lower case.
pub fn key_names() -> impl Iterator<Item = &'static str> + Clone {
    NAMES.split(' ')
}

/// A key, a mouse button or a gamepad button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(super) &'static str);

impl Key {
    /// The key of a name. Case, spaces and underscores do not count: `PageUp` is `page_up`.
    pub fn named(name: &str) -> Option<Self> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b" _".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        key_names().find(|known| letters(known).eq(letters(name))).map(Self)
    }

    /// Its name, one of [`key_names`].
    pub fn name(self) -> &'static str {
        self.0
    }
}
