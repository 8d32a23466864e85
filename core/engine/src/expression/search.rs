//! `find`, `how_many` and `sum`: one expression tried on every object with a tag.

use super::term::Builtin;
use super::{Args, Eval, Scope, Term};
use crate::random::mix;
use crate::runtime::{Group, Members, Object};
use crate::{Place, Value};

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
        let (mut nearest, mut total) = (None, 0.0);
        self.each_of(Group::Tag(tag), radius, &mut |object| match function {
            Builtin::Find => {
                let rank = (self.distance_to(object.id.into()).unwrap_or(f64::MAX), object.serial);
                let is_me = self.me.is_some_and(|me| me.id == object.id);
                if !is_me && nearest.is_none_or(|(best, _)| rank < best) && try_on(object).holds() {
                    nearest = Some((rank, object.id));
                }
            }
            Builtin::HowMany => total += f64::from(try_on(object).holds()),
            _ => total += try_on(object).number().unwrap_or(0.0),
        });
        if function == Builtin::Find { nearest.map(|(_, id)| id).into() } else { total.into() }
    }

    /// Visits the members of a group, or with a `radius` only those that near to `self`.
    pub(crate) fn each_of(
        &self,
        group: Group,
        radius: Option<f64>,
        visit: &mut dyn FnMut(&Object),
    ) {
        /// Measuring so few is faster than asking the host who is near.
        const FEW: usize = 48;
        let Some(Members { actors, objects: members }) = self.shared.members(group) else { return };
        let mut visit_if_near = |object: &Object| {
            let distance =
                || self.senses.distance(Place::Object(self.me?.id), Place::Object(object.id));
            if radius.is_none_or(|radius| distance().is_some_and(|distance| distance <= radius)) {
                visit(object);
            }
        };
        if let Some((me, radius)) =
            self.me.zip(radius).filter(|(_, radius)| members.len() > FEW && *radius >= 0.0)
            && self.senses.objects_near(actors, me.id, radius, &mut |id| {
                let object = self.shared.object(id);
                object
                    .filter(|object| actors.contains(&object.actor))
                    .into_iter()
                    .for_each(&mut visit_if_near);
            })
        {
            return;
        }
        members.iter().filter_map(|id| self.shared.object(*id)).for_each(visit_if_near);
    }
}
