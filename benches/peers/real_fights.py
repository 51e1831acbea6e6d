"""Times whole fights beside the same fights in plain Python, and checks that the two agree.

Usage: real_fights.py PROGRAM [WORD]

WORD picks the fights that have it in their label. For a quick try, set RUNS to fewer than 10000,
which also leaves out the question with no flags, since nothing shortens that one.
"""

import math
import os
import random
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass

import plain_srd5
import skirmish
import srd5_band
from problems import QUICK_REPEATS, REPEATS, Answer, ask, ask_once, timed

FULL_RUNS = 10_000
RUNS = int(os.environ.get("RUNS", FULL_RUNS))
MOST_ERRORS = 4

# From tests/problems.
PLAIN_SRD5 = "plain-srd5/rules.yaml"
SRD5 = "../../rulesets/srd5.yaml"
SKIRMISH = "skirmish/rules.yaml"


@dataclass(frozen=True)
class Fight:
    """`play` is one fight in Python. It gives whether the party wins, and what the question calls `repeats`."""

    label: str
    ruleset: str
    setup: list[str]
    play: Callable[[], tuple[bool, int]]
    question: str = "odds turn; fight until over max 900"
    exactly: float | None = None

    def lines(self, flags: str) -> list[str]:
        return [*self.setup, f"{self.question} {flags}"]


def against_many(monster: Callable[[], plain_srd5.Creature], count: int) -> Fight:
    name = monster().name
    setup = ["remove ogre", f"add {name} x{count}"]
    return Fight(f"Mira and Bram against {count} {name}s", PLAIN_SRD5, setup, lambda: plain_srd5.fight(monster, count))


FIGHTS = [
    Fight("Mira and Bram against the ogre", PLAIN_SRD5, [], lambda: plain_srd5.fight(plain_srd5.ogre, 1), exactly=0.90003671),
    against_many(plain_srd5.orc, 3),
    against_many(plain_srd5.goblin, 6),
    against_many(plain_srd5.goblin, 20),
    Fight(
        "Four classes against a band of six with traits",
        SRD5,
        ["remove mira bram ogre"] + [f"add {kind.name}" for kind in srd5_band.PARTY + srd5_band.BAND],
        srd5_band.fight,
    ),
    Fight("A skirmish of four against five, with morale, timers and cards", SKIRMISH, [], skirmish.fight),
]


def party_wins(answer: Answer) -> float:
    return sum(it["p"] for it in answer.odds["fields"]["winner"]["values"] if it["value"] == "party")


def must_agree(what: str, ours: float, theirs: float, spread: float) -> None:
    """For two means of `RUNS` runs each, where one run has that standard deviation."""
    if abs(ours - theirs) > MOST_ERRORS * spread * math.sqrt(2 / RUNS):
        sys.exit(f"{what} is {ours:.4f}, and {theirs:.4f} in Python")


def check(fight: Fight, ours: Answer, played: list[tuple[bool, int]]) -> None:
    rates = party_wins(ours), statistics.fmean(won for won, _ in played)
    pooled = statistics.fmean(rates)
    must_agree(f"{fight.label}: the party's chance", *rates, math.sqrt(pooled * (1 - pooled)))
    # A hopeless fight is lost under any rules, so its length says more.
    repeats = ask(fight.ruleset, fight.lines(f"--show repeats --runs {RUNS}"), "sampled", 1).odds["fields"]["repeats"]
    their_repeats = statistics.fmean(count for _, count in played)
    must_agree(f"{fight.label}: the mean of `repeats`", repeats["mean"], their_repeats, repeats["spread"])


def in_python(fight: Fight) -> list[tuple[bool, int]]:
    random.seed(1)
    return [fight.play() for _ in range(RUNS)]


def with_no_flags(fight: Fight) -> str:
    tries = (ask_once(fight.ruleset, fight.lines("--show winner"), one_core=False) for _ in range(REPEATS))
    answer = min(tries, key=lambda it: it.wall_seconds)
    margin = "exact" if answer.odds["method"] == "exact" else f"±{answer.odds['margin']:.2%}"
    return f"{answer.wall_seconds * 1e3:,.0f} ms, {margin}"


def sampled_row(fight: Fight) -> str:
    # They take turns, so that a busy spell on the machine falls on both.
    ours, theirs = [], []
    for _ in range(QUICK_REPEATS):
        ours.append(ask(fight.ruleset, fight.lines(f"--show winner --runs {RUNS}"), "sampled", 1))
        theirs.append(timed(lambda: in_python(fight)))
    best, (played, seconds) = min(ours, key=lambda it: it.seconds), min(theirs, key=lambda it: it[1])
    check(fight, best, played)
    alone = best.question_seconds
    times = f"{best.seconds * 1e3:,.0f} ms | {best.megabytes} MB | {alone * 1e3:,.0f} ms | {seconds * 1e3:,.0f} ms | {seconds / alone:.2f}"
    return f"| {fight.label} | {party_wins(best):.1%} | {times} | {with_no_flags(fight) if RUNS >= FULL_RUNS else ''} |"


def exact_row(fight: Fight, chance: float) -> str:
    ours = min((ask_once(fight.ruleset, fight.lines("--show winner")) for _ in range(REPEATS)), key=lambda it: it.seconds)
    if ours.odds["method"] != "exact" or abs(party_wins(ours) - chance) > 1e-8:
        sys.exit(f"{fight.label}: the party's chance is {party_wins(ours):.8f}, {ours.odds['method']}, and not exactly {chance}")
    return f"| {fight.label}, exactly | {party_wins(ours):.6%} | {ours.seconds * 1e3:,.0f} ms | {ours.megabytes} MB | | | | |"


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    word = sys.argv[2] if len(sys.argv) == 3 else ""
    chosen = [fight for fight in FIGHTS if word.lower() in fight.label.lower()]
    if not chosen:
        sys.exit(f"No fight has `{word}` in its label.")
    print(f"| Fight, {RUNS:,} times | The party wins | The whole process | Its memory | The question alone | Python | Times faster | With no flags, on all cores |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |")
    for fight in chosen:
        print(sampled_row(fight), flush=True)
    for fight in chosen:
        if fight.exactly is not None:
            print(exact_row(fight, fight.exactly), flush=True)


if __name__ == "__main__":
    main()
