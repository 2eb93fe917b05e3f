"""All five rule sets in pure JAX, with Pgx's interface.

>>> env = oware.jax.make("abapa")
>>> state = jax.vmap(env.init)(jax.random.split(jax.random.key(0), 4096))
>>> state = jax.jit(jax.vmap(env.step))(state, state.legal_action_mask.argmax(axis=1))
"""

from oware._extras import needs

with needs("jax"):
    from oware.jax._env import Env, make
    from oware.jax._state import State

__all__ = ["Env", "State", "make"]
