#include "passes/origins.h"

#include "passes/portable.h"
#include "passes/restore.h"
#include "passes/sites.h"
#include "passes/sizes.h"
#include "profile/index_map.h"

#include <math.h>

/* Passes round probabilities, and the restoring of hints moves them this far, in odds. */
#define SAME_ODDS 1.1
/* Copies of a template or a macro share a location. Only the latest are searched. */
enum { MAX_SEARCHED = 64 };

struct origin {
    uintptr_t identity;
    enum odds_source source;
    int first_share, arms, first_vote, votes;
    /* Of the same location, or NONE. */
    int earlier;
    /* Something other than the votes had the last word. */
    const char *adjusted_by;
};

static ARRAY(struct origin) origins;
static ARRAY(double) shares;
static ARRAY(struct vote {
    struct odds_reason reason;
    int arm;
}) votes;
static struct index_map origin_of_branch, origin_of_key;

bool origins_are_kept;

void origins_keep(void)
{
    origins_are_kept = true;
}

static enum odds_source source_of_evidence(enum evidence evidence)
{
    return evidence == EVIDENCE_PROVED   ? ODDS_FROM_PROOF
           : evidence == EVIDENCE_HINTED ? ODDS_FROM_HINT
                                         : ODDS_FROM_GUESS;
}

static double share_of(const struct graph *graph, int e)
{
    return probability_to_double(graph->edges.items[e].probability);
}

static uint64_t key_of(const struct graph *graph, int block)
{
    uint64_t location = host->branch_location(graph->blocks.items[block].number);
    return host->position_of(location).file ? 2 * location + 1
                                            : graph->blocks.items[block].identity;
}

void origins_add_prediction(const struct predictor *predictor, const struct branch *branch,
                            const struct arm *arms, const struct reasons *reasons)
{
    *index_map_at(&origin_of_branch, (uintptr_t)branch) = origins.count;
    *ARRAY_ADD(origins) =
        (struct origin){.source = source_of_evidence(reasons_evidence(predictor, reasons)),
                        .first_share = shares.count,
                        .arms = branch->facts.arms,
                        .first_vote = votes.count,
                        .votes = reasons->firings.count};
    for (int i = 0; i < branch->facts.arms; i++)
        *ARRAY_ADD(shares) = arms[i].probability;
    for (int i = 0; i < reasons->firings.count; i++) {
        const struct firing *firing = &reasons->firings.items[i];
        const char *name = predictor->rules.items[firing->rule].heuristic.name;
        *ARRAY_ADD(votes) = (struct vote){{name, firing->probability, firing->heeded}, firing->arm};
    }
}

static void place(const struct graph *graph, int block, int index)
{
    struct origin *origin = &origins.items[index];
    int *latest = index_map_at(&origin_of_key, key_of(graph, block));
    origin->identity = graph->blocks.items[block].identity;
    origin->earlier = *latest;
    *latest = index;
}

void origins_place_prediction(const struct graph *graph, int block, const struct branch *branch)
{
    int index = index_map_find(&origin_of_branch, (uintptr_t)branch);
    if (index == NONE)
        return;
    /* A pass may have copied the block since, so each place gets an origin of its own. */
    struct origin origin = origins.items[index];
    int predicted = origin.first_share;
    origin.first_share = shares.count;
    FOR_SUCCS (e, graph, block) {
        if (!edge_is_ordinary(graph, e))
            continue;
        if (probability_is_never(graph->edges.items[e].probability))
            origin.adjusted_by = "never_runs";
        else if (fabs(share_of(graph, e) - shares.items[predicted]) > 0.01 && !origin.adjusted_by)
            origin.adjusted_by = "warm_loop";
        predicted++;
        *ARRAY_ADD(shares) = share_of(graph, e);
    }
    *ARRAY_ADD(origins) = origin;
    place(graph, block, origins.count - 1);
}

void origins_add_client(const struct graph *graph, int block)
{
    struct origin origin = {
        .source = ODDS_FROM_CLIENT, .first_share = shares.count, .adjusted_by = "client"};
    FOR_SUCCS (e, graph, block)
        if (edge_is_ordinary(graph, e)) {
            *ARRAY_ADD(shares) = share_of(graph, e);
            origin.arms++;
        }
    *ARRAY_ADD(origins) = origin;
    place(graph, block, origins.count - 1);
}

/* A pass may have turned the test round, so an arm is known by its probability before its place. */
static int matching_arm(const struct origin *origin, int place, double share)
{
    const double *kept = &shares.items[origin->first_share];
    int best = place;
    for (int arm = 0; arm < origin->arms && kept[best] != share; arm++)
        if (fabs(kept[arm] - share) < fabs(kept[best] - share))
            best = arm;
    return odds_gap(fmax(kept[best], 1e-7), fmax(share, 1e-7)) < SAME_ODDS ||
                   fabs(kept[best] - share) < 1e-6
               ? best
               : NONE;
}

