//! Running actions, and the effects that game code can also have directly.

use super::{Entry, Event, Request, World};
use crate::{
    action::{BlastSpec, Condition, Effect, Outcome, PICKUP, RESTART, Target},
    actor::ActorId,
    base::{Name, Vec2, unknown},
    language::Words,
    level::PICKED_UP,
    physics::Physics,
};

/// Who set an action off, and where it stood: the action may remove it, then spawn in its place.
#[derive(Clone, Copy)]
struct Origin {
    actor: ActorId,
    position: Vec2,
}

impl World {
    /// Runs an action, in which `self` means `actor`.
    pub fn run(&mut self, action: &str, actor: ActorId) {
        if self.level.has_action(action) {
            self.run_known(action, actor);
        } else {
            self.note_mistake(unknown("action", action, self.level.action_names()));
        }
    }

    /// Runs an action that was checked when its level was loaded.
    pub(super) fn run_known(&mut self, action: &str, actor: ActorId) {
        self.run_from(action, self.origin(actor));
    }

    fn origin(&self, actor: ActorId) -> Origin {
        let position = self.position(actor).or(self.position(self.who()));
        Origin { actor, position: position.unwrap_or(self.level.area * 0.5) }
    }

    fn run_from(&mut self, action: &str, origin: Origin) {
        let actor = origin.actor;
        self.state.events.push(Event::Action { name: action.into(), actor });
        let level = self.level.clone();
        match (level.actions.0.get(action), action) {
            (Some(effects), _) => self.apply(effects, origin),
            (None, PICKUP) => self.pick_up(actor),
            (None, RESTART) => self.restart(),
            (None, _) => {}
        }
    }

    /// Ends the game, unless it has ended: actors stop, and the screen `won` or `lost` opens if there is one.
    pub fn end(&mut self, outcome: Outcome) {
        if self.state.play.outcome.is_none() {
            self.state.play.outcome = Some(outcome);
            self.halt_actors();
            self.show_if_defined(if outcome == Outcome::Won { "won" } else { "lost" });
        }
    }

    pub(crate) fn run_start_effects(&mut self) {
        self.apply(&self.level.clone().start, self.origin(ActorId::NONE));
    }

    /// Applies an effect that no actor set off.
    pub(super) fn apply_alone(&mut self, effect: &Effect) {
        self.apply_one(effect, self.origin(ActorId::NONE));
    }

    pub(super) fn holds(&self, condition: &Condition) -> bool {
        condition.holds(self.vars(), |slot| self.slot(slot).is_some())
    }

    /// What the name `who` means: a player, unless the game has an actor of that name.
    fn named_who(&self) -> ActorId {
        let is_taken = self.level.cast.has("who") || self.level.spawned_names.contains("who");
        self.find("who").unwrap_or(if is_taken { ActorId::NONE } else { self.who() })
    }

    fn pick_up(&mut self, actor: ActorId) {
        let Some(traits) = self.traits(actor) else { return };
        // The sprite of an LDtk entity is known only by its place in a tileset.
        let is_entity =
            traits.sprite.as_ref().is_some_and(|it| it.contains(':') && it.contains(','));
        let name = self.name(actor).filter(|_| is_entity);
        let kind = name.as_ref().and_then(|name| name.split('#').next()).map(Name::from);
        let sprite = kind.or(traits.sprite.clone());
        self.remove(actor);
        self.add(sprite.as_deref().unwrap_or("items"), 1.0);
        let [named, nameless] = PICKED_UP.map(Words::from);
        self.say(sprite.map_or(nameless, |sprite| named.with("item", Words::from(sprite))));
        self.play("pickup");
    }

    fn blast(&mut self, BlastSpec { radius, tag, speed, run }: &BlastSpec, own: Origin) {
        for actor in self.actors_within(own.position, *radius) {
            // The action may have removed it, in its run on another.
            if let Some(body) = self.body(actor).filter(|_| actor != own.actor)
                && tag.as_ref().is_none_or(|tag| self.has_tag(actor, tag))
            {
                if body.physics == Physics::Dynamic {
                    let push = (body.position - own.position).normalize_or_zero() * *speed;
                    self.push(actor, push);
                }
                run.iter().for_each(|action| self.run_known(action, actor));
            }
        }
    }

