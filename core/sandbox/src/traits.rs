//! The variables that the sandbox gives a meaning, where an actor declares them with the right type.

use greenroom_engine::{Ask, ObjectId, Program, Symbol, Type, Value, Variable, World};

use crate::Stage;

const DEFAULT_SPEED: f64 = 3.0;
const DEFAULT_SIGHT: f64 = 15.0;
const DEFAULT_FIELD_OF_VIEW_DEGREES: f64 = 140.0;
pub(crate) const DEFAULT_RADIUS: f64 = 0.4;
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

impl Variables for Ask<'_, Stage> {
    fn read(&self, object: ObjectId, variable: Variable) -> Value {
        self.get(object, variable)
    }
}

impl Variables for World<Stage> {
    #[inline]
    fn read(&self, object: ObjectId, variable: Variable) -> Value {
        self.get(object, variable)
    }
}

impl Traits {
    pub(crate) fn new(program: &Program) -> Self {
        let find = |name, ty| program.variable(name).filter(|variable| variable.ty() == ty);
        Self {
            health: find("health", Type::Number),
            owner: find("owner", Type::Object),
            faction: find("faction", Type::Text),
            speed: find("speed", Type::Number),
            sight: find("sight", Type::Number),
            field_of_view: find("field_of_view", Type::Number),
            radius: find("radius", Type::Number),
        }
    }

    pub(crate) fn of<'a, V: Variables>(
        &'a self,
        variables: &'a V,
        object: ObjectId,
    ) -> Sheet<'a, V> {
        Sheet { traits: self, variables, object }
    }
}

/// The traits of one object.
pub(crate) struct Sheet<'a, V> {
    traits: &'a Traits,
    variables: &'a V,
    object: ObjectId,
}

impl<V: Variables> Sheet<'_, V> {
    #[inline]
    fn number(&self, variable: Option<Variable>) -> Option<f64> {
        self.variables.read(self.object, variable?).number()
    }

    pub(crate) fn health(&self) -> Option<f64> {
        self.number(self.traits.health)
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.health().is_some_and(|health| health <= 0.0)
    }

    pub(crate) fn faction(&self) -> Option<Symbol> {
        let faction = self.variables.read(self.object, self.traits.faction?).text();
        faction.filter(|faction| *faction != NO_FACTION)
    }

    /// In metres a second.
    pub(crate) fn speed(&self) -> f64 {
        self.number(self.traits.speed).unwrap_or(DEFAULT_SPEED).max(0.0)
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

    pub(crate) fn has_radius(&self) -> bool {
        self.number(self.traits.radius).is_some()
    }

    pub(crate) fn radius(&self) -> f64 {
        self.number(self.traits.radius)
            .unwrap_or(DEFAULT_RADIUS)
            .clamp(0.0, crate::body::LARGEST_RADIUS)
    }
}
