"""Applies switches to a ruleset, to make a rulebook."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from rulewright.abilities import lasting
from rulewright.abilities.reading.library import Library, Written
from rulewright.abilities.short_forms import AsSteps
from rulewright.engine.bonuses import CarriedBonuses
from rulewright.engine.powers import Recharge
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import Rulebook, TraitMaker
from rulewright.engine.slots import Dying, Slot
from rulewright.errors import InputError, suggest
from rulewright.rulesets import catalog, plugins
from rulewright.rulesets.common.rules.criticals import NoCriticals
from rulewright.rulesets.common.rules.morale import NoMorale
from rulewright.rulesets.common.rules.traits import Label
from rulewright.rulesets.house.secrets import SecretDeathSaves, in_secret
from rulewright.rulesets.house.written import OwnAbilities, abilities_in
from rulewright.rulesets.plugins import Plugin
from rulewright.rulesets.ruleset import Ruleset
from rulewright.rulesets.written_rules import rule_for

_WHEN_OFF: dict[str, type[Rule]] = {"criticals": NoCriticals, "morale": NoMorale}
_MAX_SETTING = 10_000


@dataclass(frozen=True)
class Switch:
    """`text` is `ID` or `ID=VALUE`. `place` says where it was written, for an error."""

    text: str
    on: bool
    place: str
    defines: Written | None = None
    """The `[[rule]]` table that it stands for, if it does."""
    library: Library | None = None
    """Set for one with no text, which only brings a file's abilities, effects and tables."""


def library_in(layers: Iterable[Switch]) -> Library:
    return reduce(or_, (switch.library for switch in layers if switch.library), Library())


def _slot(rule: type[Rule]) -> str:
    return rule.slot if issubclass(rule, Slot) else ""


def can_switch(rule: type[Rule]) -> bool:
    return _slot(rule) in ("", *catalog.BORROWABLE)


def expanded(layers: Sequence[Switch]) -> Iterator[Switch]:
    """With each preset as the switches that it stands for."""
    presets = catalog.presets()
    for switch in (each for each in layers if each.library is None):
        if switch.defines is not None:
            presets.pop(switch.defines.id, None)
        preset = presets.get(switch.text.strip().lower())
        if preset is None:
            yield switch
        else:
            yield from (Switch(text, switch.on, switch.place) for text in preset.switches)


def _setting(rule: type[Rule], value: str) -> str:
    if not value:
        return rule.settings[0] if rule.settings else ""
    if not rule.settings:
        raise InputError(f"{rule.id} takes no value. Leave out '={value}'.")
    if rule.settings[0].isdecimal():
        if not (value.isascii() and value.isdecimal() and len(value) < 6 and 0 < int(value) <= _MAX_SETTING):
            raise InputError(f"{rule.id} cannot be '{value}'. Give a whole number from 1 to {_MAX_SETTING:,}.")
    elif value not in rule.settings:
        raise InputError(f"{rule.id} cannot be '{value}'. {suggest(value, rule.settings)}")
    return value


def _checked_id(rule: type[Rule], place: str) -> str:
    """A user's rule may take the place of one of `house`, so that a new one there never breaks a file."""
    if "." in rule.id and (prefix := rule.id.partition(".")[0]) in (*catalog.EDITIONS, "common"):
        raise InputError(f"{place}: ids that begin with '{prefix}.' are that ruleset's. Give {rule.id} another.")
    return rule.id


def _known(layers: Sequence[Switch], loaded: Sequence[Plugin]) -> dict[str, type[Rule]]:
    """Of two rules with one id, the later stands."""
    known: dict[str, type[Rule]] = {**catalog.rules(), NoCriticals.id: NoCriticals, NoMorale.id: NoMorale}
    own = [(rule, f"plugin {plugin.name}") for plugin in loaded for rule in plugin.rules()]
    own += [(rule_for(switch.defines), switch.place) for switch in layers if switch.defines is not None]
    return known | {_checked_id(rule, place): rule for rule, place in own}


