"""Declares a command of the table. Its function's signature is all that there is to say about its arguments.

The prompt's parser, `help`, completion, the app's forms and the HTTP API all go by the declaration:

    @action("assist")
    def assist(fight: Fight, actor: Creature, ally: Creature, foe: Annotated[Creature | None, After("against")] = None):
        ...

The first line of its docstring is its summary. An argument with a default may be left out, and its
name stands for it in the usage. Its type says how it is read:

| type | takes |
|---|---|
| `Creature`, `Sequence[Creature]` | a name; any number of names, plurals and sides |
| `int`, `Dice` | the first number, or dice, that is not part of a creature's name |
| `Coins` | gold, as `12.5`, or coins, as `3 gp 40 sp` |
| `Square`, `Sequence[Square]` | a square of the map, or feet along open ground |
| `bool` | its own name, anywhere in the line |
| `Literal[...]`, `str` with `OneOf` | one of those, anywhere; as a `Sequence[str]`, those that come first |
| `Circumstances` | advantage, and modifiers with their causes |
| `Subcommand` | another of the creature's commands |
| `str` | the words that are left |

A `Bestiary` or `Sheets` is no argument: the table hands it in.
"""

from __future__ import annotations

import inspect
import pkgutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from importlib import import_module
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NewType, Protocol, Union, get_args, get_origin, get_type_hints

from rulewright.engine.attack_names import names_of_attacks
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import Damage
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.circumstances import Circumstances
from rulewright.rulesets.gear import Holding

Dice = tuple[Damage, ...]
Square = NewType("Square", int)
Coins = NewType("Coins", int)
"""In copper pieces."""
Words = Iterable[str] | Callable[[Fight, Creature | None], Iterable[str]]
"""Some words, or what finds them for a fight and the creature that acts."""
_MAX_CHOICES_IN_USAGE = 8
NO_DC = -1
"""For a save that the GM gives none. A roll that keeps it has no table to go by either, and is only a total."""


class After:
    """The argument follows one of these words. Several arguments may follow the same one."""

    def __init__(self, *words: str, last: bool = False) -> None:
        self.words = words
        self.last = last
        """It is the last time that the word comes, as what goes before may have it too."""


class OneOf:
    def __init__(self, words: Words) -> None:
        self.words = words


class Suggest:
    """What completion and forms offer for some words, though others will do."""

    def __init__(self, words: Words) -> None:
        self.words = words


class Spelled:
    """The ways to type a `bool`, in place of its name."""

    def __init__(self, *ways: str) -> None:
        self.ways = ways


class Mark(Enum):
    AS_TYPED = "the words keep their capitals and commas"
    LAST = "the number is the last in the line"


@dataclass(frozen=True)
class Subcommand:
    tokens: list[str]
    reader: Callable[[Creature, list[str]], Command]

    def read(self, creature: Creature, implied: str = "") -> Command:
        """`implied` is a verb that may have been left out."""
        return self.reader(
            creature, [implied, *self.tokens] if implied and self.tokens[0] not in (implied, "use") else self.tokens
        )


class Bestiary(Protocol):
    def entrants(self, text: str, side: int) -> list[Entrant]:
        """Creatures that are not yet in play, from such text as `2 wolves`."""

    def admit(self, entrant: Entrant) -> Creature:
        """Brings one of those into play, beside its allies."""


class Sheets(Protocol):
    def keys(self, creature: Creature) -> Keys:
        """As its file would have them now."""

    def edit(self, creature: Creature, changes: Keys) -> None:
        """Changes those keys, for good."""

    def rewrite(self, creature: Creature, keys: Keys) -> None:
        """Gives it those keys and no others. Given saves and slots move with its level."""

    def receive(self, creature: Creature, new: Holding) -> None:
        """Adds to its items. What is worn or wielded stays in the pack until it is equipped."""

    def pay(self, creature: Creature, copper: int) -> None:
        """Adds to its purse, or takes from it."""


class Kind(Enum):
    """In the order in which they are taken from a line."""

    FLAG = "flag"
    CIRCUMSTANCES = "circumstances"
    CHOICE = "choice"
    DICE = "dice"
    COINS = "coins"
    NUMBER = "number"
    CHOICES = "choices"
    CREATURE = "creature"
    SQUARE = "square"
    CREATURES = "creatures"
    SQUARES = "squares"
    COMMAND = "command"
    TEXT = "text"


_KINDS: dict[object, Kind] = {
    bool: Kind.FLAG,
    Circumstances: Kind.CIRCUMSTANCES,
    Dice: Kind.DICE,
    Coins: Kind.COINS,
    int: Kind.NUMBER,
    Sequence[str]: Kind.CHOICES,
    Creature: Kind.CREATURE,
    Square: Kind.SQUARE,
    Sequence[Creature]: Kind.CREATURES,
    Sequence[Square]: Kind.SQUARES,
    Subcommand: Kind.COMMAND,
    str: Kind.TEXT,
}


