/* The Greenroom engine, for C99 and C++. docs/game.md is the guide.
 *
 * Generated from core/capi/src by `GREENROOM_WRITE_HEADER=1 cargo test --workspace --test c is_current`.
 *
 * - Functions return GR_OK or an error, for which gr_last_error() has a message.
 * - Strings are UTF-8 and end in a 0. The library copies what it is given, and what it hands to a
 *   callback lasts until that returns. No pointer may be null unless it says so.
 * - Any thread may call; one world serves one call at a time, and tells others GR_BUSY.
 * - Callbacks must return: no longjmp, and no exception, may leave them.
 */

#ifndef GREENROOM_H
#define GREENROOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * How many values a running code behavior can keep.
 */
#define GR_MEMORY 4

/**
 * GR_OK, or what went wrong. Later versions may add errors.
 */
typedef int32_t GrResult;

/**
 * The objects of one game or level. Worlds share nothing that changes.
 */
typedef struct GrWorld {
  /**
   * Opaque. No world has 0.
   */
  uint64_t id;
} GrWorld;

/**
 * The type of a value or of a declaration.
 */
typedef uint32_t GrType;

/**
 * A text as a number that is the same everywhere, from gr_symbol(). It is the handle of the
 * variable, event, item or alias of that name.
 */
typedef uint64_t GrSymbol;

/**
 * An agent or a prop of one world. It is never 0, and survives saving and restoring.
 */
typedef uint64_t GrObject;

/**
 * A value. Only the field that `type` names counts, and the library leaves the others at 0.
 */
typedef struct GrValue {
  /**
   * Which field counts.
   */
  GrType type;
  /**
   * For GR_BOOL: 0 is false.
   */
  uint32_t flag;
  /**
   * For GR_NUMBER.
   */
  double number;
  /**
   * For GR_TEXT.
   */
  GrSymbol text;
  /**
   * For GR_OBJECT; for GR_LIST, its handle.
   */
  GrObject object;
  /**
   * For GR_POINT: x, y and z.
   */
  double point[3];
} GrValue;

/**
 * One argument of a job, or one field of a message.
 */
typedef struct GrArgument {
  /**
   * The parameter's name.
   */
  GrSymbol name;
  /**
   * Its value.
   */
  struct GrValue value;
} GrArgument;

/**
 * What has happened. Later versions may add kinds, which a game should pass over.
 */
typedef uint32_t GrKind;

/**
 * What sort of asset is meant; 0 for none.
 */
typedef uint32_t GrAssetKind;

/**
 * One line of a trace, or a warning. Later versions may add fields at the end.
 */
typedef struct GrHappening {
  /**
   * What.
   */
  GrKind kind;
  /**
   * For GR_PLAY and GR_STOP.
   */
  GrAssetKind asset_kind;
  /**
   * Who. It may have been removed by now.
   */
  GrObject agent;
  /**
   * The symbol of the asset's name.
   */
  GrSymbol asset;
  /**
   * The named behaviors from the root down, joined by "/".
   */
  const char *path;
  /**
   * The asset's name or the message of a warning or an error, and else empty.
   */
  const char *text;
  /**
   * The symbol of `path`, which spares comparing and converting texts.
   */
  GrSymbol path_symbol;
} GrHappening;

/**
 * Is told of each happening, by agent in spawn order, and then of the warnings and errors. The
 * tick is over by then, so it may do anything with the world.
 */
typedef void (*GrListener)(void *user, const struct GrHappening *happening);

/**
 * What gr_update_link() has found, as a set of bits. Later versions may add some.
 */
typedef uint32_t GrLinkState;

/**
 * A set of files: an export, or a mod.
 */
typedef struct GrProject {
  /**
   * Opaque. No project has 0.
   */
  uint64_t id;
} GrProject;

/**
 * The game's code behaviors and queries.
 */
typedef struct GrRegistry {
  /**
   * Opaque. No registry has 0.
   */
  uint64_t id;
} GrRegistry;

/**
 * One input of a code behavior or query. It never changes; what is new comes to GrField.
 */
