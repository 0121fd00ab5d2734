"""What is left to the GM's judgement."""

from rulewright.rulesets.calculators import Call

_REMINDERS = {
    "luck.omen": "When danger is near, describe a bad sign and take 1 luck for the GM's pool. 'omen' adds the point.",
    "priest.minor-miracle": "For 1 luck a priest turns out to have one ordinary item, or a few small ones."
    " 'miracle NAME' takes the point.",
    "priest.divination": "For 1 luck and a DC 11 WIS check, a priest learns whether a plan is wise. Answer truly and in"
    " few words. 'divination NAME' takes the point and rolls.",
    "rogue.insight": "For 1 luck the rogue asks one plain question about an adversary. Answer truly and in few words."
    " 'insight NAME' takes the point.",
    "rogue.hide-in-plain-sight": "While two or more humanoid allies are at hand, foes of INT 5 to 14 mostly pick on"
    " someone else, unless the rogue draws the eye.",
    "rogue.big-score": "A thief of level 20 gets one try at the job of a lifetime. The player says what it is.",
    "paladin.code": "A paladin is lawful good, and atones for chaos or for evil done under magic. Willing evil leaves a"
    " fighter, for ever. At most 10 magic items: 1 armour, 1 shield, 4 weapons besides ammunition, 4 others. A tenth of"
    " all gains is tithed. No stronghold, no followers, and only lawful good henchmen.",
    "ranger.forest-warden": "From level 9 a ranger draws one follower a level, and the first is a grand charger.",
    "feature.animal-friendship": "Tame and small animals are friendly. Add the CHA modifier to an animal's reaction; on"
    " the best result it stays a day for each level, but runs from fights. From level 6 a large friend will carry the"
    " warrior, and fights only when ridden.",
    "feature.detect-evil": "The paladin senses evil intent within 1 ft for each level.",
    "feature.grand-charger": "The warrior may seek a rare mount: with food, a DC 11 CHA check, twice a day, and then"
    " a week to bond. Each senses the other within 2 miles. Its death takes a month's mourning, and a reckless rider"
    " has disadvantage to win another.",
    "feature.warhorse": "A vision shows the paladin where, not far off, a god-given warhorse waits.",
    "check.recovery": "After a failure you may allow the same roll again for part success: it is slow or noisy, the"
    " damage or duration is halved, or death becomes 0 hp. A natural 1 may forfeit it. Add 'recovery' to 'try'.",
    "skill.social": "Contacts (CHA): DC 9 for news and 14 for help, in hours, or over a day on a recovery; a natural 1"
    " meets an enemy. Deception (INT and CHA): -2 for each flaw in an impersonation, and a failure makes an enemy."
    " Persuasion (CHA, or STR as intimidation): a recovery is a deal at a price.",
    "skill.lesser": "A lesser skill takes one degree, and cannot be tried without it. Appraisal reaches 100 gp a level."
    " Forgery: DC 10 to get in, 8 to go unknown, 15 to pass as another, with advantage if the face is not known."
    " Acrobatics: DC 11, in light armour at most. Gambling breaks even at DC 15. Everyone can tend a horse, knows the"
    " manners of home, and notices things on a DC 10 WIS check.",
    "daring.target": "The hit does half damage, to a part that is not the usual mark, such as a hand but not the head."
    " Say what comes of it. 'declare target' pays the luck and halves the damage.",
}
CALLS = tuple(Call(f"heroic2e.{name}", reminder) for name, reminder in _REMINDERS.items())
