/* { dg-options "-O2 odds:predict=classic odds:only=shop::basket::* -fopt-info-optimized" } */
void act(), other();

namespace shop
{
struct basket {
    void add(int items);
};

void basket::add(int items)
{
    if (items > 7) /* { dg-warning "branch in bb" } */
        act();
}

void add(int items)
{
    if (items > 7) /* { dg-bogus "branch in bb" } */
        other();
}
} // namespace shop
