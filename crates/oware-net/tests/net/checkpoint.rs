//! The checkpoint file.

use oware_core::{Board, Rules, random};
use oware_net::{Checkpoint, CheckpointError, Network, Weights, features::Inputs};

use crate::shape;

const VERSION_1: &[u8] = include_bytes!("../data/v1.safetensors");

fn replaced(old: &str, new: &str) -> Vec<u8> {
    let at = VERSION_1.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
    [&VERSION_1[..at], new.as_bytes(), &VERSION_1[at + old.len()..]].concat()
}

#[test]
fn a_version_1_file_gives_known_outputs() {
    let checkpoint = Checkpoint::from_bytes(VERSION_1).unwrap();
    assert_eq!((checkpoint.variant.rules, checkpoint.provenance.iterations), (Rules::Abapa, 4));
    assert_eq!(Checkpoint::from_bytes(&checkpoint.to_bytes()).unwrap(), checkpoint);
    let found =
        Network::new(checkpoint).predict(Board::START, Board::START.legal_actions(Rules::Abapa));
    let expected = [0.20068, 0.18974, 0.1429, 0.16117, 0.14847, 0.15703, 0.0209, -0.00441];
    for (found, expected) in
        found.policy.into_iter().chain([found.value.0, found.margin.0]).zip(expected)
    {
        assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
    }
}

#[test]
fn later_versions_give_known_outputs() {
    let board = Board::from_observation([0, 1, 0, 1, 0, 2, 1, 2, 0, 9, 3, 0, 14, 15]).unwrap();
    let files: [(&[u8], _, _); _] = [
        (
            include_bytes!("../data/v2.safetensors"),
            Inputs::Captures(Rules::Bantumi),
            [0.28056, 0.00058, 0.00498],
        ),
        (
            include_bytes!("../data/v3.safetensors"),
            Inputs::Rows(Rules::Oware),
            [0.33243, -0.11606, -0.93416],
        ),
    ];
    for (file, inputs, expected) in files {
        let checkpoint = Checkpoint::from_bytes(file).unwrap();
        assert_eq!(checkpoint.weights.inputs(), inputs);
        assert_eq!(Checkpoint::from_bytes(&checkpoint.to_bytes()).unwrap(), checkpoint);
        let legal = board.legal_actions(checkpoint.variant.rules);
        let found = Network::new(checkpoint).predict(board, legal);
        let found = [found.policy[1], found.value.0, found.margin.0];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?}");
    }
}

#[test]
fn a_version_1_network_is_written_as_the_first_release_reads_it() {
    let written = Checkpoint::from_bytes(VERSION_1).unwrap().to_bytes();
    let header = String::from_utf8_lossy(&written);
    assert!(header.contains(r#""format_version":"1""#) && header.contains(r#"\"blocks\":0}"#));
}

#[test]
fn every_version_reads_back_as_itself() {
    for version in 0..=3 {
        let weights = Weights::random(
            &shape(&[5, 3], 11, version),
            Rules::Oware,
            &mut random::stream(0, &[]),
        );
        let checkpoint =
            Checkpoint { variant: Rules::Oware.into(), weights, provenance: Default::default() };
        assert_eq!(Checkpoint::from_bytes(&checkpoint.to_bytes()).unwrap(), checkpoint);
    }
}

#[test]
fn a_newer_version_is_refused_as_such() {
    let newer = replaced(r#""format_version":"1""#, r#""format_version":"5""#);
    assert_eq!(Checkpoint::from_bytes(&newer), Err(CheckpointError::Newer(5)));
}

#[test]
fn no_damage_panics_or_changes_the_weights_unnoticed() {
    let original = Checkpoint::from_bytes(VERSION_1).unwrap();
    for at in 0..VERSION_1.len() {
        assert!(Checkpoint::from_bytes(&VERSION_1[..at]).is_err());
        let mut damaged = VERSION_1.to_vec();
        damaged[at] ^= 1 << (at % 8);
        if let Ok(read) = Checkpoint::from_bytes(&damaged) {
            assert_eq!((read.variant, &read.weights), (original.variant, &original.weights));
        }
    }
}
