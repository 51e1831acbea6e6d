"""The four classes of the shipped srd5 against a mixed band, in plain Python, as `fight` plays them.

What cannot come up is left out. Nobody attacks a fallen hero, and whoever can attack has stood up first.
Cure Wounds is never cast, since Healing Word has taken the slot or forbidden it.
"""

from dataclasses import dataclass
from random import randint

MOST_TURNS = 900
SPELL_DC = 15
SPELL_ATTACK = 7


def roll(count: int, sides: int) -> int:
    total = 0
    for _ in range(count):
        total += randint(1, sides)
    return total


@dataclass(frozen=True, slots=True)
class Attack:
    to_hit: int
    dice: int
    sides: int
    extra: int = 0
    type: str = "weapon"
    ranged: bool = False


GREATSWORD = Attack(7, 2, 6, 4)
RAPIER = Attack(7, 1, 8, 4)
DAGGER = Attack(5, 1, 4, 2)
FIRE_BOLT = Attack(SPELL_ATTACK, 2, 10, type="fire", ranged=True)
SCORCHING_RAY = Attack(SPELL_ATTACK, 2, 6, type="fire", ranged=True)
INFLICT_WOUNDS = {slot: Attack(SPELL_ATTACK, 2 + slot, 10, type="necrotic") for slot in (1, 2, 3)}
GHOUL_CLAWS = Attack(4, 2, 4, 2)
HOUND_BITE = Attack(5, 1, 8, 3)
LONGSWORD = Attack(3, 1, 8, 1)
TROLL_BITE = Attack(7, 1, 6, 4)
TROLL_CLAW = Attack(7, 2, 6, 4)
WOLF_BITE = Attack(4, 2, 4, 2)
ZOMBIE_SLAM = Attack(3, 1, 6, 1)


