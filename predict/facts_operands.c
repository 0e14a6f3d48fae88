/* Facts about the values that a branch compares. */
#include "predict/counters.h"
#include "predict/digest.h"
#include "predict/extract.h"
#include "predict/texts.h"

enum { MAX_TERMS = 16 };

static enum source load_source(const struct summary *summary, const struct statement *load)
{
    switch (load->detail) {
    case PLACE_ELEMENT: return SOURCE_element;
    case PLACE_POINTED: return SOURCE_pointed;
    default:
        if (load->global)
            return SOURCE_global;
        return operand(summary, load, 0) == NO_VALUE ? SOURCE_local : SOURCE_field;
    }
}

static enum source source_of(const struct survey *survey, int value)
{
    const struct summary *summary = survey->summary;
    const struct value *known = &summary->values.items[value = value_stripped(summary, value)];
    const struct statement *statement = definition(summary, value);
    if (!statement) {
        static const enum source by_form[] = {[FORM_PARAMETER] = SOURCE_parameter,
                                              [FORM_INTEGER] = SOURCE_constant,
                                              [FORM_REAL] = SOURCE_constant,
                                              [FORM_STRING] = SOURCE_address,
                                              [FORM_ADDRESS] = SOURCE_address};
        return by_form[known->form];
    }
    switch (statement->operation) {
    case OP_PHI:
        return shape_is_header(survey->shape, statement->block) ? SOURCE_carried : SOURCE_merge;
    case OP_LOAD: return load_source(summary, statement);
    case OP_ADDRESS: return SOURCE_address;
    case OP_CALL: return SOURCE_call;
    case OP_ADD: return SOURCE_sum;
    case OP_SUBTRACT: return SOURCE_difference;
    case OP_MULTIPLY:
    case OP_DIVIDE: return SOURCE_product;
    case OP_MODULO: return SOURCE_remainder;
    case OP_AND: return known->sort == SORT_boolean ? SOURCE_all : SOURCE_mask;
    case OP_OR: return known->sort == SORT_boolean ? SOURCE_any : SOURCE_bits;
    case OP_XOR:
    case OP_NOT: return SOURCE_bits;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return SOURCE_shift;
    case OP_ABSOLUTE: return SOURCE_magnitude;
    default: return SOURCE_other;
    }
}

static enum source inner_source(const struct survey *survey, int value)
{
    const struct summary *summary = survey->summary;
    const struct statement *statement = definition(summary, value_stripped(summary, value));
    if (!statement)
        return SOURCE_none;
    int first = operand(summary, statement, 0);
    return source_of(survey, first == NO_VALUE ? operand(summary, statement, 1) : first);
}

static const char *name_of(const struct summary *summary, int value)
{
    int root = value_root(summary, value, false);
    const struct statement *statement = definition(summary, root);
    if (statement && statement->operation == OP_CALL)
        return summary->callees.items[statement->index].name;
    if (statement && statement->name)
        return statement->name;
    return summary->values.items[root].name ? summary->values.items[root].name
                                            : summary->values.items[value].name;
}

static void extract_terms(const struct summary *summary, int value, struct branch_facts *facts)
{
    int pending[MAX_TERMS + 2] = {value}, count = 1;
    for (int steps = 0; count && steps < MAX_TERMS; steps++) {
        const struct statement *statement =
            definition(summary, value_stripped(summary, pending[--count]));
        if (statement && (statement->operation == OP_AND || statement->operation == OP_OR)) {
            pending[count++] = operand(summary, statement, 0);
            pending[count++] = operand(summary, statement, 1);
            continue;
        }
        facts->terms++;
        if (statement && statement->operation == OP_COMPARE) {
            facts->equal_terms += statement->detail == RELATION_eq;
            facts->unequal_terms += statement->detail == RELATION_ne;
        }
    }
}

