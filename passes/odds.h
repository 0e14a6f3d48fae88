/* The interface of the odds plugin for other GCC plugins, in C or C++. It needs no header of GCC's
   and no library. The manual's api.md describes each call; plugin-authors.md is the guide.

   A later version only adds: calls at the end of `struct odds_api`, and values at the end of an
   enumeration. No other structure ever changes. */
#ifndef ODDS_H
#define ODDS_H

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A client that needs less may define a lower one before including this file. */
#ifndef ODDS_API_VERSION
#define ODDS_API_VERSION 1
#endif

/* Good until the callback returns, or the client's pass ends. Its blocks, edges and loops are
   numbered from 0. */
struct odds_function;

enum { ODDS_NONE = -1, ODDS_ENTRY = 0, ODDS_EXIT = 1 };

/* Later values are stronger. */
enum odds_quality {
    ODDS_UNKNOWN,
    /* A guess that can be compared only within its function. */
    ODDS_LOCAL,
    ODDS_GUESSED,
    ODDS_SAMPLED,
    /* Was precise until a pass scaled it. */
    ODDS_ADJUSTED,
    ODDS_PRECISE
};

enum odds_source {
    ODDS_FROM_NOWHERE,
    ODDS_FROM_GUESS,
    ODDS_FROM_HINT,
    ODDS_FROM_PROOF,
    ODDS_FROM_FEEDBACK,
    ODDS_FROM_SAMPLES,
    ODDS_FROM_PORTABLE,
    ODDS_FROM_CLIENT
};

/* The value is 0 where the quality is ODDS_UNKNOWN. */
struct odds_number {
    double value;
    enum odds_quality quality;
    enum odds_source source;
};

struct odds_position {
    /* Null if unknown. */
    const char *file;
    int line, column;
};

struct odds_outline {
    /* The name is demangled, and has no parameters. */
    const char *name, *symbol;
    struct odds_position position;
    int blocks, edges, loops;
    int is_rtl;
    struct odds_number entry_count;
};

struct odds_block {
    /* As in GCC's dumps. */
    int number;
    struct odds_position position;
    /* Its outgoing edges are adjacent. */
    int first_edge, edges;
    /* The innermost one, or ODDS_NONE. */
    int loop;
    /* The frequency is for one call of the function. */
    struct odds_number frequency, count;
};

enum odds_edge_flag { ODDS_IF_TRUE = 1, ODDS_THROWS = 2, ODDS_ABNORMAL = 4, ODDS_FAKE = 8 };

struct odds_edge {
    int source, target;
    unsigned flags;
    struct odds_number probability, count;
};

struct odds_reason {
    /* A heuristic, a predictor or a source. */
    const char *name;
    /* What it alone gives the edge. */
    double probability;
    /* Not if a first match overruled it. */
    int heeded;
};

enum { ODDS_UNROLL_ANY = -1 };
enum odds_vectorize { ODDS_VECTORIZE_UNASKED, ODDS_VECTORIZE_ALWAYS, ODDS_VECTORIZE_NEVER };

struct odds_loop {
    int number, header, parent;
    /* Executions of the header, each time that the loop is entered. */
    struct odds_number upper_bound, likely_bound, expected_trips;
    int is_finite;
    /* The factor asked for: 0 for no request, 1 for never, or ODDS_UNROLL_ANY. */
    int unroll;
    enum odds_vectorize vectorize;
    /* How many consecutive trips are declared independent, as by `ivdep`. */
    int independent_trips;
};

enum odds_histogram_kind {
    ODDS_CALL_TARGETS,
    ODDS_DIVISORS,
    ODDS_POWERS_OF_TWO,
    ODDS_QUOTIENTS,
    ODDS_STRING_SIZES,
    ODDS_STRING_MEAN_SIZE,
    ODDS_STRING_ALIGNMENT
};

struct odds_histogram {
    enum odds_histogram_kind kind;
    int block;
    /* All executions, in a bin or not. */
    struct odds_number total;
    int bins;
    /* The most frequent first. */
    struct odds_bin {
        int64_t value, count;
        /* Of a call's target, if it is known. */
        const char *symbol;
    } bin[8];
};

struct odds_call {
    /* The callee's, or null for an indirect call. */
    const char *symbol;
    struct odds_position position;
};

