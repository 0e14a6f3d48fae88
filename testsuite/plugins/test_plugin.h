/* What GCC asks of every plugin. */
#ifndef ODDS_TESTSUITE_TEST_PLUGIN_H
#define ODDS_TESTSUITE_TEST_PLUGIN_H

#include "plugin/gcc.h"

__attribute__((visibility("default"))) int plugin_is_GPL_compatible;
__attribute__((visibility("default"))) int plugin_init(plugin_name_args *, plugin_gcc_version *);

#endif
