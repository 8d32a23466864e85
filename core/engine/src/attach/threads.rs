//! Keeps hold of a link's threads, so that none outlives it.

use std::io;
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Weak};
use std::thread::{Builder, JoinHandle};

#[derive(Default)]
pub(crate) struct Threads {
    handles: Vec<JoinHandle<()>>,
    /// On which some of them may be waiting.
    sockets: Vec<Weak<TcpStream>>,
}

impl Threads {
    pub(crate) fn spawn(
        &mut self,
        name: &str,
        work: impl FnOnce() + Send + 'static,
    ) -> io::Result<()> {
        self.handles.extract_if(.., |it| it.is_finished()).for_each(|it| drop(it.join()));
        self.handles.push(Builder::new().name(format!("greenroom {name}")).spawn(work)?);
        Ok(())
    }

    pub(super) fn add_socket(&mut self, socket: &Arc<TcpStream>) {
        self.sockets.retain(|it| it.strong_count() > 0);
        self.sockets.push(Arc::downgrade(socket));
    }

    /// Hangs up and waits for them all. Their channels must have been dropped.
    pub(crate) fn join(&mut self) {
        for socket in self.sockets.drain(..).filter_map(|it| it.upgrade()) {
            let _ = socket.shutdown(Shutdown::Both);
        }
        self.handles.drain(..).for_each(|it| drop(it.join()));
    }
}