    fn apply(&mut self, effects: &[Effect], own: Origin) {
        for effect in effects {
            if self.mistake.get().is_none() {
                self.apply_one(effect, own);
            }
        }
    }

    fn apply_one(&mut self, effect: &Effect, own: Origin) {
        let aim = |world: &Self, target: &Target| match target {
            Target::Own => own.actor,
            Target::Who => world.named_who(),
            Target::Named(name) => world.find(name).unwrap_or_default(),
        };
        match effect {
            Effect::Say(text) => self.say(text),
            Effect::Set(vars) => vars.iter().for_each(|(var, value)| self.set(var, value.clone())),
            Effect::Add(vars) => vars.iter().for_each(|(var, amount)| self.add(var, *amount)),
            Effect::Remove(target) => self.remove(aim(self, target)),
            Effect::Activate(target, active) => {
                self.edit_body(aim(self, target), |body| body.active = *active)
            }
            Effect::Move(target, position) => self.put_at_rest(aim(self, target), *position),
            Effect::Push { target, velocity, away } => {
                let actor = aim(self, target);
                let from =
                    if actor == own.actor { self.position(self.who()) } else { Some(own.position) };
                let way = self.position(actor).zip(from).map_or(Vec2::ZERO, |(to, from)| to - from);
                self.push(actor, *velocity + way.normalize_or_zero() * *away);
            }
            Effect::Freeze(milliseconds) => self.freeze(*milliseconds),
            Effect::Slow(spec) => self.slow(spec.rate, spec.ms),
            Effect::Rumble { player, strength, milliseconds } => {
                let chosen = player.as_ref().map(|player| aim(self, player));
                for player in self.seated().filter(|it| chosen.is_none_or(|chosen| chosen == *it)) {
                    self.rumble(player, *strength, *milliseconds);
                }
            }
            Effect::Online { hosts: true, address } => self.host_online(&self.fill(address)),
            Effect::Online { hosts: false, address } => self.join_online(&self.fill(address)),
            Effect::Offline => self.leave_online(),
            Effect::Join(player) => self.join(aim(self, player)),
            Effect::Leave(player) => self.leave(aim(self, player)),
            Effect::Spawn { prefab, name, position, offset } => {
                if name.as_ref().is_none_or(|name| self.find(name).is_none()) {
                    self.spawn_prefab(
                        prefab,
                        name.as_deref(),
                        position.unwrap_or(own.position) + *offset,
                    );
                }
            }
            Effect::Blast(blast) => self.blast(blast, own),
            Effect::Beep(sound) => self.cue(sound.clone().into()),
            Effect::Display(display) => {
                let actor = display.target().map(|target| aim(self, target));
                self.display(display, actor, own.position)
            }
            Effect::Music(sound, milliseconds) => self.fade_music(sound.as_deref(), *milliseconds),
            Effect::Shake { pixels, milliseconds } => self.shake(*pixels, *milliseconds),
            Effect::Show(screen) => self.show_named(screen),
            Effect::Run(action) => self.run_from(action, own),
            Effect::Open(screen) => self.open_named(screen),
            Effect::Close => self.close_screen(),
            Effect::Options => self.show_options(),
            Effect::Talk(conversation) => self.talk(conversation),
            Effect::Goto { level, at } => {
                self.travel(Request::Goto { level: level.clone(), at: at.clone().map(Entry::On) })
            }
            Effect::Save { slot, caption } => self.save_as(slot, caption.as_deref()),
            Effect::Load(slot) => self.load(slot),
            Effect::Delete(slot) => self.delete_slot(slot),
            Effect::Quit => self.quit(),
            Effect::End(outcome) => self.end(*outcome),
            Effect::If { condition, then, otherwise } => {
                self.apply(if self.holds(condition) { then } else { otherwise }, own);
            }
        }
    }
}
