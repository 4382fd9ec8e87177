use std::{
    fs::File,
    io::{self, Read, Seek},
    process::{Child, Command, Stdio},
};

/// A command that runs while play goes on. It prints into files, so it never waits for a reader.
pub struct Job {
    child: Child,
    out: File,
    err: File,
}

pub struct Ended {
    pub is_success: bool,
    pub out: String,
    pub err: String,
}

impl Job {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (out, err) = (tempfile::tempfile()?, tempfile::tempfile()?);
        command.stdin(Stdio::null()).stdout(out.try_clone()?).stderr(err.try_clone()?);
        Ok(Self { child: command.spawn()?, out, err })
    }

    /// How it ended, or `None` while it runs.
    pub fn ended(&mut self) -> io::Result<Option<Ended>> {
        let Some(status) = self.child.try_wait()? else { return Ok(None) };
        let (out, err) = (text_of(&mut self.out)?, text_of(&mut self.err)?);
        Ok(Some(Ended { is_success: status.success(), out, err }))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn text_of(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
