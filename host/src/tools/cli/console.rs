//! Printing. `println!` is not used, since it panics when its pipe is closed.

use std::{
    fmt::Display,
    io::{self, BufWriter, StdoutLock, Write},
};

use crate::error::{Error, Result};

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
