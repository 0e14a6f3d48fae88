#include "shapes.h"

template <typename Visitor> static void repeat(int count, Visitor visit)
{
    for (int i = 1; i <= count; i++)
        visit(i);
}

int main()
{
    long sum = 0;
    repeat(20000, [&](int round) {
        static const Square first(round);
        sum += make_named(round)->letters(round) + Square(round % 9).area(2) + first.side;
        try {
            sum += risky(round) + steps(round % 30L);
        } catch (long thrown) {
            for (; thrown; thrown /= 3)
                sum += thrown % 3;
        }
    });
    std::printf("%ld\n", sum);
}
