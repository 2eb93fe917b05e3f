"""Labels, best responses and graded games."""

import json
import pickle
import threading

import numpy as np
import pytest

import oware

ORACLE = "awari-oracle"
GAME = (
    "2-10-4-2-1-2-1-3-0-3-1-6-6-7-S",
    "EdaFaAbDeFBdCfBaDAbEfcBbFcCdDaAbEfcF",
)


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    sizes = {ORACLE: 12, "abapa": 8, "bantumi": 14}
    return {
        rules: oware.solve(folder / rules, rules=rules, seeds=seeds, progress=False)
        for rules, seeds in sizes.items()
    }


@pytest.fixture(scope="module")
def clamped(root):
    return oware.Table(root / "crates/oware-endgame/tests/data/v3.table")


def uniform(_, masks):
    return masks / masks.sum(1, keepdims=True)


def test_a_sample_is_labelled_as_the_table_has_it(tables):
    table = tables[ORACLE]
    boards = table.sample(20_000, seeds=(6, 9), seed=1)
    assert boards.dtype == np.uint8 and set(boards[:, :12].sum(1)) == {6, 7, 8, 9}
    assert (boards == table.sample(20_000, (6, 9), 1)).all()
    assert (boards != table.sample(20_000, (6, 9), 2)).any()
    labels, probed = oware.label(boards, table=table), table.probe(boards)
    np.testing.assert_array_equal(labels.move_margins, probed.move_lower)
    np.testing.assert_array_equal(labels.move_results, np.sign(probed.move_lower))
    assert (labels.margin == probed.lower).all() and (labels.result == probed.result).all()
    assert (labels.action_mask == oware.action_masks(boards, ORACLE)).all()

    won = labels[labels.result > 0]
    assert 0 < len(won) < len(labels) and (won.margin > 0).all() and won.rules == ORACLE
    assert oware.label(boards.reshape(4, -1, 14), ORACLE).move_margins.shape == (4, 5000, 6)
    assert len(oware.label(boards[:0], ORACLE)) == 0


def test_the_solver_labels_what_the_table_does_not_reach(tables):
    shipped = oware.solved_positions("bantumi")
    seeds = shipped.observation[:, :12].sum(1)
    asked = shipped[(seeds > 14) & (seeds < 27)][:200]
    labels = oware.label(asked.observation, table=tables["bantumi"])
    np.testing.assert_array_equal(labels.move_margins, asked.move_margins)


def test_a_bound_is_never_a_label(tables, clamped):
    boards = clamped.sample(5000, seeds=(5, 8))
    labels, whole = oware.label(boards, table=clamped), oware.label(boards, table=tables[ORACLE])
    np.testing.assert_array_equal(labels.move_results, whole.move_results)
    known = ~np.isnan(labels.move_margins)
    assert (labels.move_margins[known] == whole.move_margins[known]).all()
    assert 0.1 < known.sum() / labels.action_mask.sum() < 0.8
    assert np.isnan(labels.margin).any() and not (labels.margin < whole.margin).any()
    assert not (labels.margin > whole.margin).any()


def test_a_position_that_cannot_be_solved_names_its_row(tables, clamped):
    def refused(board, match, **options):
        good = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 23, 24]
        with pytest.raises(oware.PositionError, match=f"row 2: .*{match}"):
            oware.label([good if options.get("rules") != "abapa" else fed] * 2 + [board], **options)

    fed = [0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 22, 24]
    refused([2] * 12 + [12, 12], r"oware.solve\(.*seeds=24", table=tables[ORACLE])
    refused([1] * 12 + [25, 11], "game is over", rules=ORACLE)
    refused([1, 1, 1, 1, 0, 0] * 2 + [20, 20], "repetitions", rules="abapa", table=tables["abapa"])
    refused([1, 1, 1, 1, 0, 0] * 2 + [24, 16], "its own game", table=clamped)
    with pytest.raises(oware.SettingError, match="rules"):
        oware.label([[4] * 12 + [0, 0]])
    with pytest.raises(oware.PlayerError, match="table for bantumi"):
        oware.label([[4] * 12 + [0, 0]], ORACLE, tables["bantumi"])


