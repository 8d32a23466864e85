// Uses the header from C++: what is refused, and what calls from a think do.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

#include "greenroom.h"

#define CHECK(holds) \
    if (!(holds)) std::printf("line %d: %s; last error: %s\n", __LINE__, #holds, gr_last_error()), std::exit(1)
#define OK(call) CHECK((call) == GR_OK)
#define FAILS(call, code, words) CHECK((call) == (code) && std::strstr(gr_last_error(), words))

static const GrSymbol N = gr_symbol("n");

static double nearby(void *, const GrValue *, const GrValue *) { return 1; }
static void append(void *text, const void *bytes, size_t size) {
    static_cast<std::string *>(text)->append(static_cast<const char *>(bytes), size);
}
static void note(void *log, const GrHappening *it) {
    *static_cast<std::string *>(log) += std::to_string(it->kind) + " " + it->path + " " + it->text + ";";
}

static double number(GrWorld world, GrObject owner) {
    GrValue value;
    OK(gr_get(world, owner, N, &value));
    return value.number;
}

static GrObject spawn(GrWorld world) {
    GrObject object;
    OK(gr_spawn(world, "imp", &object));
    return object;
}

// A world of imps that run `act` whenever `may()`.
struct Fixture {
    GrProject project;
    GrRegistry registry;
    GrHost host{};
    GrBehavior act{};
    GrQuery may = [](void *, const GrCall *) { return gr_bool(true); };

    Fixture() {
        OK(gr_project_create(&project));
        OK(gr_registry_create(&registry));
        add("greenroom.ron", R"(Project(format: 1, vars: {"n": 0}))");
        add("imp.actor", R"x(Actor(vars: {"n": 0}, run: Behavior(name: "caper", when: ["may()"],
            on_update: [Add("world.n", "how_many('imp', true, 5)")], run: Code(name: "act")), tags: ["imp"]))x");
        host.size = sizeof host, host.clock_rate = 10, host.distance = nearby;
        act.size = sizeof act;
        act.update = [](void *, const GrCall *) -> GrStatus { return GR_RUNNING; };
    }
    ~Fixture() { gr_project_destroy(project), gr_registry_destroy(registry); }

    void add(const char *path, const char *text) { OK(gr_project_add_file(project, path, text, std::strlen(text))); }
    GrWorld load(void *user = nullptr) {
        OK(gr_register_behavior(registry, "act", nullptr, nullptr, 0, &act, user));
        OK(gr_register_query(registry, "may", "Whether it may.", nullptr, 0, GR_BOOL, may, user));
        GrWorld world;
        OK(gr_world_load(project, registry, &host, &world));
        return world;
    }
};

static void null_pointers_and_nonsense() {
    Fixture f;
    GrWorld world = f.load(), other;
    GrObject imp = spawn(world);
    const GrInput nameless = {nullptr, GR_NUMBER, nullptr, nullptr};
    const GrResult results[] = {
        gr_project_create(nullptr), gr_project_add_folder(f.project, nullptr),
        gr_project_add_file(f.project, nullptr, "", 0), gr_project_add_file(f.project, "a.actor", nullptr, 1),
        gr_registry_create(nullptr), gr_register_behavior(f.registry, nullptr, "", nullptr, 0, &f.act, nullptr),
        gr_register_behavior(f.registry, "a", "", nullptr, 1, &f.act, nullptr),
        gr_register_behavior(f.registry, "a", "", &nameless, 1, &f.act, nullptr),
        gr_register_behavior(f.registry, "a", "", nullptr, 0, nullptr, nullptr),
        gr_register_query(f.registry, "q", "", nullptr, 0, GR_BOOL, nullptr, nullptr),
        gr_require_actor(f.registry, nullptr), gr_require_variable(f.registry, nullptr, GR_BOOL),
        gr_write_catalog(f.registry, nullptr, nullptr, nullptr),
        gr_world_load(f.project, f.registry, nullptr, &other), gr_world_load(f.project, f.registry, &f.host, nullptr),
        gr_get_clock(world, nullptr), gr_learn(world, nullptr), gr_spell(world, N, nullptr), gr_random(world, 0, nullptr),
        gr_spawn(world, nullptr, &imp), gr_spawn(world, "imp", nullptr), gr_get(world, imp, N, nullptr),
        gr_append_job(world, imp, N, nullptr, 1, -1), gr_insert_job(world, imp, N, nullptr, 1, -1),
        gr_get_count(world, imp, N, nullptr), gr_save(world, nullptr, 1, append, nullptr),
        gr_save(world, nullptr, 0, nullptr, nullptr), gr_read_extra(nullptr, 1, append, nullptr),
        gr_restore(world, nullptr, 1, nullptr, nullptr),
    };
    for (GrResult result : results) CHECK(result == GR_BAD_ARGUMENT);
    CHECK(gr_symbol(nullptr) == 0);

    GrValue odd = gr_none();
    odd.type = 99;
    FAILS(gr_set(world, imp, N, odd), GR_BAD_ARGUMENT, "type 99");
    FAILS(gr_set(world, imp, N, gr_bool(true)), GR_REFUSED, "another type");
    FAILS(gr_set(world, imp, gr_symbol("m"), gr_number(1)), GR_REFUSED, "no such variable");
    FAILS(gr_spawn(world, "elf", &imp), GR_REFUSED, "no actor `elf`");
    FAILS(gr_spawn(world, "\xff", &imp), GR_BAD_ARGUMENT, "not UTF-8");
    FAILS(gr_project_add_folder(f.project, "no/such/folder"), GR_BAD_DATA, "no/such/folder");
    f.host.distance = nullptr;
    FAILS(gr_world_load(f.project, f.registry, &f.host, &other), GR_BAD_ARGUMENT, "`host->distance` is null");
    f.host.size = 0;
    FAILS(gr_world_load(f.project, f.registry, &f.host, &other), GR_BAD_ARGUMENT, "`host->size` is 0");
    OK(gr_world_destroy(world));
}

