"""Measures what the rulebooks say of their own rules: `python scripts/claims.py > docs/claims.md`.

Every verdict on the page is worked out from the numbers beside it.
"""

import argparse
import tempfile
from pathlib import Path

import rulewright as rw

EDITIONS = ("dnd5e", "dnd35", "shadowdark", "heroic2e", "revised1e")
FOES_35 = ("4 ogres", "2 trolls", "1 hill giant")
SEED = 1


def loaded(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fight.toml")
        path.write_text(text, encoding="utf-8")
        return rw.load_encounter(path)


def section(title, text, headings, rows):
    print(f"\n## {title}\n\n{text}\n")
    for cells in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(cells)} |")


def moved(change, scale=100, places=1):
    return f"{scale * change.value:+z.{places}f} ±{scale * (change.high - change.low) / 2:.{places}f}"


def verdict(holding):
    count = sum(holding)
    return f"**{'Yes' if all(holding) else 'In part' if count else 'No'}**: in {count} of {len(holding)} cases"


def under(variant, fights):
    """For each set of foes."""
    for foes in FOES_35:
        before = rw.quick_encounter(rules="dnd35", party="adventurers 5", foes=foes)
        yield foes, rw.compare(before, before.switch([f"dnd35.variant.{variant}"]), fights=fights, seed=SEED)


def variants(title, names, fights, holds, meaning):
    cases = [(name, foes, found) for name in names for foes, found in under(name, fights)]
    rows = [
        [
            f"`{name}`",
            foes,
            f"{found.before.win.value:.1%}",
            moved(found.change.win),
            moved(found.change.any_death),
            f"{found.before.rounds.value:.2f}",
            moved(found.change.rounds, 1, 3),
        ]
        for name, foes, found in cases
    ]
    text = f"{verdict([holds(found) for _, _, found in cases])} {meaning}."
    section(title, text, ["variant", "foes", "win", "change", "change in deaths", "rounds", "change"], rows)


def easier_to_hit():
    rows, gains = [], []
    for thac0, ac in ((20, 5), (16, 3), (12, 0)):
        duel = loaded(
            f'rules = "heroic2e"\n[[party]]\nname = "A"\ncharacter = false\nhp = 9\nold_ac = 9\nthac0 = {thac0}\n'
            f'attacks = ["club 1d6"]\n[[foes]]\nname = "B"\nhp = 9\nold_ac = {ac}'
        )
        plain, heroic = (21 - (thac0 - ac)) / 20, rw.attack_odds(duel).hit
        gains.append(round(20 * (heroic - plain)))
        rows.append([str(thac0), str(ac), f"{plain:.0%}", f"{float(heroic):.0%}", f"{gains[-1]:+}"])
    text = f"{verdict([gain == 3 for gain in gains])} the gain is 3. Plain 2e hits on THAC0 less AC."
    section("Is it 3 points easier to hit in heroic2e?", text, ["THAC0", "AC", "plain 2e", "heroic2e", "gain"], rows)


def less_lethal(fights):
    rows, holding = [], []
    for count, name in ((7, "wolf"), (4, "ogre"), (2, "troll")):
        sides = f'[[party]]\ncreature = "adventurers"\n[[foes]]\ncreature = "{name}"\ncount = {count}\n'
        heroic = loaded(f'rules = "heroic2e"\n{sides}')
        harder = loaded(f'rules = "heroic2e"\n{sides}[[rule]]\nid = "plain"\nto = "attack"\namount = -3')
        own, plain, door = (
            [each for each in rw.simulate(fight, fights=fights, seed=SEED).creatures if each.side == "party"]
            for fight in (heroic, harder, harder.switch(["dnd35.dying"]))
        )
        deaths = [sum(each.drop for each in plain), *(sum(each.death for each in party) for party in (door, own))]
        holding.append((deaths[2] < deaths[0], deaths[2] < deaths[1]))
        rows.append([f"{count} x {name}", *(f"{100 * each:.1f}" for each in deaths)])
    at_0, at_10 = (verdict(each) for each in zip(*holding, strict=True))
    text = (
        f"{at_0} fewer die than with death at 0 hit points. {at_10} fewer die than with bleeding to -10.\n"
        "The table counts characters dead in 100 fights of the ready-made party. Plain 2e is not one of our rulesets,\n"
        "so heroic2e stands in for it with -3 on every attack: the party keeps its luck and its features."
    )
    section("Is heroic2e less lethal all the same?", text, ["foes", "dead at 0", "dead at -10", "heroic2e"], rows)


