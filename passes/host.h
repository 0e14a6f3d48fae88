/* All that this folder may ask of the compiler. Each call is about the function that the compiler
   last announced, and blocks go by the compiler's number. */
#ifndef ODDS_PASSES_HOST_H
#define ODDS_PASSES_HOST_H

#include "predict/summary.h"
#include "profile/histogram.h"

enum profile_state { PROFILE_STATE_NONE, PROFILE_STATE_COMING, PROFILE_STATE_PRESENT };
enum message { MESSAGE_DECISION, MESSAGE_DETAIL, MESSAGE_WARNING, MESSAGE_ERROR };

struct position {
    /* Null if unknown. */
    const char *file;
    int line, column;
};

struct costs {
    double size;
    /* For one call of the function. */
    double time;
};

enum stage { STAGE_COMPILE, STAGE_COMPILE_FOR_LINK, STAGE_LINK, STAGE_PARTITION };

struct unit {
    const char *source;
    /* What the compiler names its dumps after. It follows the output, and is no temporary name. */
    const char *output;
    const char *compiler_version;
    enum stage stage;
};

struct host {
    enum profile_state (*state)(void);
    /* Changes whenever `read_graph` would give something else. */
    uint64_t (*fingerprint)(void);
    void (*read_graph)(struct graph *graph);
    /* Stores counts, probabilities and expected trips, and brings every mirror into step. */
    void (*write_graph)(const struct graph *graph);
    /* Callees are flagged as writing memory only `with_effects`. */
    void (*read_summary)(const struct graph *graph, struct summary *summary, bool with_effects);
    /* Adds those that statements have. Once interprocedural planning has begun, GCC has used up all
       but mean sizes and alignments. */
    void (*read_histograms)(struct histograms *histograms);
    /* Whether any statement is a user's hint. Much cheaper than a summary. */
    bool (*has_hints)(void);
    /* Whether any branch has a probability. Before the estimate, only inlined ones do. */
    bool (*has_probabilities)(void);
    /* Whether a block holds a call that might not return. */
    bool (*may_stop)(int block);
    struct costs (*measure_costs)(void);

    /* Of a block's branch, with no stand-in if it has none. */
    uint64_t (*branch_location)(int block);
    /* The best that a block offers, or else the function's. */
    uint64_t (*block_location)(int block);
    /* A location stays good for the whole compilation. An expectation's key is its own, plus one.
     */
    struct position (*position_of)(uint64_t location);
    struct position (*function_position)(void);
    /* Demangled, and without parameters. The caller frees it. */
    char *(*function_name)(void);
    const char *(*function_symbol)(void);

    /* Whether a dump or -fopt-info would show decisions and details. */
    bool (*is_listening)(void);
    void (*say)(enum message kind, int block, const char *text);
    /* Is an error just if asked to be, whatever -Werror says. Needs no function. */
    void (*warn)(uint64_t location, bool is_error, const char *text);
    /* Ends the compilation with an error. */
    void (*stop)(const char *text);

    /* Tests one case of a block's switch, counted from 0, ahead of it. Declines where no comparison
       can stand for the case. Other blocks keep their numbers. */
    bool (*test_case_first)(int block, int chosen);

    /* Attaches text to the function's body for link-time optimisation, if there will be any. */
    void (*carry)(const char *text);
    /* Hands over the text of the function, and of those about to be inlined into it. */
    void (*collect_carried)(void (*receive)(const char *text));

    /* Each part has a header of its own. */
    const struct host_sizes *sizes;
    const struct host_clients *clients;
    const struct host_calls *calls;
    const struct host_lines *lines;
    const struct host_feedback *feedback;
};

extern const struct host *host;

#endif
