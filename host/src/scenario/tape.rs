//! Bytes that grow at their end, and a file that keeps up with them.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom, Write},
};

#[derive(Default)]
pub(super) struct Tape {
    bytes: Vec<u8>,
    /// How many of them the file already has.
    copied: usize,
    file_length: usize,
}

impl Tape {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn truncate(&mut self, length: usize) {
        self.bytes.truncate(length);
        self.copied = self.copied.min(length);
    }

    /// Brings a file up to date in one write, so that a kill leaves it as it was or as it is now.
    /// Until it is then cut to length, spaces cover what was taken off the end.
    pub fn copy_to(&mut self, mut file: &File) -> io::Result<()> {
        let length = self.bytes.len();
        if self.copied < length.max(self.file_length) {
            let mut rest = self.bytes[self.copied..].to_vec();
            rest.resize(rest.len() + self.file_length.saturating_sub(length), b' ');
            file.seek(SeekFrom::Start(self.copied as u64))?;
            file.write_all(&rest)?;
            if self.file_length > length {
                file.set_len(length as u64)?;
            }
            (self.copied, self.file_length) = (length, length);
        }
        Ok(())
    }
}
