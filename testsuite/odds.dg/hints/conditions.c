/* However a hinted condition is written, and wherever its parts are inlined from, the hint is about
   the whole of it. */
/* { dg-options "-O2 -fchecking odds:warn=hints" } */
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define RARE_IF(condition)                                                                         \
    if (condition)                                                                                 \
        rare();                                                                                    \
    else                                                                                           \
        usual()
#define TOO_BIG_TO_INLINE_EARLY()                                                                  \
    (work(1), work(2), work(3), work(4), work(5), work(6), work(7), work(8))

void rare(void), usual(void), work(int);

static inline int both(const int *p)
{
    return p[0] > 3 && p[1] < 9;
}
static inline int either(const int *p)
{
    return p[2] == 3 || p[3] == 9;
}
static inline int status(const int *p)
{
    if (unlikely(p[0] < 0 || p[1] < 0))
        return -1;
    return 0;
}
static inline void with_label(const int *p)
{
    if (p[0] > 4 || p[1] > 4)
        goto failed;
    usual();
    return;
failed:
    __attribute__((cold)); /* NOLINT: Clang has no cold labels. */
    rare();
}
static int late_plain(const int *p)
{
    TOO_BIG_TO_INLINE_EARLY();
    return p[0] > 1 && p[1] > 2;
}
static int late_hinted(const int *p)
{
    TOO_BIG_TO_INLINE_EARLY();
    return unlikely(p[0] > 1 || p[1] > 2);
}

void choice(const int *p)
{
    RARE_IF(unlikely(p[0] ? p[1] > 2 : p[2] > 5));
}

void negation(const int *p)
{
    RARE_IF(!likely(p[0] > 1 && p[1] > 2 && p[4]));
}

void nested(const int *p)
{
    RARE_IF(unlikely(p[7] && (both(p) || !either(p)) && p[6] > 2));
}

void error_code(const int *p)
{
    RARE_IF(status(p));
}

void cold_label(const int *p)
{
    work(0);
    with_label(p);
}

void around_late_helper(const int *p)
{
    RARE_IF(!likely(late_plain(p)));
}

void inside_late_helper(const int *p)
{
    RARE_IF(late_hinted(p));
}

void bit_test(const int *p)
{
    int c = *p;
    RARE_IF(unlikely(c == 3 || c == 9 || c == 17 || c == 22 || c == 40));
}

void implied(const int *p)
{
    int depth = *p;
    if (depth > 100)
        work(0);
    RARE_IF(unlikely(depth > 64));
}

void sparse_switch(const int *p)
{
    switch (__builtin_expect(*p, 70)) {
    case 70: usual(); break;
    case 1:
    case 500:
    case 9000: work(0); /* fall through */
    default: rare();
    }
}
/* { dg-final { calls-per-entry choice rare 0.085 0.115 } } */
/* { dg-final { calls-per-entry negation rare 0.085 0.115 } } */
/* { dg-final { calls-per-entry nested rare 0.085 0.115 } } */
/* { dg-final { calls-per-entry error_code rare 0.085 0.115 } } */
/* { dg-final { calls-per-entry cold_label rare 0.085 0.115 } } */
/* { dg-final { calls-per-entry around_late_helper rare 0.085 0.115 } } */
/* { dg-final { calls-per-entry inside_late_helper rare 0.085 0.115 } } */
/* { dg-final { calls-per-entry bit_test rare 0.085 0.115 } } */
/* { dg-final { calls-per-entry implied rare 0.085 0.115 } } */
/* { dg-final { calls-per-entry sparse_switch rare 0.085 0.115 } } */
/* { dg-final { balanced } } */
