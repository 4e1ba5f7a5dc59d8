use crate::PlayerId;

/// How one player relates to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// The same player.
    Own,
    /// On the same team, and so at peace.
    Team,
    Peace,
    War,
}

/// The stance between every two players. Rules ask its predicates, and never compare owners.
#[derive(Clone, Debug, Default)]
pub struct Relations {
    rows: Vec<RelationRow>,
}

#[derive(Clone, Copy, Debug, Default)]
struct RelationRow {
    /// One bit for each player that it is at peace with, team mates included.
    peace_mask: u64,
    /// 0 is no team.
    team: u32,
}

impl Relations {
    /// Returns `None` if either player does not exist.
    #[inline]
    pub fn get_stance(&self, player_id: PlayerId, other_id: PlayerId) -> Option<Stance> {
        let (row, other) = (
            self.rows.get(player_id.to_index())?,
            self.rows.get(other_id.to_index())?,
        );
        Some(if player_id == other_id {
            Stance::Own
        } else if row.peace_mask & other_id.to_bit() == 0 {
            Stance::War
        } else if row.team != 0 && row.team == other.team {
            Stance::Team
        } else {
            Stance::Peace
        })
    }

    /// Returns 0 for a player that is on no team, or does not exist.
    pub fn get_team(&self, player_id: PlayerId) -> u32 {
        self.rows
            .get(player_id.to_index())
            .map_or(0, |row| row.team)
    }

    #[inline]
    pub fn can_attack(&self, player_id: PlayerId, other_id: PlayerId) -> bool {
        self.get_stance(player_id, other_id) == Some(Stance::War)
    }

    /// Returns whether `player_id` may take a city of `owner`, which may be neutral.
    #[inline]
    pub fn can_conquer(&self, player_id: PlayerId, owner: PlayerId) -> bool {
        owner == PlayerId::NONE || self.can_attack(player_id, owner)
    }

    /// Returns whether the two are one player, or on one team.
    #[inline]
    pub fn is_same_side(&self, player_id: PlayerId, other_id: PlayerId) -> bool {
        matches!(
            self.get_stance(player_id, other_id),
            Some(Stance::Own | Stance::Team)
        )
    }

    /// Returns whether `player_id`'s units move through `other_id`'s, and flank together with them.
    #[inline]
    pub fn can_pass(&self, player_id: PlayerId, other_id: PlayerId) -> bool {
        self.is_same_side(player_id, other_id)
    }

    /// Returns whether `player_id` knows what `other_id` knows.
    #[inline]
    pub fn shares_vision(&self, player_id: PlayerId, other_id: PlayerId) -> bool {
        self.is_same_side(player_id, other_id)
    }

    /// Adds the next player, at war with every other.
    pub(super) fn add_player(&mut self) {
        self.rows.push(RelationRow::default());
    }

    /// The caller must also make peace between the team's players.
    pub(crate) fn set_team(&mut self, player_id: PlayerId, team: u32) {
        self.rows[player_id.to_index()].team = team;
    }

    /// Sets the stance in both directions. The players must exist and differ.
    pub(crate) fn set_at_war(&mut self, player_id: PlayerId, other_id: PlayerId, at_war: bool) {
        for (from, to) in [(player_id, other_id), (other_id, player_id)] {
            let mask = &mut self.rows[from.to_index()].peace_mask;
            *mask = if at_war {
                *mask & !to.to_bit()
            } else {
                *mask | to.to_bit()
            };
        }
    }
}
