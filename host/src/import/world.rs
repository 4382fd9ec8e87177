//! Levels that lie side by side, and of which one is played at a time.

use cuelight_sim::internal::{
    base::{Name, Rect, Vec2, unknown},
    level::Site,
};

use super::{Context, Drawing};
use crate::error::Result;

/// Where one level lies.
pub(crate) struct Plot {
    pub name: Name,
    pub area: Rect,
    /// Only levels of one plane touch.
    pub plane: (usize, i32),
}

/// A file that holds or lists levels.
pub(crate) trait World {
    /// Its levels, of which there is one at least.
    fn plots(&self) -> &[Plot];

    /// The level at an index.
    fn draw(&self, index: usize, context: Context) -> Result<Drawing>;

    /// The index of the level of a name, or of the first.
    fn find(&self, name: Option<&Name>) -> Result<usize, String> {
        let names = || self.plots().iter().map(|plot| &plot.name);
        let Some(name) = name else { return Ok(0) };
        (names().position(|known| known == name))
            .or_else(|| names().position(|known| known.eq_ignore_ascii_case(name)))
            .ok_or_else(|| unknown("level", name, names()))
    }

    /// The level at an index among its neighbours. Without a player, it has that of the level `home`.
    fn level(&self, index: usize, home: usize, context: Context) -> Result<Drawing> {
        let mut drawing = self.draw(index, context)?;
        if index != home && drawing.spec.player.is_none() && !context.vocabulary.playerless {
            let Drawing { spec, imported, .. } = self.draw(home, context)?;
            drawing.spec.player = spec.player;
            if let Some(Some(player)) = &mut drawing.spec.player {
                (player.x, player.y) = (None, None);
                let is_worn = |(name, _): &(Name, _)| Some(name) == player.sprite.as_ref();
                drawing.imported.sprites.extend(imported.sprites.into_iter().find(is_worn));
            }
        }
        let (plots, own) = (self.plots(), &self.plots()[index]);
        let touches = |other: &&Plot| {
            other.plane == own.plane
                && other.name != own.name
                && other.area.overlaps(&own.area.grown(Vec2::ONE))
        };
        let neighbour = |other: &Plot| {
            (context.path_to(other), Rect::new(other.area.min - own.area.min, other.area.size()))
        };
        let has_company = plots.len() > 1;
        drawing.spec.world.persistent = has_company.then_some(true);
        drawing.imported.site = Some(Site {
            name: own.name.clone(),
            has_company,
            neighbours: plots.iter().filter(touches).map(neighbour).collect(),
            ..drawing.imported.site.unwrap_or_default()
        });
        Ok(drawing)
    }
}

impl Context<'_> {
    /// The path by which game code goes to a level of the world.
    pub fn path_to(&self, level: &Plot) -> Name {
        format!("{}#{}", self.own_path, level.name).into()
    }
}
