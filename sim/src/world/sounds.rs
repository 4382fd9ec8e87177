//! Playing sounds, and placing them in the world. None of it changes the hash.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::World;
use crate::{
    actor::ActorId,
    base::{Name, Vec2, limits, mix, ticks_in},
    sound::{Backing, BeepSpec, Cue, Mixer, Place, Playback, Sound},
};

/// More sounds than this in one tick could not be told apart.
const MOST_CUES: usize = 256;
/// How far to one side a sound at the edge of the view is panned. In one ear alone it would grate.
const EDGE_PAN: f32 = 0.7;

/// The loops that have been started, by their sound and the actor that they follow, if any.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Loops(Arc<BTreeMap<(Name, ActorId), Playback>>);

impl World {
    /// Plays one of the level's sounds, or a built-in one.
    pub fn play(&mut self, sound: &str) {
        self.play_with(sound, Playback::default());
    }

    /// Plays a sound at a pitch, a volume and a pan, or from a place.
    pub fn play_with(&mut self, sound: &str, playback: Playback) {
        let Some(sound) = self.playable(sound, &playback) else { return };
        let vary = playback.vary.max(sound.vary());
        let seed = if vary > 0.0 { self.state.view.looks.seed() } else { 0 };
        if let Some(cue) = self.heard(&sound, &playback, seed.into()) {
            self.cue(cue);
        }
    }

    /// Plays a sine tone, at a volume from 0 to 1.
    pub fn beep(&mut self, hz: f32, ms: f32, volume: f32) {
        let beep = BeepSpec { hz, ms, volume };
        if self.is_sound(|check| beep.check(check)) {
            self.cue(Sound::beep(&beep).into());
        }
    }

    /// Loops a sound until it is stopped or the level is left. A sound has one loop for each actor,
    /// and one more: to start that again only changes how it is played, as for an engine that revs.
    pub fn start_loop(&mut self, sound: &str, playback: Playback) {
        let actor = if let Place::Actor(actor) = playback.place { actor } else { ActorId::NONE };
        if self.playable(sound, &playback).is_none() {
            return;
        }
        let (actors, loops) = (&self.state.actors, Arc::make_mut(&mut self.state.view.loops.0));
        let key = (Name::from(sound), actor);
        if loops.len() >= limits::LOOPS {
            loops.retain(|(_, actor), _| *actor == ActorId::NONE || actors.live(*actor).is_some());
        }
        if loops.len() < limits::LOOPS || loops.contains_key(&key) {
            loops.insert(key, playback);
        }
    }

    /// Stops every loop of a sound that was started.
    pub fn stop_loop(&mut self, sound: &str) {
        if self.sound(sound).is_some() {
            Arc::make_mut(&mut self.state.view.loops.0).retain(|(name, _), _| name != sound);
        }
    }

    /// Stops the loop of a sound that was started on one actor.
    pub fn stop_loop_on(&mut self, sound: &str, actor: ActorId) {
        if self.sound(sound).is_some() {
            Arc::make_mut(&mut self.state.view.loops.0).remove(&(sound.into(), actor));
        }
    }

    /// Loops a sound as the music, or stops the music.
    pub fn set_music(&mut self, sound: Option<&str>) {
        self.fade_music(sound, 0.0);
    }

    /// The same, while the music before fades out and the new fades in.
    pub fn fade_music(&mut self, sound: Option<&str>, milliseconds: f32) {
        if sound.is_none_or(|sound| self.sound(sound).is_some()) && self.is_time(milliseconds) {
            self.state.view.music = sound.map(Into::into);
            self.state.view.crossfade = ticks_in(milliseconds);
        }
    }

    /// The sounds that began in the last tick.
    #[doc(hidden)]
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// The music, and the loudest of the loops.
    #[doc(hidden)]
    pub fn backing(&self) -> Backing {
        let (view, actors, sounds) = (&self.state.view, &self.state.actors, &self.level.sounds);
        let started = view.loops.0.iter().map(|((sound, actor), how)| (sound, *actor, *how));
        let own = actors.emitters().filter(|(actor, _)| actors.bodies.is_active(actor.slot()));
        let own = own.filter_map(|(id, it)| Some((it.sound.as_ref()?, id, Playback::on(id))));
        let loops = started.chain(own).filter(|_| !self.is_paused());
        let mut loops = Vec::from_iter(loops.filter_map(|(sound, actor, playback)| {
            Some((actor.0, self.heard(sounds.get(sound)?, &playback, actor.0)?))
        }));
        while loops.len() > Mixer::MOST_LOOPS {
            let volume = |index: &usize| loops[*index].1.volume.to_bits();
            loops.swap_remove((0..=Mixer::MOST_LOOPS).min_by_key(volume).unwrap_or(0));
        }
        let music = view.music.as_ref().and_then(|name| sounds.get(name));
        Backing { music: music.cloned().map(Cue::from), crossfade: view.crossfade, loops }
    }

    pub(super) fn cue(&mut self, cue: Cue) {
        if self.cues.len() < MOST_CUES {
            self.cues.push(cue);
        }
    }

    fn sound(&self, name: &str) -> Option<Sound> {
        self.accept(self.level.sound(name)).cloned()
    }

    fn playable(&self, name: &str, playback: &Playback) -> Option<Sound> {
        self.sound(name).filter(|_| self.is_sound(|check| playback.check(check)))
    }

    /// A play as it reaches the listener, if it does. `seed` decides how its pitch strays.
    fn heard(&self, sound: &Sound, playback: &Playback, seed: u64) -> Option<Cue> {
        let (gain, side) = match playback.place {
            Place::Nowhere => (1.0, 0.0),
            Place::Point(point) => self.carry(point, playback.range)?,
            Place::Actor(actor) => self.carry(self.position(actor)?, playback.range)?,
        };
        let stray = f32::from(mix([seed]) as i16) / 32768.0 * playback.vary.max(sound.vary());
        Some(Cue {
            sound: sound.clone(),
            volume: playback.volume * gain,
            pitch: playback.pitch * (1.0 + stray),
            pan: (playback.pan + side).clamp(-1.0, 1.0),
        })
    }

    /// How loud a sound from a point is to whoever the camera follows, and to which side it is seen.
    fn carry(&self, point: Vec2, range: Option<f32>) -> Option<(f32, f32)> {
        let (seen, point) = (self.camera().visible(), self.project(point).0);
        let listener = self.camera().target(1.0).map_or(seen.centre(), |target| target.0);
        let distance = point.distance(listener) / range.unwrap_or(seen.size().x);
        let side = (point.x - seen.centre().x) / (seen.size().x / 2.0);
        (distance < 1.0).then(|| (1.0 - distance * distance, EDGE_PAN * side.clamp(-1.0, 1.0)))
    }
}
