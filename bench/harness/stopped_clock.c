/* Replaces libc's clocks in programs that seed from the time, or stop searching by it. */
#include <stddef.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <time.h>

enum { NOW = 1000000000 };

time_t time(time_t *timer)
{
    if (timer)
        *timer = NOW;
    return NOW;
}

int gettimeofday(struct timeval *tv, void *tz)
{
    (void)tz;
    *tv = (struct timeval){.tv_sec = NOW};
    return 0;
}

int ftime(struct timeb *timebuf)
{
    *timebuf = (struct timeb){.time = NOW};
    return 0;
}

clock_t clock(void)
{
    return 0;
}
