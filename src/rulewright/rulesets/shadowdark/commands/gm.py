"""Luck tokens, stat damage, and what the GM looks up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from rulewright.engine.chance import CHECK
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.downtime import LUCK
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError
from rulewright.rulesets.commands import After, Dice, OneOf, gm_command
from rulewright.rulesets.shadowdark.characters import stat_line
from rulewright.rulesets.shadowdark.rules import events, luck
from rulewright.rulesets.shadowdark.rules.crawling import living_party
from rulewright.rulesets.shadowdark.rules.light import in_the_dark
from rulewright.rulesets.shadowdark.rules.monsters import LIFE_DRAIN, damage_stat


@gm_command("luck", needs=luck.Reroll.id)
def luck_(fight: Fight, name: Creature, companion: Annotated[Creature | None, After("to")] = None) -> None:
    """Award a luck token, or pass one to a companion."""
    giver, taker = (None, name) if companion is None else (name, companion)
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


@gm_command("newgame", needs=luck.Pulp.id)
def new_game(fight: Fight) -> None:
    """Deal each character its 1d4 luck tokens for this game."""
    for creature in living_party(fight):
        if creature.sheet.character:
            luck.deal_tokens(fight, creature)


@gm_command("drain")
def drain(
    fight: Fight,
    amount: Dice,
    stat: Annotated[str, OneOf([*ABILITIES, "life"])],
    names: Sequence[Creature],
    permanent: bool = False,
) -> None:
    """Deal stat damage. Draining life takes CON, and kills at 0."""
    if permanent and stat == "life":
        raise InputError("life drain is never permanent. Leave that out, or drain 'permanent con'.")
    kind = LIFE_DRAIN if stat == "life" else f"{'permanent ' * permanent}{stat} damage"
    for creature in names:
        rolled = sum(fight.chance.total(NOBODY, CHECK, part.count, part.sides) for part in amount if part.count)
        damage_stat(fight, creature, kind, rolled + amount[0].plus)


@gm_command("ranges")
def ranges(fight: Fight, name: Creature) -> None:
    """Show who is close, near or far from a creature, and who is in the dark."""
    for other in fight.creatures:
        if other is not name and other.presence is Presence.HERE:
            feet = fight.space.distance(name, other)
            fight.emit(events.DISTANCE, other, stat_line.band(feet), feet, in_the_dark(fight, other))


@gm_command("statline")
def statline(fight: Fight, names: Sequence[Creature]) -> None:
    """Show their stat lines."""
    for creature in names:
        modifiers = {stat: fight.rules.checks.modifier(creature, stat) for stat in ABILITIES}
        fight.emit(events.STAT_LINE, creature, str(stat_line.of_sheet(creature.sheet, creature.max_hp, modifiers)))
