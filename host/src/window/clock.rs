use std::time::Duration;

use cuelight_sim::internal::base::TICKS_PER_SECOND;

/// After a stall, at most this much time is made up, so that the game does not leap ahead.
const MOST_CATCH_UP: Duration = Duration::from_millis(250);

/// Turns the time between frames into whole ticks, whatever the display's rate.
#[derive(Debug, Default)]
pub struct Clock {
    /// The part of a tick that has passed since the last one.
    fraction: f64,
}

impl Clock {
    /// How many ticks are due after `elapsed`, with time running at `speed`.
    pub fn advance(&mut self, elapsed: Duration, speed: f64) -> u32 {
        let seconds = elapsed.min(MOST_CATCH_UP).as_secs_f64() * speed;
        let ticks = self.fraction + seconds * f64::from(TICKS_PER_SECOND);
        self.fraction = ticks.fract();
        ticks as u32
    }

    /// How far to draw things from the tick before towards the latest, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.fraction as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_display_gets_sixty_ticks_a_second_and_even_motion() {
        for rate in [24, 59, 60, 75, 144, 360] {
            let (mut clock, mut ticks) = (Clock::default(), 0);
            for frame in 1..=rate * 10 {
                ticks += clock.advance(Duration::from_secs(1) / rate, 1.0);
                let shown = f64::from(ticks) + f64::from(clock.blend());
                assert!(
                    (shown - f64::from(frame * 60) / f64::from(rate)).abs() < 1e-3,
                    "{rate} Hz"
                );
            }
        }
    }

    #[test]
    fn a_stall_is_not_made_up() {
        assert_eq!(Clock::default().advance(Duration::from_secs(60), 1.0), 15);
    }
}
