"""Reads one table of an ability, an effect or a house rule into the parts that act."""

from __future__ import annotations

import re

from rulewright.abilities import changes, criticals, defenses, gifts, hindrances, modifiers
from rulewright.abilities.circumstances import AbilityIs, Melee, Ranged, SkillIs
from rulewright.abilities.conditions import ALWAYS, AllOf, AnyOf, Condition
from rulewright.abilities.moment import Has
from rulewright.abilities.phrase import Given
from rulewright.abilities.reading.actions import ActionReader, needs_of
from rulewright.abilities.reading.formulas import read_amount
from rulewright.abilities.reading.grammar import (
    LISTED,
    Word,
    gift_words,
    matching,
    read_modifier,
    refuse_edge,
    words_in,
)
from rulewright.abilities.reading.keys import Key, Table
from rulewright.abilities.reading.part_keys import (
    CHANGE_KEYS,
    CRITICAL_KEYS,
    GIVES_KEYS,
    JUDGING,
    MODIFIER_KEYS,
    RECIPES,
    STATS,
    TARGETS,
    TRIGGER_KEYS,
    USED_KEYS,
)
from rulewright.abilities.reading.scope import at
from rulewright.abilities.reading.steps import GATE_KEYS, read_when
from rulewright.abilities.triggers import AFTER_ATTACK, BEFORE_ATTACK, BEFORE_TEST, HARMED, IN_A_FIGHT
from rulewright.engine.modifiers import BONUS_TYPES
from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError, suggest

_GIFTS_ASK: dict[type, tuple[Has, ...]] = {
    **{defenses.Resistance: HARMED, gifts.MagicWeapons: HARMED, defenses.MissChance: AFTER_ATTACK},
    **{hindrances.OffGuard: BEFORE_ATTACK, hindrances.NoDefense: BEFORE_ATTACK, hindrances.FailedSaves: BEFORE_TEST},
    **{hindrances.NoAttacks: (*IN_A_FIGHT, Has.STRIKE), hindrances.NoSpells: (*IN_A_FIGHT, Has.SPELL)},
    defenses.PassesResistance: HARMED,
    defenses.ResistsMagic: (*IN_A_FIGHT, Has.PAIR, Has.SPELL),
}

_EXCLUSIVE = {"to": MODIFIER_KEYS, "critical": CRITICAL_KEYS, "change": CHANGE_KEYS}
_STEPS = [key.name for key in GATE_KEYS if key.name != "advise"]


