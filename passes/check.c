#include "passes/check.h"

#include "passes/clients.h"
#include "passes/incidents.h"
#include "passes/options.h"
#include "passes/repair.h"

#include <stdlib.h>

struct check {
    struct watched *function;
    int pass;
    struct lineage lineage;
    bool traced;
};

/* Reused, so that a pass that did no damage costs no allocation. */
static struct graph before;
static struct findings findings, selected;

static const struct lineage *lineage_of(struct check *check)
{
    struct watched *function = check->function;
    if (!check->traced)
        lineage_trace(&check->lineage, &before, &function->graph, function->edits.items,
                      function->edits.count);
    check->traced = true;
    return &check->lineage;
}

static bool is_inherited(const struct watched *function, const struct finding *finding)
{
    return function->tags && function->tags[finding->block].faults & 1 << finding->fault;
}

/* Real losses show where counts arrive from outside. Later ones are damage, though they look alike.
 */
static void drop_excused(struct check *check)
{
    struct watched *function = check->function;
    enum role role = pipeline_pass(check->pass)->role;
    int kept = 0;
    for (int i = 0; i < findings.all.count; i++) {
        struct finding finding = findings.all.items[i];
        bool inherited = finding.fault <= FAULT_OUTGOING && function->tags &&
                         function->tags[finding.block].excused;
        bool arrives =
            role == ROLE_READS_FEEDBACK || role == ROLE_CREATES ||
            (role == ROLE_INLINES && !lineage_of(check)->descents[finding.block].piece_count);
        if (!inherited && !(arrives && finding_could_be_real(&function->graph, &finding))) {
            findings.all.items[kept++] = finding;
            continue;
        }
        watched_tag(function, finding.block)->excused = true;
        /* Once the probabilities add up again, the loss shows in the next blocks. */
        if (finding.fault == FAULT_OUTGOING)
            FOR_SUCCS (e, &function->graph, finding.block)
                function->tags[edge_target(&function->graph, e)].excused = true;
    }
    findings.all.count = kept;
}

static void find_faults(struct check *check, bool restore)
{
    struct graph *graph = &check->function->graph;
    verify_graph(graph, &findings);
    if (verify_loop_may_be_lost(&before, graph))
        verify_loops_kept(&before, graph, lineage_of(check), restore, &findings);
    drop_excused(check);
}

static bool is_recorded(int pass)
{
    return options.report && pipeline_pass(pass)->reported;
}

static const struct findings *select_findings(const struct watched *function, bool inherited)
{
    selected.all.count = 0;
    for (int i = 0; i < findings.all.count; i++)
        if (is_inherited(function, &findings.all.items[i]) == inherited)
            *ARRAY_ADD(selected.all) = findings.all.items[i];
    return &selected;
}

/* Returns how many findings are new. */
static int blame(struct check *check)
{
    struct pass *pass = pipeline_pass(check->pass);
    int added = 0;
    for (int i = 0; i < findings.all.count; i++) {
        const struct finding *finding = &findings.all.items[i];
        if (!is_inherited(check->function, finding)) {
            pass->found[finding->fault]++;
            pass->weight += finding->weight;
            added++;
        }
    }
    if (added && is_recorded(check->pass))
        incident_opens(check->pass, &before, &check->function->graph, lineage_of(check),
                       select_findings(check->function, false));
    return added;
}

static void mend(struct check *check)
{
    struct watched *function = check->function;
    bool *excused = allocate_zeroed(function->graph.blocks.count, sizeof *excused);
    if (function->tags)
        FOR_BLOCKS (b, &function->graph)
            excused[b] = function->tags[b].excused;
    repair(&(struct damage){&function->graph, &before, lineage_of(check),
                            pipeline_pass(check->pass)->role, excused});
    free(excused);
    function->graph.mirrors.count = 0;
    find_faults(check, true);
    watched_store(function);
    if (options.report)
        incident_repaired(&function->graph, &findings);
    clients_repaired(check->pass);
}

