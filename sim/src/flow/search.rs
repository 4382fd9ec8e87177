//! Dijkstra's search outwards from the goals, which stops and goes on as spots are asked about.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::chart::{Footing, PATCH_SPOTS, locate};

/// The lengths of a straight and a diagonal step, near 1 to √2.
pub const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
/// The straight steps, and then each diagonal that lies between one of them and the next.
pub const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(0, 1),
    IVec2::new(-1, 0),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, -1),
    IVec2::new(1, -1),
];
/// A search ends at about this many spots, which bounds its time and memory.
const MOST_SPOTS: usize = 1 << 18;
/// Steps are so short that the queue is a ring of lists, one for each length.
const RING: usize = DIAGONAL as usize + 1;

/// Gives the footing of each spot in the patch with a top left spot.
type Survey<'a> = &'a mut dyn FnMut(IVec2) -> [Footing; PATCH_SPOTS];

/// The shortest way found from a spot.
#[derive(Clone, Copy)]
pub struct Mark {
    pub length: u32,
    /// The index of the goal that it ends at.
    pub goal: u32,
    /// The spot to head straight for, and the length of the way from there. Beside a wall it is
    /// the next one; in the open it is the first on the way that is beside a wall, or the goal's.
    pub bend: IVec2,
    pub bend_length: u32,
    /// As in the spot's [`Footing`].
    pub walls: u8,
}

#[derive(Default)]
pub struct Search {
    starts: Vec<IVec2>,
    last_spot: IVec2,
    /// Where each patch begins in `marks`.
    patches: FxHashMap<IVec2, usize>,
    marks: Vec<Mark>,
    queue: [Vec<(IVec2, usize)>; RING],
    /// All ways up to this length are final.
    frontier: u32,
    spent: usize,
}

impl Search {
    /// The spots of the goals.
    pub fn starts(&self) -> &[IVec2] {
        &self.starts
    }

    /// Begins anew. Of several goals on one spot, the first counts.
    pub fn restart(&mut self, starts: &[IVec2], last_spot: IVec2, survey: Survey) {
        starts.clone_into(&mut self.starts);
        self.patches.clear();
        self.marks.clear();
        self.queue.iter_mut().for_each(Vec::clear);
        (self.last_spot, self.frontier, self.spent) = (last_spot, 0, 0);
        for (goal, &start) in (0..).zip(starts) {
            let place = self.place_of(start, survey);
            let mark = &mut self.marks[place];
            if mark.length != 0 {
                *mark = Mark { length: 0, goal, bend: start, bend_length: 0, ..*mark };
                self.queue[0].push((start, place));
            }
        }
    }

    /// A spot's mark, if the search has got there.
    #[inline]
    pub fn known(&self, spot: IVec2) -> Option<Mark> {
        let (corner, index) = locate(spot);
        Some(self.marks[self.patches.get(&corner)? + index]).filter(|it| it.length <= self.frontier)
    }

    /// A spot's mark, if the search ever gets there.
    #[inline]
    pub fn reach(&mut self, spot: IVec2, survey: Survey) -> Option<Mark> {
        loop {
            let mark = self.known(spot);
            if mark.is_some() || self.spent >= MOST_SPOTS || self.queue.iter().all(Vec::is_empty) {
                return mark;
            }
            self.spread(survey);
        }
    }

    /// Steps on from every spot on the frontier.
    fn spread(&mut self, survey: Survey) {
        let mut spots = std::mem::take(&mut self.queue[self.frontier as usize % RING]);
        for (spot, place) in spots.drain(..) {
            let from = self.marks[place];
            if from.length != self.frontier {
                continue;
            }
            self.spent += 1;
            // No diagonal step cuts a corner.
            let sides = from.walls & 0b1111;
            let barred = from.walls | (sides | sides >> 1 | sides << 3) << 4;
            let (corner, index) = locate(spot);
            for (bit, step) in (0..).zip(STEPS) {
                let next = spot + step;
                if barred >> bit & 1 == 1 || next != next.clamp(IVec2::ZERO, self.last_spot) {
                    continue;
                }
                let place = match locate(next) {
                    (same, within) if same == corner => place - index + within,
                    _ => self.place_of(next, survey),
                };
                let length = from.length + if bit < 4 { STRAIGHT } else { DIAGONAL };
                let mark = &mut self.marks[place];
                if length < mark.length {
                    *mark = Mark { length, walls: mark.walls, ..from };
                    if from.walls | mark.walls != 0 {
                        (mark.bend, mark.bend_length) = (spot, from.length);
                    }
                    self.queue[length as usize % RING].push((next, place));
                }
            }
        }
        self.queue[self.frontier as usize % RING] = spots;
        self.frontier += 1;
    }

    /// Where a spot's mark is, after adding its patch if that is new.
    fn place_of(&mut self, spot: IVec2, survey: Survey) -> usize {
        let (corner, index) = locate(spot);
        let start = self.patches.entry(corner).or_insert_with(|| {
            let unreached = |Footing { walls, .. }| Mark {
                length: u32::MAX,
                goal: 0,
                bend: IVec2::ZERO,
                bend_length: 0,
                walls,
            };
            self.marks.extend(survey(corner).map(unreached));
            self.marks.len() - PATCH_SPOTS
        });
        *start + index
    }
}