typedef struct GrInput {
  /**
   * Its key in `with`.
   */
  const char *name;
  /**
   * What it accepts.
   */
  GrType type;
  /**
   * An expression such as "2"; null if the input is required.
   */
  const char *default_value;
  /**
   * For designers. It may be null.
   */
  const char *note;
} GrInput;

/**
 * What a query or a code behavior is handed. Later versions may add fields at the end.
 *
 * A callback may read `world`, and sees it as at the start of the tick. `start`, `update` and
 * `end` may change it too: gr_set() on the agent itself counts at once. All other calls are made
 * at the end of the tick, in spawn order, after the effects of the data. What then fails is
 * reported as a GR_WARNING. Spawning, ticking, saving, restoring, reloading and gr_learn() give
 * GR_BUSY. A callback that cannot do its work says so with gr_fail().
 */
typedef struct GrCall {
  /**
   * The world that is thinking.
   */
  struct GrWorld world;
  /**
   * Who asks.
   */
  GrObject agent;
  /**
   * In the order of the declaration.
   */
  const struct GrValue *inputs;
  /**
   * How many there are.
   */
  size_t input_count;
  /**
   * The seconds since the clock was 0.
   */
  double time;
  /**
   * Tells two activations of one agent apart, and stays the same across a reload. From here on, all is 0 in a query or `can_start`.
   */
  uint64_t node;
  /**
   * The seconds since it started.
   */
  double elapsed;
  /**
   * The seconds since the agent's previous think, but at most `elapsed`.
   */
  double dt;
  /**
   * GR_MEMORY values to read and write, which last from the start to the end and are saved.
   */
  struct GrValue *memory;
} GrCall;

/**
 * The result of an update.
 */
typedef uint32_t GrStatus;

/**
 * The functions of a code behavior. All but `update` may be null.
 */
typedef struct GrBehavior {
  /**
   * sizeof(GrBehavior).
   */
  size_t size;
  /**
   * Whether it could start. It may be asked any number of times, and must change nothing.
   */
  bool (*can_start)(void *user, const struct GrCall *call);
  /**
   * Called once, before the first update.
   */
  void (*start)(void *user, const struct GrCall *call);
  /**
   * Called in each think while it is active, the first too.
   */
  GrStatus (*update)(void *user, const struct GrCall *call);
  /**
   * Called once for each start, with GR_SUCCEEDED, GR_FAILED or GR_INTERRUPTED.
   */
  void (*end)(void *user, const struct GrCall *call, GrKind ending);
  /**
   * Called by gr_save() for each activation. It points `bytes` at whatever that keeps outside
   * `memory`, which is copied as soon as this returns, and returns the size.
   */
  size_t (*save)(void *user, GrObject agent, uint64_t node, const void **bytes);
  /**
   * Called by gr_restore() for each activation, instead of `start`.
   */
  void (*restore)(void *user, GrObject agent, uint64_t node, const void *bytes, size_t size);
} GrBehavior;

/**
 * Answers a query. It may be asked any number of times, and must change nothing.
 */
typedef struct GrValue (*GrQuery)(void *user, const struct GrCall *call);

/**
 * An input, an output or a field of an event. Later versions may add to its end.
 */
typedef struct GrField {
  /**
   * sizeof(GrField).
   */
  size_t size;
  /**
   * Its key in `with` or `into`.
   */
  const char *name;
  /**
   * What it accepts.
   */
  GrType type;
  /**
   * An expression such as "2"; null if it is required.
   */
  const char *default_value;
  /**
   * For designers. It may be null.
   */
  const char *note;
} GrField;

/**
 * A code behavior, a query or an event, as designers see it. Set what is not used to 0. Later
 * versions may add to its end.
 */
typedef struct GrDeclaration {
  /**
   * sizeof(GrDeclaration).
   */
  size_t size;
  /**
   * What the data calls it.
   */
  const char *name;
  /**
   * For designers.
   */
  const char *note;
  /**
   * Its inputs, or the fields of an event.
   */
  const struct GrField *inputs;
  /**
   * How many there are.
   */
  size_t input_count;
  /**
   * What a code behavior gives with gr_set_output().
   */
  const struct GrField *outputs;
  /**
   * How many there are.
   */
  size_t output_count;
  /**
   * What a query gives.
   */
  GrType returns;
} GrDeclaration;

