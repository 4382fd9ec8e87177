//! The camera's state, and how it moves from tick to tick.

use glam::{DVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{CameraSpec, Lens, lens::snap, shake::Shake, spec::ZOOM};
use crate::base::{Controls, PicturePoint, Rect, TICK, ViewPoint, button};

/// The seconds that the look-ahead takes to swing about two thirds of the way round.
const LOOK_AHEAD_EASE: f32 = 0.4;
/// The same for zooming in to fit the players. Zooming out cannot wait.
const FIT_EASE: f32 = 0.5;
/// A lag or a step of fewer pixels than this counts as none.
const STILL: f64 = 0.01;

/// What the camera has to work with in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The part of the view that the panels leave.
    pub viewport: Rect,
    /// The part of the picture that it stays inside.
    pub bounds: Rect,
    /// Where the followed actor is, if there is one.
    pub target: Option<PicturePoint>,
    /// The size of the box around the centres of the players, if it follows several.
    pub spread: Vec2,
    /// From there to the point of the actor that is drawn on a whole pixel, such as its corner.
    pub grip: Vec2,
    /// Whether the direction buttons pan it, as they do when there is no player.
    pub steered: bool,
    /// Whether the pointer is over something that takes its clicks, such as a minimap.
    pub pointer_taken: bool,
}

/// Where the camera is at the end of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Pose {
    /// Wider than an actor's position, so that the distance between the two is exact.
    centre: DVec2,
    /// The viewport's corner in the zoomed picture, in whole pixels.
    scroll: DVec2,
    target: Option<Vec2>,
}

/// The camera.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Camera {
    pose: Pose,
    /// The pose a tick ago, unless the camera has cut to this one.
    #[serde(skip)]
    before: Option<Pose>,
    zoom: f64,
    viewport: Rect,
    bounds: Rect,
    grip: Vec2,
    /// The way that the followed actor last moved.
    heading: Vec2,
    /// The look-ahead so far, in view pixels.
    lead: Vec2,
    /// Panned away from the followed actor, until that next moves.
    detached: bool,
    dragging: bool,
    shake: Shake,
}

impl Camera {
    /// The camera at tick 0.
    #[doc(hidden)]
    pub fn new(spec: &CameraSpec, framing: &Framing) -> Self {
        let middle = framing.bounds.centre();
        let start = vec2(spec.x.unwrap_or(middle.x), spec.y.unwrap_or(middle.y));
        let target = framing.target.map(|target| target.0);
        let mut camera = Self {
            pose: Pose { centre: target.unwrap_or(start).as_dvec2(), scroll: DVec2::ZERO, target },
            before: None,
            zoom: spec.first_zoom(),
            viewport: framing.viewport,
            bounds: framing.bounds,
            grip: framing.grip,
            heading: Vec2::ZERO,
            lead: Vec2::ZERO,
            detached: false,
            dragging: false,
            shake: Shake::default(),
        };
        camera.cut();
        camera
    }

    /// Moves on by a tick, after the actors have.
    #[doc(hidden)]
    pub fn update(&mut self, spec: &CameraSpec, framing: &Framing, controls: &Controls) {
        let reframed = (self.viewport, self.bounds) != (framing.viewport, framing.bounds);
        self.before = (!reframed).then_some(self.pose);
        (self.viewport, self.bounds, self.grip) = (framing.viewport, framing.bounds, framing.grip);
        self.shake.advance();

        let target = framing.target.map(|target| target.0);
        let step = target.zip(self.pose.target).map_or(Vec2::ZERO, |(now, before)| now - before);
        self.pose.target = target;
        if f64::from(step.abs().max_element()) > STILL {
            self.detached = false;
            self.heading = step;
        }
        if controls.now.held.is_empty() {
            self.dragging = false;
        } else {
            self.pan(spec, framing, controls);
        }
        match spec.fit {
            Some(_) => self.fit(spec, framing, ease(FIT_EASE)),
            None => self.step_zoom(spec, controls),
        }
        if let Some(target) = self.followed() {
            self.follow(spec, target);
        }
        self.settle();
    }

