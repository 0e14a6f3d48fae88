#include "plugin/costs.h"

static odds::costs gimple_costs(basic_block block)
{
    int size = 0, time = 0;
    for (gimple *statement = bb_seq(block); statement; statement = statement->next) {
        if (is_gimple_debug(statement))
            continue;
        size += estimate_num_insns(statement, &eni_size_weights);
        time += estimate_num_insns(statement, &eni_time_weights);
    }
    return {(double)size, (double)time};
}

/* Not insn_cost, which may recognise the insn and so change what later passes see. */
static odds::costs rtl_costs(basic_block block)
{
    int size = 0, time = 0;
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn)
        if (NONDEBUG_INSN_P(insn) && GET_CODE(PATTERN(insn)) != USE &&
            GET_CODE(PATTERN(insn)) != CLOBBER) {
            size++;
            time += MAX(pattern_cost(PATTERN(insn), true), COSTS_N_INSNS(1));
        }
    return {(double)size, (double)time / COSTS_N_INSNS(1)};
}

odds::costs measure_costs()
{
    subject_scope scope;
    odds::costs total = {0, 0};
    profile_count entry = ENTRY_BLOCK_PTR_FOR_FN(subject)->count;
    basic_block block;
    FOR_EACH_BB_FN (block, subject) {
        odds::costs own = subject_is_rtl() ? rtl_costs(block) : gimple_costs(block);
        total.size += own.size;
        if (block->count.initialized_p() && entry.nonzero_p())
            total.time +=
                own.time * (double)block->count.to_gcov_type() / (double)entry.to_gcov_type();
    }
    return total;
}
