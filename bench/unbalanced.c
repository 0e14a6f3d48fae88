/* Counts blocks, and unbalanced ones, in dumps made with -blocks-details. It shares no code with
   the plugin, so that it can judge it.

   A block is unbalanced if the counts of its incoming edges miss its own by over 1% and by over
   100, or if any of them is uninitialised. With -v, each such block is named on stderr. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct tally {
    long blocks, unbalanced;
};

struct reader {
    struct tally total, function;
    char name[200];
    bool verbose, in_block, in_preds, uninitialised;
    long number;
    double count, inflow;
};

static void end_block(struct reader *reader)
{
    double larger = reader->count > reader->inflow ? reader->count : reader->inflow;
    double gap = 2 * larger - reader->count - reader->inflow;
    bool unbalanced = reader->uninitialised || (gap > 100 && gap > 0.01 * larger);
    if (reader->in_block) {
        reader->function.blocks++;
        reader->function.unbalanced += unbalanced;
        if (unbalanced && reader->verbose)
            fprintf(stderr, "%s bb %ld: count %.0f, incoming %.0f%s\n", reader->name,
                    reader->number, reader->count, reader->inflow,
                    reader->uninitialised ? ", uninitialised" : "");
    }
    reader->in_block = reader->in_preds = false;
}

static void end_function(struct reader *reader)
{
    end_block(reader);
    reader->total.blocks += reader->function.blocks;
    reader->total.unbalanced += reader->function.unbalanced;
    reader->function = (struct tally){0};
}

static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static double read_count(struct reader *reader, const char *text, const char *label)
{
    const char *found = strstr(text, label);
    char *end = NULL;
    double count = found ? strtod(found + strlen(label), &end) : 0;
    reader->uninitialised |= !found || end == found + strlen(label);
    return count;
}

static void read_line(struct reader *reader, const char *line)
{
    const char *text = after(line + strspn(line, " "), ";;"), *rest;
    if (!text) {
        reader->in_preds = false;
        return;
    }
    text += strspn(text, " ");
    if ((rest = after(text, "Function "))) {
        end_function(reader);
        snprintf(reader->name, sizeof reader->name, "%.*s", (int)strcspn(rest, "(\n"), rest);
    } else if ((rest = after(text, "basic block ")) && strstr(rest, "loop depth")) {
        end_block(reader);
        reader->in_block = true;
        reader->uninitialised = false;
        reader->number = strtol(rest, NULL, 10);
        reader->count = read_count(reader, rest, ", count ");
        reader->inflow = 0;
    } else if (reader->in_block &&
               ((rest = after(text, "pred:")) || (reader->in_preds && (rest = text)))) {
        rest += strspn(rest, " ");
        /* Some passes list a function more than once. The last listing is the result. */
        if (after(rest, "ENTRY"))
            reader->function = (struct tally){0};
        reader->in_preds = after(rest, "ENTRY") || (*rest >= '0' && *rest <= '9');
        if (reader->in_preds)
            reader->inflow += read_count(reader, rest, "count:");
    }
}

int main(int argc, char **argv)
{
    struct reader reader = {.verbose = argc > 1 && strcmp(argv[1], "-v") == 0};
    char *line = NULL;
    size_t room = 0;
    for (int i = 1 + reader.verbose; i < argc; i++) {
        FILE *dump = fopen(argv[i], "r");
        if (!dump) {
            perror(argv[i]);
            free(line);
            return EXIT_FAILURE;
        }
        while (getline(&line, &room, dump) >= 0)
            read_line(&reader, line);
        end_function(&reader);
        fclose(dump);
    }
    free(line);
    printf("%ld %ld\n", reader.total.blocks, reader.total.unbalanced);
    return EXIT_SUCCESS;
}
