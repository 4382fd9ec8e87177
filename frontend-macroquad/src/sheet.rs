//! Something to draw quads on: a texture, or the window.
//!
//! They go straight to macroquad's backend. Its `draw_mesh` would copy each vertex twice, at more
//! than twice the size, and its queue would be a twentieth of a game for the web.

use cuelight::{
    prelude::Color,
    window::{Patch, QUAD_INDICES},
};
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, FilterMode, PassAction, Pipeline, RenderPass,
    RenderingBackend, TextureId, TextureParams, UniformsSource, window::screen_size,
};

use crate::pipelines::Vertex;

/// So many patches that follow each other, and what they are drawn with.
pub type Batch = (usize, Pipeline, TextureId);

/// Each has buffers of its own, since writing one that the card still reads would wait for it.
#[derive(Default)]
pub struct Sheet {
    /// None for the window.
    target: Option<RenderPass>,
    vertices: Vec<[Vertex; 4]>,
    buffers: Option<Buffers>,
}

#[derive(Clone, Copy)]
struct Buffers {
    quads: usize,
    vertices: BufferId,
    indices: BufferId,
}

/// A texture whose content may be anything.
pub fn texture(gl: &mut dyn RenderingBackend, [width, height]: [u32; 2]) -> TextureId {
    let (min_filter, mag_filter) = (FilterMode::Nearest, FilterMode::Nearest);
    let params = TextureParams { width, height, min_filter, mag_filter, ..Default::default() };
    gl.new_render_texture(params)
}

impl Sheet {
    /// One that is a texture.
    pub fn off_screen(gl: &mut dyn RenderingBackend, size: [u32; 2]) -> Self {
        let texture = texture(gl, size);
        Self { target: Some(gl.new_render_pass(texture, None)), ..Self::default() }
    }

    pub fn texture(&self, gl: &dyn RenderingBackend) -> TextureId {
        gl.render_pass_texture(self.target.expect("nothing reads the window"))
    }

    /// Itself, with a new texture if it has another size.
    pub fn sized(&mut self, gl: &mut dyn RenderingBackend, size: [u32; 2]) -> &mut Self {
        if gl.texture_size(self.texture(gl)) != size.into() {
            self.target.inspect(|old| gl.delete_render_pass(*old));
            self.target = Self::off_screen(gl, size).target;
        }
        self
    }

    /// Draws patches, which are in its own pixels from its top left.
    pub fn draw(
        &mut self,
        gl: &mut dyn RenderingBackend,
        clear: Option<Color>,
        patches: &[Patch],
        batches: impl IntoIterator<Item = Batch>,
    ) {
        let buffers = self.fill(gl, patches);
        let scale = match self.target.map(|_| gl.texture_size(self.texture(gl))) {
            Some((width, height)) => [2.0 / width as f32, 2.0 / height as f32],
            None => [2.0 / screen_size().0, -2.0 / screen_size().1],
        };
        let clear = clear.map(|color| color.0.map(|part| f32::from(part) / 255.0).into());
        let begin = |color| PassAction::Clear { color: Some(color), depth: None, stencil: None };
        gl.begin_pass(self.target, clear.map_or(PassAction::Nothing, begin));
        let mut drawn = 0;
        for (quads, pipeline, texture) in batches {
            let indices = (quads * QUAD_INDICES.len()) as i32;
            gl.apply_pipeline(&pipeline);
            gl.apply_bindings_from_slice(&[buffers.vertices], buffers.indices, &[texture]);
            gl.apply_uniforms(UniformsSource::table(&scale));
            gl.draw(drawn, indices, 1);
            drawn += indices;
        }
        gl.end_render_pass();
    }

    fn fill(&mut self, gl: &mut dyn RenderingBackend, patches: &[Patch]) -> Buffers {
        if let Some(old) = self.buffers.take_if(|buffers| buffers.quads < patches.len()) {
            gl.delete_buffer(old.vertices);
            gl.delete_buffer(old.indices);
        }
        let room = patches.len().next_power_of_two();
        let buffers = *self.buffers.get_or_insert_with(|| Buffers::new(gl, room));
        self.vertices.clear();
        self.vertices.extend(patches.iter().map(vertices_of));
        gl.buffer_update(buffers.vertices, BufferSource::slice(&self.vertices));
        buffers
    }
}

impl Buffers {
    fn new(gl: &mut dyn RenderingBackend, quads: usize) -> Self {
        let corners = |quad| QUAD_INDICES.map(|corner| quad * 4 + u32::from(corner));
        let indices = Vec::from_iter((0..quads as u32).flat_map(corners));
        let (room, indices) =
            (BufferSource::empty::<[Vertex; 4]>(quads), BufferSource::slice(&indices));
        Self {
            quads,
            vertices: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room),
            indices: gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
        }
    }
}

#[inline]
fn vertices_of(patch: &Patch) -> [Vertex; 4] {
    let tint = patch.color.0;
    patch.vertices().map(|(place, uv)| Vertex { place: place.into(), texcoord: uv.into(), tint })
}
