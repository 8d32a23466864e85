//! `find`, `how_many` and `sum`: one expression tried on every object with a tag.

use std::ops::ControlFlow;

use super::term::Builtin;
use super::{Args, Eval, Scope, Term};
use crate::random::mix;
use crate::runtime::{Group, Members, Object};
use crate::{ObjectId, Value};

/// An object that a search has come upon.
#[derive(Clone, Copy)]
pub(crate) struct Near<'a> {
    pub(crate) object: &'a Object,
    /// From `self`, if that has been measured already.
    distance: Option<f64>,
}

impl Eval<'_> {
    /// The arguments are a tag, a term that has `it` as a further argument, and perhaps a radius.
    #[inline(never)]
    pub(super) fn search(&self, function: Builtin, arguments: &[Term], scope: &Scope<'_>) -> Value {
        let Some(tag) = self.value(&arguments[0], scope).text() else { return Value::None };
        let radius = arguments.get(2).map(|radius| self.number(radius, scope));
        let mut args = Args::from_slice(scope.args);
        args.push(Value::None);
        let mut try_on = |object: &Object| {
            args[scope.args.len()] = object.id.into();
            self.value(
                &arguments[1],
                &Scope { args: &args, salt: mix(scope.salt, object.serial), ..*scope },
            )
        };
        let (mut nearest, mut count, mut terms) = (None, 0.0, Vec::new());
        self.each_of(Group::Tag(tag), radius, &mut |near| {
            let object = near.object;
            match function {
                Builtin::Find => {
                    let rank = (self.distance_of(near), object.serial);
                    if self.me.is_none_or(|me| me.id != object.id)
                        && nearest.is_none_or(|(best, _)| rank < best)
                        && try_on(object).holds()
                    {
                        nearest = Some((rank, object.id));
                    }
                }
                Builtin::HowMany => count += f64::from(try_on(object).holds()),
                _ => terms.push((object.serial, try_on(object).number().unwrap_or(0.0))),
            }
            ControlFlow::Continue(())
        });
        match function {
            Builtin::Find => nearest.map(|(_, id)| id).into(),
            Builtin::HowMany => count.into(),
            _ => {
                // Rounding depends on the order, and each host visits in one of its own.
                terms.sort_unstable_by_key(|(serial, _)| *serial);
                terms.iter().fold(0.0, |sum, (_, term)| sum + term).into()
            }
        }
    }

    /// How far from `self` it is; beyond all others if either has no position.
    #[inline]
    pub(crate) fn distance_of(&self, near: Near<'_>) -> f64 {
        near.distance.or_else(|| self.distance_to(near.object.id.into())).unwrap_or(f64::MAX)
    }

    /// Visits the members of a group, or with a `radius` only those that near to `self`.
    pub(crate) fn each_of(
        &self,
        group: Group,
        radius: Option<f64>,
        visit: &mut dyn FnMut(Near<'_>) -> ControlFlow<()>,
    ) {
        /// Measuring so few is faster than asking the host who is near.
        const FEW: usize = 48;
        let Some(Members { actors, objects: members }) = self.shared.members(group) else { return };
        let mut visit_if_near = |id: ObjectId| {
            let object = self.shared.object(id).filter(|object| actors.contains(&object.actor));
            let distance = radius.and_then(|_| self.distance_to(object?.id.into()));
            match object {
                Some(object) if radius.is_none_or(|most| distance.is_some_and(|it| it <= most)) => {
                    visit(Near { object, distance })
                }
                _ => ControlFlow::Continue(()),
            }
        };
        let mut goes_on = true;
        if let Some((me, radius)) =
            self.me.zip(radius).filter(|(_, radius)| members.len() > FEW && *radius >= 0.0)
            && self.senses.objects_near(actors, me.id, radius, &mut |id| {
                goes_on = goes_on && visit_if_near(id).is_continue()
            })
        {
            return;
        }
        let _ = members.iter().copied().try_for_each(visit_if_near);
    }
}