/* What a callee may do with a parameter. "Directly" is about its value and the memory that it
   points to, and "indirectly" about what pointers in that memory lead to. An unused one has no bit.
 */
enum odds_use {
    ODDS_USED = 1 << 0,
    ODDS_READ_DIRECTLY = 1 << 1,
    ODDS_READ_INDIRECTLY = 1 << 2,
    ODDS_CLOBBERED_DIRECTLY = 1 << 3,
    ODDS_CLOBBERED_INDIRECTLY = 1 << 4,
    ODDS_ESCAPES_DIRECTLY = 1 << 5,
    ODDS_ESCAPES_INDIRECTLY = 1 << 6,
    ODDS_RETURNED_DIRECTLY = 1 << 7,
    ODDS_RETURNED_INDIRECTLY = 1 << 8
};

struct odds_access {
    /* GCC's alias sets of the whole object and of the part accessed. Set 0 aliases everything. */
    int base_set, ref_set;
    /* The parameter that points there, from 0, or ODDS_NONE. */
    int parameter;
    int has_offset;
    /* In bits: each access has `size`, and lies within `extent` from `offset`. The last two are -1
       if unknown. */
    int64_t offset, size, extent;
};

struct odds_accesses {
    /* Any memory that the callee can reach. The list is then empty. */
    int everything;
    int count;
    const struct odds_access *list;
};

/* The most that a call may do. The lists are good until the next call of `effects`. */
struct odds_effects {
    /* GCC has analysed the body. Otherwise only attributes speak. */
    int has_summary;
    int is_const, is_pure, writes_errno;
    struct odds_accesses loads, stores;
    int parameters;
    /* A set of `enum odds_use` for each. */
    const unsigned *uses;
};

enum odds_duty { ODDS_ORDINARY, ODDS_START_UP, ODDS_REPORTS_ERRORS };

/* What the whole call graph says of a function. Unknown before the interprocedural passes. */
struct odds_usage {
    /* In training if measured. Otherwise for one run of the whole program, or for one call of each
       function that other units can call. */
    struct odds_number calls;
    int is_whole_program;
    enum odds_duty duty;
};

/* The runs that the unit's counts come from. All zero without any. */
struct odds_training {
    enum odds_source source;
    double runs;
    /* The largest count in the program, and the least that GCC takes for hot. */
    double largest_count, hot_count;
};

enum odds_level { ODDS_SIZE_NO, ODDS_SIZE_BALANCED, ODDS_SIZE_MAX };

enum odds_scope {
    ODDS_FUNCTION,
    ODDS_BLOCK,
    ODDS_EDGE,
    /* One in the given block or, with ODDS_NONE, the one that GCC is emitting now. */
    ODDS_INSTRUCTION,
    ODDS_LOOP,
    ODDS_LOOP_NEST
};

struct odds_size {
    enum odds_level level;
    /* Good until the next call of `size`. */
    const char *reason;
};

enum odds_moment {
    /* The function has the numbers that the interprocedural passes will start from. */
    ODDS_ESTIMATED,
    /* Its calls have been inlined. Under LTO this is at the link. */
    ODDS_INLINED,
    ODDS_AFTER_PASS,
    /* A pass has broken its profile, which is not yet mended. */
    ODDS_BROKEN,
    ODDS_REPAIRED
};

struct odds_event {
    enum odds_moment moment;
    struct odds_function *function;
    /* Named as its dump is. Null for ODDS_ESTIMATED. */
    const char *pass;
    /* For ODDS_BROKEN: how many are new. */
    int faults;
};

enum odds_combination { ODDS_FIRST_MATCH, ODDS_DEMPSTER_SHAFER };

/* One outgoing edge of a branch that is being predicted. */
struct odds_arm {
    struct odds_function *function;
    int edge;
    const void *facts;
};

struct odds_api;
typedef void odds_start(const struct odds_api *odds);
typedef void odds_listener(const struct odds_api *odds, const struct odds_event *event, void *data);
/* Returns the arm's probability, or a negative number for no opinion. */
typedef double odds_predictor(const struct odds_api *odds, const struct odds_arm *arm, void *data);

/* Calls that change something return null, or else the reason why they changed nothing. */
struct odds_api {
    int version;
    const char *release;

