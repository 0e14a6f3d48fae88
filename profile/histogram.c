#include "profile/histogram.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool holds(const struct bin *bin, int64_t value, const char *symbol)
{
    return symbol ? bin->symbol && strcmp(bin->symbol, symbol) == 0
                  : !bin->symbol && bin->value == value;
}

void histogram_add(struct histogram *histogram, int64_t value, const char *symbol, int64_t count)
{
    int at = 0;
    if (count <= 0)
        return;
    while (at < histogram->bin_count && !holds(&histogram->bins[at], value, symbol))
        at++;
    if (at == histogram->bin_count) {
        histogram->bins = reallocate(histogram->bins, ++histogram->bin_count, sizeof(struct bin));
        histogram->bins[at] = (struct bin){value, 0, symbol ? format_text("%s", symbol) : NULL};
    }
    struct bin bin = histogram->bins[at];
    bin.count += count;
    for (; at > 0 && histogram->bins[at - 1].count < bin.count; at--)
        histogram->bins[at] = histogram->bins[at - 1];
    histogram->bins[at] = bin;
}

/* These kinds have one bin, whose value sums up all executions. */
static void merge_summary(struct histogram *histogram, const struct bin *other, int64_t count)
{
    struct bin *bin = histogram->bins;
    if (histogram->kind == HISTOGRAM_ALIGNMENT)
        bin->value = other->value < bin->value ? other->value : bin->value;
    else
        bin->value = llround(
            ((double)bin->value * (double)bin->count + (double)other->value * (double)count) /
            (double)(bin->count + count));
    bin->count += count;
}

void histogram_merge(struct histogram *histogram, const struct histogram *other, double factor)
{
    bool is_summary =
        histogram->kind == HISTOGRAM_MEAN_SIZE || histogram->kind == HISTOGRAM_ALIGNMENT;
    int64_t binned = 0;
    for (int i = 0; i < other->bin_count; i++) {
        const struct bin *bin = &other->bins[i];
        int64_t count = llround((double)bin->count * factor);
        if (is_summary && histogram->bin_count)
            merge_summary(histogram, bin, count);
        else
            histogram_add(histogram, bin->value, bin->symbol, count);
        binned += count;
    }
    int64_t total = llround((double)other->total * factor);
    histogram->total += total > binned ? total : binned;
}

void histogram_clear(struct histogram *histogram)
{
    for (int i = 0; i < histogram->bin_count; i++)
        free(histogram->bins[i].symbol);
    free(histogram->bins);
    histogram->bins = NULL;
    histogram->bin_count = 0;
    histogram->total = 0;
}

void histograms_free(struct histograms *histograms)
{
    for (int i = 0; i < histograms->all.count; i++)
        histogram_clear(&histograms->all.items[i]);
    free(histograms->all.items);
    *histograms = (struct histograms){0};
}
