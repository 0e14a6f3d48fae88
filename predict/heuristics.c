#include "predict/heuristics.h"

#include <math.h>

#define CONSTANT_OF(percent, formula) (percent)
#define FORMULA_OF(percent, formula) (formula)

#define AS_ROW(name, combination, evidence, probability, test)                                     \
    {#name, COMBINE_##combination, EVIDENCE_##evidence, CONSTANT_OF(probability) / 100.0},
const struct heuristic heuristics[HEURISTIC_COUNT] = {HEURISTICS(AS_ROW)};

#define AS_CASE(name, combination, evidence, probability, test)                                    \
    case HEURISTIC_##name: return (test) ? FORMULA_OF(probability) : -1;

double heuristic_apply(enum heuristic_number number, double p, const union view *view)
{
    const struct branch_facts *b = &view->branch;
    const struct arm_facts *a = &view->arm, *o = &view->other;
    switch (number) {
        HEURISTICS(AS_CASE)
    default: return -1;
    }
}
