//! Reading a dialogue file.

use std::iter::Peekable;

use super::{Branch, Does, END, Step};
use crate::{
    action::{Condition, Effect},
    base::{Name, limits, unknown},
    vars::{Template, Value},
};

/// A line of the file, from 1, and what is wrong with it.
pub(crate) type Fault = (usize, String);

/// A conversation's name, the line of its heading, and its steps.
pub(crate) type Conversation = (Name, usize, Vec<Step>);

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    indent: usize,
    text: &'a str,
}

struct Parser<'a, Lines: Iterator> {
    lines: Peekable<Lines>,
    speakers: &'a [&'a Name],
}

/// The conversations in a file, in which `speakers` may speak.
pub(crate) fn parse(text: &str, speakers: &[&Name]) -> Result<Vec<Conversation>, Fault> {
    let lines = (1..).zip(text.lines()).map(|(number, line)| {
        let blanks = line.chars().take_while(|character| character.is_whitespace());
        let indent = blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
        Line { number, indent, text: line.trim() }
    });
    let lines =
        lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#')).peekable();
    let (mut parser, mut conversations) = (Parser { lines, speakers }, Vec::new());
    while let Some(heading) = parser.lines.next() {
        let refuse = |cause: &str| (heading.number, format!("`{}`: {cause}", heading.text));
        let name = heading.text.strip_prefix("==").map(|name| name.trim_matches(['=', ' ', '\t']));
        let name = name.ok_or_else(|| refuse("a conversation begins with `== NAME`"))?;
        if name.is_empty() || name.eq_ignore_ascii_case(END) {
            return Err(refuse("a conversation needs a name, other than `end`"));
        }
        conversations.push((name.into(), heading.number, parser.block(None, 0)?));
    }
    Ok(conversations)
}

