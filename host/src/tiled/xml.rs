//! Reading TMX, TSX and TX files.

use std::path::Path;

use cuelight_sim::internal::{base::limits, map::Properties};
use roxmltree::ParsingOptions;
use serde_json::Value;

use super::document::{Attribute, Content, Node};
use crate::{
    error::{Error, Result},
    import::{Lines, typed},
};

/// The most tags in one file, and the most attributes.
const MOST_NODES: usize = 3_000_000;

type Source<'a> = roxmltree::Node<'a, 'a>;

pub(super) fn parse(path: &Path, text: &str) -> Result<Node> {
    // The parser sets memory aside by these counts before it reads anything.
    if text.matches('<').count().max(text.matches('=').count()) > MOST_NODES {
        let cause = format_args!(
            "over the limit of {MOST_NODES} tags or attributes; save the layers as CSV or Base64"
        );
        return Err(Error::at(path, 1, cause));
    }
    let reader = Reader { path, lines: Lines::of(text) };
    if let Some(at) = text.find("<!ENTITY") {
        return Err(
            reader.error(at, "`<!ENTITY` can expand without bound, and Tiled never writes one")
        );
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let tree = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        let line = match error {
            roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                reader.lines.at(text.trim_end().len())
            }
            _ => error.pos().row,
        };
        Error::at(path, line as usize, format_args!("not valid XML: {error}"))
    })?;
    reader.node(tree.root_element(), 0)
}

struct Reader<'a> {
    path: &'a Path,
    lines: Lines,
}

impl Reader<'_> {
    fn error(&self, byte: usize, cause: impl std::fmt::Display) -> Error {
        Error::at(self.path, self.lines.at(byte) as usize, cause)
    }

    /// The elements inside one that is `depth` deep.
    fn inside<'a>(
        &self,
        source: Source<'a>,
        depth: usize,
    ) -> Result<impl Iterator<Item = Source<'a>> + use<'a>> {
        if depth > limits::NESTING {
            let (tag, most) = (source.tag_name().name(), limits::NESTING);
            return Err(self.error(
                source.range().start,
                format_args!("`{tag}` nests over the limit of {most} deep"),
            ));
        }
        Ok(source.children().filter(Source::is_element))
    }

    fn node(&self, source: Source, depth: usize) -> Result<Node> {
        let line = self.lines.at(source.range().start);
        let attribute = |found: roxmltree::Attribute| Attribute {
            name: found.name().into(),
            value: found.value().into(),
            line: self.lines.at(found.range().start),
        };
        let attributes = source.attributes().map(attribute).collect();
        let mut node =
            Node { tag: source.tag_name().name().into(), line, attributes, ..Node::default() };
        let mut listed = Vec::new();
        for child in self.inside(source, depth)? {
            match (node.tag.as_str(), child.tag_name().name()) {
                ("data" | "chunk", "tile") => listed.push(self.gid(child)?),
                (_, "properties") => {
                    node.properties = Some(self.properties(child, depth + 1)?.into())
                }
                (_, "wangsets" | "terraintypes") => {}
                _ => node.children.push(self.node(child, depth + 1)?),
            }
        }
        if !listed.is_empty() {
            node.content = Content::Numbers(listed);
        } else if matches!(node.tag.as_str(), "data" | "chunk" | "text") {
            node.content = Content::Text(text_of(source));
        }
        Ok(node)
    }

    fn gid(&self, tile: Source) -> Result<u32> {
        let text = tile.attribute("gid").unwrap_or("0");
        text.trim()
            .parse()
            .map_err(|_| self.error(tile.range().start, format_args!("`{text}` is not a tile id")))
    }

    fn properties(&self, list: Source, depth: usize) -> Result<Properties> {
        let named = |property: Source| {
            Ok((
                property.attribute("name").unwrap_or_default().to_owned(),
                self.value(property, depth + 1)?,
            ))
        };
        self.inside(list, depth)?.map(named).collect()
    }

    fn value(&self, property: Source, depth: usize) -> Result<Value> {
        let mut inside = self.inside(property, depth)?;
        match property.attribute("type").unwrap_or("string") {
            "class" => {
                let members =
                    inside.next().map(|list| self.properties(list, depth + 1)).transpose()?;
                Ok(Value::Object(members.unwrap_or_default()))
            }
            "list" => inside.map(|item| self.value(item, depth + 1)).collect(),
            kind => Ok(typed(
                kind,
                property.attribute("value").map_or_else(|| text_of(property), String::from).into(),
            )),
        }
    }
}

fn text_of(source: Source) -> String {
    source.children().filter(Source::is_text).filter_map(|child| child.text()).collect()
}
