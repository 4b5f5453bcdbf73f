"""An immutable mapping whose next version, and the difference from its last, cost far less than its size."""

from collections.abc import Iterable, Iterator, Mapping, ValuesView
from functools import cached_property
from typing import TypeVar

V = TypeVar("V")


class ImmutableMap(Mapping[str, V]):
    """A mapping in order of insertion whose versions share one dict, each with its recent changes on top."""

    def __init__(self, settled: dict[str, V] | None = None, recent: dict[str, V | None] | None = None) -> None:
        self._settled: dict[str, V] = {} if settled is None else settled
        self._recent = recent or {}

    def __getitem__(self, key: str) -> V:
        value = self._recent[key] if key in self._recent else self._settled[key]
        if value is None:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole)

    def __len__(self) -> int:
        return len(self._settled) + sum((v is not None) - (key in self._settled) for key, v in self._recent.items())

    def values(self) -> ValuesView[V]:
        return self._whole.values()

    def among(self, keys: Iterable[str]) -> list[V]:
        """Returns the values of those of these keys that are in the mapping."""
        recent, settled = self._recent, self._settled
        return [value for key in keys if (value := recent[key] if key in recent else settled.get(key)) is not None]

    def updated(self, changes: Mapping[str, V | None]) -> "ImmutableMap[V]":
        """Returns a new version with these changes, in which a value of None removes its key."""
        following = ImmutableMap(self._settled, {**self._recent, **changes})
        # The square root balances copying the recent changes each time against copying everything now and then.
        return ImmutableMap(following._whole) if len(following._recent) ** 2 > len(self._settled) else following

    def changed_since(self, earlier: "ImmutableMap[V]") -> list[V]:
        """The values that are new, or have been replaced, since an earlier version."""
        if self._settled is earlier._settled:
            return [v for key, v in self._recent.items() if v is not None and v is not earlier._recent.get(key)]
        before = earlier._whole
        return [value for key, value in self._whole.items() if value is not before.get(key)]

    @cached_property
    def _whole(self) -> dict[str, V]:
        whole = self._settled.copy() if self._recent else self._settled
        for key, value in self._recent.items():
            if value is None:
                whole.pop(key, None)
            else:
                whole[key] = value
        return whole
