#include "tool/terminal.h"

#include <stdlib.h>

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

int terminal_complain(char *message)
{
    if (!message)
        return EXIT_SUCCESS;
    fputs("odds: ", stderr);
    terminal_put(message, stderr);
    putc('\n', stderr);
    free(message);
    return EXIT_FAILURE;
}
