//! Showing one var as C's printf would.

use std::fmt::Write;

use fish_printf::{Arg, printf_c_locale};

use super::Value;
use crate::base::limits;

/// One printf conversion, such as `%-8.2f`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Conversion {
    /// The conversion without its length modifier.
    pub spelling: String,
    pub letter: char,
    left: bool,
    width: usize,
    precision: Option<usize>,
    /// Whether a string is shown untranslated.
    pub is_raw: bool,
}

impl Conversion {
    pub fn raw() -> Self {
        Self { letter: 's', is_raw: true, ..Self::default() }
    }

    /// Reads the conversion that follows a `%`, and gives the rest of the text.
    pub fn parse(text: &str) -> Result<(Self, &str), String> {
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
        let width = number(width)?;
        Ok((Self { spelling, letter, left, width, precision, is_raw: false }, rest.as_str()))
    }

    pub fn write(&self, value: &Value, out: &mut String) {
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
