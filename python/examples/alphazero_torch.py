"""AlphaZero with a PyTorch model, on oware's self-play and search. It needs torch."""

import argparse
from collections import deque

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import oware

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
TARGETS = ("observation", "action_mask", "policy", "outcome", "value")
GAMES, SIMULATIONS, BATCH, KEPT_ITERATIONS, RATINGS = 256, 24, 512, 4, 5


class Model(nn.Module):
    """Any module will do. This one sums a vector for each of the 14 counts."""

    def __init__(self, width: int = 128) -> None:
        super().__init__()
        self.counts = nn.EmbeddingBag(14 * 49, width, mode="sum")
        nn.init.normal_(self.counts.weight, std=0.1)
        self.body = nn.Sequential(nn.ReLU(), nn.Linear(width, 64), nn.ReLU(), nn.Linear(64, 7))

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        offsets = 49 * torch.arange(14, device=observations.device)
        outputs = self.body(self.counts(observations + offsets))
        return outputs[:, :6].masked_fill(~masks, -1e9), outputs[:, 6].tanh()

    @torch.inference_mode()
    def evaluate(
        self, observations: NDArray[np.uint8], masks: NDArray[np.bool_]
    ) -> tuple[Tensor, Tensor]:
        """What oware's search calls: probabilities and values, for a batch of boards."""
        logits, value = self(*(torch.as_tensor(one).to(DEVICE) for one in (observations, masks)))
        return logits.softmax(1), value


def learn(model: Model, optimizer: torch.optim.Optimizer, replay: deque[oware.Samples]) -> float:
    columns = (np.concatenate([getattr(one, name) for one in replay]) for name in TARGETS)
    observation, mask, policy, outcome, searched = (torch.as_tensor(c).to(DEVICE) for c in columns)
    for rows in torch.split(torch.randperm(len(observation)), BATCH):
        logits, value = model(observation[rows], mask[rows])
        # Results alone are noisy, so half of the target is the search's own value.
        target = (outcome[rows] + searched[rows]) / 2
        loss = nn.functional.cross_entropy(logits, policy[rows]) + (value - target).square().mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return float(loss.item())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="runs/alphazero-torch")
    parser.add_argument("--rules", default="abapa")
    options = parser.parse_args()

    torch.manual_seed(options.seed)
    torch.set_num_threads(1)  # The search uses the other cores meanwhile.
    model = Model().to(DEVICE)
    optimizer = torch.optim.AdamW(model.parameters(), 3e-3)
    player = oware.Player.from_evaluator(model.evaluate, options.rules, simulations=100)
    config = {"algorithm": "AlphaZero in PyTorch", "seed": options.seed}
    log = oware.Logger(options.out, options.rules, config, rating_games=64)

    replay: deque[oware.Samples] = deque(maxlen=KEPT_ITERATIONS)
    samples, ratings, progress = 0, 0, 0.0
    while progress < 1:
        new = oware.selfplay(
            model.evaluate,
            GAMES,
            rules=options.rules,
            simulations=SIMULATIONS,
            policy_target="visits",
            seed=options.seed << 48 | samples,
        )
        replay.append(new)
        samples += len(new)
        loss = learn(model, optimizer, replay)
        progress = log.seconds / options.seconds
        is_due = progress >= min(ratings / RATINGS, 1)
        if rating := log.write(samples=samples, player=player if is_due else None, loss=loss):
            ratings += 1
            print(f"{log.seconds:4.0f} s  {rating}", flush=True)
    print(oware.evaluate(player, "minimax:depth=6"))


if __name__ == "__main__":
    main()
