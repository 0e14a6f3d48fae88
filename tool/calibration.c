#include "tool/calibration.h"

#include "tool/scores.h"

#include <math.h>

enum { BINS = 10 };

static json_t *curve(const struct branches *branches, bool of_gcc, bool by_executions)
{
    struct {
        double weight, predicted, observed;
        int branches;
    } bins[BINS] = {0};
    double total = 0;
    for (int i = 0; i < branches->all.count; i++) {
        const struct branch *branch = &branches->all.items[i];
        const struct arm *arms = branch_arms(branches, branch);
        double runs = branch_runs(branches, branch), weight = by_executions ? runs : 1;
        if (branch->facts.arms != 2 || runs == 0)
            continue;
        struct arm guessed[] = {arms[0], arms[1]};
        if (of_gcc)
            adopt_gcc_guess(guessed, 2);
        double predicted = guessed[0].probability;
        int bin = (int)fmin(fmax(predicted * BINS, 0), BINS - 1);
        bins[bin].weight += weight;
        bins[bin].predicted += weight * predicted;
        bins[bin].observed += weight * arms[0].count / runs;
        bins[bin].branches++;
        total += weight;
    }
    json_t *points = json_array();
    for (int bin = 0; bin < BINS; bin++)
        if (bins[bin].branches)
            json_array_append_new(
                points,
                json_pack("{s:f,s:f,s:f,s:i}", "predicted", bins[bin].predicted / bins[bin].weight,
                          "observed", bins[bin].observed / bins[bin].weight, "share",
                          bins[bin].weight / total, "branches", bins[bin].branches));
    return points;
}

static json_t *curves(const struct branches *branches, bool of_gcc)
{
    return json_pack("{s:o,s:o}", "branches", curve(branches, of_gcc, false), "executions",
                     curve(branches, of_gcc, true));
}

json_t *calibration_json(const struct branches *branches)
{
    return json_pack("{s:o,s:o}", "odds", curves(branches, false), "gcc", curves(branches, true));
}