static void stale_handles() {
    Fixture f;
    GrWorld world = f.load();
    GrObject first = spawn(world);
    OK(gr_remove(world, first));
    OK(gr_tick(world, nullptr, nullptr));
    GrObject second = spawn(world);
    for (GrObject stale : {first, GrObject(0), second + (GrObject(1) << 32), ~GrObject(0)}) {
        FAILS(gr_set(world, stale, N, gr_number(1)), GR_STALE, "removed");
        FAILS(gr_send(world, N, second, stale), GR_STALE, "removed");
        FAILS(gr_remove(world, stale), GR_STALE, "removed");
    }
    OK(gr_world_destroy(world));
    for (GrWorld stale : {world, GrWorld{0}, GrWorld{f.project.id}}) {
        FAILS(gr_tick(stale, nullptr, nullptr), GR_STALE, "the world has been destroyed");
        FAILS(gr_world_destroy(stale), GR_STALE, "the world has been destroyed");
    }

    f.act.update = [](void *, const GrCall *call) -> GrStatus { return gr_world_destroy(call->world); };
    world = f.load();
    spawn(world);
    OK(gr_tick(world, nullptr, nullptr));
    FAILS(gr_tick(world, nullptr, nullptr), GR_STALE, "destroyed");
}

static void disagreements_and_catalogs() {
    Fixture f;
    OK(gr_world_destroy(f.load()));
    std::string catalog;
    OK(gr_write_catalog(f.registry, R"(Catalog(behaviors: [Code(name: "act", stand_in: Idle)]))", append, &catalog));
    CHECK(catalog.find("Whether it may.") != std::string::npos && catalog.find("stand_in: Idle") != std::string::npos);

    GrWorld world;
    OK(gr_require_variable(f.registry, "world.n", GR_BOOL));
    OK(gr_require_actor(f.registry, "elf"));
    FAILS(gr_world_load(f.project, f.registry, &f.host, &world), GR_BAD_DATA, "`n` as Bool but the data has it as Number");
    CHECK(std::strstr(gr_last_error(), "actor `elf`"));
    f.add("mod/imp.actor", "Actor(rnu: Idle)");
    FAILS(gr_world_load(f.project, f.registry, &f.host, &world), GR_BAD_DATA, "mod/imp.actor:1:7: error");
}

