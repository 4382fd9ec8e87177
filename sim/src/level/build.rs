//! Checking a level's files and making them into one level.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Landing, Level, backdrop, casting, legends,
    parts::{Imported, Part, Parts},
    scripts,
    words::build_languages,
};
use crate::{
    action::{Actions, Effect, Effects, GotoSpec, PICKUP, RESTART, Setting},
    assets::{Kind, Scope, SpriteSpec},
    base::{
        Checker, Color, Fault, Name, Optional, Sprite, Vec2, button, limits, order, unknown, vec2,
    },
    hud::{Hud, Widget},
    looks::ParticleKinds,
    map::{MapSpec, Minimap, TileMap},
    sound::Sound,
    world::{Cursor, Kept},
};

impl Level {
    /// Builds a level from its own file and then those that it takes in.
    ///
    /// `code_actions` are those that game code handles, or `None` for a plain level. The first step
    /// of each fault's path is the index of its part.
    pub fn build(
        parts: &[Part],
        code_actions: Option<&'static [&'static str]>,
    ) -> Result<Self, Vec<Fault>> {
        let all = parts;
        let mut parts = Parts { all, check: Checker::default() };
        let mut scope = declare(&mut parts, code_actions);
        let view = vec2(
            parts
                .number(["view", "width"], |spec| spec.view.width, 1..=limits::VIEW_SIDE)
                .unwrap_or(640) as f32,
            parts
                .number(["view", "height"], |spec| spec.view.height, 1..=limits::VIEW_SIDE)
                .unwrap_or(480) as f32,
        );
        let seed = all.iter().find_map(|part| part.spec.world.seed).unwrap_or(0);
        let map = build_map(&mut parts, &mut scope, seed);
        let (natural, sides) = (map.as_ref().map_or(view, TileMap::area), 1.0..=limits::WORLD_SIDE);
        let area = vec2(
            parts
                .number(["world", "width"], |spec| spec.world.width, sides.clone())
                .unwrap_or(natural.x),
            parts.number(["world", "height"], |spec| spec.world.height, sides).unwrap_or(natural.y),
        );
        let gravity = parts
            .number(["world", "gravity"], |spec| spec.world.gravity, -1e6..=1e6)
            .unwrap_or(0.0);
        let (background, backdrops) = backdrop::build(&mut parts, &mut scope);
        let camera = parts.first(
            "camera",
            |spec| spec.camera.as_ref(),
            |check, spec, _| {
                spec.check(check);
                spec.clone()
            },
        );
        let hud = build_hud(&mut parts, &mut scope, view);
        let cast = casting::build(&mut parts, &mut scope, map.as_ref(), area);

        let (spawned_names, mut exits) = survey_effects(all);
        let site = all.iter().find_map(|part| part.imported?.site.clone());
        exits.extend(site.iter().flat_map(|site| site.exits().cloned()));
        let actor = |name: &Name| {
            // The levels of a world share their actions, but not their actors.
            let may_exist = code_actions.is_some()
                || site.as_ref().is_some_and(|site| site.has_company)
                || cast.has(name)
                || spawned_names.contains(name);
            let known = || order::sorted(cast.names().chain(&spawned_names));
            may_exist.then_some(()).ok_or_else(|| unknown("actor", name, known()))
        };
        casting::check_names(&mut parts, &cast, &actor);
        let cursor = parts.first(
            "cursor",
            |spec| spec.cursor.as_ref(),
            |check, spec, _| Cursor::build(spec, check, &mut scope),
        );
        let dialogue = scripts::build(&mut parts, &mut scope, code_actions.is_some());
        let fade = parts.number(["world", "fade"], |spec| spec.world.fade, limits::MILLISECONDS);
        let autosave = parts.first(
            "autosave",
            |spec| spec.autosave.clone(),
            |check, slot, _| {
                Kept::check_name(&slot).map(|()| slot).map_err(|cause| check.fault_here(cause)).ok()
            },
        );
        let (actions, start, landings) = build_actions(&mut parts, &scope, &actor);
        parts.first(
            "camera",
            |spec| spec.camera.as_ref(),
            |check, spec, _| {
                check.ok(
                    "follow",
                    spec.follow.as_ref().filter(|name| *name != "player").map_or(Ok(()), &actor),
                );
            },
        );
        let (mut screens, mut buttons) = (BTreeMap::new(), BTreeMap::new());
        parts.each(|check, part| {
            check.entries("screens", &part.spec.screens, |check, name, screen| {
                screen.check(check, &mut scope);
                screens.entry(name.clone()).or_insert_with(|| Arc::new(screen.clone()));
            });
            for (name, keys) in &part.spec.buttons.0 {
                let (_, own) = button::split(name);
                let built_in =
                    button::BUILT_IN.into_iter().find(|known| known.eq_ignore_ascii_case(own));
                let name = [&name[..name.len() - own.len()], built_in.unwrap_or(own)].concat();
                buttons.entry(Name::from(name)).or_insert_with(|| keys.clone());
            }
        });
        let sounds = build_sounds(&mut parts);
        let particles = build_particles(&mut parts, &mut scope);
        let languages = build_languages(&mut parts);
        if !parts.check.is_clean() {
            let faults = parts.check.into_faults().into_iter();
            return Err(faults.map(|fault| legends::blame(fault, all)).collect());
        }

        let (fonts, vars, sprites) = scope.finish();
        let map_spec = all.iter().find_map(|part| part.spec.map.as_ref());
        Ok(Self {
            title: all.iter().find_map(|part| part.spec.title.clone()),
            view,
            area,
            gravity,
            seed,
            sleeping: all.iter().find_map(|part| part.spec.world.sleeping).unwrap_or(true),
            is_persistent: all.iter().find_map(|part| part.spec.world.persistent).unwrap_or(false),
            fade: fade.unwrap_or(0.0),
            autosave: autosave.flatten(),
            profile: all.iter().flat_map(|part| part.spec.profile.0.keys().cloned()).collect(),
            dialogue,
            background,
            backdrops,
            ambient: all.iter().find_map(|part| part.spec.ambient).unwrap_or(Color::WHITE),
            particles,
            camera: camera.unwrap_or_default(),
            minimap: map.as_ref().and_then(|map| fit_minimap(map, &hud)),
            hover: map_spec.map(|spec| spec.hover.clone()).unwrap_or_default(),
            on_click: map_spec.and_then(|spec| spec.on_click.clone()),
            has_ladder_tiles: map.iter().flat_map(TileMap::tiles).any(|tile| tile.ladder),
            cursor,
            map,
            fonts,
            sprite_reach: sprites.values().fold(Vec2::ZERO, |most, sprite| most.max(sprite.size())),
            has_posed_sprites: sprites.values().any(|sprite| sprite.poses().is_some()),
            sprites,
            site,
            sounds,
            cast: Arc::new(cast),
            vars,
            actions,
            start,
            landings,
            screens,
            hud,
            buttons,
            code_actions: code_actions.unwrap_or_default(),
            spawned_names,
            exits,
            languages,
            weight: Default::default(),
        })
    }
}

