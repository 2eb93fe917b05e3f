"""Endgame tables."""

import pickle

import numpy as np
import pytest

import oware


@pytest.fixture(scope="module")
def path(cli, tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "oracle.table"
    cli("solve", "--rules=awari-oracle", "--seeds=10", "--out", path)
    return path


def test_a_batch_of_labels_is_consistent_and_marks_what_is_missing(path):
    table = pickle.loads(pickle.dumps(oware.Table.load(path)))
    step = oware.VecEnv(3000, table.rules, seed=0, opening_plies=100).reset()
    found = table.probe(step.observation)
    inside = step.observation[:, :12].sum(1) <= table.seeds
    np.testing.assert_array_equal(found.in_table, inside)
    assert 100 < inside.sum() < 2900
    assert np.isnan(found.result[~inside]).all() and (found.action[~inside] == -1).all()
    np.testing.assert_array_equal(np.isnan(found.move_lower[inside]), ~step.action_mask[inside])
    np.testing.assert_array_equal(np.nanmax(found.move_lower[inside], 1), found.upper[inside])
    np.testing.assert_array_equal(
        found.move_upper[inside, found.action[inside]], found.lower[inside]
    )
    np.testing.assert_array_equal(found.result[inside], np.sign(found.lower[inside]))


def test_a_player_with_the_table_wins_every_won_position(path):
    env = oware.VecEnv(1500, "awari-oracle", seed=1, opening_plies=100)
    won = np.flatnonzero(oware.Table.load(path).probe(env.reset().observation).result == 1)
    perfect, defender = oware.Player(f"random:table={path}"), oware.Player("minimax:depth=6")
    assert len(won) > 30
    for position in np.array(env.positions)[won]:
        game = oware.Game("awari-oracle", position)
        seat = game.to_move
        assert perfect.analyze(game).exact.result == "win"
        while not game.is_over:
            game.play((perfect if game.to_move == seat else defender).act(game))
        assert game.margin * (1 - 2 * seat) > 0


def test_bad_tables_raise_specific_errors(tmp_path):
    with pytest.raises(FileNotFoundError):
        oware.Table.load(tmp_path / "none")
    with pytest.raises(oware.TableError):
        oware.Table.load(__file__)


def test_a_probe_takes_what_predict_takes(path):
    table = oware.Table.load(path)
    observations = oware.VecEnv(200, table.rules, seed=0, opening_plies=100).reset().observation
    expected = vars(table.probe(observations))
    np.testing.assert_equal(vars(table.probe(oware.one_hot(observations))), expected)
    row = expected["in_table"].argmax()
    single = {name: values[row] for name, values in expected.items()}
    np.testing.assert_equal(vars(table.probe(observations[row])), single)


def test_a_damaged_block_raises_when_it_is_read(path, tmp_path):
    assert oware.Table.load(path).census()[10][0] == 93_743
    damaged = bytearray(path.read_bytes())
    damaged[-1] ^= 1
    (tmp_path / "damaged").write_bytes(damaged)
    table = oware.Table.load(tmp_path / "damaged")
    assert table.probe([1, *[0] * 10, 1, 23, 23]).in_table
    with pytest.raises(oware.TableError, match="damaged at 10 seeds"):
        table.probe([10, *[0] * 11, 19, 19])
    with pytest.raises(oware.TableError):
        oware.Table.load(tmp_path / "damaged").check()
