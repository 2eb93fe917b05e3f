//! Fanning out, writing and decoding.

use std::{fs, ops::ControlFlow, thread, time::Duration};

use oware_core::SyncMonitor;
use oware_host::{Effort, Ledger, files, parallel, team, text_file, workers};

type Failure = Box<dyn std::error::Error + Send + Sync>;

#[test]
fn results_arrive_in_order_until_the_receiver_has_enough() {
    let mut received = Vec::new();
    let slower_first = |_: &mut (), item: u64, _: &SyncMonitor| {
        thread::sleep(Duration::from_millis(8 - item % 8));
        Ok::<_, Failure>(item)
    };
    let receive = |item| {
        received.push(item);
        if item < 20 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    parallel::in_order(4, &|| false, 0.., slower_first, receive).unwrap();
    assert_eq!(received, Vec::from_iter(0..=20));
}

#[test]
fn an_error_ends_endless_work() {
    let work = |_: &mut (), item: u64, _: &SyncMonitor| match item {
        9 => Err(Failure::from("nine")),
        _ => Ok(()),
    };
    let outcome = parallel::in_order(2, &|| false, 0.., work, |()| ControlFlow::Continue(()));
    assert_eq!(outcome.unwrap_err().to_string(), "nine");
}

#[test]
fn only_the_caller_is_asked_whether_to_stop_and_jobs_may_nest() {
    let (caller, asked) = (thread::current().id(), std::cell::Cell::new(0));
    let should_stop = || {
        assert_eq!(thread::current().id(), caller);
        asked.replace(asked.get() + 1) > 2
    };
    let nested = parallel::run(1, &should_stop, |stop| {
        while !stop.should_stop() {
            thread::yield_now();
        }
        parallel::run(1, &|| false, |_| 7).unwrap()
    });
    assert_eq!(nested.unwrap(), 7);
}

#[test]
fn two_writers_never_tear_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("shared");
    thread::scope(|scope| {
        for byte in [1, 2] {
            scope.spawn(move || {
                for _ in 0..40 {
                    files::write_parts_atomically(path, &[&[byte; 4096][..]; 32]).unwrap();
                    let found = fs::read(path).unwrap();
                    assert!(found == [found[0]; 4096 * 32]);
                }
            });
        }
    });
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let plain = folder.path().join("plain");
    fs::write(&plain, "").unwrap();
    assert_eq!(path.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
}

#[test]
fn short_text_reads_the_same_in_every_encoding() {
    for name in ["Søren", "Þór", "Niccolò", "Ève", "£5", "Côte d’Ivoire", "ìyá àgbà"] {
        let text = format!("name,moves\n{name},FfBe\n");
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let mut saved = vec![encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()];
        for form in [&text, &marked] {
            saved.push(form.clone().into_bytes());
            saved.push(form.encode_utf16().flat_map(u16::to_le_bytes).collect());
            saved.push(form.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        saved.iter().for_each(|bytes| assert_eq!(text_file::decode(bytes), text));
    }
}

#[test]
#[should_panic(expected = "nine")]
fn a_panic_ends_endless_work() {
    let work = |_: &mut (), item: u64, _: &SyncMonitor| {
        assert!(item != 9, "nine");
        Ok::<_, Failure>(())
    };
    parallel::in_order(2, &|| false, 0.., work, |()| ControlFlow::Continue(())).ok();
}

#[test]
fn a_team_gives_each_item_to_one_thread_and_always_the_same() {
    let mut visitors = vec![Vec::new(); 7];
    let mut round = || {
        let visit = |seen: &mut Vec<_>| seen.push(rayon::current_thread_index().unwrap());
        team::each(&mut Ledger::open(), &mut visitors, visit);
    };
    workers::pool(3).unwrap().install(|| team::on_call(|| (0..20).for_each(|_| round())));
    assert!(visitors.iter().enumerate().all(|(item, seen)| *seen == [item % 3; 20]));
}

#[test]
#[should_panic(expected = "item 1")]
fn a_panic_in_a_team_reaches_its_leader() {
    let round = || team::each(&mut Ledger::open(), 0..4, |item| assert!(item != 1, "item 1"));
    workers::pool(3).unwrap().install(|| team::on_call(round));
}

#[test]
fn work_adds_up_everywhere_and_the_critical_path_only_in_sequence() {
    let hours = |count: u64| Effort::serial(std::time::Duration::from_secs(3600 * count));
    let mut ledger = Ledger::open();
    ledger.enter(|| ((), [hours(2), hours(5), hours(1)].into_iter().sum()));
    ledger.enter(|| ((), hours(3)));
    let Effort { work, critical_path } = ledger.total();
    assert_eq!([work, critical_path].map(|time| time.as_secs() / 3600), [11, 8]);
}