def _replaced_by(rule: type[Rule]) -> tuple[str, ...]:
    return getattr(rule, "replaces", ())


class _Selection:
    def __init__(self, host: Ruleset, known: dict[str, type[Rule]]) -> None:
        self.host = host
        self.known = known
        self.on = {rule.id: _setting(rule, "") for rule in host.rules}
        self.chosen: set[str] = set()
        self.off: set[str] = set()

    def apply(self, switch: Switch) -> None:
        name, _, value = (part.strip().lower() for part in switch.text.partition("="))
        rule = self._find(name)
        for other in (*_replaced_by(rule), *rule.conflicts, *rule.needs, *rule.brings):
            self._find(other, f", which {name} names")
        if not can_switch(rule):
            raise InputError(f"{name} cannot be switched. The rules to borrow are: {', '.join(catalog.BORROWABLE)}.")
        if switch.on:
            self._add(rule, _setting(rule, value))
        else:
            self._remove(rule)

    def _find(self, name: str, context: str = "") -> type[Rule]:
        if name in self.known:
            return self.known[name]
        rules, problems = plugins.installed()
        for rule in rules:
            self.known.setdefault(rule.id, rule)
        if name not in self.known:
            offered = [each.id for each in self.known.values() if can_switch(each)]
            fix = suggest(name, [*offered, *catalog.presets()], "'rulewright rules' lists them.")
            raise InputError(" Also, ".join([f"there is no rule '{name}'{context}. {fix}", *problems]))
        return self.known[name]

    def _add(self, rule: type[Rule], value: str) -> None:
        # A borrowed rule displaces the host's. Two that were both asked for stay, for the rulebook to refuse.
        for other in list(self.on):
            if _slot(rule) and _slot(self.known[other]) == _slot(rule) and other not in self.chosen:
                del self.on[other]
        self.on[rule.id] = value
        self.chosen.add(rule.id)
        self.off.discard(rule.id)

    def _remove(self, rule: type[Rule]) -> None:
        if rule.id not in (*self.result(), *self.on, *self.off):
            raise InputError(f"{rule.id} is not on, so it cannot be switched off. Leave it out.")
        self.on.pop(rule.id, None)
        self.chosen.discard(rule.id)
        self.off.add(rule.id)

    def result(self) -> dict[str, str]:
        replaced = {other for name in self.on for other in _replaced_by(self.known[name])}
        on = {name: value for name, value in self.on.items() if name not in replaced}
        filled = {_slot(self.known[name]) for name in on}
        for own in self.host.rules:
            if _slot(own) and _slot(own) not in filled:
                stand_in = own if own.id not in self.off | replaced else _WHEN_OFF.get(_slot(own))
                if stand_in is not None:
                    on[stand_in.id] = ""
        for name in list(on):
            for brought in self.known[name].brings:
                if brought not in self.off | replaced:
                    on.setdefault(brought, _setting(self.known[brought], ""))
        return on


def _selection(host: Ruleset, layers: Sequence[Switch], loaded: Sequence[Plugin]) -> _Selection:
    selection = _Selection(host, _known(layers, loaded))
    for switch in expanded(layers):
        try:
            selection.apply(switch)
        except InputError as error:
            raise InputError(f"{switch.place}: {error}") from None
    return selection


def selected(host: Ruleset, layers: Sequence[Switch], loaded: Sequence[Plugin] = ()) -> dict[str, type[Rule]]:
    """The rules that would be on, whether or not they make a whole rulebook."""
    selection = _selection(host, layers, loaded)
    return {name: selection.known[name] for name in selection.result()}


def is_known(text: str, written: Sequence[Switch], loaded: Sequence[Plugin]) -> bool:
    """Whether there is a rule or a preset for that switch."""
    name = text.partition("=")[0].strip().lower()
    return name in {*_known(written, loaded), *catalog.presets()} or name in {r.id for r in plugins.installed()[0]}


def excludes(one: type[Rule], other: type[Rule]) -> bool:
    """Whether `one` has to go for the other to be on."""
    return one.id in other.conflicts or other.id in (*one.conflicts, *_replaced_by(one))


