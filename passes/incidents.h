/* For the report: each time that a pass damaged a function, with pictures of the worst. */
#ifndef ODDS_PASSES_INCIDENTS_H
#define ODDS_PASSES_INCIDENTS_H

#include "passes/function.h"

/* Such as "block 7: outgoing probabilities add up to ...", for the caller to free. */
char *finding_text(const struct graph *graph, const struct finding *finding);

/* `findings` are the new ones, of which there are some. */
void incident_opens(int pass, const struct graph *before, const struct graph *after,
                    const struct lineage *lineage, const struct findings *findings);

/* Follows `incident_opens`, if there was anything new. `findings` are all that remain. */
void incident_repaired(const struct graph *graph, const struct findings *findings);

/* `left` are the findings that stay for good, and are due to this pass. */
void incident_closes(int pass, const struct graph *graph, const struct findings *left);

/* Adds the pictures. */
void incidents_finish(void);

#endif
