/* Loads, runs, saves, restores and frees a project, all on a fiber of its own.
 *
 * Arguments: the folder, a mod for it, the fiber's bytes, the declared bytes, and where the fiber
 * lies. It prints the bytes used and whether callbacks stayed on the fiber, or else the refusal. */

#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "greenroom.h"

enum { GUARD = 1 << 16, THREAD = 1 << 20, PAINT = 0xA5 };

static char **arguments;
static unsigned char *fiber;
static size_t fiber_bytes, saved_bytes;
static void *saved;
static int probes, strays, bottoms, is_refused;

static void must(GrResult result) {
    if (result != GR_OK) fprintf(stderr, "%s\n", gr_last_error()), exit(1);
}

static double distance(void *user, const GrValue *from, const GrValue *to) {
    (void)user, (void)from, (void)to;
    return 0;
}

static GrValue probe(void *user, const GrCall *call) {
    unsigned char *here = __builtin_frame_address(0);
    (void)user;
    probes++;
    strays += here < fiber || here >= fiber + fiber_bytes;
    return call->inputs[0];
}

static void listen(void *user, const GrHappening *happening) {
    (void)user;
    if (happening->kind == GR_ACTIVATED && strstr(happening->path, "bottom")) bottoms++;
}

static void keep(void *user, const void *bytes, size_t size) {
    (void)user;
    saved = memcpy(malloc(size), bytes, saved_bytes = size);
}

static void play(void) {
    GrProject project;
    GrRegistry registry;
    GrWorld world, modded;
    GrObject agent, prop;
    GrHost host = {.size = sizeof host, .clock_rate = 10, .distance = distance};
    GrInput input = {.name = "x", .type = GR_NUMBER};
    size_t declared = strtoul(arguments[4], NULL, 10);

    must(gr_project_create(&project));
    must(gr_project_add_folder(project, arguments[1]));
    must(gr_registry_create(&registry));
    must(gr_register_query(registry, "probe", NULL, &input, 1, GR_NUMBER, probe, NULL));
    is_refused = gr_world_load_for_stack(project, registry, &host, declared, &world) == GR_BAD_DATA;
    if (is_refused) {
        fputs(gr_last_error(), stdout);
    } else {
        must(gr_spawn(world, "prop", &prop));
        must(gr_spawn(world, "deep", &agent));
        for (int tick = 0; tick < 600 && !bottoms; tick++) must(gr_tick(world, listen, NULL));
        must(gr_tick(world, listen, NULL));
        must(gr_save(world, NULL, 0, keep, NULL));
        must(gr_remove(world, agent));

        must(gr_project_add_folder(project, arguments[2]));
        must(gr_world_load_for_stack(project, registry, &host, declared, &modded));
        must(gr_restore(modded, saved, saved_bytes, NULL, NULL));
        must(gr_tick(modded, NULL, NULL));
        must(gr_world_destroy(modded));
        must(gr_world_destroy(world));
    }
    must(gr_registry_destroy(registry));
    must(gr_project_destroy(project));
}

static void *enter_fiber(void *unused) {
    ucontext_t thread, inside;
    getcontext(&inside);
    inside.uc_stack.ss_sp = fiber;
    inside.uc_stack.ss_size = fiber_bytes;
    inside.uc_link = &thread;
    makecontext(&inside, play, 0);
    swapcontext(&thread, &inside);
    return unused;
}

int main(int count, char **values) {
    pthread_attr_t attributes;
    pthread_t thread;
    size_t unused = 0;
    if (count != 6) return 2;
    arguments = values;
    fiber_bytes = strtoul(values[3], NULL, 10);

    /* A fiber above its thread's stack looks endless to whoever asks the system, one below full. */
    int is_above = !strcmp(values[5], "above");
    unsigned char *block = mmap(NULL, THREAD + GUARD + fiber_bytes, PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    fiber = block + GUARD + (is_above ? THREAD : 0);
    mprotect(fiber - GUARD, GUARD, PROT_NONE);
    memset(fiber, PAINT, fiber_bytes);
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, is_above ? block : fiber + fiber_bytes, THREAD);
    if (pthread_create(&thread, &attributes, enter_fiber, NULL) || pthread_join(thread, NULL)) return 2;

    if (is_refused) return 0;
    while (fiber[unused] == PAINT) unused++;
    printf("%zu %s", fiber_bytes - unused, strays ? "moved" : "stayed");
    return !(probes && bottoms);
}
