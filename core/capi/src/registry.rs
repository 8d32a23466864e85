//! Declaring what the game provides, and what it counts on.

use std::ffi::{c_char, c_void};

use greenroom_engine::project::{CodeSpec, EventSpec, QuerySpec};
use greenroom_engine::{Ask, Registry};

use crate::base::error::{Outcome, fault, guard};
use crate::base::handle::Table;
use crate::base::pointer::{User, deliver, null, optional_text, output, sized, text};
use crate::code::{Code, ask_game};
use crate::declaration::{Declared, read_inputs};
use crate::host::Game;
use crate::value::declared_type;
use crate::{GR_BAD_DATA, GrBehavior, GrDeclaration, GrInput, GrQuery, GrResult, GrType, GrWriter};

pub(crate) static REGISTRIES: Table<Registry<Game>> = Table::new("registry");

/// The game's code behaviors and queries.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GrRegistry {
    /// Opaque. No registry has 0.
    pub id: u64,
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
    guard(|| unsafe {
        let declared = Declared::of_parts(name, note, inputs, input_count)?;
        let outputs = read_inputs(outputs, output_count)?;
        add_behavior(registry, Declared { outputs, ..declared }, sized(behavior, "behavior")?, user)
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
        let declared = unsafe { Declared::of_parts(name, note, inputs, input_count) }?;
        add_query(registry, Declared { returns, ..declared }, query, user, false)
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
    guard(|| add_event(registry, unsafe { Declared::of_parts(name, note, fields, field_count) }?))
}

/// As gr_register_behavior_with_outputs(), from a declaration that can grow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_declare_behavior(
    registry: GrRegistry,
    declaration: *const GrDeclaration,
    behavior: *const GrBehavior,
    user: *mut c_void,
) -> GrResult {
    guard(|| unsafe {
        add_behavior(registry, Declared::read(declaration)?, sized(behavior, "behavior")?, user)
    })
}

/// As gr_register_query(), from a declaration that can grow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_declare_query(
    registry: GrRegistry,
    declaration: *const GrDeclaration,
    query: GrQuery,
    user: *mut c_void,
) -> GrResult {
    guard(|| add_query(registry, unsafe { Declared::read(declaration) }?, query, user, false))
}

/// As gr_declare_query(), with the promise to call gr_answer_changed() whenever the game would answer
/// differently. An agent that asks it can then sleep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_declare_announced_query(
    registry: GrRegistry,
    declaration: *const GrDeclaration,
    query: GrQuery,
    user: *mut c_void,
) -> GrResult {
    guard(|| add_query(registry, unsafe { Declared::read(declaration) }?, query, user, true))
}

/// Promises to call gr_places_changed() whenever an object moves. An agent that measures a distance can then sleep.
#[unsafe(no_mangle)]
pub extern "C" fn gr_announce_places(registry: GrRegistry) -> GrResult {
    guard(|| change(registry, Registry::announce_places))
}

/// As gr_register_event(), from a declaration that can grow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_declare_event(
    registry: GrRegistry,
    declaration: *const GrDeclaration,
) -> GrResult {
    guard(|| add_event(registry, unsafe { Declared::read(declaration) }?))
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

fn add_behavior(
    registry: GrRegistry,
    declared: Declared<'_>,
    callbacks: GrBehavior,
    user: *mut c_void,
) -> Outcome {
    callbacks.update.ok_or_else(|| null("behavior->update"))?;
    let Declared { name, note, inputs, outputs, .. } = declared;
    let code =
        Code { name: name.to_owned(), callbacks, input_count: inputs.len(), user: User(user) };
    let spec = CodeSpec::new(name, note, inputs).with_outputs(outputs);
    change(registry, |registry| registry.behavior(spec, code))
}

fn add_query(
    registry: GrRegistry,
    declared: Declared<'_>,
    query: GrQuery,
    user: *mut c_void,
    is_announced: bool,
) -> Outcome {
    let (name, input_count) = (declared.name.to_owned(), declared.inputs.len());
    let returns = declared_type(declared.returns)?;
    let spec = QuerySpec::new(declared.name, declared.note, declared.inputs, returns);
    let (query, user) = (query.ok_or_else(|| null("query"))?, User(user));
    let answer = move |ask: &Ask<'_, Game>| {
        let answer = ask_game(ask, &name, input_count, |call| unsafe { query(user.get(), call) });
        answer.and_then(|answer| answer.read().ok()).unwrap_or_default()
    };
    change(registry, |registry| match is_announced {
        true => registry.announced_query(spec, answer),
        false => registry.query(spec, answer),
    })
}

fn add_event(registry: GrRegistry, declared: Declared<'_>) -> Outcome {
    let spec = EventSpec::new(declared.name, declared.note, declared.inputs);
    change(registry, |registry| registry.event(spec))
}
