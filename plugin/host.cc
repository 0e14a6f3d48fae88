#include "plugin/host.h"

#include "plugin/callees.h"
#include "plugin/carrier.h"
#include "plugin/clients.h"
#include "plugin/costs.h"
#include "plugin/feedback.h"
#include "plugin/fingerprint.h"
#include "plugin/graph.h"
#include "plugin/histograms.h"
#include "plugin/lines.h"
#include "plugin/sizes.h"
#include "plugin/summary.h"
#include "plugin/switches.h"

function *subject;

static odds::profile_state profile_state()
{
    if (profile_status_for_fn(subject) != PROFILE_ABSENT)
        return odds::PROFILE_STATE_PRESENT;
    bool guessed =
        opt_for_fn(subject->decl, optimize) && opt_for_fn(subject->decl, flag_guess_branch_prob);
    return guessed ? odds::PROFILE_STATE_COMING : odds::PROFILE_STATE_NONE;
}

static bool has_probabilities()
{
    basic_block block;
    FOR_EACH_BB_FN (block, subject)
        if (EDGE_COUNT(block->succs) > 1 && EDGE_SUCC(block, 0)->probability.initialized_p())
            return true;
    return false;
}

static bool may_stop(int number)
{
    basic_block block = subject_block(number);
    if (subject_is_rtl()) {
        rtx_insn *insn;
        FOR_BB_INSNS (block, insn)
            if (CALL_P(insn) || (NONJUMP_INSN_P(insn) && volatile_insn_p(PATTERN(insn))))
                return true;
        return false;
    }
    subject_scope scope;
    for (gimple *statement = bb_seq(block); statement; statement = statement->next)
        if (stmt_can_terminate_bb_p(statement))
            return true;
    return false;
}

static location_t branch_location(basic_block block)
{
    if (subject_is_rtl())
        return JUMP_P(BB_END(block)) ? INSN_LOCATION(BB_END(block)) : UNKNOWN_LOCATION;
    gimple *last = gsi_stmt(gsi_last_nondebug_bb(block));
    return last && is_ctrl_stmt(last) ? gimple_location(last) : UNKNOWN_LOCATION;
}

static bool is_known(location_t location)
{
    return LOCATION_LOCUS(location) > BUILTINS_LOCATION;
}

/* The best that the block offers, or else the function's. */
static location_t block_location(basic_block block)
{
    if (block->index < NUM_FIXED_BLOCKS)
        return DECL_SOURCE_LOCATION(subject->decl);
    if (is_known(branch_location(block)))
        return branch_location(block);
    if (subject_is_rtl()) {
        rtx_insn *insn;
        FOR_BB_INSNS (block, insn)
            if (NONDEBUG_INSN_P(insn) && is_known(INSN_LOCATION(insn)))
                return INSN_LOCATION(insn);
    } else {
        for (gimple *statement = bb_seq(block); statement; statement = statement->next)
            if (!is_gimple_debug(statement) && is_known(gimple_location(statement)))
                return gimple_location(statement);
    }
    return DECL_SOURCE_LOCATION(subject->decl);
}

static odds::position position_of(uint64_t location)
{
    expanded_location expanded = expand_location(location);
    return {is_known(location) ? expanded.file : NULL, expanded.line, expanded.column};
}

/* Without its scope, which the garbage collector may take. */
static uint64_t lasting_branch_location(int number)
{
    return LOCATION_LOCUS(branch_location(subject_block(number)));
}

static uint64_t lasting_block_location(int number)
{
    return LOCATION_LOCUS(block_location(subject_block(number)));
}

static odds::position function_position()
{
    return position_of(DECL_SOURCE_LOCATION(subject->decl));
}

static const char *function_symbol()
{
    return symbol_of(subject->decl);
}

/* From the symbol, because front ends' own names are gone by link time. */
static char *demangled_name()
{
    const char *symbol = function_symbol();
    char *original = odds::format_text("%.*s", (int)strcspn(symbol, "."), symbol);
    char *demangled = cplus_demangle_v3(original, 0);
    if (!demangled)
        return original;
    free(original);
    return demangled;
}

static bool is_listening()
{
    return dump_enabled_p();
}

/* Stays a warning under -Werror. */
static void warn_only(location_t location, const char *text)
{
    bool were_errors = exchange_warnings_are_errors(false);
    warning_at(location, 0, "odds: %s", text);
    exchange_warnings_are_errors(were_errors);
}

static void say(odds::message kind, int number, const char *text)
{
    subject_scope scope;
    location_t location = block_location(subject_block(number));
    if (kind == odds::MESSAGE_ERROR)
        error_at(location, "odds: %s", text);
    else if (kind == odds::MESSAGE_WARNING)
        warn_only(location, text);
    else
        dump_printf_loc(kind == odds::MESSAGE_DECISION ? MSG_OPTIMIZED_LOCATIONS : MSG_NOTE,
                        dump_user_location_t::from_location_t(location), "%s\n", text);
}

static void warn(uint64_t where, bool is_error, const char *text)
{
    /* Where likely() was written, and not where it was defined. */
    location_t location = expansion_point_location(where);
    if (in_system_header_at(location) && !warn_system_headers)
        return;
    if (is_error)
        error_at(location, "odds: %s", text);
    else
        warn_only(location, text);
}

static void stop(const char *text)
{
    fatal_error(UNKNOWN_LOCATION, "odds: %s", text);
}

const struct odds::host gcc_host = {
    .state = profile_state,
    .fingerprint = fingerprint,
    .read_graph = read_graph,
    .write_graph = write_graph,
    .read_summary = read_summary,
    .read_histograms = read_histograms,
    .has_hints = has_hints,
    .has_probabilities = has_probabilities,
    .may_stop = may_stop,
    .measure_costs = measure_costs,
    .branch_location = lasting_branch_location,
    .block_location = lasting_block_location,
    .position_of = position_of,
    .function_position = function_position,
    .function_name = demangled_name,
    .function_symbol = function_symbol,
    .is_listening = is_listening,
    .say = say,
    .warn = warn,
    .stop = stop,
    .test_case_first = test_case_first,
    .carry = carry,
    .collect_carried = collect_carried,
    .sizes = &gcc_sizes,
    .clients = &gcc_clients,
    .calls = &gcc_calls,
    .lines = &gcc_lines,
    .feedback = &gcc_feedback,
};
