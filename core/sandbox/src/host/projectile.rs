//! Shots in flight.

use glam::DVec2;
use greenroom_engine::{ObjectId, Symbol, World};

use super::events::HIT;
use super::sandbox_host::SandboxHost;
use super::traits::LARGEST_RADIUS;
use crate::space::Position;

/// A shot in flight.
#[derive(Clone, Debug)]
pub struct Projectile {
    pub(crate) shooter: ObjectId,
    pub(crate) faction: Option<Symbol>,
    pub(crate) position: DVec2,
    /// A unit vector.
    pub(crate) direction: DVec2,
    pub(crate) speed: f64,
    pub(crate) damage: f64,
    pub(crate) metres_left: f64,
}

impl Projectile {
    /// Who fired it.
    pub fn shooter(&self) -> ObjectId {
        self.shooter
    }

    /// Where it is.
    pub fn position(&self) -> Position {
        self.position.into()
    }

    /// The unit vector along which it flies.
    pub fn direction(&self) -> Position {
        self.direction.into()
    }
}

impl SandboxHost {
    pub(crate) fn move_projectiles(&mut self, world: &mut World<Self>, seconds: f64) {
        let mut projectiles = std::mem::take(&mut self.projectiles);
        projectiles.retain_mut(|shot| {
            if self.cancel.is_set() {
                return false;
            }
            let stride = (shot.speed * seconds).min(shot.metres_left);
            let free = stride
                * self.map.visible_share(shot.position, shot.position + shot.direction * stride);
            if let Some((victim, health)) = self.victim(world, shot, free) {
                // The victim was found by having this variable, so the write cannot be refused.
                let _ = self
                    .traits
                    .health
                    .map(|variable| world.set(victim, variable, health - shot.damage));
                world.send(HIT, shot.shooter, victim);
                return false;
            }
            shot.position += shot.direction * free;
            shot.metres_left -= stride;
            free == stride && shot.metres_left > 0.0
        });
        self.projectiles = projectiles;
    }

    /// The first living body in the next `length` metres, and its health. Shots pass friends by.
    fn victim(
        &self,
        world: &World<Self>,
        shot: &Projectile,
        length: f64,
    ) -> Option<(ObjectId, f64)> {
        let mut first: Option<(f64, ObjectId, f64)> = None;
        self.positions.everyone().within(shot.position, length + LARGEST_RADIUS, |id, position| {
            let traits = self.traits.of(world, id);
            let along = (position - shot.position).dot(shot.direction).clamp(0.0, length);
            let nearest = shot.position + shot.direction * along;
            let is_friend =
                id == shot.shooter || (shot.faction.is_some() && traits.faction() == shot.faction);
            if let Some(health) = traits.health().filter(|health| *health > 0.0 && !is_friend)
                && nearest.distance(position) <= traits.radius()
                && first.is_none_or(|(earliest, other, _)| (along, id) < (earliest, other))
                && self.map.can_see(nearest, position)
            {
                first = Some((along, id, health));
            }
        });
        first.map(|(_, id, health)| (id, health))
    }
}
