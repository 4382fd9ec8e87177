//! The HUD, checked and put in its place.

use std::{collections::BTreeSet, sync::Arc};

use super::spec::{BarSpec, IconsSpec, LogSpec, MinimapSpec, PanelSpec, PopupSpec, Side, TextSpec};
use crate::{
    assets::{Kind, Scope},
    base::{Checker, Color, Name, Rect, Sprite, Vec2, limits, vec2},
    text::TextStyle,
    vars::{Template, Value, Vars},
};

#[derive(Debug)]
pub(crate) struct Hud {
    /// What the panels leave of the view.
    pub viewport: Rect,
    pub panels: Vec<Panel>,
    /// With their priorities, in the order drawn.
    pub widgets: Vec<(i32, Widget)>,
    pub log: LogView,
    pub popup: PopupSpec,
    text_names: BTreeSet<Name>,
}

#[derive(Debug)]
pub(crate) struct Panel {
    pub name: Name,
    pub place: Rect,
    pub color: Color,
    pub border: Option<(Rect, Color)>,
}

#[derive(Debug)]
pub(crate) enum Widget {
    Label(Label),
    Bar { place: Rect, value: Amount, max: Amount, color: Color, background: Color },
    Icons { corner: Vec2, sprite: Arc<Sprite>, count: Amount, max: Option<Amount>, spacing: f32 },
    Minimap { place: Rect, tint: Color },
}

#[derive(Debug)]
pub(crate) struct Label {
    pub name: Name,
    pub position: Vec2,
    pub in_world: bool,
    pub template: Template,
    pub style: TextStyle,
}

/// A fixed number, or the name of a var.
#[derive(Debug)]
pub(crate) struct Amount(Value);

#[derive(Debug)]
pub(crate) struct LogView {
    /// Where its rows may go.
    pub place: Rect,
    pub in_panel: bool,
    pub most_rows: usize,
    pub style: TextStyle,
}

impl Amount {
    pub fn of(&self, vars: &Vars) -> f64 {
        match &self.0 {
            Value::Number(number) => *number,
            Value::Text(var) => vars.get(var).number(),
        }
    }
}

impl Hud {
    pub fn new(view: Vec2) -> Self {
        let viewport = Rect::new(Vec2::ZERO, view);
        let log = LogView::new(&LogSpec::default(), viewport);
        let (panels, widgets, popup, text_names) = Default::default();
        Self { viewport, panels, widgets, log, popup, text_names }
    }

    pub fn panel(&self, name: &str) -> Option<Rect> {
        self.panels.iter().find(|panel| panel.name == name).map(|panel| panel.place)
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.widgets.iter().filter_map(|(_, widget)| match widget {
            Widget::Label(label) => Some(label),
            _ => None,
        })
    }

    pub fn add_panel(&mut self, spec: &PanelSpec, check: &mut Checker, scope: &mut Scope) {
        scope.declare(Kind::Panel, [spec.name.clone()]);
        if self.panel(&spec.name).is_some() {
            check.fault("name", format_args!("duplicate name `{}`", spec.name));
        }
        let axis = usize::from(matches!(spec.side, Side::Top | Side::Bottom));
        if !check.range("size", spec.size, 1..=self.viewport.size()[axis] as u32 - 1) {
            return;
        }
        let (mut place, size) = (self.viewport, spec.size as f32);
        let mut line = place;
        if matches!(spec.side, Side::Left | Side::Top) {
            self.viewport.min[axis] += size;
            place.max[axis] = self.viewport.min[axis];
            (line.min[axis], line.max[axis]) = (place.max[axis] - 1.0, place.max[axis]);
        } else {
            self.viewport.max[axis] -= size;
            place.min[axis] = self.viewport.max[axis];
            (line.min[axis], line.max[axis]) = (place.min[axis], place.min[axis] + 1.0);
        }
        let (name, color) = (spec.name.clone(), spec.color.unwrap_or(Color::rgb(0x0d0f17)));
        self.panels.push(Panel {
            name,
            place,
            color,
            border: spec.border.map(|color| (line, color)),
        });
    }

    pub fn add_text(&mut self, spec: &TextSpec, check: &mut Checker, scope: &Scope) {
        let name =
            spec.name.clone().unwrap_or_else(|| format!("#{}", self.text_names.len()).into());
        if !self.text_names.insert(name.clone()) {
            check.fault("name", format_args!("duplicate name `{name}`"));
        }
        if spec.world && spec.panel.is_some() {
            check.fault("panel", "a text in the `world` cannot be in a `panel`");
        }
        let position = self.locate(spec.x, spec.y, spec.panel.as_ref(), check, scope);
        let style = spec.style(check, scope);
        if let Some(template) = spec.template(check, &scope.vars) {
            let label = Label { name, position, in_world: spec.world, template, style };
            self.widgets.push((spec.priority, Widget::Label(label)));
        }
    }

    pub fn add_bar(&mut self, spec: &BarSpec, check: &mut Checker, scope: &Scope) {
        let corner = self.locate(spec.x, spec.y, spec.panel.as_ref(), check, scope);
        let bar = Widget::Bar {
            place: sized(corner, spec.width, spec.height, check),
            value: Amount(spec.var.clone().into()),
            max: Amount(spec.max.clone()),
            color: spec.color.unwrap_or(Color::rgb(0xd9434e)),
            background: spec.background.unwrap_or(Color::BLACK.faded(0.6)),
        };
        self.widgets.push((spec.priority, bar));
    }