/**
 * Receives some bytes, all in one call.
 */
typedef void (*GrWriter)(void *user, const void *bytes, size_t size);

/**
 * Is told of one object.
 */
typedef void (*GrVisit)(void *visitor, GrObject object);

/**
 * What a world needs of the game. Set what is not used to 0.
 */
typedef struct GrHost {
  /**
   * sizeof(GrHost).
   */
  size_t size;
  /**
   * How many units of the game's clock make a second.
   */
  uint64_t clock_rate;
  /**
   * Decides every random value.
   */
  uint64_t seed;
  /**
   * How many threads agents think on. With more than 1, callbacks run on several at once.
   */
  uint32_t threads;
  /**
   * Handed to the two callbacks.
   */
  void *user;
  /**
   * How far apart two objects or points are; below 0 if one has no position.
   */
  double (*distance)(void *user, const struct GrValue *from, const struct GrValue *to);
  /**
   * Optional, and speeds up everything that has a radius. It visits, once each, at least the
   * objects within `radius` of `center`.
   */
  void (*objects_near)(void *user, GrObject center, double radius, GrVisit visit, void *visitor);
} GrHost;

/**
 * Gives where an object is as a GR_POINT, or none.
 */
typedef struct GrValue (*GrPointOf)(void *user, GrObject object);

/**
 * Gives an object's name, which is copied as soon as this returns, or null.
 */
typedef const char *(*GrNameOf)(void *user, GrObject object);

/**
 * It worked.
 */
#define GR_OK 0

/**
 * A pointer is null, or an argument makes no sense.
 */
#define GR_BAD_ARGUMENT 1

/**
 * The handle has been destroyed or the object removed, or it never existed.
 */
#define GR_STALE 2

/**
 * The world is in the middle of another call.
 */
#define GR_BUSY 3

/**
 * The data cannot be read, has errors, or disagrees with the game.
 */
#define GR_BAD_DATA 4

/**
 * The bytes are no save game that this world can restore.
 */
#define GR_BAD_SAVE 5

/**
 * The world would not do it: no such variable, a wrong type, a full job list.
 */
#define GR_REFUSED 6

/**
 * A bug in the library. A world that has given this is only good for destroying.
 */
#define GR_PANIC 7

/**
 * The system would not open an address, or write a file.
 */
#define GR_IO_ERROR 8

/**
 * It goes on at the next think.
 */
#define GR_RUNNING 0

/**
 * It did what it was for.
 */
#define GR_SUCCESS 1

/**
 * It could not.
 */
#define GR_FAILURE 2

/**
 * An editor is attached.
 */
#define GR_ATTACHED 1

/**
 * The editor holds the game: neither tick the world nor advance its clock in this frame.
 */
#define GR_PAUSED 2

/**
 * The editor has pushed an edit, and the world runs it from now on.
 */
#define GR_RELOADED 4

/**
 * A named behavior has started.
 */
#define GR_ACTIVATED 0

/**
 * It did what it was for.
 */
#define GR_SUCCEEDED 1

/**
 * It could not.
 */
#define GR_FAILED 2

/**
 * A rival took over, an ancestor ended, or the agent was removed.
 */
#define GR_INTERRUPTED 3

/**
 * The game should play an asset.
 */
#define GR_PLAY 4

/**
 * The game should stop an asset.
 */
#define GR_STOP 5

/**
 * An action, or a call from a think, came to nothing.
 */
#define GR_WARNING 6

/**
 * A query or a code behavior has called gr_fail(). For a query or `can_start`, `path` is empty.
 * See also gr_require_thread_stack().
 */
#define GR_CODE_ERROR 7

/**
 * `Play(Animation, ...)`
 */
#define GR_ANIMATION 1

/**
 * `Play(Sound, ...)`
 */
#define GR_SOUND 2

/**
 * `Play(Effect, ...)`
 */
#define GR_EFFECT 3

/**
 * Stands for `world` as the owner of a variable.
 */
#define GR_WORLD 1

/**
 * No value.
 */
#define GR_NONE 0

/**
 * A finite number.
 */
#define GR_NUMBER 1

/**
 * True or false.
 */
