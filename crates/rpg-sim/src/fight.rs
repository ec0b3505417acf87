//! A fight, settled by arithmetic.
//!
//! Each side's blows are all alike, so a division tells how many a fighter survives. The player
//! strikes first, and so wins if they survive at least as many as the boss.

use std::num::NonZeroU64;

use common_parse::{Error, ErrorKind};

/// The boss, or the player with a loadout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fighter {
    pub(crate) hit_points: NonZeroU64,
    pub(crate) damage: u64,
    pub(crate) armor: u64,
}

pub(crate) fn checked_hit_points(hit_points: u64) -> Result<NonZeroU64, Error> {
    NonZeroU64::new(hit_points)
        .ok_or_else(|| Error::new(ErrorKind::Invalid, "hit points must be at least 1"))
}

impl Fighter {
    /// A fighter with these stats.
    ///
    /// # Errors
    /// If `hit_points` is 0.
    pub fn new(hit_points: u64, damage: u64, armor: u64) -> Result<Self, Error> {
        Ok(Self { hit_points: checked_hit_points(hit_points)?, damage, armor })
    }

    /// Hit points at the start.
    pub fn hit_points(&self) -> u64 {
        self.hit_points.get()
    }

    /// Damage, before the defender's armor.
    pub fn damage(&self) -> u64 {
        self.damage
    }

    /// Armor.
    pub fn armor(&self) -> u64 {
        self.armor
    }

    /// What a blow of so much damage takes from this fighter.
    fn wound(&self, damage: u64) -> u64 {
        damage.saturating_sub(self.armor).max(1)
    }

    /// How many such blows leave this fighter standing.
    fn blows_survived(&self, damage: u64) -> u64 {
        (self.hit_points() - 1) / self.wound(damage)
    }

    /// The least armor with which a player beats this boss, if any is enough.
    pub(crate) fn armor_to_beat(&self, hit_points: NonZeroU64, damage: u64) -> Option<u64> {
        // The boss strikes once for each blow that it survives, and the player must bear them all.
        match (hit_points.get() - 1).checked_div(self.blows_survived(damage)) {
            None => Some(0), // The boss never strikes.
            Some(0) => None, // Even wounds of 1 are too much.
            Some(bearable_wound) => Some(self.damage.saturating_sub(bearable_wound)),
        }
    }
}

/// A fight to the end. The player strikes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fight {
    player: Fighter,
    boss: Fighter,
}

/// One blow of a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blow {
    /// Whether the player strikes it.
    pub by_player: bool,
    /// The attacker's damage less the defender's armor, and at least 1.
    pub damage: u64,
    /// The defender's hit points afterwards; 0 ends the fight.
    pub hit_points_left: u64,
}

impl Fight {
    /// The fight between these two.
    pub fn new(player: Fighter, boss: Fighter) -> Self {
        Self { player, boss }
    }

    /// Whether the boss falls first.
    pub fn player_wins(&self) -> bool {
        self.boss.blows_survived(self.player.damage) <= self.player.blows_survived(self.boss.damage)
    }

    /// How many times the player strikes.
    pub fn rounds(&self) -> u64 {
        let Self { player, boss } = self;
        boss.blows_survived(player.damage).min(player.blows_survived(boss.damage)) + 1
    }

    /// The blows of a round, counted from 1, without playing the earlier ones: the player's, then
    /// the boss's if it still stands. There are none outside the fight.
    pub fn round(&self, round: u64) -> impl Iterator<Item = Blow> + use<> {
        let blow = |by_player, attacker: Fighter, defender: Fighter| {
            let damage = defender.wound(attacker.damage);
            let hit_points_left =
                defender.hit_points().saturating_sub(damage.saturating_mul(round));
            Blow { by_player, damage, hit_points_left }
        };
        let first =
            (1..=self.rounds()).contains(&round).then(|| blow(true, self.player, self.boss));
        let answer = first
            .filter(|first| first.hit_points_left > 0)
            .map(|_| blow(false, self.boss, self.player));
        first.into_iter().chain(answer)
    }
}
