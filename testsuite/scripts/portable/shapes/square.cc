#include "shapes.h"

namespace
{
struct Word : Named {
    int letters(int scale) const override
    {
        return scale % 3 ? 4 : 5;
    }
};

struct Guard {
    ~Guard()
    {
        if (steps(held) == 1000)
            std::puts("long");
    }
    long held;
};

Word word;
Square square(static_cast<int>(steps(27L)));
} // namespace

Square::Square(int length) : side(length)
{
    for (int i = 0; i < length; i++)
        side += i % 7 == 0 ? steps(i) : 0;
}

int Square::area(int scale) const
{
    return side * scale;
}

int Square::letters(int scale) const
{
    return scale % 5 ? side : 6;
}

Named *make_named(int round)
{
    return round % 20 ? static_cast<Named *>(&square) : &word;
}

long risky(long value)
{
    Guard guard{value % 50};
    if (value % 100 == 0)
        throw value;
    return steps(value);
}
