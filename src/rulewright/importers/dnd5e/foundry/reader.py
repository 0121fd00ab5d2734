"""An exported actor, or a pack of them, into drafts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from rulewright.engine.sheet import ABILITIES
from rulewright.importers.dnd5e import Block, Entry
from rulewright.importers.dnd5e.foundry.actor import Actor, at, feet_at, kind_of, listed, number_at, system, text_at
from rulewright.importers.dnd5e.foundry.items import Item
from rulewright.importers.dnd5e.records import any_record, drafts, joined
from rulewright.importers.draft import BadRecord, Document, Draft, Format
from rulewright.importers.loose import Fields, as_text
from rulewright.importers.records import records_of
from rulewright.rulesets.dnd5e.rules.checks import SKILLS

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_SKILL_KEYS = {"intimidation": "itm", "perception": "prc", "performance": "prf", "sleight of hand": "slt"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")


def _defense(actor: Actor, key: str) -> str:
    trait = at(actor.data, f"traits.{key}")
    kinds, past = [as_text(kind) for kind in listed(at(trait, "value"))], listed(at(trait, "bypasses"))
    limited = list(_PHYSICAL) if "physical" in kinds else [kind for kind in kinds if kind in _PHYSICAL and past]
    but = " that aren't silvered" if "sil" in past else " that aren't adamantine" * ("ada" in past)
    rest = [kind for kind in kinds if kind not in (*limited, "physical", "diseased")]
    return joined(*rest, f"{', '.join(limited)} from nonmagical attacks{but}" * bool(limited), text_at(trait, "custom"))


def _totals(actor: Actor, table: str, keys: dict[str, tuple[str, str]], flag: str) -> str:
    times = {name: text_at(actor.data, f"{table}.{key}.{flag}") for name, (key, _) in keys.items()}
    halves = {name: {"0.5": 1, "1": 2, "2": 4}.get(each, 0) for name, each in times.items()}
    return ", ".join(
        f"{name} {actor.modifier(keys[name][1]) + actor.proficiency * half // 2:+}"
        for name, half in halves.items()
        if half
    )


def _spellcasting(actor: Actor) -> Entry:
    """From the spell items, for an actor with no text that lists them."""
    lists: dict[str, list[str]] = {}
    for item in (item for item in actor.items if kind_of(item) == "spell"):
        data = system(item)
        level, uses = number_at(data, "level"), number_at(data, "uses.max")
        way = text_at(data, "method", "preparation.mode")
        slots = number_at(actor.data, *(f"spells.spell{level}.{key}" for key in ("override", "max", "value")))
        if (
            level
            and way in ("prepared", "spell")
            and at(data, "preparation.prepared", "prepared") in (False, 0)
            and actor.record.text("type") == "character"
        ):
            continue
        if way == "pact" and level:
            slots = number_at(actor.data, "spells.pact.override", "spells.pact.max", "spells.pact.value")
        free = not level or (way in ("atwill", "innate") and not uses)
        heading = (
            "At will" if free else f"{min(uses, 9)}/day each" if uses else f"Level {level} ({min(slots, 9)} slots)"
        )
        lists.setdefault(heading, []).append(text_at(item, "name"))
    level = number_at(actor.data, "details.spellLevel", "attributes.spell.level")
    opening = f"It is a {level}th-level spellcaster. " * bool(level)
    opening += f"Its spellcasting ability is {actor.casting or 'int'} (spell save DC {actor.dc('spellcasting')})."
    return "Spellcasting", "\n".join([opening, *(f"{heading}: {', '.join(names)}" for heading, names in lists.items())])


def _add_items(block: Block, actor: Actor) -> None:
    for record in actor.items:
        item = Item(actor, record)
        if kind_of(record) == "feat" or (kind_of(record) == "weapon" and item.attacks):
            getattr(block, item.section).append(item.entry())
        elif kind_of(record) != "spell" and text_at(item.activity, "activation.type") not in ("", "none"):
            block.unread.append(item.entry())
    entries = [*block.traits, *block.actions, *block.bonus_actions, *block.reactions]
    listing = any(
        re.search(r"(?:at will|/day(?: each)?|slots?\)):|\bcasts? [^.]{1,60}, (?:requiring|using)", text, re.I)
        for _, text in entries
    )
    if not listing and any(kind_of(item) == "spell" for item in actor.items):
        block.traits = [
            *(entry for entry in block.traits if "spellcasting" not in entry[0].lower()),
            _spellcasting(actor),
        ]
    if any(name.lower() == "extra attack" for name, _ in block.traits):
        block.traits = [entry for entry in block.traits if entry[0].lower() != "extra attack"]
        block.actions.append(("Multiattack", "It makes two attacks."))
    if pool := number_at(actor.data, "resources.legact.max"):
        block.legendary.append(("", f"It can take {pool} legendary actions."))
    if uses := number_at(actor.data, "resources.legres.max"):
        block.traits = [
            (f"{name} ({uses}/Day)" if name.lower() == "legendary resistance" else name, text)
            for name, text in block.traits
        ]


def _block(fields: Fields) -> Block:
    actor = Actor(fields)
    data, size = actor.data, text_at(actor.data, "traits.size", "traits.size.value")
    modes, senses = ("walk", "fly", "swim", "climb", "burrow"), ("darkvision", "blindsight", "truesight", "tremorsense")
    extra = actor.total(text_at(data, "attributes.init.bonus"))
    block = Block(
        name=fields.text("name"),
        kind=f"{_SIZES.get(size, size)} {text_at(data, 'details.type.value', 'details.type')}",
        ac=actor.armor_class(),
        hp=as_text(
            number_at(data, "attributes.hp.max")
            or number_at(data, "attributes.hp.value")
            or text_at(data, "attributes.hp.formula")
        ),
        speed=", ".join(f"{mode} {feet}" for mode in modes if (feet := feet_at(data, "attributes.movement", mode)))
        or text_at(data, "attributes.speed.value"),
        initiative=f"{actor.modifier('dex') + extra:+}" if extra else "",
        abilities=actor.scores,
        saves=_totals(actor, "abilities", {name: (name, name) for name in ABILITIES}, "proficient"),
        skills=_totals(
            actor,
            "skills",
            {name: (_SKILL_KEYS.get(name, name[:3]), ability) for name, ability in SKILLS.items()},
            "value",
        ),
        vulnerabilities=_defense(actor, "dv"),
        resistances=_defense(actor, "dr"),
        immunities=joined(_defense(actor, "di"), _defense(actor, "ci")),
        senses=joined(
            *(f"{sense} {feet_at(data, 'attributes.senses', sense, f'ranges.{sense}')}" for sense in senses),
            text_at(data, "traits.senses"),
        ),
        challenge=text_at(data, "details.cr", "details.cr.value") or as_text(actor.level or None),
    )
    _add_items(block, actor)
    for effect in fields.items("effects"):
        if at(effect, "changes") and not at(effect, "disabled"):
            block.unread.append(
                (f"effect {text_at(effect, 'name', 'label')}", "Foundry's active effects are not applied.")
            )
    return block


def _is_actor(fields: Fields) -> bool:
    data: Any = system(fields.values)
    # D35E and Shadowdark actors have abilities too.
    foreign = at(data, "attributes.bab", "attributes.savingThrows", "attributes.ac.normal", "abilities.str.base")
    ours = at(data, "attributes.ac.calc", "traits.size", "attributes.movement", "skills.prc")
    return bool(at(data, "abilities.str.value") and ours and not foreign)


def _recognizes(document: Document) -> int:
    return 90 * any_record(document.data, _is_actor)


def _read(document: Document) -> Iterator[Draft | BadRecord]:
    records = records_of(document.data)
    for record, draft in zip(records, drafts(records, _block), strict=True):
        if text_at(record, "type").isupper():
            # Its keywords and formulas depend on their case, so armor and weapons would be lost.
            yield BadRecord(
                text_at(record, "name")[:80], "it has been put into capitals. Export it from Foundry again."
            )
            continue
        if isinstance(draft, Draft) and at(record, "type") == "character":
            draft.keys["character"] = True
        yield draft


FORMAT = Format("foundry-dnd5e", "Foundry VTT actors of the dnd5e system", _recognizes, _read)
