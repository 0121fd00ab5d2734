"""Reads a TOML file as people save one, and points into it when something is wrong."""

from __future__ import annotations

import locale
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rulewright.errors import InputError, TooLargeError
from rulewright.files.access import readable
from rulewright.text import plain_signs, repair

MAX_BYTES = 2_000_000
_CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp932"]
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_SIGN_IN_A_WORD = re.compile("[a-z][\u00a1-\u00ac\u00af-\u00b3\u00b9-\u00bf][a-z]")
"""Polish read as Western has these, and charset-normalizer sees nothing odd in them."""
_TOML_FIXES = {
    "Invalid value": 'Put text in straight quotes, as in name = "Ogre" or hp = "2d8+2".',
    "Expected newline": 'Put text and dice in straight quotes, as in hp = "2d8+2", and one key on a line.',
    "Cannot overwrite": "A key is given twice. Remove one, or begin each creature with [[party]] or [[foes]].",
    "Cannot declare": "Begin each creature with double brackets: [[party]] or [[foes]].",
    "Unescaped": "Write a path with forward slashes, or in single quotes.",
    "Expected '='": "Write each line as key = value, and begin a comment with #.",
}

Steps = tuple[str | int, ...]


class PlacedError(InputError):
    """Keeps the place and the problem apart too, for a caller that can fix the keys itself."""

    steps: Steps = ()
    problem = ""


class _PlacedTooLargeError(PlacedError, TooLargeError):
    pass


@dataclass(frozen=True)
class Place:
    """Somewhere in a file: the keys and list positions that lead there."""

    source: str
    text: str = field(default="", repr=False)
    steps: Steps = ()
    home: Path | None = None
    """Stands for the file's folder, where the keys are from no file."""

    @property
    def folder(self) -> Path:
        return self.home or Path(self.source).parent

    def at(self, *steps: str | int) -> Place:
        return Place(self.source, self.text, (*self.steps, *steps), self.home)

    def _line(self) -> int:
        """The last line that the steps can be followed to, or 0."""
        at = -1
        end = len(self.text)
        for depth, step in enumerate(self.steps):
            if isinstance(step, int):
                continue
            position = self.steps[depth + 1] if depth + 1 < len(self.steps) else None
            header = re.compile(rf"^[ \t]*\[\[(?:\w+\.)?{re.escape(step)}\]\]", re.M | re.I)
            named = re.compile(rf"(?<![\w-]){re.escape(step)}\"?(?:\s*[=\]]|\.[\w\"])", re.I)
            headers = list(header.finditer(self.text, at + 1))
            if isinstance(position, int) and position < len(headers) and headers[position].start() < end:
                at = headers[position].start()
                following = re.compile(r"^[ \t]*\[\[\w+\]\]", re.M).search(self.text, headers[position].end())
                end = following.start() if following else end
            elif key := named.search(self.text, max(at, 0), end):
                at = key.start()
        return self.text.count("\n", 0, at) + 1 if at >= 0 else 0

    def __str__(self) -> str:
        path = "".join(f" {step + 1}" if isinstance(step, int) else f", {step}" for step in self.steps)
        line = self._line()
        return f"{self.source}{f', line {line}' if line else ''}{f' ({path[2:]})' if path else ''}"

    def error(self, problem: object) -> InputError:
        error = (_PlacedTooLargeError if isinstance(problem, TooLargeError) else PlacedError)(f"{self}: {problem}")
        error.steps, error.problem = self.steps, str(problem)
        return error


def decode(raw: bytes) -> str:
    """Where a few letters fit several code pages equally, this computer's own is taken, or else the Western one."""
    if b"\0" not in raw:
        with suppress(UnicodeDecodeError):
            return raw.decode("utf-8-sig")
    from charset_normalizer import from_bytes  # slow to load, and seldom needed

    if b"\0" in raw:
        usual, sample = _UNICODE, raw
    else:
        # A stat block's numbers and English labels would drown out its few names.
        names = [each for each in re.findall(rb"[ @-\xff]+", raw) if not each.isascii()]
        usual, sample = [locale.getencoding(), *_CODE_PAGES], b" ".join(names[:1000] * 8)
    ranked = [
        (match.chaos, len(_SIGN_IN_A_WORD.findall(str(match))), -match.coherence, usual.index(name), name)
        for match in from_bytes(sample, cp_isolation=usual, threshold=1, preemptive_behaviour=False)
        for name in set(usual) & set(match.could_be_from_charset)
    ]
    return raw.decode(min(ranked)[-1] if ranked else "cp1252", errors="replace").removeprefix("\ufeff")


def decode_lines(raw: bytes) -> str:
    return re.sub(r"\r\r\n|\r\n?", "\n", decode(raw)).rstrip("\x1a")


def read_bytes(path: Path, most: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file. Check the name and the folder.") from None
    except IsADirectoryError:
        raise InputError(f"{path}: this is a folder. Name a .toml file in it.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: it cannot be read ({getattr(error, 'strerror', error)}). Check the name.") from None
    if len(raw) > most:
        raise TooLargeError(f"{path}: the file is over {most // 1_000_000} MB. Check that it is the right one.")
    return raw


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    """Our keys in any letter case. Those inside a plain table may be the user's own words, and stay."""
    result = {}
    for key, value in table.items():
        items = [_lowered(item) if isinstance(item, dict) else item for item in value] if type(value) is list else value
        result[key if key.lower() in table or key.lower() in result else key.lower()] = items
    return result


def _parse(text: str) -> dict[str, Any]:
    text = repair(text, keep_quotes=True)
    try:
        return _lowered(tomllib.loads(text))
    except tomllib.TOMLDecodeError:
        # Word processors and web pages swap in their own quotes and spaces, and a chat fences what it shows.
        straight = re.sub(r"^```\w*[ \t]*$", "", plain_signs(repair(text)), flags=re.M)
        if straight == text:
            raise
        return _lowered(tomllib.loads(straight))


def parse_toml(text: str, source: str) -> tuple[dict[str, Any], Place]:
    try:
        return _parse(text), Place(source, text)
    except ValueError as error:
        fix = next((fix for start, fix in _TOML_FIXES.items() if str(error).startswith(start)), None)
        raise InputError(f"{source}: {error}. {fix or 'Check the quotes, commas and brackets there.'}") from None
    except RecursionError:
        raise TooLargeError(f"{source}: brackets are nested too deep. Check that it is the right file.") from None


def load_toml(path: Path) -> tuple[dict[str, Any], Place]:
    return parse_toml(decode_lines(read_bytes(readable(path))), str(path))