@pytest.mark.parametrize("size", [3, 4])
def test_the_shipped_awari_positions_agree_with_a_table_and_need_none(cli, tables, size):
    data = oware.solved_positions(ORACLE, seeds_per_pit=size)
    seeds = data.observation[:, :12].sum(1)
    assert len(np.unique(data.observation[:, :12], axis=0)) == len(data) == 3000
    assert seeds.max() == {3: 36, 4: 34}[size] and not np.isnan(data.margin[seeds <= 31]).any()
    small = data[seeds <= 12]
    assert len(small) > 200
    labels = oware.label(small.observation, table=tables[ORACLE])
    np.testing.assert_array_equal(labels.move_margins, small.move_margins)
    others = tables[ORACLE].sample(200_000, (1, 8), held_out=False)[:, :12]
    assert not set(map(bytes, others)) & set(map(bytes, small.observation[:, :12]))

    found = oware.accuracy("net:sims=0", rules=ORACLE, seeds_per_pit=size)
    printed = cli(
        "accuracy", "net:sims=0", f"--rules={ORACLE}", f"--seeds-per-pit={size}", "--json"
    )
    assert found.to_dict() == json.loads(printed)
    assert found.to_dict().keys() == oware.accuracy("random", rules="bantumi").to_dict().keys()
    assert 2000 < found.positions_with_margins < 3000
    assert found.result_kept > oware.accuracy("random", positions=data).result_kept + 0.1
    assert oware.accuracy("net:sims=0", positions=data).mean_seeds_lost == found.mean_seeds_lost


def test_accuracy_takes_your_own_positions(tables):
    table = tables[ORACLE]
    labels = oware.label(table.sample(500, 10), table=table)
    moves = oware.Player("net:sims=0", ORACLE)(labels.observation)
    lost = labels.margin - labels.move_margins[np.arange(500), moves]
    for found in (
        oware.accuracy("net:sims=0", positions=labels),
        oware.accuracy("net:sims=0", table, positions=labels.observation),
    ):
        assert (found.accuracy, found.rules) == ((lost == 0).mean(), ORACLE)
        assert found.mean_seeds_lost == pytest.approx(lost.mean())
    with pytest.raises(oware.SettingError, match="labelled for awari-oracle"):
        oware.accuracy("random", positions=labels, rules="bantumi")
    labels.move_results[3] = 0.5
    with pytest.raises(oware.PositionError, match="row 3"):
        oware.accuracy("random", positions=labels)


def test_a_function_has_the_value_error_of_its_network(tables):
    network = oware.Network.shipped(ORACLE)

    def evaluator(boards, masks):
        found = network.predict(boards, masks)
        return found.policy, found.value

    player = oware.Player.from_evaluator(evaluator, ORACLE, simulations=0)
    own = oware.accuracy(player, tables[ORACLE], positions=50).uniform
    theirs = oware.accuracy("net:sims=0", tables[ORACLE], positions=50).uniform
    assert own.value_error == pytest.approx(theirs.value_error, abs=1e-3)
    assert oware.accuracy(player, positions=50).margin_error is None


def test_the_best_response_scores_its_value():
    boards = oware.states("bantumi", seeds_per_pit=1)
    assert len(np.unique(boards, axis=0)) == len(boards)
    found = oware.best_response(uniform, "bantumi", 1)
    assert found == oware.best_response("random", "bantumi", 1)
    assert 0.5 < found.exploitability == sum(found.values) / 2 < 1

    player, env = pickle.loads(pickle.dumps(found.player)), np.random.default_rng(0)
    games = [oware.Game("bantumi", seeds_per_pit=1) for _ in range(3000)]
    while going := [game for game in games if not game.is_over]:
        for game, action in zip(going, player.act_batch(going), strict=True):
            game.play(action if game.to_move == 1 else env.choice(game.legal_actions()))
    assert -np.sign([game.margin for game in games]).mean() == pytest.approx(
        found.values[1], abs=0.05
    )
    assert oware.evaluate(found.player, "random", 4).seeds_per_pit == 1


def test_perfect_play_cannot_be_exploited_and_a_bad_policy_is_refused(tables):
    perfect = f"perfect:table={tables['bantumi'].__fspath__()}"
    assert oware.best_response(perfect, seeds_per_pit=1).exploitability == 0
    for wrong in (lambda _, masks: masks * 2.0, lambda _, masks: np.full(masks.shape, np.nan)):
        with pytest.raises(oware.SettingError, match="not logits"):
            oware.best_response(wrong, "bantumi", 1)
    with pytest.raises(oware.SettingError, match="rules"):
        oware.best_response(uniform, seeds_per_pit=1)
    with pytest.raises(oware.SettingError, match="too many to list"):
        oware.best_response(lambda *_: pytest.fail("it was asked"), ORACLE, 2)


