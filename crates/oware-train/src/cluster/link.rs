//! The stream to the program that has games played elsewhere.
//!
//! Both ways, a frame is three little-endian `u64`s and a body: the first game, the game after the
//! last, and the body's length. We greet with our version, and an empty frame answers when the
//! workers are ready, with as many games as they have CPUs on this machine. Then orders go out, and batches come back in any order.

use std::{
    io::{self, Read, Write},
    ops::Range,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use oware_core::{SyncMonitor, VERSION};
use oware_host::POLL_INTERVAL;

use crate::Error;

pub struct Frame {
    pub games: Range<u64>,
    pub body: Arc<Vec<u8>>,
}

impl Frame {
    fn read(stream: &mut impl Read) -> io::Result<Self> {
        let mut header = [[0; 8]; 3];
        stream.read_exact(header.as_flattened_mut())?;
        let ([start, end, length], mut body) = (header.map(u64::from_le_bytes), Vec::new());
        if stream.take(length).read_to_end(&mut body)? as u64 != length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(Self { games: start..end, body: Arc::new(body) })
    }

    fn write(&self, stream: &mut impl Write) -> io::Result<()> {
        let header = [self.games.start, self.games.end, self.body.len() as u64];
        stream.write_all(header.map(u64::to_le_bytes).as_flattened())?;
        stream.write_all(&self.body)?;
        stream.flush()
    }
}

/// A connection to `python -m oware.ray`. A thread serves each direction, so neither end blocks the other.
pub struct Link {
    outgoing: Sender<Frame>,
    incoming: Receiver<Frame>,
    patience: Duration,
    /// Whether some of the workers run on this machine.
    pub(super) is_local: bool,
}

impl Link {
    /// Greets the other end, and waits until it is ready. Returns `None` if stopped.
    ///
    /// From then on, a silence as long as `patience` is reported.
    pub fn open(
        mut reader: impl Read + Send + 'static,
        mut writer: impl Write + Send + 'static,
        patience: Duration,
        monitor: &SyncMonitor,
    ) -> Result<Option<Self>, Error> {
        let ((outgoing, to_write), (read, incoming)) = (mpsc::channel::<Frame>(), mpsc::channel());
        let writing = move || to_write.iter().try_for_each(|frame| frame.write(&mut writer));
        let reading = move || {
            std::iter::from_fn(|| Frame::read(&mut reader).ok())
                .all(|frame| read.send(frame).is_ok())
        };
        let cannot_start = |error| Error::Cluster(format!("can't start a thread ({error})"));
        thread::Builder::new().spawn(writing).map_err(cannot_start)?;
        thread::Builder::new().spawn(reading).map_err(cannot_start)?;

        let link = Self { outgoing, incoming, patience: Duration::MAX, is_local: false };
        link.send(Frame { games: 0..0, body: Arc::new(VERSION.into()) });
        Ok(link.receive(monitor)?.map(|ready| Self {
            patience,
            is_local: !ready.games.is_empty(),
            ..link
        }))
    }

    /// A closed stream shows at the next [`receive`](Self::receive).
    pub(super) fn send(&self, frame: Frame) {
        self.outgoing.send(frame).ok();
    }

    /// Waits for a frame. Returns `None` if stopped, or out of patience.
    pub(super) fn receive(&self, monitor: &SyncMonitor) -> Result<Option<Frame>, Error> {
        let began = Instant::now();
        loop {
            match self.incoming.recv_timeout(POLL_INTERVAL) {
                Ok(frame) => return Ok(Some(frame)),
                Err(_) if monitor.should_stop() => return Ok(None),
                Err(RecvTimeoutError::Timeout) if began.elapsed() > self.patience => {
                    return Ok(None);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::Cluster("its driver has gone".into()));
                }
            }
        }
    }
}
