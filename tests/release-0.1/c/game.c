/* A small game in C99 on the Greenroom engine. It prints its trace.
 *
 *     game LEVEL FOLDER [MOD...]
 *
 * A level has one order to a line. The first is `level TICK_RATE TICKS SEED`; the others begin with
 * their tick. See night_watch.level, and obey() below.
 */

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "greenroom.h"

#define CLOCK_RATE 1000000 /* microseconds */
#define LAMP_REACH 5.0
#define MOST_THINGS 256
#define MOST_WORDS 32

typedef struct Thing {
    char name[64];
    GrObject object;
    bool is_here;
    double at[3];
    double next[3]; /* Agents see the start of the tick, so moves wait here until it is over. */
} Thing;

typedef struct Town {
    Thing things[MOST_THINGS];
    size_t count;
    uint64_t tick;
} Town;

typedef struct Game {
    Town town;
    GrProject project;
    GrRegistry registry;
    GrHost host;
    GrWorld world;
} Game;

static void die(const char *what, const char *detail) {
    fprintf(stderr, "%s%s\n", what, detail);
    exit(1);
}

static void must(GrResult result) {
    if (result != GR_OK) die("", gr_last_error());
}

/* --- What the engine asks of the game --- */

static Thing *thing_of(Town *town, GrObject object) {
    for (size_t i = 0; i < town->count; i++) {
        if (town->things[i].object == object) return &town->things[i];
    }
    return NULL;
}

static const double *locate(Town *town, const GrValue *place) {
    if (place->type == GR_POINT) return place->point;
    const Thing *thing = thing_of(town, place->object);
    return thing && thing->is_here ? thing->at : NULL;
}

static double distance(void *town, const GrValue *from, const GrValue *to) {
    const double *a = locate(town, from), *b = locate(town, to);
    if (!a || !b) return -1;
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) sum += (b[axis] - a[axis]) * (b[axis] - a[axis]);
    return sqrt(sum);
}

static GrValue is_lit(void *town, const GrCall *call) {
    GrValue lamp = gr_point(0, 0, 0);
    double metres = distance(town, &lamp, &call->inputs[0]);
    return gr_bool(metres >= 0 && metres <= LAMP_REACH);
}

static GrStatus walk_to(void *town, const GrCall *call) {
    GrValue self = gr_object(call->agent);
    double gap = distance(town, &self, &call->inputs[0]);
    if (gap < 0) return GR_FAILURE;
    Thing *walker = thing_of(town, call->agent);
    const double *to = locate(town, &call->inputs[0]), *from = walker->at;
    double stride = fmax(call->inputs[1].number, 0) * call->dt;
    for (int axis = 0; axis < 3; axis++) {
        walker->next[axis] = gap <= stride ? to[axis] : from[axis] + (to[axis] - from[axis]) * stride / gap;
    }
    return gap <= stride ? GR_SUCCESS : GR_RUNNING;
}

static void provide(Game *game) {
    const GrInput walk_inputs[] = {{"target", GR_PLACE, NULL, NULL}, {"speed", GR_NUMBER, "2", "Metres a second."}};
    const GrInput lit_inputs[] = {{"place", GR_PLACE, NULL, NULL}};
    const GrBehavior walk = {.size = sizeof walk, .update = walk_to};
    must(gr_registry_create(&game->registry));
    must(gr_register_behavior(game->registry, "walk_to", "Walks in a straight line.", walk_inputs, 2, &walk, &game->town));
    must(gr_register_query(game->registry, "is_lit", "Whether the lamp reaches it.", lit_inputs, 1, GR_BOOL, is_lit, &game->town));
}

/* A game with a screen would start and stop its animations and sounds here. */
static void trace(void *user, const GrHappening *happening) {
    static const char *const events[] = {"activate", "succeed", "fail", "interrupt", "play", "stop"};
    Town *town = user;
    const char *agent = thing_of(town, happening->agent)->name;
    if (happening->kind == GR_WARNING) fprintf(stderr, "%s: %s\n", agent, happening->text);
    if (happening->kind > GR_STOP) return;
    printf("{\"tick\":%" PRIu64 ",\"agent\":\"%s\",\"event\":\"%s\",\"path\":\"%s\"", town->tick, agent,
           events[happening->kind], happening->path);
    if (happening->asset_kind) printf(",\"asset\":\"%s\"", happening->text);
    puts("}");
}

/* --- Save games. The town travels inside the engine's. --- */

static void write_file(void *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file)) die("cannot write ", path);
}

static void read_town(void *town, const void *bytes, size_t size) {
    if (size != sizeof(Town)) die("the save game is another game's", "");
    memcpy(town, bytes, size);
}

static void restore(Game *game, const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && !fseek(file, 0, SEEK_END) ? ftell(file) : -1;
    void *bytes = size > 0 ? malloc((size_t)size) : NULL;
    if (!bytes || fseek(file, 0, SEEK_SET) || !fread(bytes, (size_t)size, 1, file)) die("cannot read ", path);
    fclose(file);
    must(gr_read_extra(bytes, (size_t)size, read_town, &game->town));
    must(gr_restore(game->world, bytes, (size_t)size, trace, &game->town));
    free(bytes);
}

/* --- The level --- */

static Thing *named(Game *game, const char *name) {
    for (size_t i = 0; i < game->town.count; i++) {
        if (!strcmp(game->town.things[i].name, name)) return &game->town.things[i];
    }
    die("nobody is called ", name);
    return NULL;
}

