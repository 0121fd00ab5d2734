"""Reads one table of an ability, an effect or a house rule into the parts that act."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from rulewright.abilities import changes, criticals, gifts, modifiers, triggers
from rulewright.abilities.ability import Part
from rulewright.abilities.actions import Action, Used
from rulewright.abilities.circumstances import AbilityIs, Melee, Ranged, SkillIs
from rulewright.abilities.conditions import ALWAYS, AllOf, AnyOf, Comparison, Condition, Not
from rulewright.abilities.costs import ONCE, SLOT, Price
from rulewright.abilities.durations import FOR_GOOD, Duration
from rulewright.abilities.formulas import ZERO, Constant, Dice
from rulewright.abilities.gates import AttackRoll, Trial
from rulewright.abilities.harm_steps import Regain
from rulewright.abilities.moment import ATTACKER, IT, ROLES, TARGET, Has
from rulewright.abilities.phrase import Given
from rulewright.abilities.reading.conditions import read_selector
from rulewright.abilities.reading.formulas import NUMBER, read_amount, read_formula
from rulewright.abilities.reading.grammar import LISTED, Word, matching, read_modifier, refuse_edge, several, words_in
from rulewright.abilities.reading.keys import Key, Table, plain
from rulewright.abilities.reading.scope import Offered, Scope, at
from rulewright.abilities.reading.steps import CONDITION_KEYS, GATE_KEYS, StepReader, read_advice, read_when
from rulewright.abilities.selectors import ALLIES, Group, Role, Selector
from rulewright.abilities.state_steps import Become
from rulewright.abilities.steps import Steps
from rulewright.abilities.triggers import AFTER_ATTACK, BEFORE_ATTACK, BEFORE_TEST, HARMED, IN_A_FIGHT, Trigger
from rulewright.abilities.zones import MakeZone
from rulewright.engine.modifiers import BONUS_TYPES
from rulewright.engine.powers import UNAIMED
from rulewright.engine.sheet import ABILITIES, Cost, Ends
from rulewright.errors import InputError, suggest

TARGETS: dict[str, tuple[type[modifiers.Modifier], tuple[Has, ...]]] = {
    "attack": (modifiers.ToAttack, BEFORE_ATTACK),
    "damage": (modifiers.ToDamage, AFTER_ATTACK),
    "ac": (modifiers.ToAC, BEFORE_ATTACK),
    "attackers": (modifiers.ToAttackers, BEFORE_ATTACK),
    "save": (modifiers.ToSaves, BEFORE_TEST),
    "check": (modifiers.ToChecks, BEFORE_TEST),
    "initiative": (modifiers.ToInitiative, IN_A_FIGHT),
    "threat range": (modifiers.ToThreat, BEFORE_ATTACK),
    "confirm": (modifiers.ToConfirm, BEFORE_ATTACK),
    "damage taken": (modifiers.ToDamageTaken, HARMED),
    "healing": (modifiers.ToHealing, IN_A_FIGHT),
}
"""What a modifier may be to, with what its conditions may ask about."""
TRIGGERS = {word.phrase: word.made for word in words_in(Trigger, triggers)}
RECIPES = {word.phrase: word.made for word in words_in(criticals.Recipe, criticals)}
NO_CRITICAL = "none"
JUDGING = frozenset((*BEFORE_ATTACK, Has.RESULT))
STATS = frozenset((Has.SHEET, Has.STATS))
USING = frozenset((*IN_A_FIGHT, Has.PAIR))
RANGES = {"self": 0, "touch": 5, "close": 5, "near": 30, "far": 300}
_GIFTS_ASK: dict[type, tuple[Has, ...]] = {
    **{gifts.Resistance: HARMED, gifts.MagicWeapons: HARMED, gifts.MissChance: AFTER_ATTACK},
    **{gifts.OffGuard: BEFORE_ATTACK, gifts.NoDefense: BEFORE_ATTACK, gifts.FailedSaves: BEFORE_TEST},
}
_RECIPES = {name: f"{name}: {recipe.says}" for name, recipe in RECIPES.items()}
_AMOUNTS = plain("+1", "+2", "-2", "+1d4", "advantage", "disadvantage", "level", "half level", "str modifier")
_OF = Key("of", "Whose, if not its own", "text", example="foes within 30 ft")

MODIFIER_KEYS = (
    Key("to", "To what", "choice", {name: made.says for name, (made, _) in TARGETS.items()}, required=True),
    Key("amount", "How much", "text", _AMOUNTS, "+2", required=True),
    Key("type", "Of which type", "text", plain(*BONUS_TYPES), "circumstance"),
    Key("most", "At most", "number"),
    *CONDITION_KEYS,
    _OF,
)
CRITICAL_KEYS = (
    Key("critical", "A critical hit's damage", "choice", _RECIPES, required=True),
    Key("threat", "Least natural roll", "number", least=2, most=20),
    Key("confirm", "Confirm with a second roll", "flag"),
    *CONDITION_KEYS,
    Key("otherwise", "When those do not hold", "choice", {**_RECIPES, NO_CRITICAL: "no critical hit"}),
)
CHANGE_KEYS = (Key("change", "What changes", "changes", required=True), *CONDITION_KEYS)
GIVES_KEYS = (Key("gives", "What it gives", "gifts", required=True), *CONDITION_KEYS, _OF)
_AFFECTS = Key("affects", "To whom", "text", plain(*ROLES), "target")
_COST = Key("cost", "It takes", "choice", plain("action", "bonus", "reaction", "free", "legendary", "lair"))
_PRICE_KEYS = (
    Key("once", "Only once a", "choice", plain(*ONCE)),
    Key("uses", "Uses a day", "number"),
    Key("recharge", "Recharges on a d6 of", "number", least=2, most=6),
    Key("level", "Spell level", "number", least=0, most=9),
    Key("concentration", "Needs concentration", "flag"),
    Key("spends", "Spends a tally, or a slot", "text", example="ki"),
    Key("points", "So many points of it", "number"),
    Key("times", "So many times over", "text", example="2"),
    Key("rounds", "Rounds that a condition lasts", "number"),
    Key("tags", "Tags", "texts", example="mind"),
)
_AIM_KEYS = (
    Key("range", "Range in feet", "text", plain(*RANGES), "60"),
    Key("area", "Area", "text", example="15 ft cone"),
    Key("targets", "So many targets", "text", example="2"),
    Key("helpful", "It is for allies", "flag"),
    Key("speed", "Casting time, in segments", "number", least=0),
)
_WHEN = {name: made.says.format("a creature").capitalize() for name, made in TRIGGERS.items()}
TRIGGER_KEYS = (
    *(Key("trigger", "On", "triggers", _WHEN, required=True), *CONDITION_KEYS, GATE_KEYS[0], _AFFECTS, _OF),
    *(*GATE_KEYS[1:], _COST, *_PRICE_KEYS),
)
USED_KEYS = (
    _COST,
    *_AIM_KEYS[:2],
    GATE_KEYS[0],
    _AFFECTS,
    *CONDITION_KEYS,
    *GATE_KEYS[1:],
    *_PRICE_KEYS,
    *_AIM_KEYS[2:],
)
_EXCLUSIVE = {"to": MODIFIER_KEYS, "critical": CRITICAL_KEYS, "change": CHANGE_KEYS}
_STEPS = [key.name for key in GATE_KEYS if key.name != "advise"]


def keys_for(data: object) -> tuple[Key, ...]:
    """Those that a table of this kind may have. `otherwise` differs between kinds, so the later one stands."""
    everything = (*MODIFIER_KEYS, *CRITICAL_KEYS, *CHANGE_KEYS, *GIVES_KEYS, *USED_KEYS, *TRIGGER_KEYS)
    return (*everything, *CRITICAL_KEYS) if isinstance(data, dict) and data.get("critical") else everything


def _is_about(condition: Condition, role: int) -> bool:
    if isinstance(condition, Not):
        return _is_about(condition.other, role)
    if isinstance(condition, AnyOf):
        return any(_is_about(each, role) for each in condition.others)
    if isinstance(condition, Comparison):
        return ROLES[role] in condition.given.says
    return role in (condition.given.role, condition.given.who)


def _needs_of(condition: Condition) -> set[Has]:
    if isinstance(condition, Not):
        return _needs_of(condition.other)
    if isinstance(condition, AnyOf | AllOf):
        return {need for each in condition.others for need in _needs_of(each)}
    return {condition.needs}


@dataclass
class PartReader:
    """`members` is set for a zone, whose `of` says who is in it."""

    scope: Scope
    members: Selector | None = None
    parts: list[Part] = field(default_factory=list)
    powers: list[dict[str, object]] = field(default_factory=list)
    for_whom: AllOf = ALWAYS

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

    def _of(self, table: Table, has: Offered) -> Selector | None:
        of = table.one("of", lambda text: read_selector(self.scope, text, has))
        if isinstance(of, Group) and of.inside:
            if self.members is None:
                raise table.mistake("only an effect on ground has an inside. Write 'within 10 ft'.", "of")
            return None
        return None if isinstance(of, Role) and of.role == IT else of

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
            not _needs_of(conditions) <= set(BEFORE_ATTACK)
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
            found = matching(text, words_in(gifts.Gift, gifts))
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

    def _price(self, table: Table, has_power: bool) -> Price:
        price = Price(self.scope.origin, len(self.parts), table.get("once", ""))
        price.uses, price.points = table.get("uses", 0), table.get("points", 1)
        price.spends = table.one("spends", lambda text: text if text == SLOT else self.scope.word(text, "tally")) or ""
        if has_power:
            name = self.scope.origin.name
            price.power = f"{name} {len(self.powers) + 1}" if self.powers else name
            if self.scope.origin.effect or price.spends == SLOT:
                raise table.mistake(
                    "only an ability on a sheet is cast or recharges, and a spell takes its slot by its 'level'."
                )
        taken = {"bonus": "it takes a bonus action", "reaction": "it takes a reaction", "action": "it takes an action"}
        level, spent = table.get("level"), "a spell slot" if price.spends == SLOT else f"{price.points} {price.spends}"
        words = {
            "a cantrip" if level == 0 else f"a spell of level {level}": level is not None,
            taken.get(table.get("cost"), ""): "trigger" in table and table.get("cost") in taken,
            "it needs concentration": table.get("concentration"),
            f"it spends {spent}": price.spends,
            f"{price.uses} use{'s' * (price.uses > 1)} a day": price.uses,
            f"it recharges on {table.get('recharge')} or more": "recharge" in table,
        }
        price.words = [text for text, holds in words.items() if holds]
        return price

    def _steps(self, table: Table, has: Offered) -> Steps:
        lasts = FOR_GOOD
        if rounds := table.get("rounds", 0):
            lasts = Duration(f"for {rounds} round{'s' * (rounds > 1)}")
            lasts.ends, lasts.clock, lasts.count = Ends.TURN_END, IT, Dice(ZERO, ZERO, Constant(rounds))
        reader = StepReader(self.scope, has | {Has.PAIR}, lasts, saved=bool(self.scope.origin.effect))
        steps = reader.guarded(table) if self._is_gate(table) else reader.gate(table)
        if rounds and not any(isinstance(step, Become) for step in steps.leaves()):
            raise table.mistake("only a condition lasts for rounds. Add 'become ...', or leave this out.", "rounds")
        return steps

    def _is_gate(self, table: Table) -> bool:
        """With an `otherwise`, its `when` picks a branch, and no longer whether it acts at all."""
        return "otherwise" in table and "chance" not in table

    def _fill(self, action: Action, table: Table, has: Offered) -> None:
        action.steps = self._steps(table, has)
        action.times = table.one("times", lambda text: read_formula(self.scope, text)) or action.times
        action.advise_when = None if "ask" in table else read_advice(self.scope, table, has | {Has.PAIR})
        action.affects = table.one("affects", lambda text: read_selector(self.scope, text, has))
        affects = action.affects
        if isinstance(affects, Role) and affects.role in (TARGET, ATTACKER) and Has.PAIR not in has:
            raise table.mistake(f"'{table.get('trigger')[0]}' has no {ROLES[affects.role]}. Leave this out.", "affects")
        if isinstance(affects, Group) and affects.inside:
            raise table.mistake("a zone acts on those that its 'of' names. Leave this out.", "affects")
        self.parts.append(action)

    def _trigger(self, text: str) -> tuple[type[Trigger], list[str]]:
        name, _, weapons = text.partition(" with ")
        if name not in TRIGGERS:
            raise InputError(f"it cannot be '{name}'. {suggest(name, TRIGGERS)}")
        made = TRIGGERS[name]
        if weapons and Has.STRIKE not in made.has:
            raise InputError(f"'{name}' has no weapon. Leave out 'with {weapons}'.")
        if Has.EFFECT in made.has and not (self.members if made is triggers.Entering else self.scope.origin.effect):
            raise InputError(
                f"'{name}' is for an effect{' on ground' * (made is triggers.Entering)}. Take another trigger."
            )
        names = [each for each in several(weapons) if each not in ("", "anything")]
        self.scope.needs.weapons += names
        return made, names

    def _triggered(self, table: Table) -> None:
        found = table.each("trigger", self._trigger)
        has = frozenset.intersection(*(frozenset(made.has) for made, _ in found))
        of = self._of(table, has)
        for made, _ in found:
            if of is not None and not made.watches:
                raise table.mistake(f"'{made.phrase}' is only ever a creature's own. Leave this out.", "of")
        if table.get("cost") in ("legendary", "lair"):
            raise table.mistake("a legendary or lair action has no trigger. Leave one out.", "cost")
        price = self._price(table, "level" in table or "recharge" in table)
        price.cost = None if table.get("cost", "free") == "free" else Cost(table.get("cost"))
        when = ALWAYS if self._is_gate(table) else read_when(self.scope, table, has | ({Has.PAIR} if of else set()))
        action = Action(self.scope.origin, when, price, self.scope.topic)
        self._fill(action, table, has)
        anyone = "a creature" if self.scope.origin.is_house_rule else "the creature"
        whose = anyone if of is None else of.describe("it") if isinstance(of, Role) else f"one of {of.describe('it')}"
        openings = [made.says.format(whose) + (f" with {' or '.join(names)}" if names else "") for made, names in found]
        action.opening = ", or ".join(openings)
        action.for_the_dead = any(made is triggers.Dying for made, _ in found)
        self.scope.asks = self.scope.asks or not price.is_free or action.advise_when is not None
        self.parts += [made(action, of, names) for made, names in found]
        if price.power:
            self.powers.append({**self._power(table, price), "cost": "reaction"})

    def then(self, table: Table) -> None:
        action = Action(self.scope.origin, ALWAYS, Price(self.scope.origin, len(self.parts), ""), self.scope.topic)
        action.steps, action.opening = (
            StepReader(self.scope, USING, saved=True).steps(table, "then"),
            triggers.RunningOut.says,
        )
        self.parts += [action, triggers.RunningOut(action, None, [])]

    def _power(self, table: Table, price: Price) -> dict[str, object]:
        names = (
            "cost",
            "uses",
            "recharge",
            "level",
            "concentration",
            "spends",
            "points",
            "tags",
            "area",
            "targets",
            "speed",
        )
        return {"name": price.power, **{name: table.get(name) for name in names if name in table}}

    def _used(self, table: Table) -> None:
        if table.get("cost") == "reaction":
            raise table.mistake("a reaction needs its moment. Add a 'trigger'.", "cost")
        price = self._price(table, True)
        conditions = [] if self._is_gate(table) else read_when(self.scope, table, USING).others
        own = AllOf([each for each in conditions if not _is_about(each, TARGET)])
        action = Used(self.scope.origin, own, price, self.scope.topic)
        action.only = AllOf([each for each in conditions if _is_about(each, TARGET)])
        self._fill(action, table, USING)
        if self.scope.origin.is_house_rule:
            self.for_whom = AllOf([each for each in own.others if _needs_of(each) == {Has.SHEET}])
        action.opening = {"bonus": "as a bonus action", "free": "as a bonus action", "action": "as an action"}.get(
            table.get("cost", "action"), f"as a {table.get('cost')} action"
        )
        self.powers.append(self._power(table, price) | self._aim(table, action))

    def _aim(self, table: Table, action: Used) -> dict[str, object]:
        """The keys by which its power is aimed."""
        affects, leaves = action.affects, action.steps.leaves()
        reach = table.one("range", lambda text: str(RANGES.get(text, text.removesuffix(" ft"))))
        if reach and not re.fullmatch(NUMBER, reach, re.ASCII):
            raise table.mistake(f"it cannot be '{reach}'. Give feet, or one of {', '.join(RANGES)}.", "range")
        keys: dict[str, object] = {}
        gated = any(
            isinstance(step, AttackRoll) or (isinstance(step, Trial) and step.is_save) for step in action.steps.steps
        )
        helpful = all(step.helps for step in leaves) and not gated
        if isinstance(affects, Group):
            written = re.match(rf"(?:({NUMBER}) )?.*?(?:within ({NUMBER}) f.*)?$", table.get("affects").lower())
            count, feet = written.groups() if written else ("", "")
            reach, helpful = feet or reach or str(RANGES["far"]), affects.side == ALLIES
            if count and not affects.at_random:
                keys["targets"] = count
            else:
                keys["tags"] = [*table.get("tags", ()), UNAIMED]
        elif isinstance(affects, Role) and affects.role != TARGET:
            reach, helpful, action.affects = "0", True, None
        elif reach in (None, "0") and not (gated or affects or "area" in table or "targets" in table):
            reach, helpful = "0", True
        else:
            area = f"each creature in a {table.get('area')}" if "area" in table else "the target"
            many = f"{table.get('targets')} targets" if "targets" in table and "area" not in table else area
            action.aimed_at = many + (f" within {reach} ft" if reach not in (None, "0") else "")
        helpful = table.get(
            "helpful", helpful and not (reach != "0" and any(isinstance(each, MakeZone) for each in leaves))
        )
        heals = [step for step in leaves if type(step) is Regain and helpful and not gated]
        # Tactics look among the wounded and the fallen for a power that has this.
        keys |= {"heal": "1"} if heals and len(heals) == len(leaves) else {}
        return {**keys, "helpful": helpful, **({} if reach is None else {"range": reach})}
