"""Tactics, morale, omens and crawling."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from rulewright.engine.creature import Creature, Status
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.movement import shift
from rulewright.engine.setup import GM_LUCK
from rulewright.errors import InputError
from rulewright.rulesets.commands import After, OneOf, Square, gm_command
from rulewright.rulesets.common.rules.morale import can_break
from rulewright.rulesets.heroic2e.rules import events, fighting_tactics
from rulewright.rulesets.heroic2e.rules.morale import check_morale
from rulewright.rulesets.heroic2e.rules.stats import nearest_foe

_CRAWL = 5
_TACTICS = (*fighting_tactics.TACTICS, "fall back", "advised")


def _round_is_fresh(fight: Fight) -> bool:
    """Whether nobody has acted in it yet."""
    if fight.active == NOBODY:
        return fight.cursor == 0 and fight.round > 0
    first = fight.creatures[fight.active]
    return fight.cursor <= 1 and first.actions > 0 and not first.moved


@gm_command("tactic")
def tactic_(fight: Fight, names: Sequence[Creature], tactic: Annotated[str, OneOf(_TACTICS)]) -> None:
    """Set a standing tactic. It begins next round, or now if nobody has acted."""
    name = fighting_tactics.FALL_BACK if tactic == "fall back" else tactic
    for creature in names:
        if "tactics" not in creature.sheet.traits:
            raise InputError(f"{creature.name} has no class, and so no tactics. Name an adventurer.")
        if name == "advised":
            creature.set(fighting_tactics.STANDING_TACTIC, -1)
            fight.emit(events.FOLLOWS_ADVICE, creature)
            continue
        foe = nearest_foe(fight, creature)
        possible = foe is not None and name in fighting_tactics.open_to(fight, creature, foe)
        if name == fighting_tactics.SWEEP and foe is not None and not possible:
            raise InputError(f"{creature.name} holds no weapon that can sweep. Pick another tactic.")
        creature.set(fighting_tactics.STANDING_TACTIC, fighting_tactics.TACTICS.index(name) + 1)
        # A defensive hero die that has been rolled stands for its round.
        uncommitted = fighting_tactics.tactic_of(creature) in (
            fighting_tactics.CAUTIOUS,
            fighting_tactics.AGGRESSIVE,
            fighting_tactics.SWEEP,
        )
        if foe is not None and possible and uncommitted and _round_is_fresh(fight):
            fighting_tactics.take_up(fight, creature, name, foe)
        else:
            fight.emit(events.NEXT_TACTIC, creature, name)


@gm_command("morale")
def morale(fight: Fight, names: Sequence[Creature], modifier: int = 0) -> None:
    """Call for a morale check."""
    for creature in names:
        if can_break(creature):
            check_morale(fight, creature, modifier)
        else:
            fight.emit(events.NO_MORALE_CHECK, creature)


@gm_command("crawl", needs="heroic2e.dying")
def crawl(fight: Fight, name: Creature, place: Annotated[Square, After("to")]) -> None:
    """Move one who is stable at 0 hit points 5 ft."""
    if name.status is not Status.STABLE or name.hooks.incapacitated:
        raise InputError(f"only one who is stable and awake at 0 hit points crawls, and {name.name} is not.")
    if not 0 <= fight.space.feet_to(fight, name, place) <= _CRAWL:
        raise InputError(f"a round's crawl is {_CRAWL} ft. Give a free place that near.")
    shift(fight, name, place)


@gm_command("omen")
def omen(fight: Fight) -> None:
    """An ill omen gives the GM 1 luck."""
    fight.set(GM_LUCK, fight.get(GM_LUCK) + 1)
    fight.emit(events.ILL_OMEN, fight.get(GM_LUCK))
