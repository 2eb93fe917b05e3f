"""What other libraries hand us, and what they are handed."""

import runpy
import subprocess
import sys

import numpy as np
import pandas
import pytest

import oware


def test_a_squeezed_value_serves_a_batch_of_one():
    sizes = set()

    def evaluator(observations, masks):
        sizes.add(len(masks))
        return (masks / masks.sum(1, keepdims=True)).squeeze(), np.zeros((len(masks), 1)).squeeze()

    assert len(oware.selfplay(evaluator, 6, rules="abapa", simulations=4, seed=0).moves) == 6
    assert 1 in sizes and len(sizes) > 1


def test_accuracy_prints_the_commands_table(cli, tmp_path):
    table = oware.solve(tmp_path / "table", rules="awari-oracle", seeds=6, progress=False)
    printed = cli("accuracy", "greedy", "--table", tmp_path / "table", "--positions=50")
    assert f"{oware.accuracy('greedy', table, positions=50)}\n" == printed
    printed = cli("accuracy", "greedy", "--rules=bantumi", "--mistakes=2")
    assert f"{oware.accuracy('greedy', rules='bantumi', mistakes=2)}\n" == printed


def test_pandas_takes_any_list_of_results():
    ratings = oware.rate(["greedy", "minimax:depth=2"], games=4)
    table = oware.tournament(["random", "greedy"], 2)
    marked = oware.accuracy("greedy", rules="bantumi")
    for results, column in [
        (ratings.ratings, "elo"),
        (ratings, "elo"),
        ([ratings, ratings], "ladder"),
        (table.players, "score"),
        (table.matches, "games"),
        (marked.by_phase, "accuracy"),
        ([marked], "accuracy"),
        ([oware.evaluate("greedy", "random", 2)], "score"),
    ]:
        assert list(pandas.DataFrame(results)[column]) == [one[column] for one in results]


@pytest.mark.parametrize("rules", ["abapa", "bantumi"])
def test_any_player_gives_its_own_games_as_samples(rules):
    samples = oware.selfplay("greedy", 70, rules=rules, seed=1)
    assert samples.moves == oware.selfplay("greedy", 70, rules=rules, seed=1).moves
    assert len(set(samples.moves)) == 70 and (np.diff(samples.game) >= 0).all()
    for row in range(0, len(samples), 7):
        moves = samples.moves[samples.game[row]]
        game, final = (oware.Game(rules, moves=one) for one in (moves[: samples.ply[row]], moves))
        assert (game.observation() == samples.observation[row]).all()
        assert "abcdef"[samples.policy[row].argmax()] == moves[samples.ply[row]].lower()
        assert samples.margin[row] == final.margin * (1, -1)[game.to_move]
    assert len(oware.selfplay("minimax:depth=4", 2)) > 10
    for key in ("c_puct", "simulations", "batch_size"):
        with pytest.raises(oware.SettingError, match=key):
            oware.selfplay("greedy", **{key: 1})
    with pytest.raises(oware.SettingError, match="rules"):
        oware.selfplay(oware.Player.from_function(lambda game: 0))


def test_an_observation_can_be_analysed():
    player, game = oware.Player("minimax:depth=4", "abapa"), oware.Game("abapa", moves="Cc")
    assert player.analyze(game.observation()) == player.analyze(game)
    with pytest.raises(oware.SettingError, match="one observation"):
        player.analyze(np.stack([game.observation()] * 2))


def test_a_run_starts_from_a_network_in_memory(tmp_path):
    network = oware.Network.shipped("bantumi")
    quiet = {"evaluation.share": 0, "evaluation.final_games": 0}
    for total in (1, 2):
        run = oware.train(tmp_path, init=network, iterations=total, set=quiet, resume=True)
    assert oware.Network.load(run.config["init"]).sha256 == network.sha256
    assert (run.network.rules, run.network.hidden) == ("bantumi", network.hidden)


def test_an_unknown_option_is_refused_in_pythons_words():
    with pytest.raises(TypeError, match="unexpected keyword argument 'frameskip'"):
        oware.gymnasium.OwareEnv(frameskip=1)


@pytest.mark.torch
def test_torchrl_builds_the_environment():
    from torchrl.envs import GymEnv

    assert GymEnv("oware:Oware-v0").rollout(3)["observation"].shape[-1] == 14


@pytest.mark.torch
def test_a_compiled_or_half_precision_module_loads(root):
    import torch
    from safetensors.torch import load

    network = oware.Network.shipped("bantumi")
    tensors = load(network.to_bytes())
    module = torch.nn.Module()
    for name, tensor in tensors.items():
        *parents, leaf = name.split(".")
        owner = module
        for parent in parents:
            if not hasattr(owner, parent):
                owner.add_module(parent, torch.nn.Module())
            owner = getattr(owner, parent)
        owner.register_parameter(leaf, torch.nn.Parameter(tensor))

    def hash_of(tensors):
        return oware.Network.from_tensors(tensors, "bantumi").sha256

    assert hash_of(torch.compile(module).state_dict()) == network.sha256
    assert hash_of(dict(module.named_parameters())) == network.sha256
    assert hash_of(module.bfloat16().state_dict()) == hash_of(module.float().state_dict())


@pytest.mark.torch
def test_ppos_returns_are_each_movers_result_over_extra_turns(root):
    import torch

    ppo = runpy.run_path(root / "python/examples/ppo.py")
    args, played = ppo["Args"](num_steps=120, gae_lambda=1.0), []

    class Watched:
        env = oware.VecEnv(8, "bantumi", seed=0, one_hot=True)

        def step(self, actions):
            step = self.env.step(actions)
            played.append((step.mover.copy(), step.terminated.copy(), step.final_margin.copy()))
            return step

    torch.manual_seed(0)
    _, batch = ppo["rollout"](ppo["Agent"](8), Watched(), Watched.env.reset(), args)
    returns = batch[-1].reshape(120, 8).numpy()
    movers, ends, margins = map(np.array, zip(*played, strict=True))
    for board in range(8):
        end = ends[:, board].argmax()
        seats = movers[: end + 1, board].astype(int)
        assert ends[end, board] and (np.diff(seats) == 0).any()
        expected = np.sign(margins[end, board]) * (1 - 2 * seats)
        assert returns[: end + 1, board] == pytest.approx(expected, abs=1e-4)


@pytest.mark.torch
@pytest.mark.parametrize("name", ["ppo.py", "alphazero_torch.py"])
def test_a_learner_of_the_examples_learns_and_logs(root, name, tmp_path):
    example = root / "python/examples" / name
    subprocess.run([sys.executable, example, "--seconds=20", f"--out={tmp_path}"], check=True)
    ratings = [line["rating"] for line in oware.Run(tmp_path).metrics if "rating" in line]
    assert ratings[-1] > ratings[0] + 200
