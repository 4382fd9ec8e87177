//! The shader, and the same blending as every other frontend's.

use cuelight::{prelude::Blend, window::DeviceError};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType,
    VertexAttribute, VertexFormat,
};

/// `scale` leads from pixels to clip space, and is negative where the top row is stored last.
const VERTEX_SHADER: &str = "#version 100
precision highp float;
attribute vec2 place;
attribute vec2 texcoord;
attribute vec4 tint;
uniform vec2 scale;
varying vec2 uv;
varying vec4 color;
void main() {
    gl_Position = vec4(place * scale - sign(scale), 0, 1);
    uv = texcoord;
    color = tint / 255.0;
}";

const FRAGMENT_SHADER: &str = "#version 100
precision highp float;
uniform highp sampler2D page;
varying vec2 uv;
varying vec4 color;
void main() {
    gl_FragColor = texture2D(page, uv) * color;
}";

/// The attributes of the vertex shader.
#[repr(C)]
pub struct Vertex {
    pub place: [f32; 2],
    pub texcoord: [f32; 2],
    pub tint: [u8; 4],
}

/// One for each way to mix with what is there.
pub struct Pipelines {
    blending: Pipeline,
    adding: Pipeline,
    multiplying: Pipeline,
    pub replacing: Pipeline,
}

impl Pipelines {
    pub fn new(gl: &mut dyn RenderingBackend) -> Result<Self, DeviceError> {
        let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let uniforms = vec![UniformDesc::new("scale", UniformType::Float2)];
        let meta =
            ShaderMeta { images: vec!["page".into()], uniforms: UniformBlockLayout { uniforms } };
        let shader = gl.new_shader(source, meta).map_err(DeviceError::new)?;
        let attributes = [
            VertexAttribute::new("place", VertexFormat::Float2),
            VertexAttribute::new("texcoord", VertexFormat::Float2),
            VertexAttribute::new("tint", VertexFormat::Byte4),
        ];

        let alpha = BlendFactor::Value(BlendValue::SourceAlpha);
        let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let sum = |(new, old)| BlendState::new(Equation::Add, new, old);
        let mut mixing = |factors: Option<_>| {
            let params = PipelineParams {
                color_blend: factors.map(sum),
                alpha_blend: factors.map(|_| sum((BlendFactor::One, rest))),
                ..Default::default()
            };
            gl.new_pipeline(&[BufferLayout::default()], &attributes, shader, params)
        };
        Ok(Self {
            blending: mixing(Some((alpha, rest))),
            adding: mixing(Some((alpha, BlendFactor::One))),
            multiplying: mixing(Some((BlendFactor::Value(BlendValue::DestinationColor), rest))),
            replacing: mixing(None),
        })
    }

    pub fn of(&self, blend: Blend) -> Pipeline {
        match blend {
            Blend::Normal => self.blending,
            Blend::Add => self.adding,
            Blend::Multiply => self.multiplying,
        }
    }
}
