#![no_main]

use oware_core::{Game, Unwatched};
use oware_engine::Contender;
use oware_net::{Checkpoint, Network};
use oware_search::Budget;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(checkpoint) = Checkpoint::from_bytes(bytes) {
        let net = Contender::from_network(Network::new(checkpoint), Budget::nodes(20));
        net.spawn().unwrap().act(&Game::new(net.variant()), &Unwatched).unwrap();
    }
});
