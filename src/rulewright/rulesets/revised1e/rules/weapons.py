"""Weapons in the hand: drawing them, their rates and their damage against large foes; and what experts do with them."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar, Final

from rulewright.engine.chooser import Topic
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import inflict
from rulewright.engine.effects import NOBODY, SURPRISED, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.modifiers import TO_TARGET
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import MEDIUM, Attack, Damage, Ends, Power, Routine
from rulewright.rulesets.adnd.rules.tables import backstab_multiplier
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.traits import number_after
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.declaring import Costs, ask_share, place_of
from rulewright.rulesets.revised1e.rules.speeds import DRAW_COST, OFF_HAND, OPEN_HAND, setting
from rulewright.rulesets.revised1e.rules.tables import SHIELD, feature_level, is_trained

ARMED: Final = "armed"
REAR: Final = "rear"
BEHIND: Final = "behind"

# The tags that the weapon table puts on an attack.
DRAWN: Final = "drawn"
TWO_HANDED: Final = "two-handed"
IAJITSU: Final = "iajitsu"
HALF_RATE: Final = "half rate"
"""Its routine has one attack fewer in even rounds."""
RELOADS: Final = "slow to load"
AGAINST_LARGE: Final = "large: "
ARCANE: Final = "mage spell"

SHEATHED: Final = "starts with empty hands"
"""A fact."""
_IN_HAND: Final = declare("in hand", Reset.FIGHT, Audience.NOBODY)
"""A routine's place, plus 1; below 0 for nothing."""
_EVEN_ROUND: Final = declare("even round", Reset.FIGHT, Audience.NOBODY)
_LOADING: Final = "loading"

_BACKSTAB: Final = Topic("backstab", "Stab it in the back?")
_SWEEP: Final = Topic("sweep", "Share the damage among the small foes in reach?")
_SWEEP_SHARE: Final = "sweep-share"
TOPICS: Final[tuple[Topic, ...]] = (
    _BACKSTAB,
    _SWEEP,
    Topic(_SWEEP_SHARE, "How much of the damage does this foe take?"),
)


def attacks_this_round(creature: Creature, routine: Routine) -> int:
    return len(routine.attacks) - (HALF_RATE in routine.attacks[0].tags and creature.get(_EVEN_ROUND) > 0)


def forgo(creature: Creature, left: int) -> None:
    """Cuts the routine under way down to so many more attacks. The off hand's is the last to go."""
    if creature.routine == NOBODY:
        return
    waiting = [
        at for at in range(len(creature.sheet.routines[creature.routine].attacks)) if not creature.swung >> at & 1
    ]
    if left <= 0:
        creature.routine, creature.swung = NOBODY, 0
        return
    for at in waiting[: max(0, len(waiting) - left)]:
        creature.swung |= 1 << at


def _held(creature: Creature) -> Routine | None:
    at = creature.get(_IN_HAND) or (-1 if creature.sheet.facts.get(SHEATHED) else 1)
    routines = creature.sheet.routines
    return routines[at - 1] if 0 < at <= len(routines) and DRAWN in routines[at - 1].attacks[0].tags else None


def _weapons(routine: Routine | None) -> dict[str, bool]:
    """Those that the routine has in hand, each with whether it is drawn by iajitsu."""
    if routine is None:
        return {}
    ends = [routine.attacks[0], routine.attacks[-1]]
    return {(OFF_HAND if OFF_HAND in a.tags else a.name.removeprefix("thrown ")): IAJITSU in a.tags for a in ends}


def _fills_both_hands(routine: Routine | None) -> bool:
    return routine is not None and (TWO_HANDED in routine.attacks[0].tags or OFF_HAND in routine.attacks[-1].tags)