    /* Takes a `function *` of GCC's, or null for `cfun`. Call it again after changing the CFG.
       Returns null if there is no CFG, or odds leaves the function alone. */
    struct odds_function *(*function)(void *gcc_function);
    /* From a `basic_block`, an `edge` or a `loop *` to our number or ODDS_NONE, and back. */
    int (*index_of)(struct odds_function *function, const void *gcc_object);
    void *(*gcc_object)(struct odds_function *function, enum odds_scope scope, int index);

    struct odds_outline (*outline)(struct odds_function *function);
    struct odds_block (*block)(struct odds_function *function, int block);
    struct odds_edge (*edge)(struct odds_function *function, int edge);
    struct odds_loop (*loop)(struct odds_function *function, int loop);
    /* These fill in the `n`th, counted from 0, and return whether there is one. */
    int (*reason)(struct odds_function *function, int edge, int n, struct odds_reason *reason);
    int (*histogram)(struct odds_function *function, int n, struct odds_histogram *histogram);
    int (*call)(struct odds_function *function, int block, int n, struct odds_call *call);
    /* Returns 0 if the compilation has no such function. A null symbol is an unknown callee. */
    int (*effects)(const char *symbol, struct odds_effects *effects);
    struct odds_usage (*usage)(const char *symbol);
    struct odds_training (*training)(void);
    struct odds_size (*size)(struct odds_function *function, enum odds_scope scope, int index);

    const char *(*set_probability)(struct odds_function *function, int edge, double probability);
    const char *(*set_size)(struct odds_function *function, enum odds_scope scope, int index,
                            enum odds_level level);
    const char *(*set_hot_count)(double count);

    const char *(*listen)(enum odds_moment moment, odds_listener *listener, void *data);
    const char *(*add_predictor)(const char *name, enum odds_combination combination,
                                 odds_predictor *predictor, void *data);
    /* By the names that `odds facts` lists. An unknown name gives NaN, or null. */
    double (*fact)(const struct odds_arm *arm, const char *name);
    const char *(*fact_text)(const struct odds_arm *arm, const char *name);
};

/* How the first parameter of `plugin_init` begins, for a client without GCC's headers. */
struct odds_plugin {
    const char *name, *path;
    int arguments;
    struct odds_argument {
        const char *key, *value;
    } * argument;
};

/* Stores the address of a function of the compiler's, or of any plugin's, or null. */
static inline void odds_look_up(const char *name, void *pointer)
{
    void *symbol = dlsym(dlopen(NULL, RTLD_NOW), name);
    memcpy(pointer, &symbol, sizeof symbol);
}

/* The interface, of whatever version, or null. Ask no earlier than PLUGIN_START_UNIT: GCC loads
   plugins in an order of its own. */
static inline const struct odds_api *odds_find(void)
{
    const struct odds_api *(*interface)(void);
    odds_look_up("odds_interface", &interface);
    return interface ? interface() : NULL;
}

struct odds_client {
    const char *name;
    odds_start *start;
};

static inline void odds_start_client(void *gcc_data, void *data)
{
    const struct odds_client *client = (const struct odds_client *)data;
    const struct odds_api *odds = odds_find();
    (void)gcc_data;
    if (!odds)
        fprintf(stderr,
                "%s: error: this plugin needs the odds plugin, which is not loaded or is too old "
                "to have an interface; add -fplugin=path/to/odds.so\n",
                client->name);
    else if (odds->version < ODDS_API_VERSION)
        fprintf(stderr,
                "%s: error: this plugin needs version %d of the odds interface, but odds %s has "
                "version %d; install a newer odds\n",
                client->name, ODDS_API_VERSION, odds->release, odds->version);
    if (!odds || odds->version < ODDS_API_VERSION)
        exit(EXIT_FAILURE);
    client->start(odds);
}

/* Call once from `plugin_init`, and return the result. `start` is called when all plugins are
   loaded. If odds is absent or too old, the compilation ends with a message instead. */
static inline int odds_connect(const char *plugin_name, odds_start *start)
{
    static struct odds_client client;
    int (*event_named)(const char *, int);
    void (*call_at)(const char *, int, void (*)(void *, void *), void *);
    odds_look_up("get_named_event_id", &event_named);
    odds_look_up("register_callback", &call_at);
    client.name = plugin_name;
    client.start = start;
    call_at(plugin_name, event_named("PLUGIN_START_UNIT", 0), odds_start_client, &client);
    return 0;
}

#ifdef __cplusplus
}
#endif

#endif
