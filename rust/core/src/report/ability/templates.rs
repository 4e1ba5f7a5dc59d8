//! The templates of ability descriptions.

crate::text::templates! {
    LIST_COMMA = "{item}, {next_item}";
    LIST_AND = "{items} and {last_item}";
    LIST_OR = "{items} or {last_item}";
    GROUP = "({conditions})";
    CONDITIONAL = "{effect} {condition}";

    // Stats.
    STRENGTH = "strength";
    ATTACK = "attack";
    DEFENSE = "defense";
    MAX_HP = "maximum HP";
    MOVEMENT = "movement";
    RANGE = "range";
    MIN_RANGE = "minimum range";
    RANGED = "ranged attack";
    COUNTER_RANGE = "counterattack range";
    BUILD_COST = "build cost";
    CAPACITY = "cargo capacity";
    INCOME = "income";
    TERRAIN_DEFENSE = "terrain defense";
    HEAL = "healing when resting";
    ATTACKS_PER_TURN = "attack per turn" | "attacks per turn";
    MOVE_AFTER_ATTACK = "movement after attacking";
    IGNORES_ZONE_OF_CONTROL = "immunity to zones of control";
    HP = "HP";
    LEVEL = "veteran level";
    FORTIFIED_TURNS = "number of turns fortified";
    ADJACENT_ALLIES = "number of adjacent allies";
    ADJACENT_ENEMIES = "number of adjacent enemies";

    // Effects.
    SET_STAT = "Sets {stat} to {amount}";
    ADD_TO_STAT = "{amount} {stat}";
    SCALE_STAT = "{amount}% {stat}";
    CANNOT_ATTACK = "Cannot attack";
    CANNOT_COUNTER = "Cannot counterattack";
    CANNOT_MOVE = "Cannot move";
    CANNOT_HEAL = "Does not heal when resting";
    IS_RANGED = "Attacks from a distance";
    IS_MELEE = "Attacks in melee";
    HAS_TERRAIN_DEFENSE = "Gains defense from terrain";
    NO_TERRAIN_DEFENSE = "Gains no defense from terrain";
    MOVES_AFTER_ATTACK = "Can move after attacking";
    STOPS_AFTER_ATTACK = "Cannot move after attacking";
    IGNORES_ZONES = "Ignores zones of control";
    OBEYS_ZONES = "Is stopped by zones of control";
    OPPONENT_EFFECT = "Its opponent: {effect}";
    ALLY_AURA = "Allies {area}: {effect}";
    ENEMY_AURA = "Enemies {area}: {effect}";
    UNIT_AURA = "Other units {area}: {effect}";

    // Areas.
    OWN_CELL = "in its cell";
    OPPONENT_CELL = "in the opponent's cell";
    TARGET_CELL = "in the target cell";
    OWN_AREA = "within {count} cell" | "within {count} cells";
    OPPONENT_AREA = "within {count} cell of the opponent" | "within {count} cells of the opponent";
    TARGET_AREA = "within {count} cell of the target" | "within {count} cells of the target";

    // Triggers and actions. `{recipient}` is a singular subject, and `{changes}` are its verb phrases.
    ON_HIT = "On a hit";
    ON_KILL = "On a kill";
    ON_TURN_START = "At the start of its turn";
    TRIGGER = "{event}, {impact}";
    ACTION = "Action: {impact}";
    ACTION_WITH_PARAMETERS = "Action ({parameters}): {impact}";
    ACTION_RANGE = "range {range}";
    ACTION_RANGES = "range {min_range} to {range}";
    ACTION_COOLDOWN = "cooldown {count} turn" | "cooldown {count} turns";
    ACTION_XP = "earns {xp} XP";
    IMPACT = "{recipient} {changes}";
    THIS_UNIT = "this unit";
    THE_OPPONENT = "the opponent";
    EACH_ALLY = "each ally {area}";
    EACH_ENEMY = "each enemy {area}";
    EACH_UNIT = "each unit {area}";
    EACH_OTHER_UNIT = "each other unit {area}";
    TAKES_DAMAGE = "takes {amount} damage";
    REGAINS_HP = "regains {amount} HP";
    EARNS_GOLD = "earns its owner {amount} gold";
    COSTS_GOLD = "costs its owner {amount} gold";
    LOSES_ABILITY = "loses {ability}";
    GAINS_ABILITY = "gains {ability}";
    GAINS_TIMED_ABILITY = "gains {ability} for {count} turn" | "gains {ability} for {count} turns";

    // Conditions. `{state}` is an adjective phrase, and `{unit}` a singular noun phrase.
    WHEN_FORMULA = "when {formula}";
    WHEN_ATTACKING = "when attacking";
    WHEN_DEFENDING = "when defending";
    WHEN_ATTACKING_UNIT = "when attacking {unit}";
    WHEN_DEFENDING_AGAINST = "when defending against {unit}";
    AGAINST_UNIT = "against {unit}";
    FOR_UNIT = "for {unit}";
    WHEN_STATE = "when {state}";
    IF_RECIPIENT_IS = "if it is {description}";
    IF_RECIPIENT_IS_UNIT = "if it is {unit}";
    IF_HOLDER_IS = "if this unit is {description}";
    IF_HOLDER_IS_UNIT = "if this unit is {unit}";
    WHEN_DISTANCE = "when the distance is {comparison}";
    WHEN_TURN = "when the turn number is {comparison}";
    WHEN_STAT = "when its {stat} is {comparison}";
    AFTER_MOVING = "after moving";
    BEFORE_MOVING = "before moving";
    UNIT_IN_STATE = "a unit that is {state}";
    UNIT_AT_LOCATION = "a unit {state}";
    UNIT_WITH_STAT = "a unit whose {stat} is {comparison}";
    MOVED_UNIT = "a unit that has moved";
    UNMOVED_UNIT = "a unit that has not moved";
    TAGGED_UNIT = "a {tag} unit";
    VOWEL_TAGGED_UNIT = "an {tag} unit";
    UNTAGGED_UNIT = "a non-{tag} unit";
    UNIT_WITH_ABILITY = "a unit with {ability}";
    UNIT_WITHOUT_ABILITY = "a unit without {ability}";
    RANGED_UNIT = "a ranged unit";
    MELEE_UNIT = "a unit that is not ranged";
    A_CITY = "a city";
    A_UNIT = "a unit";
    WOUNDED = "wounded";
    UNHURT = "at full health";
    FORTIFIED = "fortified";
    UNFORTIFIED = "not fortified";
    ON_TERRAIN = "on {tag} terrain";
    OFF_TERRAIN = "outside {tag} terrain";
    IN_CITY = "in a city";
    OUTSIDE_CITY = "outside a city";
    STACKED = "sharing a cell";
    UNSTACKED = "alone in its cell";
    NEXT_TO_ALLY = "next to an ally";
    AWAY_FROM_ALLIES = "not next to an ally";
    NEXT_TO_ENEMY = "next to an enemy";
    AWAY_FROM_ENEMIES = "not next to an enemy";
    LESS = "below {value}";
    LESS_OR_EQUAL = "at most {value}";
    GREATER = "above {value}";
    GREATER_OR_EQUAL = "at least {value}";
    EQUAL = "exactly {value}";
    NOT_EQUAL = "not {value}";
}
