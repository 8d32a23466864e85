//! The variables that the sandbox gives a meaning, where an actor declares them with the right type.

use greenroom_engine::{Ask, ObjectId, Program, Symbol, Type, Value, Variable, World};

use super::sandbox_host::SandboxHost;

/// The variables that the sandbox itself reads.
pub const TRAITS: [(&str, Type); 7] = [
    ("health", Type::Number),
    ("owner", Type::Object),
    ("faction", Type::Text),
    ("speed", Type::Number),
    ("sight", Type::Number),
    ("field_of_view", Type::Number),
    ("radius", Type::Number),
];

/// For one of [`TRAITS`]: the first value that a new one is given, and what it does.
pub fn about_trait(name: &str) -> Option<(String, &'static str)> {
    let number = |it: f64| it.to_string();
    Some(match name {
        "health" => (number(100.0), "At 0 it is dead. Without health it cannot be hurt."),
        "owner" => ("none".to_owned(), "Set by create, and read by owns()."),
        "faction" => ("''".to_owned(), "Two different texts, neither empty, are enemies."),
        "speed" => (number(DEFAULT_SPEED), "Metres a second."),
        "sight" => (number(DEFAULT_SIGHT), "The length of its sight cone, in metres."),
        "field_of_view" => {
            (number(DEFAULT_FIELD_OF_VIEW_DEGREES), "The width of its sight cone, in degrees.")
        }
        "radius" => (number(DEFAULT_RADIUS), "Its size for shots and steering, in metres."),
        _ => return None,
    })
}

const DEFAULT_SPEED: f64 = 3.0;
const DEFAULT_SIGHT: f64 = 15.0;
const DEFAULT_FIELD_OF_VIEW_DEGREES: f64 = 140.0;
const DEFAULT_RADIUS: f64 = 0.4;
/// Bounds the search for who is in the way.
pub(super) const LARGEST_RADIUS: f64 = 1.5;
const NO_FACTION: Symbol = Symbol::new("");

#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    pub(crate) health: Option<Variable>,
    pub(crate) owner: Option<Variable>,
    faction: Option<Variable>,
    speed: Option<Variable>,
    sight: Option<Variable>,
    field_of_view: Option<Variable>,
    radius: Option<Variable>,
}

/// A thinking agent sees its own writes; between thinks the world is read directly.
pub(crate) trait Variables {
    fn read(&self, object: ObjectId, variable: Variable) -> Value;
}

impl Variables for Ask<'_, SandboxHost> {
    #[inline(always)]
    fn read(&self, object: ObjectId, variable: Variable) -> Value {
        self.get(object, variable)
    }
}

impl Variables for World<SandboxHost> {
    #[inline(always)]
    fn read(&self, object: ObjectId, variable: Variable) -> Value {
        self.get(object, variable)
    }
}

impl Traits {
    pub(crate) fn new(program: &Program) -> Self {
        let [health, owner, faction, speed, sight, field_of_view, radius] =
            TRAITS.map(|(name, ty)| program.variable(name).filter(|variable| variable.ty() == ty));
        Self { health, owner, faction, speed, sight, field_of_view, radius }
    }

    pub(crate) fn of<'a, V: Variables>(
        &'a self,
        variables: &'a V,
        object: ObjectId,
    ) -> TraitValues<'a, V> {
        TraitValues { traits: self, variables, object }
    }

    /// Of every object, in spawn order.
    #[inline]
    pub(crate) fn physiques(
        &self,
        world: &World<SandboxHost>,
    ) -> impl Iterator<Item = (ObjectId, Physique)> {
        world.number_rows([self.health, self.speed, self.radius]).map(
            |(id, [health, speed, radius])| {
                let physique = Physique {
                    is_dead: is_fatal(health),
                    speed: usable_speed(speed),
                    radius: usable_radius(radius),
                };
                (id, physique)
            },
        )
    }
}

/// What movement must know of an object.
pub(crate) struct Physique {
    pub(crate) is_dead: bool,
    /// In metres a second.
    pub(crate) speed: f64,
    pub(crate) radius: f64,
}

fn is_fatal(health: Option<f64>) -> bool {
    health.is_some_and(|health| health <= 0.0)
}

fn usable_speed(speed: Option<f64>) -> f64 {
    speed.unwrap_or(DEFAULT_SPEED).max(0.0)
}

fn usable_radius(radius: Option<f64>) -> f64 {
    radius.map_or(DEFAULT_RADIUS, |radius| radius.clamp(0.0, LARGEST_RADIUS))
}

/// The traits of one object.
pub(crate) struct TraitValues<'a, V> {
    traits: &'a Traits,
    variables: &'a V,
    object: ObjectId,
}

impl<V: Variables> TraitValues<'_, V> {
    #[inline(always)]
    fn number(&self, variable: Option<Variable>) -> Option<f64> {
        self.variables.read(self.object, variable?).number()
    }

    #[inline]
    pub(crate) fn health(&self) -> Option<f64> {
        self.number(self.traits.health)
    }

    #[inline]
    pub(crate) fn is_dead(&self) -> bool {
        is_fatal(self.health())
    }

    pub(crate) fn faction(&self) -> Option<Symbol> {
        let faction = self.variables.read(self.object, self.traits.faction?).text();
        faction.filter(|faction| *faction != NO_FACTION)
    }

    /// In metres a second.
    pub(crate) fn speed(&self) -> f64 {
        usable_speed(self.number(self.traits.speed))
    }

    pub(crate) fn sight(&self) -> f64 {
        self.number(self.traits.sight).unwrap_or(DEFAULT_SIGHT)
    }

    /// The whole width of the cone, in radians.
    pub(crate) fn field_of_view(&self) -> f64 {
        let degrees =
            self.number(self.traits.field_of_view).unwrap_or(DEFAULT_FIELD_OF_VIEW_DEGREES);
        degrees.clamp(0.0, 360.0).to_radians()
    }

    pub(crate) fn radius(&self) -> f64 {
        usable_radius(self.number(self.traits.radius))
    }
}
