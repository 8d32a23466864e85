//! The C game as the engine's host.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::Arc;

use greenroom_engine::{Host, ObjectId, Place, Program, Symbol, Variable, World};

use crate::error::{Outcome, fault};
use crate::pointer::User;
use crate::{GR_REFUSED, GR_WORLD, GrObject, GrSymbol, GrValue, GrWorld};

/// What a world needs of the game. Set what is not used to 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GrHost {
    /// sizeof(GrHost).
    pub size: usize,
    /// How many units of the game's clock make a second.
    pub clock_rate: u64,
    /// Decides every random value.
    pub seed: u64,
    /// How many threads agents think on. With more than 1, callbacks run on several at once.
    pub threads: u32,
    /// Handed to the two callbacks.
    pub user: *mut c_void,
    /// How far apart two objects or points are; below 0 if one has no position.
    pub distance: Option<
        unsafe extern "C" fn(user: *mut c_void, from: *const GrValue, to: *const GrValue) -> f64,
    >,
    /// Optional, and speeds up everything that has a radius. It visits, once each, at least the
    /// objects within `radius` of `center`.
    pub objects_near: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            center: GrObject,
            radius: f64,
            visit: GrVisit,
            visitor: *mut c_void,
        ),
    >,
}

/// Is told of one object.
pub type GrVisit = Option<unsafe extern "C" fn(visitor: *mut c_void, object: GrObject)>;

/// Gives where an object is as a GR_POINT, or none.
pub type GrPointOf = Option<unsafe extern "C" fn(user: *mut c_void, object: GrObject) -> GrValue>;

/// A call that was made during a think.
pub(crate) type Deferred = Arc<dyn Fn(&mut World<Game>, &Game) -> Outcome + Send + Sync>;

pub(crate) struct Game {
    pub(crate) handle: GrWorld,
    pub(crate) point_of: GrPointOf,
    user: User,
    distance: unsafe extern "C" fn(*mut c_void, *const GrValue, *const GrValue) -> f64,
    objects_near: Option<unsafe extern "C" fn(*mut c_void, GrObject, f64, GrVisit, *mut c_void)>,
    /// By whether it is of `world`, and its symbol; or why that symbol is no use.
    variables: BTreeMap<(bool, GrSymbol), Result<Variable, String>>,
}

impl Game {
    /// `None` without a `distance`.
    pub(crate) fn new(handle: GrWorld, host: &GrHost, program: &Program) -> Option<Self> {
        let own = program.vocabulary().variables().map(|entry| (false, entry));
        let all = own.chain(program.vocabulary().world_variables().map(|entry| (true, entry)));
        let (mut variables, mut names) = (BTreeMap::new(), BTreeMap::new());
        for (of_world, (name, variable)) in all {
            let key = (of_world, Symbol::new(name).to_bits());
            let collision = names.insert(key, name).map(|other| {
                format!(
                    "the variables `{other}` and `{name}` have the same hash; rename one of them"
                )
            });
            variables.insert(key, collision.map_or(Ok(variable), Err));
        }
        let GrHost { user, distance, objects_near, .. } = *host;
        Some(Self {
            handle,
            point_of: None,
            user: User(user),
            distance: distance?,
            objects_near,
            variables,
        })
    }

    pub(crate) fn variable(&self, owner: GrObject, name: GrSymbol) -> Outcome<Variable> {
        match self.variables.get(&(owner == GR_WORLD, name)) {
            Some(Ok(variable)) => Ok(*variable),
            Some(Err(collision)) => Err(fault(GR_REFUSED, collision)),
            None => Err(fault(GR_REFUSED, "the data has no such variable")),
        }
    }
}

impl Host for Game {
    type Command = Deferred;

    fn distance(&self, from: Place, to: Place) -> Option<f64> {
        let distance = unsafe { (self.distance)(self.user.get(), &from.into(), &to.into()) };
        (distance >= 0.0).then_some(distance)
    }

    fn point_of(&self, object: ObjectId) -> Option<[f64; 3]> {
        let value = unsafe { self.point_of?(self.user.get(), object.to_bits()) };
        (value.r#type == crate::value::GR_POINT).then_some(value.point)
    }

    fn objects_near(&self, center: ObjectId, radius: f64, visit: &mut dyn FnMut(ObjectId)) -> bool {
        unsafe extern "C" fn gather(found: *mut c_void, object: GrObject) {
            if let Some(found) = unsafe { found.cast::<Vec<GrObject>>().as_mut() } {
                found.push(object);
            }
        }
        let Some(objects_near) = self.objects_near else { return false };
        // They are visited afterwards, since a panic in that must not unwind through C.
        let mut found = Vec::<GrObject>::new();
        let visitor = (&raw mut found).cast();
        unsafe { objects_near(self.user.get(), center.to_bits(), radius, Some(gather), visitor) };
        found.into_iter().filter_map(ObjectId::from_bits).for_each(visit);
        true
    }
}