    /// The visible part of the picture, before shake and snapping to pixels.
    pub fn visible(&self) -> Rect {
        let half = self.half_size();
        Rect { min: (self.pose.centre - half).as_vec2(), max: (self.pose.centre + half).as_vec2() }
    }

    /// The size of [`Self::visible`], without the rounding of its corners.
    pub fn size(&self) -> Vec2 {
        (self.half_size() * 2.0).as_vec2()
    }

    /// View pixels to a picture pixel.
    pub fn zoom(&self) -> f32 {
        self.zoom as f32
    }

    /// The part of the view that shows the world.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The part of the picture that it stays inside.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Zooms about the middle of the viewport, to between 0.05 and 64.
    pub fn set_zoom(&mut self, zoom: f64) {
        self.zoom = zoom.max(*ZOOM.start()).min(*ZOOM.end());
        self.cut();
    }

    /// Cuts to a point. A followed actor gets the camera back when it next moves.
    pub fn centre_on(&mut self, point: PicturePoint) {
        if point.0.is_finite() {
            self.pose.centre = point.0.as_dvec2();
            self.detached = true;
            self.cut();
        }
    }

    /// Cuts to the followed actor, with no smoothing on the way.
    pub(crate) fn jump(&mut self, framing: &Framing) {
        self.pose.target = framing.target.map(|target| target.0);
        self.pose.centre = self.followed().unwrap_or(self.pose.centre);
        self.cut();
    }

    /// Cuts to a followed actor that has teleported, wherever the camera was looking.
    pub(crate) fn rejoin(&mut self, framing: &Framing) {
        (self.detached, self.heading, self.lead) = (false, Vec2::ZERO, Vec2::ZERO);
        self.jump(framing);
    }

    /// Closes a share of the gap to the zoom that has all the players in view.
    pub(crate) fn fit(&mut self, spec: &CameraSpec, framing: &Framing, share: f32) {
        let Some(margin) = spec.fit else { return };
        let room = self.viewport.size() / (framing.spread + 2.0 * margin);
        let wanted = f64::from(room.min_element()).max(spec.min_zoom).min(spec.first_zoom());
        let lag = (wanted - self.zoom) * f64::from(1.0 - share);
        let zoom = if lag > STILL * STILL { wanted - lag } else { wanted };
        if zoom != self.zoom {
            self.zoom = zoom;
            let half = self.half_size();
            self.before.iter_mut().for_each(|pose| pose.scroll = snap((pose.centre - half) * zoom));
            self.settle();
        }
    }

    /// Takes the shake of another camera.
    pub(crate) fn shake_as(&mut self, other: &Self) {
        self.shake = other.shake;
    }

    /// Moves on by a tick in which play stood still.
    pub(crate) fn wait(&mut self) {
        self.shake.advance();
    }

    /// Whether the pointer is dragging the picture.
    pub(crate) fn is_dragging(&self) -> bool {
        self.dragging
    }

    /// Shakes the picture by up to `pixels` of the view, dying away over a time.
    pub fn shake(&mut self, pixels: f32, milliseconds: f32) {
        self.shake.start(pixels, milliseconds);
    }

    /// The point of the picture under a point of the view; none outside the viewport.
    pub fn to_picture(&self, point: ViewPoint) -> Option<PicturePoint> {
        let picture = self.pose.centre + self.off_centre(point) / self.zoom;
        self.viewport.contains(point.0).then(|| PicturePoint(picture.as_vec2()))
    }

    /// Where a point of the picture is in the view, before shake and snapping to pixels.
    pub fn to_view(&self, point: PicturePoint) -> ViewPoint {
        let offset = (point.0.as_dvec2() - self.pose.centre) * self.zoom;
        ViewPoint(self.viewport.centre() + offset.as_vec2())
    }

