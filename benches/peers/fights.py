"""The fights in tests/problems, as a model for Storm and as plain Python."""

import random
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, replace
from itertools import product


@dataclass(frozen=True)
class Fighter:
    name: str
    hp: int
    armour: int
    bonus: int
    dice: int
    sides: int
    extra: int


KNIGHT = Fighter("knight", 28, 18, 5, 1, 8, 3)
OGRE = Fighter("ogre", 59, 11, 6, 2, 8, 4)
PARTY = [
    Fighter("a1", 12, 16, 5, 1, 8, 3),
    Fighter("a2", 10, 14, 5, 2, 6, 3),
    Fighter("a3", 9, 15, 4, 1, 6, 2),
    Fighter("a4", 8, 12, 5, 1, 10, 0),
]
Sides = tuple[list[Fighter], list[Fighter]]


def duel(knight: int, ogre: int) -> Sides:
    return [replace(KNIGHT, hp=knight)], [replace(OGRE, hp=ogre)]


def against_goblins(count: int) -> Sides:
    return PARTY, [Fighter(f"g{number}", 7, 15, 4, 1, 6, 2) for number in range(1, count + 1)]


def blows(striker: Fighter, foe: Fighter) -> dict[int, float]:
    """The chance of each amount of damage, with the roll to hit already folded in."""
    hit = (21 - (foe.armour - striker.bonus)) / 20
    faces = product(range(1, striker.sides + 1), repeat=striker.dice)
    totals = Counter(sum(rolled) + striker.extra for rolled in faces)
    return {0: 1 - hit} | {total: hit * ways / totals.total() for total, ways in totals.items()}


def prism(sides: Sides, chooses: bool) -> str:
    """With `chooses`, the first fighter may trade 5 to hit for 10 damage."""
    order = [(striker, foes) for own, foes in (sides, sides[::-1]) for striker in own]
    lines = ["mdp" if chooses else "dtmc", "module fight", f"turn : [0..{len(order) - 1}] init 0;"]
    lines += [f"{it.name} : [0..{it.hp}] init {it.hp};" for it, _ in order]
    going = f"{sides[0][-1].name}>0 & {sides[1][-1].name}>0"
    for turn, (striker, foes) in enumerate(order):
        now, then = f"{going} & turn={turn}", f"(turn'={(turn + 1) % len(order)})"
        lines.append(f"[] {now} & {striker.name}=0 -> {then};")
        powered = replace(striker, bonus=striker.bonus - 5, extra=striker.extra + 10)
        stances = [striker, powered] if chooses and turn == 0 else [striker]
        for (place, foe), stance in product(enumerate(foes), stances):
            fallen = "".join(f" & {it.name}=0" for it in foes[:place])
            ways = " + ".join(
                f"{chance!r} : ({foe.name}'=max(0, {foe.name}-{damage})) & {then}"
                for damage, chance in blows(stance, foe).items()
            )
            lines.append(f"[] {now} & {striker.name}>0{fallen} & {foe.name}>0 -> {ways};")
    return "\n".join([*lines, f"[] !({going}) -> true;", "endmodule"])


def storm(sides: Sides, chooses: bool = False) -> tuple[float, float]:
    """The chance that the first side wins, and the CPU seconds to build the model and solve it."""
    import stormpy

    with tempfile.NamedTemporaryFile("w", suffix=".prism") as file:
        file.write(prism(sides, chooses))
        file.flush()
        program = stormpy.parse_prism_program(file.name)
    wins = stormpy.parse_properties(f"{'Pmax' if chooses else 'P'}=? [F {sides[1][-1].name}=0]", program)
    start = time.process_time()
    model = stormpy.build_model(program, wins)
    chance = stormpy.model_checking(model, wins[0]).get_value(model.initial_states[0])
    return chance, time.process_time() - start


def first_side_wins(sides: Sides) -> bool:
    hp = [[it.hp for it in side] for side in sides]
    while True:
        for own, other in ((0, 1), (1, 0)):
            for place, striker in enumerate(sides[own]):
                if hp[own][place] <= 0:
                    continue
                foe = next(at for at, left in enumerate(hp[other]) if left > 0)
                if random.randint(1, 20) + striker.bonus >= sides[other][foe].armour:
                    rolled = sum(random.randint(1, striker.sides) for _ in range(striker.dice))
                    hp[other][foe] -= rolled + striker.extra
                    if hp[other][-1] <= 0:
                        return own == 0


def plain_python(sides: Sides, runs: int) -> tuple[float, float]:
    start = time.process_time()
    wins = sum(first_side_wins(sides) for _ in range(runs))
    return wins / runs, time.process_time() - start