static const struct origin *find(const struct graph *graph, int edge, int *arm)
{
    int block = edge_source(graph, edge), arms = 0, place = NONE;
    FOR_SUCCS (e, graph, block)
        if (edge_is_ordinary(graph, e)) {
            place = e == edge ? arms : place;
            arms++;
        }
    if (arms < 2 || place == NONE || !origin_of_key.used)
        return NULL;
    const struct origin *found = NULL;
    int index = index_map_find(&origin_of_key, key_of(graph, block));
    for (int i = 0; index != NONE && i < MAX_SEARCHED; i++, index = origins.items[index].earlier) {
        const struct origin *origin = &origins.items[index];
        bool is_same = origin->identity == graph->blocks.items[block].identity;
        int match =
            origin->arms == arms ? matching_arm(origin, place, share_of(graph, edge)) : NONE;
        if (match == NONE || (found && !is_same))
            continue;
        found = origin;
        *arm = match;
        if (is_same)
            break;
    }
    return found;
}

enum odds_source origins_of_training(void)
{
    struct training training = host->sizes->training();
    return portable_is_in_use()  ? ODDS_FROM_PORTABLE
           : !training.runs      ? ODDS_FROM_NOWHERE
           : training.is_sampled ? ODDS_FROM_SAMPLES
                                 : ODDS_FROM_FEEDBACK;
}

enum odds_source origins_of_counts(const struct graph *graph)
{
    struct count entry = graph->blocks.items[GRAPH_ENTRY].count;
    if (!count_known(entry))
        return ODDS_FROM_NOWHERE;
    enum odds_source source = sizes_was_trained(graph) ? origins_of_training() : ODDS_FROM_GUESS;
    /* A link need not repeat the flag that read the samples. */
    if (source == ODDS_FROM_FEEDBACK &&
        (entry.quality == QUALITY_SAMPLED || entry.quality == QUALITY_UNRUN_SAMPLED))
        return ODDS_FROM_SAMPLES;
    return source == ODDS_FROM_NOWHERE ? ODDS_FROM_GUESS : source;
}

static bool is_measured(const struct graph *graph, int edge)
{
    return count_is_executed(graph->blocks.items[edge_source(graph, edge)].count);
}

/* The heuristic of a branch whose reasons are not kept, as at the link. */
static int firm_heuristic(const struct graph *graph, int edge)
{
    int block = edge_source(graph, edge);
    return graph->blocks.items[block].succ_count > 1 ? sites_find(graph, block) : NONE;
}

enum odds_source origins_of_edge(const struct graph *graph, int edge)
{
    int arm, block = edge_source(graph, edge);
    if (!probability_known(graph->edges.items[edge].probability))
        return ODDS_FROM_NOWHERE;
    const struct origin *origin = find(graph, edge, &arm);
    if (is_measured(graph, edge) && !(origin && origin->source == ODDS_FROM_CLIENT))
        return origins_of_counts(graph);
    if (origin)
        return origin->source;
    if (graph->blocks.items[block].succ_count == 1)
        return ODDS_FROM_PROOF;
    int heuristic = firm_heuristic(graph, edge);
    return heuristic == NONE ? ODDS_FROM_GUESS : source_of_evidence(heuristics[heuristic].evidence);
}

const char *origins_phrase(const struct graph *graph, int edge)
{
    switch (origins_of_edge(graph, edge)) {
    case ODDS_FROM_HINT: return "by a hint";
    case ODDS_FROM_PROOF: return "by what is known of its arms";
    case ODDS_FROM_CLIENT: return "as a rule or a plugin has set";
    case ODDS_FROM_FEEDBACK:
    case ODDS_FROM_SAMPLES:
    case ODDS_FROM_PORTABLE: return "in training";
    default: return "by a guess";
    }
}

static const char *lone_reason(const struct graph *graph, int edge)
{
    int heuristic = firm_heuristic(graph, edge);
    switch (origins_of_edge(graph, edge)) {
    case ODDS_FROM_FEEDBACK: return "feedback";
    case ODDS_FROM_SAMPLES: return "samples";
    case ODDS_FROM_PORTABLE: return "portable";
    default: return heuristic == NONE ? NULL : heuristics[heuristic].name;
    }
}

bool origins_reason(const struct graph *graph, int edge, int n, struct odds_reason *reason)
{
    int arm = 0;
    const struct origin *origin = find(graph, edge, &arm);
    if (origin && is_measured(graph, edge) && origin->source != ODDS_FROM_CLIENT)
        origin = NULL;
    const char *decisive = origin ? origin->adjusted_by : lone_reason(graph, edge);
    if (decisive && n-- == 0) {
        *reason = (struct odds_reason){decisive, share_of(graph, edge), true};
        return true;
    }
    for (int i = 0; origin && i < origin->votes; i++) {
        const struct vote *vote = &votes.items[origin->first_vote + i];
        if ((vote->arm != arm && origin->arms != 2) || n-- != 0)
            continue;
        *reason = vote->reason;
        reason->probability = vote->arm == arm ? reason->probability : 1 - reason->probability;
        return true;
    }
    return false;
}
