/* Matching against the edits that made one function from another, and the format against itself. */
#include "profile/match.h"
#include "profile/portable.h"
#include "testsuite/unit/support/testing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LANDMARKS = 200 };

/* A branch is made from its seed alone, and its first count names it. With few `kinds`, many look
   the same. */
static void add_branch(struct trained *function, int seed, int kinds, const char *local)
{
    int look = seed % kinds;
    trained_add_landmark(function, LANDMARK_IF, format_text(".f%d == $%s", look, local));
    *trained_add_way(function) = (struct way){.does = 1 + look, .count = seed + 1};
    *trained_add_way(function) = (struct way){.next = 1 + look, .count = 1e6 * (seed % 2) + 1};
}

static double name_of(const struct trained *function, int landmark)
{
    return landmark_ways(function, &function->landmarks.items[landmark])->count;
}

/* Drops and adds a tenth each, renames a variable, and moves the first part to the end. Returns how
   many it kept. */
static int edit(struct trained *now, int count, int kinds, bool moves)
{
    int kept = 0, cut = moves ? random_below(count) : 0;
    for (int i = 0; i < count; i++) {
        if (random_below(10) == 0)
            add_branch(now, MOST_LANDMARKS + i, 4 * MOST_LANDMARKS, "renamed");
        if (random_below(10) != 0) {
            add_branch(now, (i + cut) % count, kinds, "renamed");
            kept++;
        }
    }
    return kept;
}

static void distinct_branches_are_all_found(void **state)
{
    (void)state;
    FOR_SEEDS (300) {
        struct trained then = {0}, now = {0};
        struct match match;
        int count = 1 + random_below(MOST_LANDMARKS);
        for (int i = 0; i < count; i++)
            add_branch(&then, i, MOST_LANDMARKS, "old");
        int kept = edit(&now, count, MOST_LANDMARKS, true);
        match_find(&match, &now, &then);
        assert_holds(match.paired == kept);
        for (int i = 0; i < now.landmarks.count; i++)
            assert_holds(match.landmark[i] == -1 ||
                         name_of(&now, i) == name_of(&then, match.landmark[i]));
        match_free(&match);
        trained_free(&now);
        trained_free(&then);
    }
}

static void one_of_two_twins_is_doubtful(void **state)
{
    struct trained then = {0}, now = {0};
    struct match match;
    (void)state;
    add_branch(&then, 0, 1, "x");
    add_branch(&then, 1, 1, "x");
    add_branch(&now, 1, 1, "x");
    match_find(&match, &now, &then);
    assert_int_equal(match.paired, 0);
    match_free(&match);
    match_find(&match, &then, &now);
    assert_int_equal(match.paired, 0);
    match_free(&match);
    trained_free(&now);
    trained_free(&then);
}

static void a_test_whose_meaning_was_reversed_is_dropped(void **state)
{
    struct trained then = {0}, now = {0};
    struct match match;
    (void)state;
    add_branch(&then, 0, 1, "x");
    add_branch(&now, 0, 1, "x");
    now.ways.items[0] = then.ways.items[1];
    now.ways.items[1] = then.ways.items[0];
    match_find(&match, &now, &then);
    assert_int_equal(match.paired, 0);
    match_free(&match);
    trained_free(&now);
    trained_free(&then);
}

static void bisection_agrees_with_a_scan(void **state)
{
    static struct portable profile;
    (void)state;
    FOR_SEEDS (100) {
        enum { NAMES = 60 };
        bool present[NAMES];
        char *text;
        size_t size, at;
        FILE *out = open_memstream(&text, &size);
        for (int name = 0; name < NAMES; name++) {
            struct trained function = {format_text("f%02d", name), format_text("a.c"),
                                       .entries = name + 1};
            for (int i = random_below(3) ? 0 : random_below(30); i > 0; i--)
                add_branch(&function, i, MOST_LANDMARKS, "function");
            if ((present[name] = random_below(100) < random_seed))
                portable_write_function(out, &function);
            trained_free(&function);
        }
        assert_int_equal(fclose(out), 0);
        portable_wrap(&profile, "text", text);
        for (int name = 0, next = 0; name < NAMES; name++) {
            char *symbol = format_text("f%02d", name);
            struct record_key key = {RECORD_FUNCTION, {symbol, "", ""}};
            struct trained found = {0};
            while (next < NAMES && (next < name || !present[next]))
                next++;
            assert_holds(!portable_seek(&profile, &key, &at));
            assert_holds((at == profile.end) == (next == NAMES));
            assert_holds(next == NAMES || (!portable_read(&profile, &at, &key, &found) &&
                                           found.entries == next + 1));
            trained_free(&found);
            free(symbol);
        }
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distinct_branches_are_all_found),
        cmocka_unit_test(one_of_two_twins_is_doubtful),
        cmocka_unit_test(a_test_whose_meaning_was_reversed_is_dropped),
        cmocka_unit_test(bisection_agrees_with_a_scan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
