/* Linked into a copy of the plugin with --wrap. As the compiler ends, it prints the processor time
   of the plugin's entry points and the most memory that the plugin held. */
#include "passes/watch.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double seconds;
static long held, most_held;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void *taken(void *memory)
{
    held += (long)malloc_usable_size(memory);
    most_held = held > most_held ? held : most_held;
    return memory;
}

static void *given_back(void *memory)
{
    held -= (long)malloc_usable_size(memory);
    return memory;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
 */
#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters

#define TIME(name, parameters, arguments)                                                          \
    WRAP(void, name, parameters)                                                                   \
    {                                                                                              \
        seconds -= now();                                                                          \
        __real_##name arguments;                                                                   \
        seconds += now();                                                                          \
    }

TIME(watch_pass_starts, (int id, int pass), (id, pass))
TIME(watch_pass_ended, (int id), (id))
TIME(watch_estimate, (int id), (id))
TIME(watch_function_ends, (int id), (id))

WRAP(bool, watch_switches, (int id))
{
    seconds -= now();
    bool rewrote = __real_watch_switches(id);
    seconds += now();
    return rewrote;
}

WRAP(void *, malloc, (size_t size))
{
    return taken(__real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return taken(__real_calloc(count, size));
}

WRAP(void *, reallocarray, (void *items, size_t count, size_t size))
{
    return taken(__real_reallocarray(given_back(items), count, size));
}

WRAP(int, vasprintf, (char **text, const char *format, va_list arguments))
{
    int length = __real_vasprintf(text, format, arguments);
    taken(length < 0 ? NULL : *text);
    return length;
}

WRAP(void, free, (void *memory))
{
    __real_free(given_back(memory));
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses) */

/* The planted fault: work that grows with the square of the function's size. */
static void waste_steps(void)
{
    for (volatile long step = most_held / 256 * (most_held / 256); step > 0; step--)
        continue;
}

__attribute__((destructor)) static void print_readings(void)
{
    if (getenv("ODDS_METER_FAULT"))
        waste_steps();
    fprintf(stderr, "meter: %f seconds, %ld bytes\n", seconds, most_held);
}
