//! Texts that follow vars: C printf formats, and templates of several.

use super::{Value, conversion::Conversion};
use crate::base::{Name, limits};

/// In place of a conversion, shows a var's string untranslated.
const RAW: &str = "raw";

/// A text with places for vars, checked when it is made so that filling it in cannot fail.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    syntax: Syntax,
    /// The whole text, or its singular.
    form: Form,
    /// The var that is counted, and the text for when it is not 1.
    plural: Option<(Name, Form)>,
}

#[derive(Clone, Debug, PartialEq)]
enum Syntax {
    Literal,
    Printf(Name),
    Braces,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Form {
    /// As a translator is given it.
    source: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Literal(String),
    Var(Name, Conversion),
}

impl Template {
    /// A text that never changes.
    pub fn literal(text: &str) -> Self {
        let form = Form { source: text.into(), pieces: vec![Piece::Literal(text.into())] };
        Self { syntax: Syntax::Literal, form, plural: None }
    }

    /// A C printf format with one conversion, which shows `var`.
    pub fn printf(format: &str, var: &str) -> Result<Self, String> {
        let form = Form { source: format.into(), pieces: printf_pieces(format, var, 1)? };
        Ok(Self { syntax: Syntax::Printf(var.into()), form, plural: None })
    }

    /// A text in which `{hp}` or `{score:%05d}` stands for a var, `{keys|key|keys}` for a word
    /// that follows a var's number, and `{{` or `}}` for a brace.
    pub fn braces(template: &str) -> Result<Self, String> {
        let refuse = |cause: &str| format!("bad template `{template}`: {cause}");
        let (mut forms, mut counted, mut rest) = (<[Form; 2]>::default(), None, template);
        let add_text = |forms: &mut [Form; 2], source: &str, text: &str| {
            forms.iter_mut().for_each(|form| form.add(source, [Piece::Literal(text.into())]))
        };
        while let Some(place) = rest.find(['{', '}']) {
            let (literal, (brace, after)) = (&rest[..place], rest[place..].split_at(1));
            add_text(&mut forms, literal, literal);
            if let Some(after) = after.strip_prefix(brace) {
                add_text(&mut forms, &brace.repeat(2), brace);
                rest = after;
                continue;
            }
            let (inside, after) = (after.split_once('}').filter(|_| brace == "{"))
                .ok_or_else(|| refuse("a brace has no partner; write it twice to show it"))?;
            rest = after;
            if let [var, one, many] = Vec::from_iter(inside.split('|'))[..]
                && !var.contains(':')
            {
                if *counted.get_or_insert(var.trim()) != var.trim() {
                    return Err(refuse("its plurals follow two vars; make it two texts"));
                }
                for (form, word) in forms.iter_mut().zip([one, many]) {
                    form.add(word, [Piece::Literal(word.into())]);
                }
            } else {
                let pieces = place_pieces(inside).map_err(|cause| refuse(&cause))?;
                forms.iter_mut().for_each(|it| it.add(&format!("{{{inside}}}"), pieces.clone()));
            }
        }
        add_text(&mut forms, rest, rest);
        let [form, plural] = forms;
        Ok(Self { syntax: Syntax::Braces, form, plural: counted.map(|var| (var.into(), plural)) })
    }

    /// Its `msgid` in a PO file: the text as it was written, in the singular.
    pub fn source(&self) -> &str {
        &self.form.source
    }

    /// Its `msgid_plural`.
    pub fn plural_source(&self) -> Option<&str> {
        self.plural.as_ref().map(|(_, form)| form.source.as_str())
    }

    /// Whether it has anything to translate: more than vars and spaces.
    pub fn has_words(&self) -> bool {
        let is_words = |it: &Piece| matches!(it, Piece::Literal(text) if !text.trim().is_empty());
        self.form.pieces.iter().any(is_words)
    }

    /// The flag that tells gettext's tools how its placeholders are written, if it has any.
    pub fn format_flag(&self) -> Option<&'static str> {
        // The tools would refuse a printf conversion between braces.
        let is_simple = self.vars().next().is_some() && !self.source().contains(['%', '|']);
        match self.syntax {
            Syntax::Printf(_) => Some("c-format"),
            Syntax::Braces if is_simple => Some("python-brace-format"),
            _ => None,
        }
    }

    /// Each var that it shows or counts, and whether it takes it as a number.
    pub fn vars(&self) -> impl Iterator<Item = (&Name, bool)> {
        let shown = self.places().map(|(var, conversion)| (var, conversion.letter != 's'));
        shown.chain(self.plural.iter().map(|(var, _)| (var, true)))
    }

