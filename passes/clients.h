/* Other plugins' listeners and predictors. */
#ifndef ODDS_PASSES_CLIENTS_H
#define ODDS_PASSES_CLIENTS_H

#include "passes/odds.h"

#include <stdbool.h>

/* The table of odds.h, and the one symbol that clients look up. */
__attribute__((visibility("default"))) const struct odds_api *odds_interface(void);

const char *clients_listen(enum odds_moment moment, odds_listener *listener, void *data);
const char *clients_add_predictor(const char *name, enum odds_combination combination,
                                  odds_predictor *predictor, void *data);

/* Why the callback that is running may change nothing, or null. */
const char *clients_obstacle(void);
/* Whether it runs straight after the inliner. */
bool clients_just_inlined(void);

/* Whether any plugin has asked for the table. */
bool clients_are_present(void);

/* Whether any has asked to hear of damage, and whether any predicts. */
bool clients_want_checks(void);
bool clients_predict(void);

void clients_estimated(void);
void clients_after_pass(int pass);
void clients_broken(int pass, int findings);
void clients_repaired(int pass);

#endif