/// Loads the fonts and sprites, and gathers every name that the rest may refer to.
fn declare<'a>(parts: &mut Parts<'a>, code_actions: Option<&[&str]>) -> Scope<'a> {
    let mut scope = Scope::new(parts.all.iter().map(|part| part.assets).collect());
    scope.declare(
        Kind::Action,
        code_actions.into_iter().flatten().copied().chain([PICKUP, RESTART]),
    );
    scope.declare(Kind::Sound, Sound::BUILT_IN);
    parts.each(|check, Part { spec, assets, imported }| {
        scope.declare(Kind::Action, spec.actions.0.keys().cloned());
        scope.declare(Kind::Particles, spec.particles.0.keys().cloned());
        scope.declare(Kind::Prefab, spec.prefabs.0.keys().cloned());
        scope.declare(Kind::Screen, spec.screens.0.keys().cloned());
        scope.declare(Kind::Sound, spec.sounds.0.keys().cloned());
        for (key, vars) in [("profile", &spec.profile), ("vars", &spec.vars)] {
            check.entries(key, vars, |check, name, value| {
                if check.text(name, &value.to_string()) && !scope.vars.contains(name) {
                    scope.vars.set(name, value.clone());
                }
            });
        }
        let mut ids = BTreeSet::new();
        check.each("fonts", &spec.fonts, |check, font| {
            if !ids.insert(&font.id.0) {
                check.fault("id", format_args!("duplicate font id `{}`", font.id.0));
            }
            scope.fonts.add(font, check, |path| assets.font(path), |path| assets.picture(path));
        });
        check.entries("sprites", &spec.sprites, |check, name, entry| {
            // A sprite that failed still claims its name, so that its users are not reported as well.
            let sprites = SpriteSpec::build(name, entry, check, *assets).or_else(|| {
                Some(vec![(name.clone(), Sprite::clone(&*scope.sprite("crate").ok()?))])
            });
            scope.add_sprites(sprites.unwrap_or_default());
        });
        scope.sprites.extend(imported.iter().flat_map(|imported| imported.sprites.iter().cloned()));
    });
    parts.each(|check, part| {
        check
            .each("fonts", &part.spec.fonts, |check, font| scope.fonts.check_fallbacks(font, check))
    });
    if code_actions.is_some() {
        // Game code may show any sprite of the folder, and cannot load one once the level is running.
        for name in scope.sprite_files() {
            parts.check.under(0, |check| check.ok("sprites", scope.sprite(&name)));
        }
    }
    scope
}

