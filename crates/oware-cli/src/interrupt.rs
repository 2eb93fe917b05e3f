//! Ctrl-C and SIGTERM as a request to wind up.

use std::{
    io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The signal received, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on those signals set [`requested`] and don't end the process.
pub fn catch() -> io::Result<()> {
    #[cfg(unix)]
    {
        // A closed terminal deserves a save too, unless `nohup` is there to ride it out.
        if io::IsTerminal::is_terminal(&io::stderr()) {
            register(signal_hook::consts::SIGHUP)?;
        }
        // A file size limit then fails the write, which is reported, and doesn't kill the process.
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    }
    [SIGINT, SIGTERM].into_iter().try_for_each(register)
}

fn register(signal: i32) -> io::Result<()> {
    signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize).map(drop)
}

/// Whether a signal has come.
pub fn requested() -> bool {
    SIGNAL.load(Ordering::Relaxed) != 0
}

/// Success, or after a signal the shell's usual 128 plus its number.
pub fn exit_status() -> u8 {
    match SIGNAL.load(Ordering::Relaxed) {
        0 => 0,
        signal => 128 + signal as u8,
    }
}