@dataclass(frozen=True)
class Argument:
    name: str
    kind: Kind
    required: bool
    after: After | None
    words: Words
    """A flag's spellings, a choice's options, or what is suggested."""
    marks: tuple[object, ...]

    @property
    def label(self) -> str:
        return self.name.rstrip("_").replace("_", " ")

    @property
    def keyword(self) -> str:
        return self.after.words[0] if self.after else ""

    def options(self, fight: Fight, actor: Creature | None) -> list[str]:
        return list(dict.fromkeys(self.words(fight, actor) if callable(self.words) else self.words))

    @property
    def usage(self) -> str:
        fixed = [] if callable(self.words) else list(self.words)
        if self.kind is Kind.FLAG:
            return fixed[0]
        if self.kind is Kind.CIRCUMSTANCES:
            return "advantage|disadvantage] [+2 CAUSE"
        listed = self.kind is Kind.CHOICE and 0 < len(fixed) <= _MAX_CHOICES_IN_USAGE
        return "|".join(fixed) if listed else self.name.rstrip("_").upper().replace("_", "-")


def _argument(parameter: inspect.Parameter, hint: Any) -> Argument:
    hint, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if get_origin(hint) in (Union, UnionType):
        (hint,) = (each for each in get_args(hint) if each is not NoneType)
    words: Words = next((mark.words for mark in marks if isinstance(mark, OneOf | Suggest)), ())
    if get_origin(hint) is Literal:
        kind, words = Kind.CHOICE, get_args(hint)
    else:
        kind = Kind.CHOICE if hint is str and any(isinstance(mark, OneOf) for mark in marks) else _KINDS[hint]
    if kind is Kind.FLAG:
        words = next((mark.ways for mark in marks if isinstance(mark, Spelled)), (parameter.name.replace("_", " "),))
    required = parameter.default is parameter.empty and kind not in (Kind.FLAG, Kind.CIRCUMSTANCES)
    after = next((mark for mark in marks if isinstance(mark, After)), None)
    return Argument(parameter.name, kind, required, after, words, tuple(marks))


class Scope(Enum):
    ACTION = "For the creature whose turn it is. Put a name first for another: ogre1 attack vet2"
    CONTROL = "The order of play, and the table"
    GM = "The GM's"


@dataclass(frozen=True)
class Verb:
    """A command as it is typed. Its function takes the fight and, for an action, the creature, before its arguments."""

    name: str
    scope: Scope
    function: Callable[..., Any]
    aliases: tuple[str, ...] = ()
    needs: str = ""
    """The rule that has to be on. With none, it is offered under its own ruleset."""
    award: str = ""
    """If it is one of the ways to give XP at the end of an evening: what for."""
    anyone: bool = False
    """It matters little who does it, so in camp nobody need be named."""

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    @cached_property
    def arguments(self) -> list[Argument]:
        own = list(inspect.signature(self.function).parameters.values())[1 + (self.scope is Scope.ACTION) :]
        return [_argument(each, self._hints[each.name]) for each in own if each.name not in self.handed_in]

    @property
    def handed_in(self) -> dict[str, type]:
        return {name: hint for name, hint in self._hints.items() if hint is Bestiary or hint is Sheets}

    @property
    def usage(self) -> str:
        parts, keyword = [self.name], ""
        for argument in self.arguments:
            text = f"{argument.keyword} {argument.usage}" if argument.keyword not in ("", keyword) else argument.usage
            parts.append(text if argument.required else f"[{text}]")
            keyword = argument.keyword
        return " ".join(parts)


def action(name: str, *aliases: str, needs: str = "", anyone: bool = False) -> Callable[[Callable[..., Command]], Verb]:
    """Something that a creature does. The function gives the engine's command for it, and changes nothing."""
    return lambda function: Verb(name, Scope.ACTION, function, aliases, needs, anyone=anyone)


def gm_command(name: str, *aliases: str, needs: str = "", award: str = "") -> Callable[[Callable[..., None]], Verb]:
    """Something that the GM does, in nobody's turn."""
    return lambda function: Verb(name, Scope.GM, function, aliases, needs, award)


def declared_in(package: str) -> tuple[Verb, ...]:
    """The commands of every module in a package, so that a new one has to be listed nowhere."""
    names = [module.name for module in pkgutil.iter_modules(import_module(package).__path__, f"{package}.")]
    values = (value for name in names for value in vars(import_module(name)).values())
    return tuple(dict.fromkeys(value for value in values if isinstance(value, Verb)))


def attack_names(fight: Fight, actor: Creature | None) -> list[str]:
    return [name for routine in names_of_attacks(actor.sheet) for name in routine] if actor else []


def power_names(fight: Fight, actor: Creature | None) -> list[str]:
    return [power.name for power in actor.sheet.powers] if actor else []
