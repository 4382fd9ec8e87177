//! Drawing on a texture or the window, with the same blending as every other frontend.

use cuelight::{prelude::Blend, window::DeviceError};
use macroquad::{
    miniquad::{BlendFactor, BlendState, BlendValue, Equation, window::screen_size},
    prelude::*,
};

/// macroquad's own shader is `lowp`: too coarse for a large page, and it rounds tints differently.
const VERTEX_SHADER: &str = "#version 100
precision highp float;
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Projection;
varying vec2 uv;
varying vec4 color;
void main() {
    gl_Position = Projection * vec4(position, 1);
    uv = texcoord;
    color = color0 / 255.0;
}";

const FRAGMENT_SHADER: &str = "#version 100
precision highp float;
uniform highp sampler2D Texture;
varying vec2 uv;
varying vec4 color;
void main() {
    gl_FragColor = texture2D(Texture, uv) * color;
}";

/// A material that mixes with what is there, or else replaces it.
pub fn material(blend: Option<Blend>) -> Result<Material, DeviceError> {
    let alpha = BlendFactor::Value(BlendValue::SourceAlpha);
    let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let sum = |(new, old)| BlendState::new(Equation::Add, new, old);
    let factors = blend.map(|blend| match blend {
        Blend::Normal => (alpha, rest),
        Blend::Add => (alpha, BlendFactor::One),
        Blend::Multiply => (BlendFactor::Value(BlendValue::DestinationColor), rest),
    });
    let pipeline_params = PipelineParams {
        color_blend: factors.map(sum),
        alpha_blend: blend.map(|_| sum((BlendFactor::One, rest))),
        ..Default::default()
    };
    let shader = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
    load_material(shader, MaterialParams { pipeline_params, ..Default::default() })
        .map_err(DeviceError::new)
}

/// A texture that can be drawn on.
#[derive(Clone)]
pub struct Target(RenderTarget);

impl Target {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let target = render_target(width, height);
        target.texture.set_filter(FilterMode::Nearest);
        Self(target)
    }

    pub fn texture(&self) -> &Texture2D {
        &self.0.texture
    }

    /// Itself, made anew if it has another size.
    pub fn sized(&mut self, size: [u32; 2]) -> Self {
        if self.texture().size().as_uvec2().to_array() != size {
            *self = Self::new(size);
        }
        self.clone()
    }
}

/// Runs `draw` on a target, or else on the window, in its own pixels from its top left.
pub fn draw_on(target: Option<&Target>, material: &Material, draw: impl FnOnce()) {
    let size = target.map_or_else(|| screen_size().into(), |target| target.texture().size());
    let render_target = target.map(|target| target.0.clone());
    set_camera(&Camera2D {
        target: size / 2.0,
        zoom: 2.0 / size,
        render_target,
        ..Default::default()
    });
    gl_use_material(material);
    draw();
    gl_use_default_material();
    // macroquad only queues draws, and a change of camera sends them.
    set_default_camera();
}
