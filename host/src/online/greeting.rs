//! How two sides meet. The guest fetches the host's manifest and state, a piece at a time, and then
//! either refuses them or starts to play. Until then the host remembers nothing of who has asked.

use std::{
    collections::VecDeque,
    hash::{BuildHasher, RandomState},
    net::SocketAddr,
    path::Path,
    time::{Duration, Instant},
};

use cuelight_sim::internal::{save::Bytes, world::Meeting};
use serde::{Deserialize, Serialize};

use super::{
    News,
    manifest::Manifest,
    wire::{Socket, Wire, resolve},
};
use crate::{
    app::Opened,
    engine::Engine,
    error::{Error, Result},
};

/// What a first word is sealed with, before there is a key.
const HELLO_KEY: u64 = u64::from_le_bytes(*b"CUELIGHT");
/// With its seal and headers, a piece fits any link without being split.
const PIECE_BYTES: usize = 1100;
const PIECES_AT_ONCE: usize = 64;
const MOST_OFFER_BYTES: usize = 64 << 20;
const ASK_AGAIN: Duration = Duration::from_millis(200);
/// How long a guest waits for an answer, and a host that has a tick to stop at for a guest.
const GUEST_PATIENCE: Duration = Duration::from_secs(10);
const HOST_PATIENCE: Duration = Duration::from_secs(60);
/// How long such a host waits for another guest after a mismatch.
const SECOND_CHANCE: Duration = Duration::from_secs(3);

#[derive(Serialize, Deserialize)]
enum Greeting {
    /// With what to seal the welcome with.
    Hello(u64),
    /// The key is one of the guest's address, so nobody can have pieces sent to another.
    Welcome {
        key: u64,
        pieces: usize,
    },
    Want(Vec<usize>),
    Piece(usize, Bytes),
    Refusal(String),
}

#[derive(Serialize, Deserialize)]
struct Offer {
    manifest: Manifest,
    save: Bytes,
}

pub struct Lobby {
    socket: Socket,
    secret: RandomState,
    side: Side,
    /// When to give up, and why.
    deadline: Option<(Instant, String)>,
}

enum Side {
    Host { offer: Vec<u8>, start: Box<Engine> },
    Guest(Guest),
}

struct Guest {
    host: SocketAddr,
    manifest: Manifest,
    key: Option<u64>,
    pieces: Vec<Option<Bytes>>,
    /// When it last asked, and how many answers are still to come.
    asked: Option<(Instant, usize)>,
}

impl Lobby {
    pub fn open(meeting: &Meeting, game: &Opened, has_stop: bool) -> Result<Self> {
        let (manifest, engine) = (Manifest::of(game), &game.engine);
        let (socket, side, patience) = match meeting {
            Meeting::Host(address) => {
                let save = engine.to_save()?;
                // A recording begins at tick 0, or from a save.
                let start = if engine.tick() == 0 {
                    engine.clone()
                } else {
                    engine.resumed(&save, Path::new("<save>"))?
                };
                let offer = rmp_serde::to_vec_named(&Offer { manifest, save: save.into() })
                    .map_err(Error::new)?;
                if offer.len() > MOST_OFFER_BYTES {
                    return Err(engine.error(format_args!(
                        "its state is over the limit of {} MiB for playing online",
                        MOST_OFFER_BYTES >> 20
                    )));
                }
                let socket = Socket::at(resolve(address)?)?;
                let patience = has_stop
                    .then(|| (HOST_PATIENCE, format!("nobody has joined at {}", socket.address())));
                (socket, Side::Host { offer, start: start.into() }, patience)
            }
            Meeting::Join(address) => {
                let host = resolve(address)?;
                let guest = Guest { host, manifest, key: None, pieces: Vec::new(), asked: None };
                (
                    Socket::towards(host)?,
                    Side::Guest(guest),
                    Some((GUEST_PATIENCE, format!("no host answers at {host}"))),
                )
            }
            Meeting::Leave => return Err(Error::new("there is nobody to leave")),
        };
        let deadline = patience.map(|(patience, cause)| (Instant::now() + patience, cause));
        Ok(Self { socket, secret: RandomState::new(), side, deadline })
    }

    pub fn seat(&self) -> usize {
        usize::from(matches!(self.side, Side::Guest(_)))
    }

    pub fn status(&self) -> String {
        match &self.side {
            Side::Host { .. } => {
                format!("Waiting for a second player at {}", self.socket.address())
            }
            Side::Guest(guest) => format!("Joining {}", guest.host),
        }
    }

    /// Goes on with the greeting. Once it is over, it gives the way to the other side and the game
    /// that both start from.
    pub fn poll(
        &mut self,
        game: &Engine,
        news: &mut VecDeque<News>,
    ) -> Result<Option<(Wire, Engine)>> {
        let met = if self.seat() == 0 { self.receive_guests(news) } else { self.ask_host(game)? };
        if let Some((peer, key, start)) = met {
            return Ok(Some((Wire { socket: self.socket.try_clone()?, peer, key }, start)));
        }
        let passed = self.deadline.as_ref().filter(|(time, _)| *time < Instant::now());
        passed.map_or(Ok(None), |(_, cause)| Err(Error::new(cause)))
    }

