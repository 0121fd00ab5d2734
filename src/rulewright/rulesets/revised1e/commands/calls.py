"""Judgements that are the GM's."""

from rulewright.rulesets.calculators import Call

CALLS = (
    Call(
        "revised1e.attack.critical-effect",
        "Say what a critical or a fumble does. Unless you rule otherwise, a critical rolls its dice once more for each"
        " confirming roll, and a fumbler acts last for as many rounds. You might instead give another attack or full"
        " damage; or have the weapon dropped or a friend struck. 'undo' takes the usual result back.",
    ),
    Call(
        "revised1e.prof.lore",
        "Say what the skill gives. Cartography reads and draws maps, heraldry tells a knight's ties and past, and lip"
        " reading covers one language. Endurance doubles how long hard work can go on, and distance running bends"
        " fatigue rolls by a factor of two. Tracking, a ranger's too, goes as in the second edition.",
    ),
    Call(
        "revised1e.paladin.senses",
        "From level 2 a paladin in need may call light once a day for each level, 10 ft in radius for each level, and"
        " feels great evil within 10 ft. From level 5 that is 60 ft, and a war-horse comes. The usual limits on a"
        " paladin's belongings hold.",
    ),
    Call(
        "revised1e.cleric.approval",
        "The gods pass a cleric's choice of spells, and may send others. Put in what they grant with 'prepare'.",
    ),
    Call(
        "revised1e.misc.waking",
        "Decide whether a sleeper has a chance to wake. If so, it is a Wisdom check: 'check NAME wis'.",
    ),
)
