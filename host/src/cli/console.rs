//! Printing and exiting. `println!` is not used, since it panics when its pipe is closed.

use std::{
    fmt::Display,
    io::{self, BufWriter, StdoutLock, Write},
    process::ExitCode,
};

use crate::error::{Error, Result};

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Exit status 0.
    Success,
    /// Exit status 1: an expectation failed, or a search found nothing.
    Failure,
    /// Exit status 2: bad input or usage.
    BadInput,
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
    writeln!(io::stderr(), "{line}").ok();
}

/// Standard output. Once its reader has gone, the rest is dropped and the command goes on.
pub(super) struct Console {
    out: BufWriter<StdoutLock<'static>>,
    is_closed: bool,
}

impl Console {
    pub fn new() -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, io::stdout().lock()), is_closed: false }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Prints a line at once.
    pub fn line(&mut self, line: impl Display) -> Result<()> {
        self.write(|out| writeln!(out, "{line}"))?;
        self.flush()
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>,
    ) -> Result<()> {
        match (!self.is_closed).then(|| write(&mut self.out)) {
            Some(Err(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
            Some(Err(cause)) => {
                return Err(Error::new(format_args!("cannot write to standard output: {cause}")));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.write(|out| out.flush())
    }
}
