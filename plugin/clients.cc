#include "plugin/clients.h"

#include "plugin/graph.h"

static void *chosen()
{
    return subject;
}

static void *current()
{
    return cfun;
}

static int choose(void *body)
{
    return subject_choose(static_cast<function *>(body)) ? subject->funcdef_no : odds::NONE;
}

void *gcc_object(const odds::graph *graph, odds::size_scope scope, int index)
{
    switch (scope) {
    case odds::SCOPE_FUNCTION: return subject;
    case odds::SCOPE_EDGE: return gcc_edge(graph, index);
    case odds::SCOPE_LOOP:
    case odds::SCOPE_NEST: return get_loop(subject, graph->loops.items[index].number);
    default: return index == odds::NONE ? NULL : subject_block(graph->blocks.items[index].number);
    }
}

static odds::loop_details loop_details(int number)
{
    const class loop *loop = get_loop(subject, number);
    return {loop->finite_p || loop->any_upper_bound,
            loop->unroll == USHRT_MAX ? (int)odds::UNROLL_ANY : loop->unroll, loop->safelen};
}

const struct odds::host_clients gcc_clients = {chosen, current, choose, gcc_object, loop_details};
