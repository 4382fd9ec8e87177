//! Datagrams, each sealed so that a stranger's or a damaged one is dropped unread.

use std::{
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket},
};

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::{Error, Result};

/// The port of an address that names none.
const USUAL_PORT: u16 = 7777;
/// A longer datagram is cut short, which breaks its seal.
const MOST_BYTES: usize = 32 << 10;
/// A flood is read a part at a time, so that play goes on.
const MOST_AT_ONCE: usize = 1024;

pub struct Socket(UdpSocket);

/// A socket, the one other side that it talks to, and the key that their seals are made with.
pub struct Wire {
    pub socket: Socket,
    pub peer: SocketAddr,
    pub key: u64,
}

/// A datagram whose seal has not been looked at.
pub struct Sealed<'a>(&'a [u8]);

impl Socket {
    pub fn at(address: SocketAddr) -> Result<Self> {
        let open = || UdpSocket::bind(address).and_then(|it| it.set_nonblocking(true).map(|()| it));
        open()
            .map(Self)
            .map_err(|cause| Error::new(format_args!("cannot listen at {address}: {cause}")))
    }

    /// One that can reach a host, and is open to no more of the network than that takes.
    pub fn towards(host: SocketAddr) -> Result<Self> {
        let own: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::at((own, 0).into())
    }

    pub fn address(&self) -> String {
        self.0.local_addr().map_or_else(|cause| cause.to_string(), |address| address.to_string())
    }

    pub fn try_clone(&self) -> Result<Self> {
        self.0.try_clone().map(Self).map_err(Error::new)
    }

    /// A datagram that cannot be sent is one more that is lost.
    pub fn send(&self, message: &impl Serialize, key: u64, to: SocketAddr) {
        let mut bytes = rmp_serde::to_vec(message).expect("a message always encodes");
        bytes.extend(xxh3_64_with_seed(&bytes, key).to_le_bytes());
        self.0.send_to(&bytes, to).ok();
    }

    /// Visits the datagrams that have arrived.
    pub fn receive(&self, mut visit: impl FnMut(Sealed, SocketAddr)) {
        let mut buffer = [0; MOST_BYTES];
        for _ in 0..MOST_AT_ONCE {
            match self.0.recv_from(&mut buffer) {
                Ok((length, from)) => visit(Sealed(&buffer[..length]), from),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows tells here of an oversized datagram, and of a port that was closed.
                Err(_) => {}
            }
        }
    }
}

impl Sealed<'_> {
    /// Its message, if it was sealed with this key.
    pub fn open<T: DeserializeOwned>(&self, key: u64) -> Option<T> {
        rmp_serde::from_slice(self.body(key)?).ok()
    }

    pub fn is_sealed_with(&self, key: u64) -> bool {
        self.body(key).is_some()
    }

    fn body(&self, key: u64) -> Option<&[u8]> {
        let (body, seal) = self.0.split_last_chunk()?;
        (xxh3_64_with_seed(body, key) == u64::from_le_bytes(*seal)).then_some(body)
    }
}

/// The address that a player means. Of a name that has both kinds, it is the IPv4 one.
pub fn resolve(text: &str) -> Result<SocketAddr> {
    let text = text.trim();
    let has_port = text.contains(':') && text.parse::<IpAddr>().is_err();
    let found = match has_port {
        true => text.to_socket_addrs(),
        false if text.bytes().all(|byte| byte.is_ascii_digit()) => Ok(Vec::new().into_iter()),
        false => (text, USUAL_PORT).to_socket_addrs(),
    };
    let found = found.ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| {
        Error::new(format_args!(
            "`{text}` is no address and port, such as 192.168.1.20:{USUAL_PORT}"
        ))
    })
}
