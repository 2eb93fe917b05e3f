"""The JSON of a command, with its fields as attributes."""

from __future__ import annotations

import copy
import json
import typing
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, ValuesView
from typing import Any, ClassVar, TypeVar

T = TypeVar("T")


class Result(Mapping[str, Any]):
    """A subclass declares the fields, and those of them that are results in turn.

    It is a mapping too, so a list of results goes straight into `pandas.DataFrame`.
    """

    _declared: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        hints = typing.get_type_hints(cls)
        cls._declared = {name: kind for name, kind in hints.items() if not name.startswith("_")}

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = dict(fields)
        for name in self._declared.keys() | fields.keys():
            # JSON leaves out some fields that have no value.
            self.__dict__[name] = _convert(fields.get(name), self._declared.get(name))

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return copy.deepcopy(self._fields)

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    # These don't follow `__iter__`, which a subclass may give another meaning.
    def keys(self) -> KeysView[str]:
        return self._fields.keys()

    def values(self) -> ValuesView[Any]:
        return self._fields.values()

    def items(self) -> ItemsView[str, Any]:
        return self._fields.items()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._fields == other._fields

    def __repr__(self) -> str:
        shown = (name for name in self._declared if name in self._fields)
        return f"{type(self).__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in shown)})"


def whole(result: T, error: BaseException | None) -> T:
    """`result`, unless an exception cut it short. That is raised, with it as its `partial`."""
    if error is None:
        return result
    vars(error)["partial"] = result
    raise error


def played(outcome: tuple[str, BaseException | None], key: str, read: Callable[[Any], T]) -> T:
    """The same for what `read` makes of a report, which is None if its list `key` is empty."""
    report, error = json.loads(outcome[0]), outcome[1]
    if error is not None and not report[key]:
        whole(None, error)
    return whole(read(report), error)


def _convert(value: Any, kind: Any) -> Any:
    inner: Any = next(iter(typing.get_args(kind)), None)
    if isinstance(value, list):
        items = [_convert(item, inner) for item in value]
        return tuple(items) if typing.get_origin(kind) is tuple else items
    for one in (kind, inner):
        if isinstance(value, dict) and Result in getattr(one, "__mro__", ()):
            return one(value)
    return value