def test_a_grade_names_every_best_move_and_the_seeds_lost(tables):
    game, judge = oware.Game("bantumi", *GAME), f"perfect:table={tables['bantumi'].__fspath__()}"
    rows, replayed = oware.grade(game, judge), oware.Game("bantumi", GAME[0])
    assert all(rows[ply - 1]["move"] in rows[ply - 1]["best"] for ply in (22, 26, 30, 32))
    for row in rows:
        margins = oware.label(replayed.observation(), table=tables["bantumi"]).move_margins
        played, best = "abcdef".index(row["move"].lower()), np.nanmax(margins)
        assert row["exact"] and row["seeds_lost"] == best - margins[played]
        assert row["value_lost"] == np.sign(best) - np.sign(margins[played])
        assert row["best"].lower() == "".join(np.array(list("abcdef"))[margins == best])
        assert row["seat"] == row["player"].lower() == ["south", "north"][replayed.to_move]
        replayed.play(played)
    # Every seed that the game's margin is off from perfect play was lost by somebody.
    lost = sum(row["seeds_lost"] * (1 if row["seat"] == "south" else -1) for row in rows)
    assert rows[0]["margin"] + rows[0]["seeds_lost"] - lost == game.margin


def test_a_file_is_graded_whole_by_any_judge(cli, tables, clamped, tmp_path):
    path, threads = tmp_path / "games.ogn", set()
    oware.evaluate("perfect", "random", 6, rules=ORACLE, seeds_per_pit=1, save=path)
    rows = oware.grade(path)
    printed = json.loads(cli("analyze", "perfect", "--record", path, "--json"))
    assert printed["plies"] == rows == oware.grade(oware.read_games(path), threads=1)
    assert {row["game"] for row in rows} == set(range(1, 7))
    perfect, random = printed["players"]
    assert (perfect["games"], perfect["mean_seeds_lost"], perfect["turning_points"]) == (6, 0, 0)
    chosen = [
        row for row in rows if row["player"] == "random" and not (row["forced"] or row["opening"])
    ]
    assert random["mean_seeds_lost"] == np.mean([row["seeds_lost"] for row in chosen]) > 0
    assert "Judged by perfect" in cli("analyze", "perfect", "--record", path)

    def first(_, masks):
        threads.add(threading.get_ident())
        return masks.argmax(1)

    for judge in ("net:sims=0", "net:sims=100", "minimax:depth=4", "greedy", first):
        opinions = oware.grade(path, judge, rules=ORACLE)
        assert len(opinions) == len(rows) and not any(row["exact"] for row in opinions)
        lost = {row["seeds_lost"] for row in opinions} - {None}
        assert not lost if judge in ("greedy", first) else min(lost) == 0 < max(lost)
    assert threads == {threading.get_ident()}

    mixed = oware.grade(path, f"net:sims=10,table={clamped.__fspath__()}")
    exact = [(row, whole) for row, whole in zip(mixed, rows, strict=True) if row["exact"]]
    assert 0 < len(exact) < len(rows) and any(row["seeds_lost"] is None for row, _ in exact)
    for row, whole in exact:
        assert row["value_lost"] == whole["value_lost"]
        assert row["seeds_lost"] in (None, whole["seeds_lost"])
    with pytest.raises(oware.PlayerError, match="48 seeds in play"):
        oware.grade(oware.Game("abapa", moves="Ff"))


def test_a_match_with_perfect_shows_its_pairs(cli):
    found = oware.evaluate("random", "perfect", 40, rules=ORACLE, seeds_per_pit=1)
    assert (found.pairs_won, found.pairs_tied + found.pairs_lost) == (0, 20)
    assert f"{found.pairs_lost} lost" in str(found)
    game = [f"--rules={ORACLE}", "--seeds-per-pit=1", "--games=40"]
    assert f"0 won, {found.pairs_tied} tied" in cli("eval", "random", "--vs=perfect", *game)