    /// Whether a camera read from a save holds only numbers that a camera can.
    #[doc(hidden)]
    pub fn is_sound(&self) -> bool {
        let Pose { centre, scroll, target } = self.pose;
        let Self { viewport, bounds, grip, heading, lead, .. } = *self;
        let points = [viewport.min, viewport.max, bounds.min, bounds.max, grip, heading, lead];
        let mut points =
            points.into_iter().chain(target).map(Vec2::as_dvec2).chain([centre, scroll]);
        ZOOM.contains(&self.zoom) && points.all(|point| point.abs().cmplt(DVec2::splat(1e9)).all())
    }

    /// The lens for a frame `blend` of the way from the last tick to this one, from 0 to 1.
    #[doc(hidden)]
    pub fn lens(&self, blend: f32) -> Lens {
        let scroll = match self.before {
            Some(before) if blend < 1.0 => self.scroll_between(&before, blend),
            _ => self.pose.scroll,
        };
        Lens::scrolled(self.viewport, self.shaken(scroll), self.zoom)
    }

    /// Where to draw the followed actor in the same frame, so that it stands still in the view.
    #[doc(hidden)]
    pub fn target(&self, blend: f32) -> Option<PicturePoint> {
        let now = self.pose.target?;
        let before = self.before.and_then(|before| before.target).filter(|_| blend < 1.0);
        Some(PicturePoint(before.map_or(now, |before| before + (now - before) * blend)))
    }

    fn followed(&self) -> Option<DVec2> {
        self.pose.target.filter(|_| !self.detached).map(|target| target.as_dvec2())
    }

    fn half_size(&self) -> DVec2 {
        self.viewport.size().as_dvec2() * 0.5 / self.zoom
    }

    fn off_centre(&self, point: ViewPoint) -> DVec2 {
        point.0.as_dvec2() - self.viewport.centre().as_dvec2()
    }

    fn pan(&mut self, spec: &CameraSpec, framing: &Framing, controls: &Controls) {
        let mut travel = Vec2::ZERO;
        if framing.steered && framing.target.is_none() {
            travel = controls.direction() * (spec.pan_speed * TICK);
        }
        let (now, before) = (controls.now.pointer, controls.before.pointer);
        if controls.pressed(button::CLICK) {
            self.dragging = spec.drag.unwrap_or(framing.target.is_none())
                && !framing.pointer_taken
                && now.is_some_and(|pointer| self.viewport.contains(pointer.0));
        } else if !controls.held(button::CLICK) {
            self.dragging = false;
        } else if let (true, Some(now), Some(before)) = (self.dragging, now, before) {
            travel += before.0 - now.0;
        }
        if travel != Vec2::ZERO && travel.is_finite() {
            self.pose.centre += travel.as_dvec2() / self.zoom;
            self.detached = true;
        }
    }

    fn step_zoom(&mut self, spec: &CameraSpec, controls: &Controls) {
        let presses = |button| f64::from(controls.pressed(button));
        let steps = presses(button::ZOOM_IN) - presses(button::ZOOM_OUT);
        if steps == 0.0 || spec.zoom_step == 0.0 {
            return;
        }
        let zoom = spec.stepped(self.zoom, steps);
        let pointer = controls.now.pointer.filter(|pointer| self.viewport.contains(pointer.0));
        let pivot = match self.followed() {
            Some(target) => (target - self.pose.centre) * self.zoom,
            None => pointer.map_or(DVec2::ZERO, |pointer| self.off_centre(pointer)),
        };
        if zoom != self.zoom {
            self.pose.centre += pivot / self.zoom - pivot / zoom;
            self.zoom = zoom;
            self.before = None;
        }
    }

