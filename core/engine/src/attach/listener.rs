//! Listens for editors, and decides who is let in.

use std::collections::VecDeque;
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use super::Error;
use super::protocol::{FromGame, ToGame, VERSION};
use super::threads::Threads;
use super::wire::Wire;

/// Peers that have yet to say hello. The oldest makes room, so idlers lock nobody out.
const MOST_WAITING: usize = 4;

pub(super) type Peer = Wire<ToGame, FromGame>;

pub(super) struct Listener {
    listener: TcpListener,
    token: Option<String>,
    waiting: VecDeque<Peer>,
}

impl Listener {
    pub(crate) fn open(address: SocketAddr, token: Option<&str>) -> Result<Self, Error> {
        let token = token_for(address, token)?.map(str::to_owned);
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, token, waiting: VecDeque::new() })
    }

    pub(crate) fn address(&self) -> Result<SocketAddr, Error> {
        Ok(self.listener.local_addr()?)
    }

    /// A peer that has just been let in.
    pub(crate) fn admit(&mut self, patience: Duration, threads: &mut Threads) -> Option<Peer> {
        let mut admitted = None;
        for peer in std::mem::take(&mut self.waiting) {
            match peer.receive() {
                Ok(None) => self.waiting.push_back(peer),
                Ok(Some(ToGame::Hello { version, token })) => {
                    match self.objection(version, token.as_deref()) {
                        Some(objection) => peer.send(FromGame::Refused(objection)),
                        None => admitted = Some(peer),
                    }
                }
                Ok(Some(_)) | Err(_) => {}
            }
        }
        if let Ok((stream, _)) = self.listener.accept() {
            self.waiting.extend(Wire::new(stream, patience, threads));
            if self.waiting.len() > MOST_WAITING {
                self.waiting.pop_front();
            }
        }
        admitted.inspect(Wire::trust)
    }

    fn objection(&self, version: u32, token: Option<&str>) -> Option<String> {
        match (&self.token, token) {
            _ if version != VERSION => Some(format!(
                "the game speaks version {VERSION} of the protocol, and the editor version {version}"
            )),
            (Some(_), None) => Some("the game asks for a token".to_owned()),
            (Some(ours), Some(theirs)) if !is_same(ours, theirs) => {
                Some("the token is wrong".to_owned())
            }
            _ => None,
        }
    }
}

/// The token to ask for. A blank one is none, as when a variable that should hold it is not set.
pub(super) fn token_for(address: SocketAddr, token: Option<&str>) -> Result<Option<&str>, Error> {
    match token.filter(|token| !token.trim().is_empty()) {
        None if !address.ip().to_canonical().is_loopback() => Err(Error::NeedsToken(address)),
        token => Ok(token),
    }
}

/// Looks at every byte, so that the time taken does not tell how much of a guess was right.
fn is_same(ours: &str, theirs: &str) -> bool {
    let differences = ours.bytes().zip(theirs.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
    differences == 0 && ours.len() == theirs.len()
}
