//! What the name of an IntGrid value or of a tile's tag says about it.

use cuelight_sim::internal::{base::Name, map::Properties};

use super::format::{GridValue, LayerDefinition};

/// The last words of names, and the property that each sets. `None` makes it plainly no wall.
const ENDINGS: [(&[&str], Option<&str>); 4] = [
    (&["oneway", "platform", "ledge"], Some("one_way")),
    (&["ladder"], Some("ladder")),
    (&["wall", "solid", "collision", "collider", "block", "obstacle"], Some("solid")),
    (&["water", "lava", "spike"], None),
];
/// The first words of names that deny the rest.
const DENIALS: [&str; 7] = ["no", "non", "not", "fake", "bg", "back", "background"];

/// The property that a name sets, if the name is one that is understood.
fn meaning(name: &str) -> Option<Option<&'static str>> {
    // The words of `OneWay`, `one_way` and `one way 2` are the same.
    let (mut spaced, mut was_lower) = (String::new(), false);
    for letter in name.chars() {
        spaced.extend((was_lower && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        was_lower = letter.is_lowercase();
    }
    let spaced = spaced.replace("one way", "oneway");
    let (first, last) = (spaced.split_whitespace().next()?, spaced.split_whitespace().last()?);
    let last = if first == "oneway" { first } else { last.trim_end_matches('s') };
    let (_, property) = ENDINGS.iter().find(|(endings, _)| endings.contains(&last))?;
    Some(property.filter(|_| !DENIALS.contains(&first)))
}

/// The properties of a tile that has all of these tags.
pub(super) fn of_tags(tags: &[Name]) -> Properties {
    let set = tags.iter().filter_map(|tag| Some((meaning(tag)??.into(), true.into())));
    set.chain([("tags".into(), tags.iter().map(Name::as_str).collect())]).collect()
}

impl LayerDefinition {
    /// A value's name, its number and its group's name.
    pub fn labels_of(&self, value: &GridValue) -> Vec<Name> {
        let group = self.int_grid_values_groups.iter().find(|it| Some(it.uid) == value.group_uid);
        let (number, group) =
            (value.value.to_string().into(), group.and_then(|it| it.identifier.clone()));
        [value.identifier.clone(), Some(number), group].into_iter().flatten().collect()
    }

    /// A value's properties, by the first of its labels that is understood, else by its layer's name.
    pub fn properties_of(&self, value: &GridValue, layer: &str) -> Properties {
        let labels = self.labels_of(value);
        let names = || labels.iter().map(Name::as_str);
        let set = names().chain([layer]).find_map(meaning).flatten();
        let set = set.map(|property| (property.into(), true.into()));
        set.into_iter().chain([("tags".into(), names().collect())]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::meaning;

    #[test]
    fn a_name_is_understood_by_its_last_word_however_it_is_spelt() {
        let solid = ["walls", "Wall", "stone_wall", "StoneWalls", "SOLID", "Collisions2"];
        assert_eq!(solid.map(meaning), [Some(Some("solid")); 6]);
        let one_way = ["one_way", "OneWay", "oneway", "One way wall", "platforms"];
        assert_eq!(one_way.map(meaning), [Some(Some("one_way")); 5]);
        assert_eq!(["non_solid", "BgWall", "deep_water"].map(meaning), [Some(None); 3]);
        assert_eq!(["Wall_shadows", "dirt", "bladder", "1", ""].map(meaning), [None; 5]);
    }
}
