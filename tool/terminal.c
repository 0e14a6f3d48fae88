#include "tool/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { NOMINAL_ROWS = 50, NOMINAL_COLUMNS = 160, LEAST_COLUMNS = 40, LONG_JOB = 200 };

static bool shows_progress;

void terminal_put(const char *text, FILE *out)
{
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        /* U+0080 to U+009F are controls too. */
        if (byte[0] == 0xc2 && byte[1] >= 0x80 && byte[1] < 0xa0)
            fprintf(out, "\\xc2\\x%02x", *++byte);
        else if (*byte < ' ' || *byte == 0x7f)
            fprintf(out, "\\x%02x", *byte);
        else
            putc(*byte, out);
    }
}

struct screen terminal_screen(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col >= LEAST_COLUMNS)
        return (struct screen){size.ws_row, size.ws_col, true};
    return (struct screen){NOMINAL_ROWS, NOMINAL_COLUMNS, false};
}

/* The bytes that fit in a row, up to a space if there is one in its second half. */
static size_t row_length(const char *text, int columns)
{
    size_t length = 0, space = 0;
    for (int used = 0; text[length]; length++) {
        used += (text[length] & 0xc0) != 0x80;
        if (text[length] == ' ' && 2 * used > columns)
            space = length;
        if (used > columns)
            return space ? space : length;
    }
    return length;
}

int terminal_put_line(const char *text, const struct screen *screen, int indent, bool is_bold,
                      FILE *out)
{
    const char *no_colour = getenv("NO_COLOR"), *type = getenv("TERM");
    bool styles = out && is_bold && screen->is_terminal && !(no_colour && *no_colour) &&
                  !(type && strcmp(type, "dumb") == 0);
    int rows = 0;
    if (styles)
        fputs("\033[1m", out);
    do {
        size_t length = row_length(text, screen->columns - (rows ? indent : 0));
        char *row = strndup(text, length);
        text += length;
        if (out && row && rows && screen->is_terminal)
            fprintf(out, "\n%*s", indent, "");
        if (out && row)
            terminal_put(row + (rows && screen->is_terminal && *row == ' '), out);
        free(row);
        rows++;
    } while (*text);
    if (out)
        fputs(styles ? "\033[0m\n" : "\n", out);
    return rows;
}

static void wipe_progress(void)
{
    if (shows_progress)
        fputs("\r\033[K", stderr);
    shows_progress = false;
}

void terminal_progress(const char *job, int done, int total)
{
    if (done == total) {
        wipe_progress();
    } else if (total >= LONG_JOB && done % (total / 100) == 0 && isatty(STDERR_FILENO)) {
        fprintf(stderr, "\rodds: %s: %d of %d", job, done, total);
        shows_progress = true;
    }
}

int terminal_complain(char *message)
{
    if (!message)
        return EXIT_SUCCESS;
    wipe_progress();
    fputs("odds: ", stderr);
    terminal_put(message, stderr);
    putc('\n', stderr);
    free(message);
    return EXIT_FAILURE;
}
