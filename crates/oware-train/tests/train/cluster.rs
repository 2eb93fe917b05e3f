//! The learner's side of a cluster, against drivers that misbehave.

use std::{
    io::{Read, Write},
    ops::Range,
    os::unix::net::UnixStream,
    path::Path,
    thread,
    time::Duration,
};

use oware_core::Unwatched;
use oware_net::Network;
use oware_run::Delivery;
use oware_selfplay::Order;
use oware_train::{Error, Event, Link, Trainer};

use crate::{SMALL, layers};

const PATIENCE: Duration = Duration::from_millis(200);

type Frame = (Range<u64>, Vec<u8>);

fn read(socket: &mut UnixStream) -> Option<Frame> {
    let mut header = [[0; 8]; 3];
    socket.read_exact(header.as_flattened_mut()).ok()?;
    let [start, end, length] = header.map(u64::from_le_bytes);
    let mut body = vec![0; length as usize];
    socket.read_exact(&mut body).ok().map(|()| (start..end, body))
}

fn write(socket: &mut UnixStream, (games, body): Frame) {
    let header = [games.start, games.end, body.len() as u64].map(u64::to_le_bytes);
    socket.write_all(&[header.as_flattened(), &body].concat()).ok();
}

fn trainer(folder: &Path, staleness: u64) -> Trainer {
    let settings = format!(
        "{SMALL} network.hidden=16,8 selfplay.games=3 iterations=20 cluster.max_staleness={staleness}"
    );
    Trainer::resume(folder, &layers(&settings)).unwrap()
}

fn hash(folder: &Path) -> String {
    Network::load(folder).unwrap().sha256().to_owned()
}

/// Trains with a driver that plays each order in batches of two games, and sends what `tamper`
/// makes of them. It hangs up if that is nothing.
fn drive(
    folder: &Path,
    staleness: u64,
    mut tamper: impl FnMut(Vec<Frame>) -> Option<Vec<Frame>> + Send + 'static,
) -> Result<Vec<Delivery>, Error> {
    let (ours, mut theirs) = UnixStream::pair().unwrap();
    thread::spawn(move || {
        assert_eq!(read(&mut theirs)?.1, oware_core::VERSION.as_bytes());
        write(&mut theirs, (0..0, Vec::new()));
        while let Some((games, order)) = read(&mut theirs) {
            let shares = games.clone().step_by(2).map(|start| start..games.end.min(start + 2));
            let fill = |share: Range<u64>| {
                (share.clone(), Order::fill(&order, share, &Unwatched).unwrap().unwrap())
            };
            tamper(shares.map(fill).collect())?
                .into_iter()
                .for_each(|frame| write(&mut theirs, frame));
        }
        Some(())
    });
    let (mut trainer, mut deliveries) = (trainer(folder, staleness), Vec::new());
    trainer.play_over(Link::open(ours.try_clone().unwrap(), ours, PATIENCE, &|| false)?.unwrap());
    trainer.run(&|| false, &mut |event| {
        if let Event::Iteration(metrics) = event {
            deliveries.push(metrics.cluster.unwrap());
        }
    })?;
    Ok(deliveries)
}

#[test]
fn with_no_staleness_it_is_the_local_run_even_if_the_driver_goes_midway() {
    let [local, remote] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    trainer(local.path(), 0).run(&|| false, &mut |_| {}).unwrap();

    let mut orders = 0..8;
    let error = drive(remote.path(), 0, move |batches| orders.next().map(|_| batches)).unwrap_err();
    assert!(error.to_string().contains("driver has gone"), "{error}");
    assert_eq!(Network::load(remote.path()).unwrap().checkpoint().provenance.iterations, 7);
    drive(remote.path(), 0, Some).unwrap();
    assert_eq!(hash(remote.path()), hash(local.path()));
}

#[test]
fn games_are_ordered_as_far_ahead_as_allowed_and_no_further() {
    for (staleness, reached) in [(1, 1), (2, 2), (4, 4), (1000, 6)] {
        let (folder, (sender, ordered)) =
            (tempfile::tempdir().unwrap(), std::sync::mpsc::channel());
        let watch = move |batches: Vec<Frame>| {
            batches.iter().for_each(|(games, _)| sender.send(games.clone()).unwrap());
            Some(batches)
        };
        let deliveries = drive(folder.path(), staleness, watch).unwrap();
        assert_eq!(deliveries.iter().map(|found| found.staleness).max(), Some(reached));
        assert!(ordered.try_iter().flatten().eq(0..21 * 3));
    }
}

#[test]
fn duplicate_damaged_and_shuffled_batches_change_nothing() {
    let [calm, rough] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    drive(calm.path(), 6, Some).unwrap();

    let (mut turn, mut earlier) = (0, Vec::new());
    let tamper = move |mut batches: Vec<Frame>| {
        turn += 1;
        let repeats = std::mem::replace(&mut earlier, batches[1..].to_vec());
        match turn % 4 {
            0 => batches[0].1[40] ^= 1,
            1 => batches[0].1.truncate(30),
            2 if batches.len() > 1 => batches[0].1 = batches[1].1.clone(),
            _ => {}
        }
        batches.reverse();
        Some([repeats, batches].concat())
    };
    let deliveries = drive(rough.path(), 6, tamper).unwrap();
    assert!(deliveries.iter().map(|found| found.damaged_batches).sum::<u64>() >= 4);
    assert!(deliveries.iter().map(|found| found.duplicate_batches).sum::<u64>() >= 4);
    assert_eq!(hash(rough.path()), hash(calm.path()));
}

#[test]
fn a_stalled_run_is_saved_and_goes_on_unchanged() {
    let [calm, stalled] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    drive(calm.path(), 0, Some).unwrap();
    let (folder, mut orders) = (stalled.path().to_owned(), 0);
    let withhold_until_saved = move |batches| {
        orders += 1;
        while orders == 7 && Network::load(&folder).unwrap().checkpoint().provenance.iterations < 5
        {
            thread::sleep(Duration::from_millis(10));
        }
        Some(batches)
    };
    drive(stalled.path(), 0, withhold_until_saved).unwrap();
    assert_eq!(hash(stalled.path()), hash(calm.path()));
}

#[test]
fn endless_damage_stops_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let ruin = |batches: Vec<Frame>| {
        Some(batches.into_iter().map(|(games, _)| (games, vec![0; 9])).collect())
    };
    let error = drive(folder.path(), 3, ruin).unwrap_err();
    assert!(error.to_string().contains("in a row"), "{error}");
}
