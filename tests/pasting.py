"""Imports a paste or a JSON value, as the command does."""

import json

from rulewright.importers.reading import read_import, summary


def report(source, **options):
    text = source if isinstance(source, str) else json.dumps(source)
    return read_import([("paste", text.encode())], **options)


def drafts(source, **options):
    return report(source, **options).drafts


def one(source, **options):
    (draft,) = drafts(source, **options)
    return draft


def stats(draft):
    """As the dry run gives them."""
    shown = summary(draft)
    return shown["name"], shown["ac"], shown["hp"], [tuple(attack.values()) for attack in shown["attacks"]]


def routines(draft):
    return [draft.keys["attacks"], *draft.keys.get("other_attacks", [])]


def power(draft, name):
    return next(each for each in draft.keys["powers"] if each["name"] == name)
