/* What the seeded edits add to a program. No check on these variables ever fires. */
#ifdef __cplusplus
extern "C" {
#endif

extern int edited_verbosity, edited_interrupted, edited_budget, edited_last_line;
extern unsigned long edited_steps;
extern void (*edited_hook)(int line);

void edited_log(const char *function, int detail);
__attribute__((__noreturn__)) void edited_fail(const char *function);

#ifdef __cplusplus
}
#endif
