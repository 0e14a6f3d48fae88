// flags: -fnon-call-exceptions
#include <cstdio>

struct guard {
    int *count;
    ~guard()
    {
        ++*count;
    }
};

__attribute__((noinline)) static int divide(const int *values, int count, int *guards)
{
    int sum = 0;
    for (int i = 0; i < count; i++)
        try {
            guard here{guards};
            if (__builtin_expect(values[i] == 0, 0))
                throw i;
            sum += 1000 / values[i];
        } catch (int at) {
            sum -= at;
        }
    return sum;
}

int main()
{
    int values[] = {3, 0, 7, 11, 0, 2}, guards = 0, sum = divide(values, 6, &guards);
    std::printf("%d %d\n", sum, guards);
}
