//! Objects, and what the game tells them.

use std::ffi::c_char;

use greenroom_engine::{ObjectId, Symbol, World};

use crate::access::{Access, access};
use crate::base::error::{Outcome, fault, guard};
use crate::base::pointer::{list, output, outputs, text};
use crate::host::Game;
use crate::value::living;
use crate::world::WORLDS;
use crate::{GR_REFUSED, GrArgument, GrObject, GrResult, GrSymbol, GrWorld};

impl Access<'_, '_, '_> {
    pub(crate) fn living(&self, object: GrObject) -> Outcome<ObjectId> {
        living(object, |id| {
            self.read(|world, _| world.contains(id), |ask| ask.actor_of(id).is_some())
        })
    }
}

/// Adds an object with its actor's first values. An agent first thinks in the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_spawn(
    world: GrWorld,
    actor: *const c_char,
    object: *mut GrObject,
) -> GrResult {
    guard(|| {
        let (name, object) = unsafe { (text(actor, "actor")?, output(object, "object")?) };
        WORLDS.try_with(world.id, |run| {
            let missing = || fault(GR_REFUSED, format_args!("the data has no actor `{name}`"));
            let actor = run.world.program().actor(name).ok_or_else(missing)?;
            object.write(run.world.spawn(actor).to_bits());
            Ok(())
        })
    })
}

/// Interrupts the object's tree, which may still ask where it is, and takes it out of the world.
/// The next tick reports those endings.
#[unsafe(no_mangle)]
pub extern "C" fn gr_remove(world: GrWorld, object: GrObject) -> GrResult {
    guard(|| {
        access(world, |access| {
            let object = access.living(object)?;
            access.change(move |world, game| {
                world.remove(game, object);
                Ok(())
            })
        })
    })
}

/// Lets the agent think only once in so many ticks.
#[unsafe(no_mangle)]
pub extern "C" fn gr_set_think_every(world: GrWorld, agent: GrObject, ticks: u32) -> GrResult {
    guard(|| {
        access(world, |access| {
            let agent = access.living(agent)?;
            access.change(move |world, _| {
                world.set_think_every(agent, ticks);
                Ok(())
            })
        })
    })
}

/// Copies the first `room` objects, in spawn order, to `objects`, and gives how many there are in
/// all. With a `room` of 0, `objects` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_objects(
    world: GrWorld,
    objects: *mut GrObject,
    room: usize,
    count: *mut usize,
) -> GrResult {
    guard(|| {
        let (objects, count) =
            unsafe { (outputs(objects, room, "objects")?, output(count, "count")?) };
        WORLDS.try_with(world.id, |run| {
            for (slot, object) in objects.iter_mut().zip(run.world.objects()) {
                slot.write(object.to_bits());
            }
            count.write(run.world.objects().count());
            Ok(())
        })
    })
}

/// Says that the announced query of that name may now answer `asker` differently; with 0, anyone.
#[unsafe(no_mangle)]
pub extern "C" fn gr_answer_changed(world: GrWorld, query: GrSymbol, asker: GrObject) -> GrResult {
    announce(world, asker, move |world, asker| {
        world.answer_changed(Symbol::from_bits(query), asker)
    })
}

/// Says that a distance or a position which `asker` reads may have changed; with 0, one that anyone reads.
#[unsafe(no_mangle)]
pub extern "C" fn gr_places_changed(world: GrWorld, asker: GrObject) -> GrResult {
    announce(world, asker, World::places_changed)
}

fn announce(
    world: GrWorld,
    asker: GrObject,
    say: impl Fn(&mut World<Game>, Option<ObjectId>) + Send + Sync + 'static,
) -> GrResult {
    guard(|| {
        access(world, |access| {
            let asker = (asker != 0).then(|| access.living(asker)).transpose()?;
            access.change(move |world, _| {
                say(world, asker);
                Ok(())
            })
        })
    })
}

/// Delivers an event, which `to` hears at its next think.
#[unsafe(no_mangle)]
pub extern "C" fn gr_send(
    world: GrWorld,
    event: GrSymbol,
    from: GrObject,
    to: GrObject,
) -> GrResult {
    unsafe { gr_send_with(world, event, from, to, std::ptr::null(), 0) }
}

/// As gr_send(), for a message with fields. Behaviors read those that are declared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_send_with(
    world: GrWorld,
    event: GrSymbol,
    from: GrObject,
    to: GrObject,
    fields: *const GrArgument,
    field_count: usize,
) -> GrResult {
    guard(|| {
        let fields = read_fields(unsafe { list(fields, field_count, "fields") }?)?;
        access(world, |access| {
            let (from, to) = (access.living(from)?, access.living(to)?);
            access.change(move |world, _| {
                world.send_with(Symbol::from_bits(event), from, to, &fields);
                Ok(())
            })
        })
    })
}

/// Delivers an event to every other agent no farther than `radius` from the sender.
#[unsafe(no_mangle)]
pub extern "C" fn gr_broadcast(
    world: GrWorld,
    event: GrSymbol,
    from: GrObject,
    radius: f64,
) -> GrResult {
    unsafe { gr_broadcast_with(world, event, from, radius, std::ptr::null(), 0) }
}

/// As gr_broadcast(), for a message with fields. Behaviors read those that are declared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_broadcast_with(
    world: GrWorld,
    event: GrSymbol,
    from: GrObject,
    radius: f64,
    fields: *const GrArgument,
    field_count: usize,
) -> GrResult {
    guard(|| {
        let fields = read_fields(unsafe { list(fields, field_count, "fields") }?)?;
        access(world, |access| {
            let from = access.living(from)?;
            access.change(move |world, game| {
                world.broadcast_with(game, Symbol::from_bits(event), from, radius, &fields);
                Ok(())
            })
        })
    })
}

fn read_fields(fields: &[GrArgument]) -> Outcome<Vec<(Symbol, greenroom_engine::Value)>> {
    fields.iter().map(|field| Ok((Symbol::from_bits(field.name), field.value.read()?))).collect()
}
