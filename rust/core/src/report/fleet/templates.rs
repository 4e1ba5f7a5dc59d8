//! The message templates of fleet reports. Each opening sentence has a full and a brief form.

crate::text::templates! {
    ICON = "⚔️ {report}";
    STAR_LABEL = "{star} ({star_name})";
    SHIPS = "{count} ship" | "{count} ships";

    YOU_BEAT_NPC = "Your fleet ({attacker_ships}) emerged from hyperspace and defeated the NPC garrison ({defender_ships}) at {place}.";
    YOU_BEAT_NPC_BRIEF = "Your fleet emerged from hyperspace and defeated the NPC garrison at {place}.";
    YOU_BEAT_PLAYER = "Your fleet ({attacker_ships}) emerged from hyperspace and defeated {defender}'s garrison ({defender_ships}) at {place}.";
    YOU_BEAT_PLAYER_BRIEF = "Your fleet emerged from hyperspace and defeated {defender}'s garrison at {place}.";
    THEY_CAPTURED = "{attacker}'s fleet ({attacker_ships}) emerged from hyperspace and captured {place}.";
    THEY_CAPTURED_BRIEF = "{attacker}'s fleet emerged from hyperspace and captured {place}.";

    YOU_REPELLED = "Your defending forces ({defender_ships}) at {place} repelled {attacker}'s attacking fleet ({attacker_ships}).";
    YOU_REPELLED_BRIEF = "Your defending garrison at {place} repelled {attacker}'s attacking fleet.";
    NPC_REPELLED_YOU = "Your attacking fleet ({attacker_ships}) at {place} was repelled by the NPC garrison ({defender_ships}).";
    NPC_REPELLED_YOU_BRIEF = "Your attacking fleet at {place} was repelled by the NPC garrison.";
    PLAYER_REPELLED_YOU = "Your attacking fleet ({attacker_ships}) at {place} was repelled by the defending forces ({defender_ships}).";
    PLAYER_REPELLED_YOU_BRIEF = "Your attacking fleet at {place} was repelled by the defending garrison.";
    NPC_REPELLED_THEM = "{attacker}'s attacking fleet ({attacker_ships}) at {place} was repelled by the NPC garrison ({defender_ships}).";
    NPC_REPELLED_THEM_BRIEF = "{attacker}'s attacking fleet at {place} was repelled by the NPC garrison.";
    PLAYER_REPELLED_THEM = "{attacker}'s attacking fleet ({attacker_ships}) at {place} was repelled by {defender}'s garrison ({defender_ships}).";
    PLAYER_REPELLED_THEM_BRIEF = "{attacker}'s attacking fleet at {place} was repelled by {defender}'s garrison.";

    MUTUAL = "Battle at {place} resulted in mutual destruction ({attacker_count} vs {defender_ships}).";
    MUTUAL_BRIEF = "Battle at {place} resulted in mutual destruction.";

    YOU_CLASHED = "Your fleet ({your_ships}) clashed with {opponent}'s fleet ({their_ships}) arriving simultaneously at {place}.";
    YOU_CLASHED_BRIEF = "Your fleet clashed with {opponent}'s fleet arriving simultaneously at {place}.";
    THEY_CLASHED = "{attacker}'s fleet ({attacker_ships}) clashed with {defender}'s fleet ({defender_ships}) arriving simultaneously at {place}.";
    THEY_CLASHED_BRIEF = "{attacker}'s fleet clashed with {defender}'s fleet arriving simultaneously at {place}.";

    YOU_CONTROL = "You now control {star}!";
    THEY_CONTROL = "{winner} now controls {star}!";
    YOU_WON_AND_CONTROL = "You emerged victorious and now control {star}!";
    THEY_WON_AND_CONTROL = "{winner} emerged victorious and now controls {star}!";
    YOU_WON = "You emerged victorious.";
    THEY_WON = "{winner} emerged victorious.";
    NOBODY_WON = "Neither fleet prevailed.";
    UNCONTROLLED = "The star is now uncontrolled.";

    YOU_LOST = "(You lost {count} ship)" | "(You lost {count} ships)";
    THEY_LOST = "(They lost {count} ship)" | "(They lost {count} ships)";
    BOTH_DESTROYED = "(Both fleets destroyed)";
    BOTH_DESTROYED_BRIEF = "(mutual destruction)";
    TOTAL_LOST = "(-{count} ship)" | "(-{count} ships)";
    ALL_LOST = "(-{count} ship, all lost)" | "(-{count} ships, all lost)";

    YOU_TOOK_OVER = "Your fleet arrived at {place} unopposed.";
    THEY_TOOK_OVER = "{winner}'s fleet arrived at {place} unopposed.";
    THEY_TOOK_YOURS = "{winner}'s fleet arrived at your undefended star {place}.";
}
