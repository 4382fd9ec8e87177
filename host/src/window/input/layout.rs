use crate::keys::Key;

/// What the player's keyboard has on its keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout(Vec<(Key, char)>);

impl Layout {
    /// Notes the character that a key types with no modifier.
    pub fn label(&mut self, key: Key, label: char) {
        self.0.retain(|(other, _)| *other != key);
        if key.us_label().is_some() && !label.is_control() && !label.is_whitespace() {
            self.0.extend(label.to_lowercase().next().map(|label| (key, label)));
        }
    }

    /// The key that bears a character, if one does.
    pub fn bearing(&self, label: char) -> Option<Key> {
        Key::typing_keys().find(|&key| self.label_of(key) == Some(label))
    }

    /// The key that bears what this one does on a US keyboard; if none does, this one.
    pub fn namesake(&self, key: Key) -> Key {
        key.us_label().and_then(|label| self.bearing(label)).unwrap_or(key)
    }

    /// What the player calls a key.
    pub fn name(&self, key: Key) -> String {
        // A key of the top row bears its digit also where that needs Shift, as on AZERTY.
        let label = self.label_of(key).filter(|_| !key.us_label().is_some_and(char::is_numeric));
        label.map_or(key.name().into(), |label| {
            Key::typing(label).map_or(label.into(), |namesake| namesake.name().into())
        })
    }

    fn label_of(&self, key: Key) -> Option<char> {
        let known = self.0.iter().find(|(other, _)| *other == key);
        known.map(|(_, label)| *label).or(key.us_label())
    }
}
