"""What a rule in Python is written with. The names in `__all__` are public."""

from __future__ import annotations

from rulewright.abilities.reading import phrases
from rulewright.engine import attacks, damage, rolls
from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.damage import inflict, roll_damage
from rulewright.engine.events import PLUGIN_ROLLS
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import ABILITIES, SAVE_ABILITY, Damage, Imposed, Save
from rulewright.engine.slots import Criticals
from rulewright.text import words

__all__ = [
    "Creature",
    "Criticals",
    "Damage",
    "Fight",
    "Harm",
    "Roll",
    "Rule",
    "Strike",
    "Topic",
    "check",
    "heal",
    "hurt",
    "impose",
    "roll",
    "roll_damage",
    "save",
]

_HOUSE_RULE = Purpose("house rule")


def _read(dice: str | int) -> tuple[Damage, ...]:
    try:
        return phrases.read_damage(words(str(dice)))
    except ValueError as error:
        # As a plain error it is laid at the plugin's door, with its line.
        raise ValueError(str(error)) from None


def _name(word: str, known: tuple[str, ...] | list[str], what: str) -> str:
    try:
        return phrases.one_of(words(word), known, what)
    except ValueError as error:
        raise ValueError(str(error)) from None


def roll(fight: Fight, creature: Creature, dice: str) -> int:
    """The total of dice such as `2d6+1`, which the creature rolls."""
    parts = _read(dice)
    rolled = sum(
        fight.chance.total(creature.index, _HOUSE_RULE, part.count, part.sides) for part in parts if part.count
    )
    total = rolled + sum(part.plus for part in parts)
    fight.emit(PLUGIN_ROLLS, creature, dice, total)
    return total


def check(fight: Fight, creature: Creature, ability: str, dc: int) -> bool:
    """Whether it passes an ability check, made as the edition makes them."""
    return rolls.check(fight, creature, _name(ability, ABILITIES, "an ability"), dc).success


def save(fight: Fight, creature: Creature, against: str, dc: int) -> bool:
    """Whether it passes a save, which may go by any edition's name."""
    return rolls.save(fight, creature, Save(_name(against, list(SAVE_ABILITY), "a saving throw"), dc)).success


def hurt(fight: Fight, creature: Creature, damage: str | int, source: Creature | None = None) -> None:
    """Deals damage such as `1d6 fire`, through its resistances."""
    blow = Harm(creature, source)
    for part in _read(damage):
        blow.add(roll_damage(fight, source, part), part.kind)
    inflict(fight, blow)


def heal(fight: Fight, creature: Creature, points: int) -> None:
    damage.heal(fight, creature, points)


def impose(fight: Fight, creature: Creature, condition: str, rounds: int = 0) -> None:
    """Puts a condition on it: until that is removed, or to the end of so many of its turns."""
    attacks.impose(fight, None, creature, Imposed(phrases.usual(words(condition)), rounds, through_turn=True))
