//! A private X server on which a test runs a real frontend, presses real keys and reads the screen.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const SCREEN: [usize; 2] = [1024, 768];

/// Polls until `probe` gives something.
///
/// # Panics
/// If that takes unreasonably long.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A child that does not outlive its test.
struct Process(Child);

impl Process {
    fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// An X server, and a folder that stands for the user's home.
pub struct Desktop {
    server: Process,
    display: String,
    home: TempDir,
}

impl Desktop {
    /// Starts a server on a display number that nothing else has.
    pub fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let screen = format!("{}x{}x24", SCREEN[0], SCREEN[1]);
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor"])
            .args(["-screen", "0", &screen, "-fbdir"])
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("the window tests need Xvfb");
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let desktop = Self { server, display: format!(":{}", number.trim()), home };
        // No test may reach the machine's own speakers.
        desktop.write("alsa.conf", "");
        desktop
    }

    /// A path in the home folder, which is also where programs run.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Writes a file in the home folder.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// A program that sees only this desktop, and no audio device. `arguments` is split at spaces.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.home.path()).env_clear();
        command.envs(
            std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "LD_LIBRARY_PATH"),
        );
        command.env("DISPLAY", &self.display).env("HOME", self.home.path());
        command
            .env("XDG_RUNTIME_DIR", self.home.path())
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command.env("SDL_AUDIODRIVER", "alsa").env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command
    }

    /// Runs a program to its end, and gives what it printed.
    ///
    /// # Panics
    /// If it fails.
    #[track_caller]
    pub fn succeed(&self, program: &str, arguments: &str) -> String {
        let output = self.command(program, arguments).output().expect(program);
        let [printed, errors] =
            [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        assert!(output.status.success(), "{program} {arguments}:\n{printed}{errors}");
        printed.into()
    }

    /// Runs `xdotool`.
    #[track_caller]
    pub fn act(&self, arguments: &str) -> String {
        self.succeed("xdotool", arguments)
    }

    /// Starts a game, and waits until it shows `color`. Its window is then at the screen's corner,
    /// with the keyboard's focus.
    pub fn open(&self, mut command: Command, color: u32) -> Running {
        let errors = self.path("errors.txt");
        let mut process =
            Process(command.stderr(fs::File::create(&errors).unwrap()).spawn().unwrap());
        let [x, y, ..] = wait_for("the first frame", || {
            assert!(process.0.try_wait().unwrap().is_none(), "{:?}", fs::read_to_string(&errors));
            self.find(color)
        });
        let under = self.act(&format!("mousemove {x} {y} getmouselocation"));
        let window = under.trim().rsplit(':').next().unwrap().to_owned();
        self.act(&format!("mousemove 1000 750 windowmove --sync {window} 0 0"));
        self.act(&format!("windowfocus --sync {window}"));
        Running { process, window, errors }
    }

    /// The left, top, width and height of the screen's pixels of the colour `0xrrggbb`.
    pub fn find(&self, color: u32) -> Option<[usize; 4]> {
        // The server keeps its screen in this file: a header, then rows of blue, green, red, unused.
        let file = fs::read(self.path("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - SCREEN[0] * SCREEN[1] * 4..].as_chunks().0.iter();
        let found =
            pixels.enumerate().filter(|(_, it)| u32::from_le_bytes(**it) & 0xffffff == color);
        let places = found.map(|(index, _)| [index % SCREEN[0], index / SCREEN[0]]);
        let [left, top, right, bottom] = places
            .map(|[x, y]| [x, y, x, y])
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        Some([left, top, right - left + 1, bottom - top + 1])
    }

    /// Waits until what [`Self::find`] gives for a colour passes a test.
    #[track_caller]
    pub fn see(&self, color: u32, test: impl Fn(Option<[usize; 4]>) -> bool) {
        wait_for(&format!("#{color:06x} to be as expected"), || {
            test(self.find(color)).then_some(())
        });
    }
}

impl Drop for Desktop {
    /// Asked to end, the server removes its socket; killed, it would leave it behind.
    fn drop(&mut self) {
        self.server.signal("TERM");
        self.server.0.wait().ok();
    }
}

/// A game in its window.
pub struct Running {
    process: Process,
    /// The window's id, for `xdotool`.
    pub window: String,
    errors: PathBuf,
}

impl Running {
    /// Sends it a signal such as `INT`, and then as [`Self::end`].
    pub fn stop(self, signal: &str) -> (Option<i32>, String) {
        self.process.signal(signal);
        self.end()
    }

    /// Waits for it to exit, and gives its status and standard error.
    pub fn end(mut self) -> (Option<i32>, String) {
        let status = wait_for("the game to exit", || self.process.0.try_wait().unwrap());
        (status.code(), fs::read_to_string(&self.errors).unwrap())
    }
}
