"""The fight under tests/problems/skirmish, in plain Python.

A fighter with grit always pushes a blow that missed, which is that decision's default.
"""

from dataclasses import dataclass, field
from random import choice, randint, shuffle

HIT_FACE = 4
NERVE_TARGET = 8
PUSH_DICE = 2
DAZE_HITS = 3

TACTICS = ["steady"] * 4 + ["opening", "stumble", "gash"] * 2 + ["shield_up", "war_cry"]
BONUS = {"steady": 0, "opening": 2, "stumble": -1, "gash": 0, "shield_up": -1, "war_cry": 1}


@dataclass(slots=True)
class Fighter:
    name: str
    side: str
    max_life: int
    might: int
    edge: int = 1
    armour: int = 0
    speed: int = 0
    nerve: int = 1
    grit: int = 0
    leader: bool = False
    picks: str = "anyone"
    fled: bool = False
    life: int = field(init=False)
    # For each condition, the time on the battle's clock at which it ends.
    ends: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.life = self.max_life

    @property
    def out(self) -> bool:
        return self.life == 0 or self.fled


def muster() -> list[Fighter]:
    """In name order, which settles ties."""
    return [
        Fighter("aldith", "party", max_life=14, might=4, armour=1, speed=1, nerve=2, grit=2, leader=True, picks="strongest"),
        Fighter("corin", "party", max_life=11, might=4, speed=4, grit=2, picks="weakest"),
        Fighter("hob", "party", max_life=13, might=3, edge=2, armour=1, nerve=2, grit=1),
        Fighter("jackdaw", "reavers", max_life=8, might=3, speed=2),
        Fighter("nettle", "reavers", max_life=8, might=3, speed=2),
        Fighter("ox", "reavers", max_life=15, might=4, edge=2, speed=-1),
        Fighter("skarn", "reavers", max_life=14, might=5, armour=1, speed=2, nerve=3, leader=True, picks="strongest"),
        Fighter("vetch", "reavers", max_life=7, might=4, speed=3, picks="weakest"),
        Fighter("wren", "party", max_life=10, might=3, speed=3, grit=3, picks="weakest"),
    ]


def roll_hits(count: int) -> int:
    return sum(randint(1, 6) >= HIT_FACE for _ in range(count))


class Battle:
    def __init__(self) -> None:
        self.fighters = muster()
        self.deck: list[str] = []
        # Ticks once for each place in the order, even that of someone who is out.
        self.clock = 0

    def give(self, who: Fighter, condition: str, rounds: int) -> None:
        who.ends[condition] = self.clock + rounds * len(self.fighters)

    def has(self, who: Fighter, condition: str) -> bool:
        return who.ends.get(condition, 0) > self.clock

    def might(self, who: Fighter) -> int:
        might = who.might
        if self.has(who, "dazed"):
            might -= 2
        if self.has(who, "shaken"):
            might -= 1
        return max(1, might)

    def armour(self, who: Fighter) -> int:
        return who.armour + 1 if self.has(who, "braced") else who.armour

    def friends(self, who: Fighter) -> list[Fighter]:
        return [other for other in self.fighters if other.side == who.side and not other.out]

    def foes(self, who: Fighter) -> list[Fighter]:
        return [other for other in self.fighters if other.side != who.side and not other.out]

    def draw(self) -> str:
        if not self.deck:
            self.deck = TACTICS.copy()
            shuffle(self.deck)
        return self.deck.pop()

    def test_nerve(self, who: Fighter) -> None:
        total = randint(1, 6) + randint(1, 6) + who.nerve
        if any(friend.leader for friend in self.friends(who)):
            total += 1
        if total >= NERVE_TARGET:
            return
        if self.has(who, "shaken"):
            who.fled = True
        else:
            self.give(who, "shaken", 3)

    def wound(self, who: Fighter, amount: int) -> None:
        who.life = max(0, who.life - amount)
        if who.life == 0:
            for friend in self.friends(who):
                self.test_nerve(friend)
        elif who.life <= who.max_life // 2:
            self.test_nerve(who)

    def pick_target(self, who: Fighter, foes: list[Fighter]) -> Fighter:
        if who.picks == "weakest":
            return min(foes, key=lambda foe: foe.life)
        if who.picks == "strongest":
            return max(foes, key=self.might)
        return choice(foes)

    def strike(self, who: Fighter, target: Fighter) -> None:
        card = self.draw()
        hits = roll_hits(max(1, self.might(who) + BONUS[card]))
        if hits == 0 and who.grit > 0:
            who.grit -= 1
            hits = roll_hits(PUSH_DICE)

        damage = hits + who.edge - self.armour(target) if hits > 0 else 0
        if damage > 0:
            if hits >= DAZE_HITS:
                self.give(target, "dazed", 1)
            if card == "gash":
                self.give(target, "bleeding", 3)
            self.wound(target, damage)

        if card == "shield_up":
            self.give(who, "braced", 2)
        elif card == "war_cry" and not target.out:
            self.test_nerve(target)

    def take_turn(self, who: Fighter) -> None:
        if self.has(who, "bleeding"):
            self.wound(who, 1)
        if not who.out:
            self.strike(who, self.pick_target(who, self.foes(who)))


def fight() -> tuple[bool, int]:
    """Whether the party wins, and how many turns are taken."""
    battle = Battle()
    order = sorted(battle.fighters, key=lambda who: -randint(1, 10) - who.speed)
    turns = 0
    while True:
        for who in order:
            battle.clock += 1
            if who.out:
                continue
            turns += 1
            battle.take_turn(who)
            sides = {other.side for other in battle.fighters if not other.out}
            if len(sides) == 1:
                return "party" in sides, turns