static GrValue value(Game *game, char *word) {
    char *end;
    double number = strtod(word, &end);
    if (!*end) return gr_number(number);
    if (!strcmp(word, "true") || !strcmp(word, "false")) return gr_bool(*word == 't');
    if (!strcmp(word, "none")) return gr_none();
    if (*word != '\'') return gr_object(named(game, word)->object);
    word[strlen(word) - 1] = 0;
    return gr_text(gr_symbol(word + 1));
}

static void put(Thing *thing, const char *x, const char *y) {
    thing->at[0] = thing->next[0] = atof(x);
    thing->at[1] = thing->next[1] = atof(y);
    thing->at[2] = thing->next[2] = 0;
}

static void obey(Game *game, char **word, size_t count) {
    GrWorld world = game->world;
#define IS(verb, words) (count >= (words) && !strcmp(word[0], verb))
    if (IS("spawn", 5) && game->town.count < MOST_THINGS) { /* NAME ACTOR X Y */
        Thing *thing = &game->town.things[game->town.count++];
        snprintf(thing->name, sizeof thing->name, "%s", word[1]);
        must(gr_spawn(world, word[2], &thing->object));
        thing->is_here = true;
        put(thing, word[3], word[4]);
    } else if (IS("set", 4)) { /* OWNER VARIABLE VALUE */
        GrObject owner = strcmp(word[1], "world") ? named(game, word[1])->object : GR_WORLD;
        must(gr_set(world, owner, gr_symbol(word[2]), value(game, word[3])));
    } else if (IS("send", 4)) { /* EVENT FROM TO */
        must(gr_send(world, gr_symbol(word[1]), named(game, word[2])->object, named(game, word[3])->object));
    } else if (IS("move", 4)) { /* WHO X Y */
        put(named(game, word[1]), word[2], word[3]);
    } else if (IS("remove", 2)) { /* WHO */
        must(gr_remove(world, named(game, word[1])->object));
        named(game, word[1])->is_here = false;
    } else if (IS("stock", 4)) { /* WHO ITEM COUNT */
        must(gr_set_count(world, named(game, word[1])->object, gr_symbol(word[2]), strtoull(word[3], NULL, 10)));
    } else if (IS("append", 4) || IS("insert", 4)) { /* WHO ALIAS SECONDS [NAME VALUE]... */
        GrArgument arguments[MOST_WORDS / 2];
        size_t given = 0;
        for (size_t i = 4; i + 1 < count; i += 2) {
            arguments[given++] = (GrArgument){gr_symbol(word[i]), value(game, word[i + 1])};
        }
        must((IS("append", 4) ? gr_append_job : gr_insert_job)(
            world, named(game, word[1])->object, gr_symbol(word[2]), given ? arguments : NULL, given, atof(word[3])));
    } else if (IS("delete", 2)) { /* WHO [ALIAS] */
        must(gr_delete_jobs(world, named(game, word[1])->object, count > 2 ? gr_symbol(word[2]) : 0));
    } else if (IS("save", 2)) { /* FILE */
        must(gr_save(world, &game->town, sizeof game->town, write_file, word[1]));
    } else if (IS("restore", 2)) { /* FILE */
        restore(game, word[1]);
    } else {
        die("cannot obey ", count ? word[0] : "an empty order");
    }
#undef IS
}

/* Plays the frames before `tick`, and sets the clock for that one. */
static void play_until(Game *game, uint64_t tick, uint64_t tick_rate) {
    Town *town = &game->town;
    while (town->tick < tick) {
        must(gr_tick(game->world, trace, town));
        for (size_t i = 0; i < town->count; i++) memcpy(town->things[i].at, town->things[i].next, sizeof(double[3]));
        town->tick++;
        must(gr_set_clock(game->world, town->tick * CLOCK_RATE / tick_rate));
    }
}

int main(int argc, char **argv) {
    static Game game;
    if (argc < 3) die("usage: game LEVEL FOLDER [MOD...]", "");
    FILE *level = fopen(argv[1], "r");
    uint64_t tick_rate, ticks, seed;
    if (!level || fscanf(level, "level %" SCNu64 " %" SCNu64 " %" SCNu64, &tick_rate, &ticks, &seed) != 3 || !tick_rate) {
        die("cannot read the level ", argv[1]);
    }

    must(gr_project_create(&game.project));
    for (int i = 2; i < argc; i++) must(gr_project_add_folder(game.project, argv[i]));
    provide(&game);
    game.host = (GrHost){.size = sizeof game.host, .clock_rate = CLOCK_RATE, .seed = seed, .user = &game.town, .distance = distance};
    must(gr_world_load(game.project, game.registry, &game.host, &game.world));

    char line[1024], *words[MOST_WORDS];
    while (fgets(line, sizeof line, level)) {
        size_t count = 0;
        for (char *word = strtok(line, " \r\n"); word && count < MOST_WORDS; word = strtok(NULL, " \r\n")) words[count++] = word;
        if (count == 0) continue;
        play_until(&game, strtoull(words[0], NULL, 10), tick_rate);
        obey(&game, words + 1, count - 1);
    }
    play_until(&game, ticks, tick_rate);

    fclose(level);
    must(gr_world_destroy(game.world));
    must(gr_registry_destroy(game.registry));
    must(gr_project_destroy(game.project));
    return 0;
}
