//! Tile maps: building, editing, picking, drawing, generating and searching.

mod drawing;
mod editing;
mod generators;
mod searching;

use std::sync::Arc;

use cuelight_sim::internal::{
    base::{Checker, Color, Frame, Picture, Sprite},
    map::TileMap,
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

/// Builds a map in which the sprite `8x40` is a white block of that size. Faults come as text.
fn try_map(spec: Value) -> Result<TileMap, Vec<String>> {
    let mut check = Checker::default();
    let mut sprite = |name: &str| {
        let (width, height) = name.split_once('x').ok_or("no such sprite")?;
        let picture =
            Picture::from_fn(width.parse().unwrap(), height.parse().unwrap(), |_, _| Color::WHITE);
        Ok(Arc::new(Sprite::from(Frame::from(Arc::new(picture)))))
    };
    let map = TileMap::build(&serde_json::from_value(spec).unwrap(), 1, &mut check, &mut sprite);
    let faults: Vec<_> = check
        .into_faults()
        .iter()
        .map(|fault| format!("{}: {}", fault.path, fault.message))
        .collect();
    map.filter(|_| faults.is_empty()).ok_or(faults)
}

fn map(spec: Value) -> TileMap {
    try_map(spec).unwrap()
}
