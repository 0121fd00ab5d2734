"""Commands of the fight: tactics, declarations, manoeuvres, morale and crawling."""

from __future__ import annotations

from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, Status
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.movement import shift
from rulewright.errors import InputError, suggest
from rulewright.rulesets.common.rules.morale import can_break
from rulewright.rulesets.heroic2e.rules import events, fighting_tactics
from rulewright.rulesets.heroic2e.rules.declaring import Declare
from rulewright.rulesets.heroic2e.rules.initiative import AlternatingSides, Ready
from rulewright.rulesets.heroic2e.rules.maneuvers import NEEDED, HandToHand, Manoeuvre
from rulewright.rulesets.heroic2e.rules.morale import check_morale
from rulewright.rulesets.heroic2e.rules.stats import nearest_foe
from rulewright.rulesets.old_commands import Order, Ruling, Words

_CRAWL = 5


def _round_is_fresh(fight: Fight) -> bool:
    """Whether nobody has acted in it yet."""
    if fight.active == NOBODY:
        return fight.cursor == 0 and fight.round > 0
    first = fight.creatures[fight.active]
    return fight.cursor <= 1 and first.actions > 0 and not first.moved


def _tactic(fight: Fight, words: Words) -> None:
    name = words.one_of([*fighting_tactics.TACTICS, "fall back", "advised"])
    name = fighting_tactics.FALL_BACK if name == "fall back" else name
    for creature in words.creatures():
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


def _declare(fight: Fight, creature: Creature, words: Words) -> Command:
    offered = [command for rule in creature.hooks.commands for command in rule.commands(fight, creature)]
    known = {command.name: command for command in offered if isinstance(command, Declare)}
    text = words.text()
    for name, command in known.items():
        if text and name.startswith(text):
            return command
    mend = suggest(text, known) if known else "It has no feats or features to declare."
    raise InputError(f"{creature.name} cannot declare '{text}'. {mend}")


def _manoeuvre(name: str) -> Order:
    def read(fight: Fight, creature: Creature, words: Words) -> Command:
        target = (None if words.tokens else nearest_foe(fight, creature)) or words.creature()
        return Manoeuvre(creature.index, name, target.index)

    return Order(f"{name} TARGET", read, HandToHand.id)


def _morale(fight: Fight, words: Words) -> None:
    modifier = words.number(0)
    for creature in words.creatures():
        if can_break(creature):
            check_morale(fight, creature, modifier)
        else:
            fight.emit(events.NO_MORALE_CHECK, creature)


def _crawl(fight: Fight, words: Words) -> None:
    creature, place = words.creature(), words.place()
    if creature.status is not Status.STABLE or creature.hooks.incapacitated:
        raise InputError(f"only one who is stable and awake at 0 hit points crawls, and {creature.name} is not.")
    if not 0 <= fight.space.feet_to(fight, creature, place) <= _CRAWL:
        raise InputError(f"a round's crawl is {_CRAWL} ft. Give a free place that near.")
    shift(fight, creature, place)


ORDERS = (
    Order("declare swap|mount|target|spoil|taunt|epic feat|aim|volley", _declare),
    Order("ready", lambda fight, creature, words: Ready(creature.index), AlternatingSides.id),
    *(_manoeuvre(name) for name in (*NEEDED, "throw")),
)
RULINGS = (
    Ruling("tactic NAMES cautious|aggressive|defensive|fall back|sweep|advised", _tactic),
    Ruling("morale NAMES [+N]", _morale),
    Ruling("crawl NAME to PLACE", _crawl, "heroic2e.dying"),
)
