//! A bad network on loopback, between a guest and a host.

use std::{
    net::{SocketAddr, UdpSocket},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use cuelight::prelude::Random;

/// Each way takes from 40 to 60 ms, so packets also pass each other.
const MILLISECONDS: std::ops::RangeInclusive<u64> = 40..=60;
const LOSS: f32 = 0.05;
/// The share of packets that are followed by a damaged copy, a cut one and an oversized one.
const DAMAGE: f32 = 0.05;

/// Passes packets on until it is dropped.
pub struct Relay {
    /// Where the guest is to join.
    pub address: SocketAddr,
    is_over: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// An address on loopback that nothing listens at.
pub fn free_address() -> SocketAddr {
    UdpSocket::bind("127.0.0.1:0").and_then(|socket| socket.local_addr()).unwrap()
}

impl Relay {
    /// One that leads to a host, which it also sends noise to from an address of a stranger's.
    pub fn to(host: SocketAddr) -> Self {
        let [socket, stranger] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        socket.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
        let (address, is_over) = (socket.local_addr().unwrap(), Arc::new(AtomicBool::new(false)));
        let must_end = is_over.clone();
        let relay = move || {
            let (mut random, mut guest, mut buffer) = (Random::new(1), None, vec![0; 65_000]);
            let mut underway = Vec::<(Instant, Vec<u8>, SocketAddr)>::new();
            while !must_end.load(Ordering::Relaxed) {
                if let Ok((length, from)) = socket.recv_from(&mut buffer)
                    && let Some(to) =
                        if from == host { guest } else { guest.replace(from).and(Some(host)) }
                    && !random.chance(LOSS)
                {
                    let due = Instant::now() + Duration::from_millis(random.range(MILLISECONDS));
                    underway.push((due, buffer[..length].to_vec(), to));
                    if random.chance(DAMAGE) {
                        buffer[random.range(0..length)] ^= 1 << random.range(0..8);
                        underway.extend(
                            [length, length / 2, buffer.len()]
                                .map(|it| (due, buffer[..it].to_vec(), to)),
                        );
                        stranger.send_to(&buffer[..length], host).ok();
                    }
                }
                for (_, bytes, to) in underway.extract_if(.., |(due, ..)| *due <= Instant::now()) {
                    socket.send_to(&bytes, to).ok();
                }
            }
        };
        Self { address, is_over, thread: Some(thread::spawn(relay)) }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}
