//! One of Tiled's files as a tree with TMX's names, whichever syntax it was saved in.

use std::{
    fmt::Display,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
};

use cuelight_sim::internal::{
    base::{Color, Name, Vec2, limits, unknown},
    map::Properties,
};

use crate::{
    error::{Error, Result},
    import::parse_color,
};

#[derive(Debug, Default)]
pub(super) struct Node {
    pub tag: Name,
    pub line: u32,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Node>,
    pub content: Content,
    pub properties: Option<Box<Properties>>,
}

#[derive(Debug)]
pub(super) struct Attribute {
    pub name: Name,
    pub value: Name,
    pub line: u32,
}

#[derive(Debug, Default)]
pub(super) enum Content {
    #[default]
    None,
    Text(String),
    /// Tile ids that were listed one by one.
    Numbers(Vec<u32>),
}

pub(super) struct Document {
    pub path: PathBuf,
    pub root: Node,
}

impl Document {
    /// Its root, which must be of this kind.
    pub fn root(&self, kind: &str) -> Result<Element<'_>> {
        let root = Element { file: &self.path, node: &self.root };
        // Early JSON files do not say what they are.
        if root.tag() == kind || root.tag().is_empty() {
            return Ok(root);
        }
        Err(root.error(format_args!("expected a Tiled {kind}, but this is a `{}`", root.tag())))
    }
}

/// A node with the file that it is in.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub file: &'a Path,
    pub node: &'a Node,
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        &self.node.tag
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children.iter().map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &str) -> Option<Self> {
        self.all(tag).next()
    }

    /// Its properties, over those that it inherits.
    pub fn properties_over(self, inherited: &Properties) -> Properties {
        let own = self.node.properties.iter().flat_map(|own| own.iter());
        inherited.iter().chain(own).map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    pub fn properties(self) -> Properties {
        self.properties_over(&Properties::new())
    }

    /// An attribute that is there and not empty.
    pub fn text(self, name: &str) -> Option<&'a str> {
        self.attribute(name).map(|found| found.value.as_str()).filter(|value| !value.is_empty())
    }

    /// What Tiled 1.9 alone calls `class`, and every other version `type`.
    pub fn class(self) -> Option<&'a str> {
        self.text("class").or(self.text("type"))
    }

    pub fn number<T>(self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.parsed(name, |text| {
            let whole = || text.strip_suffix(".0")?.parse().ok();
            text.parse().ok().or_else(whole).filter(|number| range.contains(number)).ok_or_else(
                || {
                    let (low, high) = (range.start(), range.end());
                    format!("`{name}` is `{text}`, but must be a number from {low} to {high}")
                },
            )
        })
    }

    pub fn required<T>(self, name: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.number(name, range)?.ok_or_else(|| self.error(format_args!("missing `{name}`")))
    }

    /// Two attributes in pixels.
    pub fn point(self, names: [&str; 2], default: Vec2) -> Result<Vec2> {
        let [x, y] = names.map(|name| self.number(name, limits::COORDINATE));
        Ok(Vec2::new(x?.unwrap_or(default.x), y?.unwrap_or(default.y)))
    }

    pub fn flag(self, name: &str) -> Result<Option<bool>> {
        self.word(name, &[("0", false), ("1", true), ("false", false), ("true", true)])
    }

    pub fn word<T: Copy>(self, name: &str, words: &[(&str, T)]) -> Result<Option<T>> {
        self.parsed(name, |text| {
            let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
            found
                .map(|&(_, value)| value)
                .ok_or_else(|| unknown(name, text, words.iter().map(|(word, _)| word)))
        })
    }

    pub fn color(self, name: &str) -> Result<Option<Color>> {
        self.parsed(name, |text| {
            parse_color(text).ok_or_else(|| format!("`{name}` is `{text}`, which is not a colour"))
        })
    }

    pub fn error(self, cause: impl Display) -> Error {
        Error::at(self.file, self.node.line as usize, cause)
    }

    /// An error at the line of an attribute.
    pub fn error_in(self, name: &str, cause: impl Display) -> Error {
        Error::at(
            self.file,
            self.attribute(name).map_or(self.node.line, |found| found.line) as usize,
            cause,
        )
    }

    fn attribute(self, name: &str) -> Option<&'a Attribute> {
        self.node.attributes.iter().find(|attribute| attribute.name == name)
    }

    fn parsed<T>(
        self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        self.text(name)
            .map(|text| parse(text.trim()).map_err(|cause| self.error_in(name, cause)))
            .transpose()
    }
}