#define GR_BOOL 2

/**
 * A name or a phrase.
 */
#define GR_TEXT 3

/**
 * An agent or a prop.
 */
#define GR_OBJECT 4

/**
 * A position.
 */
#define GR_POINT 5

/**
 * An object or a point. For declaring inputs only.
 */
#define GR_PLACE 6

/**
 * A value that is a list. See gr_list().
 */
#define GR_LIST 7

/**
 * A list of objects. For declarations only.
 */
#define GR_OBJECT_LIST 8

/**
 * A list of points. For declarations only.
 */
#define GR_POINT_LIST 9

/**
 * A list of numbers. For declarations only.
 */
#define GR_NUMBER_LIST 10

/**
 * A list of texts. For declarations only.
 */
#define GR_TEXT_LIST 11

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The message of this thread's latest error, which lasts until its next. It is never null.
 */
const char *gr_last_error(void);

/**
 * In a query or a code behavior, says that it has gone wrong; what it returns then counts for
 * nothing. A query is none, `can_start` is false, and after `start` or `update` the node fails and
 * gets its `end`. The listener is told `message`, which may be null, as a GR_CODE_ERROR.
 */
GrResult gr_fail(struct GrWorld world, const char *message);

/**
 * In a callback, gives a number from 0 up to 1 that depends only on the seed, the agent, the tick,
 * the place in the tree and `draw`.
 */
GrResult gr_random(struct GrWorld world, uint32_t draw, double *number);

/**
 * In `start`, `update` or `end`, sets the output at that position of the declaration. The node's
 * `into` gets it if the behavior succeeds.
 */
GrResult gr_set_output(struct GrWorld world, size_t position, struct GrValue value);

/**
 * Adds a job at the end of the agent's list. It repeats for `seconds`; below 0, it runs once.
 */
GrResult gr_append_job(struct GrWorld world,
                       GrObject agent,
                       GrSymbol alias,
                       const struct GrArgument *arguments,
                       size_t argument_count,
                       double seconds);

/**
 * As gr_append_job(), but at the front of the list.
 */
GrResult gr_insert_job(struct GrWorld world,
                       GrObject agent,
                       GrSymbol alias,
                       const struct GrArgument *arguments,
                       size_t argument_count,
                       double seconds);

/**
 * Deletes the agent's jobs with that alias, or with 0 all of them.
 */
GrResult gr_delete_jobs(struct GrWorld world, GrObject agent, GrSymbol alias);

/**
 * Gives how many of an item the object has.
 */
GrResult gr_get_count(struct GrWorld world, GrObject object, GrSymbol item, uint64_t *count);

/**
 * Sets how many of an item the object has.
 */
GrResult gr_set_count(struct GrWorld world, GrObject object, GrSymbol item, uint64_t count);

/**
 * Lets the editor attach at an address such as "127.0.0.1:7473", which is what null stands for.
 * Any but loopback needs a `token`, which may else be null; nothing is encrypted. `port` may be
 * null, and gets the port, which the system chooses if the address has 0.
 */
GrResult gr_listen(struct GrWorld world, const char *address, const char *token, uint16_t *port);

/**
 * Writes every tick from now on to a file that the editor can open. With null, it waits until the
 * recording is written, and says if the disk refused any of it.
 */
GrResult gr_record(struct GrWorld world, const char *path);

/**
 * Has recordings hold the reasons of this agent, or with 0 of none.
 */
GrResult gr_watch(struct GrWorld world, GrObject agent);

/**
 * Serves the editor and the recording. Call it between any two ticks, and once a frame while
 * paused; it waits for neither the network nor the disk. `listener`, which may be null, is told
 * what a pushed edit has ended.
 */
GrResult gr_update_link(struct GrWorld world, GrListener listener, void *user, GrLinkState *state);

/**
 * Adds an object with its actor's first values. An agent first thinks in the next tick.
 */
GrResult gr_spawn(struct GrWorld world, const char *actor, GrObject *object);

/**
 * Interrupts the object's tree, which may still ask where it is, and takes it out of the world.
 * The next tick reports those endings.
 */
GrResult gr_remove(struct GrWorld world, GrObject object);

