#include "predict/rules_scan.h"

#include "profile/byte_order_mark.h"
#include "profile/memory.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Spelled out, because GCC runs in the user's locale. */
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define WORD_BYTES LETTERS DIGITS ".-"

void scan_fail(struct scanner *scanner, const char *format, ...)
{
    char cause[3 * RULES_MAX_TOKEN];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!scanner->problem)
        scanner->problem = format_text("%s:%d: %s", scanner->path, scanner->line, cause);
    scanner->kind = TOKEN_END_OF_FILE;
}

void scan_fail_expecting(struct scanner *scanner, const char *expected)
{
    if (scanner->kind <= TOKEN_END_OF_LINE)
        scan_fail(scanner, "expected %s, but the line ends", expected);
    else if (scanner->kind == TOKEN_QUOTED)
        scan_fail(scanner, "expected %s, not text in quotes", expected);
    else
        scan_fail(scanner, "expected %s, not '%s'", expected, scanner->text);
}

/* Levenshtein's distance. */
static int edits_between(const char *token, const char *name)
{
    int length = (int)strlen(token), row[RULES_MAX_TOKEN + 1];
    for (int i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++)
        for (int i = 1, diagonal = row[0]++; i <= length; i++) {
            int replaced = diagonal + (token[i - 1] != *name);
            int skipped = 1 + (row[i] < row[i - 1] ? row[i] : row[i - 1]);
            diagonal = row[i];
            row[i] = replaced < skipped ? replaced : skipped;
        }
    return row[length];
}

void scan_offer(const struct scanner *scanner, struct nearest *nearest, const char *name)
{
    /* A name that was cut short is nearer than its missing letters make it. */
    bool is_part = strlen(scanner->text) >= 4 && strstr(name, scanner->text);
    int distance = edits_between(scanner->text, name) * (is_part ? 1 : 3);
    if (!nearest->name || distance < nearest->distance)
        *nearest = (struct nearest){name, distance};
}

void scan_offer_all(const struct scanner *scanner, struct nearest *nearest,
                    const char *const *names)
{
    for (; *names; names++)
        scan_offer(scanner, nearest, *names);
}

void scan_fail_unknown(struct scanner *scanner, const char *expected, struct nearest nearest)
{
    if (scanner->kind == TOKEN_WORD)
        scan_fail(scanner, "'%s' is not %s; did you mean '%s'?", scanner->text, expected,
                  nearest.name);
    else
        scan_fail_expecting(scanner, expected);
}

static void skip_blanks(struct scanner *scanner)
{
    for (const char *at = scanner->cursor;; at++) {
        at += strspn(at, " \t\f\v");
        if (*at == '#')
            at += strcspn(at, "\r\n");
        scanner->cursor = at;
        if (*at != '\r' && *at != '\n')
            return;
        at += at[0] == '\r' && at[1] == '\n';
        scanner->cursor_line++;
    }
}

static bool starts_with_joint(const char *text)
{
    static const char *const joints[] = {"and", "or", "when"};
    for (size_t i = 0; i < sizeof joints / sizeof *joints; i++)
        if (strspn(text, WORD_BYTES) == strlen(joints[i]) &&
            strncasecmp(text, joints[i], strlen(joints[i])) == 0)
            return true;
    return false;
}

static void take(struct scanner *scanner, enum token_kind kind, size_t length)
{
    if (length > RULES_MAX_TOKEN) {
        scan_fail(scanner, "a name, number or pattern is over the limit of %d bytes",
                  RULES_MAX_TOKEN);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        char byte = scanner->cursor[i];
        bool folds = kind == TOKEN_WORD && byte >= 'A' && byte <= 'Z';
        scanner->text[i] = (char)(folds ? byte - 'A' + 'a' : byte);
    }
    scanner->text[length] = '\0';
    scanner->kind = kind;
    scanner->cursor += length;
}

static void take_number(struct scanner *scanner)
{
    const char *start = scanner->cursor;
    size_t length = 1 + strspn(start + 1, WORD_BYTES ",+");
    size_t gap = strspn(start + length, " \t");
    bool is_percentage = start[length + gap] == '%';
    take(scanner, is_percentage ? TOKEN_PERCENTAGE : TOKEN_NUMBER,
         is_percentage ? length + gap + 1 : length);
    char *end;
    scanner->number = strtod(start, &end);
    if (end != start + length || !isfinite(scanner->number))
        scan_fail(scanner, "'%s' is not a number; write it like 1000, -1 or 2.5%%", scanner->text);
}

static void take_quoted(struct scanner *scanner)
{
    const char stops[] = {*scanner->cursor++, '\r', '\n', '\0'};
    take(scanner, TOKEN_QUOTED, strcspn(scanner->cursor, stops));
    if (*scanner->cursor == stops[0])
        scanner->cursor++;
    else
        scan_fail(scanner, "the closing %c is missing", stops[0]);
}

static void take_sign(struct scanner *scanner)
{
    unsigned char byte = (unsigned char)*scanner->cursor;
    if (byte <= ' ' || byte > '~')
        scan_fail(scanner,
                  "byte 0x%02x may stand only in a comment or pattern; use plain spaces, "
                  "quotes and minus signs",
                  byte);
    else if (byte == '&' || byte == '|' || (byte == '!' && scanner->cursor[1] != '='))
        scan_fail(scanner, "write '%s' in place of '%c'",
                  byte == '&'   ? "and"
                  : byte == '|' ? "or"
                                : "not",
                  byte);
    else
        take(scanner, TOKEN_SIGN, 1 + (strchr("=!<>", byte) && scanner->cursor[1] == '='));
    scanner->open_parentheses += (byte == '(') - (byte == ')');
}

void scan_next(struct scanner *scanner)
{
    if (scanner->problem)
        return;
    bool may_end = scanner->kind != TOKEN_END_OF_LINE && scanner->open_parentheses <= 0 &&
                   !(scanner->kind == TOKEN_WORD && starts_with_joint(scanner->text));
    skip_blanks(scanner);
    const char *at = scanner->cursor;
    if (!*at || (may_end && scanner->cursor_line > scanner->line && !starts_with_joint(at))) {
        take(scanner, *at ? TOKEN_END_OF_LINE : TOKEN_END_OF_FILE, 0);
        return;
    }
    scanner->line = scanner->cursor_line;
    if (strchr(LETTERS, *at))
        take(scanner, TOKEN_WORD, strspn(at, WORD_BYTES));
    else if (strchr(DIGITS, *at) || (strchr("+-.", *at) && strspn(at + 1, DIGITS)))
        take_number(scanner);
    else if (*at == '"' || *at == '\'')
        take_quoted(scanner);
    else
        take_sign(scanner);
}

void scan_start(struct scanner *scanner, const char *path, const char *text, size_t size)
{
    *scanner = (struct scanner){
        .path = path, .cursor = text, .cursor_line = 1, .kind = TOKEN_END_OF_LINE, .line = 1};
    if (strlen(text) != size)
        scan_fail(scanner,
                  "the file has zero bytes, as UTF-16 and models do; rules are UTF-8 text");
    scanner->cursor += byte_order_mark_length(text);
    scan_next(scanner);
}

bool scan_is(const struct scanner *scanner, const char *text)
{
    return (scanner->kind == TOKEN_WORD || scanner->kind == TOKEN_SIGN) &&
           strcmp(scanner->text, text) == 0;
}

bool scan_accept(struct scanner *scanner, const char *text)
{
    bool found = scan_is(scanner, text);
    if (found)
        scan_next(scanner);
    return found;
}
