//! A game to edit while it is watched. Its frontend shows nothing, so it needs no display.

use cuelight::{
    prelude::*,
    window::{self, AudioFeed, DeviceError, Face, Frontend, Graphics, Ink, Key, Pass, PixelRect},
};

const PACE: u64 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Pacer;

impl Game for Pacer {
    fn update(&mut self, world: &mut World) {
        let pace = std::hint::black_box(PACE);
        world.set("pace", (pace * pace / pace) as u32);
        if world.tick() == 20 {
            eprintln!("20 ticks at pace {PACE}");
        }
    }
}

/// At the first pace it holds a key until the test has had time to fail. At the last it soon closes.
struct Blind {
    frames: u32,
}

type Done<T = ()> = Result<T, DeviceError>;

impl Frontend for Blind {
    fn events(&mut self) -> Vec<window::Event> {
        self.frames += 1;
        match (PACE, self.frames) {
            (1, 1) => vec![window::Event::Key(Key::named("right").unwrap(), true)],
            (2, 3) | (_, 30_000) => vec![window::Event::Close],
            _ => Vec::new(),
        }
    }

    fn size(&self) -> [u32; 2] {
        [640, 480]
    }

    fn set_size(&mut self, _: [u32; 2]) {}

    fn set_full_screen(&mut self, _: bool) {}

    fn open_audio(&mut self, _: AudioFeed) -> Done {
        Ok(())
    }
}

impl Graphics for Blind {
    fn set_pages(&mut self, _: usize, _: u32) -> Done {
        Ok(())
    }

    fn upload(&mut self, _: usize, _: PixelRect, _: Vec<u8>) -> Done {
        Ok(())
    }

    fn rasterise(&mut self, _: &Face, characters: &[char]) -> Done<Vec<Ink>> {
        Ok(vec![Ink::default(); characters.len()])
    }

    fn render(&mut self, _: &Pass) -> Done {
        Ok(())
    }

    fn write_view(&mut self, _: [u32; 2], _: &[u8]) -> Done {
        Ok(())
    }

    fn read_view(&mut self) -> Done<Vec<u8>> {
        Err("there are no pixels".into())
    }

    fn show_view(&mut self, _: Rect) -> Done {
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    window::main(cuelight::app!(Pacer), |_, mut frame| {
        let mut blind = Blind { frames: 0 };
        while frame(&mut blind) {}
        Ok(())
    })
}