impl<'a, Lines: Iterator<Item = Line<'a>>> Parser<'_, Lines> {
    /// The lines that are indented further than `parent`, up to the next heading.
    fn block(&mut self, parent: Option<usize>, depth: usize) -> Result<Vec<Step>, Fault> {
        let (mut steps, mut indent) = (Vec::<Step>::new(), None);
        let is_inside = |line: &Line| Some(line.indent) > parent && !line.text.starts_with("==");
        while let Some(line) = self.lines.next_if(is_inside) {
            let refuse = |cause: String| (line.number, cause);
            if *indent.get_or_insert(line.indent) != line.indent {
                return Err(refuse(format!(
                    "`{}` is not indented as the lines before it are",
                    line.text
                )));
            } else if depth > limits::NESTING || line.text.len() > limits::TEXT_BYTES {
                let (deep, long) = (limits::NESTING, limits::TEXT_BYTES);
                return Err(refuse(format!(
                    "this is over the limits of {deep} deep and {long} bytes"
                )));
            }
            let has_block = self.lines.peek().is_some_and(|next| next.indent > line.indent);
            let (mut does, goes_on) = self.statement(line.text, has_block).map_err(refuse)?;
            if let Does::Offer(branches) | Does::Decide(branches) = &mut does {
                branches[0].steps = self.block(Some(line.indent), depth + 1)?;
            }
            match (steps.last_mut().map(|last| &mut last.does), does) {
                (Some(Does::Offer(earlier)), Does::Offer(branches)) => earlier.extend(branches),
                (Some(Does::Decide(earlier)), Does::Decide(branches))
                    if goes_on && earlier.iter().all(|branch| branch.condition.is_some()) =>
                {
                    earlier.extend(branches)
                }
                _ if goes_on => return Err(refuse("`else` follows no `if`".into())),
                (_, does) => steps.push(Step { line: line.number, does }),
            }
        }
        Ok(steps)
    }

    /// What a line does, and whether it goes on from an `if`.
    fn statement(&self, text: &str, has_block: bool) -> Result<(Does, bool), String> {
        let branch = |words, condition| vec![Branch { words, condition, steps: Vec::new() }];
        // A sentence may begin with "If" too, but has nothing indented under it.
        let keyword = |text: &str, word: &str| {
            let (first, rest) = first_word(text.trim_end_matches(':'));
            (first == word || (has_block && first.eq_ignore_ascii_case(word)))
                .then(|| rest.to_owned())
        };
        let does = if let Some(rest) = text.strip_prefix('*').map(str::trim) {
            let guarded = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'));
            let (test, words) =
                guarded.map_or((None, rest), |(test, words)| (Some(test), words.trim()));
            Does::Offer(branch(template(words)?, test.map(condition).transpose()?))
        } else if let Some(test) = keyword(text, "if") {
            Does::Decide(branch(Name::default(), Some(condition(&test)?)))
        } else if let Some(rest) = keyword(text, "else") {
            let test = (!rest.is_empty()).then(|| condition(&rest)).transpose()?;
            return Ok((Does::Decide(branch(Name::default(), test)), true));
        } else if let Some(rest) = text.strip_prefix('~') {
            Does::Effect(effect(rest)?)
        } else if let Some(name) = text.strip_prefix("->") {
            Does::Jump(name.trim().into())
        } else if let Some(name) = text.strip_prefix("--") {
            Does::Label(name.trim().into())
        } else {
            self.speech(text)?
        };
        Ok((does, false))
    }

    fn speech(&self, text: &str) -> Result<Does, String> {
        /// Before a colon, more words than this are a sentence and not a name.
        const LONGEST_NAME: usize = 3;
        if let Some(words) = text.strip_prefix('\\') {
            return Ok(Does::Say(None, template(words)?));
        }
        let Some((name, words)) =
            text.split_once([':', '：']).filter(|(name, _)| !name.contains('{'))
        else {
            return Ok(Does::Say(None, template(text)?));
        };
        let is_named = |speaker: &&&Name| speaker.to_lowercase() == name.trim().to_lowercase();
        match self.speakers.iter().find(is_named) {
            Some(speaker) => Ok(Does::Say(Some((*speaker).clone()), template(words.trim())?)),
            None if name.split_whitespace().count() <= LONGEST_NAME && words.starts_with(' ') => {
                let cause = unknown("speaker", name.trim(), self.speakers);
                Err(format!("{cause} List each in `speakers`, or put `\\` before narration"))
            }
            None => Ok(Does::Say(None, template(text)?)),
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (first, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (first, rest.trim())
}

fn template(words: &str) -> Result<Name, String> {
    Template::braces(words).map(|_| words.into())
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn value(text: &str) -> Value {
    match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(words) => words.into(),
        None => text
            .parse::<bool>()
            .map(f64::from)
            .ok()
            .or(number(text))
            .map_or(text.into(), Value::Number),
    }
}

/// `[if] [not] VAR`, `VAR >= 5` and the like, or `slot NAME`.
fn condition(text: &str) -> Result<Condition, String> {
    let refuse =
        || format!("`{text}` is no condition: write `key`, `not key`, `coins >= 5` or `slot NAME`");
    let (first, rest) = first_word(text);
    if !rest.is_empty() && !rest.starts_with(['<', '>', '=', '!']) {
        return match first.to_lowercase().as_str() {
            "if" | "not" if text.split_whitespace().count() > limits::NESTING => Err(refuse()),
            "if" => condition(rest),
            "not" => condition(rest).map(|inner| Condition { not: !inner.not, ..inner }),
            "slot" => Ok(Condition { slot: Some(rest.into()), ..Condition::default() }),
            _ => Err(refuse()),
        };
    }
    let (var, rest) = text.split_at(text.find(['<', '>', '=', '!']).unwrap_or(text.len()));
    let wanted = rest.trim_start_matches(['<', '>', '=', '!']);
    let (sign, wanted) = (&rest[..rest.len() - wanted.len()], wanted.trim());
    let mut test = Condition { var: Some(var.trim().into()), ..Condition::default() };
    match (sign, number(wanted)) {
        _ if var.trim().is_empty() || sign.is_empty() != wanted.is_empty() => return Err(refuse()),
        ("", _) => test.equals = Some(0.into()),
        ("=" | "==" | "!=", _) => test.equals = Some(value(wanted)),
        (">=" | "<", Some(least)) => test.at_least = Some(least),
        ("<=" | ">", Some(most)) => test.at_most = Some(most),
        _ => return Err(refuse()),
    }
    Ok(Condition { not: matches!(sign, "" | "!=" | "<" | ">"), ..test })
}

/// `set VAR VALUE`, `add VAR NUMBER` or `run ACTION`.
fn effect(text: &str) -> Result<Effect, String> {
    let (verb, rest) = first_word(text);
    let (var, amount) = first_word(rest);
    let amount = amount.strip_prefix('=').map_or(amount, str::trim);
    match (verb.to_lowercase().as_str(), number(amount)) {
        ("set", _) if !amount.is_empty() => Ok(Effect::Set(vec![(var.into(), value(amount))])),
        ("add", Some(amount)) => Ok(Effect::Add(vec![(var.into(), amount)])),
        ("run", _) if !rest.is_empty() => Ok(Effect::Run(rest.into())),
        _ => Err(format!(
            "`~{text}` is no effect: write `~ set VAR VALUE`, `~ add VAR NUMBER` or `~ run ACTION`"
        )),
    }
}