def shots_to_the_body(weapon, ac):
    """Of the 20 faces, each with every later die at 3, which confirms no critical."""
    duel = loaded(
        f'rules = "revised1e"\nstart = 30\n[[party]]\nname = "Archer"\nac = 9\nhp = 9\nthac0 = 16\n'
        f'weapons = ["{weapon}"]\n[[foes]]\ncreature = "fighter 9"\nname = "Mark"\nac = {ac}'
    )
    hits = wounds = 0
    for face in range(1, 21):
        table = rw.Table(duel, seed=SEED)
        while table.reply().question:
            table.send("auto")
        before = table.send("dice real archer").creatures[1]
        table.send("force archer attack mark")
        reply = table.send(str(face))
        while reply.question:
            reply = table.send("auto" if reply.question.options else "3")
        hits += reply.creatures[1].hp < before.hp
        wounds += reply.creatures[1].health.split("/")[0] != before.health.split("/")[0]
    return hits, wounds


def crossbows():
    cases = [(ac, *(shots_to_the_body(weapon, ac) for weapon in ("long bow", "light crossbow"))) for ac in (7, 4, 1)]
    rows = [
        [str(ac), *(f"{wounds / 20:.0%} of shots, {wounds / hits:.0%} of hits" for hits, wounds in pair)]
        for ac, *pair in cases
    ]
    holding = [crossbow[1] / crossbow[0] > bow[1] / bow[0] for _, bow, crossbow in cases]
    text = (
        f"{verdict(holding)} more of a crossbow's hits do. Each face of the d20 is played out, for THAC0 16\n"
        "at 30 feet against a fighter with skill points to spare. A long bow shoots twice as often."
    )
    headings = ["AC", "long bow", "light crossbow"]
    section("Do revised1e's crossbows reach body points more often?", text, headings, rows)


def dying(fights):
    ambush = rw.load_encounter(Path(__file__).parent.parent / "examples" / "goblin-ambush.toml")
    rows = []
    for name in EDITIONS:
        fight = ambush.switch([f"{name}.dying"])
        found = rw.simulate(fight, fights=fights, seed=SEED)
        chances = (f"{each.value:.1%}" for each in (found.win, found.any_death, found.wipe))
        rows.append([f"`{name}.dying`", *chances, f"{float(rw.dying_odds(fight).survives):.1%}"])
    text = (
        "The four level-3 characters of `examples/goblin-ambush.toml`, under 5e's other rules. The last column\n"
        "is exact: the chance that the first of them, just dropped and unaided, stops dying before it dies."
    )
    headings = ["rule", "win", "someone dies", "all fall", "survives alone"]
    section("What does each dying rule do to one party?", text, headings, rows)


def main(fights):
    print(
        "# The rulebooks' claims, measured\n\n"
        f"Written by `python scripts/claims.py`, with {fights:,} fights for each number and seed {SEED}.\n"
        "Changes are paired, with 95% intervals, and those of chances are in percentage points. The 3.5 cases use the\n"
        "ready-made level-5 party. All of it is as [tactics](forecasts.md#tactics) play, and other parties will differ."
    )
    variants(
        "Does added randomness hurt characters more than monsters?",
        ["instant-kill", "defense-roll", "fumbles"],
        fights,
        lambda found: found.change.win.high < 0 or found.change.any_death.low > 0,
        "the party wins less often or loses someone more often, beyond the noise",
    )
    variants(
        "Does clobbered make fights faster?",
        ["clobbered"],
        fights,
        lambda found: found.change.rounds.high < 0,
        "they take fewer rounds, beyond the noise",
    )
    variants(
        "Does rolling initiative each round change little?",
        ["initiative-each-round"],
        fights,
        lambda found: all(-0.03 < each.low < each.high < 0.03 for each in (found.change.win, found.change.any_death)),
        "neither wins nor deaths move by 3 points",
    )
    easier_to_hit()
    less_lethal(fights)
    crossbows()
    dying(fights)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=40_000)
    main(parser.parse_args().fights)
