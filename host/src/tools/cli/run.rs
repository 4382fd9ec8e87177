use std::{
    io::Write,
    num::NonZeroU64,
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;
use cuelight_sim::internal::{
    base::{Picture, Snapshot, limits},
    draw::DrawOptions,
    world::{Kept, Meeting},
};

use super::{console::Console, online::Side};
use crate::{
    app::{App, Opened},
    engine::Engine,
    error::Result,
    media::write_png,
    online::OnlineFlags,
    outputs::{Kind, Outputs},
    status::Status,
    storage::{Folder, Keeper},
    tools::capture::{write_gif, write_wav},
    window::paint::Rasteriser,
};

/// Every other tick: a GIF's delays are too coarse for 60 frames a second.
const TICKS_A_GIF_FRAME: u32 = 2;

/// The arguments of `run`.
#[derive(Args)]
pub struct Run {
    /// A level, a scenario or an editor's map
    file: Option<PathBuf>,
    /// Stop at this tick; by default a scenario's end, else at once
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=limits::TICKS))]
    ticks: Option<u64>,
    /// Print each report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Also print the reports of ticks 0, K, 2K and so on
    #[arg(long, value_name = "K")]
    every: Option<NonZeroU64>,
    /// Start from a save's tick
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// Show the game in one of its `languages`
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Use the slots and the profile in this folder, not empty ones in memory
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Write the whole state at the end
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Write the run's sound
    #[arg(long, value_name = "OUT")]
    wav: Option<PathBuf>,
    /// Write the run as an animated GIF
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// Write the view at the end as a PNG
    #[arg(long, value_name = "OUT")]
    screenshot: Option<PathBuf>,
    #[command(flatten)]
    online: OnlineFlags,
    /// Write both sides' play online as a scenario
    #[arg(long, value_name = "OUT", requires = "OnlineFlags")]
    record: Option<PathBuf>,
}

impl Run {
    pub(super) fn execute(self, app: &App) -> Result<Status> {
        let start = app.open(self.file.as_deref())?.loading(self.load.as_deref())?;
        let start = start.in_language(self.language.as_deref())?;
        let outputs = Outputs::default()
            .with(Kind::Save, self.save.as_deref())
            .with(Kind::Recording, self.record.as_deref())
            .with(Kind::Wav, self.wav.as_deref())
            .with(Kind::Gif, self.gif.as_deref())
            .with(Kind::Png, self.screenshot.as_deref());
        start.check_flags(self.ticks, self.load.as_deref(), &outputs)?;
        let (start, keeper) = match &self.data {
            Some(folder) => start.keeping(Arc::new(Folder::at(folder.clone())))?,
            None => (start, None),
        };
        let first = start.engine.tick();
        let stop = start.stop(self.ticks).unwrap_or(first).max(first);
        let (mut painter, kept) = (Painter::default(), start.engine.sim().kept().clone());
        let end = match self.online.meeting() {
            None => {
                self.capture(&start, stop, &outputs, &mut painter)?;
                self.print_reports(stop, keeper, kept, |watch| play(start, stop, watch))?
            }
            Some(meeting) => {
                // Nothing is written on a guest's disk by the host's say.
                let keeper = keeper.filter(|_| matches!(meeting, Meeting::Host(_)));
                let (record, folder) =
                    (self.record.as_deref(), self.data.as_deref().unwrap_or(Path::new("")));
                let side = Side { meeting, stop, record, folder };
                let played =
                    self.print_reports(stop, keeper, kept, |watch| side.play(start, watch))?;
                let Some((replay, end)) = played else { return Ok(Status::Failure) };
                self.capture(&replay, stop, &outputs, &mut painter).map(|()| end)?
            }
        };
        outputs.spare(&end.files().opened())?;
        self.save.as_ref().map_or(Ok(()), |path| end.save(path))?;
        self.screenshot.as_ref().map_or(Ok(()), |path| write_png(path, &painter.paint(&end)))?;
        Ok(Status::Success)
    }

    /// Writes the sound and the GIF that were asked for.
    fn capture(
        &self,
        start: &Opened,
        stop: u64,
        outputs: &Outputs,
        painter: &mut Painter,
    ) -> Result<()> {
        let first = start.engine.tick();
        // Rust code may go to a level from anywhere, whose files only the run itself shows.
        let spare = |end: Engine| outputs.spare(&end.files().opened()).map(|()| end);
        if let Some(path) = &self.wav {
            write_wav(path, |wav| {
                // The sound is from tick 0, so the time before a save is silence.
                (0..first).try_for_each(|_| wav.tick(&[], &Default::default()))?;
                play(start.clone(), stop, |engine| {
                    if engine.tick() < stop {
                        wav.tick(engine.world().cues(), &engine.world().backing())?;
                    }
                    Ok(true)
                })
                .and_then(spare)
            })?;
        }
        if let Some(path) = &self.gif {
            write_gif(path, |gif| {
                play(start.clone(), stop, |engine| {
                    if (engine.tick() - first).is_multiple_of(TICKS_A_GIF_FRAME.into()) {
                        gif.show(painter.paint(engine), TICKS_A_GIF_FRAME)?;
                    }
                    Ok(true)
                })
                .and_then(spare)
            })?;
        }
        Ok(())
    }

    /// Prints the reports of the games that `play` shows its watcher, and keeps what they change.
    fn print_reports<T>(
        &self,
        stop: u64,
        mut keeper: Option<Keeper>,
        mut kept: Kept,
        play: impl FnOnce(&mut dyn FnMut(&Engine) -> Result<bool>) -> Result<T>,
    ) -> Result<T> {
        let (mut console, needs_end) =
            (Console::new(), self.save.is_some() || self.screenshot.is_some() || keeper.is_some());
        let end = play(&mut |engine| {
            if let Some(keeper) = &mut keeper {
                keeper.follow(&std::mem::replace(&mut kept, engine.sim().kept().clone()), &kept);
            }
            if engine.tick() >= stop || self.every.is_some_and(|every| engine.tick() % every == 0) {
                let report = engine.sim().report().map_err(|cause| engine.error(cause))?;
                console.write(|out| {
                    let write = if self.json {
                        serde_json::to_writer
                    } else {
                        serde_json::to_writer_pretty
                    };
                    write(&mut *out, &report)?;
                    writeln!(out)
                })?;
            }
            Ok(needs_end || !console.is_closed())
        });
        console.flush()?;
        keeper.map_or(Ok(()), |mut keeper| keeper.writer.finish())?;
        end
    }
}

/// Plays up to a tick, showing `watch` the start and each tick for as long as it returns true.
fn play(
    mut game: Opened,
    stop: u64,
    mut watch: impl FnMut(&Engine) -> Result<bool>,
) -> Result<Engine> {
    while watch(&game.engine)? && game.engine.tick() < stop {
        game.step()?;
    }
    Ok(game.engine)
}

#[derive(Default)]
struct Painter {
    snapshot: Snapshot,
    rasteriser: Rasteriser,
}

impl Painter {
    fn paint(&mut self, engine: &Engine) -> Picture {
        engine.sim().snapshot(&DrawOptions::default(), &mut self.snapshot);
        self.rasteriser.draw(&self.snapshot)
    }
}
