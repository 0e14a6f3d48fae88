/* Prints the JSON patch from one file to another, applies it, and prints the result. */
#include <cJSON_Utils.h>

#include <stdio.h>
#include <stdlib.h>

static cJSON *load(const char *path)
{
    static char text[1 << 22];
    FILE *file = fopen(path, "r");
    if (!file)
        return NULL;
    size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    return cJSON_ParseWithLength(text, length);
}

static void print(const cJSON *value, cJSON_bool indented)
{
    char *text = cJSON_PrintBuffered(value, 256, indented);
    puts(text);
    free(text);
}

int main(int argc, char **argv)
{
    cJSON *from = argc == 3 ? load(argv[1]) : NULL;
    cJSON *to = from ? load(argv[2]) : NULL;
    if (!to) {
        fputs("expected two JSON files\n", stderr);
        return EXIT_FAILURE;
    }
    cJSON *patch = cJSONUtils_GeneratePatchesCaseSensitive(from, to);
    print(patch, 0);
    printf("%d\n", cJSONUtils_ApplyPatchesCaseSensitive(from, patch));
    printf("%d\n", cJSON_Compare(from, to, 1));
    print(from, 1);
    cJSON_Delete(patch);
    cJSON_Delete(to);
    cJSON_Delete(from);
    return EXIT_SUCCESS;
}
