//! The chronicle's templates. `{attacker}` and `{subject}` are grammatical subjects and `{target}`
//! is an object, so that a translation can inflect each.

crate::text::templates! {
    OWN_UNIT_SUBJECT = "Your {unit}";
    OTHER_UNIT_SUBJECT = "{player}'s {unit}";
    OWN_UNIT_OBJECT = "your {unit}";
    OTHER_UNIT_OBJECT = "{owner}'s {unit}";
    OWN_CITY_OBJECT = "your city {city}";
    OTHER_CITY_OBJECT = "{owner}'s city {city}";
    NEUTRAL_CITY_OBJECT = "the neutral city {city}";
    LOCATION = " at {cell}";
    GOLD_AMOUNT = "{count} gold" | "{count} gold";

    MELEE_ATTACK = "{attacker} attacked {target}{at}, leaving it with {hp} HP.";
    RANGED_ATTACK = "{attacker} shot at {target}{at}, leaving it with {hp} HP.";
    DEFENDER_KILLED = "{attacker} attacked and killed {target}{at}.";
    DEFENDER_DEFEATED = "{attacker} attacked and overpowered {target}{at}.";
    CITY_DEFEATED = "{attacker} stormed {target}{at}.";
    ATTACKER_KILLED = "{attacker} attacked {target}{at} and died.";
    BOTH_KILLED = "{attacker} attacked {target}{at}, and both died.";
    OWN_DAMAGE = "(You lost {hp} HP)";
    OTHER_DAMAGE = "(They lost {hp} HP)";
    MUTUAL_DAMAGE = "(You lost {yours} HP, they lost {theirs})";
    SPECTATOR_DAMAGE = "(The attacker lost {attacker} HP, the defender {defender})";
    ATTACKER_DAMAGE = "(The attacker lost {hp} HP)";
    DEFENDER_DAMAGE = "(The defender lost {hp} HP)";
    OWN_HEALING = "(You regained {hp} HP)";
    OTHER_HEALING = "(They regained {hp} HP)";
    ATTACKER_HEALING = "(The attacker regained {hp} HP)";
    DEFENDER_HEALING = "(The defender regained {hp} HP)";
    NO_DAMAGE = "(Neither side was hurt)";
    UNIT_OVERRUN = "{attacker} overran and killed {target}{at}.";
    CARGO_KILLED = "{subject} was lost with its carrier{at}.";
    UNIT_LOST = "{subject} had nowhere to stand{at} and was lost.";
    UNIT_PROMOTED = "{subject} reached veteran level {level}.";

    ATTACK_STRENGTH = "Attack strength {total} (base {base})";
    DEFENSE_STRENGTH = "Defense strength {total} (base {base})";
    ATTACKER_HEADING = "Attacker";
    DEFENDER_HEADING = "Defender";
    WEAPON_ROW = "  Weapon: {weapon}";
    MODIFIER_ROW = "  {label}: {percent}%";
    ROLL_ROW = "  Rolled {roll}";
    HP_ROW = "  HP {before}, then {after}";
    XP_ROW = "  Gained {xp} XP";
    STRIKES_HEADING = "{count} strike" | "{count} strikes";
    HIT_ROW = "  {side}: hit for {hp} HP";
    CRITICAL_HIT_ROW = "  {side}: critical hit for {hp} HP";
    MISS_ROW = "  {side}: miss";
    DRAIN_ROW = "{strike}, regained {hp} HP";
    OMITTED_STRIKES_ROW = "  ({count} strike omitted)" | "  ({count} strikes omitted)";

    UNIT_CAPTURED = "{attacker} captured {target}{at}.";
    NEW_OWNER_VIEWER = "It now serves you!";
    NEW_OWNER_OTHER = "It now serves {player}!";
    TRANSFERRED_TO_VIEWER = "{subject} now serves you!";
    TRANSFERRED_TO_OTHER = "{subject} now serves {player}!";
    CIVILIAN_DESTROYED = "{attacker} destroyed {target}{at}.";

    RANSOM_OFFERED = "{attacker} seized {target}{at}.";
    DEMANDED_BY_VIEWER = "You demand {gold} for it. (The offer lapses in turn {turn})";
    DEMANDED_BY_OTHER = "{player} demands {gold} for it. (The offer lapses in turn {turn})";
    PAID_BY_VIEWER = "You paid {player} {gold} to free {target}.";
    PAID_TO_VIEWER = "{owner} paid you {gold} to free their {unit}.";
    PAID_BY_OTHER = "{owner} paid {player} {gold} to free their {unit}.";
    REFUSED_BY_VIEWER = "You refused to pay {player} {gold} for {target}.";
    REFUSED_TO_VIEWER = "{owner} refused to pay you {gold} for their {unit}.";
    REFUSED_BY_OTHER = "{owner} refused to pay {player} {gold} for their {unit}.";
    RANSOM_TIMEOUT = "Time ran out to pay {gold} for {target}.";
    RANSOM_OWNER_ELIMINATED = "Nobody is left to pay {gold} for {target}.";
    RANSOM_WITHDRAWN = "The ransom demand for {target} no longer stands.";
    FREED_FROM_VIEWER = "{subject} escaped from you{at}, with no ransom paid.";
    FREED_FROM_OTHER = "{subject} escaped from {player}{at}, with no ransom paid.";

    CITY_CONQUERED = "{attacker} conquered {target}{at}.";
    CITY_OWNER_VIEWER = "You now hold {city}!";
    CITY_OWNER_OTHER = "{player} now holds {city}!";
    FOUNDED_BY_VIEWER = "You founded {city}{at}.";
    FOUNDED_BY_OTHER = "{player} founded {city}{at}.";
    UNIT_RECRUITED = "{subject} mustered in {city} for {gold}.";

    POSTURE_NEEDED = "{subject} is holding its attack{at} until it is told to capture, destroy or ransom.";
    OWN_ORDER_FAILED = "Your queued attack was called off: its target had gone or could no longer be attacked.";
    OTHER_ORDER_FAILED = "{owner}'s queued attack was called off: its target had gone or could no longer be attacked.";
    OWN_MOVE_FAILED = "Your move order was called off: the route is blocked.";
    OTHER_MOVE_FAILED = "{owner}'s move order was called off: the route is blocked.";

    OWN_SQUAD = "Your squad";
    OTHER_SQUAD = "{player}'s squad";
    SQUAD_FORMED = "{subject} of {count} unit is assembling against {city}." | "{subject} of {count} units is assembling against {city}.";
    SQUAD_MARCHING = "{subject} is marching on {city}.";
    SQUAD_ATTACKING = "{subject} began its assault on {city}.";
    SQUAD_LOSSES = "({count} unit lost)" | "({count} units lost)";
    MISSION_COMPLETED = "{subject} completed its mission against {city}: {cause}.";
    MISSION_FAILED = "{subject} failed in its mission against {city}: {cause}.";
    MISSION_ABORTED = "{subject} gave up its mission against {city}: {cause}.";
    CAUSE_TOOK_CITY = "it took the city";
    CAUSE_ALREADY_OURS = "another unit took the city first";
    CAUSE_ARMY_LOST = "it was lost";
    CAUSE_CITY_GONE = "the city is gone";
    CAUSE_PEACE = "the city is no longer an enemy's";
    CAUSE_UNARMED = "it can no longer attack";
    CAUSE_NO_TAKER = "it has no unit left that can take a city";
    CAUSE_CANCELLED = "the order was withdrawn";
    CAUSE_NO_ROUTE = "there is no way there";
    CAUSE_NO_PROGRESS = "it was making no headway";

    VIEWER_AT_WAR = "You are now at war with {other}.";
    OTHER_AT_WAR = "{player} is now at war with {other}.";
    VIEWER_AT_PEACE = "You made peace with {other}.";
    OTHER_AT_PEACE = "{player} made peace with {other}.";
    VIEWER_ELIMINATED = "You are out of the game.";
    OTHER_ELIMINATED = "{owner} is out of the game.";
    VIEWER_WON = "You won the war!";
    OTHER_WON = "{player} won the war!";
    VIEWER_SHARED_WIN = "You and your allies won the war!";
    OTHER_SHARED_WIN = "{player} and their allies won the war!";
    VIEWER_COMPLETED = "You completed an objective.";
    OTHER_COMPLETED = "{player} completed an objective.";
    VIEWER_HOLDS = "You have held an objective for {count} turn." | "You have held an objective for {count} turns.";
    OTHER_HOLDS = "{player} has held an objective for {count} turn." | "{player} has held an objective for {count} turns.";
    NO_WINNER = "The war is over, and nobody won.";

    OWN_NAMED_SUBJECT = "{subject_name}";
    OWN_NAMED_OBJECT = "{object_name}";
    NAMED_PAID_TO_VIEWER = "{owner} paid you {gold} to free {unit}.";
    NAMED_PAID_BY_OTHER = "{owner} paid {player} {gold} to free {unit}.";
    NAMED_REFUSED_TO_VIEWER = "{owner} refused to pay you {gold} for {unit}.";
    NAMED_REFUSED_BY_OTHER = "{owner} refused to pay {player} {gold} for {unit}.";

    ABILITY_USED = "{subject} used {ability}{at}, affecting {count} unit." | "{subject} used {ability}{at}, affecting {count} units.";
    ABILITY_DAMAGE = "{subject} took {damage} damage from {ability}{at}, leaving it with {hp} HP.";
    ABILITY_KILLED = "{subject} was killed by {ability}{at}.";
    ABILITY_DESTROYED = "{subject} was destroyed by {ability}{at}.";
    CAUSED_BY_VIEWER = "(Caused by you)";
    CAUSED_BY_OTHER = "(Caused by {player})";
    PROMOTION_CHOSEN = "{subject} earned the promotion {ability}.";
    ABILITY_GAINED = "{subject} gained {ability}.";
    TIMED_ABILITY_GAINED = "{subject} gained {ability} for {count} turn." | "{subject} gained {ability} for {count} turns.";
    OWN_UNITS_GAINED = "Your units gained {ability} for {count} turn." | "Your units gained {ability} for {count} turns.";
    OTHER_UNITS_GAINED = "{owner}'s units gained {ability} for {count} turn." | "{owner}'s units gained {ability} for {count} turns.";
    ABILITY_LOST = "{subject} lost {ability}.";
    ABILITY_EXPIRED = "{ability} wore off for {target}.";
    OWN_UNITS_EXPIRED = "{ability} wore off for your units.";
    OTHER_UNITS_EXPIRED = "{ability} wore off for {owner}'s units.";

    TRIGGER_DAMAGE = "{ability} dealt {hp} damage to {target}.";
    TRIGGER_HEALING = "{ability} healed {target} for {hp} HP.";
    TRIGGER_FIRED = "{ability} was triggered.";
    OWN_SIDE_OBJECT = "your unit";
    OTHER_SIDE_OBJECT = "their unit";
    ATTACKER_OBJECT = "the attacker";
    DEFENDER_OBJECT = "the defender";
    TRIGGERS_HEADING = "Triggers";
    TRIGGER_ROW = "  {side}: {trigger}";
}
