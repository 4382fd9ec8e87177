//! Reading Tiled's JSON files into the tree that the same file would give as TMX.

use std::{borrow::Cow, cell::Cell, fmt, path::Path};

use cuelight_sim::internal::{
    base::{Name, limits},
    map::{Layout, Properties},
};
use serde::{
    Deserialize,
    de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;

use super::document::{Attribute, Content, Node};
use crate::{
    error::{Error, Result},
    import::{Lines, typed},
};

/// The most objects, lists and plain values in one file; a layer's numbers do not count.
const MOST_VALUES: usize = 4_000_000;

pub(super) fn parse(path: &Path, text: &str) -> Result<Node> {
    let source =
        Source { text, lines: Lines::of(text), nodes: Cell::new(0), numbers: Cell::new(0) };
    let mut top = Node::default();
    let mut reader = serde_json::Deserializer::from_str(text);
    let entry = Entry { source: &source, parent: &mut top, key: "", line: 1, depth: 0 };
    entry.deserialize(&mut reader).and_then(|()| reader.end()).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        Error::at(path, error.line().max(1), format_args!("not a valid JSON map: {cause}"))
    })?;
    top.children
        .pop()
        .ok_or_else(|| Error::at(path, 1, "expected a Tiled file, which is a JSON object"))
}

struct Source<'a> {
    text: &'a str,
    lines: Lines,
    nodes: Cell<usize>,
    numbers: Cell<u64>,
}

impl Source<'_> {
    fn count<E: de::Error>(&self, values: usize) -> Result<(), E> {
        self.nodes.update(|nodes| nodes + values);
        if self.nodes.get() > MOST_VALUES {
            return Err(E::custom(format_args!("over the limit of {MOST_VALUES} values")));
        }
        Ok(())
    }
}

/// About how many values the first one in a text holds, found without keeping any.
fn size_of_first(text: &str) -> usize {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next();
    text[..values.byte_offset()].matches([',', ':', '[', '{', '}']).count()
}

/// Reads the value under `key` into `parent`: a plain one as an attribute, an object as a child,
/// and a list as a child for each item.
struct Entry<'a> {
    source: &'a Source<'a>,
    parent: &'a mut Node,
    key: &'a str,
    line: u32,
    depth: usize,
}

/// A key, which points into the text unless it has escapes, and so tells its own line.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl Entry<'_> {
    fn count<E: de::Error>(&self) -> Result<(), E> {
        if self.depth > limits::NESTING {
            return Err(E::custom(format_args!(
                "`{}` nests over the limit of {} deep",
                self.key,
                limits::NESTING
            )));
        }
        self.source.count(1)
    }

    fn attribute<E: de::Error>(self, value: impl Into<Name>) -> Result<(), E> {
        self.count()?;
        self.parent.attributes.push(Attribute {
            name: self.key.into(),
            value: value.into(),
            line: self.line,
        });
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Entry<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.key {
            "properties" => {
                self.parent.properties = Some(properties(Value::deserialize(deserializer)?).into())
            }
            "tileproperties" => {
                for (id, own) in Properties::deserialize(deserializer)? {
                    let tile = Node {
                        tag: id.into(),
                        properties: Some(properties(own).into()),
                        ..Node::default()
                    };
                    self.parent.children.push(numbered_tile(tile));
                }
            }
            "wangsets" | "terrains" | "propertytypes" => _ = IgnoredAny::deserialize(deserializer)?,
            _ => return deserializer.deserialize_any(self),
        }
        Ok(())
    }
}

impl<'de> Visitor<'de> for Entry<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.attribute(if value { "true" } else { "false" })
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.attribute(value.to_string())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.attribute(value.to_string())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.attribute(value.to_string())
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        if !matches!(self.key, "data" | "text") {
            return self.attribute(value);
        }
        self.parent.content = Content::Text(value.into());
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.count()?;
        let Self { source, parent, key, line, depth } = self;
        if key != "data" {
            while items.next_element_seed(Entry { source, parent, key, line, depth })?.is_some() {}
            return Ok(());
        }
        let (mut numbers, most) = (Vec::new(), Layout::MOST_CELLS / 2);
        while let Some(number) = items.next_element()? {
            if source.numbers.replace(source.numbers.get() + 1) == most {
                return Err(de::Error::custom(format_args!(
                    "over the limit of {most} cells; save the layers as Base64"
                )));
            }
            numbers.push(number);
        }
        parent.content = Content::Numbers(numbers);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.count()?;
        let (source, mut node) = (self.source, Node { line: self.line, ..Node::default() });
        let mut first = true;
        while let Some(Key(key)) = entries.next_key()? {
            let byte = key.as_ptr().addr().checked_sub(source.text.as_ptr().addr());
            let byte = byte.filter(|&byte| byte < source.text.len());
            let line = byte.map_or(node.line, |byte| source.lines.at(byte));
            if matches!(&*key, "properties" | "tileproperties") {
                let value = byte.and_then(|byte| source.text[byte..].split_once(':'));
                source.count(value.map_or(MOST_VALUES, |(_, value)| size_of_first(value)))?;
            }
            if std::mem::take(&mut first) {
                node.line = line;
            }
            entries.next_value_seed(Entry {
                source,
                parent: &mut node,
                key: &key,
                line,
                depth: self.depth + 1,
            })?;
        }
        node.tag = tag_of(self.key, &node);
        // Before Tiled 1.2, `tiles` was an object with the ids as its keys.
        if node.tag == "tile" && node.attributes.is_empty() {
            self.parent.children.extend(node.children.into_iter().map(numbered_tile));
        } else {
            self.parent.children.push(node);
        }
        Ok(())
    }
}

/// TMX's name for an object that JSON has under a key.
fn tag_of(key: &str, node: &Node) -> Name {
    let kind = node
        .attributes
        .iter()
        .find(|attribute| attribute.name == "type")
        .map(|kind| kind.value.as_str());
    Name::from(match (key, kind.unwrap_or_default()) {
        ("layers", "tilelayer") => "layer",
        ("" | "layers", kind) => kind,
        ("tilesets", _) => "tileset",
        ("tiles", _) => "tile",
        ("objects", _) => "object",
        ("chunks", _) => "chunk",
        ("animation", _) => "frame",
        _ => key,
    })
}

fn numbered_tile(mut node: Node) -> Node {
    let value = std::mem::replace(&mut node.tag, "tile".into());
    node.attributes.push(Attribute { name: "id".into(), value, line: node.line });
    node
}

/// A list of typed properties, or the plain object that Tiled wrote before 1.2.
fn properties(value: Value) -> Properties {
    let named =
        |item: Value| (item["name"].as_str().unwrap_or_default().to_owned(), value_of(item));
    match value {
        Value::Object(plain) => plain,
        Value::Array(items) => items.into_iter().map(named).collect(),
        _ => Properties::new(),
    }
}

fn value_of(mut item: Value) -> Value {
    let value = item.get_mut("value").map(Value::take).unwrap_or_default();
    match (item["type"].as_str().unwrap_or("string"), value) {
        ("list", Value::Array(items)) => items.into_iter().map(value_of).collect(),
        (kind, value) => typed(kind, value),
    }
}
