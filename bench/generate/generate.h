/* Seeded inputs for the benchmark's programs. Each generator writes to standard output. */
#ifndef BENCH_GENERATE_H
#define BENCH_GENERATE_H

void seed_random(unsigned long seed);
long random_between(long low, long high);
double random_fraction(void);

_Noreturn void fail(const char *problem, const char *subject);

void write_expansion(const char *grammar_path, const char *rule, long size);
void write_image(long width);
void write_sound(long frames);

#endif