static void calls_from_a_think() {
    Fixture f;
    f.may = [](void *, const GrCall *call) {
        FAILS(gr_set(call->world, call->agent, N, gr_number(1)), GR_BUSY, "may change nothing");
        return gr_bool(number(call->world, call->agent) == 0);
    };
    f.act.update = [](void *user, const GrCall *call) -> GrStatus {
        GrObject victim = *static_cast<GrObject *>(user), nobody;
        if (call->agent == victim) {
            CHECK(number(call->world, victim) == 0);
            return GR_RUNNING;
        }
        OK(gr_set(call->world, call->agent, N, gr_number(7)));
        OK(gr_set(call->world, victim, N, gr_number(8)));
        OK(gr_set(call->world, GR_WORLD, N, gr_bool(true)));
        OK(gr_set_count(call->world, call->agent, N, 3));
        OK(gr_remove(call->world, victim));
        CHECK(number(call->world, call->agent) == 7 && number(call->world, victim) == 0);
        FAILS(gr_tick(call->world, nullptr, nullptr), GR_BUSY, "middle of another call");
        FAILS(gr_spawn(call->world, "imp", &nobody), GR_BUSY, "middle of another call");
        double draw = -1;
        const char *text;
        OK(gr_random(call->world, 0, &draw));
        OK(gr_spell(call->world, gr_symbol("learnt"), &text));
        CHECK(draw >= 0 && draw < 1 && !std::strcmp(text, "learnt"));
        return GR_SUCCESS;
    };
    GrObject victim;
    GrWorld world = f.load(&victim);
    GrObject imp = spawn(world);
    victim = spawn(world);
    OK(gr_learn(world, "learnt"));
    std::string log;
    OK(gr_tick(world, note, &log));
    CHECK(log == "0 caper ;1 caper ;0 caper ;6  the variable was not written: the value is of another type;");
    uint64_t count;
    OK(gr_get_count(world, imp, N, &count));
    CHECK(count == 3);
    FAILS(gr_remove(world, victim), GR_STALE, "removed");
    OK(gr_world_destroy(world));
}

static void saves() {
    Fixture f;
    f.act.start = [](void *log, const GrCall *) { append(log, "start;", 6); };
    f.act.update = [](void *log, const GrCall *call) -> GrStatus {
        call->memory[3] = gr_number(call->memory[3].number + 1);
        *static_cast<std::string *>(log) += std::to_string(int(call->memory[3].number)) + ";";
        return GR_RUNNING;
    };
    f.act.end = [](void *log, const GrCall *, GrKind ending) { append(log, "cut;", ending == GR_INTERRUPTED ? 4 : 0); };
    f.act.save = [](void *, GrObject, uint64_t, const void **bytes) -> size_t { return *bytes = "mine;", 5; };
    f.act.restore = [](void *log, GrObject, uint64_t, const void *bytes, size_t size) { append(log, bytes, size); };
    std::string log, save, extra;
    GrWorld first = f.load(&log), second = f.load(&log);
    spawn(first);
    OK(gr_set_clock(first, 42));
    OK(gr_tick(first, nullptr, nullptr));
    OK(gr_save(first, "abc", 3, append, &save));
    OK(gr_read_extra(save.data(), save.size(), append, &extra));
    FAILS(gr_restore(second, save.data(), save.size() - 1, nullptr, nullptr), GR_BAD_SAVE, "cut short");
    FAILS(gr_restore(second, "a letter home", 13, nullptr, nullptr), GR_BAD_SAVE, "not a Greenroom save game");
    OK(gr_restore(second, save.data(), save.size(), note, &log));
    OK(gr_tick(second, note, &log));
    uint64_t now;
    OK(gr_get_clock(second, &now));
    CHECK(extra == "abc" && now == 42 && log == "start;1;mine;2;");

    f.add("imp.actor", "Actor(run: Idle)");
    GrWorld patched = f.load(&log);
    log.clear();
    OK(gr_restore(patched, save.data(), save.size(), note, &log));
    CHECK(log == "mine;cut;3 caper ;");
    for (GrWorld world : {first, second, patched}) OK(gr_world_destroy(world));
}

static void threads_and_neighbours() {
    auto play = [](uint32_t threads) {
        Fixture f;
        GrObject neighbour;
        f.host.threads = threads, f.host.user = &neighbour;
        f.host.objects_near = [](void *user, GrObject, double, GrVisit visit, void *visitor) {
            visit(visitor, *static_cast<GrObject *>(user));
            visit(visitor, 12345);
        };
        f.act.update = [](void *, const GrCall *call) -> GrStatus {
            return gr_set(call->world, call->agent, N, gr_number(number(call->world, call->agent) + 1));
        };
        GrWorld world = f.load();
        for (int i = 0; i < 300; i++) neighbour = spawn(world);
        for (int i = 0; i < 20; i++) OK(gr_tick(world, nullptr, nullptr));
        CHECK(number(world, neighbour) == 20 && number(world, GR_WORLD) == 20 * 300);
        OK(gr_world_destroy(world));
    };
    std::vector<std::thread> players;
    for (uint32_t threads : {0, 1, 2, 3}) players.emplace_back(play, threads);
    for (std::thread &player : players) player.join();
}

int main() {
    null_pointers_and_nonsense();
    stale_handles();
    disagreements_and_catalogs();
    calls_from_a_think();
    saves();
    threads_and_neighbours();
    std::puts("all held");
}