def assemble(
    host: Ruleset,
    layers: Sequence[Switch] = (),
    printed: Sequence[Ruleset] = (),
    loaded: Sequence[Plugin] = (),
) -> Rulebook:
    """`printed` are the rulesets that the creatures were written for, whose traits they keep."""
    selection = _selection(host, layers, loaded)
    on = selection.result()
    host, printed = host.under(on), [ruleset.under(on) for ruleset in printed]
    filled = {_slot(selection.known[name]) for name in on}
    for own in host.rules:
        if _slot(own) and _slot(own) not in filled:
            others = [name for name in catalog.EDITIONS if name != host.name]
            raise InputError(
                f"a fight needs some {_slot(own)} rule, so {own.id} cannot just be switched off."
                f" Borrow another, such as {others[0]}.{_slot(own)}."
            )
    rules = [selection.known[name]() for name in on]
    if selection.known[SecretDeathSaves.id] is SecretDeathSaves and SecretDeathSaves.id in on:
        rules = [in_secret(rule) if isinstance(rule, Dying) else rule for rule in rules]
    written = library_in(layers)
    traits: dict[str, TraitMaker] = {name: Label for ability in abilities_in(rules) for name in ability.wants.traits}
    traits |= {name: make for ruleset in (host, *printed) for name, make in ruleset.all_traits.items()} | written.traits
    book = Rulebook(host.name, rules, on, traits, host.conventions.descending, CarriedBonuses(), Recharge(), AsSteps())
    book.printed_traits = {each.name: {**traits, **each.all_traits, **written.traits} for each in (host, *printed)}
    book.shelf = OwnAbilities(
        written, [book for each in (*reversed(printed), host) for book in (each.spellbook, each.catalog, each.gear)]
    )
    book.conditions.update(written.conditions(on))
    for lender in sorted({name.partition(".")[0] for name in on} & {*catalog.EDITIONS} - {host.name}):
        book.add_conditions(catalog.ruleset(lender).library.conditions(on, only_needed=True))
    for library in (host.library, *(ruleset.library for ruleset in reversed(printed))):
        book.add_conditions(library.conditions(on))
    book.add_conditions(lasting.conditions())
    book.decisions = sorted({*catalog.decisions(selection.known.values()), *written.decisions()})
    return book


@dataclass(frozen=True)
class Offer:
    id: str
    summary: str
    kind: str
    """`borrow` for a slot's rule, and otherwise `option`."""
    on: bool
    settings: tuple[str, ...] = ()


def is_needed(host: Ruleset, name: str) -> bool:
    """Whether it is the host's own, and can only give way to another for its slot."""
    return any(rule.id == name and _slot(rule) not in ("", *_WHEN_OFF) for rule in host.rules)


def on_offer(host: str = "", layers: Sequence[Switch] = (), loaded: Sequence[Plugin] = ()) -> list[Offer]:
    """What can be switched: everything or, for a host, its own rules and those that it can borrow."""
    on = assemble(catalog.ruleset(host), layers, loaded=loaded).switches if host else {}

    known = _known(layers, loaded)
    known |= {rule.id: rule for rule in plugins.installed()[0] if rule.id not in known}
    del known[NoCriticals.id], known[NoMorale.id]

    def suits(name: str) -> bool:
        return not host or name in on or name.partition(".")[0] not in {*catalog.EDITIONS} - {host}

    offers = [
        Offer(rule.id, rule.summary, "borrow" if _slot(rule) else "option", rule.id in on, rule.settings)
        for rule in known.values()
        if can_switch(rule) and (_slot(rule) or suits(rule.id) or (rule.needs and set(rule.needs) <= set(on)))
    ]
    for ruleset in catalog.everything():
        if suits(ruleset.name):
            for name, preset in ruleset.presets.items():
                whole = all(text.partition("=")[0] in on for text in preset.switches)
                offers.append(Offer(name, preset.summary, "option", whole))
    return offers