/**
 * Lets the agent think only once in so many ticks.
 */
GrResult gr_set_think_every(struct GrWorld world, GrObject agent, uint32_t ticks);

/**
 * Copies the first `room` objects, in spawn order, to `objects`, and gives how many there are in
 * all. With a `room` of 0, `objects` may be null.
 */
GrResult gr_objects(struct GrWorld world, GrObject *objects, size_t room, size_t *count);

/**
 * Says that the announced query of that name may now answer `asker` differently; with 0, anyone.
 */
GrResult gr_answer_changed(struct GrWorld world, GrSymbol query, GrObject asker);

/**
 * Says that a distance or a position which `asker` reads may have changed; with 0, one that anyone reads.
 */
GrResult gr_places_changed(struct GrWorld world,
                           GrObject asker);

/**
 * Delivers an event, which `to` hears at its next think.
 */
GrResult gr_send(struct GrWorld world, GrSymbol event, GrObject from, GrObject to);

/**
 * As gr_send(), for a message with fields. Behaviors read those that are declared.
 */
GrResult gr_send_with(struct GrWorld world,
                      GrSymbol event,
                      GrObject from,
                      GrObject to,
                      const struct GrArgument *fields,
                      size_t field_count);

/**
 * Delivers an event to every other agent no farther than `radius` from the sender.
 */
GrResult gr_broadcast(struct GrWorld world, GrSymbol event, GrObject from, double radius);

/**
 * As gr_broadcast(), for a message with fields. Behaviors read those that are declared.
 */
GrResult gr_broadcast_with(struct GrWorld world,
                           GrSymbol event,
                           GrObject from,
                           double radius,
                           const struct GrArgument *fields,
                           size_t field_count);

/**
 * Makes a project with no files.
 */
GrResult gr_project_create(struct GrProject *project);

/**
 * Frees a project. Worlds that were loaded from it go on.
 */
GrResult gr_project_destroy(struct GrProject project);

/**
 * Adds the files in a folder: first the export, then each mod. A file replaces any earlier one of
 * its kind and name.
 */
GrResult gr_project_add_folder(struct GrProject project, const char *folder);

/**
 * Adds one file from packed assets, by its path inside the export: "greenroom.ron" or
 * "actors/guard.actor". It replaces any earlier one of its kind and name.
 */
GrResult gr_project_add_file(struct GrProject project,
                             const char *path,
                             const void *bytes,
                             size_t size);

/**
 * Makes an empty registry.
 */
GrResult gr_registry_create(struct GrRegistry *registry);

/**
 * Frees a registry. Worlds that were loaded with it go on, and still use its `user` pointers.
 */
GrResult gr_registry_destroy(struct GrRegistry registry);

/**
 * Provides a code behavior. `note` and `user` may be null.
 */
GrResult gr_register_behavior(struct GrRegistry registry,
                              const char *name,
                              const char *note,
                              const struct GrInput *inputs,
                              size_t input_count,
                              const struct GrBehavior *behavior,
                              void *user);

/**
 * As gr_register_behavior(), for one that calls gr_set_output().
 */
GrResult gr_register_behavior_with_outputs(struct GrRegistry registry,
                                           const char *name,
                                           const char *note,
                                           const struct GrInput *inputs,
                                           size_t input_count,
                                           const struct GrInput *outputs,
                                           size_t output_count,
                                           const struct GrBehavior *behavior,
                                           void *user);

/**
 * Provides a query. `note` and `user` may be null.
 */
GrResult gr_register_query(struct GrRegistry registry,
                           const char *name,
                           const char *note,
                           const struct GrInput *inputs,
                           size_t input_count,
                           GrType returns,
                           GrQuery query,
                           void *user);

/**
 * Declares the fields of an event that the game sends. `note` may be null.
 */
GrResult gr_register_event(struct GrRegistry registry,
                           const char *name,
                           const char *note,
                           const struct GrInput *fields,
                           size_t field_count);

/**
 * As gr_register_behavior_with_outputs(), from a declaration that can grow.
 */
GrResult gr_declare_behavior(struct GrRegistry registry,
                             const struct GrDeclaration *declaration,
                             const struct GrBehavior *behavior,
                             void *user);

