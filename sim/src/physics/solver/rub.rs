//! Spending the friction of the contacts between pieces.

use super::sum::Sum;
use crate::physics::bounds::lesser;

/// A piece's part in friction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grip {
    /// Its sideways speed.
    pub speed: f32,
    pub mass: f32,
    /// How many pieces it rides on, and how many of them it has rubbed on in this pass.
    pub bases: f32,
    pub rubbed: f32,
    /// The speeds that those would each leave it with.
    pub speeds: Sum,
    /// The sideways impulse that it can take and still not slip.
    pub hold: Sum,
    /// The friction of all that rides on it, and of all that it meets in the air.
    pub riders: Sum,
    pub peers: Sum,
    /// The change of speed that those have yet to give it.
    pub drag: Sum,
}

/// A contact with friction. Each contact of a piece rubs on its own share of the piece's mass, and
/// the shares then take their mean speed, which keeps momentum and adds no energy.
#[derive(Clone, Copy, Debug)]
pub struct Rub {
    /// The rider and its base, which is the nearer to a wall.
    pub ends: [u32; 2],
    /// The impulse that it has left.
    pub limit: f32,
    /// Its share of each end.
    pub shares: [f32; 2],
    /// Its share of the base's hold that is left.
    pub hold: f32,
}

impl Rub {
    /// Spends some friction, and returns the speeds that its shares of the two are left with.
    #[inline]
    fn spend(&mut self, [rider, base]: [&Grip; 2]) -> [f32; 2] {
        let (rider_mass, base_mass) = (rider.mass * self.shares[0], base.mass * self.shares[1]);
        // While the base holds, it is as good as the floor; after that the two share.
        let hold = if base.speed == 0.0 || self.hold.is_infinite() { self.hold } else { 0.0 };
        let (speed, held) = brake(rider.speed, base.speed, rider_mass, lesser(self.limit, hold));
        (self.limit, self.hold) = (self.limit - held, self.hold - held);
        let slip = speed - base.speed;
        if slip == 0.0 || self.limit == 0.0 {
            return [speed, base.speed];
        }
        let mass = rider_mass + base_mass;
        let needed = slip.abs() * (rider_mass * base_mass / mass);
        if needed <= self.limit {
            self.limit -= needed;
            return [speed * (rider_mass / mass) + base.speed * (base_mass / mass); 2];
        }
        let impulse = std::mem::take(&mut self.limit).copysign(slip);
        [speed - impulse / rider_mass, base.speed + impulse / base_mass]
    }
}

/// Brings a speed towards another with at most `limit` of impulse; also returns how much it took.
#[inline]
pub fn brake(speed: f32, target: f32, mass: f32, limit: f32) -> (f32, f32) {
    let needed = (speed - target).abs() * mass;
    if needed <= limit {
        (target, needed)
    } else {
        (speed - (limit / mass).copysign(speed - target), limit)
    }
}

/// The pieces, and their contacts that have friction.
#[derive(Debug, Default)]
pub struct Rubs {
    pub grips: Vec<Grip>,
    /// The contacts of what leans on a wall on each side, from the wall outwards.
    pub stacked: [Vec<Rub>; 2],
    /// The others, in which neither is the base.
    pub loose: Vec<Rub>,
    /// The pieces that have some drag to take.
    dragged: Vec<u32>,
}

impl Rubs {
    /// Returns whether any speed changed.
    pub fn rub_loose(&mut self) -> bool {
        let Self { grips, loose, dragged, .. } = self;
        for rub in loose.iter_mut().filter(|rub| rub.limit > 0.0) {
            let speeds = rub.spend(rub.ends.map(|end| &grips[end as usize]));
            for ((end, speed), share) in rub.ends.into_iter().zip(speeds).zip(rub.shares) {
                drag(grips, dragged, end, speed, share);
            }
        }
        self.take_drags()
    }

    /// Goes up the stacks, and returns whether any speed changed.
    pub fn rub_stacked(&mut self, is_first: bool) -> bool {
        let Self { grips, stacked, dragged, .. } = self;
        let mut changed = false;
        for stack in stacked {
            for rub in stack {
                let [rider, base] = rub.ends.map(|end| &grips[end as usize]);
                if is_first {
                    rub.shares = [rider.bases.recip(), rub.limit / base.riders.total()];
                    rub.hold = base.hold.total() * rub.shares[1];
                }
                let mut speed = rider.speed;
                let is_firm = base.speed == 0.0;
                if rub.limit > 0.0 && speed != base.speed {
                    let [own, bases] = rub.spend([rider, base]);
                    drag(grips, dragged, rub.ends[1], bases, rub.shares[1]);
                    speed = own;
                }
                let rider = &mut grips[rub.ends[0] as usize];
                if is_first && is_firm && speed == 0.0 {
                    rider.hold += lesser(rub.limit, rub.hold);
                }
                rider.speeds += speed;
                rider.rubbed += 1.0;
                if rider.rubbed == rider.bases {
                    let mean = rider.speeds.over(Sum::of(rider.bases));
                    changed |= mean != rider.speed;
                    (rider.speed, rider.speeds, rider.rubbed) = (mean, Sum::default(), 0.0);
                }
            }
        }
        self.take_drags() | changed
    }

    /// Returns whether there were any.
    fn take_drags(&mut self) -> bool {
        let any = !self.dragged.is_empty();
        for piece in self.dragged.drain(..) {
            let grip = &mut self.grips[piece as usize];
            grip.speed += std::mem::take(&mut grip.drag).total();
        }
        any
    }
}

/// Notes that a share of a piece's mass has been brought to a speed.
#[inline]
fn drag(grips: &mut [Grip], dragged: &mut Vec<u32>, piece: u32, speed: f32, share: f32) {
    let grip = &mut grips[piece as usize];
    if speed != grip.speed {
        grip.drag += (speed - grip.speed) * share;
        dragged.push(piece);
    }
}
