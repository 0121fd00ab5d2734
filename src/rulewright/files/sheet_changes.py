"""Gives a creature another sheet, or other rules, and keeps what has happened to it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from rulewright.abilities.lasting import SUMMONED
from rulewright.engine.counters import Reset
from rulewright.engine.creature import FOES, PARTY, Creature, is_dead
from rulewright.engine.downtime import COPPER, GOLD, XP, fill_purse, purse
from rulewright.engine.effects import is_bookkeeping
from rulewright.engine.fight import Fight
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import Sheet
from rulewright.engine.slots import Wounds
from rulewright.errors import InputError
from rulewright.files.entrants import entrants_for
from rulewright.files.gear import holdings_in, item_named
from rulewright.files.roster import Member, Stored, Wear, member_from
from rulewright.files.saved_sheet import saved_sheet
from rulewright.files.sheets import keys_of
from rulewright.files.toml import Place
from rulewright.rulesets import catalog
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.gear import Holding

SPELL_KEYS = ("spells", "memorised", "scrolls", "wands")


def read_sheet(keys: Keys, rules: Rulebook, stored: Stored | None = None) -> Sheet:
    member = member_from(keys, rules.name, Place(str(keys.get("name") or "the sheet")))
    return entrants_for([(FOES, replace(member, stored=stored))], rules)[0].sheet


def stats_of(sheet: Sheet) -> dict[str, Any]:
    return saved_sheet(sheet, catalog.ruleset(keys_of(sheet)["rules"]).conventions)


def as_stored(sheet: Sheet, rules: Rulebook) -> Stored:
    """A sheet in play, beside what today's tables would make of its keys under the rules that it is played by."""
    keys = keys_of(sheet)
    for unread in ((), SPELL_KEYS):
        with suppress(InputError):
            today = read_sheet({key: value for key, value in keys.items() if key not in unread}, rules)
            return Stored(stats_of(sheet), keys, stats_of(today), unread)
    return Stored(stats_of(sheet), keys)


def present_keys(creature: Creature) -> Keys:
    """Its sheet's keys, with the XP, gold and potions that it has now."""
    keys = {**keys_of(creature.own_sheet), "name": creature.name}
    if creature.sheet.character:
        if XP.name in keys and "level" not in keys and creature.get(XP) != keys[XP.name]:
            # Its level followed from its XP, but a new one has choices to make, and waits for them.
            keys["level"] = creature.own_sheet.level
        keys |= {each.name: creature.get(each) for each in (XP, GOLD) if each.name in keys or creature.get(each)}
        keys |= {GOLD.name: purse(creature) / 100} if creature.get(COPPER) else {}
    if "items" in keys:
        keys["items"] = [str(each) for each in _remaining(creature, keys)]
    return keys


