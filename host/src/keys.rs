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
    pad_left_stick pad_right_stick stick_left stick_right stick_up stick_down \
    aim_left aim_right aim_up aim_down";

/// What the keys from `minus` on bear.
const SIGNS: &str = "-+=,./\\;'`[]";

/// The name of every key, mouse button and gamepad button that can be bound, in lower case.
pub fn key_names() -> impl Iterator<Item = &'static str> + Clone {
    NAMES.split(' ')
}

/// A key, a mouse button or a gamepad button.
///
/// A key is a place on the keyboard, named for what a US keyboard has there. `plus` alone has no
/// place, and stands for whichever key bears that sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(crate) &'static str);

impl Key {
    pub(crate) const PLUS: Self = Self("plus");

    /// The key of a name. Case, spaces and underscores do not count: `PageUp` is `page_up`.
    pub fn named(name: &str) -> Option<Self> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b" _".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        key_names().find(|known| letters(known).eq(letters(name))).map(Self)
    }

    /// The key that is named for a character.
    pub fn typing(character: char) -> Option<Self> {
        match SIGNS.find(character) {
            Some(at) => signs().nth(at),
            None => Self::named(character.encode_utf8(&mut [0; 4])),
        }
    }

    /// The places whose labels depend on the layout: those of the letters, digits and signs.
    pub fn typing_keys() -> impl Iterator<Item = Self> {
        let letters_and_digits = key_names().take_while(|name| name.len() == 1).map(Self);
        letters_and_digits.chain(signs().filter(|&key| key != Self::PLUS))
    }

    /// The character that it is named for, if any.
    pub fn us_label(self) -> Option<char> {
        let sign = || signs().zip(SIGNS.chars()).find(|(key, _)| *key == self).map(|(_, it)| it);
        self.0.parse().ok().or_else(sign)
    }

    /// Its name, one of [`key_names`].
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Whether it types or deletes a character, and so is no button while a field takes text.
    pub(crate) fn is_for_text(self) -> bool {
        let is_on_keypad = self.0.starts_with("keypad_") && self.0 != "keypad_enter";
        self.us_label().is_some() || is_on_keypad || matches!(self.0, "space" | "backspace")
    }

    /// Whether it is a notch of the wheel.
    pub(crate) fn is_wheel(self) -> bool {
        self.0.starts_with("wheel_")
    }

    /// Whether it is on the mouse.
    pub(crate) fn is_mouse(self) -> bool {
        self.is_wheel() || self.0.starts_with("mouse_")
    }

    /// Whether it is on a gamepad.
    pub(crate) fn is_pad(self) -> bool {
        ["pad_", "stick_", "aim_"].iter().any(|start| self.0.starts_with(start))
    }
}

fn signs() -> impl Iterator<Item = Key> {
    key_names().skip_while(|&name| name != "minus").take(SIGNS.len()).map(Key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_found_by_name_or_by_what_they_type() {
        assert_eq!(Key::named("Page Up"), Some(Key("page_up")));
        assert_eq!([Key::named(""), Key::typing('é')], [None; 2]);
        let typed = ['Q', '7', '-', '+', '\\', ']'].map(|sign| Key::typing(sign).unwrap().name());
        assert_eq!(typed, ["q", "7", "minus", "plus", "backslash", "right_bracket"]);
    }
}
