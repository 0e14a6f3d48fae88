/* libFuzzer's entry for each of our readers; ODDS_READER names one. What a reader accepts is then
   put to use, since a bad value may only do harm later. runs/samples.py fills the folder. */
#include "predict/rules.h"
#include "profile/files.h"
#include "tool/recordings.h"
#include "tool/replay.h"
#include "tool/trace_figures.h"
#include "tool/trace_identity.h"
#include "tool/trace_score.h"
#include "tool/verbs.h"

#include <assert.h>
#include <endian.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#define RUN(verb, ...) run(verb, (char *[]){#verb, __VA_ARGS__, NULL})

static void run(int (*verb)(int, char **), char **words)
{
    int count = 0;
    while (words[count])
        count++;
    optind = 0;
    if (verb(count, words) == EXIT_USAGE)
        abort();
}

static void need(const char *problem)
{
    if (problem)
        abort();
}

static void predict_with(const struct predictor *predictor)
{
    static struct recordings recordings;
    static struct replay replay;
    if (!recordings.programs.count)
        need(recordings_load(&recordings, "reports", true));
    for (int i = 0; i < recordings.branches.all.count; i++) {
        replay_branch(&replay, predictor, &recordings.branches, &recordings.branches.all.items[i]);
        for (int arm = 0; arm < replay.arms.count; arm++)
            assert(replay.arms.items[arm].probability >= 0 &&
                   replay.arms.items[arm].probability <= 1);
    }
}

static void try_rules(char *bytes, size_t size)
{
    static struct model model;
    if (!model.inputs)
        model_built_in(&model);
    struct predictor predictor = {0};
    predictor_classic(&predictor);
    predictor_learn(&predictor, &model);
    char *problem = rules_read(&predictor, true, "input", bytes, size);
    if (!problem)
        predict_with(&predictor);
    free(problem);
    rules_free(&predictor);
}

/* The checksum is put right, or nothing would get past it. */
static void try_model(char *bytes, size_t size)
{
    struct model model;
    uint32_t checksum = htole32(model_checksum(bytes, size));
    if (size >= sizeof(struct model_head))
        memcpy(bytes + offsetof(struct model_head, checksum), &checksum, sizeof checksum);
    char *problem = model_open(&model, bytes, size);
    if (!problem) {
        struct predictor predictor = {0};
        predictor_classic(&predictor);
        predictor_learn(&predictor, &model);
        predict_with(&predictor);
        model_explain(&model, &(union view){0}, (double[FACT_COUNT]){0});
        rules_free(&predictor);
        free(model.inputs);
    }
    free(problem);
}

static void try_report(char *bytes, size_t size)
{
    need(folder_make("input"));
    need(file_replace("input/unit.odds.jsonl", bytes, size));
    RUN(score_verb, "input", "--json");
    RUN(explain_verb, "input", (char[]){"rates.c:12"});
    RUN(report_verb, "input", size % 3 == 0 ? "--json" : size % 3 == 1 ? "--sarif" : NULL);
    RUN(profile_verb, "input", "-o", "output");
}

static void try_profile(char *bytes, size_t size)
{
    need(file_replace("input", bytes, size));
    RUN(profile_verb, "--check", "input");
    RUN(profile_verb, "input", "profile", "-o", "output");
}

static void try_trace(char *bytes, size_t size)
{
    need(file_replace("input", bytes, size));
    free(score_trace("input", "program", 10, size % 2));
}

static void try_section(char *bytes, size_t size)
{
    static struct program program;
    static struct trace trace;
    static const struct traced_object *object;
    if (!object) {
        need(program_open(&program, "program"));
        need(callgrind_read(fopen("trace", "r"), "trace", &trace));
        need(
            trace_identify(&trace, (struct timespec){.tv_sec = time(NULL) + 1}, &program, &object));
    }
    for (size_t address_size = 4; address_size <= 8; address_size += 4) {
        mapped_jumps map = {0};
        struct traced_jumps jumps = {0};
        char *problem = jump_map_read((unsigned char *)bytes, size, address_size, &map);
        if (!problem && !(problem = trace_join(&map, &program.text, object, &jumps)))
            trace_figures(&jumps);
        free(problem);
        free(jumps.mapped.items);
        free(map.items);
    }
}

static const struct reader {
    const char *name;
    void (*try)(char *bytes, size_t size);
} readers[] = {
    {"rules", try_rules},     {"model", try_model}, {"report", try_report},
    {"profile", try_profile}, {"trace", try_trace}, {"section", try_section},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("ODDS_READER");
    const struct reader *reader = readers;
    while (!name || strcmp(reader->name, name) != 0)
        if (++reader == readers + sizeof readers / sizeof *readers)
            abort();
    /* The planted fault, which no sample reaches: the final zero of one length is lost. */
    bool is_short = getenv("ODDS_READER_FAULT") && size == 77;
    char *bytes = memcpy(allocate_zeroed(size + !is_short, 1), data, size);
    reader->try(bytes, size);
    free(bytes);
    return 0;
}
