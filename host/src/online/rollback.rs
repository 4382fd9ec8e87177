//! `ggrs`, which carries the inputs and says when to play ticks again.

use std::{
    cell::Cell,
    rc::Rc,
    time::{Duration, Instant},
};

use cuelight_sim::internal::base::Input;
use ggrs::{
    Config, DesyncDetection, GgrsEvent, GgrsRequest, InputPredictor, Message, NonBlockingSocket,
    P2PSession, PlayerType, SessionBuilder, SessionState,
};

use super::{
    packed::Packed,
    prediction::{MOST_GUESSED, Prediction},
    wire::Wire,
};

pub const IS_BUILT: bool = true;
/// The hashes are compared after every so many ticks.
const HASH_EVERY: u32 = 10;

pub struct Rollback {
    session: P2PSession<Types>,
    seat: usize,
    heard: Rc<Cell<Instant>>,
}

struct Types;

impl Config for Types {
    type Input = Packed;
    type InputPredictor = Self;
    /// A prediction keeps the games itself.
    type State = ();
    type Address = ();
}

impl InputPredictor<Packed> for Types {
    /// What is held stays held, and nothing is typed twice.
    fn predict(last: Packed) -> Packed {
        let held =
            |input| Packed::of(&Input { text: Default::default(), unsaved: None, ..input }).ok();
        last.input().and_then(held).unwrap_or(last)
    }
}

struct Carrier(Wire, Rc<Cell<Instant>>);

impl NonBlockingSocket<()> for Carrier {
    fn send_to(&mut self, message: &Message, (): &()) {
        self.0.socket.send(message, self.0.key, self.0.peer);
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        let mut messages = Vec::new();
        self.0
            .socket
            .receive(|sealed, _| messages.extend(sealed.open(self.0.key).map(|it| ((), it))));
        if !messages.is_empty() {
            self.1.set(Instant::now());
        }
        messages
    }
}

impl Rollback {
    pub fn new(wire: Wire, seat: usize, delay: usize) -> Self {
        let heard = Rc::new(Cell::new(Instant::now()));
        let builder = SessionBuilder::new()
            .with_max_prediction_window(MOST_GUESSED)
            .with_input_delay(delay)
            .with_desync_detection_mode(DesyncDetection::On { interval: HASH_EVERY })
            // Its own clock does not run until both sides are ready, so `silence` is used instead.
            .with_disconnect_timeout(Duration::from_secs(86_400));
        let session = (builder.add_player(PlayerType::Local, seat))
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - seat))
            .and_then(|builder| builder.start_p2p_session(Carrier(wire, heard.clone())));
        Self { session: session.expect("two seats make a session"), seat, heard }
    }

    /// Takes what has arrived, and gives after how many ticks the hashes differ, if they do.
    pub fn poll(&mut self) -> Option<usize> {
        self.session.poll_remote_clients();
        self.session.events().find_map(|event| match event {
            GgrsEvent::DesyncDetected { frame, .. } => Some(frame as usize),
            _ => None,
        })
    }

    /// For how long nothing has come from the other side.
    pub fn silence(&self) -> Duration {
        self.heard.get().elapsed()
    }

    /// How many ticks have been played, once both sides are ready.
    pub fn ticks(&self) -> Option<usize> {
        (self.session.current_state() == SessionState::Running)
            .then(|| self.session.current_frame() as usize)
    }

    pub fn ticks_ahead(&self) -> i32 {
        self.session.frames_ahead()
    }

    /// Mends any wrong guesses and plays a tick if it may. It gives how many ticks are certain.
    pub fn advance(&mut self, own: Packed, prediction: &mut Prediction) -> usize {
        let session = &mut self.session;
        let requests =
            session.add_local_input(self.seat, own).and_then(|()| session.advance_frame());
        for request in requests.expect("both sides are ready") {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let hash = (frame as u32).is_multiple_of(HASH_EVERY).then(|| prediction.hash());
                    cell.save(frame, None, hash.flatten().map(Into::into));
                }
                GgrsRequest::LoadGameState { frame, .. } => prediction.go_back_to(frame as usize),
                GgrsRequest::AdvanceFrame { inputs } => prediction.play([inputs[0].0, inputs[1].0]),
            }
        }
        (session.confirmed_frame() + 1).min(session.current_frame()) as usize
    }
}
