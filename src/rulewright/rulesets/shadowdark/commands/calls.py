"""Judgements that are the GM's."""

from rulewright.rulesets.calculators import Call

CALLS = (
    Call(
        "shadowdark.surprise.determine",
        "Say who has not noticed whom. Mark them 'surprised' in the encounter file, and their foes act once first.",
    ),
    Call(
        "shadowdark.action.improvise",
        "A stunt uses up the action. Let it work, or ask for a stat check ('check') or an attack roll"
        " ('force attack').",
        takes_action=True,
    ),
    Call(
        "shadowdark.action.multitask-limit",
        "Small tasks are free as a rule. Give a ruling here only if this one uses up the action.",
        takes_action=True,
    ),
    Call(
        "shadowdark.terrain.judge",
        "Is half the target hidden ('half cover'), or all of it ('total cover')? Does the ground slow it"
        " ('difficult terrain')? Put that effect on the creature.",
    ),
    Call(
        "shadowdark.death.damage-while-dying",
        "Damage to the dying does nothing unless you say so. You may shorten the timer"
        " ('set NAME death timer 1'), or rule a kill ('kill NAME').",
    ),
    Call(
        "shadowdark.base.dc",
        "Ask for a check only if failure matters, skill bears on it and time is short. The DC is 9 if it is easy,"
        " 12 as a rule, 15 if it is hard and 18 if it is extreme.",
    ),
    Call(
        "shadowdark.base.fumble",
        "An attack's natural 1 just misses, unless you rule that it strikes a friend. Then deal it with 'damage'.",
    ),
    Call(
        "shadowdark.base.hiding",
        "Nobody hides while watched. Otherwise 'check NAME hide DC', then 'effect hidden on NAME'. A searcher finds it"
        " by looking in the right place, or with 'check NAME search DC'. An attack gives it away.",
    ),
    Call(
        "shadowdark.base.conditions",
        "There is no list of conditions: say what this one does, and for how long. 'effect' takes "
        "'advantage on attack', 'disadvantage on check', 'held' (no movement), 'no actions' or any label,"
        " with 'for 3 rounds'.",
    ),
    Call(
        "shadowdark.base.spell.mishap",
        "Look the d12 up on your mishap table for the spell's tier, and apply it with 'damage' or 'effect'."
        " Name a file under 'tables' in the encounter to have that done for you.",
    ),
    Call(
        "shadowdark.base.spell.penance",
        "Set the priest a deed, or a sacrifice of 5, 20, 40, 90 or 150 gp by tier. Then give 'penance NAME SPELL', with"
        " 'sacrifice' to take the gold, or 'sham' if it was a pretence, which loses the spell for good."
        " It also needs a rest.",
    ),
    Call(
        "shadowdark.base.luck.award",
        "Reward daring or fine play with a luck token: 'luck NAME'. Nobody holds more than one, except in pulp mode.",
    ),
)
