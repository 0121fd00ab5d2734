"""What a second casting class, a domain and feats make of a character's spells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.engine.powers import SLOTS
from rulewright.engine.rulebook import CASTS_IN_ANY_FORM
from rulewright.engine.sheet import Cost, Damage, Imposed, Power, Sheet, Tally
from rulewright.rulesets import catalog
from rulewright.rulesets.dnd35.characters.character import Character, base_attack
from rulewright.rulesets.dnd35.characters.tables import CLASSES, spell_lists, spells_of
from rulewright.rulesets.dnd35.rules.counterspells import SCHOOL
from rulewright.rulesets.statblock import Reader

_CLOSE = 25
"""The least close range."""


def _uses_slots(power: Power) -> bool:
    return power.spends.endswith(" slots")


def _as_cast_by(role: str, names: Sequence[str], more: int, who: Character, reader: Reader) -> list[Power]:
    """The powers of those spells for one of that class alone, at so many `more` caster levels."""
    level = who.levels[role]
    keys = {"name": role, "class": role, "level": level, "abilities": dict(who.base_stats.abilities)}
    keys |= {"bab": base_attack(who.base_stats), "size": who.keys.get("size", "medium")}
    keys |= {"spells": list(names), "slots": who.slots(role) or [0], "features": False}
    return list(reader.sheet({**keys, "caster_level": CLASSES[role].caster_level(level) + more}).powers)


def _can_cast(role: str, name: str, who: Character) -> bool:
    spell = catalog.ruleset("dnd35").spellbook.find(name)
    return spell is not None and name in spells_of(role) and spell.level_for([role]) <= len(who.slots(role))


def _from_pool_of(role: str, power: Power) -> Power:
    if not _uses_slots(power):
        return power
    forms = tuple(_from_pool_of(role, form) for form in power.forms)
    return replace(power, spends=f"{role} {power.spends}", label=f"{role} {power.label}".strip(), forms=forms)


def with_other_classes(sheet: Sheet, who: Character, reader: Reader) -> Sheet:
    """Each has slots of its own. A spell that two of them can cast has a form for the later."""
    first, *others = who.casters()
    powers, tallies, taken = list(sheet.powers), list(sheet.tallies), set[str]()
    for role in others:
        names = [power.name for power in powers if power.level >= 0 and _can_cast(role, power.name, who)]
        theirs = {power.name: _from_pool_of(role, power) for power in _as_cast_by(role, names, 0, who, reader)}
        for at, power in enumerate(powers):
            own = theirs.get(power.name)
            if own is None or power.spends not in ("", SLOTS.of(power.level).key):
                continue
            if power.name not in taken and not _can_cast(first, power.name.removesuffix(" again"), who):
                powers[at] = replace(own, label="")
                taken.add(power.name)
            elif _uses_slots(own):
                powers[at] = replace(power, forms=(*power.forms, replace(own, forms=()), *own.forms))
        pools = {f"{role} {SLOTS.of(at).key}": count for at, count in enumerate(who.slots(role), 1)}
        tallies += [Tally(name, count) for name, count in pools.items() if name not in who.keys.get("tallies", ())]
    return replace(sheet, powers=tuple(powers), tallies=tuple(tallies))


def with_domains(sheet: Sheet, who: Character, reader: Reader) -> Sheet:
    """Some domains cast their own sort of spell at one caster level more."""
    raised = {name for domain in who.subclasses("cleric") for name in spell_lists()["domains"].get(domain, ())}
    names = [power.name for power in sheet.powers if power.name in raised and power.spends == SLOTS.of(power.level).key]
    if not names or who.own.caster_level is not None or who.casters()[0] != "cleric":
        return sheet
    better = {(power.name, power.spends): power for power in _as_cast_by("cleric", names, 1, who, reader)}
    powers = [replace(better.get((each.name, each.spends), each), forms=each.forms) for each in sheet.powers]
    return replace(sheet, powers=tuple(powers))


def _harder(power: Power, points: int) -> Power:
    save = power.save and replace(power.save, dc=power.save.dc + points)
    forms = tuple(_harder(form, points) for form in power.forms)
    return replace(power, save=save, dc=power.dc and power.dc + points, forms=forms)


def _focused(power: Power, traits: Sequence[str]) -> Power:
    name = power.name.removesuffix(" again")
    school = next((school for school, names in spell_lists()["schools"].items() if name in names), "")
    feats = [f"spell focus {school}", f"greater spell focus {school}", "gnomish illusions" * (school == "illusion")]
    return _harder(power, sum(feat in traits for feat in feats))


def _empowered(part: Damage) -> Damage:
    """Half as many dice again, and half the average of an odd one."""
    plus = part.plus * 3 // 2 + part.count % 2 * (part.sides + 1) // 4
    return Damage(part.count * 3 // 2, part.sides, plus, part.kind, part.extra)


def _maximized(part: Damage) -> Damage:
    return Damage(0, 0, part.count * part.sides + part.plus, part.kind, part.extra)


def _extended(imposed: Imposed) -> Imposed:
    dice = imposed.rolled
    return replace(
        imposed, rounds=2 * imposed.rounds, rolled=dice and Damage(2 * dice.count, dice.sides, 2 * dice.plus)
    )


def _has_dice(power: Power) -> bool:
    """One that is written in steps has its healing there, out of a feat's reach."""
    if power.special is None:
        return bool(power.damage or power.attack or power.heal)
    return bool(power.damage or (power.attack and power.attack.damage))