    /// The text, with each var as `value_of` gives it.
    pub fn fill(&self, value_of: impl Fn(&str) -> Value) -> String {
        let plural = self.plural.as_ref().filter(|(var, _)| value_of(var).number().abs() != 1.0);
        let mut text = String::new();
        for piece in &plural.map_or(&self.form, |(_, form)| form).pieces {
            match piece {
                _ if text.len() > limits::TEXT_BYTES => break,
                Piece::Literal(literal) => text.push_str(literal),
                Piece::Var(name, conversion) => conversion.write(&value_of(name), &mut text),
            }
        }
        text
    }

    /// A translation of it, which is written in the same way and may show no other var.
    pub(crate) fn reworded(&self, text: &str) -> Result<Self, String> {
        let reworded = match &self.syntax {
            Syntax::Literal => Self::literal(text),
            Syntax::Braces => Self::braces(text)?,
            Syntax::Printf(var) => {
                // Translators may number the argument.
                let pieces = printf_pieces(&text.replace("%1$", "%"), var, 0)?;
                let form = Form { source: text.into(), pieces };
                Self { syntax: self.syntax.clone(), form, plural: None }
            }
        };
        let is_new = |(var, _): &(&Name, bool)| self.vars().all(|(own, _)| own != *var);
        let stranger = reworded.vars().find(is_new).map(|(var, _)| var.clone());
        stranger.map_or(Ok(reworded), |var| Err(format!("the source has no `{{{var}}}`")))
    }

    /// The number that a translation's plural follows: the var that is counted, else the first
    /// that holds a number.
    pub(crate) fn count(&self, value_of: impl Fn(&str) -> Value) -> Option<f64> {
        self.counted().into_iter().chain(self.shown()).find_map(|var| match value_of(var) {
            Value::Number(number) => Some(number),
            Value::Text(_) => None,
        })
    }

    /// The var that its plural follows.
    pub(crate) fn counted(&self) -> Option<&Name> {
        self.plural.as_ref().map(|(var, _)| var)
    }

    pub(crate) fn shown(&self) -> impl Iterator<Item = &Name> + Clone {
        self.places().map(|(var, _)| var)
    }

    /// How its source writes the place of a var.
    pub(crate) fn spelling_of(&self, var: &str) -> String {
        match (&self.syntax, self.places().next()) {
            (Syntax::Printf(_), Some((_, conversion))) => conversion.spelling.clone(),
            _ => format!("{{{var}}}"),
        }
    }

    /// Whether it shows a var's string untranslated.
    pub(crate) fn is_raw(&self, var: &str) -> bool {
        self.places().any(|(own, conversion)| conversion.is_raw && own == var)
    }

    fn places(&self) -> impl Iterator<Item = (&Name, &Conversion)> + Clone {
        self.form.pieces.iter().filter_map(|piece| match piece {
            Piece::Var(name, conversion) => Some((name, conversion)),
            Piece::Literal(_) => None,
        })
    }
}

impl Form {
    fn add(&mut self, source: &str, pieces: impl IntoIterator<Item = Piece>) {
        self.source.push_str(source);
        self.pieces.extend(pieces);
    }
}

/// The pieces of what stands between two braces.
fn place_pieces(inside: &str) -> Result<Vec<Piece>, String> {
    let (var, format) = inside.split_once(':').unwrap_or((inside, "%s"));
    match (var.trim(), format) {
        ("", _) => Err("`{}` names no var".into()),
        (var, RAW) => Ok(vec![Piece::Var(var.into(), Conversion::raw())]),
        (var, format) => printf_pieces(format, var, 1),
    }
}

/// The pieces of a printf format that has from `least` conversions to one.
fn printf_pieces(format: &str, var: &str, least: usize) -> Result<Vec<Piece>, String> {
    let (mut pieces, mut rest) = (Vec::new(), format);
    while let Some((literal, after)) = rest.split_once('%') {
        pieces.push(Piece::Literal(literal.into()));
        let (piece, after) = match after.strip_prefix('%') {
            Some(after) => (Piece::Literal("%".into()), after),
            None => Conversion::parse(after)
                .map(|(conversion, after)| (Piece::Var(var.into(), conversion), after))
                .map_err(|cause| format!("bad format `{format}`: {cause}"))?,
        };
        pieces.push(piece);
        rest = after;
    }
    pieces.push(Piece::Literal(rest.into()));
    match pieces.iter().filter(|piece| matches!(piece, Piece::Var(..))).count() {
        count if (least..=1).contains(&count) => Ok(pieces),
        count => Err(format!("bad format `{format}`: it has {count} conversions, and needs one")),
    }
}
