"""The commands, as `help` lists them."""

HELP = """\
For the creature whose turn it is. Put a name first for another: ogre1 attack vet2
  attack [TARGET] [with ATTACK]      use POWER [on TARGETS]       aid TARGET
  move [FEET] to|away TARGET         move to c4     dash     stand     flee
  use POWER on only NAMES|nobody     an area that catches no others
  fly e 15 climb 10 ne 20            on a map; the legs are directions, ahead, back, climb, steep, up, dive and down
  cast SPELL [level N] [on TARGETS]  for one not on the sheet, add: DC 15 dex half, 2d8 cold, prone for 2 rounds
  force COMMAND                      do it though the rules refuse
The order of play
  next                               end this turn
  auto | auto round | auto fight     let tactics play this turn, this round or the rest
  auto NAMES | manual NAMES          leave creatures to tactics from now on, or take them back
  undo | redo
The GM's
  damage 7 fire ogre1 ogre2          heal 2d4+2 vet1              temp 5 vet1
  set vet1 hp 12                     set vet1 luck 2              kill NAMES | knockout NAMES
  effect prone on ogre1              effect +2 ac on vet1 for 3 rounds [in secret]
  clear prone from ogre1             check vet1 athletics 15      save party dex 13
  add 2 wolves [to party] [unaware]  remove ogre1                 initiative ogre1 15
  new Bandit chief [ac 15] [hp 40]   rename ogre1 to Grog         set ogre1 ac|max hp|speed|str 15
  reorder ogre1 earlier|later        group [NAMES]                set gm TALLY 3
  ground 20 by 15 | ground open      paint wall c4 c5
  fall vet1 30                       place ogre1 at c4            call NAME [RULING]
Between fights
  camp                               end the fight; wounds, slots and XP carry over
  rest [short] [NAMES]               wait 2 hours                 xp 300 [NAMES] | gold 50 [NAMES]
  fight 4 goblins [at 60 ft] [party surprised] | fight FILE
  evening [without NAMES] [then AWARD]    give the evening's XP
The table
  dice real|totals|auto NAMES        who rolls real dice          roll 2d6+3
  conceal NAMES | reveal NAMES       on the players' page; for an effect: conceal|reveal poisoned on vet1
  policy NAME DECISION ask|always|never|advised
  show [NAME]      map [NAME]      options      help      quit
Names may be cut short (vet2). A plural (ogres) names all of a kind, and party, foes and all whole sides."""
