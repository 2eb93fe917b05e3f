//! The socket to `python -m oware.ray`, which gives it to us as standard input.

use oware_train::Link;

/// Hangs up when dropped, which lets the driver free the cluster while we print the results.
pub struct Driver {
    #[cfg(unix)]
    socket: std::os::unix::net::UnixStream,
}

#[cfg(unix)]
impl Driver {
    /// Waits until the workers are ready. Returns `None` if interrupted.
    pub fn connect() -> anyhow::Result<Option<(Self, Link)>> {
        use std::os::{fd::AsFd, unix::net::UnixStream};

        let socket = UnixStream::from(std::io::stdin().as_fd().try_clone_to_owned()?);
        anyhow::ensure!(
            socket.peer_addr().is_ok(),
            "--driver is for `python -m oware.ray` to pass: run that in place of `oware train`"
        );
        let patience = std::time::Duration::from_secs(30);
        let link = Link::open(
            socket.try_clone()?,
            socket.try_clone()?,
            patience,
            &crate::interrupt::requested,
        )?;
        Ok(link.map(|link| (Self { socket }, link)))
    }
}

#[cfg(unix)]
impl Drop for Driver {
    fn drop(&mut self) {
        // It fails only if the driver has hung up first.
        self.socket.shutdown(std::net::Shutdown::Both).ok();
    }
}

#[cfg(not(unix))]
impl Driver {
    pub fn connect() -> anyhow::Result<Option<(Self, Link)>> {
        anyhow::bail!("training on Ray needs Linux or macOS")
    }
}
