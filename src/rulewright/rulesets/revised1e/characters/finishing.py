"""Puts on a sheet what ordinary keys cannot say: spell lists, the powers of a class, and forms."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from rulewright.engine.counters import Reset
from rulewright.engine.sheet import Damage, Power, Sheet, Tally
from rulewright.errors import InputError
from rulewright.rulesets.adnd.characters.spells import find, own_name, school_of
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.legality import object_to
from rulewright.rulesets.revised1e.characters import magic
from rulewright.rulesets.revised1e.characters.stats import Character, known
from rulewright.rulesets.revised1e.rules import casting, druid, paladin, tables, turning
from rulewright.rulesets.revised1e.rules.casting import SINGLE_CLASS_DOUBLE
from rulewright.rulesets.revised1e.rules.monk import QUIVERING_PALM
from rulewright.rulesets.revised1e.rules.weapons import ARCANE
from rulewright.rulesets.statblock import BaseStats, Reader
from rulewright.text import words

DOUBLE = "prepares double"
"""A fact."""
USUAL_FORMS = {"mammal": "black bear", "bird": "eagle", "reptile": "crocodile"}
_HOLY = frozenset(["holy power"])
_UNHOLY = frozenset(["undead", "fiend"])
_TURNING_RANGE = 60
FORMS_FROM = 7
_WISEST_BEAST = 6
_SEGMENTS_OVER_LEVEL = {"cleric": 3, "druid": 2}
"""A priest's casting time for a spell that mages have too."""


def class_keys(who: Character) -> Keys:
    """The traits and immunities of its classes."""
    traits, immune = ["willpower"], []
    if who.warrior:
        traits.append(f"sweep {who.level_in(who.warrior)}")
    if level := who.level_in("thief"):
        traits.append(f"backstab {level}")
    if (level := max(who.level_in("cleric"), who.level_in("paladin") - 2)) > 0:
        traits.append(f"turn undead {level}")
    if level := who.level_in("paladin"):
        traits.append(f"paladin saves {1 + (level >= 7)}")
        traits += ["tending", *[f"protection from evil {1 + (level >= 6)}"] * (level >= 4)]
        immune += [paladin.DISEASED, "disease"] * (level >= 3)
        traits += [f"call light {level}"] * (level >= 2)
    if level := who.level_in("monk"):
        traits += ["open hand", "dodges missiles", "improved evasion" if level >= 9 else "evasion"]
        traits += [f"self healing {level - 3}"] * (level >= 4) + [f"resists charms {5 + 5 * level}"] * (level >= 9)
        immune += [paladin.DISEASED, "disease", "hasted", "slowed"] * (level >= 4)
        immune += ["poison", "poisoned"] * (level >= 10)
    immune += ["frightened"] * ("cavalier" in who.classes)
    traits += ["shield arm"] * bool(who.shield[0] and "mage" in who.classes)
    return {"traits": traits, "immune": immune}


def _with(sheet: Sheet, power: Power, uses: int, resets: Reset = Reset.LONG_REST) -> Sheet:
    tally = Tally(power.name, uses, resets)
    return replace(sheet, powers=(*sheet.powers, replace(power, spends=power.name)), tallies=(*sheet.tallies, tally))


