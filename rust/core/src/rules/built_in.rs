//! The addon's `data/` directory, embedded at compile time.

macro_rules! embed_files {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../../../godot_project/addons/spoils/data/", $path)))),*]
    };
}

/// Each file's path and text. A test checks this list against the directory.
pub(super) const FILES: &[(&str, &str)] = embed_files![
    "ai_personalities/expansionist.json",
    "ai_personalities/guardian.json",
    "ai_personalities/merchant.json",
    "ai_personalities/raider.json",
    "ai_personalities/warlord.json",
    "combat_balance.json",
    "terrain.json",
    "units/archer.json",
    "units/caravan_master.json",
    "units/catapult.json",
    "units/dwarf_founder.json",
    "units/engineer.json",
    "units/founder.json",
    "units/freepeople.json",
    "units/galley.json",
    "units/horseman.json",
    "units/spearman.json",
    "units/warrior.json",
    "units/worker.json",
];
