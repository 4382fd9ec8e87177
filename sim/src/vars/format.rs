//! Texts that follow vars: C printf formats, and templates of several.

use std::fmt::Write;

use fish_printf::{Arg, printf_c_locale};

use super::Value;
use crate::base::{Name, limits};

/// A text with places for vars, checked when it is made so that filling it in cannot fail.
#[derive(Clone, Debug, PartialEq)]
pub struct Template(Vec<Piece>);

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Literal(String),
    Var(Name, Conversion),
}

/// One printf conversion, such as `%-8.2f`.
#[derive(Clone, Debug, Default, PartialEq)]
struct Conversion {
    /// The conversion without its length modifier.
    spelling: String,
    letter: char,
    left: bool,
    width: usize,
    precision: Option<usize>,
}

impl Template {
    /// A text that never changes.
    pub fn literal(text: &str) -> Self {
        Self(vec![Piece::Literal(text.into())])
    }

    /// A C printf format with one conversion, which shows `var`.
    pub fn printf(format: &str, var: &str) -> Result<Self, String> {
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
        let template = Self(pieces);
        match template.vars().count() {
            1 => Ok(template),
            count => {
                Err(format!("bad format `{format}`: it has {count} conversions, and needs one"))
            }
        }
    }

    /// A text in which `{hp}` or `{score:%05d}` stands for a var, and `{{` or `}}` for a brace.
    pub fn braces(template: &str) -> Result<Self, String> {
        let refuse = |cause: &str| format!("bad template `{template}`: {cause}");
        let (mut pieces, mut rest) = (Vec::new(), template);
        while let Some(place) = rest.find(['{', '}']) {
            let (literal, (brace, after)) = (&rest[..place], rest[place..].split_at(1));
            pieces.push(Piece::Literal(literal.into()));
            if let Some(after) = after.strip_prefix(brace) {
                pieces.push(Piece::Literal(brace.into()));
                rest = after;
                continue;
            }
            let (inside, after) = (after.split_once('}').filter(|_| brace == "{"))
                .ok_or_else(|| refuse("a brace has no partner; write it twice to show it"))?;
            let (var, format) = inside.split_once(':').unwrap_or((inside, "%s"));
            if var.trim().is_empty() {
                return Err(refuse("`{}` names no var"));
            }
            pieces.extend(Self::printf(format, var.trim()).map_err(|cause| refuse(&cause))?.0);
            rest = after;
        }
        pieces.push(Piece::Literal(rest.into()));
        Ok(Self(pieces))
    }

    /// Each var that it shows, and whether it shows it as a number.
    pub fn vars(&self) -> impl Iterator<Item = (&Name, bool)> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Var(name, conversion) => Some((name, conversion.letter != 's')),
            Piece::Literal(_) => None,
        })
    }

    /// The text, with each var as `value_of` gives it.
    pub fn fill(&self, value_of: impl Fn(&str) -> Value) -> String {
        let mut text = String::new();
        for piece in &self.0 {
            match piece {
                _ if text.len() > limits::TEXT_BYTES => break,
                Piece::Literal(literal) => text.push_str(literal),
                Piece::Var(name, conversion) => conversion.write(&value_of(name), &mut text),
            }
        }
        text
    }
}

impl Conversion {
    /// Reads the conversion that follows a `%`, and gives the rest of the text.
    fn parse(text: &str) -> Result<(Self, &str), String> {
        fn take<'a>(text: &'a str, set: &str) -> (&'a str, &'a str) {
            text.split_at(text.find(|c| !set.contains(c)).unwrap_or(text.len()))
        }
        let number = |digits: &str| match digits.parse() {
            _ if digits.is_empty() => Ok(0),
            Ok(number) if number <= limits::FORMAT_WIDTH => Ok(number),
            _ => Err(format!("{digits} is over the limit of {}", limits::FORMAT_WIDTH)),
        };
        const DIGITS: &str = "0123456789";
        let (flags, rest) = take(text, "-+ #0");
        let (width, rest) = take(rest, DIGITS);
        let (precision, rest) = match rest.strip_prefix('.').map(|rest| take(rest, DIGITS)) {
            Some((digits, rest)) => (Some(number(digits)?), rest),
            None => (None, rest),
        };
        let sizes = &text[..text.len() - rest.len()];
        let mut rest = take(rest, "hlLzj").1.chars();
        let letter =
            rest.next().ok_or("it ends inside a conversion; write `%%` for a percent sign")?;
        if !"diuxXofFeEgGs".contains(letter) {
            return Err(format!("`%{letter}` is none of d, i, u, x, X, o, f, e, g and s"));
        }
        let (spelling, left) = (format!("%{sizes}{letter}"), flags.contains('-'));
        Ok((Self { spelling, letter, left, width: number(width)?, precision }, rest.as_str()))
    }

    fn write(&self, value: &Value, out: &mut String) {
        let argument = match (value, self.letter) {
            (Value::Text(_), _) | (_, 's') => return self.write_text(&value.to_string(), out),
            (Value::Number(number), 'd' | 'i') => Arg::SInt(*number as i64, 64),
            (Value::Number(number), 'u' | 'x' | 'X' | 'o') => Arg::UInt(as_unsigned(*number)),
            (Value::Number(number), _) => Arg::Float(*number),
        };
        printf_c_locale(out, self.spelling.as_str(), &mut [argument])
            .expect("`parse` accepts only conversions that take this argument");
    }

    /// Widths count characters here, where C counts bytes and would cut one in half.
    fn write_text(&self, text: &str, out: &mut String) {
        let most = self.precision.filter(|_| self.letter == 's').unwrap_or(usize::MAX);
        let (text, width): (String, _) = (text.chars().take(most).collect(), self.width);
        let written =
            if self.left { write!(out, "{text:<width$}") } else { write!(out, "{text:>width$}") };
        written.expect("a String takes any text");
    }
}

/// A negative number wraps as a C `int` does, or as a `long` if it is too large for that.
fn as_unsigned(number: f64) -> u64 {
    match i32::try_from(number as i64) {
        Ok(small) => u64::from(small as u32),
        Err(_) if number < 0.0 => number as i64 as u64,
        Err(_) => number as u64,
    }
}
