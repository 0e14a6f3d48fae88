#include <cstdio>

struct Shape {
    virtual ~Shape() = default;
    virtual int area(int scale) const = 0;
};

struct Named {
    virtual ~Named() = default;
    virtual int letters(int scale) const = 0;
};

struct Square : Shape, Named {
    explicit Square(int length);
    int area(int scale) const override;
    int letters(int scale) const override;
    int side;
};

template <typename Number> Number steps(Number value)
{
    Number count = 0;
    for (; value > 1; count++)
        value = value % 2 ? 3 * value + 1 : value / 2;
    return count;
}

Named *make_named(int round);
long risky(long value);
