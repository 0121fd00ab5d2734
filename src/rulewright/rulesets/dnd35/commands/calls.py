"""The judgements that are the GM's, each with what to bear in mind."""

from rulewright.rulesets.calculators import Call

_REMINDERS = {
    "move.out-of-combat": "Squares hold only so many in a fight. At other times, say whether a creature can slip past"
    " the others, do its business and come back.",
    "start.awareness": "Say who has noticed whom, where each stands, and when round 1 starts. Spot and Listen checks"
    " and how far each can see will help. Mark the unaware as surprised.",
    "start.preparation": "Count the rounds before the sides meet. One that knows of the other may spend them getting"
    " ready; if both know, both get as many. A side that is alerted in that time is not surprised.",
    "init.simultaneous": "All the turns of a round share the same 6 seconds. Say whether something set off at the end"
    " of a turn, such as a trap, happens now or waits for the end of the round.",
    "init.reroll-event": "If the fight has just been turned on its head, say whether everyone rolls initiative afresh.",
    "action.improvised": "Pick a check or a save for the attempt, and a DC or an opposing roll, which may use another"
    " ability. Borrow a modifier from a like action: a swing from a chandelier might be DEX or Tumble at DC 13, and"
    " then a charge's +2 to hit.",
    "ready.specific": "Have the player name the exact action, the spell if any, and what sets it off. You may ask for"
    " a target too, or turn down a trigger that is too fine to notice.",
    "damage.nonlethal-ruling": "Say whether this damage is nonlethal. Think twice if it is piercing, or energy such as"
    " fire: those seldom only bruise.",
    "area.other": "Fit the shape to the squares as best you can. Turned along a diagonal, it should cover as many of"
    " them as it does straight.",
    "size.tight-footing": "On a pinnacle, a wagon or the like, say how small the creature's space becomes. Its attacks"
    " and its reach stay as they are.",
    "check.circumstance": "Each thing in its favour is +2 on the roll or -2 on the DC, and each thing against it the"
    " reverse. They add up, and an extreme one may be worth up to 20. What bears on the doer goes on the roll; what"
    " bears on the task, on the DC. It is the same for saves.",
    "check.task": "One roll covers one task: a set distance, an item made, a person or group swayed, an object, a fact,"
    " an area, or a sight or sound. Roll for tracking each mile and when conditions change, for sneaking once a group"
    " of listeners, and for a watch once a stretch. Plain riding needs none. Roll in secret if asking would tell.",
    "check.specific": "A character who knows what to look for, and says so, has +2 to find that. Anything else that is"
    " there gets a roll of its own, with neither bonus nor penalty.",
    "check.ad-hoc": "Ask for one check, for one that modifies a second, or for several that must all pass. Staying"
    " awake: CON DC 12, and 4 more for each sleepless night before it, with +2 for an elf. Taking dictation: INT DC 15,"
    " with +2 after DEX DC 10. A stuck lid: STR DC 17, and then DEX DC 13 not to spill.",
    "save.kind": "Fortitude is for toughness, Reflex for agility, and Will for resolve. Use a save when something is to"
    " be avoided and level should count; an ability check when something is to be done and it should not.",
    "save.dc-other": "A save against what is neither a spell nor a monster's ability has a DC from 10 to 20. If in"
    " doubt, 15.",
    "spell.divination": "Give the answer that the caster gets. It may be a phrase, a riddle or an omen, but it should"
    " not withhold what the spell has earned.",
    "xp.overcome": "Say whether the challenge was overcome; getting past it can count ('overcome NAMES'). One that cost"
    " next to nothing gives no XP ('worth 0 NAMES'). A real danger that luck or good play made easy gives it all.",
    "xp.off-table": "A CR that is 8 or more from a character's level has no award in the table. Set one with 'worth N"
    " NAMES', as a rule between the least and the most of that level's row, which 'calc dnd35 xp' shows.",
    "xp.noncombat": "A puzzle or a parley may have a CR if there is a risk and the result matters. Keep it at or below"
    " the party's level, and lower for a simple one.",
    "xp.mission": "Set the award for a mission or a personal goal: more than its largest encounter gave, and no more"
    " than all of them together. Give it with 'story N'.",
    "xp.roleplay": "Set the award for good roleplaying: at most 50 XP for each of the character's levels, in one"
    " adventure. Give it with 'story N NAME'.",
    "xp.level-gap": "A character 1 or 2 levels behind catches up unaided, and one 3 behind may not. At 4 or more, act:"
    " offer a new character, a solo adventure, or encounters with a part for each.",
    "cr.override": "Change any creature's CR with 'challenge CR NAMES', or with cr in its file, and its XP follows."
    " Judge the monster, and not how well this party happens to be armed against it.",
}
CALLS = tuple(Call(f"dnd35.{name}", reminder) for name, reminder in _REMINDERS.items())
