"""Read a checkpoint into PyTorch, and get the same outputs. It needs torch and safetensors."""

import sys

import safetensors.torch
import torch
from torch import Tensor, nn

import oware

SEEDS_PER_MARGIN_UNIT = 16


class OwareNet(nn.Module):
    """The module whose `state_dict` a checkpoint is."""

    def __init__(self, hidden: tuple[int, ...], blocks: int = 0, version: int = 1) -> None:
        super().__init__()
        self.version, width = version, hidden[-1]
        inputs = ((14, 364, 384, 674)[version], *hidden[:-1])
        self.hidden = nn.ModuleList(map(nn.Linear, inputs, hidden))
        pairs = ([nn.Linear(width, width) for _ in range(2)] for _ in range(blocks))
        self.blocks = nn.ModuleList(map(nn.ModuleList, pairs))
        self.policy = nn.Linear(width, 6)
        if version <= 1:
            self.value, self.margin = nn.Linear(width, 1), nn.Linear(width, 1)
        else:
            self.sharpness, self.gain = nn.Linear(width, 1), nn.Linear(width, 1)

    def forward(self, flags: Tensor, lead: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Takes `Network.encode` of the boards, the mover's lead in the stores, and the masks."""
        x = flags.float()
        for layer in self.hidden:
            x = layer(x).relu()
        for block in self.blocks:
            first, second = block.children()
            x = (x + second(first(x).relu())).relu()
        policy = self.policy(x).masked_fill(~mask, -torch.inf).softmax(1)
        if self.version <= 1:
            logit, margin = self.value(x)[:, 0], self.margin(x)[:, 0]
        else:
            margin = self.gain(x)[:, 0] + lead / SEEDS_PER_MARGIN_UNIT
            logit = 2 * self.sharpness(x)[:, 0].clamp(max=4).exp() * margin
        return policy, logit.tanh(), SEEDS_PER_MARGIN_UNIT * margin


def main() -> None:
    network = oware.Network.load(sys.argv[1]) if sys.argv[1:] else oware.Network.shipped()
    model = OwareNet(network.hidden, network.blocks, network.version)
    # For a file, safetensors.torch.load_file(path) does the same.
    model.load_state_dict(safetensors.torch.load(network.to_bytes()))

    step = oware.VecEnv(1000, network.rules, seed=0, opening_plies=40).reset()
    ours = network.predict(step.observation, step.action_mask)
    lead = step.observation[:, 12].astype("float32") - step.observation[:, 13]
    with torch.no_grad():
        inputs = network.encode(step.observation), lead, step.action_mask
        theirs = model(*map(torch.from_numpy, inputs))
    for name, output in zip(("policy", "value", "margin"), theirs, strict=True):
        expected = torch.from_numpy(getattr(ours, name))
        torch.testing.assert_close(output, expected, atol=1e-4, rtol=1e-4)
        print(f"{name}: largest difference {(output - expected).abs().max():.1e}")
    # And back, as after training it on the samples of oware.selfplay.
    assert oware.Network.from_tensors(model.state_dict(), network.rules).sha256 == network.sha256


if __name__ == "__main__":
    main()
