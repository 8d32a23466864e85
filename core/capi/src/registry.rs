//! Declaring what the game provides, and what it counts on.

use std::ffi::{c_char, c_void};

use greenroom_engine::Registry;
use greenroom_engine::project::{CodeSpec, Input, QuerySpec};

use crate::code::{Code, ask_game};
use crate::error::{Outcome, fault, guard};
use crate::handle::Table;
use crate::host::Game;
use crate::pointer::{User, deliver, list, null, optional_text, output, sized, text};
use crate::value::declared_type;
use crate::{GR_BAD_DATA, GrBehavior, GrQuery, GrResult, GrType, GrWriter};

pub(crate) static REGISTRIES: Table<Registry<Game>> = Table::new("registry");

/// The game's code behaviors and queries.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GrRegistry {
    /// Opaque. No registry has 0.
    pub id: u64,
}

/// One input of a code behavior or query.
#[repr(C)]
pub struct GrInput {
    /// Its key in `with`.
    pub name: *const c_char,
    /// What it accepts.
    pub r#type: GrType,
    /// An expression such as "2"; null if the input is required.
    pub default_value: *const c_char,
    /// For designers. It may be null.
    pub note: *const c_char,
}

/// Makes an empty registry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_registry_create(registry: *mut GrRegistry) -> GrResult {
    guard(|| {
        let registry = unsafe { output(registry, "registry") }?;
        registry.write(GrRegistry { id: REGISTRIES.insert(Registry::new()) });
        Ok(())
    })
}

/// Frees a registry. Worlds that were loaded with it go on, and still use its `user` pointers.
#[unsafe(no_mangle)]
pub extern "C" fn gr_registry_destroy(registry: GrRegistry) -> GrResult {
    guard(|| REGISTRIES.remove(registry.id))
}

/// Provides a code behavior. `note` and `user` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_register_behavior(
    registry: GrRegistry,
    name: *const c_char,
    note: *const c_char,
    inputs: *const GrInput,
    input_count: usize,
    behavior: *const GrBehavior,
    user: *mut c_void,
) -> GrResult {
    unsafe {
        gr_register_behavior_with_outputs(
            registry,
            name,
            note,
            inputs,
            input_count,
            std::ptr::null(),
            0,
            behavior,
            user,
        )
    }
}

/// As gr_register_behavior(), for one that calls gr_set_output().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_register_behavior_with_outputs(
    registry: GrRegistry,
    name: *const c_char,
    note: *const c_char,
    inputs: *const GrInput,
    input_count: usize,
    outputs: *const GrInput,
    output_count: usize,
    behavior: *const GrBehavior,
    user: *mut c_void,
) -> GrResult {
    guard(|| {
        let (name, note) = unsafe { (text(name, "name")?, optional_text(note, "note")?) };
        let spec =
            CodeSpec::new(name, note.unwrap_or_default(), unsafe { read(inputs, input_count) }?);
        let spec = spec.with_outputs(unsafe { read(outputs, output_count) }?);
        let callbacks = unsafe { sized(behavior, "behavior") }?;
        callbacks.update.ok_or_else(|| null("behavior->update"))?;
        change(registry, |registry| {
            registry.behavior(spec, Code { callbacks, input_count, user: User(user) })
        })
    })
}

/// Provides a query. `note` and `user` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_register_query(
    registry: GrRegistry,
    name: *const c_char,
    note: *const c_char,
    inputs: *const GrInput,
    input_count: usize,
    returns: GrType,
    query: GrQuery,
    user: *mut c_void,
) -> GrResult {
    guard(|| {
        let (name, note) = unsafe { (text(name, "name")?, optional_text(note, "note")?) };
        let inputs = unsafe { read(inputs, input_count) }?;
        let spec = QuerySpec::new(name, note.unwrap_or_default(), inputs, declared_type(returns)?);
        let (query, user) = (query.ok_or_else(|| null("query"))?, User(user));
        change(registry, |registry| {
            registry.query(spec, move |ask| {
                let answer = ask_game(ask, input_count, |call| unsafe { query(user.get(), call) });
                answer.read().unwrap_or_default()
            })
        })
    })
}

/// Declares the fields of an event that the game sends. `note` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_register_event(
    registry: GrRegistry,
    name: *const c_char,
    note: *const c_char,
    fields: *const GrInput,
    field_count: usize,
) -> GrResult {
    guard(|| {
        let (name, note) = unsafe { (text(name, "name")?, optional_text(note, "note")?) };
        let spec =
            greenroom_engine::project::EventSpec::new(name, note.unwrap_or_default(), unsafe {
                read(fields, field_count)
            }?);
        change(registry, |registry| registry.event(spec))
    })
}

/// Has loading refuse data that lacks this actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_require_actor(registry: GrRegistry, name: *const c_char) -> GrResult {
    guard(|| {
        let name = unsafe { text(name, "name") }?;
        REGISTRIES.with(registry.id, |registry| Ok(registry.require_actor(name))).map(drop)
    })
}

/// Has loading refuse data that lacks this variable, or gives it another type. `name` is as in
/// "health" for one of the actors, or "world.alarm".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_require_variable(
    registry: GrRegistry,
    name: *const c_char,
    r#type: GrType,
) -> GrResult {
    guard(|| {
        let (name, ty) = (unsafe { text(name, "name") }?, declared_type(r#type)?);
        REGISTRIES.with(registry.id, |registry| {
            match name.strip_prefix("world.") {
                Some(name) => registry.require_world_variable(name, ty),
                None => registry.require_variable(name, ty),
            };
            Ok(())
        })
    })
}

/// Gives the text of a .catalog file that declares all that has been registered. It keeps the
/// comments and stand-ins of the `previous` text, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_write_catalog(
    registry: GrRegistry,
    previous: *const c_char,
    write: GrWriter,
    user: *mut c_void,
) -> GrResult {
    guard(|| {
        let previous = unsafe { optional_text(previous, "previous") }?;
        let text = REGISTRIES.with(registry.id, |registry| {
            registry.catalog().to_text(previous).map_err(|error| fault(GR_BAD_DATA, error))
        })?;
        unsafe { deliver(text.as_bytes(), write, user) }
    })
}

fn change(
    registry: GrRegistry,
    add: impl FnOnce(&mut Registry<Game>) -> &mut Registry<Game>,
) -> Outcome {
    REGISTRIES.with(registry.id, |registry| {
        add(registry);
        Ok(())
    })
}

unsafe fn read(inputs: *const GrInput, count: usize) -> Outcome<Vec<Input>> {
    let read_one = |input: &GrInput| {
        let name = unsafe { text(input.name, "an input's name") }?;
        let note = unsafe { optional_text(input.note, "an input's note") }?.unwrap_or_default();
        let ty = declared_type(input.r#type)?;
        Ok(match unsafe { optional_text(input.default_value, "an input's default") }? {
            Some(default) => Input::optional(name, ty, default, note),
            None => Input::required(name, ty, note),
        })
    };
    unsafe { list(inputs, count, "inputs") }?.iter().map(read_one).collect()
}