static void extract_callee(const struct callee *callee, struct branch_facts *facts)
{
    struct digest digest = digest_of(callee);
    facts->callee_allocates = !!(callee->flags & CALLEE_ALLOCATES);
    facts->callee_is_harmless = !!(callee->flags & CALLEE_HARMLESS);
    facts->callee_is_library = !!(callee->flags & CALLEE_LIBRARY);
    facts->callee_writes_nothing = !(callee->flags & CALLEE_WRITES);
    facts->callee_size = digest.size;
    facts->callee_constants = digest.constants_returned;
    facts->callee_variables = digest.variables_returned;
}

static int stores_to(const struct survey *survey, int value)
{
    const struct statement *load = defined_by(survey->summary, value, OP_LOAD);
    return load ? index_map_find(&survey->stores, load->key | 1) + 1 : 0;
}

static void extract_left(const struct subject *subject, struct branch_facts *facts)
{
    const struct survey *survey = subject->survey;
    const struct summary *summary = survey->summary;
    int left = value_stripped(summary, subject->test.left), root = value_root(summary, left, false);
    const struct statement *last = definition(summary, left), *first = definition(summary, root);
    facts->left_uses = survey->values[root].uses;
    facts->left_tests = survey->values[root].tests;
    if (last && left != root && is_integer(summary, operand(summary, last, 1))) {
        int64_t constant = summary->values.items[operand(summary, last, 1)].constant;
        facts->left_constant = clamped(constant);
        facts->left_bit_count = __builtin_popcountll(constant);
    }
    if (facts->left == SOURCE_all || facts->left == SOURCE_any)
        extract_terms(summary, left, facts);
    if (!first)
        return;
    facts->left_is_fresh = first->block == subject->block;
    facts->left_is_stored = stores_to(survey, root);
    if (first->operation == OP_CALL)
        extract_callee(&summary->callees.items[first->index], facts);
}

static bool is_round(int64_t value)
{
    uint64_t constant = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (uint64_t near = constant - 1; near != constant + 2; near++)
        if (near >= 8 && (near & (near - 1)) == 0)
            return true;
    return false;
}

void extract_operands(const struct subject *subject, struct branch_facts *facts)
{
    const struct survey *survey = subject->survey;
    const struct summary *summary = survey->summary;
    int left = subject->test.left, right = subject->test.right,
        l = survey->graph->blocks.items[subject->block].loop;
    const struct value *tested = &summary->values.items[value_stripped(summary, left)];
    const char *left_name = name_of(summary, left), *right_name = name_of(summary, right);
    facts->type = tested->sort;
    facts->bits = tested->bits;
    facts->is_unsigned = summary->values.items[left].is_unsigned;
    facts->range_bits = summary->values.items[left].range_bits;
    facts->left = source_of(survey, left);
    facts->left_inner = inner_source(survey, left);
    facts->left_motion = value_motion(survey->shape, left, l);
    facts->left_topic = name_topic(left_name);
    facts->right = source_of(survey, right);
    facts->right_inner = inner_source(survey, right);
    facts->right_motion = value_motion(survey->shape, right, l);
    facts->right_topic = name_topic(right_name);
    if (subject->with_texts) {
        facts->left_name = text_number(left_name);
        facts->right_name = text_number(right_name);
    }
    if (facts->right == SOURCE_constant) {
        facts->constant = clamped(summary->values.items[right].constant);
        facts->constant_is_round = is_round(summary->values.items[right].constant);
    }
    if (facts->right > SOURCE_constant) {
        facts->right_uses = survey->values[value_root(summary, right, false)].uses;
        facts->right_is_stored = stores_to(survey, value_root(summary, right, false));
    }
    extract_left(subject, facts);

    struct counter counter = counter_behind(survey->shape, left);
    if (counter.motion == MOTION_none)
        counter = counter_behind(survey->shape, right);
    facts->counter_start = source_of(survey, counter.start);
    facts->counter_step = counter.step < 0 ? -clamped(counter.step) : clamped(counter.step);
}
