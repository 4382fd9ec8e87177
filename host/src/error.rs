//! What went wrong with a user's input, and where.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// The result of anything that reads or writes a user's files.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One or more problems with a user's input. The commands print it and exit with status 2.
#[derive(Clone, PartialEq)]
pub struct Error {
    problems: Vec<Problem>,
}

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// The file that it is in.
    pub file: Option<PathBuf>,
    /// Its line, from 1.
    pub line: Option<usize>,
    /// What is wrong, quoting the key or value at fault.
    pub cause: String,
}

impl Error {
    /// A problem that is in no file.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { problems: vec![Problem { file: None, line: None, cause: cause.to_string() }] }
    }

    /// A problem with a file as a whole.
    pub fn in_file(file: &Path, cause: impl fmt::Display) -> Self {
        Self::at(file, None, cause)
    }

    /// A problem at a line of a file.
    pub fn at(file: &Path, line: impl Into<Option<usize>>, cause: impl fmt::Display) -> Self {
        let (file, line) = (Some(file.into()), line.into());
        Self { problems: vec![Problem { file, line, cause: cause.to_string() }] }
    }

    /// All the problems of several errors as one, or `Ok` if there are none.
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        let problems: Vec<_> = errors.into_iter().flat_map(|error| error.problems).collect();
        if problems.is_empty() { Ok(()) } else { Err(Self { problems }) }
    }

    /// The problems, at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(out, "{}: ", file.display())?,
            (None, _) => {}
        }
        out.write_str(&self.cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.problems.iter().map(Problem::to_string).collect();
        out.write_str(&lines.join("\n"))
    }
}

/// The same as `Display`, so that `unwrap` and `?` in a test print something readable.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
