"""The errors that a user can fix, and the wording that they share."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message names the place and the fix."""


class RefusedError(InputError):
    """A command that the rules forbid just now. The GM may force it."""


class TooLargeError(InputError):
    """A well-formed request that is past one of the stated limits."""


class StorageError(InputError):
    """A campaign's file cannot be read or written. It is as it was."""


class StaleError(InputError):
    """A command for a state of the campaign that has since moved on."""

    def __str__(self) -> str:
        return "the game has moved on in another window, so that was not done. Look, and try again."


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The fix for a word that is not known: its nearest matches, or else what there is."""
    from difflib import get_close_matches  # only on the way to an error

    names = list(dict.fromkeys(known))
    word = word.lower()
    close = get_close_matches(word, names, n=3, cutoff=0.7)
    if not close and len(word) > 2:
        close = [name for name in names if word in name][:3]
    if not close:
        close = get_close_matches(word, names, n=1, cutoff=0.6)
    if close:
        return "Did you mean " + " or ".join(f"'{name}'" for name in close) + "?"
    return otherwise or "Choose from: " + ", ".join(names) + "."
