//! Easing apart bodies that were put inside each other. It moves them and gives them no speed.

use super::{Scene, Solver};
use crate::{
    base::Terrain,
    physics::{
        bounds::{SKIN, Side, X, Y, greater, lesser},
        store::flag,
    },
};

/// The furthest that a body is eased along each axis in a tick.
pub const MOST_SHOVE: f64 = 4.0;

impl Solver {
    /// Each pair parts along the axis that is the shorter way, and along the other if that is barred.
    #[cold]
    pub(super) fn untangle<T: Terrain>(&mut self, scene: &Scene<T>) {
        let mut shoves = std::mem::take(&mut self.shoves);
        shoves.barred.clear();
        if !self.near_walls.is_empty() {
            self.survey::<Y, T>(scene, &mut shoves);
        }
        self.survey::<X, T>(scene, &mut shoves);
        self.shove::<X, T>(scene, &mut shoves);
        self.survey::<Y, T>(scene, &mut shoves);
        self.shove::<Y, T>(scene, &mut shoves);
        self.shoves = shoves;
    }

    /// Links the pieces along an axis, with those that were barred along the other, and finds their
    /// depths, their room and which are barred along this one.
    fn survey<const AXIS: usize, T: Terrain>(&mut self, scene: &Scene<T>, shoves: &mut Shoves) {
        self.links.find_with::<AXIS>(&self.pieces, &self.pairs, &shoves.barred);
        shoves.depths.clear();
        shoves.depths.extend(self.links.list.iter_mut().map(|link| {
            let depth = greater(-link.gap, 0.0);
            link.gap += depth;
            depth
        }));
        self.start_tracks(|_| 0.0);
        self.measure_room::<AXIS, T>(scene, MOST_SHOVE);
        let room = |piece: u32, side: Side| self.tracks[piece as usize].room[side as usize];
        let barred = self.links.list.iter().zip(&shoves.depths).filter(|(link, depth)| {
            **depth > 0.0 && room(link.back, Side::Back) + room(link.ahead, Side::Ahead) <= SKIN
        });
        shoves.barred.clear();
        shoves.barred.extend(barred.map(|(link, _)| [link.back, link.ahead]));
    }

    fn shove<const AXIS: usize, T: Terrain>(&mut self, scene: &Scene<T>, shoves: &mut Shoves) {
        for side in Side::BOTH {
            shoves.distances.clear();
            shoves.distances.resize(self.pieces.len(), 0.0);
            self.links.towards(side, |link, piece, next, gap| {
                let (depth, mut own_part) = (shoves.depths[link], 0.0);
                if depth > 0.0 {
                    // The lighter gives way, unless a wall is behind it.
                    let [mass, next_mass] = [piece, next].map(|piece| self.pieces[piece].mass);
                    let by_mass = depth * f64::from(mass / (mass + next_mass));
                    let room_behind =
                        greater(self.tracks[piece].room[side.opposite() as usize], 0.0);
                    own_part = greater(by_mass, depth - room_behind);
                    [piece, next]
                        .into_iter()
                        .for_each(|piece| self.pieces[piece].flags |= flag::TANGLED);
                }
                let asked = lesser(shoves.distances[piece] - gap + own_part, MOST_SHOVE);
                shoves.distances[next] = greater(shoves.distances[next], asked);
            });
            for (track, distance) in self.tracks.iter_mut().zip(&shoves.distances) {
                track.shift +=
                    lesser(*distance, greater(track.room[side as usize], 0.0)) * side.sign();
            }
        }
        for index in 0..self.pieces.len() {
            let shift = self.tracks[index].shift;
            if shift != 0.0 {
                let piece = &mut self.pieces[index];
                let side = Side::of(shift);
                let travel =
                    scene.walls.travel::<AXIS>(&piece.mover(&scene.walls), side, shift.abs());
                self.tracks[index].shift = travel * side.sign();
                piece.flags |= flag::TANGLED;
                self.watch_walls(index as u32);
            }
        }
        self.hold_back();
        for (piece, track) in self.pieces.iter_mut().zip(&self.tracks) {
            piece.climbed = false;
            piece.centre[AXIS] += track.shift;
            piece.free_y += if AXIS == Y { track.shift } else { 0.0 };
        }
    }
}

/// Working memory for easing bodies apart.
#[derive(Debug, Default)]
pub struct Shoves {
    /// How far each link's pieces overlap.
    depths: Vec<f64>,
    /// How far each piece is asked to go, one way.
    distances: Vec<f64>,
    /// The pairs that walls keep from parting along the axis that was last looked at.
    barred: Vec<[u32; 2]>,
}
