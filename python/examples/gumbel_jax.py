"""Gumbel AlphaZero on `oware.jax`, with self-play and learning in one jitted function.

It needs the `jax` extra, and `pip install mctx optax`.
"""

import argparse
import itertools
from typing import Any

import jax
import jax.numpy as jnp
import mctx
import numpy as np
import optax
from jax import Array

import oware
from oware.jax import State, make

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rules", default="abapa")
parser.add_argument("--iterations", type=int, default=120)
parser.add_argument("--boards", type=int, default=256)
parser.add_argument("--opponent", default="minimax:depth=4")
parser.add_argument("--games", type=int, default=400)
parser.add_argument("--seed", type=int, default=0)
args = parser.parse_args()

PLIES, SIMULATIONS, UPDATES, WIDTHS, LAMBDA = 32, 16, 32, (364, 128, 128, 7), 0.8
# Every node of a search holds a state, and a short history keeps that small.
env = make(args.rules, ply_limit=300, one_hot=True, history=128)
optimizer = optax.adamw(optax.cosine_decay_schedule(3e-3, args.iterations * UPDATES))


def network(weights: Any, observations: Array, masks: Array) -> tuple[Array, Array]:
    x = observations.astype(jnp.float32)
    for matrix, bias in weights[:-1]:
        x = jax.nn.relu(x @ matrix + bias)
    x = x @ weights[-1][0] + weights[-1][1]
    return jnp.where(masks, x[:, :6], -1e9), jnp.tanh(x[:, 6])


def expand(weights: Any, key: Array, action: Array, state: State) -> tuple[Any, State]:
    after = jax.vmap(env.step)(state, action)
    reward = jnp.where(state.current_player == 0, after.rewards[:, 0], after.rewards[:, 1])
    # A value changes sign only if the turn passes, which in bantumi it need not.
    sign = jnp.where(after.current_player == state.current_player, 1.0, -1.0)
    logits, value = network(weights, after.observation, after.legal_action_mask)
    discount = jnp.where(after.terminated, 0.0, sign)
    edge = mctx.RecurrentFnOutput(
        reward=reward, discount=discount, prior_logits=logits, value=value
    )
    return edge, after


@jax.jit
def iterate(weights: Any, moments: Any, state: State, key: Array) -> tuple[Any, Any, State]:
    def play(state: State, key: Array) -> tuple[State, Any]:
        seen = state.observation, state.legal_action_mask
        logits, value = network(weights, *seen)
        root = mctx.RootFnOutput(prior_logits=logits, value=value, embedding=state)
        found = mctx.gumbel_muzero_policy(weights, key, root, expand, SIMULATIONS, ~seen[1])
        edge, state = expand(weights, key, found.action, state)
        done = state.terminated | state.truncated
        state = jax.vmap(lambda s, over: jax.lax.cond(over, lambda: start, lambda: s))(state, done)
        return state, (seen, found.action_weights, edge, done)

    def back_up(later: Array, step: Any) -> tuple[Array, Array]:
        edge, done = step
        mixed = jnp.where(done, edge.value, LAMBDA * later + (1 - LAMBDA) * edge.value)
        return (edge.reward + edge.discount * mixed,) * 2

    def loss(weights: Any, batch: Any) -> Any:
        seen, policy, target = batch
        logits, value = network(weights, *seen)
        return (optax.softmax_cross_entropy(logits, policy) + (value - target) ** 2).mean()

    def learn(carry: Any, rows: Array) -> tuple[Any, None]:
        batch = jax.tree.map(lambda x: x.reshape(-1, *x.shape[2:])[rows], (seen, policy, targets))
        changes, moments = optimizer.update(jax.grad(loss)(carry[0], batch), carry[1], carry[0])
        return (optax.apply_updates(carry[0], changes), moments), None

    keys = jax.random.split(key, PLIES + 1)
    state, (seen, policy, edges, done) = jax.lax.scan(play, state, keys[1:])
    _, targets = jax.lax.scan(back_up, edges.value[-1], (edges, done), reverse=True)
    batches = jax.random.permutation(keys[0], targets.size).reshape(UPDATES, -1)
    (weights, moments), _ = jax.lax.scan(learn, (weights, moments), batches)
    return weights, moments, state


def policy(observations: Any, masks: Any) -> Any:
    # Each new batch size would be compiled anew, so pad to the largest.
    padded = (np.resize(x, (512, x.shape[1])) for x in (observations, masks))
    return np.argmax(np.asarray(jax.jit(network)(weights, *padded)[0]), axis=1)[: len(masks)]


keys = iter(jax.random.split(jax.random.key(args.seed), args.iterations + len(WIDTHS)))
weights = [
    (jax.random.normal(next(keys), shape) / shape[0] ** 0.5, jnp.zeros(shape[1]))
    for shape in itertools.pairwise(WIDTHS)
]
start = env.init(next(keys))
state = jax.tree.map(lambda x: jnp.broadcast_to(x, (args.boards, *x.shape)), start)
moments = optimizer.init(weights)
for key in keys:
    weights, moments, state = iterate(weights, moments, state, key)
print(oware.evaluate(policy, args.opponent, args.games, rules=args.rules, one_hot=True))