fn build_map(parts: &mut Parts, scope: &mut Scope, seed: u64) -> Option<TileMap> {
    let all = parts.all;
    let imported = all.iter().find_map(|part| part.imported);
    let build = |check: &mut Checker, spec: &MapSpec, _| {
        scope.refer(check, "on_click", Kind::Action, spec.on_click.as_ref());
        let whole = legends::with_shared(spec, all);
        check.entries("legend", &whole.legend, |check, _, tile| {
            let action = tile.as_ref().and_then(|tile| tile.on_click.as_ref());
            scope.refer(check, "on_click", Kind::Action, action);
        });
        let sprites = &mut |name: &str| scope.sprite(name);
        let Some(Imported { map, labels, site, .. }) = imported else {
            return TileMap::build(&whole, seed, check, sprites);
        };
        spec.check_beside_file(labels.is_some(), site.is_some(), check);
        let labels = labels.as_ref().filter(|_| Optional::Ldtk.is_kept())?;
        map.with_legend(
            &whole.legend,
            |key| spec.legend.0.contains_key(key),
            labels,
            check,
            sprites,
        )
    };
    let built = parts.first("map", |spec| spec.map.as_ref(), build).flatten();
    built.or(imported.map(|imported| imported.map.clone()))
}

fn fit_minimap(map: &TileMap, hud: &Hud) -> Option<Minimap> {
    hud.widgets.iter().find_map(|(_, widget)| match widget {
        Widget::Minimap { place, .. } => Some(Minimap::fitted(map, *place)),
        _ => None,
    })
}

fn build_hud(parts: &mut Parts, scope: &mut Scope, view: Vec2) -> Hud {
    let mut hud = Hud::new(view);
    parts.each(|check, part| {
        check.each("panels", &part.spec.panels, |check, spec| hud.add_panel(spec, check, scope))
    });
    parts.first(
        "minimap",
        |spec| spec.minimap.as_ref(),
        |check, spec, _| hud.add_minimap(spec, check, scope),
    );
    parts.each(|check, part| {
        check.each("bars", &part.spec.bars, |check, spec| hud.add_bar(spec, check, scope));
        check.each("icons", &part.spec.icons, |check, spec| hud.add_icons(spec, check, scope));
    });
    parts.each(|check, part| {
        check.each("texts", &part.spec.texts, |check, spec| hud.add_text(spec, check, scope))
    });
    order::sort_by_key(&mut hud.widgets, |(priority, _)| *priority);
    hud.set_log(&Default::default(), &mut parts.check, scope);
    parts.first("log", |spec| spec.log.as_ref(), |check, spec, _| hud.set_log(spec, check, scope));
    hud.popup = parts.all.iter().find_map(|part| part.spec.popup.clone()).unwrap_or_default();
    hud
}

fn build_particles(parts: &mut Parts, scope: &mut Scope) -> ParticleKinds {
    let mut kinds = ParticleKinds::new();
    parts.each(|check, part| {
        check.entries("particles", &part.spec.particles, |check, name, spec| {
            let kind = spec.build(check, scope);
            kinds.entry(name.clone()).or_insert(kind);
        });
    });
    kinds
}

fn build_sounds(parts: &mut Parts) -> BTreeMap<Name, Sound> {
    let mut sounds = BTreeMap::new();
    parts.each(|check, part| {
        check.entries("sounds", &part.spec.sounds, |check, name, spec| {
            if let Some(sound) = spec.build(check, &mut |path| part.assets.clip(path)) {
                sounds.entry(name.clone()).or_insert(sound);
            }
        });
    });
    for name in Sound::BUILT_IN {
        Sound::built_in(name)
            .into_iter()
            .for_each(|sound| _ = sounds.entry(name.into()).or_insert(sound));
    }
    sounds
}

/// The names that effects give to new actors, and the levels that they lead to.
fn survey_effects(parts: &[Part]) -> (BTreeSet<Name>, BTreeSet<Name>) {
    let (mut names, mut exits) = (BTreeSet::new(), BTreeSet::new());
    for Part { spec, assets, .. } in parts {
        for effects in spec.actions.0.values().chain([&spec.start]) {
            Effects::visit(effects, &mut |effect| {
                names.extend(effect.spawn.as_ref().and_then(|spawn| spawn.name.clone()));
                exits.extend(
                    effect.goto.as_ref().and_then(|it| assets.level(&GotoSpec::of(it).level).ok()),
                );
            });
        }
    }
    (names, exits)
}

/// The actions, and the effects that start the level: those of included files first.
fn build_actions(
    parts: &mut Parts,
    scope: &Scope,
    actor: &dyn Fn(&Name) -> Result<(), String>,
) -> (Actions, Vec<Effect>, Vec<Landing>) {
    let (mut actions, mut start) = (Actions::default(), Vec::new());
    let landings = RefCell::new(Vec::new());
    let landing = &|level, at, key| landings.borrow_mut().push(Landing { level, at, key });
    parts.each(|check, part| {
        let setting = Setting { scope, assets: part.assets, actor, landing };
        check.entries("actions", &part.spec.actions, |check, name, effects| {
            let effects = effects.build(check, &setting);
            actions.0.entry(name.clone()).or_insert(effects);
        });
        start.splice(..0, check.under("start", |check| part.spec.start.build(check, &setting)));
    });
    if let Some((name, cause)) = actions.runaway() {
        parts.first(
            "actions",
            |spec| spec.actions.0.get(name),
            |check, _, _| check.fault(name, cause),
        );
    } else if let Err(cause) = actions.check_start(&start) {
        parts.first("start", |spec| spec.start.0.first(), |check, _, _| check.fault_here(cause));
    }
    (actions, start, landings.into_inner())
}
