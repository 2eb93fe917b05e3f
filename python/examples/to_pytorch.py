"""Read a checkpoint into PyTorch, and get the same outputs. It needs torch and safetensors."""

import sys

import safetensors.torch
import torch
from torch import Tensor, nn

import oware

COUNTS, BUCKETS, SEEDS_PER_MARGIN_UNIT = 14, 26, 16


class OwareNet(nn.Module):
    """The module whose `state_dict` a checkpoint is."""

    def __init__(self, hidden: tuple[int, ...], blocks: int = 0) -> None:
        super().__init__()
        inputs = (COUNTS * BUCKETS, *hidden[:-1])
        self.hidden = nn.ModuleList(map(nn.Linear, inputs, hidden))
        pairs = ([nn.Linear(hidden[-1], hidden[-1]) for _ in range(2)] for _ in range(blocks))
        self.blocks = nn.ModuleList(map(nn.ModuleList, pairs))
        self.policy = nn.Linear(hidden[-1], 6)
        self.value = nn.Linear(hidden[-1], 1)
        self.margin = nn.Linear(hidden[-1], 1)

    def forward(self, observation: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        counts = observation.long().clamp(max=BUCKETS - 1)
        x = nn.functional.one_hot(counts, BUCKETS).flatten(1).float()
        for layer in self.hidden:
            x = layer(x).relu()
        for first, second in self.blocks:
            x = (x + second(first(x).relu())).relu()
        policy = self.policy(x).masked_fill(~mask, -torch.inf).softmax(1)
        return policy, self.value(x).tanh()[:, 0], SEEDS_PER_MARGIN_UNIT * self.margin(x)[:, 0]


def main() -> None:
    network = oware.Network.load(sys.argv[1]) if sys.argv[1:] else oware.Network.shipped()
    model = OwareNet(network.hidden, network.blocks)
    # For a file, safetensors.torch.load_file(path) does the same.
    model.load_state_dict(safetensors.torch.load(network.to_bytes()))

    step = oware.VecEnv(1000, network.rules, seed=0, opening_plies=40).reset()
    ours = network.predict(step.observation, step.action_mask)
    with torch.no_grad():
        theirs = model(torch.from_numpy(step.observation), torch.from_numpy(step.action_mask))
    for name, output in zip(("policy", "value", "margin"), theirs, strict=True):
        expected = torch.from_numpy(getattr(ours, name))
        torch.testing.assert_close(output, expected, atol=1e-4, rtol=1e-4)
        print(f"{name}: largest difference {(output - expected).abs().max():.1e}")
    # And back, as after training it on the samples of oware.selfplay.
    assert oware.Network.from_tensors(model.state_dict(), network.rules).sha256 == network.sha256


if __name__ == "__main__":
    main()
