/* Lists, messages with fields and outputs, from C. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "greenroom.h"

#define OK(call) \
    if ((call) != GR_OK) printf("line %d: %s\n", __LINE__, gr_last_error()), exit(1)

static double distance(void *user, const GrValue *from, const GrValue *to) {
    (void)user, (void)from, (void)to;
    return 1;
}

static GrValue point_of(void *user, GrObject object) {
    (void)user, (void)object;
    return gr_point(10, 0, 0);
}

static GrStatus reverse(void *user, const GrCall *call) {
    GrValue items[2], reversed[2], list;
    size_t count;
    (void)user;
    OK(gr_list_items(call->world, call->inputs[0], items, 2, &count));
    reversed[0] = items[1], reversed[1] = items[0];
    OK(gr_list(call->world, reversed, count, &list));
    OK(gr_set_output(call->world, 0, list));
    return GR_SUCCESS;
}

static const char *MANIFEST = "Project(format: 1)";
static const char *IMP =
    "Actor(vars: {\"xs\": \"[Number]\", \"p\": \"point(0, 0)\"}, run: Behavior(takes: Take(event: \"order\"),"
    " on_activate: [Set(\"self.p\", \"ring(self, 2, 1)[0]\")],"
    " run: Code(name: \"reverse\", with: {\"list\": \"message.list\"}, into: {\"list\": \"self.xs\"})))";

int main(void) {
    GrProject project;
    GrRegistry registry;
    GrWorld world;
    GrObject imp;
    GrHost host = {.size = sizeof host, .clock_rate = 10, .distance = distance};
    GrBehavior behavior = {.size = sizeof behavior, .update = reverse};
    GrInput list = {.name = "list", .type = GR_NUMBER_LIST};
    GrValue items[2], value;
    GrArgument field;
    size_t count;

    OK(gr_project_create(&project));
    OK(gr_project_add_file(project, "greenroom.ron", MANIFEST, strlen(MANIFEST)));
    OK(gr_project_add_file(project, "imp.actor", IMP, strlen(IMP)));
    OK(gr_registry_create(&registry));
    OK(gr_register_event(registry, "order", NULL, &list, 1));
    OK(gr_register_behavior_with_outputs(registry, "reverse", NULL, &list, 1, &list, 1, &behavior, NULL));
    OK(gr_world_load(project, registry, &host, &world));
    OK(gr_set_point_of(world, point_of));
    OK(gr_spawn(world, "imp", &imp));

    items[0] = gr_number(1), items[1] = gr_number(2);
    field.name = gr_symbol("list");
    OK(gr_list(world, items, 2, &field.value));
    OK(gr_send_with(world, gr_symbol("order"), imp, imp, &field, 1));
    OK(gr_tick(world, NULL, NULL));

    OK(gr_get(world, imp, gr_symbol("xs"), &value));
    OK(gr_list_items(world, value, items, 2, &count));
    OK(gr_get(world, imp, gr_symbol("p"), &value));
    printf("%d items: %g %g; x is %g\n", (int)count, items[0].number, items[1].number, value.point[0]);
    items[1] = gr_bool(true);
    return gr_list(world, items, 2, &value) != GR_REFUSED;
}