/**
 * As gr_register_query(), from a declaration that can grow.
 */
GrResult gr_declare_query(struct GrRegistry registry,
                          const struct GrDeclaration *declaration,
                          GrQuery query,
                          void *user);

/**
 * As gr_declare_query(), with the promise to call gr_answer_changed() whenever the game would answer
 * differently. An agent that asks it can then sleep.
 */
GrResult gr_declare_announced_query(struct GrRegistry registry,
                                    const struct GrDeclaration *declaration,
                                    GrQuery query,
                                    void *user);

/**
 * Promises to call gr_places_changed() whenever an object moves. An agent that measures a distance can then sleep.
 */
GrResult gr_announce_places(struct GrRegistry registry);

/**
 * As gr_register_event(), from a declaration that can grow.
 */
GrResult gr_declare_event(struct GrRegistry registry, const struct GrDeclaration *declaration);

/**
 * Has loading refuse data that lacks this actor.
 */
GrResult gr_require_actor(struct GrRegistry registry, const char *name);

/**
 * Has loading refuse data that lacks this variable, or gives it another type. `name` is as in
 * "health" for one of the actors, or "world.alarm".
 */
GrResult gr_require_variable(struct GrRegistry registry, const char *name, GrType type);

/**
 * Gives the text of a .catalog file that declares all that has been registered. It keeps the
 * comments and stand-ins of the `previous` text, which may be null.
 */
GrResult gr_write_catalog(struct GrRegistry registry,
                          const char *previous,
                          GrWriter write,
                          void *user);

/**
 * Gives `write` the whole state of the world, with the game's own `extra` bytes inside. `extra`
 * may be null if its size is 0.
 */
GrResult gr_save(struct GrWorld world,
                 const void *extra,
                 size_t extra_size,
                 GrWriter write,
                 void *user);

/**
 * Gives `write` the `extra` bytes of a save game.
 */
GrResult gr_read_extra(const void *bytes, size_t size, GrWriter write, void *user);

/**
 * Replaces the world's state with a save game's; on an error, nothing changes. Nothing starts
 * again. If the data has been patched since, what cannot go on is ended, and `listener`, which may
 * be null, is told. Those endings make callbacks, so restore the game's own state first.
 */
GrResult gr_restore(struct GrWorld world,
                    const void *bytes,
                    size_t size,
                    GrListener listener,
                    void *user);

/**
 * The symbol for a text; 0 for the empty text, for null, and for what is not UTF-8.
 */
GrSymbol gr_symbol(const char *text);

/**
 * No value.
 */
struct GrValue gr_none(void);

/**
 * A number as a value.
 */
struct GrValue gr_number(double number);

/**
 * True or false as a value.
 */
struct GrValue gr_bool(bool flag);

/**
 * A text as a value.
 */
struct GrValue gr_text(GrSymbol text);

/**
 * An object as a value; 0 gives none.
 */
struct GrValue gr_object(GrObject object);

/**
 * A position as a value.
 */
struct GrValue gr_point(double x, double y, double z);

/**
 * Makes a list of at most 1,024 objects, points, numbers or texts, all of one type. It lasts for as
 * long as the world holds it anywhere, and otherwise until the next gr_tick(). Nothing is to be freed.
 */
GrResult gr_list(struct GrWorld world,
                 const struct GrValue *items,
                 size_t count,
                 struct GrValue *made);

/**
 * Copies the first `room` items of a list to `items`, and gives how many it has in all. Removed
 * objects are left out, and a value that is no list has none. With a `room` of 0, `items` may be null.
 */
GrResult gr_list_items(struct GrWorld world,
                       struct GrValue list,
                       struct GrValue *items,
                       size_t room,
                       size_t *count);

/**
 * Reads a variable of an object or of GR_WORLD. One that only other actors have is none.
 */
GrResult gr_get(struct GrWorld world, GrObject owner, GrSymbol variable, struct GrValue *value);

/**
 * Writes a variable of an object or of GR_WORLD.
 */
GrResult gr_set(struct GrWorld world, GrObject owner, GrSymbol variable, struct GrValue value);

