#include "tool/pass_sums.h"

#include "predict/texts.h"
#include "profile/graph.h"
#include "tool/json_output.h"
#include "tool/members.h"
#include "tool/order.h"

#include <stdlib.h>
#include <string.h>

void pass_sums_add(struct pass_sums *sums, const json_t *record)
{
    int name = text_number(member_text(record, "pass"));
    int *place = index_map_at(&sums->places, (uint64_t)name + 1);
    if (*place == NONE) {
        *place = sums->all.count;
        /* Early reports did not say, but listed their passes in order. */
        int order = json_object_get(record, "order") ? member_int(record, "order") : *place;
        *ARRAY_ADD(sums->all) =
            (struct pass_sum){.name = name, .order = order, .faults = json_object()};
    }
    struct pass_sum *pass = &sums->all.items[*place];
    const char *fault;
    json_t *count;
    json_object_foreach (json_object_get(record, "found"), fault, count) {
        pass->found += json_number_value(count);
        json_object_set_new(
            pass->faults, fault,
            json_whole(member_number(pass->faults, fault) + json_number_value(count)));
    }
    pass->repaired += member_number(record, "repaired");
    pass->weight += member_number(record, "weight");
    pass->size += member_number(record, "size");
    pass->time += member_number(record, "time");
    sums->has_costs |= json_object_get(record, "size") != NULL;
}

static int by_harm(const void *left, const void *right)
{
    const struct pass_sum *a = left, *b = right;
    int order = ORDER(b->weight, a->weight);
    order = order ? order : ORDER(b->found, a->found);
    return order ? order : strcmp(text_of(a->name), text_of(b->name));
}

void pass_sums_rank(struct pass_sums *sums)
{
    if (sums->all.count)
        qsort(sums->all.items, sums->all.count, sizeof *sums->all.items, by_harm);
    index_map_free(&sums->places);
}

void pass_sums_free(struct pass_sums *sums)
{
    for (int i = 0; i < sums->all.count; i++)
        json_decref(sums->all.items[i].faults);
    free(sums->all.items);
}
