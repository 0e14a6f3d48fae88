/* What the source says at a branch or of a value, as text that other compilers and optimisation
   levels mostly agree on. Stored profiles hold these phrases, so their spelling is fixed. */
#ifndef ODDS_PREDICT_PHRASES_H
#define ODDS_PREDICT_PHRASES_H

#include "predict/summary.h"

/* The caller frees each phrase. */
char *phrase_of_value(const struct summary *summary, int value);

/* Tests are put in terms of == and <. `*negated` tells whether the phrase says the opposite of the
   branch's condition. */
char *phrase_of_branch(const struct summary *summary, const struct statement *branch,
                       bool *negated);

/* A name without what the compiler added to it. It is good until the next call. */
const char *phrase_name(const char *name);

#endif
