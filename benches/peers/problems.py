"""Times whole questions beside Icepool, Storm and plain Python, in CPU time on one core."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

Figure = TypeVar("Figure")
RULES = Path(__file__).parents[2] / "tests" / "problems"
REPEATS = 3
QUICK_REPEATS = 5
RUNS = 100_000


@dataclass
class Answer:
    odds: dict[str, Any]
    seconds: float
    megabytes: int
    wall_seconds: float
    # For a process that does all but the question. A peer's time leaves out its own start too.
    start_seconds: float = 0

    @property
    def question_seconds(self) -> float:
        return self.seconds - self.start_seconds


def ask_once(ruleset: str, lines: list[str], one_core: bool = True) -> Answer:
    command = [sys.argv[1], "-r", str(RULES / ruleset), "--json", "--seed", "1"]
    pipe, cores = subprocess.PIPE, {"RAYON_NUM_THREADS": "1"} if one_core else {}
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=cores) as process:
        assert process.stdin and process.stdout
        print(*lines, sep="\n", file=process.stdin, flush=True)
        odds = json.loads([process.stdout.readline() for _ in lines][-1])
        # The peak in `wait4` would include this process's own memory.
        status = Path(f"/proc/{process.pid}/status").read_text().split()
        process.stdin.close()
        usage = os.wait4(process.pid, 0)[2]
    megabytes = int(status[status.index("VmHWM:") + 1]) >> 10
    return Answer(odds, usage.ru_utime + usage.ru_stime, megabytes, time.perf_counter() - start)


def ask(ruleset: str, lines: list[str], method: str = "exact", repeats: int = REPEATS) -> Answer:
    answer = min((ask_once(ruleset, lines) for _ in range(repeats)), key=lambda it: it.seconds)
    assert answer.odds["method"] == method, lines
    answer.start_seconds = min(ask_once(ruleset, [*lines[:-1], "eval 1"]).seconds for _ in range(REPEATS))
    return answer


def row(work: str, ours: Answer, our_figure: float, peer: str, theirs: tuple[float, float], within: float) -> None:
    figure, seconds = theirs
    assert abs(our_figure - figure) <= within, f"{work}: {our_figure} against {figure}"
    times = f"{ours.seconds * 1e3:.0f} ms | {ours.megabytes} MB | {ours.question_seconds * 1e3:.1f} ms | {peer} | {seconds * 1e3:.0f} ms"
    print(f"| {work} | {times} | {seconds / ours.question_seconds:.2f} |", flush=True)


def timed(work: Callable[[], Figure]) -> tuple[Figure, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def dice_problems() -> None:
    from pools import PROBLEMS

    for words, (field, solve) in PROBLEMS.items():
        ours = ask("dice.yaml", [f"odds me dice {words}"])
        row(f"`{words}`", ours, ours.odds["fields"][field]["mean"], "Icepool", timed(solve), 1e-9)


def question_alone(ruleset: str, line: str) -> tuple[float, float]:
    """The mean result, and the seconds from sending a line to reading its answer, in a process that has never met it."""
    command, pipe = [sys.argv[1], "-r", str(RULES / ruleset), "--json"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env={"RAYON_NUM_THREADS": "1"}) as process:
        assert process.stdin and process.stdout
        # The same two small questions that Icepool is asked first.
        for asked in ['odds eval pool("2d3").highest(1)[0]', 'odds eval deal("tiny", 1).count("one")', line]:
            start = time.perf_counter()
            print(asked, file=process.stdin, flush=True)
            reply = process.stdout.readline()
            seconds = time.perf_counter() - start
    odds = json.loads(reply)
    assert odds["method"] == "exact", line
    return odds["fields"]["result"]["mean"], seconds


def icepool_alone(action: str) -> tuple[float, float]:
    """The same for Icepool, which would otherwise remember its answer."""
    script = Path(__file__).with_name("open_pools.py")
    mean, seconds = subprocess.run([sys.executable, script, action], capture_output=True, check=True).stdout.split()
    return float(mean), float(seconds)


def pool_problems() -> None:
    from open_pools import PROBLEMS

    print("\n| Question | The question alone | Icepool | Times faster |\n| --- | ---: | ---: | ---: |")
    ratios = []
    for action in PROBLEMS:
        tries = [(question_alone("pools.yaml", f"odds me pools {action}"), icepool_alone(action)) for _ in range(QUICK_REPEATS)]
        (mean, _), (their_mean, _) = tries[0]
        assert abs(mean - their_mean) <= 1e-9, f"{action}: {mean} against {their_mean}"
        ours, theirs = (min(each[side][1] for each in tries) for side in (0, 1))
        ratios.append(theirs / ours)
        print(f"| `{action}` | {ours * 1e3:.2f} ms | {theirs * 1e3:.2f} ms | {ratios[-1]:.1f} |", flush=True)
    print(f"| Geometric mean | | | {statistics.geometric_mean(ratios):.1f} |")


def fight_problems() -> None:
    from fights import Sides, against_goblins, duel, plain_python, storm

    def fight(sides: Sides, more: str, method: str, repeats: int) -> tuple[Answer, float]:
        everyone, last = sides[0] + sides[1], [side[-1].name for side in sides]
        # A goblin who is not in the fight starts it fallen.
        lines = ["; ".join(["set g6.hp 0"] + [f"set {it.name}.hp {it.hp}" for it in everyone])]
        turns = "; ".join(f"{it.name} attack" for it in everyone)
        turns = turns.replace("attack", "swing", 1) if "--best" in more else turns
        lines.append(f"odds {turns} until {last[0]}.hp <= 0 || {last[1]}.hp <= 0 {more}")
        answer = ask("fight.yaml", lines, method, repeats)
        return answer, answer.odds["fields"][f"{last[1]}.hp"]["values"][0]["p"]

    for work, sides, more, repeats in [
        ("Duel, 28 against 59", duel(28, 59), "", REPEATS),
        ("Duel, 100 against 150", duel(100, 150), "", REPEATS),
        ("Duel, 300 against 300", duel(300, 300), "", REPEATS),
        ("The same, with the best choice each round", duel(300, 300), "--best power --most ogre.hp == 0", REPEATS),
        ("The party and 5 goblins", against_goblins(5), "", REPEATS),
        ("The party and 6 goblins", against_goblins(6), "", REPEATS),
        ("Duel, 950 against 950, with `--effort 20`", duel(950, 950), "max 300 --effort 20", 1),
    ]:
        theirs = min((storm(sides, "--best" in more) for _ in range(repeats)), key=lambda it: it[1])
        row(work, *fight(sides, more, "exact", repeats), "Storm", theirs, 1e-5)
    sides = against_goblins(5)
    ours = fight(sides, f"--runs {RUNS}", "sampled", REPEATS)
    row(f"The party and 5 goblins, {RUNS:,} runs", *ours, "Plain Python", plain_python(sides, RUNS), 0.01)


if __name__ == "__main__":
    print("| Question | The whole process | Its memory | The question alone | Peer | Its time | Times faster |")
    print("| --- | ---: | ---: | ---: | --- | ---: | ---: |")
    dice_problems()
    fight_problems()
    pool_problems()
