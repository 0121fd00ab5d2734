"""Makes a sheet from a creature's keys, read as its own ruleset prints them."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from typing import TypeVar, cast

from rulewright.abilities.ability import Ability
from rulewright.abilities.reading import phrases
from rulewright.abilities.reading.library import Library
from rulewright.abilities.reading.phrases import DAMAGE_TYPES, one_of, usual
from rulewright.abilities.reading.scope import spaced
from rulewright.engine.chooser import POLICIES
from rulewright.engine.counters import Reset
from rulewright.engine.downtime import COPPER, GOLD, LUCK, XP, coins_of
from rulewright.engine.ground import REACH_BY_SIZE
from rulewright.engine.powers import NOT_IN_A_FIGHT, SLOTS
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import ABILITIES, SIZES, Attack, Bonus, Damage, Defense, Power, Routine, Sheet, Tally
from rulewright.errors import InputError, TooLargeError, suggest
from rulewright.files import paper, spells
from rulewright.files.attaching import powers_of, with_abilities, written_out
from rulewright.files.attack_lines import MAX_ATTACKS, read_attacks, split_count
from rulewright.files.gear import Outfit
from rulewright.files.house_rules import library_of
from rulewright.files.lexicon import read_modifier, skills_of
from rulewright.files.powers import BY_ABILITY, PowerReader
from rulewright.files.roster import Member, resolve, underlaid
from rulewright.files.schema import CreatureEntry, PowerEntry, checked
from rulewright.files.toml import Place, load_toml
from rulewright.rulesets import catalog
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.common.characters.unknown import unknown_in
from rulewright.rulesets.gear import BEARS, Item
from rulewright.rulesets.legality import allowing
from rulewright.rulesets.spellbook import Spell
from rulewright.rulesets.statblock import BaseStats, Reader, Wielding
from rulewright.space.sizes import natural_reach
from rulewright.tactics.levels import LEVELS
from rulewright.tactics.targets import STYLES
from rulewright.text import words

_T = TypeVar("_T")
_SIZE_LETTERS = {"t": "tiny", "s": "small", "m": "medium", "l": "large", "h": "huge", "g": "gargantuan"}
SPENDING = ("save", "normal", "all")


class SheetReader:
    """`printed` names the ruleset that the keys were written for, which need not be the one that is running."""

    def __init__(self, member: Member, rules: Rulebook) -> None:
        self.member = member
        self.entry = member.entry
        self.place = member.place
        self.printed = member.printed
        self.rules = rules
        self.conventions = catalog.ruleset(self.printed).conventions
        self.running = catalog.ruleset(rules.name).conventions
        self.own_spells = {words(each.name): each for each in self.entry.spell} | spells.own_spells(self.printed)
        if any(map(paper.trait_spellings, self.entry.traits)):
            self.entry = self.entry.model_copy(update={"traits": list(map(self._spelled, self.entry.traits))})
        with self.at("items"):
            self._outfit = Outfit.of(self.entry, self.printed, self._is_written)
            self.entry = self._outfit.worn(self.entry, self.place)
        own_keys = self.conventions.creature_keys
        own = checked(own_keys, self.entry.model_extra or {}, self.place, CreatureEntry)
        given, self.entry = self.entry, self._with_derived(own)
        with self.at("items"):
            self._outfit.check(self.entry.name, self.entry.traits)
        if scores := self._outfit.scores(self.entry.abilities):
            self.entry = given.model_copy(update={"abilities": self.entry.abilities | scores})
            self.entry = self._with_derived(own)
        self.entry = self._outfit.used(self.entry, self.place, self._trait_of_item)
        self.base_stats = self._base_stats(own)
        self._power_entries: list[tuple[tuple[str, int], PowerEntry]] = []
        """Each with the key and the place in its list that it came from."""

    def _spelled(self, trait: str) -> str:
        """As the rules have it, if it is one of theirs in a paper sheet's notation."""
        for spelling in paper.trait_spellings(trait):
            with suppress(InputError):
                if self.rules.trait(spelling) is not None:
                    return spelling
        return trait

    def _is_written(self, name: str) -> bool:
        return any(each.key_of(name) for each in (library_of(self.entry), Library(self.rules.shelf.library)))

    def _trait_of_item(self, item: Item, text: str) -> str:
        with suppress(InputError):
            rule = self.rules.trait(text)
            if isinstance(rule, Ability) and spaced(rule.origin.key) == item.name:
                return text
        return text if self._is_written(item.name) else f"{BEARS}{self.printed} {text}"

    def _unless_written(self, trait: str) -> str:
        """An edition does not know of the feats and subclasses that the user has written."""
        name = unknown_in(trait)
        return name if name and self._is_written(name) else trait

    def _with_derived(self, own: object) -> CreatureEntry:
        with self.at():
            derived = self.conventions.derive(self._base_stats(own))
        if "traits" in derived:
            derived = derived | {"traits": list(map(self._unless_written, derived["traits"]))}
        return underlaid(self.entry, checked(CreatureEntry, derived, self.place)) if derived else self.entry

    def _outline(self, character: bool) -> Sheet:
        """As much of the sheet as tells which abilities it has."""
        entry = self.entry
        sheet = Sheet(
            entry.name,
            0,
            Damage(0, 0),
            self.base_stats.level,
            self._size(),
            kind=entry.type,
            role=entry.role,
            printed=self.printed,
        )
        return replace(sheet, character=character, traits=tuple(entry.traits), library=library_of(entry).text)

    def _base_stats(self, own: object) -> BaseStats:
        entry = self.entry
        with self.at("abilities"):
            abilities = {one_of(name, ABILITIES, "an ability"): score for name, score in entry.abilities.items()}
        given = entry.model_dump(by_alias=True, exclude_unset=True)
        given |= {"level": entry.level} if "level" in given else {}
        return BaseStats(int(entry.level), entry.role, abilities, self.rules.switches, given, own)

    @contextmanager
    def at(self, *steps: str | int) -> Iterator[None]:
        try:
            with allowing() if self.entry.allowed else nullcontext():
                yield
        except InputError as error:
            if str(error).startswith(self.place.source):
                raise
            raise self.place.at(*steps).error(error) from None

    def each(self, key: str, read: Callable[[str], _T]) -> list[_T]:
        results = []
        for at, text in enumerate(getattr(self.entry, key)):
            with self.at(key, at):
                results.append(read(text))
        return results

    def _modifier(self, text: str) -> Bonus:
        return read_modifier(text, [*skills_of(self.printed), *self.rules.checks.skills()])

    def sheet(self, character: bool, spending: str = "") -> Sheet:
        outline = self._outline(character if self.entry.character is None else self.entry.character)
        entry = self.entry = with_abilities(self.entry, self.place, self.rules, outline, self._power_reader)
        implied, library = self._write_out_powers()
        with self.at("spend"):
            spending = one_of(entry.spend or spending or "normal", SPENDING, "a way to spend")
        ac, hp = self._armor_class(), self._hit_points()
        dex_ac = self.conventions.dex_ac(self.base_stats)
        powers = self._powers()
        with self.at("target"):
            targeting = entry.target and one_of(entry.target, STYLES, "a way to pick targets")
        with self.at("saves"):
            saves = {phrases.save_name(name): total for name, total in entry.saves.items()}
        sheet = Sheet(
            name=entry.name,
            ac=ac,
            hp=hp,
            level=self.base_stats.level,
            size=self._size(),
            speed=self._speed(),
            kind=entry.type,
            role=entry.role,
            printed=self.printed,
            character=outline.character,
            abilities=dict(self.base_stats.abilities),
            saves=saves,
            skills=dict(entry.skills),
            proficient=frozenset(usual(name) for name in entry.proficient),
            initiative=entry.initiative,
            morale=entry.morale,
            dex_ac=dex_ac if entry.flat_footed_ac is None else ac - entry.flat_footed_ac,
            touch_ac=min(ac, 10 + dex_ac) if entry.touch_ac is None else entry.touch_ac,
            routines=self._routines(),
            powers=powers,
            bonuses=tuple(self.each("modifiers", self._modifier)),
            defenses=self._defenses(),
            unaffected=frozenset(usual(name) for name in entry.immune if not _names_damage(name)),
            traits=(*entry.traits, *dict.fromkeys(implied)),
            library=(Library(outline.library) | library).text,
            tallies=self._tallies(),
            targeting=targeting,
            tactics=LEVELS.get(entry.tactics, 0),
            attacks_fallen=entry.attack_fallen,
            policies=self._policies(),
            spending=spending,
            fly=entry.fly,
            swim=entry.swim,
            climb=entry.climb,
            maneuverability=entry.maneuverability,
            space=entry.space,
            facts={XP.name: entry.xp},
        )
        with self.at():
            reader = file_reader(self.place, self.printed, self.rules, self._power_reader(), self.entry.spell)
            finished = self._outfit.fitted(self.conventions.finish(sheet, self.base_stats, reader))
        known = {words(power.name) for power in (*powers, *finished.powers)}
        copies = [spell for name, spell in self.own_spells.items() if any(name in each for each in known)]
        pinned: Keys = {
            "count": 1,
            "character": sheet.character,
            **({"spend": spending} if spending != "normal" else {}),
        }
        entry = self.member.entry.model_copy(update=pinned | ({"spell": copies} if copies else {}))
        return replace(finished, origin=replace(self.member, entry=entry, stored=None))

    def _armor_class(self) -> int:
        entry = self.entry
        for key in ("thac0", "old_ac"):
            if getattr(entry, key) is not None and not self.conventions.takes_thac0:
                raise self.place.at(key).error(f"{self.printed} has no {key}. Give ac, and a bonus on each attack.")
        if entry.ac is not None and entry.old_ac is not None:
            raise self.place.at("old_ac").error("ac and old_ac are both given. Keep one.")
        if entry.ac is not None and not self.conventions.descending:
            return entry.ac
        descending = entry.old_ac if entry.ac is None else entry.ac
        if descending is None:
            raise self.place.error(f"{entry.name} has no ac. Add one, as in ac = 13.")
        return self.running.old_ac_from - descending

    def _hit_points(self) -> Damage:
        if not self.entry.hp:
            raise self.place.error(f'{self.entry.name} has no hp. Add some, as in hp = 11 or hp = "2d8+2".')
        text = words(self.entry.hp)
        with self.at("hp"):
            parts = () if re.fullmatch(r"-\d+|0+", text) else phrases.read_dice(text)
            if len(parts) != 1 or (not parts[0].count and parts[0].plus < 1):
                raise InputError(f"it cannot be {text}. Give 1 or more, or one sort of die as in 2d8+2.")
        return parts[0]

    def _size(self) -> int:
        with self.at("size"):
            return SIZES.index(one_of(_SIZE_LETTERS.get(self.entry.size, self.entry.size), SIZES, "a size"))

    def _reach(self) -> int:
        if self.entry.reach is not None:
            return self.entry.reach
        return natural_reach(self._size(), self.entry.long) if REACH_BY_SIZE in self.rules.map_rules else 5

    def _speed(self) -> int:
        if self.entry.speed is not None:
            # One that cannot walk has its move counted in feet of flight.
            return self.entry.speed or self.entry.fly
        return (
            self.running.speed
            if self.entry.move is None
            else int(self.entry.move * self.running.feet_per_inch) // 5 * 5
        )

    def _routines(self) -> tuple[Routine, ...]:
        def read(text: str) -> list[Attack]:
            return read_attacks(
                text,
                self.entry.thac0,
                self.conventions.base_attack(self.base_stats),
                self.conventions.attack_tags,
                self._reach(),
            )

        routines = [[attack for line in self.each("attacks", read) for attack in line]]
        routines += [routine for weapon in self.each("weapons", self._weapon) for routine in weapon]
        for at, lines in enumerate(self.entry.other_attacks):
            with self.at("other_attacks", at):
                routines.append([attack for line in lines for attack in read(line)])
        if any(len(attacks) > MAX_ATTACKS for attacks in routines):
            raise self.place.at("attacks").error(TooLargeError(f"that is over {MAX_ATTACKS} attacks. Give fewer."))
        return tuple(Routine(tuple(attacks)) for attacks in routines if attacks)

    def _weapon(self, text: str) -> list[list[Attack]]:
        """`2 x +1 longsword, two-handed`."""
        count, rest = split_count(text)
        name, *ways = (part.strip() for part in rest.split(","))
        known = self.conventions.weapon_ways
        magic = re.search(r"^\+(\d) | \+(\d)$", name)
        wielding = Wielding(
            name.replace(magic[0], "") if magic else name,
            int(magic[1] or magic[2]) if magic else 0,
            frozenset(way if way in known else one_of(way, known, "a way to use a weapon") for way in ways),
        )
        attacks = self.conventions.arm(wielding, self.base_stats)
        return [self.conventions.routine(attack, count, self.base_stats) for attack in attacks]

    def _casting_ability(self) -> str:
        with self.at("casting"):
            ability = self.entry.casting and one_of(self.entry.casting, ABILITIES, "an ability")
        return ability or self.conventions.casting_abilities.get(self.entry.role, "")

    def _power_reader(self) -> PowerReader:
        caster = self.conventions.caster(self._casting_ability() or "int", self.base_stats)
        level = self.base_stats.level if caster.level is None else caster.level
        return PowerReader(caster, level, self.conventions.specials, speed=self._speed())

    def spell(self, name: str) -> Spell | None:
        own = self.own_spells.get(words(name))
        return (
            spells.find(name, self.printed, self.rules.switches) if own is None else spells.of_entry(own, self.printed)
        )

    def _by_name(self, power: PowerEntry) -> PowerEntry:
        """Imported creatures have spells written out in full. One whose `special` is now data is that spell."""
        if power.special in ("", BY_ABILITY, *self.conventions.specials) or not spells.find(power.name, self.printed):
            return power
        kept = power.model_dump(include={"name", "level", "uses", "recharge", "cost", "tags"}, exclude_unset=True)
        kept["tags"] = [*power.tags, *("spell-like", "at will") * (power.level is None)]
        return PowerEntry(**kept, spell=True, dc=phrases.read_save(power.save).dc if power.save else 0)

    def _write_out_powers(self) -> tuple[list[str], Library]:
        """Finds its spells, and writes out the short forms. Returns the traits that they need, and those abilities."""
        entry, reader, traits, library = self.entry, self._power_reader(), list[str](), Library()
        listed = [(("powers", at), self._by_name(power)) for at, power in enumerate(entry.powers)]
        listed += [(("spells", at), PowerEntry(name=name, spell=True)) for at, name in enumerate(entry.spells)]
        lists = self.conventions.spell_lists(self.base_stats)
        for path, given in listed:
            spell = self.spell(given.name) if given.spell else None
            if spell is not None and spell.is_played and path[0] == "spells" and not self._casting_ability():
                fix = suggest(entry.role, self.conventions.casting_abilities, 'Add a class, or casting = "int".')
                raise self.place.at("spells").error(f"it is not known which ability {entry.name} casts with. {fix}")
            with self.at(*path):
                powers = powers_of(spell, given, lists, self.place, reader) if spell else [given] * (not given.spell)
                for power, own in map(written_out, powers):
                    if path[0] == "powers" or all(power != other for _, other in self._power_entries):
                        self._power_entries.append((path, power))
                    traits += map(spaced, own.entries("ability"))
                    library |= own
            traits += [spell.trait] if spell is not None and spell.trait else []
        return traits, library

    def _powers(self) -> tuple[Power, ...]:
        reader, powers = self._power_reader(), []
        for path, power in self._power_entries:
            with self.at(*path):
                powers.append(self._power(reader, power))
        return tuple(powers)

    def _power(self, reader: PowerReader, entry: PowerEntry) -> Power:
        power, slots = reader.read(entry), self.entry.slots
        if entry.spends and power.spends not in {tally.name for tally in self._tallies()}:
            raise InputError(
                f"nothing called '{entry.spends}' is there to spend. Add tallies = {{ '{entry.spends}' = 3 }}."
            )
        if power.level < 1 or power.spends or "at will" in power.tags or not (self.conventions.spell_slots or slots):
            return power
        if not slots and NOT_IN_A_FIGHT not in power.tags:
            example = [4, 3, 3, 3, 2, 1, 1, 1, 1][: power.level]
            raise InputError(f"{power.name} needs a slot of level {power.level}. Give them, as in slots = {example}.")
        forms = [
            replace(
                replace(reader, slot=form.slot, level=form.level).read(entry),
                spends=SLOTS.of(form.slot).key,
                label=form.label,
            )
            for form in self.conventions.spell_forms(power.level, slots, self.base_stats)
        ]
        return replace(power, spends=SLOTS.of(power.level).key, forms=tuple(forms))

    def _tallies(self) -> tuple[Tally, ...]:
        entry = self.entry
        counts = {SLOTS.of(level).key: count for level, count in enumerate(entry.slots, 1)}
        short = {*entry.short_rest, *(counts if "slots" in entry.short_rest else ())}
        for _, power in self._power_entries:
            if power.recharge or power.uses:
                counts[power.name] = 1 if power.recharge else power.uses
                short |= {power.name.lower()} if power.recharge else set()
        counts |= entry.tallies
        tallies = [
            Tally(sys.intern(name), n, Reset.SHORT_REST if name.lower() in short else Reset.LONG_REST)
            for name, n in counts.items()
        ]
        gold, copper = coins_of(entry.gold)
        kept = {LUCK.key: entry.luck, GOLD.key: gold, COPPER.key: copper, XP.key: entry.xp if entry.role else 0}
        return (*tallies, *(Tally(name, count, Reset.NEVER) for name, count in kept.items() if count))

    def _defenses(self) -> tuple[Defense, ...]:
        def immunity(text: str) -> Defense | None:
            return phrases.read_defense("immune", text) if _names_damage(text) else None

        defenses = self.each("immune", immunity)
        defenses += self.each("resist", lambda text: phrases.read_defense("resist", text))
        defenses += self.each("vulnerable", lambda text: phrases.read_defense("vulnerable", text))
        return tuple(defense for defense in defenses if defense is not None)

    def _policies(self) -> dict[str, str]:
        topics = [*self.rules.decisions, *library_of(self.entry).decisions()]
        if not {*self.entry.policies} <= {*topics}:
            topics += self.rules.shelf.decisions()
        with self.at("policies"):
            return {
                one_of(topic, topics, "a decision"): one_of(policy, POLICIES, "a policy")
                for topic, policy in self.entry.policies.items()
            }


def keys_of(sheet: Sheet) -> Keys:
    """Those that it was read from."""
    return cast(Member, sheet.origin).keys


def _names_damage(text: str) -> bool:
    """Whether an immunity is to damage, and not to a condition."""
    return usual(text.split()[0]) in (*DAMAGE_TYPES, "physical", "all")


def file_reader(
    place: Place,
    printed: str,
    rules: Rulebook,
    powers: PowerReader,
    spells: Sequence[PowerEntry] = (),
    load: Callable[[str], tuple[Keys, Place]] | None = None,
) -> Reader:
    """`spells` are the user's own that go with the creature, and `load` reads a file that it names."""
    folder = place.folder

    def sheet(keys: Keys) -> Sheet:
        member = resolve(checked(CreatureEntry, {"spell": list(spells), **keys}, place), place, printed, folder)[0]
        return SheetReader(member, rules).sheet(character=False)

    return Reader(
        sheet,
        lambda keys: powers.read(checked(PowerEntry, keys, place)),
        lambda name, model: checked(model, *(load(name) if load else load_toml(folder / name))),
    )
