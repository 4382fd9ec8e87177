//! Fields of view by symmetric shadow casting: of two open cells, each sees the other or neither.

use super::TileMap;
use crate::base::{Cell, limits};

/// A line from the viewer, as cells sideways over cells ahead. Whole numbers keep it exact.
#[derive(Clone, Copy)]
struct Slope {
    aside: i32,
    ahead: i32,
}

impl Slope {
    /// Through the middle of the near side edge of a cell.
    fn before(aside: i32, ahead: i32) -> Self {
        Self { aside: 2 * aside - 1, ahead: 2 * ahead }
    }
}

/// The lit stretch of a line of cells at some distance ahead.
struct Beam {
    ahead: i32,
    from: Slope,
    to: Slope,
}

/// The cells that can be seen from `viewer` within `radius` cells, sorted. Walls that bound the
/// view are among them, and so is `viewer`.
///
/// ```
/// use cuelight::{prelude::*, sim::map::field_of_view};
///
/// let seen = field_of_view(Cell::new(0, 0), 5, |cell| cell == Cell::new(2, 0));
/// assert!(seen.contains(&Cell::new(2, 0)) && !seen.contains(&Cell::new(3, 0)));
/// ```
pub fn field_of_view(viewer: Cell, radius: u32, is_opaque: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let radius = radius.min(2 * limits::MAP_SIDE) as i32;
    let mut seen = vec![viewer];
    for (east, south) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
        let (from, to) = (Slope { aside: -1, ahead: 1 }, Slope { aside: 1, ahead: 1 });
        let mut beams = vec![Beam { ahead: 1, from, to }];
        while let Some(Beam { ahead, mut from, to }) = beams.pop() {
            if ahead > radius {
                continue;
            }
            let first = (2 * ahead * from.aside + from.ahead).div_euclid(2 * from.ahead);
            let last = -(to.ahead - 2 * ahead * to.aside).div_euclid(2 * to.ahead);
            let mut was_wall = None;
            for aside in first..=last {
                let cell = Cell::new(
                    viewer.column.saturating_add(east * ahead - south * aside),
                    viewer.row.saturating_add(south * ahead + east * aside),
                );
                let wall = is_opaque(cell);
                let centre_is_lit = aside * from.ahead >= ahead * from.aside
                    && aside * to.ahead <= ahead * to.aside;
                // Half a cell more gives a round edge, with no lone cell at each compass point.
                if (wall || centre_is_lit) && aside * aside + ahead * ahead <= radius * (radius + 1)
                {
                    seen.push(cell);
                }
                match (was_wall, wall) {
                    (Some(true), false) => from = Slope::before(aside, ahead),
                    (Some(false), true) => {
                        beams.push(Beam {
                            ahead: ahead + 1,
                            from,
                            to: Slope::before(aside, ahead),
                        });
                    }
                    _ => {}
                }
                was_wall = Some(wall);
            }
            if was_wall == Some(false) {
                beams.push(Beam { ahead: ahead + 1, from, to });
            }
        }
    }
    seen.sort_unstable();
    seen.dedup();
    seen
}

impl TileMap {
    /// The cells of the map that can be seen from `viewer` within `radius` cells, sorted.
    pub fn field_of_view(&self, viewer: Cell, radius: u32) -> Vec<Cell> {
        let on_map = self.layout().cells();
        let mut seen =
            field_of_view(viewer, radius, |cell| !on_map.contains(cell) || self.is_opaque(cell));
        seen.retain(|&cell| on_map.contains(cell));
        seen
    }
}
