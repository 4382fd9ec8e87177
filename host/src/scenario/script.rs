//! A scenario, checked and laid out by tick.

use std::{path::Path, sync::Arc};

use cuelight_sim::internal::base::{
    Buttons, Checker, Fault, Input, Over, PLAYERS, Pad, Stick, Table, Vec2, ViewPoint, limits,
};

use super::{
    expectation::{Expectation, Matcher},
    spec::{PadSpec, StepSpec},
};
use crate::{
    engine::Engine,
    error::{Error, Result},
    load::Source,
};

/// Inputs for each tick, and what must be so along the way.
#[derive(Clone)]
pub struct Scenario {
    pub(crate) source: Source,
    pub(crate) steps: Arc<[Step]>,
    end: u64,
    /// Whether it says what the slots and the profile hold as it starts.
    pub(crate) carries_kept: bool,
    /// The input past the end: no button, and the pointer where it was left.
    rest: Input,
}

pub(crate) struct Step {
    /// The tick at which it is over.
    pub end: u64,
    pub input: Input,
    /// The input of its first tick, if that has more.
    first: Option<Box<(u64, Input)>>,
    pub always: Vec<Expectation>,
    pub expect: Vec<Expectation>,
}

impl Step {
    pub fn input_after(&self, tick: u64) -> &Input {
        self.first.as_ref().filter(|first| first.0 == tick).map_or(&self.input, |first| &first.1)
    }
}

impl Scenario {
    pub(crate) fn build(source: Source, specs: Vec<StepSpec>, start: &Engine) -> Result<Self> {
        let (mut check, mut steps) = (Checker::default(), Vec::with_capacity(specs.len()));
        let (mut end, mut pointer) = (start.tick(), start.world().controls().now.pointer);
        check.each("steps", &specs, |check, spec| {
            let pads = spec.pads();
            if spec.ticks.is_none()
                && (pads.iter().any(Option::is_some) || !spec.always.0.is_empty())
            {
                check.fault_here("a step with `hold`, a stick or `always` needs `ticks`");
            }
            let (ticks, begins) = (spec.ticks.unwrap_or(0), end);
            let has_once = spec.text.is_some() || spec.unsaved.is_some() || spec.online.is_some();
            if has_once && ticks == 0 {
                check.fault_here("a step with `text`, `unsaved` or `online` needs `ticks`");
            }
            check.range("along", spec.along.unwrap_or(0.0), 0.0..=1.0);
            if check.range("ticks", ticks, 0..=limits::TICKS - (end - start.tick())) {
                end += ticks;
            }
            pointer =
                spec.pointer.map_or(pointer, |place| place.map(|place| ViewPoint(place.into())));
            spec.pointer
                .into_iter()
                .flatten()
                .flatten()
                .for_each(|at| _ = check.range("pointer", at, limits::COORDINATE));
            let over = spec.over.map(|choice| Over { choice, along: spec.along });
            let mut input = Input { pointer, over, skip: spec.skip, ..Input::default() };
            for (seat, spec) in
                pads.iter().enumerate().filter_map(|(seat, it)| Some((seat, it.as_ref()?)))
            {
                let pad = match seat {
                    0 => spec.build(start, check),
                    _ => check.under(PLAYERS[seat], |check| spec.build_for(seat, start, check)),
                };
                input.set_pad(seat, pad);
            }
            let (text, unsaved) = (spec.text.clone().unwrap_or_default(), spec.unsaved.clone());
            let first = has_once.then(|| {
                Box::new((begins, Input { text, unsaved, online: spec.online, ..input.clone() }))
            });
            let (always, expect) = (
                expectations("always", &spec.always, check),
                expectations("expect", &spec.expect, check),
            );
            steps.push(Step { end, input, first, always, expect });
        });
        Error::all(source.errors(&check.into_faults()))?;
        Ok(Self {
            source,
            steps: steps.into(),
            end,
            carries_kept: false,
            rest: Input { pointer, ..Input::default() },
        })
    }

