//! The template that translators start from.

use std::{fmt, path::Path};

use cuelight_sim::internal::{language::quoted, level::Level, vars::Template};
use indexmap::{IndexMap, IndexSet};

use super::marked::marked_in;
use crate::{error::Result, files::Files, outputs::TEMPLATE_MARK};

/// The values in capitals are those that gettext's tools know to fill in.
const HEADER: &str = r#"#, fuzzy
msgid ""
msgstr ""
"Project-Id-Version: PACKAGE VERSION\n"
"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\n"
"Last-Translator: FULL NAME <EMAIL@ADDRESS>\n"
"Language-Team: LANGUAGE <LL@li.org>\n"
"Language: \n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n""#;

/// A POT file: each text once, by its context and source, in the order found.
#[derive(Default)]
pub(crate) struct Pot(IndexMap<(Option<String>, String), Message>);

#[derive(Default)]
struct Message {
    places: IndexSet<String>,
    plural: Option<String>,
    flag: Option<&'static str>,
}

impl Pot {
    pub fn add_level(&mut self, path: &Path, level: &Level) {
        let place = reference(path);
        level.visit_words(&mut |template, _| self.add(None, template, place.clone()));
    }

    pub fn add_code(&mut self, files: &Files, path: &Path) -> Result<()> {
        for marked in marked_in(path, &files.read_text(path)?)? {
            let place = format!("{}:{}", reference(path), marked.line);
            self.add(marked.context, &marked.template, place);
        }
        Ok(())
    }

    fn add(&mut self, context: Option<String>, template: &Template, place: String) {
        if template.has_words() {
            let message = self.0.entry((context, template.source().into())).or_default();
            message.places.insert(place);
            message.plural = message.plural.take().or(template.plural_source().map(Into::into));
            message.flag = message.flag.or(template.format_flag());
        }
    }
}

/// A path that is the same on every machine: from the current folder, with forward slashes.
fn reference(path: &Path) -> String {
    let here = std::env::current_dir().ok().filter(|_| path.is_absolute());
    let path = here.and_then(|here| pathdiff::diff_paths(path, here)).unwrap_or(path.into());
    path_clean::clean(path).to_string_lossy().replace('\\', "/").replace(['\n', '\r'], " ")
}

impl fmt::Display for Pot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{TEMPLATE_MARK}\n{HEADER}")?;
        for ((context, source), Message { places, plural, flag }) in &self.0 {
            writeln!(out)?;
            places.iter().try_for_each(|place| writeln!(out, "#: {place}"))?;
            flag.iter().try_for_each(|flag| writeln!(out, "#, {flag}"))?;
            context.iter().try_for_each(|context| writeln!(out, "msgctxt {}", quoted(context)))?;
            writeln!(out, "msgid {}", quoted(source))?;
            match plural.as_deref().map(quoted) {
                Some(plural) => {
                    writeln!(out, "msgid_plural {plural}\nmsgstr[0] \"\"\nmsgstr[1] \"\"")
                }
                None => writeln!(out, "msgstr \"\""),
            }?;
        }
        Ok(())
    }
}
