#include "plugin/histograms.h"

#include "plugin/graph.h"

using odds::array_grow;

static const char *symbol_with_id(gcov_type id)
{
    static odds::index_map place_of_id;
    static ARRAY(char *) symbols;
    cgraph_node *node = symbols.count ? NULL : symtab->first_defined_function();
    for (; node; node = symtab->next_defined_function(node))
        if (node->profile_id) {
            *odds::index_map_at(&place_of_id, node->profile_id) = symbols.count;
            *ARRAY_ADD(symbols) = odds::format_text("%s", symbol_of(node->decl));
        }
    int place = id ? odds::index_map_find(&place_of_id, id) : odds::NONE;
    return place == odds::NONE ? NULL : symbols.items[place];
}

static odds::histogram_kind kind_of(histogram_value theirs)
{
    switch (theirs->type) {
    case HIST_TYPE_INDIR_CALL: return odds::HISTOGRAM_TARGETS;
    case HIST_TYPE_POW2: return odds::HISTOGRAM_POWERS_OF_TWO;
    case HIST_TYPE_INTERVAL: return odds::HISTOGRAM_QUOTIENTS;
    case HIST_TYPE_AVERAGE: return odds::HISTOGRAM_MEAN_SIZE;
    case HIST_TYPE_IOR: return odds::HISTOGRAM_ALIGNMENT;
    default:
        return is_gimple_call(theirs->hvalue.stmt) ? odds::HISTOGRAM_SIZES
                                                   : odds::HISTOGRAM_DIVISORS;
    }
}

static void read_bins(histogram_value theirs, odds::histogram *ours)
{
    const gcov_type *counter = theirs->hvalue.counters;
    switch (theirs->type) {
    case HIST_TYPE_INTERVAL:
    case HIST_TYPE_POW2:
        for (unsigned i = 0; i < theirs->n_counters; i++) {
            ours->total += counter[i];
            odds::histogram_add(ours, i, NULL, i < 2 ? counter[i] : 0);
        }
        break;
    case HIST_TYPE_AVERAGE:
        if (counter[1] > 0)
            odds::histogram_add(ours, (counter[0] + counter[1] / 2) / counter[1], NULL,
                                ours->total = counter[1]);
        break;
    case HIST_TYPE_IOR:
        if (counter[0] && gimple_bb(theirs->hvalue.stmt)->count.ipa().nonzero_p())
            odds::histogram_add(ours, least_bit_hwi(counter[0] | 1 << 30), NULL,
                                ours->total = gimple_bb(theirs->hvalue.stmt)->count.to_gcov_type());
        break;
    default:
        /* Negative where the run had more values than it could track. */
        ours->total = abs_hwi(counter[0]);
        for (int i = 0; i < MIN(counter[1], (int)odds::HISTOGRAM_BINS); i++) {
            const gcov_type *pair = counter + 2 + i + i;
            bool is_call = theirs->type == HIST_TYPE_INDIR_CALL;
            odds::histogram_add(ours, pair[0], is_call ? symbol_with_id(pair[0]) : NULL, pair[1]);
        }
    }
}

static odds::histogram *add_empty(odds::histograms *histograms, histogram_value theirs, int site)
{
    tree value = theirs->hvalue.value;
    if (value && TREE_CODE(value) == OBJ_TYPE_REF)
        value = OBJ_TYPE_REF_EXPR(value);
    odds::histogram *ours = ARRAY_ADD(histograms->all);
    *ours = {kind_of(theirs),
             gimple_bb(theirs->hvalue.stmt)->index,
             site,
             value && TREE_CODE(value) == SSA_NAME ? (int)SSA_NAME_VERSION(value) : odds::NO_VALUE,
             0,
             0,
             NULL};
    return ours;
}

void list_histograms(odds::histograms *histograms)
{
    const gimple *last = NULL;
    int site = 0;
    for_each_wanted([&](histogram_value theirs, unsigned) {
        site += !last || theirs->hvalue.stmt != last;
        last = theirs->hvalue.stmt;
        add_empty(histograms, theirs, site);
        return false;
    });
}

/* The pass that reads histograms also uses most of them up, and has no hook in between. But it
   looks each one up before it does, in a table whose comparison we can supply. */
static const opt_pass *reading_pass;
static odds::histograms captured;
static odds::index_map place_of_histogram, first_of_function;

static uint64_t key_of(const gimple *statement, int type)
{
    return odds::hash_word((uintptr_t)statement * HIST_TYPE_MAX + type, subject->funcdef_no);
}

static odds::histogram *captured_for(const gimple *statement, int type)
{
    int place = odds::index_map_find(&place_of_histogram, key_of(statement, type));
    return place == odds::NONE ? NULL : &captured.all.items[place];
}

static int compare_and_capture(const void *entry, const void *statement)
{
    histogram_value first = static_cast<histogram_value>(const_cast<void *>(entry));
    if (current_pass == reading_pass && subject_choose(first->fun))
        for (histogram_value theirs = first; theirs; theirs = theirs->hvalue.next) {
            odds::histogram *ours = captured_for(theirs->hvalue.stmt, theirs->type);
            if (ours && !ours->total && theirs->hvalue.counters)
                read_bins(theirs, ours);
        }
    return first->hvalue.stmt == statement;
}

