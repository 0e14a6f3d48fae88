/* GCC's value histograms, to ours and back. */
#ifndef ODDS_PLUGIN_HISTOGRAMS_H
#define ODDS_PLUGIN_HISTOGRAMS_H

#include "plugin/core.h"

void read_histograms(odds::histograms *histograms);
void list_histograms(odds::histograms *histograms);
void capture_histograms();
void fill_histograms(odds::histograms *listed);
void write_histograms(const odds::histograms *histograms);

/* Visits, in order, each histogram that GCC would measure. A visit that keeps it returns true. */
template <typename Visitor> void for_each_wanted(Visitor visit)
{
    subject_scope scope;
    histogram_values wanted;
    gimple_find_values_to_profile(&wanted);
    for (unsigned i = 0; i < wanted.length(); i++)
        if (!wanted[i]->hvalue.stmt || !visit(wanted[i], i))
            free(wanted[i]);
    wanted.release();
}

#endif
