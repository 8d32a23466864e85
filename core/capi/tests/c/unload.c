/* Loads the library, runs a crowd on its threads, and unloads it, again and again. Each round is on
 * a thread that ends only afterwards, when whatever the library left on it would be run. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "greenroom.h"

#define CALL(name, ...) (__extension__(__typeof__(name) *) dlsym(library, #name))(__VA_ARGS__)

static pthread_key_t key;
static pthread_t game_thread;
static int threads_seen, threads_ended;

static void must(int holds, const char *what) {
    if (!holds) puts(what), exit(1);
}

static void note_end(void *unused) {
    (void)unused;
    __sync_fetch_and_add(&threads_ended, 1);
}

/* Marks each of the library's threads on which it is called. */
static double distance(void *user, const GrValue *from, const GrValue *to) {
    (void)user, (void)from, (void)to;
    if (!pthread_equal(pthread_self(), game_thread) && !pthread_getspecific(key)) {
        pthread_setspecific(key, &key);
        __sync_fetch_and_add(&threads_seen, 1);
    }
    return 0;
}

static void *play(void *path) {
    const char *manifest = "Project(format: 1)";
    const char *actor = "Actor(run: Behavior(while: [\"distance(self, self) < 1\"]))";
    GrHost host = {.size = sizeof host, .clock_rate = 10, .threads = 4, .distance = distance};
    GrProject project;
    GrRegistry registry;
    GrWorld world;
    GrObject agent;
    int seen_before = threads_seen;
    void *library = dlopen(path, RTLD_NOW);
    must(library != NULL, "the library did not load");
    game_thread = pthread_self();

    CALL(gr_project_create, &project);
    CALL(gr_project_add_file, project, "greenroom.ron", manifest, strlen(manifest));
    CALL(gr_project_add_file, project, "a.actor", actor, strlen(actor));
    CALL(gr_registry_create, &registry);
    must(CALL(gr_world_load, project, registry, &host, &world) == GR_OK, "the world did not load");
    for (int count = 0; count < 1000; count++) CALL(gr_spawn, world, "a", &agent);
    while (__sync_fetch_and_add(&threads_seen, 0) == seen_before) CALL(gr_tick, world, NULL, NULL);
    if (seen_before % 2) must(CALL(gr_spawn, world, "nobody", &agent) != GR_OK, "no error");
    CALL(gr_world_destroy, world);
    must(__sync_fetch_and_add(&threads_ended, 0) == threads_seen, "a thread outlived its world");
    CALL(gr_registry_destroy, registry);
    CALL(gr_project_destroy, project);
    dlclose(library);
    return NULL;
}

int main(int count, char **arguments) {
    pthread_t thread;
    pthread_key_create(&key, note_end);
    for (int round = 0; round < 20 && count == 2; round++) {
        must(!pthread_create(&thread, NULL, play, arguments[1]), "no thread");
        pthread_join(thread, NULL);
    }
    printf("%s\n", threads_ended >= 20 ? "all ended" : "too few threads");
    return 0;
}
