/* A game that announces its changes is not asked in between. */

#include "check.h"

static int questions;
static double height;

static GrValue sun(void *user, const GrCall *call) { return (void)user, (void)call, questions++, gr_number(height); }

static int questions_in_a_tick(GrWorld world) {
    questions = 0;
    OK(gr_tick(world, hear, NULL));
    return questions;
}

int main(void) {
    const GrDeclaration asks = {.size = sizeof asks, .name = "sun", .returns = GR_NUMBER};
    GrRegistry registry = new_registry();
    OK(gr_declare_announced_query(registry, &asks, sun, NULL));
    OK(gr_announce_places(registry));
    GrWorld world = load(RON(Actor(run: Behavior(name: "up", while: ["sun() > distance(self, point(0, 0))"]))), registry, 1);
    GrObject imp = spawn(world);
    spawn(world);
    for (int tick = 0; tick < 3; tick++) questions_in_a_tick(world);
    CHECK(questions_in_a_tick(world) == 0);

    OK(gr_places_changed(world, imp));
    CHECK(questions_in_a_tick(world) == 1);
    HEARD("");
    height = 2;
    OK(gr_answer_changed(world, gr_symbol("sun"), 0));
    questions_in_a_tick(world);
    HEARD("start up; start up; ");
    OK(gr_remove(world, imp));
    CHECK(gr_places_changed(world, imp) == GR_STALE);
    puts("all held");
}