    /// One that has a recording's inputs, and expects nothing.
    #[cfg(feature = "test")]
    pub(crate) fn replaying(recording: &super::Recording) -> Self {
        let step = |(input, end): &(Input, u64)| Step {
            end: *end,
            input: input.clone(),
            first: None,
            always: Vec::new(),
            expect: Vec::new(),
        };
        Self {
            source: Source::new(Path::new("<recording>"), String::new()),
            steps: recording.runs().iter().map(step).collect(),
            end: recording.end(),
            carries_kept: false,
            rest: Input::default(),
        }
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// The tick at which it ends.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// The input of the tick that follows `tick`.
    pub fn input_after(&self, tick: u64) -> &Input {
        self.steps
            .get(self.steps.partition_point(|step| step.end <= tick))
            .map_or(&self.rest, |step| step.input_after(tick))
    }

    /// Refuses a step that presses a button which the level being played does not have.
    #[cfg(feature = "test")]
    pub(crate) fn check_buttons(&self, step: usize, engine: &Engine) -> Result<()> {
        let (world, input) = (engine.world(), &self.steps[step].input);
        for (seat, player) in PLAYERS.into_iter().enumerate().take(input.others.len() + 1) {
            let before = world.controls_of(world.player_in(seat)).unwrap_or(world.controls());
            let pad = input.pad(seat);
            let mut pressed = pad.held.iter().filter(|name| !before.held(name));
            pressed.try_for_each(|name| world.level().button(name).map(drop)).map_err(|cause| {
                let key = if seat == 0 { "hold" } else { player };
                self.source.error(["steps".into(), step.into(), key.into()], cause)
            })?;
        }
        Ok(())
    }

    /// Refuses each expectation whose path could never have a value, without playing.
    #[doc(hidden)]
    pub fn check_paths(&self, start: &Engine) -> Result<()> {
        let mut faults = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            for (key, expectations) in [("always", &step.always), ("expect", &step.expect)] {
                for Expectation { path, .. } in expectations {
                    if let Err(cause) = start.check_path(path) {
                        let place = ["steps".into(), index.into(), key.into(), path.into()];
                        faults.push(Fault::new(place, format_args!("`{path}`: {cause}")));
                    }
                }
            }
        }
        Error::all(self.source.errors(&faults))
    }
}

impl PadSpec {
    fn build_for(&self, seat: usize, start: &Engine, check: &mut Checker) -> Pad {
        if start.world().seat_of(start.world().player_in(seat)).is_none() && !start.is_open_ended()
        {
            check.fault_here(format_args!("the level has no `{}`", PLAYERS[seat]));
        }
        self.build(start, check)
    }

    fn build(&self, start: &Engine, check: &mut Checker) -> Pad {
        let mut held = Buttons::default();
        check.each("hold", &self.hold, |check, name| match start.world().level().button(name) {
            Ok(name) => held.insert(name),
            Err(_) if start.is_open_ended() => held.insert(name.clone()),
            Err(cause) => check.fault_here(cause),
        });
        let mut stick = |key, axes: Option<[f32; 2]>, least| {
            axes.into_iter().flatten().for_each(|axis| _ = check.range(key, axis, least..=1.0));
            Stick::from(Vec2::from(axes.unwrap_or_default()))
        };
        let (aim, triggers) = (stick("aim", self.aim, -1.0), stick("triggers", self.triggers, 0.0));
        Pad { held, stick: stick("stick", self.stick, -1.0), aim, triggers }
    }
}

fn expectations(
    key: &str,
    table: &Table<serde_json::Value>,
    check: &mut Checker,
) -> Vec<Expectation> {
    let mut all = Vec::new();
    check.entries(key, table, |check, path, value| match Matcher::new(value.clone()) {
        Ok(matcher) => all.push(Expectation { path: path.clone(), matcher }),
        Err(cause) => check.fault_here(cause),
    });
    all
}
