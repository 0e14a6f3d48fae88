/* A small program with templates, virtual calls, destructors and exceptions. */
#include <cstdio>
#include <vector>

namespace
{
int cleanups;

struct cleanup {
    ~cleanup()
    {
        cleanups++;
    }
};

struct step {
    virtual unsigned apply(unsigned value) const = 0;
};

template <unsigned factor> struct scale : step {
    unsigned apply(unsigned value) const override
    {
        cleanup scope;
        if (__builtin_expect(value % 13 == 0 && value % 2 == 1, 0))
            throw 13;
        return value % 2 ? value * factor + 1 : value / 2;
    }
};

std::vector<unsigned> orbit(const step &step, unsigned value)
{
    std::vector<unsigned> visited;
    for (; value != 1 && visited.size() < 40; value = step.apply(value))
        visited.push_back(value);
    return visited;
}
} // namespace

int main()
{
    const scale<3> three;
    const scale<5> five;
    const step *const steps[] = {&three, &three, &five};
    unsigned sum = 0;
    for (unsigned start = 1; start < 400; start++) {
        try {
            for (unsigned value : orbit(*steps[start % 3], start))
                sum += value;
        } catch (int penalty) {
            sum -= penalty;
        }
    }
    std::printf("%u %d\n", sum, cleanups);
}
