// flags: -fopenmp
#include <stdio.h>

#pragma omp declare simd
int clamp(int value)
{
    return __builtin_expect(value > 900, 0) ? 900 : value;
}

int main(void)
{
    int sum = 0, rare = 0;
#pragma omp parallel num_threads(2)
    {
#pragma omp for simd collapse(2) reduction(+ : sum) nowait
        for (int i = 0; i < 50; i++)
            for (int j = 0; j < 20; j++)
                sum += clamp(i * j);
#pragma omp for schedule(dynamic)
        for (int i = 0; i < 100; i++)
            if (__builtin_expect(i % 25 == 0, 0))
#pragma omp task
#pragma omp atomic
                rare += i;
    }
    printf("%d %d\n", sum, rare);
}
