//! Painting the visible cels of a frame into one picture.

use std::{collections::HashMap, ops::Range};

use aseprite_loader::{
    binary::{
        blend_mode::BlendMode,
        chunks::{
            cel::{CelChunk, CelContent},
            layer::{LayerChunk, LayerType},
        },
        color_depth::ColorDepth,
    },
    loader::decompress,
};
use cuelight_sim::internal::base::{Picture, limits};

use super::{
    blend::{self, Pixel},
    document::Document,
};

/// The most pixels that a file's frames, groups and cels may have together.
const MOST_PIXELS: u64 = 1 << 28;

// The library has wrong values for some of a layer's flags.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
/// The header's flags for whether the opacity of layers counts, and the blending of groups.
const LAYERS_FADE: u32 = 1;
const GROUPS_BLEND: u32 = 2;

pub(super) struct Painter<'a> {
    document: &'a Document<'a>,
    frame: usize,
    pixels_met: u64,
    /// The samples of each tileset that has been met.
    tilesets: HashMap<u32, Vec<u8>>,
}

/// Rows of pixels.
struct Image {
    width: usize,
    pixels: Vec<Pixel>,
}

impl<'a> Painter<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        Self { document, frame: 0, pixels_met: 0, tilesets: HashMap::new() }
    }

    pub fn frame(&mut self, frame: usize) -> Result<Picture, String> {
        let (header, frames) = (self.document.header, self.document.frames.len() as u64);
        // This much is known at once, before any time is spent.
        Self::new(self.document)
            .spend(u64::from(header.width) * u64::from(header.height) * frames)?;
        self.frame = frame;
        let canvas = self.group(0..self.document.layers.len(), 0)?;
        Ok(Picture::new(header.width.into(), header.height.into(), canvas.pixels.into_flattened()))
    }

    fn spend(&mut self, pixels: u64) -> Result<usize, String> {
        self.pixels_met = self.pixels_met.saturating_add(pixels);
        let refusal = || format!("its frames and cels have over the limit of {MOST_PIXELS} pixels");
        (self.pixels_met <= MOST_PIXELS).then_some(pixels as usize).ok_or_else(refusal)
    }

    /// The layers of some indexes, on a clear canvas.
    fn group(&mut self, members: Range<usize>, depth: usize) -> Result<Image, String> {
        let Document { header, layers, frames, .. } = self.document;
        if depth > limits::NESTING {
            return Err(format!("its groups nest over the limit of {} deep", limits::NESTING));
        }
        let area = self.spend(u64::from(header.width) * u64::from(header.height))?;
        let mut canvas = Image { width: header.width.into(), pixels: vec![[0; 4]; area] };
        let (mut turns, mut index) = (Vec::new(), members.start);
        while index < members.end {
            let layer = &layers[index];
            let is_shown = layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE;
            // Unless it blends as a whole, a group only lends its members its visibility.
            let is_whole = layer.layer_type == LayerType::Group
                && (header.flags & GROUPS_BLEND != 0 || !is_shown);
            let inner = layers[index + 1..members.end].iter();
            let end = index
                + 1
                + inner.take_while(|it| is_whole && it.child_level > layer.child_level).count();
            let cel = frames[self.frame].cels.get(&index);
            if is_shown && (is_whole || cel.is_some()) {
                let lift = cel.map_or(0, |cel| i32::from(cel.z_index));
                turns.push((index as i32 + lift, lift, index, end));
            }
            index = end;
        }
        turns.sort_unstable();
        for (.., index, end) in turns {
            let layer = &layers[index];
            let opacity = if header.flags & LAYERS_FADE == 0 { 255 } else { layer.opacity };
            if layer.layer_type == LayerType::Group {
                canvas.paint(
                    &self.group(index + 1..end, depth + 1)?,
                    [0, 0],
                    layer.blend_mode,
                    opacity,
                );
            } else if let Some(cel) = self.cel(index) {
                let name = layer.name;
                let image = self.image(cel, layer).map_err(|cause| {
                    format!("in frame {} of the layer `{name}`, {cause}", self.frame + 1)
                })?;
                canvas.paint(
                    &image,
                    [cel.x, cel.y],
                    layer.blend_mode,
                    blend::times(opacity, cel.opacity),
                );
            }
        }
        Ok(canvas)
    }

    /// A layer's cel in this frame, or the one that it is linked to.
    fn cel(&self, layer: usize) -> Option<&'a CelChunk<'a>> {
        let of = |frame: usize| self.document.frames.get(frame)?.cels.get(&layer);
        match of(self.frame)? {
            CelChunk { content: CelContent::LinkedCel { frame_position }, .. } => {
                of((*frame_position).into())
            }
            cel => Some(cel),
        }
    }

    fn image(&mut self, cel: &CelChunk, layer: &LayerChunk) -> Result<Image, String> {
        match cel.content {
            CelContent::Image(ref image) => {
                let area = self.spend(u64::from(image.width) * u64::from(image.height))?;
                let length = area * self.sample_bytes();
                let pixels = match image.compressed {
                    true => self.colors(&inflate(image.data, length)?, layer),
                    false => self.colors(image.data.get(..length).ok_or(DAMAGED)?, layer),
                };
                Ok(Image { width: image.width.into(), pixels })
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                data,
                ..
            } => self.tilemap([width, height], bitmask_tile_id, data, layer),
            _ => Err("the cel is of an unknown kind".into()),
        }
    }

    fn tilemap(
        &mut self,
        cells: [u16; 2],
        id_bits: u32,
        data: &[u8],
        layer: &LayerChunk,
    ) -> Result<Image, String> {
        let tileset = layer.tileset_index.and_then(|id| self.document.tilesets.get(&id));
        let tileset =
            tileset.filter(|it| it.width.min(it.height) > 0).ok_or("its tileset is missing")?;
        let tiles =
            tileset.tiles.as_ref().ok_or("its tileset is in another file, which is not read")?;
        let [[columns, rows], [across, down]] =
            [cells, [tileset.width, tileset.height]].map(|it| it.map(usize::from));
        let (tile, bytes) = (across as u64 * down as u64, self.sample_bytes());
        let area = self.spend(tile * columns as u64 * rows as u64)?;
        if !self.tilesets.contains_key(&tileset.id) {
            let length = self.spend(tile * u64::from(tileset.number_of_tiles))? * bytes;
            self.tilesets.insert(tileset.id, inflate(tiles.data, length)?);
        }
        let (ids, samples) = (inflate(data, columns * rows * 4)?, &self.tilesets[&tileset.id]);
        let mut image = Image { width: columns * across, pixels: vec![[0; 4]; area] };
        for (cell, id) in ids.as_chunks().0.iter().map(|id| u32::from_le_bytes(*id)).enumerate() {
            let Some(own) = samples.chunks(across * down * bytes).nth((id & id_bits) as usize)
            else {
                continue;
            };
            let [flip_x, flip_y, diagonal] =
                [31, 30, 29].map(|bit| (id & !id_bits) >> bit & 1 == 1);
            for (at, color) in self.colors(own, layer).into_iter().enumerate() {
                let (x, y) =
                    if diagonal { (at / across, at % across) } else { (at % across, at / across) };
                if x < across && y < down {
                    let x = cell % columns * across + if flip_x { across - 1 - x } else { x };
                    let y = cell / columns * down + if flip_y { down - 1 - y } else { y };
                    image.pixels[y * image.width + x] = color;
                }
            }
        }
        Ok(image)
    }

    fn sample_bytes(&self) -> usize {
        self.document.header.color_depth.pixel_size().unwrap_or(4)
    }

    fn colors(&self, samples: &[u8], layer: &LayerChunk) -> Vec<Pixel> {
        let (header, palette) = (&self.document.header, &self.document.frames[self.frame].palette);
        let clear = Some(header.transparent_index).filter(|_| layer.flags.bits() & BACKGROUND == 0);
        let indexed =
            |&index: &u8| if Some(index) == clear { [0; 4] } else { palette[usize::from(index)] };
        match header.color_depth {
            ColorDepth::Indexed => samples.iter().map(indexed).collect(),
            ColorDepth::Grayscale => samples
                .as_chunks()
                .0
                .iter()
                .map(|&[grey, alpha]| [grey, grey, grey, alpha])
                .collect(),
            _ => samples.as_chunks().0.into(),
        }
    }
}

const DAMAGED: &str = "the pixels are damaged";

fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>, String> {
    // Nothing packs tighter, so a few bytes cannot ask for much memory.
    const BEST_RATIO: usize = 1100;
    let mut samples =
        vec![0; Some(length).filter(|_| length / BEST_RATIO <= data.len()).ok_or(DAMAGED)?];
    decompress(data, &mut samples).map(|()| samples).map_err(|_| DAMAGED.into())
}

impl Image {
    /// Blends another onto it, with that one's top left at `corner`.
    fn paint(&mut self, other: &Self, corner: [i16; 2], mode: BlendMode, opacity: u8) {
        let [(left, unseen_left), (top, unseen_top)] =
            corner.map(|at| (at.max(0) as usize, usize::from(at.min(0).unsigned_abs())));
        let theirs = other.pixels.chunks(other.width.max(1)).skip(unseen_top);
        for (ours, theirs) in self.pixels.chunks_mut(self.width).skip(top).zip(theirs) {
            for (under, over) in ours.iter_mut().skip(left).zip(theirs.iter().skip(unseen_left)) {
                *under = blend::over(*under, *over, mode, opacity);
            }
        }
    }
}