def _remaining(creature: Creature, keys: Keys) -> list[Holding]:
    left = {tally.name: creature.count(tally.name) for tally in creature.own_sheet.tallies}
    found = []
    for each in holdings_in(keys):
        item = None if each.carried else item_named(each.name, keys["rules"])
        if item is not None and item.used_up and item.name in left:
            # A wand counts as long as it has a charge.
            count = min(each.count, -(-left[item.name] // (item.charges or 1)))
            left[item.name] -= min(left[item.name], count * (item.charges or 1))
            found += [replace(each, count=count)] * (count > 0)
        else:
            found.append(each)
    return found


def _unhurt(creature: Creature, wounds: Wounds) -> Creature:
    twin = creature.copy()
    twin.hp = twin.max_hp
    wounds.fill(twin)
    return twin


def carry_over(old: Creature, old_wounds: Wounds, new: Creature, wounds: Wounds) -> None:
    """`new` is a copy of `old` with its new sheet. It keeps the damage taken and the uses spent."""
    before, after = old.own_sheet, new.own_sheet
    starts = {tally.name: tally.start for tally in before.tallies}
    for tally in after.tallies:
        start = starts.pop(tally.name, 0)
        if tally.start != start:
            kept = tally.resets is Reset.NEVER
            new.set_count(tally.name, tally.start if kept else max(0, new.count(tally.name) + tally.start - start))
    for name in starts:
        new.set_count(name, 0)
    if str(before.hp) != str(after.hp):
        # What a drain or a spell has done to the maximum is undone later, by as much.
        moved = 0 if before.hp.count else old.max_hp - before.hp.plus
        new.max_hp = max(1, int(after.hp.mean()) + (moved if old.effects or moved < 0 else 0))
    whole = _unhurt(old, old_wounds)
    vital = old_wounds.vitality(whole) - old_wounds.vitality(old)
    reserve = whole.hp - old.hp - vital
    bare = old.copy()
    bare.tallies = {}
    for pool in _unhurt(bare, old_wounds).tallies:
        new.set_count(pool, 0)
    new.hp = new.max_hp
    wounds.fill(new)
    wounds.lose(new, max(0, reserve))
    left = old_wounds.vitality(old)
    # An edit neither fells a creature nor raises it.
    wounds.set_vitality(new, max(1, wounds.vitality(new) - vital) if left > 0 else left)


def refit(fight: Fight, creature: Creature, keys: Keys, afresh: bool = False) -> None:
    """Only what the keys change is changed, unless the sheet is worked out `afresh`."""
    sheet = read_sheet(keys, fight.rules, None if afresh else as_stored(creature.own_sheet, fight.rules))
    old = creature.copy()
    creature.own_sheet = sheet
    fight.transform(creature, creature.form if creature.form <= len(sheet.forms) else 0)
    if len(sheet.routines) == len(old.own_sheet.routines) and old.routine >= 0 and not old.form:
        if len(sheet.routines[old.routine].attacks) == len(old.own_sheet.routines[old.routine].attacks):
            creature.routine, creature.swung = old.routine, old.swung
    carry_over(old, fight.rules.wounds, creature, fight.rules.wounds)
    if sheet.character and not afresh and XP.key in keys:
        creature.set(XP, keys_of(sheet)[XP.key])
    if sheet.character and not afresh and GOLD.key in keys:
        fill_purse(creature, round(100 * keys_of(sheet)[GOLD.key]))
    if not afresh:
        _restock(old, creature)


def _restock(old: Creature, new: Creature) -> None:
    """The keys say how many are left of what is used up, but not how many charges the one in hand has spent."""
    keys = keys_of(new.own_sheet)
    starts = {tally.name: tally.start for tally in new.own_sheet.tallies}
    for item in filter(None, (item_named(each.name, keys["rules"]) for each in holdings_in(keys))):
        if item.used_up and item.name in starts:
            new.set_count(item.name, starts[item.name] - -old.count(item.name) % (item.charges or 1))


def xp_to_leave(sheet: Sheet, level: int) -> int | None:
    keys = keys_of(sheet)
    return catalog.ruleset(keys["rules"]).conventions.xp_to_leave(level, keys) if sheet.character else None


def may_level(creature: Creature) -> bool:
    needed = xp_to_leave(creature.own_sheet, creature.own_sheet.level)
    return needed is not None and creature.get(XP) >= needed


def next_level(sheet: Sheet) -> str:
    """With several classes, the one that rises next need not be the highest."""
    return "a new level" if "/" in sheet.role else f"level {sheet.level + 1}"


def give_starting_xp(creature: Creature) -> None:
    """One that joins above level 1 with no XP given has the least for its level."""
    sheet = creature.own_sheet
    restarts = catalog.ruleset(keys_of(sheet)["rules"]).conventions.xp_restarts
    if sheet.level > 1 and not restarts and not creature.get(XP):
        creature.set(XP, xp_to_leave(sheet, sheet.level - 1) or 0)


def roster(fight: Fight) -> list[Creature]:
    """The party's own, without those that a spell has brought."""
    return [creature for creature in fight.side(PARTY) if not creature.has(SUMMONED)]


def _wear_of(creature: Creature) -> Wear:
    effects = [effect.saved() for effect in creature.effects if not is_bookkeeping(effect.name)]
    return Wear(creature.max_hp, creature.hp, creature.temp_hp, creature.tallies, effects)


def party_members(fight: Fight, rested: bool = True) -> list[Member]:
    """The living of the party as an encounter takes them, with the sheets that they have."""
    members = []
    for creature in roster(fight):
        if not is_dead(creature):
            member = cast(Member, creature.own_sheet.origin)
            entry = member.entry.model_copy(update={"name": creature.name})
            stored, wear = as_stored(creature.own_sheet, fight.rules), None if rested else _wear_of(creature)
            members.append(replace(member, entry=entry, stored=stored, wear=wear))
    return members