static hashval_t hash_by_statement(const void *entry)
{
    return htab_hash_pointer(static_cast<const_histogram_value>(entry)->hvalue.stmt);
}

static void supply_table()
{
    if (!VALUE_HISTOGRAMS(subject))
        VALUE_HISTOGRAMS(subject) = htab_create(1, hash_by_statement, compare_and_capture, NULL);
}

void capture_histograms()
{
    reading_pass = current_pass;
    supply_table();
    *odds::index_map_at(&first_of_function, subject->funcdef_no + 1) = captured.all.count;
    for_each_wanted([](histogram_value theirs, unsigned) {
        *odds::index_map_at(&place_of_histogram, key_of(theirs->hvalue.stmt, theirs->type)) =
            captured.all.count;
        add_empty(&captured, theirs, 0);
        return false;
    });
}

void fill_histograms(odds::histograms *listed)
{
    int first = odds::index_map_find(&first_of_function, subject->funcdef_no + 1);
    for (int i = 0; first != odds::NONE && i < listed->all.count; i++)
        odds::histogram_merge(&listed->all.items[i], &captured.all.items[first + i], 1);
}

static void read_one(odds::histograms *histograms, gimple *statement, int type, int site)
{
    histogram_value theirs = gimple_histogram_value_of_type(subject, statement, (hist_type)type);
    const odds::histogram *kept = ipa_planning_began ? NULL : captured_for(statement, type);
    if (!theirs && !(kept && kept->total))
        return;
    /* Without the value, which the collector does not know of and may have taken. */
    histogram_value_t bare = {};
    bare.type = (hist_type)type;
    bare.hvalue.stmt = statement;
    odds::histogram *ours = add_empty(histograms, &bare, site);
    if (theirs)
        read_bins(theirs, ours);
    else
        odds::histogram_merge(ours, kept, 1);
}

void read_histograms(odds::histograms *histograms)
{
    basic_block block;
    int site = 0;
    if (subject_is_rtl() || !VALUE_HISTOGRAMS(subject))
        return;
    FOR_EACH_BB_FN (block, subject)
        for (gimple *statement = bb_seq(block); statement; statement = statement->next) {
            site += !is_gimple_debug(statement);
            for (int type = 0; type < HIST_TYPE_TIME_PROFILE; type++)
                read_one(histograms, statement, type, site);
        }
}

static gcov_type id_of(const char *symbol)
{
    cgraph_node *target = symbol ? function_named(symbol) : NULL;
    return target ? coverage_compute_profile_id(target) : 0;
}

static void write_bins(const odds::histogram &ours, histogram_value theirs)
{
    bool is_open = theirs->type == HIST_TYPE_TOPN_VALUES || theirs->type == HIST_TYPE_INDIR_CALL;
    int bins = MIN(ours.bin_count, (int)odds::HISTOGRAM_BINS);
    if (is_open)
        theirs->n_counters = 2 + 2 * bins;
    gcov_type *counter = theirs->hvalue.counters = XCNEWVEC(gcov_type, theirs->n_counters);
    if (is_open) {
        bool is_call = theirs->type == HIST_TYPE_INDIR_CALL;
        /* GCC multiplies a target's count by its base for probabilities. */
        gcov_type divisor = is_call ? 1 + ours.total / (INT64_MAX / 2 / REG_BR_PROB_BASE) : 1;
        *counter++ = ours.total / divisor;
        *counter++ = bins;
        for (int i = 0; i < bins; i++) {
            *counter++ = is_call ? id_of(ours.bins[i].symbol) : ours.bins[i].value;
            *counter++ = ours.bins[i].count / divisor;
        }
    } else if (theirs->type == HIST_TYPE_AVERAGE || theirs->type == HIST_TYPE_IOR) {
        gcov_type times =
            theirs->type == HIST_TYPE_AVERAGE ? counter[1] = MIN(ours.total, INT_MAX) : 1;
        counter[0] = times * MIN(MAX(ours.bins[0].value, 0), INT_MAX);
    } else {
        gcov_type &others = counter[theirs->type == HIST_TYPE_POW2 ? 0 : 2] = ours.total;
        for (int i = 0; i < bins; i++)
            if (ours.bins[i].value == 0 || ours.bins[i].value == 1) {
                others -= ours.bins[i].count;
                counter[ours.bins[i].value] += ours.bins[i].count;
            }
    }
}

void write_histograms(const odds::histograms *histograms)
{
    for_each_wanted([=](histogram_value theirs, unsigned i) {
        const odds::histogram &ours = histograms->all.items[i];
        if (ours.bin_count) {
            supply_table();
            write_bins(ours, theirs);
            gimple_add_histogram_value(subject, theirs->hvalue.stmt, theirs);
        }
        return ours.bin_count > 0;
    });
}
