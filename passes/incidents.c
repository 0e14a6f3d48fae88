#include "passes/incidents.h"

#include "passes/excerpt.h"
#include "passes/report.h"

#include <math.h>
#include <stdlib.h>

/* A unit keeps the heaviest few of each pass, and makes text of them only at its end. */
enum { PICTURES_PER_PASS = 2 };

struct incident {
    int pass, found;
    double weight;
    /* Of its heaviest finding. */
    struct position position;
    char *text;
};

struct picture {
    /* Null while there is no picture. */
    json_t *record;
    double weight, scale, earlier_scale;
    bool is_repaired;
    struct excerpt before, after, repaired;
};

/* By pass: its pictures, or null. */
static ARRAY(struct picture *) pictures;

static struct incident current;
static struct picture *current_picture;

#define AS_WORDING(name, heading, wording) wording,

char *finding_text(const struct graph *graph, const struct finding *finding)
{
    static const char *const wordings[] = {FAULTS(AS_WORDING)};
    char *text = format_text("block %d: ", graph->blocks.items[finding->block].number);
    append_text(&text, wordings[finding->fault], finding->found, finding->expected);
    return text;
}

static const struct finding *sum_up(struct incident *incident, int pass, const struct graph *graph,
                                    const struct findings *findings)
{
    const struct finding *heaviest = findings->all.items;
    free(incident->text);
    *incident = (struct incident){.pass = pass, .found = findings->all.count};
    for (int i = 0; i < findings->all.count; i++) {
        incident->weight += findings->all.items[i].weight;
        if (findings->all.items[i].weight > heaviest->weight)
            heaviest = &findings->all.items[i];
    }
    incident->position = excerpt_position(graph, heaviest->block);
    incident->text = finding_text(graph, heaviest);
    return heaviest;
}

static json_t *record_of(const char *kind, const struct incident *incident)
{
    return json_pack("{s:o,s:o,s:o,s:i,s:i,s:o,s:o}", kind,
                     json_text(pipeline_pass(incident->pass)->name), "in",
                     json_text(host->function_symbol()), "file", json_text(incident->position.file),
                     "line", incident->position.line, "column", incident->position.column, "weight",
                     report_number(incident->weight), "text", json_text(incident->text));
}

/* The picture to give up for one of this weight, or null. */
static struct picture *lighter_picture(int pass, double weight)
{
    while (pictures.count <= pass)
        *ARRAY_ADD(pictures) = NULL;
    if (!pictures.items[pass])
        pictures.items[pass] = allocate_zeroed(PICTURES_PER_PASS, sizeof(struct picture));
    struct picture *first = pictures.items[pass], *lightest = first;
    for (struct picture *picture = first; picture < first + PICTURES_PER_PASS; picture++) {
        if (!picture->record)
            return picture;
        lightest = picture->weight < lightest->weight ? picture : lightest;
    }
    return lightest->weight < weight ? lightest : NULL;
}

static double entries(const struct graph *graph)
{
    return count_to_double(graph->blocks.items[GRAPH_ENTRY].count);
}

void incident_opens(int pass, const struct graph *before, const struct graph *after,
                    const struct lineage *lineage, const struct findings *findings)
{
    int block = sum_up(&current, pass, after, findings)->block;
    struct picture *picture = current_picture = lighter_picture(pass, current.weight);
    if (!picture)
        return;
    bool measured = graph_is_measured(after);
    json_decref(picture->record);
    picture->record = record_of("picture", &current);
    json_object_set_new(picture->record, "measured", json_boolean(measured));
    picture->weight = current.weight;
    picture->scale = measured ? 1 : fmax(entries(after), 1);
    /* The pass that reads counts replaces guesses, whose unit is arbitrary. */
    picture->earlier_scale = picture->scale;
    if (measured && before->blocks.count && !graph_is_measured(before))
        picture->earlier_scale = fmax(entries(before), 1) / entries(after);
    picture->is_repaired = false;
    excerpt_cut(&picture->before, &picture->after, before, after, lineage, block);
    excerpt_mark(&picture->after, findings);
}

void incident_repaired(const struct graph *graph, const struct findings *findings)
{
    if (!current_picture)
        return;
    current_picture->is_repaired = true;
    current_picture->repaired = current_picture->after;
    excerpt_update(&current_picture->repaired, graph);
    excerpt_mark(&current_picture->repaired, findings);
}

void incident_closes(int pass, const struct graph *graph, const struct findings *left)
{
    int found = current.found > left->all.count ? current.found : left->all.count;
    if (left->all.count)
        sum_up(&current, pass, graph, left);
    if (found) {
        json_t *record = record_of("damage", &current);
        json_object_set_new(record, "found", json_integer(found));
        json_object_set_new(record, "left", json_integer(left->all.count));
        report_add(record);
    }
    current.found = 0;
    current_picture = NULL;
}

void incidents_finish(void)
{
    for (int pass = 0; pass < pictures.count; pass++)
        for (int i = 0; pictures.items[pass] && i < PICTURES_PER_PASS; i++) {
            const struct picture *picture = &pictures.items[pass][i];
            json_t *record = picture->record;
            if (!record)
                continue;
            json_object_set_new(record, "before",
                                excerpt_record(&picture->before, picture->earlier_scale));
            json_object_set_new(record, "after", excerpt_record(&picture->after, picture->scale));
            if (picture->is_repaired)
                json_object_set_new(record, "repaired",
                                    excerpt_record(&picture->repaired, picture->scale));
            report_add(record);
        }
}
