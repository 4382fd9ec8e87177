//! The cells of a tile layer, in every encoding.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use cuelight_sim::internal::{
    base::{Cell, limits},
    map::{CellRange, Layout, TileId},
};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::{
    document::{Content, Element},
    palette::Palette,
};
use crate::error::Result;

/// How far from the origin an infinite map's chunk may be, in cells.
const FARTHEST: i32 = 1 << 24;
/// Tiled grows an infinite map by squares of this many cells.
const GROWTH: i32 = 16;

#[derive(Clone, Copy)]
enum Encoding {
    Csv,
    Base64(Compression),
}

#[derive(Clone, Copy)]
enum Compression {
    None,
    Gzip,
    Zlib,
    Zstandard,
}

/// A whole layer of a finite map, or one chunk of an infinite one.
pub(super) struct Block {
    range: CellRange,
    tiles: Vec<TileId>,
}

/// Reads the blocks of layer after layer.
pub(super) struct BlockReader {
    pub palette: Palette,
    pub cells_read: u64,
}

impl BlockReader {
    /// The blocks of a layer of a map with this header.
    pub fn read(&mut self, layer: Element, header: &Layout) -> Result<Vec<Block>> {
        let data = layer.child("data").unwrap_or(layer);
        let compressions = [
            ("gzip", Compression::Gzip),
            ("zlib", Compression::Zlib),
            ("zstd", Compression::Zstandard),
        ];
        let base64 =
            Encoding::Base64(data.word("compression", &compressions)?.unwrap_or(Compression::None));
        let encoding = data
            .word("encoding", &[("csv", Encoding::Csv), ("base64", base64)])?
            .unwrap_or(Encoding::Csv);
        let origin = corner(layer)?;
        let place = |sized: Element, corner: Cell| {
            let [columns, rows] =
                ["width", "height"].map(|side| sized.number(side, 0..=limits::MAP_SIDE));
            Ok(CellRange::new(
                corner,
                columns?.unwrap_or(header.columns) as i32,
                rows?.unwrap_or(header.rows) as i32,
            ))
        };
        match &data.node.content {
            _ if data.child("chunk").is_some() => (data.all("chunk"))
                .map(|chunk| {
                    self.block(
                        chunk,
                        place(chunk, corner(chunk)?.offset(origin.column, origin.row))?,
                        encoding,
                    )
                })
                .collect(),
            Content::None => Ok(Vec::new()),
            Content::Text(text) if text.trim().is_empty() => Ok(Vec::new()),
            _ => Ok(vec![self.block(data, place(layer, origin)?, encoding)?]),
        }
    }

    fn block(&mut self, data: Element, range: CellRange, encoding: Encoding) -> Result<Block> {
        let (columns, rows) = (range.columns.len(), range.rows.len());
        self.cells_read += (columns * rows) as u64;
        if self.cells_read > Layout::MOST_CELLS {
            return Err(data.error(format_args!(
                "the layers are over the limit of {} cells",
                Layout::MOST_CELLS
            )));
        }
        let mut tiles = Vec::with_capacity(columns * rows);
        let wrong_size =
            |found: &str| format!("the `data` has {found} tiles than its {columns}×{rows} cells");
        let add = |gid| {
            if tiles.len() == columns * rows {
                return Err(wrong_size("more"));
            }
            self.palette.id(gid).map(|id| tiles.push(id))
        };
        match (&data.node.content, encoding) {
            (Content::None, _) => Ok(()),
            (Content::Numbers(gids), _) => gids.iter().copied().try_for_each(add),
            (Content::Text(text), Encoding::Csv) => read_csv(text, add),
            (Content::Text(text), Encoding::Base64(compression)) => {
                read_base64(text, compression, add)
            }
        }
        .map_err(|cause| data.error(cause))?;
        if tiles.len() < columns * rows {
            return Err(data.error(wrong_size("fewer")));
        }
        Ok(Block { range, tiles })
    }
}

fn corner(element: Element) -> Result<Cell> {
    let [x, y] = ["x", "y"].map(|axis| element.number(axis, -FARTHEST..=FARTHEST));
    Ok(Cell::new(x?.unwrap_or(0), y?.unwrap_or(0)))
}

fn read_csv(text: &str, mut add: impl FnMut(u32) -> Result<(), String>) -> Result<(), String> {
    let mut words = text.split([',', '\n']).map(str::trim_ascii).filter(|word| !word.is_empty());
    words.try_for_each(|word| {
        add(word.parse().map_err(|_| format!("`{word:.40}` in the `data` is not a tile id"))?)
    })
}

/// Unpacks a little at a time, so that data which would expand without bound is stopped early.
fn read_base64(
    text: &str,
    compression: Compression,
    mut add: impl FnMut(u32) -> Result<(), String>,
) -> Result<(), String> {
    const BATCH_BYTES: u64 = 1 << 16;
    let packed = STANDARD_PAD_INDIFFERENT.decode(text.split_ascii_whitespace().collect::<String>());
    let packed = packed.map_err(|cause| format!("the `data` is not valid `base64`: {cause}"))?;
    let damaged = |cause: io::Error| format!("the compressed `data` is damaged: {cause}");
    let mut bytes: Box<dyn Read> = match compression {
        Compression::None => Box::new(&packed[..]),
        Compression::Gzip => Box::new(GzDecoder::new(&packed[..])),
        Compression::Zlib => Box::new(ZlibDecoder::new(&packed[..])),
        Compression::Zstandard => {
            Box::new(StreamingDecoder::new(&packed[..]).map_err(io::Error::other).map_err(damaged)?)
        }
    };
    let mut batch = Vec::new();
    while bytes.by_ref().take(BATCH_BYTES).read_to_end(&mut batch).map_err(damaged)? > 0 {
        batch.as_chunks().0.iter().try_for_each(|&gid| add(u32::from_le_bytes(gid)))?;
        batch.clear();
    }
    Ok(())
}

/// The part of an infinite map that Tiled counts as its area, if it has any tiles.
pub(super) fn occupied<'a>(blocks: impl Iterator<Item = &'a Block>) -> Option<CellRange> {
    let cells = blocks.flat_map(|block| block.range.cells().zip(&block.tiles));
    let mut cells = cells.filter(|(_, tile)| **tile != 0).map(|(cell, _)| (cell.column, cell.row));
    let first = cells.next()?;
    let (low, high) = cells.fold((first, first), |(low, high), (column, row)| {
        ((low.0.min(column), low.1.min(row)), (high.0.max(column), high.1.max(row)))
    });
    let span = |low: i32, high: i32| low & -GROWTH..(high & -GROWTH) + GROWTH;
    Some(CellRange { columns: span(low.0, high.0), rows: span(low.1, high.1) })
}

/// The cells of a part of the map, row by row.
pub(super) fn assemble(mut blocks: Vec<Block>, area: &CellRange) -> Vec<TileId> {
    if blocks.len() == 1 && blocks[0].range == *area {
        return blocks.remove(0).tiles;
    }
    let mut cells = vec![0; area.columns.len() * area.rows.len()];
    for block in blocks {
        for (cell, tile) in block.range.cells().zip(block.tiles) {
            if tile != 0 && area.contains(cell) {
                let (column, row) = (cell.column - area.columns.start, cell.row - area.rows.start);
                cells[row as usize * area.columns.len() + column as usize] = tile;
            }
        }
    }
    cells
}