    fn receive_guests(&mut self, news: &mut VecDeque<News>) -> Option<(SocketAddr, u64, Engine)> {
        let Self { socket, secret, side: Side::Host { offer, start }, deadline } = self else {
            return None;
        };
        let (mut met, mut refusal) = (None, None);
        socket.receive(|sealed, from| {
            let key = secret.hash_one(from);
            match sealed
                .open(HELLO_KEY)
                .filter(|it| matches!(it, Greeting::Hello(_)))
                .or_else(|| sealed.open(key))
            {
                Some(Greeting::Hello(theirs)) => socket.send(
                    &Greeting::Welcome { key, pieces: offer.len().div_ceil(PIECE_BYTES) },
                    theirs,
                    from,
                ),
                Some(Greeting::Want(wanted)) => {
                    for index in wanted.into_iter().take(PIECES_AT_ONCE) {
                        let piece = offer.chunks(PIECE_BYTES).nth(index).unwrap_or_default();
                        socket.send(&Greeting::Piece(index, piece.to_vec().into()), key, from);
                    }
                }
                Some(Greeting::Refusal(cause)) => refusal = Some(plain(&cause)),
                _ if sealed.is_sealed_with(for_play(key)) => met = met.or(Some((from, key))),
                _ => {}
            }
        });
        if let Some(cause) = refusal {
            let cause = format!("a guest cannot play: {cause}");
            deadline
                .iter_mut()
                .for_each(|it| *it = (it.0.min(Instant::now() + SECOND_CHANCE), cause.clone()));
            news.push_back(News::Notice(cause));
        }
        met.map(|(guest, key)| (guest, for_play(key), (**start).clone()))
    }

    fn ask_host(&mut self, game: &Engine) -> Result<Option<(SocketAddr, u64, Engine)>> {
        let Self { socket, secret, side: Side::Guest(guest), deadline } = self else {
            return Ok(None);
        };
        let own_key = secret.hash_one(guest.host);
        socket.receive(|sealed, _| {
            if sealed.open(guest.key.unwrap_or(own_key)).is_some_and(|word| guest.take(word)) {
                deadline.iter_mut().for_each(|it| it.0 = Instant::now() + GUEST_PATIENCE);
            }
        });
        let is_due = guest.asked.is_none_or(|(time, left)| left == 0 || time.elapsed() > ASK_AGAIN);
        let missing = (0..guest.pieces.len()).filter(|index| guest.pieces[*index].is_none());
        match (guest.key, Vec::from_iter(missing.take(PIECES_AT_ONCE))) {
            (Some(key), wanted) if wanted.is_empty() => {
                let start = guest.accept(game).map_err(|cause| {
                    (0..8).for_each(|_| {
                        socket.send(&Greeting::Refusal(cause.clone()), key, guest.host)
                    });
                    Error::new(format_args!("cannot join {}: {}", guest.host, plain(&cause)))
                })?;
                return Ok(Some((guest.host, for_play(key), start)));
            }
            _ if !is_due => {}
            (Some(key), wanted) => {
                guest.asked = Some((Instant::now(), wanted.len()));
                socket.send(&Greeting::Want(wanted), key, guest.host);
            }
            (None, _) => {
                guest.asked = Some((Instant::now(), 1));
                socket.send(&Greeting::Hello(own_key), HELLO_KEY, guest.host);
            }
        }
        Ok(None)
    }
}

impl Guest {
    /// Whether that was an answer that it lacked.
    fn take(&mut self, word: Greeting) -> bool {
        match word {
            Greeting::Welcome { key, pieces }
                if self.key.is_none() && pieces <= MOST_OFFER_BYTES.div_ceil(PIECE_BYTES) =>
            {
                (self.key, self.pieces) = (Some(key), vec![None; pieces]);
            }
            Greeting::Piece(index, bytes) if bytes.len() <= PIECE_BYTES => {
                match self.pieces.get_mut(index) {
                    Some(place @ None) => *place = Some(bytes),
                    _ => return false,
                }
            }
            _ => return false,
        }
        self.asked.iter_mut().for_each(|(_, left)| *left = left.saturating_sub(1));
        true
    }

    /// The host's game, if this side can play it.
    fn accept(&self, own: &Engine) -> Result<Engine, String> {
        let bytes =
            Vec::from_iter(self.pieces.iter().flatten().flat_map(|piece| piece.iter().copied()));
        let Offer { manifest, save } = rmp_serde::from_slice(&bytes)
            .map_err(|_| "the host has another version of Cuelight")?;
        self.manifest.difference(&manifest, own).map_or(Ok(()), Err)?;
        // With the game that it has already, its recording needs no save beside it.
        if own.tick() == 0 && own.to_save().is_ok_and(|bytes| bytes == *save) {
            return Ok(own.clone());
        }
        let mut start =
            own.resumed(&save, Path::new("the host's game")).map_err(|error| error.to_string())?;
        start.sim_mut().take_language_of(own.sim());
        Ok(start)
    }
}

/// Another's words, made fit for a terminal.
fn plain(words: &str) -> String {
    words.chars().filter(|it| !it.is_control()).take(300).collect()
}

/// Play has a key of its own, so that a late word of the greeting is not taken for one of its.
fn for_play(key: u64) -> u64 {
    !key
}