class Creature:
    """One who dies at 0 hit points. The four abilities are bonuses to saves."""

    name: str
    max_hp: int
    ac: int
    initiative: int
    strength = dexterity = constitution = wisdom = 0
    weapons: tuple[Attack, ...] = ()
    critical_face = 20
    pack_tactics = undead = fireproof = False

    def __init__(self, fight: "Fight", friends: list["Creature"], foes: list["Creature"]) -> None:
        self.fight, self.friends, self.foes = fight, friends, foes
        self.hp = self.max_hp
        self.dead = self.stable = self.prone = self.blessed = False
        self.paralyzed_until = self.turned_until = 0
        self.paralyses = 0

    def able(self) -> bool:
        return self.hp > 0 and self.paralyzed_until <= self.fight.now

    def standing(self) -> bool:
        return self.hp > 0

    def has_ally(self) -> bool:
        return any(friend is not self and friend.able() for friend in self.friends)

    def awake_foes(self) -> list["Creature"]:
        return [foe for foe in self.foes if foe.hp > 0]

    def weakest_foe(self) -> "Creature | None":
        """A troll that is down comes last."""
        found = None
        for foe in self.foes:
            if foe.hp > 0 and (found is None or foe.hp < found.hp):
                found = foe
        return found or next((foe for foe in self.foes if foe.standing()), None)

    def next_foe(self, foe: "Creature | None") -> "Creature | None":
        return foe if foe and foe.hp > 0 else self.weakest_foe()

    def blessing(self) -> int:
        return randint(1, 4) if self.blessed else 0

    def saves(self, bonus: int, dc: int) -> bool:
        return randint(1, 20) + bonus + self.blessing() >= dc

    def dodges(self, dc: int) -> bool:
        return self.able() and self.saves(self.dexterity, dc)

    def take_turn(self) -> None:
        if self.able():
            self.prone = False
            if self.turned_until <= self.fight.now and (foe := self.weakest_foe()):
                self.act(foe)

    def act(self, foe: "Creature") -> None:
        target: Creature | None = foe
        for weapon in self.weapons:
            if target := self.next_foe(target):
                self.strike(target, weapon)

    def strike(self, target: "Creature", attack: Attack) -> bool:
        helpless = not target.able()
        advantage = helpless or (target.prone and not attack.ranged) or (self.pack_tactics and self.has_ally())
        disadvantage = target.prone and attack.ranged
        natural = randint(1, 20)
        if advantage != disadvantage:
            natural = max(natural, randint(1, 20)) if advantage else min(natural, randint(1, 20))
        perfect = natural >= self.critical_face
        if not perfect and (natural == 1 or not target.is_hit_by(natural + attack.to_hit + self.blessing())):
            return False
        critical = perfect or (helpless and not attack.ranged)
        damage = self.roll_damage(attack, 2 if critical else 1, advantage)
        target.harm(target.soften(damage), attack.type, critical)
        return True

    def is_hit_by(self, total: int) -> bool:
        return total >= self.ac

    def roll_damage(self, attack: Attack, times: int, advantage: bool) -> int:
        return roll(attack.dice * times, attack.sides) + attack.extra

    def soften(self, damage: int) -> int:
        return damage

    def blast(self, targets: list["Creature"], damage: int, dc: int) -> None:
        for target in targets:
            target.harm(damage // 2 if target.dodges(dc) else damage, "fire")

    def harm(self, damage: int, type: str, critical: bool = False) -> None:
        if type == "fire" and self.fireproof:
            return
        self.turned_until = 0
        if damage < self.hp:
            self.hp -= damage
        else:
            self.drop(damage, type, critical)

    def drop(self, damage: int, type: str, critical: bool) -> None:
        self.hp, self.dead = 0, True

    def heal(self, amount: int) -> None:
        self.hp = min(self.max_hp, self.hp + amount)


class Hero(Creature):
    def __init__(self, fight: "Fight", friends: list[Creature], foes: list[Creature]) -> None:
        super().__init__(fight, friends, foes)
        self.successes = self.failures = 0
        self.reacted = False
        self.slots = {1: 4, 2: 3, 3: 2}

    def take_turn(self) -> None:
        self.reacted = False
        if self.hp == 0:
            self.death_save()
        super().take_turn()
        if self.paralyses:
            self.shake_off_paralysis()

    def death_save(self) -> None:
        natural = randint(1, 20)
        if natural == 20:
            self.heal(1)
        elif natural > 1 and natural + self.blessing() >= 10:
            self.successes += 1
            self.stable = self.successes >= 3
        else:
            self.failures += 2 if natural == 1 else 1
            self.dead = self.failures >= 3

    def shake_off_paralysis(self) -> None:
        """Each ghoul's blow that took hold needs a save of its own."""
        for _ in range(self.paralyses):
            if self.paralyzed_until <= self.fight.now or self.saves(self.constitution, 10):
                self.paralyses -= 1
        if not self.paralyses:
            self.paralyzed_until = 0

    def drop(self, damage: int, type: str, critical: bool) -> None:
        self.dead = damage - self.hp >= self.max_hp
        self.hp, self.prone = 0, True

    def heal(self, amount: int) -> None:
        super().heal(amount)
        self.stable = False
        self.successes = self.failures = 0

    def spend_slot(self, least: int) -> int:
        """The level of the lowest slot that will do, or 0 if none is left."""
        for level in range(least, 4):
            if self.slots[level]:
                self.slots[level] -= 1
                return level
        return 0


class Fighter(Hero):
    name, max_hp, ac, initiative = "fighter", 44, 17, 1
    strength, dexterity, constitution = 7, 1, 5
    weapons = (GREATSWORD, GREATSWORD)
    critical_face = 19
    second_wind = action_surge = True

    def act(self, foe: Creature) -> None:
        if self.second_wind and self.hp <= self.max_hp // 2:
            self.second_wind = False
            self.heal(randint(1, 10) + 5)
        super().act(foe)
        if self.action_surge and self.awake_foes():
            self.action_surge = False
            super().act(foe)

    def roll_damage(self, attack: Attack, times: int, advantage: bool) -> int:
        """Great Weapon Fighting."""
        total = attack.extra
        for _ in range(attack.dice * times):
            face = randint(1, attack.sides)
            total += face if face > 2 else randint(1, attack.sides)
        return total


class Rogue(Hero):
    name, max_hp, ac, initiative = "rogue", 38, 16, 4
    strength, dexterity, constitution = -1, 7, 2
    weapons = (RAPIER,)

    def roll_damage(self, attack: Attack, times: int, advantage: bool) -> int:
        sneak_attack = roll(3 * times, 6) if advantage or self.has_ally() else 0
        return super().roll_damage(attack, times, advantage) + sneak_attack

    def soften(self, damage: int) -> int:
        """Uncanny Dodge."""
        if self.reacted or not self.able():
            return damage
        self.reacted = True
        return damage // 2


class Cleric(Hero):
    name, max_hp, ac, initiative = "cleric", 38, 18, 0
    strength, dexterity, constitution = 1, 0, 2
    channel_divinity = True
    concentrating_until = 0

    def fallen(self) -> list[Creature]:
        return [friend for friend in self.friends if friend.hp == 0 and not friend.dead]

    def act(self, foe: Creature) -> None:
        cast_quickly = self.healing_word()
        if self.channel_divinity and (self.preserve_life() or self.turn_undead()):
            self.channel_divinity = False
        elif cast_quickly or not (self.bless() or self.inflict_wounds(foe)):
            self.sacred_flame(foe)

    def healing_word(self) -> bool:
        fallen = self.fallen()
        if not fallen or not (slot := self.spend_slot(1)):
            return False
        disciple_of_life = 2 + slot
        fallen[0].heal(roll(slot, 4) + 4 + disciple_of_life)
        return True

    def preserve_life(self) -> bool:
        fallen = self.fallen()
        if len(fallen) < 2:
            return False
        # With two or more to share 25 points, nobody reaches half of their hit points.
        share, spare = divmod(25, len(fallen))
        for place, friend in enumerate(fallen):
            friend.heal(share + 1 if place < spare else share)
        return True

    def turn_undead(self) -> bool:
        undead = [foe for foe in self.awake_foes() if foe.undead and foe.turned_until <= self.fight.now]
        if len(undead) < 2:
            return False
        for foe in undead:
            if foe.saves(foe.wisdom, SPELL_DC):
                continue
            if isinstance(foe, Zombie):
                foe.hp, foe.dead = 0, True
            else:
                foe.turned_until = self.fight.in_rounds(10)
        return True

    def bless(self) -> bool:
        if self.concentrating_until:
            return False
        awake = [friend for friend in self.friends if friend.hp > 0]
        if len(awake) < 3 or not self.spend_slot(1):
            return False
        self.concentrating_until = self.fight.in_rounds(10)
        for friend in awake[:3]:
            friend.blessed = True
        return True

    def inflict_wounds(self, foe: Creature) -> bool:
        if foe.hp <= 15 or not (slot := self.spend_slot(1)):
            return False
        self.strike(foe, INFLICT_WOUNDS[slot])
        return True

    def sacred_flame(self, foe: Creature) -> None:
        if not foe.dodges(SPELL_DC):
            foe.harm(roll(2, 8), "radiant")

    def harm(self, damage: int, type: str, critical: bool = False) -> None:
        if self.concentrating_until and damage < self.hp and not self.saves(self.constitution, max(10, damage // 2)):
            self.stop_concentrating()
        super().harm(damage, type, critical)

    def stop_concentrating(self) -> None:
        self.concentrating_until = 0
        for friend in self.friends:
            friend.blessed = False


class Wizard(Hero):
    name, max_hp, ac, initiative = "wizard", 32, 12, 2
    strength, dexterity, constitution = -1, 2, 2

    def act(self, foe: Creature) -> None:
        if self.slots[3] and len(crowd := self.awake_foes()) >= 3:
            self.spend_slot(3)
            self.blast(crowd[:4], roll(8, 6), SPELL_DC)
        elif foe.hp > 15 and not foe.fireproof and (slot := self.spend_slot(2)):
            for _ in range(1 + slot):
                if not foe.dead:
                    self.strike(foe, SCORCHING_RAY)
        elif (1 <= foe.hp <= 9 or foe.fireproof) and (slot := self.spend_slot(1)):
            magic_missile = (randint(1, 4) + 1) * (2 + slot)
            foe.harm(magic_missile, "force")
        else:
            self.strike(foe, DAGGER if foe.fireproof else FIRE_BOLT)

    def is_hit_by(self, total: int) -> bool:
        """Shield is cast when it would turn a hit into a miss, and lasts for as long as the reaction is spent."""
        if self.ac <= total < self.ac + 5 and not self.reacted and self.able() and self.spend_slot(1):
            self.reacted = True
        return total >= (self.ac + 5 if self.reacted else self.ac)


class Ghoul(Creature):
    name, max_hp, ac, initiative = "ghoul", 22, 12, 2
    dexterity = 2
    undead = True

    def act(self, foe: Creature) -> None:
        if self.strike(foe, GHOUL_CLAWS) and not foe.saves(foe.constitution, 10):
            foe.paralyses += 1
            foe.paralyzed_until = self.fight.in_rounds(10)


class HellHound(Creature):
    name, max_hp, ac, initiative = "hell_hound", 45, 15, 1
    dexterity = 1
    pack_tactics = fireproof = breath = True

    def act(self, foe: Creature) -> None:
        if self.breath or randint(1, 6) >= 5:
            self.breath = False
            self.blast(self.awake_foes()[:2], roll(6, 6), 12)
        else:
            self.strike(foe, HOUND_BITE)

    def roll_damage(self, attack: Attack, times: int, advantage: bool) -> int:
        fire = roll(2 * times, 6)
        return super().roll_damage(attack, times, advantage) + fire


class Hobgoblin(Creature):
    name, max_hp, ac, initiative = "hobgoblin", 11, 18, 1
    dexterity = 1
    weapons = (LONGSWORD,)

    def roll_damage(self, attack: Attack, times: int, advantage: bool) -> int:
        martial_advantage = roll(2 * times, 6) if self.has_ally() else 0
        return super().roll_damage(attack, times, advantage) + martial_advantage


class Troll(Creature):
    name, max_hp, ac, initiative = "troll", 84, 15, 1
    dexterity = 1
    weapons = (TROLL_BITE, TROLL_CLAW, TROLL_CLAW)
    burnt = False

    def standing(self) -> bool:
        return not self.dead

    def take_turn(self) -> None:
        if not self.burnt:
            self.heal(10)
        self.dead, self.burnt = self.hp == 0, False
        super().take_turn()

    def harm(self, damage: int, type: str, critical: bool = False) -> None:
        self.burnt = self.burnt or type == "fire"
        super().harm(damage, type, critical)

    def drop(self, damage: int, type: str, critical: bool) -> None:
        self.hp, self.prone = 0, True


class Wolf(Creature):
    name, max_hp, ac, initiative = "wolf", 11, 13, 2
    dexterity = 2
    pack_tactics = True

    def act(self, foe: Creature) -> None:
        if self.strike(foe, WOLF_BITE) and not foe.prone:
            foe.prone = not (foe.able() and foe.saves(foe.strength, 11))


class Zombie(Creature):
    name, max_hp, ac, initiative = "zombie", 22, 8, -2
    dexterity, constitution, wisdom = -2, 3, 0
    weapons = (ZOMBIE_SLAM,)
    undead = True

    def drop(self, damage: int, type: str, critical: bool) -> None:
        """Undead Fortitude."""
        if not critical and type != "radiant" and self.saves(self.constitution, 5 + damage):
            self.hp = 1
        else:
            super().drop(damage, type, critical)


# Each side is in name order, which settles ties between targets and whom an area catches.
PARTY = (Cleric, Fighter, Rogue, Wizard)
BAND = (Ghoul, HellHound, Hobgoblin, Troll, Wolf, Zombie)


class Fight:
    def __init__(self) -> None:
        # Time is counted in places in the turn order, the skipped ones too.
        self.now = 0
        self.party: list[Creature] = []
        self.band: list[Creature] = []
        self.party += [kind(self, self.party, self.band) for kind in PARTY]
        self.band += [kind(self, self.band, self.party) for kind in BAND]
        self.order = sorted(self.party + self.band, key=lambda who: (-randint(1, 20) - who.initiative, who.name))

    def in_rounds(self, count: int) -> int:
        return self.now + count * len(self.order)

    def play(self) -> tuple[bool, int]:
        """Whether the party wins, and how many turns are taken."""
        cleric = next(who for who in self.party if isinstance(who, Cleric))
        turns = 0
        while True:
            for who in self.order:
                self.now += 1
                if who.dead or who.stable:
                    continue
                # A blessing outlasts its cleric until the action that felled or paralyzed them is over.
                if cleric.concentrating_until and (cleric.concentrating_until <= self.now or not cleric.able()):
                    cleric.stop_concentrating()
                who.take_turn()
                turns += 1
                if not is_standing(self.band):
                    return True, turns
                if not is_standing(self.party) or turns == MOST_TURNS:
                    return False, turns


def is_standing(side: list[Creature]) -> bool:
    for who in side:
        if who.standing():
            return True
    return False


def fight() -> tuple[bool, int]:
    return Fight().play()
