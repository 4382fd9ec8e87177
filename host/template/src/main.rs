use cuelight::prelude::*;

/// All that your game remembers. It is saved, hashed and replayed with the world.
#[derive(Clone, Default, Serialize, Deserialize)]
struct CoinHunt {
    ticks_taken: u32,
}

impl Game for CoinHunt {
    fn update(&mut self, world: &mut World) {
        self.ticks_taken += 1;
        world.set("seconds", self.ticks_taken / 60);
        if world.tagged("coin").is_empty() {
            world.end(Outcome::Won);
        }
    }
}

fn main() -> std::process::ExitCode {
    frontend::run(cuelight::app!(CoinHunt))
}

#[test]
fn collecting_every_coin_wins() {
    let mut game = Harness::new(&cuelight::app!(CoinHunt));
    game.tap("interact").hold(["right"], 60).expect("vars.coin", 2).expect("outcome", ());
    game.hold(["down"], 40).expect("outcome", "won");
}
