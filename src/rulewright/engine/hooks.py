"""For one creature, the rules that override each hook."""

from __future__ import annotations

from typing import Final

from rulewright.engine.rule import Rule

WATCHABLE: Final = (
    *("start_of_turn", "end_of_turn", "before_command", "before_move", "after_move", "before_power"),
    *("before_check", "after_roll", "when_hit", "after_attack", "after_attacked"),
    *("before_damage", "after_damage", "when_stopped"),
)
"""The hooks that a rule may have as a bystander."""


def overriding(rules: list[Rule], hook: str) -> list[Rule]:
    untouched = getattr(Rule, hook)
    return [rule for rule in rules if getattr(type(rule), hook) is not untouched and hook not in rule.as_bystander]


def _watching(rules: list[Rule], hook: str) -> list[Rule]:
    return [rule for rule in rules if hook in rule.as_bystander]


def _order(rule: Rule) -> int:
    return rule.order


def with_parts(rules: list[Rule]) -> list[Rule]:
    found: list[Rule] = []
    for rule in rules:
        found.append(rule)
        if rule.parts:
            found += with_parts(list(rule.parts))
    return found


class BystanderHooks:
    def __init__(self, rules: list[Rule]) -> None:
        self.start_of_turn = _watching(rules, "start_of_turn")
        self.end_of_turn = _watching(rules, "end_of_turn")
        self.before_command = _watching(rules, "before_command")
        self.after_move = _watching(rules, "after_move")
        self.before_power = _watching(rules, "before_power")
        self.before_check = _watching(rules, "before_check")
        self.after_roll = _watching(rules, "after_roll")
        self.before_move = _watching(rules, "before_move")
        self.when_hit = _watching(rules, "when_hit")
        self.after_attack = _watching(rules, "after_attack")
        self.after_attacked = _watching(rules, "after_attacked")
        self.before_damage = _watching(rules, "before_damage")
        self.after_damage = _watching(rules, "after_damage")
        self.when_stopped = _watching(rules, "when_stopped")
        self.on_blows = len([*self.when_hit, *self.after_attack, *self.after_attacked, *self.after_damage]) > 0


class Hooks:
    """Built once for a sheet, and once more for each set of conditions that it comes to bear."""

    def __init__(self, rules: list[Rule], bare: Hooks | None = None) -> None:
        self._wholes = sorted(rules, key=_order)
        rules = with_parts(self._wholes)
        self.rules = rules
        self.bare = bare
        self.estimates: object = None
        """Where tactics keep what they have worked out about the sheet."""
        self._extended: dict[str, Hooks] = {}

        self.incapacitated = any(rule.incapacitates for rule in rules)
        self.threatens = not any(rule.stops_threatening for rule in rules)
        self.reads_types = any([rule.reads_types for rule in rules])
        self.wards = [name for rule in rules for name in rule.wards]
        self.last_round_read = max([rule.last_round_read for rule in rules])
        slowness = 1
        for rule in rules:
            slowness *= rule.slows
        self.slowness = slowness
        self.added_slowness = 1 + sum([rule.slows - 1 for rule in rules]) if slowness else 0

        self.returns_unless = overriding(rules, "returns_unless")
        self.scores_changed = overriding(rules, "scores_changed")
        self.start_of_fight = overriding(rules, "start_of_fight")
        self.start_of_round = overriding(rules, "start_of_round")
        self.start_of_turn = overriding(rules, "start_of_turn")
        self.end_of_turn = overriding(rules, "end_of_turn")
        self.end_of_round = overriding(rules, "end_of_round")
        self.end_of_fight = overriding(rules, "end_of_fight")
        self.time_passes = overriding(rules, "time_passes")
        self.after_rest = overriding(rules, "after_rest")
        self.forbids = overriding(rules, "forbids")
        self.objects = overriding(rules, "objects")
        self.commands = overriding(rules, "commands")
        self.advise = overriding(rules, "advise")
        self.before_command = overriding(rules, "before_command")
        self.after_command = overriding(rules, "after_command")
        self.speed = overriding(rules, "speed")
        self.before_move = overriding(rules, "before_move")
        self.after_move = overriding(rules, "after_move")
        self.before_power = overriding(rules, "before_power")
        self.resists_power = overriding(rules, "resists_power")
        self.after_power = overriding(rules, "after_power")
        self.before_attack = overriding(rules, "before_attack")
        self.before_attacked = overriding(rules, "before_attacked")
        self.before_check = overriding(rules, "before_check")
        self.after_roll = overriding(rules, "after_roll")
        self.when_hit = overriding(rules, "when_hit")
        self.on_hit = overriding(rules, "on_hit")
        self.after_attack = overriding(rules, "after_attack")
        self.after_attacked = overriding(rules, "after_attacked")
        self.on_damage_dice = overriding(rules, "on_damage_dice")
        self.before_dealing = overriding(rules, "before_dealing")
        self.before_damage = overriding(rules, "before_damage")
        self.before_wounds = overriding(rules, "before_wounds")
        self.after_damage = overriding(rules, "after_damage")
        self.when_felled = overriding(rules, "when_felled")
        self.on_felling = overriding(rules, "on_felling")
        self.when_stopped = overriding(rules, "when_stopped")
        self.before_healing = overriding(rules, "before_healing")
        self.before_loss = overriding(rules, "before_loss")
        self.sees = overriding(rules, "sees")
        self.as_bystander = BystanderHooks(rules)
        self.watches = any([len(rule.as_bystander) > 0 for rule in rules])

    def without_conditions(self) -> Hooks:
        return self if self.bare is None else self.bare

    def including(self, name: str, rule: Rule) -> Hooks:
        hooks = self._extended.get(name)
        if hooks is None:
            hooks = self if rule in self.rules else Hooks([*self._wholes, rule], self.without_conditions())
            self._extended[name] = hooks
        return hooks
