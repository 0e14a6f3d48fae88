/* Operands, memory references and callees, for the summary. */
#ifndef ODDS_PLUGIN_VALUES_H
#define ODDS_PLUGIN_VALUES_H

#include "plugin/core.h"

odds::sort sort_of(tree type);

/* The summary's value for an operand, which may be null. An SSA name's is its version. */
int lower_value(odds::summary *summary, tree operand);

void lower_range(odds::summary *summary, tree operand);

/* Describes a reference in `statement`, and adds its base pointer and index as operands. */
void lower_access(odds::summary *summary, odds::statement *statement, tree reference);

odds::callee lower_function(tree declaration);
odds::callee lower_callee(gcall *call, bool with_effects);

#endif
