//! What a game knows and asks of playing over a network. The host does all the rest.

use serde::{Deserialize, Serialize};

use super::{Event, World};
use crate::{actor::ActorId, base::Name, camera::Camera};

/// What a game has asked a window to do about playing online.
#[derive(Clone, Debug, PartialEq)]
pub enum Meeting {
    /// Wait for a second player at an address.
    Host(Name),
    /// Play with the host at an address.
    Join(Name),
    /// Go on alone.
    Leave,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Online {
    pub is_on: bool,
    /// What the guest sees, where the two sides look apart.
    pub guest_camera: Option<Box<Camera>>,
    /// Whether the camera is the guest's for now, as in the copy that its window draws.
    #[serde(skip)]
    pub is_guests_view: bool,
    /// What the last tick asked for.
    #[serde(skip)]
    pub wish: Option<Meeting>,
}

impl World {
    /// Asks a window to wait for a second player at an address, such as `0.0.0.0:7777`. The game
    /// stands still until [`Event::Connected`] or [`Event::Disconnected`]. Headless, nothing happens.
    pub fn host_online(&mut self, address: &str) {
        self.state.view.online.wish = Some(Meeting::Host(address.into()));
    }

    /// Asks a window to join the host at an address. If it can, this game gives way to the host's;
    /// if not, [`Event::Disconnected`] follows.
    pub fn join_online(&mut self, address: &str) {
        self.state.view.online.wish = Some(Meeting::Join(address.into()));
    }

    /// Ends play over the network. Each side goes on alone, after [`Event::Disconnected`].
    pub fn leave_online(&mut self) {
        self.state.view.online.wish = Some(Meeting::Leave);
    }

    /// Whether `player2` is played from another machine. Both sides are told the same.
    pub fn is_online(&self) -> bool {
        self.state.view.online.is_on
    }

    /// Takes the host's word that play online has begun or ended.
    pub(super) fn note_connection(&mut self, is_on: bool) {
        let (event, action) = match is_on {
            true => (Event::Connected, "connected"),
            false => (Event::Disconnected, "disconnected"),
        };
        self.state.view.online = Online { is_on, ..Online::default() };
        self.state.events.push(event);
        if self.level.actions.0.contains_key(action) {
            self.run_known(action, ActorId::NONE);
        }
    }

    /// The seat whose player the camera keeps to, where the two sides look apart.
    pub(super) fn own_seat(&self) -> Option<usize> {
        let online = &self.state.view.online;
        (online.is_on && self.level.camera.apart).then_some(online.is_guests_view.into())
    }

    /// Has the guest's camera take the place of the host's, or give it back. Tells whether there is one.
    pub(crate) fn swap_cameras(&mut self) -> bool {
        let (is_apart, view) = (self.own_seat().is_some(), &mut self.state.view);
        if is_apart {
            let other = view.online.guest_camera.get_or_insert_with(|| view.camera.clone().into());
            std::mem::swap(&mut view.camera, other);
            view.camera.shake_as(other);
            view.online.is_guests_view ^= true;
        }
        is_apart
    }
}
