//! Complaining and exiting. `eprintln!` is not used, since it panics when its pipe is closed.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use crate::error::{Error, Result};

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Exit status 0.
    Success = 0,
    /// Exit status 1: an expectation failed, or a search found nothing.
    #[cfg(feature = "test")]
    Failure = 1,
    /// Exit status 2: bad input or usage.
    BadInput = 2,
}

impl Status {
    /// The exit code of a command's result, after printing its error.
    pub fn exit(result: Result<Self>) -> ExitCode {
        let status = result.unwrap_or_else(|error| {
            complain(&error);
            Self::BadInput
        });
        ExitCode::from(status as u8)
    }
}

/// Prints each problem of an error on standard error.
pub fn complain(error: &Error) {
    error.problems().iter().for_each(|problem| note(format_args!("error: {problem}")));
}

pub(crate) fn note(line: impl Display) {
    #[cfg(target_family = "wasm")]
    crate::page::tell("log", [line.to_string().into()]);
    writeln!(io::stderr(), "{line}").ok();
}
