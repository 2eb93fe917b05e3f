//! The workloads of `oware bench` under criterion, for comparing two builds.

use std::time::Instant;

use criterion::{Criterion, Throughput};
use oware_cli::workloads;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for mut workload in workloads::all(&oware_net::Network::shipped(workloads::RULES)) {
        let role =
            workload.baseline.map_or(String::new(), |baseline| format!(" (against {baseline})"));
        let mut group = criterion.benchmark_group(workload.name);
        // The work in one run varies, so time is scaled to the size of the first.
        let size = (workload.run)();
        group.throughput(Throughput::Elements(size));
        group.bench_function(format!("{}{role}", workload.unit), |bencher| {
            bencher.iter_custom(|runs| {
                let started = Instant::now();
                let done: u64 = (0..runs).map(|_| (workload.run)()).sum();
                started.elapsed().mul_f64((runs * size) as f64 / done as f64)
            });
        });
        group.finish();
    }
    criterion.final_summary();
}
