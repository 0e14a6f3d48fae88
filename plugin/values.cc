#include "plugin/values.h"

#include "plugin/effects.h"

using odds::array_grow;

static const char *name_of(tree declaration)
{
    return DECL_NAME(declaration) ? IDENTIFIER_POINTER(DECL_NAME(declaration)) : NULL;
}

odds::sort sort_of(tree type)
{
    if (POINTER_TYPE_P(type))
        return odds::SORT_pointer;
    if (!INTEGRAL_TYPE_P(type))
        return SCALAR_FLOAT_TYPE_P(type) ? odds::SORT_real
               : VOID_TYPE_P(type)       ? odds::SORT_none
                                         : odds::SORT_other;
    if (TREE_CODE(type) == BOOLEAN_TYPE || TYPE_PRECISION(type) == 1)
        return odds::SORT_boolean;
    if (TREE_CODE(type) == ENUMERAL_TYPE)
        return odds::SORT_enumeration;
    return TYPE_PRECISION(type) == BITS_PER_UNIT ? odds::SORT_character : odds::SORT_integer;
}

static void describe(odds::value *value, odds::form form, tree type)
{
    value->form = form;
    value->sort = sort_of(type);
    if (value->sort > odds::SORT_none) {
        value->bits = MIN(TYPE_PRECISION(type), 128);
        value->is_unsigned = TYPE_UNSIGNED(type);
    }
}

static int64_t rounded_outwards(const REAL_VALUE_TYPE *real)
{
    if (real->cl == rvc_zero)
        return 0;
    int64_t size =
        real_isfinite(real) && REAL_EXP(real) < 60 ? labs(real_to_integer(real)) : INT64_MAX;
    return (real_isneg(real) ? -1 : 1) * MAX(size, 1);
}

static int lower_constant(odds::summary *summary, tree operand)
{
    odds::value value = {};
    value.statement = odds::NONE;
    if (TREE_CODE(operand) == INTEGER_CST) {
        describe(&value, odds::FORM_INTEGER, TREE_TYPE(operand));
        value.constant = (int64_t)TREE_INT_CST_LOW(operand);
    } else if (TREE_CODE(operand) == REAL_CST) {
        describe(&value, odds::FORM_REAL, TREE_TYPE(operand));
        value.constant = rounded_outwards(TREE_REAL_CST_PTR(operand));
    } else if (TREE_CODE(operand) == ADDR_EXPR) {
        tree base = get_base_address(TREE_OPERAND(operand, 0));
        describe(&value,
                 base && TREE_CODE(base) == STRING_CST ? odds::FORM_STRING : odds::FORM_ADDRESS,
                 TREE_TYPE(operand));
    } else {
        return odds::NO_VALUE;
    }
    *ARRAY_ADD(summary->values) = value;
    return summary->values.count - 1;
}

int lower_value(odds::summary *summary, tree operand)
{
    if (!operand || TREE_CODE(operand) != SSA_NAME)
        return operand ? lower_constant(summary, operand) : odds::NO_VALUE;
    odds::value *value = &summary->values.items[SSA_NAME_VERSION(operand)];
    if (value->form == odds::FORM_UNKNOWN) {
        tree variable = SSA_NAME_VAR(operand), name = SSA_NAME_IDENTIFIER(operand);
        bool parameter =
            SSA_NAME_IS_DEFAULT_DEF(operand) && variable && TREE_CODE(variable) == PARM_DECL;
        describe(value, parameter ? odds::FORM_PARAMETER : odds::FORM_RESULT, TREE_TYPE(operand));
        value->name = name ? IDENTIFIER_POINTER(name) : NULL;
    }
    return SSA_NAME_VERSION(operand);
}

void lower_range(odds::summary *summary, tree operand)
{
    if (TREE_CODE(operand) != SSA_NAME || !INTEGRAL_TYPE_P(TREE_TYPE(operand)))
        return;
    odds::value *value = &summary->values.items[SSA_NAME_VERSION(operand)];
    wide_int low, high;
    bool known = SSA_NAME_RANGE_INFO(operand) && known_range(operand, &low, &high);
    value->range_bits = known ? MIN(wi::min_precision(high - low, UNSIGNED), 128U) : value->bits;
}

