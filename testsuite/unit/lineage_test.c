/* Edits a model in which blocks really hold their statements, and compares lineage with it. */
#include "profile/lineage.h"
#include "testsuite/unit/support/sketch.h"
#include "testsuite/unit/support/testing.h"

#include <string.h>

enum { OLD_BLOCKS = 6, SLOTS = 12, EDITS = 30, MAX_CODE = 64 };

/* A slot's identity is its index plus one, so identities are reused as addresses are. */
struct model {
    struct slot {
        bool live;
        /* A letter for the first statement of each old block: A for block 0. */
        char code[MAX_CODE];
        int branch;
    } slots[SLOTS];
    struct fate fates[OLD_BLOCKS];
    struct edit edits[EDITS];
    int edit_count;
};

static void apply(struct model *model, enum edit_kind kind, struct slot *block, struct slot *other)
{
    for (const char *statement = block->code; *statement; statement++) {
        model->fates[*statement - 'A'].copied |= kind == EDIT_COPY;
        model->fates[*statement - 'A'].bypassed |= kind == EDIT_BYPASS;
    }
    if (kind == EDIT_COPY) {
        *other = *block;
        if (block->branch != NONE)
            model->fates[block->branch].copied = true;
    } else if (kind == EDIT_SPLIT) {
        *other = (struct slot){true, "", block->branch};
        block->branch = NONE;
    } else if (kind == EDIT_MERGE) {
        memcpy(strchr(block->code, 0), other->code, strlen(other->code) + 1);
        block->branch = other->branch;
        other->live = false;
    } else {
        block->live = false;
    }
}

static void try_random_edit(struct model *model)
{
    int b = random_below(SLOTS), o = random_below(SLOTS);
    struct slot *block = &model->slots[b], *other = &model->slots[o];
    if (!block->live) {
        /* The compiler makes empty blocks without telling. */
        *block = (struct slot){true, "", NONE};
        return;
    }
    enum edit_kind kind = b == o            ? (random_below(2) ? EDIT_DELETE : EDIT_BYPASS)
                          : other->live     ? EDIT_MERGE
                          : random_below(3) ? EDIT_COPY
                                            : EDIT_SPLIT;
    if (kind == EDIT_MERGE && strlen(block->code) + strlen(other->code) >= MAX_CODE)
        return;
    apply(model, kind, block, other);
    model->edits[model->edit_count++] = (struct edit){kind, b + 1, b == o ? 0 : o + 1};
}

static void assert_descent(const struct lineage *lineage, int b, const struct slot *slot)
{
    const char *statement = slot->code;
    assert_holds(lineage->descents[b].piece_count == (int)strlen(slot->code));
    FOR_PIECES (p, lineage, b) {
        assert_holds(lineage->pieces.items[p].origin == *statement++ - 'A');
        assert_holds(lineage->pieces.items[p].block == b);
    }
    assert_holds(lineage->descents[b].tail == slot->branch);
}

static void lineage_follows_random_edits(void **state)
{
    (void)state;
    FOR_SEEDS (3000) {
        struct model model = {0};
        struct graph before = {0}, after = {0};
        for (int b = 0; b < OLD_BLOCKS; b++)
            model.slots[sketch_add_block(&before)] = (struct slot){true, {(char)('A' + b)}, b};
        for (int i = random_below(EDITS); i > 0; i--)
            try_random_edit(&model);
        /* Backwards, so that no block keeps its number but by chance. */
        for (int s = SLOTS - 1; s >= 0; s--)
            if (model.slots[s].live)
                *ARRAY_ADD(after.blocks) = (struct block){.identity = s + 1};

        struct lineage lineage;
        lineage_trace(&lineage, &before, &after, model.edits, model.edit_count);
        FOR_BLOCKS (b, &after)
            assert_descent(&lineage, b, &model.slots[after.blocks.items[b].identity - 1]);
        for (int b = 0; b < OLD_BLOCKS; b++) {
            assert_holds(lineage.fates[b].copied == model.fates[b].copied);
            assert_holds(lineage.fates[b].bypassed == model.fates[b].bypassed);
        }
        lineage_free(&lineage);
        graph_free(&before);
        graph_free(&after);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(lineage_follows_random_edits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
