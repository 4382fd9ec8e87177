use cuelight_sim::internal::base::{Picture, Rect, Snapshot};

use super::{
    Renderer,
    easel::{Easel, Tools},
    graphics::{Graphics, Surface},
    software::Software,
};
use crate::window::DeviceError;

/// Draws snapshots in a frontend's window, in bounded memory and few draw calls.
#[derive(Default)]
pub struct Painter {
    /// `None` until the frontend has been asked.
    renderer: Option<Renderer>,
    easel: Easel,
    software: Software,
    /// Where the software's view is to go in the window, if this frame has one.
    waiting: Option<Rect>,
}

impl Painter {
    /// One that draws with a renderer, or else with whichever suits the frontend.
    pub fn new(renderer: Option<Renderer>) -> Self {
        Self { renderer, ..Self::default() }
    }

    /// Draws a snapshot at a place in a window of a size, with black around it.
    pub fn show(
        &mut self,
        graphics: &mut dyn Graphics,
        snapshot: &Snapshot,
        place: Rect,
        window: [u32; 2],
    ) -> Result<(), DeviceError> {
        self.easel.atlas.begin_frame();
        let size = [snapshot.width, snapshot.height];
        let is_on_cpu = self.is_on_cpu(graphics);
        // Where the view is the whole window, a copy of every pixel can be saved.
        let is_direct = size == window && !is_on_cpu;
        let surface = if is_direct { Surface::Window } else { Surface::View(size) };
        let (easel, mut tools) = self.tools(graphics);
        easel.paint(&mut tools, snapshot, surface, Some(snapshot.clear))?;
        self.waiting = is_on_cpu.then_some(place);
        if is_direct || is_on_cpu { Ok(()) } else { graphics.show_view(place) }
    }

    /// Ends a frame, with a snapshot of the window's own size over whatever was shown.
    pub fn finish(
        &mut self,
        graphics: &mut dyn Graphics,
        overlay: &Snapshot,
    ) -> Result<(), DeviceError> {
        let waiting = self.waiting.take();
        let (frame, place) = if overlay.draws.is_empty() {
            (&self.software.view, waiting)
        } else {
            let is_on_cpu = self.is_on_cpu(graphics);
            if is_on_cpu {
                self.software.set_window_size([overlay.width, overlay.height]);
                waiting.map(|place| self.software.show_view(place)).transpose()?;
            }
            let (easel, mut tools) = self.tools(graphics);
            easel.paint(&mut tools, overlay, Surface::Window, None)?;
            (&self.software.window, is_on_cpu.then(|| overlay.view()))
        };
        let Some(place) = place else { return Ok(()) };
        graphics.write_view(frame.size(), frame.bytes())?;
        graphics.show_view(place)
    }

    /// Draws a snapshot off screen, and reads it back.
    pub fn picture(
        &mut self,
        graphics: &mut dyn Graphics,
        snapshot: &Snapshot,
    ) -> Result<Picture, DeviceError> {
        let (easel, mut tools) = self.tools(graphics);
        easel.picture(&mut tools, snapshot)
    }

    /// Frees all pictures, glyphs and fonts, as at the end of a level.
    pub fn forget(&mut self, graphics: &mut dyn Graphics) -> Result<(), DeviceError> {
        *self = Self::new(self.renderer);
        graphics.forget_fonts();
        graphics.set_pages(0, 0)
    }

    /// A page has no threads to draw on, so there it is always left to the browser.
    fn is_on_cpu(&mut self, graphics: &dyn Graphics) -> bool {
        let suiting = || Renderer::suiting(&graphics.renderer());
        !cfg!(target_family = "wasm") && *self.renderer.get_or_insert_with(suiting) == Renderer::Cpu
    }

    fn tools<'a>(&'a mut self, graphics: &'a mut dyn Graphics) -> (&'a mut Easel, Tools<'a>) {
        let tools = match self.is_on_cpu(graphics) {
            true => Tools { graphics: &mut self.software, text: Some(graphics) },
            false => Tools { graphics, text: None },
        };
        (&mut self.easel, tools)
    }
}