    fn follow(&mut self, spec: &CameraSpec, target: DVec2) {
        let mut aim = target;
        if spec.look_ahead > 0.0 {
            let wanted = self.heading.normalize_or_zero() * spec.look_ahead;
            self.lead += (wanted - self.lead) * ease(LOOK_AHEAD_EASE);
            aim += self.lead.as_dvec2() / self.zoom;
        }
        let slack = vec2(spec.dead_zone.width, spec.dead_zone.height).as_dvec2() * 0.5 / self.zoom;
        let goal = self.pose.centre.max(aim - slack).min(aim + slack);
        let lag = (self.pose.centre - goal) * f64::from(1.0 - ease(spec.smoothing));
        self.pose.centre =
            goal + DVec2::select(lag.abs().cmplt(DVec2::splat(STILL)), DVec2::ZERO, lag);
        // No setting may lose the actor.
        let half = self.half_size();
        self.pose.centre = self.pose.centre.max(target - half).min(target + half);
    }

    fn cut(&mut self) {
        self.before = None;
        self.settle();
    }

    /// Clamps the camera to its bounds and chooses the whole pixel that it scrolls to.
    fn settle(&mut self) {
        let half = self.half_size();
        let (low, high) = (self.bounds.min.as_dvec2() + half, self.bounds.max.as_dvec2() - half);
        let middle = self.bounds.centre().as_dvec2();
        let centre = self.pose.centre.max(low.min(middle)).min(high.max(middle));
        let clamped = centre.cmpne(self.pose.centre) | low.cmpge(high);
        let anchor = self.followed().map_or(centre, |target| target + self.grip.as_dvec2());
        // The actor's place in the picture and its place in the view are rounded apart. Rounding
        // their difference would make it hop whenever the two fractions carried at different ticks.
        let mut scroll = snap(anchor * self.zoom)
            - snap((anchor - centre) * self.zoom + self.viewport.size().as_dvec2() * 0.5);
        if let Some(before) = self.before {
            // Rounding may never turn the scenery back against the camera's own motion.
            let held = (scroll - before.scroll) * (centre - before.centre);
            scroll = DVec2::select(held.cmpgt(DVec2::ZERO), scroll, before.scroll);
        }
        scroll = DVec2::select(clamped, snap((centre - half) * self.zoom), scroll);
        let (first, last) = self.scroll_limits();
        self.pose.scroll = DVec2::select(first.cmple(last), scroll.max(first).min(last), scroll);
        self.pose.centre = centre;
    }

    fn scroll_limits(&self) -> (DVec2, DVec2) {
        let [min, max] =
            [self.bounds.min, self.bounds.max].map(|edge| snap(edge.as_dvec2() * self.zoom));
        (min, max - self.viewport.size().as_dvec2())
    }

    /// Scrolls in step with the followed actor's own pixels, so that neither runs ahead and back.
    fn scroll_between(&self, before: &Pose, blend: f32) -> DVec2 {
        let mut progress = DVec2::splat(blend.into());
        if let (Some(from), Some(to), Some(now)) =
            (before.target, self.followed(), self.target(blend))
        {
            let [from, to, now] = [from.as_dvec2(), to, now.0.as_dvec2()]
                .map(|point| snap((point + self.grip.as_dvec2()) * self.zoom));
            progress = DVec2::select(from.cmpne(to), (now - from) / (to - from), progress);
        }
        snap(before.scroll + (self.pose.scroll - before.scroll) * progress)
    }

    fn shaken(&self, scroll: DVec2) -> DVec2 {
        let jolt = self.shake.offset();
        let (first, last) = self.scroll_limits();
        if first == last {
            // The world is just the view's size, so it has to show its edge or not shake at all.
            return scroll + jolt;
        }
        // At an edge the jolt goes the other way, so that it is felt and yet shows nothing outside.
        let outside = (scroll + jolt).cmplt(first) | (scroll + jolt).cmpgt(last);
        let turned = DVec2::select(outside, scroll - jolt, scroll + jolt).max(first).min(last);
        DVec2::select(first.cmple(last), turned, scroll + jolt)
    }
}

/// The share of a gap that is closed in one tick, for a time constant in seconds.
fn ease(seconds: f32) -> f32 {
    TICK / (seconds + TICK)
}