def change_hands(fight: Fight, creature: Creature, action: Routine | Power | None) -> Costs:
    """Takes up what the action needs, and returns what that costs."""
    if action is None or ARMED not in creature.sheet.traits:
        return []
    before = _held(creature)
    if action is before or (isinstance(action, Power) and ARCANE not in action.tags):
        return []
    after = action if isinstance(action, Routine) and DRAWN in action.attacks[0].tags else None
    creature.set(_IN_HAND, -1 if after is None else place_of(creature, after) + 1)
    old, new, each = _weapons(before), _weapons(after), setting(fight, DRAW_COST)
    put_up = [quick for name, quick in old.items() if name not in new]
    drawn = [quick for name, quick in new.items() if name not in old]
    costs: Costs = [("sheathing", each * len(put_up)), ("drawing", each * drawn.count(False))]
    if put_up and drawn and all(put_up) and all(drawn):
        costs = [("iajitsu", each // 2)]
    if creature.sheet.facts.get(SHIELD) and _fills_both_hands(before) and not _fills_both_hands(after):
        costs.append(("shield", 0 if is_trained(creature, "iajitsu shield") else each))
    return [cost for cost in costs if cost[1]]


def _lose_shield(strike: Strike) -> None:
    strike.add(-strike.target.sheet.facts.get(SHIELD, 0), "no shield", to=TO_TARGET)


def from_behind(strike: Strike, bonus: int) -> None:
    strike.occasion = REAR
    strike.add(bonus, "from behind")
    strike.lose_dexterity("no DEX from behind")
    _lose_shield(strike)


class Armed(Rule):
    """The trait of a creature whose attacks come from the weapon table."""

    order: ClassVar[int] = -2

    def __init__(self, words: list[str]) -> None:
        # Each attack is kept so that its id stays its own.
        self._against_large: dict[int, tuple[Attack, Attack]] = {}

    def start_of_round(self, fight: Fight, creature: Creature) -> None:
        # Exact odds do not keep the round's number.
        for routine in creature.sheet.routines:
            if HALF_RATE in routine.attacks[0].tags:
                creature.set(_EVEN_ROUND, int(fight.round > 1 and not creature.get(_EVEN_ROUND)))
                return

    def _large(self, attack: Attack) -> Attack:
        known = self._against_large.get(id(attack))
        if known is None:
            large = attack
            for tag in attack.tags:
                if tag.startswith(AGAINST_LARGE):
                    count, sides, more = [int(word) for word in tag.removeprefix(AGAINST_LARGE).split()]
                    usual = attack.damage[0]
                    large = replace(attack, damage=(Damage(count, sides, usual.plus + more, usual.kind),))
            known = self._against_large[id(attack)] = (attack, large)
        return known[1]

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if strike.target.sheet.size > MEDIUM:
            strike.attack = self._large(strike.attack)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        attacker = strike.roller
        if attacker.routine != NOBODY and int(attacker.swung).bit_count() == 1:
            routine = attacker.sheet.routines[attacker.routine]
            forgo(attacker, attacks_this_round(attacker, routine) - 1)
        if RELOADS in strike.attack.tags:
            fight.add_effect(attacker, Effect(_LOADING, ends=Ends.ROUND_END, left=2))

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        held = _held(strike.target)
        if held is not None and _fills_both_hands(held):
            _lose_shield(strike)
            if OFF_HAND in held.attacks[-1].tags:
                strike.add(-1, "two weapons", to=TO_TARGET)


class Backstab(Rule):
    """`backstab`, or `backstab 5` for a thief of that level."""

    def __init__(self, words: list[str]) -> None:
        self.level = number_after(words, "backstab 5") if words else 0

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        thief = strike.roller
        if strike.melee and (strike.target.has(SURPRISED) or thief.has("hidden") or thief.has("invisible")):
            if fight.offer(thief, _BACKSTAB, True):
                from_behind(strike, 4)
                fight.add_effect(thief, Effect("_backstab", ends=Ends.ROUND_END))

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        thief = harm.source
        if thief is not None and harm.strike is not None and thief.has("_backstab"):
            level = feature_level(thief, self.level or thief.sheet.level)
            times = backstab_multiplier(level)
            harm.portions[0].amount *= times
            fight.emit(events.BACKSTAB, times)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        if strike.roller.effects:
            fight.remove_effect(strike.roller, "_backstab")
            fight.remove_effect(strike.roller, "hidden")


class Sweep(Rule):
    """`sweep 5`: a fighter of that level shares a hit among foes of under one Hit Die."""

    def __init__(self, words: list[str]) -> None:
        self.level = number_after(words, "sweep 5")

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        fighter, strike, target = harm.source, harm.strike, harm.target
        if (
            target.sheet.level
            or fighter is None
            or strike is None
            or not strike.melee
            or OPEN_HAND in strike.attack.tags
        ):
            return
        others = [
            foe
            for foe in foes_of(fight, fighter)
            if foe is not target
            and not foe.sheet.level
            and fight.space.reaches(fighter, fighter.place, foe, strike.attack)
        ][: max(0, feature_level(fighter, self.level) - 1)]
        blow = harm.portions[0]
        spare = blow.amount - target.hp
        if not others or blow.amount < 2 or not fight.offer(fighter, _SWEEP, spare > 0, pressing=spare > 0):
            return
        for other in others:
            if blow.amount < 2:
                break
            topic = Topic(_SWEEP_SHARE, f"How much of the damage does {other.name} take?")
            share = ask_share(fight, fighter, topic, blow.amount - 1, max(0, min(spare, other.hp, blow.amount - 1)))
            if share:
                blow.amount -= share
                spare -= share
                part = Harm(other, fighter)
                part.tags = harm.tags
                part.add(share, blow.kind)
                inflict(fight, part)