def with_class_powers(sheet: Sheet, who: Character) -> Sheet:
    for trait in sheet.traits:
        if trait.startswith(turning.TURN_UNDEAD):
            level = int(trait.removeprefix(turning.TURN_UNDEAD).strip().partition(" ")[0] or sheet.level)
            power = Power(turning.TURN_UNDEAD, reach=_TURNING_RANGE, special=turning.Turning(), tags=_HOLY)
            sheet = _with(sheet, replace(power, caster_level=level, affects=_UNHOLY), turning.uses_a_day(level))
    level = who.level_in("paladin") if who.own.race else 0
    if level >= 3:
        points = paladin.healing_points(level)
        power = Power(
            paladin.LAY_ON_HANDS.name, heal=Damage(0, 0, points), helpful=True, tags=_HOLY, caster_level=level
        )
        sheet = _with(
            sheet, replace(power, special=paladin.LayOnHands()), points if level >= paladin.DIVIDES_FROM else 1
        )
    if level >= 4:
        power = Power(paladin.CURE_DISEASE.name, helpful=True, tags=_HOLY | {"weekly"}, special=paladin.CureDisease())
        sheet = _with(sheet, power, level // 3, Reset.NEVER)
    if who.own.race and who.level_in("monk") >= 12:
        sheet = replace(sheet, tallies=(*sheet.tallies, Tally(QUIVERING_PALM.name, 1, Reset.NEVER)))
    if who.own.potions:
        potion = Power("potion of healing", heal=Damage(2, 4, 2), helpful=True, speed=4)
        sheet = _with(sheet, potion, who.own.potions, Reset.NEVER)
    return sheet


def _changed(power: Power, tags: set[str], spends: str = "") -> Power:
    """The spell and each of its forms, leaving out those forms that would do just the same."""
    tags = tags | ({"invocation"} if "evocation" in power.tags else set())

    def effect(each: Power) -> str:
        damage = each.damage if each.attack is None else each.attack.damage
        return f"{list(map(str, damage))} {each.heal} {each.volleys} {each.targets} {each.size} {each.imposed}"

    forms = tuple(_changed(form, tags, spends) for form in power.forms)
    if all(effect(form) == effect(power) for form in forms):
        forms = ()
    return replace(power, tags=power.tags | tags, spends=spends or power.spends, forms=forms)


def casts_as_mage(who: Character, base_stats: BaseStats) -> bool:
    """Whether the spells under `spells` are a mage's."""
    if who.own.race:
        return magic.priestly(who) is None
    return bool(base_stats.keys.get("casting", "int" if who.role in ("mage", "wizard", "illusionist") else "") == "int")


def spell_lists(who: Character, base_stats: BaseStats) -> tuple[str, ...]:
    if casts_as_mage(who, base_stats):
        return (who.role,) if who.role == "illusionist" else ()
    priestly = magic.priestly(who) if who.own.race else None
    of_nature = priestly.kind == "druid" if priestly else who.role in ("druid", "ranger")
    return ("druid", "cleric") if of_nature else ("cleric", "druid")


def _with_book(sheet: Sheet, who: Character, reader: Reader) -> Sheet:
    arcane = magic.arcane(who) if who.own.race else None
    if arcane is None:
        if who.own.book:
            raise InputError("book is for a character with a race, who can cast a mage's spells. Use spells instead.")
        return sheet
    if arcane.tally != "slots":
        tallies = [Tally(arcane.tally_for(level), count) for level, count in enumerate(arcane.slots, 1)]
        sheet = replace(sheet, tallies=(*sheet.tallies, *tallies))
    found = {name: find(magic.EDITION, name) for name in who.own.book}
    names = [name for name, spell in found.items() if spell is None or spell.level <= len(arcane.slots)]
    if not names:
        return sheet
    keys = {"name": sheet.name, "class": "mage", "ac": 10, "hp": 1, "level": arcane.level, "slots": arcane.slots}
    mage = reader.sheet({**keys, "thac0": who.keys.get("thac0", who.thac0), "spells": names})
    known_already = {power.name for power in sheet.powers}
    powers = [
        _changed(power, set(), arcane.tally_for(power.level)) if casting.takes_slots(power) else power
        for power in mage.powers
        if power.name not in known_already
    ]
    traits = tuple(dict.fromkeys((*sheet.traits, *mage.traits)))
    return replace(sheet, powers=(*sheet.powers, *powers), traits=traits)


def preparation_refusal(sheet: Sheet, names: list[str]) -> str:
    spells = {power.name: power for power in sheet.powers if casting.takes_slots(power)}
    for name in names:
        known(name, spells, "a prepared spell")
    slots = {tally.name: tally.start for tally in sheet.tallies}
    for tally, count in Counter(spells[name].spends for name in names).items():
        priestly = any(power.spends == tally and ARCANE not in power.tags for power in spells.values())
        most = slots[tally] * (1 + (priestly and sheet.facts.get(DOUBLE, 0)))
        if count > most:
            return f"{count} spells are prepared for the {tally}, which have room for {most}"
    return ""


def _prepared(sheet: Sheet, who: Character, single_only: bool) -> Sheet:
    castable = {power.name for power in sheet.powers}
    idle = {own_name(magic.EDITION, words(name)) for name in (*who.keys.get("spells", []), *who.own.book)} - castable
    names = [name if name in castable else own_name(magic.EDITION, name) for name in who.own.prepared or []]
    names = [name for name in names if name not in idle]
    sheet = replace(sheet, facts={**sheet.facts, DOUBLE: int("cleric" in who.classes)})
    if reason := preparation_refusal(sheet, names):
        object_to(f"{reason}. Prepare fewer.")
    if "cleric" in who.classes and not magic.prepares_double(who, single_only):
        # The file stays good under either switch: its first choices stand.
        sheet, wanted, names = replace(sheet, facts={**sheet.facts, DOUBLE: 0}), names, []
        for name in wanted:
            names += [] if preparation_refusal(sheet, [*names, name]) else [name]
    powers = tuple(_changed(p, {casting.MEMORIZED}) if casting.takes_slots(p) else p for p in sheet.powers)
    spells = dict.fromkeys(power.name for power in powers if casting.takes_slots(power))
    tallies = [Tally(casting.PREPARED.of(name).key, names.count(name)) for name in spells]
    return replace(sheet, powers=powers, tallies=(*sheet.tallies, *tallies))


def _as_cast_by(power: Power, lists: tuple[str, ...]) -> Power:
    if power.level < 0:
        return power
    if not lists or lists[0] not in _SEGMENTS_OVER_LEVEL:
        return _changed(power, {ARCANE})
    spell = find(magic.EDITION, power.name)
    if spell is not None and school_of(spell) and lists[0] in spell.keys.get("levels", ()):
        power = replace(power, speed=power.level + _SEGMENTS_OVER_LEVEL[lists[0]])
    return _changed(power, set())


def _as_specialist(sheet: Sheet, who: Character) -> Sheet:
    school = who.own.school
    schools = [(p.name, tag, p.level) for p in sheet.powers if ARCANE in p.tags for tag in p.tags]
    book = [find(magic.EDITION, name) for name in who.own.book]
    schools += [(spell.name, school_of(spell), spell.level) for spell in book if spell]
    for name, tag, level in schools:
        if magic.is_opposed(school, tag, level):
            object_to(f"{name} is {tag}, which a specialist in {school} gives up. Leave it out.")
    powers = [_changed(p, {casting.OWN_SCHOOL}) if school in p.tags and ARCANE in p.tags else p for p in sheet.powers]
    return replace(sheet, powers=tuple(powers), tallies=(*sheet.tallies, Tally(casting.EXTRA_SPELL.name, 1)))


def with_spells(sheet: Sheet, who: Character, base_stats: BaseStats, reader: Reader) -> Sheet:
    lists = spell_lists(who, base_stats)
    sheet = _with_book(replace(sheet, powers=tuple(_as_cast_by(power, lists) for power in sheet.powers)), who, reader)
    sheet = _as_specialist(sheet, who) if who.own.school else sheet
    return sheet if who.own.prepared is None else _prepared(sheet, who, SINGLE_CLASS_DOUBLE in base_stats.switches)


def with_forms(sheet: Sheet, who: Character, reader: Reader) -> Sheet:
    if not who.own.race or who.level_in("druid") < FORMS_FROM:
        if who.own.forms:
            raise InputError(f"forms are for a druid with a race, from level {FORMS_FROM}. Leave them out.")
        return sheet
    names = {**USUAL_FORMS, **{known(sort, druid.FORMS, "a form"): name for sort, name in who.own.forms.items()}}
    own = len(sheet.powers)
    for number, sort in enumerate(druid.FORMS, 1):
        sheet = _with(
            sheet, Power(f"{sort} form", reach=0, helpful=True, speed=0, special=druid.ChangeShape(number)), 1
        )
    changes = (*sheet.powers[own:], Power("own form", reach=0, helpful=True, speed=0, special=druid.ChangeShape(0)))
    forms = []
    for sort in druid.FORMS:
        beast = reader.sheet({"creature": names[sort]})
        if beast.abilities.get("int", 0) > _WISEST_BEAST or beast.kind not in ("animal", "beast"):
            raise InputError(f"a {names[sort]} is no animal of INT {_WISEST_BEAST} or less. Give another {sort}.")
        kept = {
            name: value
            for name, value in sheet.facts.items()
            if name not in (tables.SHIELD, tables.GRAPPLE_AC, tables.BULKY)
        }
        mind = {
            key: getattr(sheet, key) for key in ("hp", "level", "role", "character", "abilities", "saves", "tallies")
        }
        forms.append(
            replace(
                beast,
                **mind,
                powers=changes,
                facts={
                    **kept,
                    **{key: beast.facts[key] for key in (tables.LEGS, tables.BASE_ATTACK) if key in beast.facts},
                },
                traits=("willpower", *beast.traits),
                policies=sheet.policies,
            )
        )
    return replace(sheet, forms=tuple(forms))
