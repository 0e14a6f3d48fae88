#include "passes/hint_log.h"

#include "passes/expectify.h"
#include "passes/options.h"
#include "passes/report.h"
#include "profile/index_map.h"

#include <math.h>
#include <stdlib.h>

/* GCC's own limit for a predictable branch. Above it, a conditional move is a fair choice. */
#define PREDICTABLE 0.02
/* A run contradicts a hint if the rare outcome is this much more frequent than hinted, both as a
   factor in odds and as a difference, and was seen this often. */
#define WRONG_BY_FACTOR 3
#define WRONG_BY 0.05
enum { LEAST_RARE_COUNT = 20 };

#define AS_WORD(name, word) word,
const char *const ending_words[ENDING_COUNT] = {ENDINGS(AS_WORD)};

static ARRAY(struct run {
    uint64_t location;
    double hinted, all, rare;
}) runs;
static struct index_map run_of_place, told;

/* Equal for all copies of a hint, and for every instance of a template. */
static uint64_t place_key(struct position position)
{
    return hash_text(hash_word(position.line, (uint64_t)position.column << 32),
                     position.file ? position.file : "") |
           1;
}

static void warn(uint64_t location, char *text)
{
    if (options.warn & WARN_HINTS)
        host->warn(location, options.warn & WARN_ERROR, text);
    free(text);
}

static char *describe(const struct followed *hint, enum ending ending, const struct pass *pass,
                      double rate)
{
    if (ending == ENDING_DROPPED)
        return format_text("pass '%s' dropped this hint: a branch that goes one way %.6g%% of the "
                           "time and the other %.3g%% became a conditional move or the like",
                           pass->name, 100 - 100 * hint->hinted, 100 * hint->hinted);
    return format_text("pass '%s' %s this hint: its unlikely outcome went from %.3g%% to %.3g%%",
                       pass->name, ending_words[ending], 100 * hint->hinted, 100 * rate);
}

void hint_log_ending(const struct followed *hint, enum ending ending, const struct pass *pass,
                     double rate)
{
    if (hint->planted) {
        expectify_count(ending);
        if (ending > ENDING_SKEWED)
            return;
    } else if (!hint->written || ending > ENDING_DROPPED ||
               (ending == ENDING_DROPPED && hint->hinted > PREDICTABLE * 1.001)) {
        return;
    }
    if (!pass->reported)
        return;
    struct position position = host->position_of(hint->location);
    if (!hint->planted && ++*index_map_at(&told, place_key(position)))
        return;
    if (options.report)
        report_lost_hint(position, hint, ending, pass, rate);
    char *text = describe(hint, ending, pass, rate);
    if (hint->planted)
        expectify_fail(position, text);
    else
        warn(hint->location, text);
}

void hint_log_run(const struct followed *hint, const struct hint_sum *tally)
{
    if (!hint->written || !(options.warn & WARN_HINTS || options.report))
        return;
    /* One macro may hold several hints, and those that differ are not copies. */
    uint64_t key = hash_word(place_key(host->position_of(hint->location)),
                             (uint64_t)llround(hint->hinted * 1e6));
    int *index = index_map_at(&run_of_place, key | 1);
    if (*index == NONE) {
        *index = runs.count;
        *ARRAY_ADD(runs) = (struct run){hint->location, hint->hinted, 0, 0};
    }
    runs.items[*index].all += tally->all;
    runs.items[*index].rare += tally->rare;
}

static bool is_contradicted(const struct run *run)
{
    if (round(run->rare) < LEAST_RARE_COUNT)
        return false;
    double rate = run->rare / run->all;
    return rate > run->hinted + WRONG_BY && odds_of(rate) > WRONG_BY_FACTOR * odds_of(run->hinted);
}

void hint_log_finish(void)
{
    for (int i = 0; i < runs.count; i++) {
        const struct run *run = &runs.items[i];
        if (!is_contradicted(run))
            continue;
        if (options.report)
            report_wrong_hint(host->position_of(run->location), run->hinted, run->rare, run->all);
        warn(run->location,
             format_text("runs contradict this hint: its unlikely outcome is hinted at %.3g%%, but "
                         "came up %.3g%% of the time (%.0f of %.0f)",
                         100 * run->hinted, 100 * run->rare / run->all, run->rare, run->all));
    }
}