void lower_access(odds::summary *summary, odds::statement *statement, tree reference)
{
    tree index = NULL_TREE, pointer = NULL_TREE;
    statement->detail = TREE_CODE(reference) == ARRAY_REF ? odds::PLACE_ELEMENT
                        : handled_component_p(reference)  ? odds::PLACE_FIELD
                        : DECL_P(reference)               ? odds::PLACE_VARIABLE
                                                          : odds::PLACE_POINTED;
    /* UIDs shift with -g, so they may only ever be told apart. */
    uint64_t key = 1;
    for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0)) {
        tree part = TREE_CODE(reference) == COMPONENT_REF || TREE_CODE(reference) == ARRAY_REF
                        ? TREE_OPERAND(reference, 1)
                        : NULL_TREE;
        if (part && TREE_CODE(part) == FIELD_DECL) {
            key = odds::hash_word(key, DECL_UID(part));
            statement->name = statement->name ? statement->name : name_of(part);
        } else if (part && TREE_CODE(part) == INTEGER_CST) {
            key = odds::hash_word(key, ~TREE_INT_CST_LOW(part));
        } else if (!index) {
            index = part;
        }
    }
    if (TREE_CODE(reference) == MEM_REF) {
        key = odds::hash_word(key, ~TREE_INT_CST_LOW(TREE_OPERAND(reference, 1)));
        pointer = TREE_OPERAND(reference, 0);
        if (TREE_CODE(pointer) == ADDR_EXPR) {
            reference = TREE_OPERAND(pointer, 0);
            pointer = NULL_TREE;
        }
    }
    if (DECL_P(reference)) {
        key = odds::hash_word(key, DECL_UID(reference));
        statement->name = statement->name ? statement->name : name_of(reference);
        statement->global = is_global_var(reference);
    }
    statement->key = key;
    int base = lower_value(summary, pointer), subscript = lower_value(summary, index);
    *ARRAY_ADD(summary->operands) = base;
    *ARRAY_ADD(summary->operands) = subscript;
}

static unsigned callee_flags(int flags)
{
    return (flags & ECF_COLD ? odds::CALLEE_COLD : 0) |
           (flags & (ECF_CONST | ECF_PURE) ? odds::CALLEE_HARMLESS : 0) |
           (flags & ECF_MALLOC ? odds::CALLEE_ALLOCATES : 0);
}

odds::callee lower_function(tree declaration)
{
    bool once =
        DECL_STATIC_CONSTRUCTOR(declaration) || DECL_STATIC_DESTRUCTOR(declaration) ||
        (DECL_NAME(declaration) && main_identifier_node && MAIN_NAME_P(DECL_NAME(declaration)));
    unsigned flags =
        (lookup_attribute("hot", DECL_ATTRIBUTES(declaration)) ? odds::CALLEE_HOT : 0) |
        (fndecl_built_in_p(declaration) ? odds::CALLEE_LIBRARY : 0) |
        (declaration == subject->decl ? odds::CALLEE_SELF : 0) |
        (TREE_PUBLIC(declaration) ? 0 : odds::CALLEE_PRIVATE) |
        (DECL_DECLARED_INLINE_P(declaration) ? odds::CALLEE_INLINE : 0) |
        (once ? odds::CALLEE_RUNS_ONCE : 0);
    return {name_of(declaration), (uint64_t)DECL_UID(declaration) + 1, flags};
}

odds::callee lower_callee(gcall *call, bool with_effects)
{
    tree declaration = gimple_call_fndecl(call);
    odds::callee callee = {NULL, 0,
                           gimple_call_internal_p(call) ? 0 : (unsigned)odds::CALLEE_INDIRECT};
    if (declaration)
        callee = lower_function(declaration);
    callee.flags |= callee_flags(gimple_call_flags(call)) |
                    (gimple_inexpensive_call_p(call) ? odds::CALLEE_CHEAP : 0);
    if (with_effects && gimple_vdef(call)) {
        static odds::effects effects;
        read_effects(declaration, &effects);
        bool writes = gimple_store_p(call) || !odds::effects_write_nothing(&effects);
        callee.flags |= (writes ? odds::CALLEE_WRITES : 0) |
                        (effects.stores.everything ? odds::CALLEE_WRITES_ANYWHERE : 0);
    }
    return callee;
}
