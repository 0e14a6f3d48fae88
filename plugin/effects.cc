#include "plugin/effects.h"

using odds::array_grow;

#define AS_EXCLUSION(flag, use) uses &= flags & (flag) ? ~odds::USE_##use : ~0U;

static unsigned uses_of(int flags)
{
    unsigned uses = odds::USE_ANY;
    ARGUMENT_FLAGS(AS_EXCLUSION)
    return uses;
}

static int64_t constant_or_unknown(poly_int64 bits)
{
    HOST_WIDE_INT constant;
    return bits.is_constant(&constant) ? constant : -1;
}

static odds::access *add_access(odds::accesses *to, int base_set, int ref_set, int parameter)
{
    odds::access *access = ARRAY_ADD(to->list);
    *access = {base_set, ref_set, MAX(parameter, (int)odds::ACCESS_ANYWHERE), false, 0, -1, -1};
    return access;
}

static void read_accesses(const modref_records *records, odds::accesses *to)
{
    to->everything = records->every_base;
    for (const auto *base : records->bases) {
        if (base->every_ref)
            add_access(to, base->base, 0, odds::ACCESS_ANYWHERE);
        for (const auto *ref : base->refs) {
            if (ref->every_access)
                add_access(to, base->base, ref->ref, odds::ACCESS_ANYWHERE);
            for (const modref_access_node &node : ref->accesses) {
                odds::access *access = add_access(to, base->base, ref->ref, node.parm_index);
                HOST_WIDE_INT bytes, bits;
                if (node.parm_index < 0 || !node.parm_offset_known ||
                    !node.parm_offset.is_constant(&bytes) || !node.offset.is_constant(&bits))
                    continue;
                access->has_offset = true;
                access->offset = (int64_t)((uint64_t)bytes * BITS_PER_UNIT + bits);
                access->size = constant_or_unknown(node.size);
                access->extent = constant_or_unknown(node.max_size);
            }
        }
    }
}

/* What GCC knows of library functions and of Fortran's, in place of a body. */
static void read_specification(attr_fnspec known, tree type, odds::effects *effects)
{
    effects->loads.everything = known.global_memory_read_p();
    effects->stores.everything = known.global_memory_written_p();
    effects->writes_errno = known.errno_maybe_written_p();
    tree parameter = TYPE_ARG_TYPES(type);
    for (int i = 0; i < effects->parameters.count; i++, parameter = TREE_CHAIN(parameter)) {
        bool given = known.arg_specified_p(i), is_pointer = POINTER_TYPE_P(TREE_VALUE(parameter));
        bool read = !given || known.arg_maybe_read_p(i),
             written = !given || known.arg_maybe_written_p(i);
        if (is_pointer && read && !effects->loads.everything)
            add_access(&effects->loads, 0, 0, i);
        if (is_pointer && written && !effects->stores.everything)
            add_access(&effects->stores, 0, 0, i);
        unsigned &uses = effects->parameters.items[i];
        if (given)
            uses &= ~((known.arg_used_p(i) ? 0 : odds::USE_ANY) | (read ? 0 : odds::USE_READ) |
                      (written ? 0 : odds::USE_CLOBBERED) |
                      (known.arg_noescape_p(i) ? odds::USE_ESCAPES : 0) |
                      (known.arg_direct_p(i)
                           ? odds::USE_READ_INDIRECTLY | odds::USE_CLOBBERED_INDIRECTLY
                           : 0));
    }
}

static void read_declared(tree declaration, odds::effects *effects)
{
    tree type = TREE_TYPE(declaration);
    int flags = flags_from_decl_or_type(declaration);
    effects->is_const = flags & (ECF_CONST | ECF_NOVOPS);
    effects->is_pure = flags & ECF_PURE;
    effects->returns_value = !VOID_TYPE_P(TREE_TYPE(type)) && !(flags & ECF_NORETURN);
    for (tree at = TYPE_ARG_TYPES(type); at && !VOID_TYPE_P(TREE_VALUE(at)); at = TREE_CHAIN(at))
        *ARRAY_ADD(effects->parameters) = odds::USE_ANY;

    cgraph_node *node = cgraph_node::get(declaration);
    availability known = node ? node->get_availability() : AVAIL_NOT_AVAILABLE;
    const modref_summary *summary = node ? get_modref_function_summary(node) : NULL;
    effects->body = summary && summary->stores    ? odds::BODY_ANALYSED
                    : known == AVAIL_INTERPOSABLE ? odds::BODY_INTERPOSABLE
                    : known > AVAIL_INTERPOSABLE || (node && node->body_removed)
                        ? odds::BODY_UNSUMMARISED
                        : odds::BODY_ELSEWHERE;
    if (effects->body != odds::BODY_ANALYSED) {
        tree written = lookup_attribute("fn spec", TYPE_ATTRIBUTES(type));
        attr_fnspec specification = written ? attr_fnspec(TREE_VALUE(TREE_VALUE(written)))
                                    : fndecl_built_in_p(declaration, BUILT_IN_NORMAL)
                                        ? builtin_fnspec(declaration)
                                        : attr_fnspec("");
        if (specification.known_p())
            read_specification(specification, type, effects);
        return;
    }
    read_accesses(summary->loads, &effects->loads);
    read_accesses(summary->stores, &effects->stores);
    effects->writes_errno = summary->writes_errno;
    effects->has_twins = !node->binds_to_current_def_p() || calls_interposable(summary);
    for (int i = 0; i < (int)summary->arg_flags.length(); i++)
        *(i < effects->parameters.count ? &effects->parameters.items[i]
                                        : ARRAY_ADD(effects->parameters)) =
            uses_of(summary->arg_flags[i]);
}

void read_effects(const void *function, odds::effects *effects)
{
    effects->body = odds::BODY_INDIRECT;
    effects->is_const = effects->is_pure = effects->writes_errno = effects->has_twins = false;
    effects->returns_value = effects->loads.everything = effects->stores.everything = true;
    effects->loads.list.count = effects->stores.list.count = effects->parameters.count = 0;
    if (function)
        read_declared((tree)function, effects);
    odds::effects_complete(effects);
}
