"""The Python peers' side: `peers.py once CASE` answers, and `peers.py timed CASE` times it too."""

import json
import sys
import time
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from icepool import Die

TARGET = 12


def two_dice() -> "Die[int]":
    """A fresh die each time, since Icepool keeps sums on the dice that they came from."""
    from icepool import Die

    return 2 @ Die(range(1, 7))


def hundred_dice() -> "Die[int]":
    from icepool import Die

    return 100 @ Die(range(1, 7))


def run(modifier: int) -> "Die[int]":
    """The feet of a Liberi Gothica Run at speed 20, built back from the last roll that can pass."""
    from icepool import Die

    dice, successes = two_dice(), Die([0])
    for needed in range(dice.max_outcome(), TARGET - modifier - 1, -1):
        successes = (dice >= needed).if_else(successes + 1, 0)
    return successes * 5 + 40


def rounds_until_drowned(toughness: int = 3, swim: int = 1) -> "Die[int]":
    from icepool import Die

    dice = two_dice()

    @cache
    def passes(modifier: int) -> "Die[bool]":
        return dice >= TARGET - modifier

    def can_pass(modifier: int) -> bool:
        return modifier + dice.max_outcome() >= TARGET

    def holding(modifier: int) -> "Die[int]":
        if not can_pass(modifier):
            return Die([1])
        return passes(modifier).if_else(holding(modifier - 1), 0) + 1

    @cache
    def drowning(left: int, rounds: int) -> "Die[int]":
        modifier = left + swim - rounds
        if left == 0 or not can_pass(modifier):
            return Die([left])
        return passes(modifier).if_else(drowning(left, rounds + 1), drowning(left - 1, rounds + 1)) + 1

    return holding(toughness + swim) + drowning(toughness, 0) + (5 * toughness + 1)


def d20_rolls(count: int = 2000) -> float:
    import d20

    return sum(d20.roll("2d6+7").total for _ in range(count)) / count


CASES: dict[str, Callable[[], float]] = {
    "100d6": lambda: float(hundred_dice().mean()),
    "run+7": lambda: float(run(7).mean()),
    "run+10": lambda: float(run(10).mean()),
    "drowning": lambda: float(rounds_until_drowned().mean()),
    "2000 rolls": d20_rolls,
}


def main(mode: str, name: str) -> None:
    case = CASES[name]
    mean, times = case(), []
    deadline = time.perf_counter() + 1
    while mode == "timed" and time.perf_counter() < deadline:
        start = time.perf_counter()
        case()
        times.append(time.perf_counter() - start)
    print(json.dumps({"mean": mean, "seconds": min(times, default=0.0)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
