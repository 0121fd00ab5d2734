"""Encounters and commands drawn from a seed. RULEWRIGHT_GAMES plays more games."""

import os

from rulewright import InputError
from rulewright.engine.basic_commands import legal_commands
from rulewright.files import bestiary
from rulewright.rulesets.assembly import on_offer
from rulewright.rulesets.commands import Scope
from rulewright.table.verbs import action_words, verbs_of
from support import encounter

GAMES = range(int(os.environ.get("RULEWRIGHT_GAMES", "2")))
ROWS = ["P....#......", "PP..~#..1...", "P...~.......", "....o...::FF", ".#..._....FF", "......w...FF", *["." * 12] * 4]
WORDS = "party foes 0 1 5 15 -3 2d6 fire str prone on to for c3 level x".split()  # noqa: SIM905


def any_encounter(rules, rng):
    monsters = [each.name for each in bestiary.creatures(rules).values() if not each.members]
    foes = [{"creature": rng.choice(monsters), "count": rng.randint(1, 2)} for _ in range(2)]
    party = {"creature": "adventurers"}
    ground = rng.choice([{}, {"start": 40}, {"map": {"rows": ROWS}}])
    try:
        loaded = encounter(rules, party, foes, surprised=rng.choice(["nobody", "nobody", "party", "foes"]), **ground)
    except InputError as error:
        if "nowhere to start" not in str(error):
            raise
        loaded = encounter(rules, party, foes)
    for offer in rng.sample([offer for offer in on_offer(rules) if not offer.on], 4):
        try:
            loaded = loaded.switch([offer.id])
        except InputError:
            continue
    return loaded


def any_line(table, reply, rng):
    fight = table.fight
    if reply.question:
        return rng.choice(reply.question.options)
    legal = [command.words(fight) for command in legal_commands(fight)]
    if legal and rng.random() < 0.6:
        return rng.choice(legal)
    if rng.random() < 0.4:
        return rng.choice(["auto", "next"])
    verbs = [*action_words(fight, None), *verbs_of(fight.rules, Scope.GM)]
    names = [creature.name for creature in fight.creatures]
    return " ".join([rng.choice(verbs), *(rng.choice(rng.choice([names, WORDS])) for _ in range(rng.randint(0, 4)))])
