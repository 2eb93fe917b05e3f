"""Players, by name or from a model."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable, Sequence
from functools import partial
from types import EllipsisType
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _native

# Version 1 pickles look for the first three here.
from oware._analysis import Analysis, Exact, MoveAnalysis, SearchResult
from oware._functions import Evaluator, Function, GameFunction, as_evaluator, name_of, network_of
from oware._native import Game
from oware._network import Network
from oware._types import PITS
from oware.errors import PlayerError, SettingError

_PICKLE_VERSION = 2


class Player:
    """A player such as "greedy", "minimax:depth=6", "net:sims=800", or a checkpoint's path.

    It plays whichever rules a game has. A checkpoint file plays only its own, unless `rules` names
    others. It is read once: the player, its copies and its pickles hold those weights. Searches
    release the GIL, use up to `threads` threads for a batch (0 is one for each core), and stop on
    Ctrl-C. At a fixed budget the seed decides every move.

    A player is also a policy: `player(observations, masks)`.
    """

    _implies_reuse = False

    def __init__(
        self,
        spec: str | os.PathLike[str],
        rules: str | None = None,
        seed: int = 0,
        *,
        threads: int = 0,
    ) -> None:
        native = _native.Player(os.fspath(spec), None)
        native = native.under(rules or native.rules, threads)
        # An imported player may have a name of its own, which can't be loaded.
        is_imported = os.fspath(spec).startswith("python:")
        remake = partial(Player, spec if is_imported else native.spec, rules, seed)
        if native.loaded_network is not None:
            network = Network(native.loaded_network)
            remake = partial(Player._holding, native.spec, network, native.rules, seed)
        self._implies_reuse = "reuse=" not in os.fspath(spec)
        self._start(native, native.rules if native.has_own_rules else rules, seed, threads, remake)

    @classmethod
    def from_evaluator(
        cls,
        evaluator: Network | Evaluator,
        rules: str | EllipsisType | None = ...,
        simulations: int = 100,
        batch_size: int | None = None,
        one_hot: bool = False,
        *,
        reuse: bool | None = None,
        name: str | None = None,
        threads: int = 0,
    ) -> Player:
        """The search of "net", guided by a `Network` or by any `Evaluator` function.

        Args:
            evaluator: A function is called on your thread, with a leaf from each game in hand.
            rules: The only rule set that it plays. A network has its own, and a function must be
                told. None is for a function that suits any, which each game or match then names.
            simulations: For each move. With 0 it plays the policy's favourite.
            batch_size: Pads or splits every call of a function to exactly this many rows.
            one_hot: Gives a function (N, 364) flags in place of counts.
            reuse: As `reuse=` in a spec: whether the tree is kept between moves. By default, not.
            name: What results call it. The default is from the function's name or network's hash.
            threads: The most threads that walk the trees; 0 is one for each core.
        """
        network = network_of(evaluator)
        if rules is ... and network is None:
            raise SettingError(
                'nothing says which rule set a function is for. Give `rules`, as in rules="oware"'
            )
        own = rules if isinstance(rules, str) else network.rules if network else None
        guide: tuple[_native.Network, str | None] | tuple[Function, int]
        if isinstance(evaluator, Network):
            guide = evaluator._native, name
        else:
            function = as_evaluator(evaluator, one_hot)
            size = getattr(network or evaluator, "seeds_per_pit", 4)
            guide = function._replace(name=name or function.name), size
        native = _native.Player.from_evaluator(guide, simulations, batch_size, reuse)
        options = evaluator, own, simulations, batch_size, one_hot
        remake = partial(cls.from_evaluator, *options, reuse=reuse, name=name)
        player = cls.__new__(cls)
        player._start(native, own, 0, threads, remake)
        return player

    @classmethod
    def from_function(
        cls,
        function: GameFunction,
        rules: str | None = None,
        name: str | None = None,
        on_illegal: Literal["error", "forfeit", "random"] = "error",
    ) -> Player:
        """Any agent: `function(game)` answers with an action from 0 to 5, or the move's letter.

        It is called on your thread with a copy of the `Game`, and never to play a forced move.

        Args:
            function: It may be slow. A match plays one pair of games at a time.
            rules: The only rule set that it plays. Otherwise each match must name one.
            name: What results call it. The default is from the function's name.
            on_illegal: What becomes of any other answer: it raises `IllegalMoveError`, loses the
                game, or gives way to a random move. Results count `illegal_moves`. Outside a
                measurement there is nothing to forfeit, so that raises too.
        """
        if not callable(function):
            raise TypeError(f"from_function needs a function of a Game, not {function!r}")
        native = _native.Player.from_function(function, name or name_of(function), on_illegal)
        remake = partial(cls.from_function, function, rules, name, on_illegal)
        player = cls.__new__(cls)
        player._start(native, rules, 0, 0, remake)
        return player

    @classmethod
    def _holding(cls, spec: str, network: Network, rules: str, seed: int) -> Player:
        """The player that read `network` from the checkpoint that `spec` names."""
        player, remake = cls.__new__(cls), partial(cls._holding, spec, network, rules, seed)
        player._implies_reuse = "reuse=" not in spec
        player._start(_native.Player(spec, network._native), rules, seed, 0, remake)
        return player

    def _start(
        self,
        native: _native.Player,
        rules: str | None,
        seed: int,
        threads: int,
        remake: partial[Player],
    ) -> None:
        if not 0 <= operator.index(seed) < 2**64:
            raise SettingError(f"seed must be from 0 to 2**64 - 1, not {seed}")
        self._seed, self._threads, self._moves_made = seed, threads, 0
        self._remake, self._is_bound = remake, rules is not None
        self._default = native.under(rules or native.rules, threads)
        self._by_rules = {self._default.rules: self._default}

    @property
    def spec(self) -> str:
        """The spec, with its defaults spelled out."""
        return self._default.spec

    @property
    def rules(self) -> str | None:
        """The only rule set that it plays, or None if it plays any."""
        return self._default.rules if self._is_bound else None

    def act(self, game: Game) -> int:
        """The action to play in `game`."""
        return int(self.act_batch([game])[0])

    def act_batch(self, games: Iterable[Game]) -> NDArray[np.int64]:
        """An action for each game, searched in parallel. The games must share a rule set.

        With `reuse=true`, each place in the batch keeps its tree while its game goes on.
        """
        batch = list(games)
        native = self._for_games(batch)
        return self._count(native.act(batch, range(len(batch)), self._seed, self._moves_made))

    def __call__(
        self, observations: ArrayLike, masks: ArrayLike | None = None
    ) -> NDArray[np.int64]:
        """An action for each observation, under the player's `rules`, which it must have.

        Observations carry no history, so the player can't see a repetition coming.
        """
        native = self._for_observations()
        actions = native.act_on_observations(observations, masks, self._seed, self._moves_made)
        return self._count(actions)

    def search(self, observations: ArrayLike | Sequence[Game]) -> SearchResult:
        """Search a fresh tree from each of (..., 14) observations, or from each of some games.

        It is for "net", "mcts" and `from_evaluator`. Observations are read as by `__call__`.
        """
        if isinstance(observations, list | tuple) and all(
            isinstance(one, Game) for one in observations
        ):
            games: list[Any] = list(observations)
            fields = self._for_games(games).search(games, self._seed, self._moves_made)
        else:
            fields = self._for_observations().search(observations, self._seed, self._moves_made)
        self._count(fields[0])
        return SearchResult(*fields)

    def analyze(self, game: Game | ArrayLike) -> Analysis:
        """Search a game or one observation, and return the visits, value and line of each move."""
        if not isinstance(game, Game):
            game = self._for_observations().game_at(game)
        found = json.loads(self._under(game.rules).analyze(game, self._seed))
        for entry in (found, *found["moves"]):
            entry["exact"] = entry["exact"] and Exact(**entry["exact"])
        moves = tuple(MoveAnalysis(**found["moves"][action]) for action in range(PITS))
        return Analysis(
            found["action"], found["value"], found["margin"], found["proven"], moves, found["exact"]
        )

    def _count(self, actions: NDArray[np.int64]) -> NDArray[np.int64]:
        self._moves_made += actions.size
        return actions

    def _for_games(self, games: list[Game]) -> _native.Player:
        rules = sorted({game.rules for game in games})
        if len(rules) > 1:
            raise SettingError(f"a batch needs one rule set, but this has {', '.join(rules)}")
        return self._under(rules[0]) if rules else self._default

    def _for_observations(self) -> _native.Player:
        if self.rules is None:
            raise SettingError(
                f"observations don't say their rule set, and {self!r} has none. "
                'Give it `rules`, as in Player(..., rules="oware")'
            )
        return self._default

    def _under(self, rules: str) -> _native.Player:
        if rules not in self._by_rules:
            if self.rules is not None:
                raise PlayerError(
                    f"{self.spec} is for {self.rules}, not {rules}: "
                    f'to play it there anyway, use Player(..., rules="{rules}")'
                )
            self._by_rules[rules] = self._default.under(rules, self._threads)
        return self._by_rules[rules]

    def _entrant(self, rules: str | None) -> _native.Player:
        """Itself for a match, which seeds each game, so that its own seed goes into its spec."""
        native = self._default if rules is None else self._under(Game(rules).rules)
        return native.entering(self._seed, self._is_bound)

    def __reduce__(self) -> tuple[Any, ...]:
        state = {
            "version": _PICKLE_VERSION,
            "threads": self._threads,
            "moves_made": self._moves_made,
        }
        # Arguments, unlike the callable, are copied by `deepcopy`.
        return partial(self._remake.func, **self._remake.keywords), self._remake.args, state

    def __setstate__(self, state: dict[str, int]) -> None:
        if state.get("version", 1) > _PICKLE_VERSION:
            raise SettingError("this player was saved by a newer oware: upgrade to load it")
        if "version" not in state and self._implies_reuse:
            # A version 1 player kept its tree only if its spec said so.
            spec = self.spec.replace("reuse=true", "reuse=false")
            vars(self).update(vars(self._remake.func(spec, *self._remake.args[1:])))
        self._start(self._default, self.rules, self._seed, state["threads"], self._remake)
        self._moves_made = state["moves_made"]

    def __repr__(self) -> str:
        return f"Player({self.spec!r})"