/**
 * Adds to a number of an object or of GR_WORLD. When several agents' code does so in one tick, all
 * of it counts, where with gr_get() and gr_set() only the last would.
 */
GrResult gr_add(struct GrWorld world, GrObject owner, GrSymbol variable, double amount);

/**
 * Reads one variable of `count` objects. It is none where an object lacks it or has been removed.
 */
GrResult gr_get_values(struct GrWorld world,
                       const GrObject *objects,
                       size_t count,
                       GrSymbol variable,
                       struct GrValue *values);

/**
 * As gr_get_values(), with NaN for whatever is no number.
 */
GrResult gr_get_numbers(struct GrWorld world,
                        const GrObject *objects,
                        size_t count,
                        GrSymbol variable,
                        double *values);

/**
 * Writes one variable of `count` objects, as so many calls of gr_set() would. It goes on past one
 * that fails, and gives the first such error, whose message has the position.
 */
GrResult gr_set_values(struct GrWorld world,
                       const GrObject *objects,
                       size_t count,
                       GrSymbol variable,
                       const struct GrValue *values);

/**
 * As gr_set_values(), for numbers.
 */
GrResult gr_set_numbers(struct GrWorld world,
                        const GrObject *objects,
                        size_t count,
                        GrSymbol variable,
                        const double *values);

/**
 * Checks the project against the registry, and makes an empty world whose clock reads 0. The
 * message of GR_BAD_DATA has every error.
 */
GrResult gr_world_load(struct GrProject project,
                       struct GrRegistry registry,
                       const struct GrHost *host,
                       struct GrWorld *world);

/**
 * As gr_world_load(), for a game that has `stack_bytes` of stack free where it calls the world;
 * 16 KB of those are left for its callbacks. Below 1 MB, data that needs more is GR_BAD_DATA. With
 * 0 nothing is declared or refused, and deep trees think on a stack that the library allocates.
 */
GrResult gr_world_load_for_stack(struct GrProject project,
                                 struct GrRegistry registry,
                                 const struct GrHost *host,
                                 size_t stack_bytes,
                                 struct GrWorld *world);

/**
 * For a language whose runtime checks the bounds of its stack. Even with a declared stack, the
 * library moves to one of its own to explain a very deep tree or expression. After this call it
 * makes no callback there: each counts as failed, and one GR_CODE_ERROR with the agent 0 says so.
 */
GrResult gr_require_thread_stack(struct GrWorld world);

/**
 * Goes on with edited files, between two ticks; on an error, nothing changes. An active node that
 * is gone, or would now start with other inputs, is interrupted, and `listener`, which may be
 * null, is told. All else goes on by its new rules. The message of GR_BAD_DATA has every error.
 */
GrResult gr_reload(struct GrWorld world, struct GrProject project, GrListener listener, void *user);

/**
 * Frees a world, hangs up on its editor, finishes its recording, and waits until its threads have
 * ended. Its behaviors do not end, and no callback is made.
 */
GrResult gr_world_destroy(struct GrWorld world);

/**
 * Moves the clock forward to `now`; it never goes back. Do this first in a frame, so that the
 * frame's events are not dated too early.
 */
GrResult gr_set_clock(struct GrWorld world, uint64_t now);

/**
 * Lets `ring`, `grid` and `towards` take objects as well as points. The callback gets the host's `user`.
 */
GrResult gr_set_point_of(struct GrWorld world,
                         GrPointOf point_of);

/**
 * Lets the editor and recordings call objects by the game's names. The callback gets the host's `user`.
 */
GrResult gr_set_name_of(struct GrWorld world,
                        GrNameOf name_of);

/**
 * Gives what the clock reads.
 */
GrResult gr_get_clock(struct GrWorld world, uint64_t *now);

/**
 * Lets every agent think, and tells `listener`, which may be null, what has happened.
 */
GrResult gr_tick(struct GrWorld world, GrListener listener, void *user);

/**
 * Lets gr_spell() give back a text that is not in the data.
 */
GrResult gr_learn(struct GrWorld world, const char *text);

/**
 * Gives the text of a symbol, which lasts until this thread calls this again.
 */
GrResult gr_spell(struct GrWorld world, GrSymbol symbol, const char **text);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GREENROOM_H */
