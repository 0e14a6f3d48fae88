/* What other plugins have asked to hear of. */
#ifndef ODDS_PASSES_CLIENTS_H
#define ODDS_PASSES_CLIENTS_H

#include "passes/function.h"

void clients_estimated(struct watched *function);
void clients_after_pass(struct watched *function, int pass);
void clients_broken(struct watched *function, int pass, int findings);
void clients_repaired(struct watched *function, int pass);

/* Whether any has asked to hear of damage. */
bool clients_want_checks(void);

#endif
