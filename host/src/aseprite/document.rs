//! The chunks of a file that bear on its picture, sorted by kind.

use std::collections::BTreeMap;

use aseprite_loader::binary::{
    chunk::{Chunk, parse_chunk},
    chunks::{
        cel::CelChunk, layer::LayerChunk, slice::SliceChunk, tags::Tag, tileset::TilesetChunk,
    },
    color_depth::ColorDepth,
    header::{Header, parse_header},
};
use cuelight_sim::internal::base::limits;

const MOST_FRAMES: u16 = 4096;
const MOST_LAYERS: usize = 4096;
const MOST_NOTES: usize = 4096;

const FRAME_HEADER: usize = 16;
const FRAME_MARK: [u8; 2] = [0xfa, 0xf1];
const PALETTES: [u16; 3] = [0x0004, 0x0011, 0x2019];
/// Layers, cels, tags, slices and tilesets.
const CONTENT: [u16; 5] = [0x2004, 0x2005, 0x2018, 0x2022, 0x2023];

pub(super) type Palette = [[u8; 4]; 256];

pub(super) struct Document<'a> {
    pub header: Header,
    /// From the bottom up, each group before its members.
    pub layers: Vec<LayerChunk<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
}

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    /// By layer.
    pub cels: BTreeMap<usize, CelChunk<'a>>,
    pub palette: Box<Palette>,
    has_new_palette: bool,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8], most_frames: usize) -> Result<Self, String> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| "its header is damaged")?;
        let Header { width, height, frames, .. } = header;
        let (side, count) = (limits::PICTURE_SIDE, usize::from(frames).min(most_frames));
        if width.min(height).min(frames) == 0 || header.color_depth.pixel_size().is_none() {
            return Err("its header is damaged".into());
        } else if u32::from(width.max(height)) > side || frames > MOST_FRAMES {
            return Err(format!(
                "it is over the limit of {side}×{side} pixels and {MOST_FRAMES} frames"
            ));
        }
        let (layers, frames, tilesets, tags, slices) = Default::default();
        let mut document = Self { header, layers, frames, tilesets, tags, slices };
        for number in 1..=count {
            let frame =
                take_sized(&mut rest, FRAME_HEADER).filter(|frame| frame[4..6] == FRAME_MARK);
            (frame.and_then(|frame| document.add_frame(frame)))
                .ok_or_else(|| format!("frame {number} is damaged or cut short"))?;
            if document.layers.len() > MOST_LAYERS
                || document.tags.len().max(document.slices.len()) > MOST_NOTES
            {
                return Err(format!(
                    "it is over the limit of {MOST_LAYERS} layers, and {MOST_NOTES} tags or slices"
                ));
            }
        }
        Ok(document)
    }

    fn add_frame(&mut self, bytes: &'a [u8]) -> Option<()> {
        let before = self.frames.last();
        let mut frame = Frame {
            milliseconds: u16::from_le_bytes([bytes[8], bytes[9]]),
            cels: BTreeMap::new(),
            palette: before.map_or([[0; 4]; 256].into(), |frame| frame.palette.clone()),
            has_new_palette: before.is_some_and(|frame| frame.has_new_palette),
        };
        let (mut rest, is_indexed) =
            (&bytes[FRAME_HEADER..], self.header.color_depth == ColorDepth::Indexed);
        while !rest.is_empty() {
            let chunk = take_sized(&mut rest, 6)?;
            // The library refuses some sound chunks of the other kinds, such as large palettes.
            let kind = u16::from_le_bytes([chunk[4], chunk[5]]);
            if !(CONTENT.contains(&kind) || is_indexed && PALETTES.contains(&kind)) {
                continue;
            }
            match parse_chunk(chunk).ok()?.1 {
                Chunk::Layer(layer) => self.layers.push(layer),
                Chunk::Cel(cel) => _ = frame.cels.insert(cel.layer_index.into(), cel),
                Chunk::Tags(chunk) => self.tags.extend(chunk.tags),
                Chunk::Slice(slice) => self.slices.push(slice),
                Chunk::Tileset(tileset) => _ = self.tilesets.insert(tileset.id, tileset),
                palette => frame.recolor(palette),
            }
        }
        self.frames.push(frame);
        Some(())
    }
}

impl Frame<'_> {
    fn recolor(&mut self, chunk: Chunk) {
        let (old, brightest) = match chunk {
            Chunk::Palette(new) => {
                let slots = self.palette.iter_mut().skip(usize::from(*new.indices.start()));
                for (slot, color) in slots.zip(new.entries.iter().map(|entry| entry.color)) {
                    *slot = [color.red, color.green, color.blue, color.alpha];
                }
                return self.has_new_palette = true;
            }
            Chunk::Palette0004(old) if !self.has_new_palette => (old, 255),
            Chunk::Palette0011(old) if !self.has_new_palette => (old, 63),
            _ => return,
        };
        let (mut slots, widen) =
            (self.palette.iter_mut(), |part: u8| (u32::from(part) * 255 / brightest) as u8);
        for packet in old.packets {
            slots.by_ref().take(packet.entries_to_skip.into()).for_each(drop);
            for (color, slot) in packet.colors.iter().zip(&mut slots) {
                *slot = [widen(color.red), widen(color.green), widen(color.blue), 255];
            }
        }
    }
}

/// Takes a frame or a chunk, which begins with its own length.
fn take_sized<'a>(rest: &mut &'a [u8], least: usize) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*rest.first_chunk()?) as usize;
    rest.split_off(..length).filter(|taken| taken.len() >= least)
}
