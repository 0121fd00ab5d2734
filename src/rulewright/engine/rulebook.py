"""A ruleset with its switches applied, assembled once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Final, TypeVar

from mypy_extensions import mypyc_attr

from rulewright.engine import slots
from rulewright.engine.effects import Effect
from rulewright.engine.hooks import Hooks, by_hook
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Sheet
from rulewright.engine.use import ShortForms
from rulewright.errors import InputError

TraitMaker = Callable[[list[str]], Rule | None]
"""Makes a trait's rule from the words that follow its name, unless they show that another trait is meant."""

CASTS_IN_ANY_FORM: Final = "casts in any form"
"""A fact of a sheet that keeps its spells in another creature's form."""
_S = TypeVar("_S", bound=slots.Slot)


def _only(found: list[_S]) -> _S:
    if len(found) > 1:
        first, second = found[0].id, found[1].id
        raise InputError(
            f"{first} conflicts with {second}: a fight has one {found[0].slot} rule. Switch one of them off."
        )
    return found[0]


def _check_together(rules: list[Rule], switches: dict[str, str]) -> None:
    for rule in rules:
        for other in rule.conflicts:
            if other in switches:
                raise InputError(f"{rule.id} conflicts with {other}. Switch one of them off.")
        for other in rule.needs:
            if other not in switches:
                raise InputError(f"{rule.id} needs {other}. Switch that on, or leave {rule.id} out.")


@mypyc_attr(allow_interpreted_subclasses=True)
class Shelf:
    """Where a rulebook looks up what is written in files."""

    library: str = ""
    """What the rulebook's own files define, as in `Sheet.library`."""

    def own_rules(self, sheet: Sheet) -> tuple[dict[str, TraitMaker], dict[str, Rule]]:
        """The traits and the conditions of a sheet's `library`."""
        return {}, {}

    def conditions_for(self, name: str) -> dict[str, Rule]:
        """The effect of that name that some spell or monster leaves, with those that it leads to."""
        return {}

    def cataloged(self, text: str) -> Rule | None:
        """A trait of the catalog of monsters' abilities."""
        return None

    def decisions(self) -> list[str]:
        """Those that spells and monsters' abilities ask for."""
        return []

    def creature(self, name: str, rules: Rulebook) -> Sheet:
        raise InputError(f"there is no bestiary to find '{name}' in.")

    def at_level(self, sheet: Sheet, level: int, rules: Rulebook) -> Sheet:
        return sheet