    pub fn add_icons(&mut self, spec: &IconsSpec, check: &mut Checker, scope: &mut Scope) {
        let corner = self.locate(spec.x, spec.y, spec.panel.as_ref(), check, scope);
        let Some(sprite) = check.ok("sprite", scope.sprite(&spec.sprite)) else { return };
        let spacing = spec.spacing.unwrap_or(sprite.size().x);
        check.range("spacing", spacing, limits::COORDINATE);
        let count = Amount(spec.var.clone().map_or(Value::Number(1.0), Value::Text));
        let max = spec.max.clone().map(Amount);
        self.widgets.push((spec.priority, Widget::Icons { corner, sprite, count, max, spacing }));
    }

    pub fn add_minimap(&mut self, spec: &MinimapSpec, check: &mut Checker, scope: &Scope) {
        let corner = self.locate(spec.x, spec.y, spec.panel.as_ref(), check, scope);
        let place = sized(corner, spec.width, spec.height, check);
        let tint = spec.tint.unwrap_or(Color::BLACK.faded(0.5));
        self.widgets.push((spec.priority, Widget::Minimap { place, tint }));
    }

    pub fn set_log(&mut self, spec: &LogSpec, check: &mut Checker, scope: &Scope) {
        self.locate(
            spec.x.unwrap_or(0.0),
            spec.y.unwrap_or(0.0),
            spec.panel.as_ref(),
            check,
            scope,
        );
        scope.refer_to_font(check, "font", spec.font.as_ref());
        check.range("lines", spec.lines.unwrap_or(0), 0..=limits::VIEW_SIDE);
        let panel = spec.panel.as_ref().and_then(|name| self.panel(name));
        self.log = LogView::new(spec, panel.unwrap_or(self.viewport));
    }

    fn locate(
        &self,
        x: f32,
        y: f32,
        panel: Option<&Name>,
        check: &mut Checker,
        scope: &Scope,
    ) -> Vec2 {
        check.position(x, y);
        scope.refer(check, "panel", Kind::Panel, panel);
        vec2(x, y) + panel.and_then(|name| self.panel(name)).map_or(Vec2::ZERO, |place| place.min)
    }
}

fn sized(corner: Vec2, width: f32, height: f32, check: &mut Checker) -> Rect {
    check.range("width", width, 1.0..=limits::VIEW_SIDE as f32);
    check.range("height", height, 1.0..=limits::VIEW_SIDE as f32);
    Rect::new(corner.round(), vec2(width, height).round())
}

impl LogView {
    fn new(spec: &LogSpec, within: Rect) -> Self {
        let in_panel = spec.panel.is_some();
        let margin =
            vec2(spec.x.unwrap_or(4.0), spec.y.unwrap_or(if in_panel { 0.0 } else { 4.0 }));
        let mut place = within.grown(-margin);
        if in_panel {
            place.max.y = within.max.y;
        }
        let style = TextStyle {
            font: spec.font.clone(),
            color: spec.color.unwrap_or(Color::WHITE),
            outline: (!in_panel).then_some(Color::BLACK),
            wrap: Some(place.size().x),
            ..TextStyle::default()
        };
        let most_rows = spec.lines.unwrap_or(if in_panel { u32::MAX } else { 4 }) as usize;
        Self { place, in_panel, most_rows, style }
    }
}

impl TextSpec {
    fn style(&self, check: &mut Checker, scope: &Scope) -> TextStyle {
        let Self { outline, anchor, align, wrap, .. } = *self;
        let (scale, color) = (self.scale.unwrap_or(1.0), self.color.unwrap_or(Color::WHITE));
        scope.refer_to_font(check, "font", self.font.as_ref());
        check.range("scale", scale, limits::TEXT_SCALE);
        check.range("wrap", wrap.unwrap_or(1.0), 1.0..=limits::WORLD_SIDE);
        TextStyle { font: self.font.clone(), scale, color, outline, anchor, align, wrap }
    }

    fn template(&self, check: &mut Checker, vars: &Vars) -> Option<Template> {
        let (key, source, template) = match (&self.text, &self.template, &self.format, &self.var) {
            (Some(text), None, None, None) => ("text", text.as_str(), Ok(Template::literal(text))),
            (None, Some(text), None, None) => ("template", text.as_str(), Template::braces(text)),
            (None, None, format, Some(var)) => {
                let format = format.as_deref().unwrap_or("%s");
                ("format", format, Template::printf(format, var))
            }
            (None, None, Some(format), None) => {
                ("format", "", Err(format!("the format `{format}` needs a `var`")))
            }
            _ => {
                check.fault_here("a text takes one of `text`, `template`, and `format` with `var`");
                return None;
            }
        };
        check.text(key, source);
        let template = check.ok(key, template)?;
        for (var, _) in template.vars().filter(|(_, as_number)| *as_number) {
            if let Value::Text(text) = vars.get(var) {
                let cause =
                    format_args!("`{source}` shows a number, but `{var}` is the string `{text}`");
                check.fault(key, cause);
            }
        }
        Some(template)
    }
}
