"""The problems in tests/problems/pools.rhai, as Icepool would have them. Each gives a mean."""

import sys
import time
from collections.abc import Callable

import icepool
from icepool import Deck, Die, Pool, Vector

from pools import d, runs


class Cancelling(icepool.MultisetEvaluator[int, int]):
    def initial_state(self, order: icepool.Order, *_: object) -> int:
        return 0

    def next_state(self, best: int, order: icepool.Order, face: int, ours: int, theirs: int) -> int:
        left = ours - theirs
        return max(best, (5 + left if face == 6 else face) if left > 0 else 0)


def cancelling() -> float:
    return float(Cancelling()(d(6).pool(11), d(6).pool(11)).mean())


def doubled() -> float:
    return float((13 @ d(10).map(lambda face: (face >= 7) + (face == 10))).mean())


FACES = {
    "able": "- S S SS A A SA AA",
    "expert": "- S S SS SS A SA SA SA AA AA S",
    "helped": "- - S SA AA A",
    "hard": "- F FF H H H HH FH",
    "harder": "- F F FF FF H H FH FH HH HH F",
    "hindered": "- - F F H H",
}


def net(face: str, good: str, bad: str) -> int:
    return face.count(good) - face.count(bad)


def symbols() -> float:
    dice = {"able": 2, "expert": 1, "hard": 2}
    each = [count @ Die([net(face, "S", "F") for face in FACES[name].split()]) for name, count in dice.items()]
    return float((sum(each[1:], each[0]) > 0).mean())


def twelve_symbols() -> float:
    def die(name: str) -> "Die[Vector[int]]":
        return Die([Vector([net(face, "S", "F"), net(face, "A", "H")]) for face in FACES[name].split()])

    dice = {"able": 2, "expert": 3, "helped": 2, "hard": 2, "harder": 2, "hindered": 1}
    each = [count @ die(name) for name, count in dice.items()]
    return float(sum(each[1:], each[0]).map(lambda it: it[0] > 0 and it[1] > 0, star=False).mean())


def pairs() -> float:
    return float(d(6).pool(12).sort_pair(">", d(6).pool(11), extra="drop").size().mean())


def unlike() -> float:
    return float(Pool([d(sides) for sides in (12, 12, 10, 10, 8, 8, 8, 6, 6)]).highest(3).sum().mean())


def pushed() -> float:
    die = d(6).reroll(range(2, 6), depth=1)
    risky = die.map(lambda face: icepool.vectorize(int(face == 6), int(face == 1)))
    safe = die.map(lambda face: icepool.vectorize(int(face == 6), 0))
    return float((8 @ risky + 4 @ safe).map(lambda it: 0 if it[1] > 1 else it[0], star=False).mean())


def opening() -> float:
    return float((Deck({1: 12, 0: 48}).deal(7).sum() > 0).mean())


def joker() -> float:
    return float((Deck({1: 2, 0: 52}).deal(2).sum() > 0).mean())


def flush() -> float:
    return float((Deck(range(4), times=13).deal(5).largest_count() == 5).mean())


def kinds() -> float:
    return float(Deck(range(13), times=4).deal(5).largest_count().mean())


# By the action that answers it.
PROBLEMS: dict[str, Callable[[], float]] = {
    "runs": lambda: runs(10),
    "cancelling": cancelling,
    "doubled": doubled,
    "symbols": symbols,
    "twelve_symbols": twelve_symbols,
    "pairs": pairs,
    "unlike": unlike,
    "pushed": pushed,
    "opening": opening,
    "joker": joker,
    "flush": flush,
    "kinds": kinds,
}

if __name__ == "__main__":
    # A first question of each kind loads whatever Icepool loads late.
    d(3).pool(2).highest(1).sum().mean()
    Deck([1, 2, 3]).deal(1).sum().mean()
    start = time.perf_counter()
    print(PROBLEMS[sys.argv[1]](), time.perf_counter() - start)