class Rulebook:
    """`switches` holds the id of every rule that is on, with its value. `traits` are those that sheets may name.

    `carried` is the rule of any creature that has standing bonuses, and `recharge` of any with a power that recharges.
    """

    def __init__(
        self,
        name: str,
        rules: list[Rule],
        switches: dict[str, str],
        traits: dict[str, TraitMaker],
        descending: bool,
        carried: Rule,
        recharge: Rule,
        short_forms: ShortForms,
    ) -> None:
        self.descending = descending
        """Whether the log shows AC as descending."""
        self.name = name
        self._carried = carried
        self._recharge = recharge
        self.short_forms = short_forms
        self.rules = rules
        self.switches = switches
        self.traits = traits
        self.printed_traits: dict[str, dict[str, TraitMaker]] = {}
        """By ruleset, as two may each have a trait of one name."""
        self.decisions: list[str] = []
        """The keys that a policy may be set for, whether or not their rules are on."""
        self.shelf = Shelf()
        self.blows_watched = False
        """Whether any creature has yet had a bystander's hook on hits or damage. Few do, and looking is costly."""
        self.scene: dict[str, object] = {}
        """The keys that `with_scene` was given, so that they can be stored."""
        self.initiative = _only([rule for rule in rules if isinstance(rule, slots.Initiative)])
        self.actions = _only([rule for rule in rules if isinstance(rule, slots.Actions)])
        self.checks = _only([rule for rule in rules if isinstance(rule, slots.Checks)])
        self.stacking = _only([rule for rule in rules if isinstance(rule, slots.Stacking)])
        self.criticals = _only([rule for rule in rules if isinstance(rule, slots.Criticals)])
        self.resistance = _only([rule for rule in rules if isinstance(rule, slots.Resistance)])
        self.wounds = _only([rule for rule in rules if isinstance(rule, slots.Wounds)])
        self.dying = _only([rule for rule in rules if isinstance(rule, slots.Dying)])
        self.morale = _only([rule for rule in rules if isinstance(rule, slots.Morale)])
        self.casting = _only([rule for rule in rules if isinstance(rule, slots.Casting)])
        self.falling = _only([rule for rule in rules if isinstance(rule, slots.Falling)])
        self.rest = _only([rule for rule in rules if isinstance(rule, slots.Rest)])
        _check_together(rules, switches)
        conditions: dict[str, Rule] = {}
        for rule in rules:
            rule.bind(switches)
            conditions.update(rule.conditions())
        self.conditions = conditions
        own = by_hook(rules)
        self.between_rounds = own["between_rounds"]
        self.map_rules = frozenset([rule.on_map for rule in rules])
        self.clock_runs = own["clock_runs"]
        # The sheets are kept so that their ids stay theirs.
        self._hooks: dict[int, tuple[Sheet, Hooks]] = {}
        self._creatures: dict[str, Sheet] = {}
        self._forms: dict[tuple[int, str], tuple[Sheet, Sheet]] = {}
        self._reshaped: dict[tuple[int, int], tuple[Sheet, Sheet]] = {}
        self._lowered: dict[tuple[int, int], tuple[Sheet, Sheet]] = {}
        self._lent: dict[str, Rule | None] = {}

    def with_scene(self, rules: list[Rule], keys: dict[str, object]) -> Rulebook:
        """With an encounter's traps and tables, which have no id, in place of the last one's."""
        brought = {type(rule) for rule in rules}
        kept = [rule for rule in self.rules if rule.id or not (rule.for_one_fight or type(rule) in brought)]
        if not rules and len(kept) == len(self.rules):
            return self
        book = Rulebook(
            self.name,
            kept + rules,
            self.switches,
            self.traits,
            self.descending,
            self._carried,
            self._recharge,
            self.short_forms,
        )
        book.decisions, book.shelf, book.scene = self.decisions, self.shelf, keys
        book.printed_traits = self.printed_traits
        book.add_conditions(self.conditions)
        return book

    def add_conditions(self, conditions: dict[str, Rule]) -> None:
        """One that the rulebook has already stands."""
        for name, condition in conditions.items():
            self.conditions.setdefault(name, condition)

    def condition(self, name: str) -> Rule | None:
        """Those of a spell or a monster come with their source, which may be gone."""
        if name not in self.conditions:
            self.add_conditions(self.shelf.conditions_for(name))
        return self.conditions.get(name)

    def trait(self, text: str, sheet: Sheet | None = None) -> Rule | None:
        """The rule for a trait such as `regeneration 10 acid fire`, or None if there is none, nor on that sheet."""
        return self.defined_trait(text, sheet) or self.shelf.cataloged(text)

    def defined_trait(self, text: str, sheet: Sheet | None = None) -> Rule | None:
        """The same, without the catalog."""
        own = self.shelf.own_rules(sheet)[0] if sheet is not None and sheet.library else None
        words, traits = (
            text.split(),
            self.traits if sheet is None else self.printed_traits.get(sheet.printed, self.traits),
        )
        for length in range(len(words), 0, -1):
            name = " ".join(words[:length])
            make = own[name] if own is not None and name in own else traits.get(name)
            rule = None if make is None else make(words[length:])
            if rule is not None:
                return rule
        return None

    def creature(self, name: str) -> Sheet:
        """One of the bestiary, to summon or to be turned into."""
        if name not in self._creatures:
            self._creatures[name] = self.shelf.creature(name, self)
        return self._creatures[name]

    def in_form(self, own: Sheet, name: str) -> Sheet:
        """It is still who it was, and is played as it was."""
        known = self._forms.get((id(own), name))
        if known is None:
            try:
                form = self.creature(name)
            except InputError:
                # It has left the bestiary since a stored fight took it up.
                return own
            sheet = replace(form, character=own.character, level=own.level, tallies=own.tallies)
            sheet = replace(
                sheet, targeting=own.targeting, tactics=own.tactics, policies=own.policies, origin=own.origin
            )
            if own.facts.get(CASTS_IN_ANY_FORM):
                spells = tuple([power for power in own.powers if power.level >= 0])
                steps = tuple([trait for trait in own.traits if trait.startswith("casts ")])
                sheet = replace(sheet, powers=form.powers + spells, traits=form.traits + steps, library=own.library)
            known = self._forms[id(own), name] = (own, sheet)
        return known[1]

    def at_level(self, own: Sheet, level: int) -> Sheet:
        """With the spells and features of that lower level."""
        known = self._lowered.get((id(own), level))
        if known is None:
            lower = self.shelf.at_level(own, level, self) if 0 < level < own.level else own
            known = self._lowered[id(own), level] = (own, lower)
        return known[1]

    def reshaped(self, sheet: Sheet, rule: Rule) -> Sheet:
        known = self._reshaped.get((id(sheet), id(rule)))
        if known is None:
            known = self._reshaped[id(sheet), id(rule)] = (sheet, rule.reshaped(sheet))
        return known[1]

    def hooks_for(self, sheet: Sheet) -> Hooks:
        known = self._hooks.get(id(sheet))
        if known is None:
            known = self._hooks[id(sheet)] = (sheet, Hooks(self._rules_of(sheet)))
            self.blows_watched = self.blows_watched or known[1].as_bystander.on_blows
        return known[1]

    def _rules_of(self, sheet: Sheet) -> list[Rule]:
        if sheet.library:
            self.add_conditions(self.shelf.own_rules(sheet)[1])
        rules = list(self.rules)
        texts = list(sheet.traits)
        at = 0
        while at < len(texts):
            trait = self._bound(self.trait(texts[at], sheet))
            at += 1
            if trait is not None:
                rules.append(trait)
                texts += [text for text in trait.lends if text not in texts and text not in self.conditions]
        if sheet.bonuses:
            rules.append(self._carried)
        if any(power.recharge for power in sheet.powers):
            rules.append(self._recharge)
        return rules

    def _bound(self, trait: Rule | None) -> Rule | None:
        if trait is not None:
            trait.bind(self.switches)
            self.add_conditions(trait.conditions())
        return trait

    def _with_lent(self, hooks: Hooks, condition: Rule) -> Hooks:
        for text in condition.lends:
            if text not in self._lent:
                self._lent[text] = None if text in self.conditions else self._bound(self.trait(text))
            trait = self._lent[text]
            if trait is not None:
                hooks = hooks.including(f"trait {text}", trait)
        return hooks

    def hooks_under(self, hooks: Hooks, effects: tuple[Effect, ...]) -> Hooks:
        """A creature's hooks, given the effects that are on it now."""
        hooks = hooks.without_conditions()
        for effect in effects:
            condition = self.conditions.get(effect.name)
            if condition is not None:
                hooks = hooks.including(effect.name, condition)
                if condition.lends:
                    hooks = self._with_lent(hooks, condition)
            if effect.bonuses:
                hooks = hooks.including("", self._carried)
        if hooks.as_bystander.on_blows:
            self.blows_watched = True
        return hooks
