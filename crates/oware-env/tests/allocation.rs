//! A steady step allocates nothing.

use oware_env::{Config, VecEnv};

#[test]
fn a_steady_step_does_not_allocate() {
    let mut env = VecEnv::new(4096, Config { opening_plies: 4, ..Config::default() }).unwrap();
    let mut actions = vec![0; env.len()];
    let mut run = |steps| {
        for _ in 0..steps {
            env.sample_actions(&mut actions);
            env.step(&actions).unwrap();
        }
    };
    run(10);
    assert_eq!(allocation_counter::measure(|| run(2000)).count_total, 0);
}