class PartReader(ActionReader):
    def read(self, table: Table, shared: tuple[Key, ...]) -> None:
        kinds = [name for name in (*_EXCLUSIVE, "trigger") if name in table]
        if len(kinds) > 1:
            raise table.mistake(
                "a part has exactly one of 'to', 'critical', 'trigger' and 'change'. Put the other under 'also'."
            )
        used = not kinds and any(name in table for name in (*_STEPS, "cost"))
        if used and (self.scope.origin.effect or (self.scope.origin.is_house_rule and "cost" not in table)):
            fix = "" if self.scope.origin.effect else ", or a 'cost' if it is for everyone to use"
            raise table.mistake(f"nothing sets this off. Add a 'trigger'{fix}.")
        own = _EXCLUSIVE.get(kinds[0], (*TRIGGER_KEYS, *GIVES_KEYS)) if kinds else (*USED_KEYS * used, *GIVES_KEYS)
        first = kinds[0] if kinds else "cost" if used else "gives"
        allowed = {key.name for key in (*own, *shared)}
        table.refuse(
            [name for name in table.values if name.partition(" by ")[0] not in allowed],
            f"'{{}}' does not go with '{first}'. Leave it out.",
        )
        for key in _EXCLUSIVE.get(first, ()):
            if key.required and key.name not in table:
                raise table.mistake(f"'{key.name}' is missing. Add it.")
        if "gives" in table:
            self._gives(table, stands_alone=first == "gives")
        readers = {"to": self._modifier, "critical": self._critical, "change": self._changes}
        readers |= {"trigger": self._triggered, "cost": self._used}
        if first in readers:
            readers[first](table)
        elif (
            "gives" not in table
            and not table.values.keys() & {"also", "escape", "then"}
            and not self.scope.origin.effect
        ):
            raise table.mistake(
                "this does nothing. Give it one of 'gives', 'trigger', 'cost', 'to', 'critical' and 'change'."
            )

    def _standing(self, table: Table, given: Given, stands_alone: bool = True) -> None:
        made, offered = TARGETS[given.name]
        has, scope = frozenset(offered), self.scope
        when = read_when(scope, table, has).others if stands_alone else []
        limits: list[Condition] = []
        for sort, words in (
            (AbilityIs, [w for w in given.words if w in ABILITIES]),
            (SkillIs, [w for w in given.words if w not in ABILITIES]),
        ):
            if words and given.name in ("save", "check"):
                limit = Given()
                limit.words, limit.says = words, re.sub(r"\{.*\}", " or ".join(words), sort.says)
                limits.append(sort(limit))
        if given.words in (["melee"], ["ranged"]):
            sort_of_attack = Melee if given.words == ["melee"] else Ranged
            limit = Given()
            limit.says = sort_of_attack.says
            limits.append(sort_of_attack(limit))
        conditions = AllOf([*([AnyOf(limits)] if len(limits) > 1 else limits), *when])
        late = (
            not needs_of(conditions) <= set(BEFORE_ATTACK)
            or not given.amount.dice.is_flat
            or given.word not in ("", *BONUS_TYPES)
        )
        made = modifiers.ToDamageOnHit if given.name == "damage" and late else made
        modifier = made(scope.origin, conditions, given.amount, given.word)
        of = self._of(table, has) if stands_alone else None
        if of is not None and given.name not in ("attack", "attackers", "ac", "save", "check", "initiative"):
            raise table.mistake("only a modifier to a d20 or to AC can be another's. Leave this out.", "of")
        self.parts.append(modifier if of is None else modifiers.Aura(modifier, of))

    def _modifier(self, table: Table) -> None:
        given, most = Given(), table.get("most", 0)
        given.name = table.get("to")
        with at(*table.path, "amount"):
            given.amount = read_amount(self.scope, table.get("amount").lower(), most)
            refuse_edge(given)
        sort = "bonus or damage type" if given.name == "damage" and given.amount.sign > 0 and not most else "bonus type"
        given.word = table.one("type", lambda text: self.scope.word(text, sort)) or ""
        self._standing(table, given)

    def _gives(self, table: Table, stands_alone: bool) -> None:
        """Beside a trigger or a cost, `when` and `of` are theirs."""

        def gift(text: str) -> None:
            found = matching(text, gift_words())
            if found is None or (found[0].made is gifts.Lent and re.match(r"[+-]|(dis)?advantage ", text)):
                given = Given()
                read_modifier(self.scope, given, text)
                self._standing(table, given, stands_alone)
                return
            made = found[0].made
            has = frozenset(next((each for kind, each in _GIFTS_ASK.items() if issubclass(made, kind)), IN_A_FIGHT))
            when = read_when(self.scope, table, has) if stands_alone else ALWAYS
            if when.others and not made.takes_conditions:
                raise InputError(f"'{text}' always holds. Put it in a part of its own, with no 'when'.")
            if stands_alone and self._of(table, has) is not None:
                raise InputError(f"'{text}' cannot be another's. Make a zone that gives it.")
            if made.for_effects and not self.scope.origin.effect:
                raise InputError(f"only an effect can give '{text}'. Write one, and 'become' that.")
            self.parts.append(made(self.scope.origin, when, found[0].given(self.scope, found[1])))

        table.each("gives", gift)

    def _critical(self, table: Table) -> None:
        when = read_when(self.scope, table, JUDGING)
        if "otherwise" in table and not when.others:
            raise table.mistake("with no conditions there is no otherwise. Add 'when', or leave this out.", "otherwise")
        if not self.scope.origin.is_house_rule or any(
            isinstance(each, criticals.WrittenCriticals) for each in self.parts
        ):
            raise table.mistake(
                "a rule has one recipe for critical hits, and an ability none. Give a second as 'otherwise'."
            )
        other = RECIPES.get(table.get("otherwise", "double dice"))
        recipe, threat, confirm = RECIPES[table.get("critical")](), table.get("threat", 0), table.get("confirm", False)
        self.parts.append(
            criticals.WrittenCriticals(self.scope.origin, when, recipe, other() if other else None, threat, confirm)
        )

    def _changes(self, table: Table) -> None:
        known: list[Word[changes.Change]] = words_in(changes.Change, changes)

        def change(text: str) -> changes.Change:
            found = matching(text, known)
            if found is None or self.scope.origin.effect:
                raise InputError(f"'{text}' is not a change. {suggest(text, [word.example for word in known], LISTED)}")
            return found[0].made(found[0].given(self.scope, found[1]))

        self.parts.append(
            changes.Changes(self.scope.origin, read_when(self.scope, table, STATS), table.each("change", change))
        )
