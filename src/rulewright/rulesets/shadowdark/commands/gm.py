"""Contests, luck, treasure, and the GM's other business."""

from __future__ import annotations

from rulewright.engine import rolls
from rulewright.engine.chance import CHECK
from rulewright.engine.creature import Creature
from rulewright.engine.downtime import LUCK, XP
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError
from rulewright.rulesets.old_commands import Ruling, Words
from rulewright.rulesets.shadowdark import stat_line
from rulewright.rulesets.shadowdark.calculators import TOP_LEVEL, TREASURE_XP, xp_to_advance
from rulewright.rulesets.shadowdark.rules import events, luck
from rulewright.rulesets.shadowdark.rules.checks import roll_die
from rulewright.rulesets.shadowdark.rules.crawling import living_party
from rulewright.rulesets.shadowdark.rules.features import CONTEST
from rulewright.rulesets.shadowdark.rules.monsters import STAT_DAMAGE, damage_stat


def _rivals(words: Words) -> dict[Creature, str]:
    """A stat goes for those who are named after it, up to the next stat."""
    rivals: dict[Creature, str] = {}
    stat = ""
    while words.tokens:
        if words.tokens[0] in ("and", "against", "vs"):
            del words.tokens[0]
        elif words.tokens[0] in ABILITIES:
            stat = words.tokens.pop(0)
        elif stat:
            rivals[words.creature()] = stat
        else:
            break
    if len(rivals) < 2:
        raise InputError("a contest needs a stat and then two names or more, as in 'contest str ann dex ogre'.")
    return rivals


def _contest(fight: Fight, words: Words) -> None:
    rivals = _rivals(words)
    while len(rivals) > 1:
        totals = {}
        for creature, stat in rivals.items():
            roll = fight.rules.checks.check(creature, stat, 0, CONTEST)
            roll.ranked = True
            totals[creature] = rolls.make(fight, roll).total
        rivals = {creature: stat for creature, stat in rivals.items() if totals[creature] == max(totals.values())}
        fight.emit(events.CONTEST_DECIDED, [] if len(rivals) > 1 else list(rivals))


def _throw(fight: Fight, words: Words) -> None:
    edge = int(words.flag("advantage")) - int(words.flag("disadvantage"))
    dice, *more = words.dice()
    if more or not 0 < dice.count <= 100:
        raise InputError("give up to 100 dice of one sort, as in 'throw d6 advantage'.")
    faces = [roll_die(fight, NOBODY, CHECK, dice.sides, edge) for _ in range(dice.count)]
    fight.emit(events.DICE_ROLLED, dice, sum(faces) + dice.plus)


def _luck(fight: Fight, words: Words) -> None:
    onward = words.after("to")
    giver = words.creature() if onward.tokens and words.tokens else None
    taker = (onward if onward.tokens else words).creature()
    if giver is not None and not giver.get(LUCK):
        raise InputError(f"{giver.name} has no luck token to pass. Award one with 'luck NAME'.")
    if giver is not None and giver.side != taker.side:
        raise InputError(f"{taker.name} is no companion of {giver.name}'s. Name one who is.")
    if not luck.has_room(fight, taker):
        raise InputError(f"{taker.name} holds a luck token already, and one is the most. Name someone else.")
    if giver is None:
        taker.add(LUCK, 1)
        fight.emit(events.GAINS_LUCK_TOKEN, taker)
    else:
        luck.pass_token(fight, giver, taker)


def _new_game(fight: Fight, words: Words) -> None:
    for creature in living_party(fight):
        if creature.sheet.character:
            luck.deal_tokens(fight, creature)


def _treasure(fight: Fight, words: Words) -> None:
    points = TREASURE_XP[words.one_of(list(TREASURE_XP))]
    for creature in living_party(fight):
        creature.add(XP, points)
        level = creature.sheet.level
        ready = level < TOP_LEVEL and creature.get(XP) >= xp_to_advance(level)
        fight.emit(events.HAS_XP, creature, creature.get(XP), level + 1 if ready else 0)


def _drain(fight: Fight, words: Words) -> None:
    kinds = {kind.removesuffix(" damage").removesuffix(" drain"): kind for kind in STAT_DAMAGE}
    creature = words.creature()
    kind, dice = kinds[words.one_of(list(kinds))], words.dice()
    rolled = sum(fight.chance.total(NOBODY, CHECK, part.count, part.sides) for part in dice if part.count)
    damage_stat(fight, creature, kind, rolled + dice[0].plus)


def _stat_line(fight: Fight, words: Words) -> None:
    for creature in words.creatures():
        modifiers = {stat: fight.rules.checks.modifier(creature, stat) for stat in ABILITIES}
        fight.emit(events.STAT_LINE, creature, str(stat_line.of_sheet(creature.sheet, creature.max_hp, modifiers)))


RULINGS = (
    Ruling("contest STAT NAME [STAT] NAME...", _contest),
    Ruling("throw DICE [advantage] [disadvantage]", _throw),
    Ruling("luck NAME [to NAME]", _luck, luck.Reroll.id),
    Ruling("newgame", _new_game, luck.Pulp.id),
    Ruling("treasure poor|normal|fabulous|legendary", _treasure, award="Treasure found"),
    Ruling("drain NAME DICE [permanent] STAT|life", _drain),
    Ruling("statline NAMES", _stat_line),
)