def _metamagic(power: Power, traits: Sequence[str]) -> Iterator[tuple[int, Power]]:
    """Each with the levels that it adds to the slot."""
    plain = replace(power, forms=())
    for feat, label, levels, change in (
        ("empower", "empowered", 2, _empowered),
        ("maximize", "maximized", 3, _maximized),
    ):
        if f"{feat} spell" in traits and _has_dice(power):
            attack = power.attack and replace(power.attack, damage=tuple(map(change, power.attack.damage)))
            dice = tuple(map(change, power.damage))
            yield (
                levels,
                replace(plain, label=label, damage=dice, attack=attack, heal=power.heal and change(power.heal)),
            )
    if "quicken spell" in traits and power.cost is Cost.ACTION:
        yield 4, replace(plain, label="quickened", cost=Cost.BONUS)
    if "silent spell" in traits:
        yield 1, replace(plain, label="silent", tags=power.tags | {"silent"})
    if "still spell" in traits and "arcane" in power.tags:
        yield 1, replace(plain, label="stilled", tags=power.tags - {"arcane"})
    if "enlarge spell" in traits and power.reach >= _CLOSE and power.shape not in ("cone", "line"):
        attack = power.attack and replace(power.attack, reach=2 * power.attack.reach)
        yield 1, replace(plain, label="enlarged", reach=2 * power.reach, attack=attack)
    if "extend spell" in traits and (power.special is not None or (power.imposed and power.imposed.rounds)):
        yield 1, replace(plain, label="extended", imposed=power.imposed and _extended(power.imposed))
    if "widen spell" in traits and power.shape:
        reach = power.reach * (2 if power.reach == power.size else 1)
        yield 3, replace(plain, label="widened", size=2 * power.size, reach=reach)
    for level in range(power.level + 1, 10) if "heighten spell" in traits else ():
        more = level - power.level
        yield more, replace(_harder(plain, more), label=f"heightened to {level}", level=level)


def with_feats(sheet: Sheet, who: Character) -> Sheet:
    if not any("spell" in trait or trait == "gnomish illusions" for trait in sheet.traits):
        return sheet
    pools = {tally.name for tally in sheet.tallies if tally.start}
    arcane = [role for role, each in who.classes.items() if each.arcane]
    fails = any(trait.startswith("arcane spell failure") for trait in sheet.traits)
    first = next(iter(who.casters()), who.base_stats.role)
    printed = {each["name"].lower() for each in who.keys.get("powers", ()) if each.get("dc") or each.get("save")}

    def marked(power: Power) -> Power:
        role = power.spends.partition("level")[0].strip() or first
        tags = power.tags | {"arcane"} if fails and power.level >= 0 and role in arcane else power.tags
        return replace(power, tags=tags, forms=tuple(map(marked, power.forms)))

    def changed(power: Power) -> Power:
        if (power.spends and not _uses_slots(power)) or power.name.lower() in printed:
            return power
        power, prefix = marked(_focused(power, sheet.traits)), power.spends.partition("level")[0]
        # One that prepares no spells takes too long over metamagic to quicken any.
        role = who.classes.get(prefix.strip() or first)
        feats = [trait for trait in sheet.traits if trait != "quicken spell" or not (role and role.known)]
        forms = [
            replace(form, spends=prefix + SLOTS.of(power.level + levels).key)
            for levels, form in _metamagic(power, feats)
            if power.spends and prefix + SLOTS.of(power.level + levels).key in pools
        ]
        return replace(power, forms=(*power.forms, *forms))

    return replace(sheet, powers=tuple(map(changed, sheet.powers)))


def facts_of_feats(traits: Sequence[str]) -> dict[str, int]:
    schools = spell_lists()["schools"].values() if "improved counterspell" in traits else ()
    facts = {SCHOOL + name: number for number, names in enumerate(schools, 1) for name in names}
    return facts | ({CASTS_IN_ANY_FORM: 1} if "natural spell" in traits else {})
