//! Collecting what is wrong with a description, each fault with the key that it is at.

use std::{fmt, ops::RangeInclusive};

use super::{Name, Table, limits};

/// One step down into a file's tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    /// An entry of a table.
    Key(Name),
    /// An item of a list.
    Index(usize),
}

impl From<&str> for Segment {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<&Name> for Segment {
    fn from(key: &Name) -> Self {
        Self::Key(key.clone())
    }
}

impl From<usize> for Segment {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Where in a file's tree a value is, such as `actors[3].sprite`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct KeyPath(pub Vec<Segment>);

impl fmt::Display for KeyPath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, segment)| match segment {
            Segment::Key(key) if depth == 0 => write!(out, "{key}"),
            Segment::Key(key) => write!(out, ".{key}"),
            Segment::Index(index) => write!(out, "[{index}]"),
        })
    }
}

/// Something wrong with a description. The host turns the path into a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The value at fault.
    pub path: KeyPath,
    /// The cause, quoting the value.
    pub message: String,
}

impl Fault {
    /// A fault at the end of these steps.
    pub fn new(path: impl Into<Vec<Segment>>, message: impl fmt::Display) -> Self {
        Self { path: KeyPath(path.into()), message: message.to_string() }
    }
}

/// Walks a description and keeps the faults found in it.
#[derive(Debug, Default)]
pub struct Checker {
    path: Vec<Segment>,
    faults: Vec<Fault>,
}

impl Checker {
    /// Past this many, more faults would only bury the first.
    const MOST_FAULTS: usize = 100;

    /// Runs `check` on what lies under a key or index.
    pub fn under<T>(&mut self, step: impl Into<Segment>, check: impl FnOnce(&mut Self) -> T) -> T {
        self.enter(step);
        let result = check(self);
        self.leave();
        result
    }

    // These two would else stand again at every key that is checked.
    #[inline(never)]
    fn enter(&mut self, step: impl Into<Segment>) {
        self.path.push(step.into());
    }

    #[inline(never)]
    fn leave(&mut self) {
        self.path.pop();
    }

    /// Where the value being checked is.
    pub(crate) fn place(&self) -> KeyPath {
        KeyPath(self.path.clone())
    }

    /// Notes a fault in the value being checked.
    #[cold]
    pub fn fault_here(&mut self, message: impl fmt::Display) {
        if !self.is_full() {
            self.faults.push(Fault::new(self.path.clone(), message));
        }
    }

    /// Notes a fault in the value under a key or index.
    #[cold]
    pub fn fault(&mut self, step: impl Into<Segment>, message: impl fmt::Display) {
        self.under(step, |check| check.fault_here(message));
    }

    /// The value, or `None` after noting the error as a fault under `key`.
    pub fn ok<T>(&mut self, key: &str, result: Result<T, impl fmt::Display>) -> Option<T> {
        result.map_err(|error| self.fault(key, error)).ok()
    }

    /// Whether the number under `key` is in range, noting a fault if not. NaN never is.
    pub fn range<T>(&mut self, key: &str, value: T, range: RangeInclusive<T>) -> bool
    where
        T: PartialOrd + fmt::Display,
    {
        let inside = range.contains(&value);
        if !inside {
            let (low, high) = range.into_inner();
            self.fault(key, format_args!("`{key}` is {value}, but must be from {low} to {high}"));
        }
        inside
    }

    /// Runs `check` on each item of the list under `key`.
    pub fn each<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        mut check: impl FnMut(&mut Self, T),
    ) {
        self.under(key, |checker| {
            for (index, item) in items.into_iter().enumerate() {
                if checker.is_full() {
                    break;
                }
                checker.under(index, |checker| check(checker, item));
            }
        });
    }

    /// Runs `check` on each entry of the table under `key`.
    pub fn entries<'a, T>(
        &mut self,
        key: &str,
        table: &'a Table<T>,
        mut check: impl FnMut(&mut Self, &'a Name, &'a T),
    ) {
        self.under(key, |checker| {
            for (name, entry) in &table.0 {
                if !checker.is_full() {
                    checker.under(name, |checker| check(checker, name, entry));
                }
            }
        });
    }

    /// The value of `key`, or `None` after noting that it is missing.
    pub fn required<T>(&mut self, key: &str, value: Option<T>) -> Option<T> {
        if value.is_none() {
            self.fault_here(format_args!("missing key `{key}`"));
        }
        value
    }

    /// Whether the keys `x` and `y` are within the limits.
    pub fn position(&mut self, x: f32, y: f32) -> bool {
        self.range("x", x, limits::COORDINATE) & self.range("y", y, limits::COORDINATE)
    }

    /// Whether the text under `key` is within the limit.
    pub fn text(&mut self, key: &str, text: &str) -> bool {
        let (length, most) = (text.len(), limits::TEXT_BYTES);
        if length > most {
            self.fault(
                key,
                format_args!("`{key}` is {length} bytes long, over the limit of {most}"),
            );
        }
        length <= most
    }

    /// What `check` finds, for values that come from code or a save and so have no line.
    pub fn first_fault(check: impl FnOnce(&mut Self)) -> Result<(), String> {
        let mut checker = Self::default();
        check(&mut checker);
        checker.faults.into_iter().next().map_or(Ok(()), |fault| Err(fault.message))
    }

    /// Whether nothing is wrong so far.
    pub fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }

    /// Whether further faults would be dropped, so that looking for them is wasted.
    pub fn is_full(&self) -> bool {
        self.faults.len() >= Self::MOST_FAULTS
    }

    /// The faults, in the order found.
    pub fn into_faults(self) -> Vec<Fault> {
        self.faults
    }
}

/// The known name that `name` is most likely a slip for.
pub fn did_you_mean<T: AsRef<str>>(name: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    const LONGEST_SLIP: usize = 128;
    if name.len() > LONGEST_SLIP {
        return None;
    }
    let name = name.to_lowercase();
    known
        .into_iter()
        .filter(|known| known.as_ref().len() <= LONGEST_SLIP)
        .map(|known| (strsim::osa_distance(&name, &known.as_ref().to_lowercase()), known))
        .filter(|(distance, _)| *distance <= name.chars().count().div_ceil(3))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, known)| known)
}

/// The message for a name that is not among the known ones, with a guess where there is one.
pub fn unknown<T: AsRef<str>>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = T>,
) -> String {
    match did_you_mean(name, known) {
        Some(guess) => format!("unknown {kind} `{name}`; did you mean `{}`?", guess.as_ref()),
        None => format!("unknown {kind} `{name}`"),
    }
}
