//! One connection, with a thread each way so that its owner never waits for the peer.
//!
//! A peer whose cable is pulled never hangs up, and would leave a game paused for ever. So an idle
//! side sends empty lines, and silence ends the connection. The socket times that; no run sees it.

use std::io::{self, BufReader, BufWriter, Write as _};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TryRecvError, sync_channel};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::threads::Threads;
use super::{Error, protocol};

/// How long a peer may neither speak nor listen.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
const UNREAD_MESSAGES: usize = 8;
const UNSENT_MESSAGES: usize = 256;

/// A message that is made on the writing thread.
type Deferred<T> = Box<dyn FnOnce() -> T + Send>;

/// Dropping it sends what is queued, then hangs up.
pub(super) struct Wire<In, Out> {
    incoming: Receiver<Result<In, Error>>,
    outgoing: SyncSender<Deferred<Out>>,
    limit: Arc<AtomicUsize>,
    stream: Arc<TcpStream>,
}

impl<In: DeserializeOwned + Send + 'static, Out: Serialize + Send + 'static> Wire<In, Out> {
    /// It takes only short messages until it is told to [trust](Self::trust) the peer.
    pub(crate) fn new(
        stream: TcpStream,
        patience: Duration,
        threads: &mut Threads,
    ) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(patience))?;
        stream.set_write_timeout(Some(patience))?;
        let (stream, limit) =
            (Arc::new(stream), Arc::new(AtomicUsize::new(protocol::GREETING_BYTES)));
        let (arrived, incoming) = sync_channel(UNREAD_MESSAGES);
        let (outgoing, queued) = sync_channel(UNSENT_MESSAGES);

        threads.add_socket(&stream);
        let socket = stream.clone();
        threads.spawn("send", move || {
            // The reader reports the end, whichever side it came from.
            let _ = send_all(&socket, &queued, patience / 10);
            let _ = socket.shutdown(Shutdown::Both);
        })?;
        let (socket, longest) = (stream.clone(), limit.clone());
        threads.spawn("receive", move || {
            let fault = match receive_all(&socket, &arrived, &longest) {
                Err(fault @ Error::Garbled(_)) => fault,
                _ => Error::Closed,
            };
            let _ = arrived.send(Err(fault));
        })?;
        Ok(Self { incoming, outgoing, limit, stream })
    }

    pub(super) fn trust(&self) {
        self.limit.store(protocol::MESSAGE_BYTES, Ordering::SeqCst);
    }

    pub(crate) fn send(&self, message: Out) {
        self.send_made(move || message);
    }

    /// Hangs up on a peer that has fallen too far behind.
    pub(super) fn send_made(&self, make: impl FnOnce() -> Out + Send + 'static) {
        if self.outgoing.try_send(Box::new(make)).is_err() {
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }

    /// The next message, if one has arrived.
    pub(super) fn receive(&self) -> Result<Option<In>, Error> {
        match self.incoming.try_recv() {
            Ok(message) => message.map(Some),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(Error::Closed),
        }
    }
}

fn send_all<Out: Serialize>(
    stream: &TcpStream,
    queued: &Receiver<Deferred<Out>>,
    heartbeat: Duration,
) -> io::Result<()> {
    let mut out = BufWriter::new(stream);
    loop {
        match queued.recv_timeout(heartbeat) {
            Ok(make) => protocol::write(&mut out, &make())?,
            Err(RecvTimeoutError::Timeout) => out.write_all(b"\n")?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        out.flush()?;
    }
}

fn receive_all<In: DeserializeOwned>(
    stream: &TcpStream,
    arrived: &SyncSender<Result<In, Error>>,
    limit: &AtomicUsize,
) -> Result<(), Error> {
    let mut input = BufReader::new(stream);
    loop {
        let line = protocol::read_line(&mut input, || limit.load(Ordering::SeqCst))?;
        if !line.trim_ascii().is_empty() {
            arrived.send(Ok(protocol::parse(&line)?)).map_err(|_| Error::Closed)?;
        }
    }
}
