/* Each hint's comment says how it fares in the run. */
#define unlikely(condition) __builtin_expect(!!(condition), 0)

static volatile int sink;

/* Wrong in one caller alone, and right over both. */
static inline __attribute__((always_inline)) void shared(int is_rare)
{
    if (unlikely(is_rare)) /* right */
        sink++;
}

__attribute__((noipa)) static void seldom(int i)
{
    shared(i % 2);
    if (unlikely(i % 50 > 44 || i < 3)) /* right */
        sink--;
}

__attribute__((noipa)) static void often(int i)
{
    shared(i % 1000 == 0);
    if (unlikely(i % 5 != 0)) /* wrong */
        sink += 2;
    if (unlikely(sink != -77777 && i % 100 == 0)) /* right */
        sink += 3;
    if (unlikely(i % 8 == 0)) /* nearly */
        sink += 4;
    if (i < 10) {
        sink = 0;
        if (unlikely(sink == 0)) /* too few */
            sink += 5;
    }
}

int main(void)
{
    for (int i = 0; i < 10000; i++) {
        often(i);
        if (i < 200)
            seldom(i);
    }
    return 0;
}
