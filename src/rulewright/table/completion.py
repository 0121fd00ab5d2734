"""The words that could come next in a command."""

from __future__ import annotations

from rulewright.engine.creature import Creature, Presence
from rulewright.engine.effects import NOBODY, is_bookkeeping
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import ABILITIES
from rulewright.files import bestiary
from rulewright.files.phrases import DAMAGE_TYPES
from rulewright.table.commands import actions
from rulewright.table.commands.controls import ASIDES
from rulewright.table.commands.gm import rulings_for
from rulewright.table.names import begins_with_name, handle, matching, squashed

_MOST = 12
_FIRST = ("attack", "damage", "heal", "next", "cast", "effect", "move", "auto", "undo", "add", "help")
_KEYWORDS = ("party", "foes", "all", "everyone", "gm", "on", "to", "at", "with", "from", "for", "by", "and", "the")


def short_name(fight: Fight, creature: Creature) -> str:
    """One word that means only this creature."""
    names = [each.name for each in fight.creatures if each.presence is not Presence.REMOVED]
    word = squashed(creature.name)
    taken = word in (*_KEYWORDS, *DAMAGE_TYPES, *ASIDES, *actions.VERBS) or word.isdecimal()
    return word if word and not taken and len(matching(word, names)) == 1 else handle(creature)


def conditions_of(fight: Fight) -> list[str]:
    return sorted(name for name in fight.rules.conditions if not is_bookkeeping(name))


def _after(fight: Fight, actor: Creature | None, verb: str, said: list[str]) -> list[str]:
    names = [short_name(fight, c) for c in fight.creatures if c.presence is not Presence.REMOVED]
    sheet = actor.sheet if actor else None
    if verb in ("attack", "attacks") and "with" in said and sheet:
        return [attack.name for routine in sheet.routines for attack in routine.attacks]
    if verb in ("use", "cast") and "on" not in said and sheet:
        return [f"{power.name} on" for power in sheet.powers]
    if verb in ("effect", "clear") and not {"on", "from"} & set(said):
        return [f"{name} {'on' if verb == 'effect' else 'from'}" for name in conditions_of(fight)]
    if verb in ("add", "fight"):
        return [bestiary.typed_name(each.name) for each in bestiary.creatures(fight.rules.name).values()]
    if verb in ("check", "save") and said:
        return [*ABILITIES, *(fight.rules.checks.skills() if verb == "check" else ()), *names]
    if verb == "attack" and said:
        return ["with"]
    return [*names, "party", "foes", *(DAMAGE_TYPES if verb == "damage" else ())]


def completions(fight: Fight, line: str) -> list[str]:
    """Whole lines, each of which ends in a space."""
    *said, begun = line.lower().lstrip().split(" ")
    actor = None if fight.active == NOBODY else fight.creatures[fight.active]
    rest = said[said[:1] == ["force"] :]
    verbs = [*_FIRST, *actions.verbs_for(fight, actor), *rulings_for(fight), *ASIDES, "force"]
    if rest and rest[0] not in verbs and begins_with_name(fight, rest[:1]):
        names = [each.name for each in fight.creatures]
        actor, rest = next((fight.creatures[at] for at in matching(rest[0], names)), actor), rest[1:]
        verbs = actions.verbs_for(fight, actor)
    elif not rest:
        verbs += [short_name(fight, each) for each in fight.creatures if each.standing]
    words = (
        _after(fight, actor, rest[0], rest[1:])
        if rest
        else [v for v in verbs if v.removesuffix("s") == v or v[:-1] not in verbs]
    )
    fitting = [word for word in dict.fromkeys(words) if word.lower().startswith(begun) and word != begun]
    return [" ".join([*line.split()[: len(said)], word, ""]) for word in fitting[:_MOST]]