static void diagnose(const struct watched *function, const struct pass *pass,
                     const struct finding *finding)
{
    if (!pass->reported || (options.verify != VERIFY_WARN && options.verify != VERIFY_ERROR))
        return;
    int number = function->graph.blocks.items[finding->block].number;
    char *name = host->function_name(), *problem = finding_text(&function->graph, finding);
    char *text =
        format_text("pass '%s' broke the profile of '%s' at %s", pass->name, name, problem);
    host->say(options.verify == VERIFY_ERROR ? MESSAGE_ERROR : MESSAGE_WARNING, number, text);
    free(text);
    free(problem);
    free(name);
}

/* Diagnoses what is left, and credits passes with what is not. */
static void settle(struct watched *function, int pass, int added)
{
    int postponed = function->postponed;
    for (int i = 0; i < findings.all.count; i++) {
        const struct finding *finding = &findings.all.items[i];
        if (!is_inherited(function, finding)) {
            diagnose(function, pipeline_pass(pass), finding);
            added--;
        } else if (function->postponed) {
            diagnose(function, pipeline_pass(function->postponed_pass), finding);
            postponed--;
        }
    }
    if (is_recorded(pass))
        incident_closes(pass, &function->graph, select_findings(function, false));
    if (function->postponed && is_recorded(function->postponed_pass))
        incident_closes(function->postponed_pass, &function->graph,
                        select_findings(function, true));
    pipeline_pass(pass)->repaired += added > 0 ? added : 0;
    pipeline_pass(function->postponed_pass)->repaired += postponed > 0 ? postponed : 0;
    function->postponed = 0;
}

static void judge(struct check *check, enum response response)
{
    struct watched *function = check->function;
    find_faults(check, false);
    int added = response == RESPONSE_ACCEPT ? 0 : blame(check);
    if (added)
        clients_broken(check->pass, added);
    if (response == RESPONSE_POSTPONE || (response == RESPONSE_REPAIR && function->graph.frozen)) {
        function->postponed += added;
        function->postponed_pass = added ? check->pass : function->postponed_pass;
        if (is_recorded(check->pass))
            incident_closes(check->pass, &function->graph, &(struct findings){0});
    } else if (response != RESPONSE_ACCEPT) {
        if (response == RESPONSE_REPAIR &&
            (findings.all.count ||
             (repair_is_routine(pipeline_pass(check->pass)->role) && function->edits.count)))
            mend(check);
        settle(function, check->pass, added);
    }
    /* Stale loops are not verified, so their faults are out of sight and not gone. */
    if (function->tags)
        FOR_BLOCKS (b, &function->graph)
            function->tags[b].faults &= function->graph.loops_stale ? LOOP_FAULTS : 0;
    for (int i = 0; i < findings.all.count; i++)
        watched_tag(function, findings.all.items[i].block)->faults |=
            1 << findings.all.items[i].fault;
}

/* Most passes that change a graph change only its numbers. */
static bool has_same_shape(const struct watched *function)
{
    const struct graph *after = &function->graph;
    if (function->edits.count || before.blocks.count != after->blocks.count ||
        before.edges.count != after->edges.count)
        return false;
    FOR_BLOCKS (b, after)
        if (before.blocks.items[b].identity != after->blocks.items[b].identity)
            return false;
    FOR_EDGES (e, after)
        if (edge_source(&before, e) != edge_source(after, e) ||
            edge_target(&before, e) != edge_target(after, e))
            return false;
    return true;
}

void check_after_pass(struct watched *function, int pass, enum response response)
{
    struct check check = {.function = function, .pass = pass};
    /* Swapping them would in time leave every function with the largest one's storage. */
    graph_copy(&before, &function->graph);
    host->read_graph(&function->graph);
    if (function->tags)
        watched_move_tags(function, &before, lineage_of(&check));
    if (function->trail.witnesses.count && !has_same_shape(function))
        trail_move(&function->trail, &before, &function->graph, lineage_of(&check),
                   pipeline_pass(pass)->habits);
    if (response != RESPONSE_FOLLOW)
        judge(&check, response);
    if (check.traced)
        lineage_free(&check.lineage);
}
