//! What is the same for all actors that share their traits, worked out once a frame.

use crate::{
    actor::{Fit, Traits},
    base::{Blend, Color, Flip, Snapshot, Sprite, Texture, Vec2},
    world::World,
};

/// How many costumes are kept at once.
const KEPT: usize = 128;

/// One sprite, upright and at its own size, as most of a crowd are drawn.
#[derive(Clone, Copy)]
pub(super) struct Costume<'a> {
    /// Its first frame.
    pub texture: Texture,
    /// The sprite, if it has more.
    pub animation: Option<&'a Sprite>,
    pub flip: Flip,
    pub color: Color,
    pub blend: Blend,
    pub is_roaming: bool,
}

/// The costumes of the traits that were seen lately, each under the address of those.
pub(super) struct Costumes<'a> {
    world: &'a World,
    kept: [(usize, Option<Costume<'a>>); KEPT],
}

impl<'a> Costumes<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, kept: [(0, None); KEPT] }
    }

    /// The costume of some traits, unless it takes more to draw them.
    #[inline(always)]
    pub fn of(&mut self, traits: &Traits, out: &mut Snapshot) -> Option<&Costume<'a>> {
        let address = std::ptr::from_ref(traits).addr();
        let known = &mut self.kept[address / size_of::<Traits>() % KEPT];
        if known.0 != address {
            *known = (address, Costume::of(traits, self.world, out));
        }
        known.1.as_ref()
    }
}

impl<'a> Costume<'a> {
    #[inline(never)]
    fn of(traits: &Traits, world: &'a World, out: &mut Snapshot) -> Option<Self> {
        let Traits { sprite: Some(name), poses: None, picture: None, parallax: None, .. } = traits
        else {
            return None;
        };
        let color = traits.color.unwrap_or(Color::WHITE);
        let is_upright =
            (traits.fit, traits.rotation, traits.scale) == (Fit::Center, 0.0, Vec2::ONE);
        let is_plain =
            |sprite: &Sprite| is_upright && color.alpha() > 0 && sprite.marks().is_none();
        let sprite = world.level.sprites.get(name).filter(|sprite| is_plain(sprite))?;
        Some(Self {
            texture: out.texture(sprite.frame(0)),
            animation: sprite.is_animated().then_some(&**sprite),
            flip: Flip { x: traits.flip_x, y: traits.flip_y, diagonal: false },
            color,
            blend: traits.blend,
            is_roaming: traits.is_roaming(),
        })
    }
}
