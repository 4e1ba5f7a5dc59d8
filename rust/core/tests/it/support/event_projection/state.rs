//! The state that a client rebuilds, and the changes that several events share.

use std::collections::{BTreeMap, BTreeSet};

use spoils::board::{MemberStatus, Order, Squad};
use spoils::event::{Combat, OrderKind, Outcome};
use spoils::rules::{StatOverrides, UnitType};
use spoils::war::{AbilityHolder, Objective, Offer, Posture};
use spoils::{Cell, Gold, Id, Name, PlayerId, Rules, SquadId, View};

/// The state that events must reproduce.
///
/// It omits the map, player profiles, grudges, safe conducts, scheduled units, and the counters from which the
/// core decides healing, timeouts, durations and attack limits.
#[derive(Debug, PartialEq)]
pub struct ProjectedState {
    pub(super) has_map: bool,
    pub(super) turn: u32,
    pub(super) active_player_id: PlayerId,
    pub(super) is_over: bool,
    pub(super) winner_ids: Vec<PlayerId>,
    pub(super) objectives: BTreeMap<u32, Objective>,
    pub(super) players: BTreeMap<PlayerId, PlayerState>,
    pub(super) units: BTreeMap<Id, UnitState>,
    pub(super) cities: BTreeMap<Id, CityState>,
    pub(super) offers_by_captive: BTreeMap<Id, Offer>,
    pub(super) orders: BTreeMap<Id, OrderState>,
    pub(super) squads: BTreeMap<SquadId, Squad>,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct PlayerState {
    pub(super) gold: Gold,
    pub(super) is_eliminated: bool,
    pub(super) is_ready: bool,
    pub(super) team: u32,
    pub(super) at_peace_with: BTreeSet<PlayerId>,
    pub(super) postures: BTreeMap<PlayerId, Posture>,
    pub(super) abilities: BTreeSet<Name>,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct UnitState {
    pub(super) carrier_id: Option<Id>,
    pub(super) abilities: BTreeSet<Name>,
    pub(super) name: Name,
    pub(super) stats: StatOverrides,
    pub(super) owner: PlayerId,
    pub(super) unit_type: Name,
    pub(super) hp: u32,
    pub(super) xp: u32,
    pub(super) posture_override: Posture,
    pub(super) cell: Option<Cell>,
    pub(super) moves_left: u32,
    pub(super) fortified_turns: u32,
}

#[derive(Debug, PartialEq)]
pub(super) struct CityState {
    pub(super) owner: PlayerId,
    pub(super) name: Name,
    pub(super) hp: u32,
    pub(super) cell: Option<Cell>,
    pub(super) stats: StatOverrides,
}

#[derive(Debug, PartialEq)]
pub(super) struct OrderState {
    pub(super) kind: OrderKind,
    pub(super) target_id: Id,
    pub(super) squad_id: SquadId,
    pub(super) posture: Posture,
    pub(super) destination: Option<Cell>,
}

impl ProjectedState {
    pub fn from_view(view: View) -> Self {
        let board = view.find_board();
        let players = view.get_players().iter().map(|player| {
            let other_ids = view.get_players().iter().map(|other| other.id);
            let state = PlayerState {
                gold: player.gold,
                team: view.get_relations().get_team(player.id),
                is_eliminated: player.eliminated,
                is_ready: view.is_player_ready(player.id),
                at_peace_with: other_ids
                    .filter(|&id| id != player.id && !view.is_at_war(player.id, id))
                    .collect(),
                postures: player.postures.clone(),
                abilities: get_added_abilities(view, AbilityHolder::Player(player.id)),
            };
            (player.id, state)
        });
        let units = view.iter_units().map(|unit| {
            let placement = board.and_then(|board| board.find_placement(unit.id));
            let state = UnitState {
                carrier_id: view.find_carrier_id(unit.id),
                abilities: get_added_abilities(view, AbilityHolder::Unit(unit.id)),
                name: view.get_unit_name(unit.id),
                stats: get_overrides(view, unit.id),
                owner: unit.owner,
                unit_type: view.get_unit_type_id(unit).clone(),
                hp: unit.hp,
                xp: unit.xp,
                posture_override: unit.posture_override,
                cell: view.find_cell(unit.id),
                moves_left: placement.map_or(0, |placement| placement.moves_left.into()),
                fortified_turns: placement.map_or(0, |placement| placement.fortified_turns.into()),
            };
            (unit.id, state)
        });
        let cities = view.iter_cities().map(|city| {
            let state = CityState {
                owner: city.owner,
                name: city.name.clone(),
                hp: city.hp,
                cell: view.find_cell(city.id),
                stats: get_overrides(view, city.id),
            };
            (city.id, state)
        });
        let orders = view.iter_units().filter_map(|unit| {
            let order = board?.find_order(unit.id)?;
            let posture = match *order {
                Order::QueueAttack { posture, .. }
                | Order::AutoEngage { posture }
                | Order::Guard { posture, .. } => posture,
                Order::AttackCity(mission) => mission.posture,
                Order::Squad { .. } | Order::Move { .. } => Posture::Default,
            };
            let state = OrderState {
                kind: order.get_kind(),
                target_id: order.get_target_id(),
                squad_id: order.get_squad_id(),
                destination: order.find_destination(),
                posture,
            };
            Some((unit.id, state))
        });
        let squads = board.into_iter().flat_map(|board| board.iter_squads());
        Self {
            has_map: board.is_some(),
            turn: view.get_turn(),
            active_player_id: view.get_current_player_id(),
            is_over: view.is_over(),
            winner_ids: view.list_winner_ids(),
            objectives: view
                .get_objectives()
                .iter()
                .map(|objective| (objective.id, objective.clone()))
                .collect(),
            players: players.collect(),
            units: units.collect(),
            cities: cities.collect(),
            offers_by_captive: view
                .iter_offers()
                .map(|offer| (offer.unit_id, *offer))
                .collect(),
            orders: orders.collect(),
            squads: squads
                .map(|squad| {
                    (
                        squad.id,
                        Squad {
                            waited_turns: 0,
                            ..squad.clone()
                        },
                    )
                })
                .collect(),
        }
    }

    pub(super) fn get_player_mut(&mut self, player_id: PlayerId) -> &mut PlayerState {
        self.players.get_mut(&player_id).unwrap()
    }

    pub(super) fn get_unit_mut(&mut self, unit_id: Id) -> &mut UnitState {
        self.units.get_mut(&unit_id).unwrap()
    }

    pub(super) fn get_abilities_mut(
        &mut self,
        unit_id: Id,
        owner: PlayerId,
    ) -> &mut BTreeSet<Name> {
        match unit_id {
            Id::NONE => &mut self.get_player_mut(owner).abilities,
            _ => &mut self.get_unit_mut(unit_id).abilities,
        }
    }

    pub(super) fn get_city_mut(&mut self, city_id: Id) -> &mut CityState {
        self.cities.get_mut(&city_id).unwrap()
    }

    pub(super) fn add_unit(
        &mut self,
        unit_id: Id,
        owner: PlayerId,
        unit_type: &Name,
        cell: Option<Cell>,
        hp: u32,
    ) {
        let unit = UnitState {
            owner,
            unit_type: unit_type.clone(),
            hp,
            cell,
            ..UnitState::default()
        };
        assert_eq!(self.units.insert(unit_id, unit), None);
    }

    pub(super) fn add_city(
        &mut self,
        city_id: Id,
        owner: PlayerId,
        name: &Name,
        cell: Option<Cell>,
        rules: &Rules,
    ) {
        let city = CityState {
            owner,
            name: name.clone(),
            hp: rules.balance.city_max_hp,
            cell,
            stats: StatOverrides::new(),
        };
        assert_eq!(self.cities.insert(city_id, city), None);
    }

    pub(super) fn transfer_unit(
        &mut self,
        unit_id: Id,
        owner: PlayerId,
        new_owner: PlayerId,
        cell: Option<Cell>,
    ) {
        let unit = self.get_unit_mut(unit_id);
        replace_expected(&mut unit.owner, owner, new_owner);
        (unit.cell, unit.posture_override, unit.carrier_id) = (cell, Posture::Default, None);
        unit.exhaust_moves();
    }

    pub(super) fn close_offer(&mut self, unit_id: Id, cell: Option<Cell>) {
        assert!(self.offers_by_captive.remove(&unit_id).is_some());
        self.get_unit_mut(unit_id).cell = cell;
    }

    pub(super) fn apply_combat(&mut self, combat: &Combat) {
        let attacker = self.get_unit_mut(combat.attacker_id);
        replace_expected(
            &mut attacker.hp,
            combat.attacker_hp_before,
            combat.attacker_hp_after,
        );
        attacker.xp += combat.attacker_xp_gained;
        attacker.exhaust_moves();
        // A defeated defender keeps its HP until the event for its outcome.
        let hp_after = if combat.outcome == Outcome::Survived {
            combat.defender_hp_after
        } else {
            combat.defender_hp_before
        };
        let hp = if combat.city_name.is_some() {
            &mut self.get_city_mut(combat.defender_id).hp
        } else {
            let defender = self.get_unit_mut(combat.defender_id);
            defender.xp += combat.defender_xp_gained;
            &mut defender.hp
        };
        replace_expected(hp, combat.defender_hp_before, hp_after);
    }

    pub(super) fn end_order(&mut self, unit_id: Id, status: MemberStatus) {
        let order = self.orders.remove(&unit_id).unwrap();
        if let Some(squad) = self.squads.get_mut(&order.squad_id) {
            let mut members = squad.members.iter_mut();
            members
                .find(|member| member.unit_id == unit_id)
                .unwrap()
                .status = status;
        }
    }

    pub(super) fn start_turn(&mut self, turn: u32, player_id: PlayerId, rules: &Rules) {
        (self.turn, self.active_player_id) = (turn, player_id);
        self.clear_readiness();
        for (unit_id, unit) in &mut self.units {
            if unit.owner == player_id
                && !self.offers_by_captive.contains_key(unit_id)
                && unit.carrier_id.is_none()
            {
                unit.restore_moves(rules);
                unit.fortified_turns += u32::from(unit.fortified_turns > 0);
            }
        }
    }

    pub(super) fn clear_readiness(&mut self) {
        for player in self.players.values_mut() {
            player.is_ready = false;
        }
    }

    /// The first turn has no `turn_started`: it begins once there is a map and a living player.
    pub(super) fn activate_first_player(&mut self) {
        if self.has_map && self.active_player_id == PlayerId::NONE {
            let first = self
                .players
                .iter()
                .find(|(_, player)| !player.is_eliminated);
            self.active_player_id = first.map_or(PlayerId::NONE, |(&id, _)| id);
        }
    }

    pub(super) fn move_carried_units(&mut self) {
        let cargo = self
            .units
            .iter()
            .filter_map(|(&id, unit)| Some((id, self.units.get(&unit.carrier_id?)?.cell)));
        for (unit_id, cell) in Vec::from_iter(cargo) {
            self.get_unit_mut(unit_id).cell = cell;
        }
        for offer in self.offers_by_captive.values() {
            if let Some(guard) = self.units.get(&offer.captor_unit_id) {
                self.units.get_mut(&offer.unit_id).unwrap().cell = guard.cell;
            }
        }
    }
}

impl UnitState {
    pub(super) fn restore_moves(&mut self, rules: &Rules) {
        let default = get_unit_type(rules, &self.unit_type).movement;
        self.moves_left = self
            .stats
            .get("movement")
            .map_or(default, |&value| value as u32);
    }

    pub(super) fn exhaust_moves(&mut self) {
        (self.moves_left, self.fortified_turns) = (0, 0);
    }
}

fn get_overrides(view: View, id: Id) -> StatOverrides {
    view.find_details(id)
        .map(|details| details.stats.clone())
        .unwrap_or_default()
}

fn get_added_abilities(view: View, holder: AbilityHolder) -> BTreeSet<Name> {
    let held = view.get_added_abilities(holder).iter();
    held.map(|held| view.get_rules().abilities.get_id(held.ability).clone())
        .collect()
}

fn get_unit_type<'a>(rules: &'a Rules, id: &Name) -> &'a UnitType {
    &rules.units[rules.units.find_index(id).unwrap()]
}

#[track_caller]
pub(super) fn replace_expected<T: PartialEq + std::fmt::Debug>(
    value: &mut T,
    expected: T,
    new_value: T,
) {
    assert_eq!(std::mem::replace(value, new_value), expected);
}
