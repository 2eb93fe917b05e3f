"""Masked self-play PPO in one file, in CleanRL's manner. It needs torch.

One network plays both seats. Values are for the player to move, so a value changes its sign when
the turn passes, and keeps it over bantumi's extra turns.
"""

import argparse
from dataclasses import asdict, dataclass, fields

import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.distributions import Categorical

import oware


@dataclass
class Args:
    rules: str = "abapa"
    seed: int = 0
    out: str = "runs/ppo"
    seconds: float = 300.0
    ratings: int = 10
    num_envs: int = 512
    num_steps: int = 32
    width: int = 128
    learning_rate: float = 3e-3
    gae_lambda: float = 0.8
    update_epochs: int = 2
    minibatch_size: int = 2048
    clip_coef: float = 0.2
    ent_coef: float = 0.06
    vf_coef: float = 1.0
    max_grad_norm: float = 0.5


class Agent(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(364, width), nn.ReLU(), nn.Linear(width, 64), nn.ReLU())
        self.actor, self.critic = nn.Linear(64, 6), nn.Linear(64, 1)
        nn.init.orthogonal_(self.actor.weight, 0.01)

    def forward(self, observation: ArrayLike, mask: ArrayLike) -> tuple[Categorical, Tensor]:
        hidden = self.body(torch.as_tensor(observation).float())
        logits = self.actor(hidden).masked_fill(~torch.as_tensor(mask), -1e9)
        return Categorical(logits=logits, validate_args=False), self.critic(hidden)[:, 0].tanh()

    @torch.no_grad()
    def best(self, observation: ArrayLike, mask: ArrayLike) -> Tensor:
        return self(observation, mask)[0].logits.argmax(1)


def advantages_of(rewards: Tensor, values: Tensor, carries: Tensor, gae_lambda: float) -> Tensor:
    """GAE, each for its mover. `values` has a last row for the boards that the rollout ends on.

    `carries` is what a value after the move is worth to its mover: +1 if they move again, -1 if
    the turn passes, and 0 if the game is over.
    """
    advantages, later = torch.zeros_like(rewards), torch.zeros_like(rewards[0])
    for t in reversed(range(len(rewards))):
        delta = rewards[t] + carries[t] * values[t + 1] - values[t]
        advantages[t] = later = delta + gae_lambda * carries[t] * later
    return advantages


@torch.no_grad()
def rollout(
    agent: Agent, env: oware.VecEnv, step: oware.Step, args: Args
) -> tuple[oware.Step, list[Tensor]]:
    """Play on from `step`. Return the last one, and a batch to learn from."""
    rows = []
    for _ in range(args.num_steps):
        observation, mask = torch.tensor(step.observation), torch.tensor(step.action_mask)
        policy, value = agent(observation, mask)
        action = policy.sample()
        step = env.step(action.numpy())
        reward = torch.tensor(step.reward)
        if (cut := step.truncated).any():
            # A game that reaches the ply limit has no result, so the critic stands in for one.
            _, final = agent(step.final_observation[cut], step.final_action_mask[cut])
            is_own = torch.tensor(step.final_player[cut] == step.mover[cut])
            reward[torch.tensor(cut)] = torch.where(is_own, final, -final)
        sign = torch.where(torch.tensor(step.player == step.mover), 1.0, -1.0)
        carry = sign * torch.tensor(~(step.terminated | step.truncated))
        rows.append((observation, mask, action, policy.log_prob(action), value, reward, carry))
    *batch, values, rewards, carries = (torch.stack(column) for column in zip(*rows, strict=True))
    _, last = agent(torch.tensor(step.observation), torch.tensor(step.action_mask))
    advantages = advantages_of(rewards, torch.cat([values, last[None]]), carries, args.gae_lambda)
    return step, [column.flatten(0, 1) for column in (*batch, advantages, advantages + values)]


def update(
    agent: Agent, optimizer: torch.optim.Optimizer, batch: list[Tensor], args: Args
) -> dict[str, Tensor]:
    observations, masks, actions, old_log_probs, advantages, returns = batch
    advantages = advantages / (advantages.std() + 1e-8)
    for _ in range(args.update_epochs):
        for rows in torch.randperm(len(actions)).split(args.minibatch_size):
            policy, value = agent(observations[rows], masks[rows])
            ratio = (policy.log_prob(actions[rows]) - old_log_probs[rows]).exp()
            clipped = ratio.clamp(1 - args.clip_coef, 1 + args.clip_coef)
            policy_loss = -torch.min(ratio * advantages[rows], clipped * advantages[rows]).mean()
            value_loss = (value - returns[rows]).square().mean()
            entropy = policy.entropy().mean()
            optimizer.zero_grad()
            (policy_loss + args.vf_coef * value_loss - args.ent_coef * entropy).backward()
            nn.utils.clip_grad_norm_(agent.parameters(), args.max_grad_norm)
            optimizer.step()
    return {"policy_loss": policy_loss, "value_loss": value_loss, "entropy": entropy}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for field in fields(Args):
        flag = f"--{field.name.replace('_', '-')}"
        parser.add_argument(flag, type=type(field.default), default=field.default)
    args = Args(**vars(parser.parse_args()))

    torch.manual_seed(args.seed)
    # Adam's moments for inputs that are seldom set decay into numbers that a CPU is slow at.
    torch.set_flush_denormal(True)
    env = oware.VecEnv(args.num_envs, args.rules, args.seed, opening_plies=4, one_hot=True)
    agent = Agent(args.width)
    optimizer = torch.optim.Adam(agent.parameters(), args.learning_rate, eps=1e-5, fused=True)
    config = {"algorithm": "PPO", **asdict(args)}
    del config["out"]
    log = oware.Logger(args.out, args.rules, config, one_hot=True)

    step, samples, ratings, progress = env.reset(), 0, 0, 0.0
    while progress < 1:
        optimizer.param_groups[0]["lr"] = args.learning_rate * (1 - progress)
        step, batch = rollout(agent, env, step, args)
        losses = update(agent, optimizer, batch, args)
        samples += args.num_envs * args.num_steps
        progress = log.seconds / args.seconds
        is_due = progress >= min(ratings / args.ratings, 1)
        if rating := log.write(samples=samples, player=agent.best if is_due else None, **losses):
            ratings += 1
            print(f"{log.seconds:4.0f} s  {samples:>11,} samples  {rating}", flush=True)

    torch.save(agent.state_dict(), log.path / "agent.pt")
    print(oware.evaluate(agent.best, "minimax:depth=4", 1000, rules=args.rules, one_hot=True))


if __name__ == "__main__":
    main()
