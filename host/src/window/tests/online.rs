use std::{
    net::UdpSocket,
    sync::atomic::{AtomicU32, Ordering},
    thread::sleep,
    time::{Duration, Instant},
};

use super::fake::{Folder, Player, key};
use crate::prelude::*;

const LEVEL: &str = "
world: { width: 3000, height: 3000 }
camera: { apart: true }
profile: { visits: 0 }
player: { x: 1000, y: 1000 }
player2: { x: 2000, y: 2000 }
screens: { title: { choices: [{ text: Host, action: host }, { text: Join, action: join }] }, pause: { choices: [{ text: Leave, action: leave }] } }
actions:
  host: [{ online: { host: '{address}' } }]
  join: [{ online: { join: '{address}' } }]
  leave: [{ online: leave }]
  connected: [{ add: { visits: 1 } }]
  disconnected: [{ set: { alone: 1 } }]";

/// A window with a folder of its own for each side, of which the first hosts and the second joins.
fn meet(app: &App) -> ([Folder; 2], [Player; 2]) {
    let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let folders =
        [(); 2].map(|()| Folder::with(&format!("{LEVEL}\nvars: {{ address: '{address}' }}")));
    let mut sides = folders.each_ref().map(|folder| folder.play(app, "level.yaml"));
    sides[0].tap("e");
    sides[1].tap("down e");
    (folders, sides)
}

fn play_until(sides: &mut [Player; 2], is_done: impl Fn(&[Player; 2]) -> bool) {
    let began = Instant::now();
    while !is_done(sides) {
        assert!(began.elapsed() < Duration::from_secs(60), "it never came to that");
        sides.iter_mut().for_each(|side| _ = side.wait(1));
        sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_menu_hosts_joins_and_leaves_and_each_side_drives_and_sees_its_own_player() {
    let (folders, mut sides) = meet(&App::plain());
    sides[1].send(key("left", true));
    play_until(&mut sides, |sides| {
        sides.iter().all(|it| it.get("actors.player2.x").as_f64() < Some(1900.0))
    });
    assert_eq!([sides[0].place().1, sides[1].place().1], [1000.0; 2]);
    let sim = sides[1].engine().sim();
    let middle = |world: &World| world.camera().visible().centre();
    assert_eq!(middle(sim.world()), Vec2::splat(1000.0));
    assert_eq!(
        Some(middle(sim.as_guest_sees_it().unwrap().world())),
        sim.world().position(sim.world().player_in(1))
    );

    sides[1].send(key("left", false)).tap("p x x x e");
    play_until(&mut sides, |sides| sides.iter().all(|it| it.get("vars.alone") == 1));
    sides.iter_mut().for_each(|side| side.session.finish().unwrap());
    assert_eq!(
        folders.each_ref().map(|folder| folder.path("profile.json").exists()),
        [true, false]
    );
}

#[test]
fn an_address_that_is_none_tells_the_game_and_the_player() {
    let folder = Folder::with(&format!("{LEVEL}\nvars: {{ address: '1:2:3' }}"));
    let mut player = folder.play(&App::plain(), "level.yaml");
    assert_eq!(player.tap("down e").wait(2).get("vars.alone"), 1);
    assert!(player.is_open);
}

static UPDATES: AtomicU32 = AtomicU32::new(0);

/// It is broken on purpose: a global is no part of its state.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Leaky(u32);

impl Game for Leaky {
    fn update(&mut self, world: &mut World) {
        if world.clock() == 20 {
            self.0 = UPDATES.fetch_add(1, Ordering::Relaxed);
        }
    }
}

#[test]
fn a_desync_stops_play_and_leaves_a_recording_that_names_the_tick_and_the_field() {
    let app = App::new::<Leaky>("leaky");
    let (folders, mut sides) = meet(&app);
    let error = std::iter::repeat_n([0, 1], 30_000).flatten().find_map(|side| {
        sleep(Duration::from_millis(1));
        let Player { session, window, .. } = &mut sides[side];
        Some((side, session.frame(window, Duration::from_millis(17)).err()?.to_string()))
    });
    let (side, error) = error.unwrap();
    let path = folders[side].path(["desync-host.yaml", "desync-guest.yaml"][side]);
    assert!(
        error.contains("desync") && error.contains(path.file_name().unwrap().to_str().unwrap()),
        "{error}"
    );
    let opened = app.open(Some(&path)).unwrap();
    let trial = crate::tools::trial::Trial {
        scenario: opened.scenario.as_ref().unwrap(),
        start: &opened.engine,
    };
    let failure = trial.run().unwrap().unwrap_err().to_string();
    assert!(
        failure.contains("first differs at tick 20") && failure.contains("game was"),
        "{failure}"
    );
}
