"""Mira and Bram's fights under tests/problems/plain-srd5, in plain Python.

Nobody attacks the fallen, and whoever wakes stands up at once, so no attack has advantage or disadvantage.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import randint


@dataclass(slots=True)
class Creature:
    name: str
    hp: int
    ac: int
    initiative: int
    to_hit: int
    dice: int
    sides: int
    extra: int
    hero: bool = False
    max_hp: int = 0
    dead: bool = False
    stable: bool = False
    successes: int = 0
    failures: int = 0


def heroes() -> list[Creature]:
    return [
        Creature("bram", hp=28, ac=18, initiative=1, to_hit=5, dice=1, sides=8, extra=3, hero=True, max_hp=28),
        Creature("mira", hp=31, ac=16, initiative=4, to_hit=7, dice=1, sides=8, extra=4, hero=True, max_hp=31),
    ]


def ogre() -> Creature:
    return Creature("ogre", hp=59, ac=11, initiative=-1, to_hit=6, dice=2, sides=8, extra=4)


def orc() -> Creature:
    return Creature("orc", hp=15, ac=13, initiative=1, to_hit=5, dice=1, sides=12, extra=3)


def goblin() -> Creature:
    return Creature("goblin", hp=7, ac=15, initiative=2, to_hit=4, dice=1, sides=6, extra=2)


def death_save(who: Creature) -> None:
    natural = randint(1, 20)
    if natural == 20:
        who.hp = 1
        who.successes = who.failures = 0
    elif natural >= 10:
        who.successes += 1
        who.stable = who.successes >= 3
    else:
        who.failures += 2 if natural == 1 else 1
        who.dead = who.failures >= 3


def weakest(foes: list[Creature]) -> Creature | None:
    found = None
    for foe in foes:
        if foe.hp > 0 and (found is None or foe.hp < found.hp):
            found = foe
    return found


def attack(who: Creature, target: Creature) -> None:
    natural = randint(1, 20)
    critical = natural == 20
    if not critical and (natural == 1 or natural + who.to_hit < target.ac):
        return
    damage = who.extra
    for _ in range(who.dice * 2 if critical else who.dice):
        damage += randint(1, who.sides)
    if damage >= target.hp:
        target.dead = not target.hero or damage - target.hp >= target.max_hp
    target.hp = max(0, target.hp - damage)


def fight(monster: Callable[[], Creature], count: int) -> tuple[bool, int]:
    """Whether the party wins, and how many turns are taken."""
    party, monsters = heroes(), [monster() for _ in range(count)]
    order = sorted(party + monsters, key=lambda who: (-randint(1, 20) - who.initiative, who.name))
    turns = 0
    while True:
        for who in order:
            if who.dead or who.stable:
                continue
            turns += 1
            if who.hp == 0:
                death_save(who)
            foes = monsters if who.hero else party
            if who.hp > 0 and (target := weakest(foes)):
                attack(who, target)
                if target.hp == 0 and weakest(foes) is None:
                    return who.hero, turns
