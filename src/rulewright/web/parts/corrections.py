"""What the user has done to the creatures of an import, which outlasts reading the source again."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from rulewright.errors import InputError
from rulewright.importers.checking import check_draft
from rulewright.importers.draft import Draft

_Key = tuple[str, int]
"""A name as it was read, and how many before it had that name."""


@dataclass(frozen=True)
class _Correction:
    read: Draft
    corrected: Draft | None
    """None if it is left out."""

    def applied_to(self, draft: Draft) -> Draft | None:
        """The keys that were corrected stay so, and the others follow the source."""
        new = self.corrected
        if new is None or draft == self.read:
            return new
        old = self.read.keys
        keys = {key: value for key, value in draft.keys.items() if key in new.keys or key not in old}
        keys |= {key: value for key, value in new.keys.items() if value != old.get(key)}
        parts = {name: getattr(new, name) for name in ("ruleset", "notes", "skipped")}
        changed = {name: value for name, value in parts.items() if value != getattr(self.read, name)}
        try:
            return check_draft(replace(draft, keys=keys, **changed))
        except InputError:
            return new


class Corrections:
    def __init__(self) -> None:
        self._read: dict[_Key, Draft] = {}
        self._made: dict[_Key, _Correction] = {}
        self._last_keys: list[_Key] = []
        self._shown: list[_Key] = []
        self.drafts: list[Draft] = []

    def take(self, drafts: list[Draft]) -> None:
        """A new reading of the source."""
        counts, self._read = Counter[str](), {}
        for draft in drafts:
            name = draft.keys["name"].lower()
            self._read[name, counts[name]] = draft
            counts[name] += 1
        self._follow_rename()
        self._apply()

    def _follow_rename(self) -> None:
        gone = [key for key in self._last_keys if key not in self._read]
        known = set(self._last_keys)
        new = [key for key in self._read if key not in known]
        if len(gone) == len(new) == 1 and gone[0] in self._made:
            old, now = self._made[gone[0]].read.keys, self._read[new[0]].keys
            if {**old, "name": ""} == {**now, "name": ""}:
                self._made[new[0]] = self._made.pop(gone[0])
        self._last_keys = list(self._read) or self._last_keys

    def correct(self, changes: dict[int, Draft | None]) -> None:
        """By their places in `drafts`. None leaves one out."""
        for at, draft in changes.items():
            self._made[self._shown[at]] = _Correction(self._read[self._shown[at]], draft)
        self._apply()

    def _apply(self) -> None:
        now = {key: self._made[key].applied_to(read) if key in self._made else read for key, read in self._read.items()}
        self._shown = [key for key, draft in now.items() if draft is not None]
        self.drafts = [draft for draft in now.values() if draft is not None]
