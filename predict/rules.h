/* Rules files, which change the heuristics and add new ones; docs/lab.md has the syntax. */
#ifndef ODDS_PREDICT_RULES_H
#define ODDS_PREDICT_RULES_H

#include "predict/predictor.h"

#define RULES_FORMAT "odds-rules"
enum { RULES_VERSION = 1, RULES_MAX_SIZE = 16 << 20, RULES_MAX_ADDED = 10000 };

/* `predictor` is as predictor_learn left it; `learned` says whether the model stays on if the file
   does not decide. `text` ends in a zero byte, which `size` leaves out. Returns null, or a message
   that names `path` and the line, for the caller to free. */
char *rules_read(struct predictor *predictor, bool learned, const char *path, const char *text,
                 size_t size);

/* Adds a rule that asks a function, ranked as an `add` line is. Returns null, or why it cannot. */
typedef double rules_caller(void *data, const union view *view, int edge);
const char *rules_add_caller(struct predictor *predictor, const char *name,
                             enum combination combination, rules_caller *caller, void *data);

/* The rule's place in the order, or NONE. */
int rules_find(const struct predictor *predictor, const char *name);

/* The model's rule, which is there after predictor_learn even if it is off. */
struct rule *rules_learned(const struct predictor *predictor);

/* Frees the list of rules, and what files added to it. */
void rules_free(struct predictor *predictor);

/* The steps that rules_read takes. Those that return a number give the rule's new place. */
struct condition;

/* A first-match guess, ahead of the built-in ones. It has yet to get a probability and a condition,
   which it then owns. */
int rules_add(struct predictor *predictor, const char *name);
void rule_set_probability(struct rule *rule, double probability);
void rule_set_condition(struct rule *rule, struct condition *condition);

/* Puts a rule just before the one that is now at `before`. */
int rules_place(struct predictor *predictor, int from, int before);
void rules_remove_built_in(struct predictor *predictor, int at);

/* Called last: an added rule that was not placed gives way to the hints and proofs behind it. */
void rules_settle(const struct predictor *predictor);

#endif
