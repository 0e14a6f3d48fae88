/* An attribute on the else branch, and a condition with a temporary to destroy. */
/* { dg-options "-O2 -std=c++20 odds:warn=hints" } */
struct lock {
    ~lock();
};
bool is_free(const lock &);

extern "C" {
void rare(), usual();

void on_else(const int *p)
{
    if (p[0] == 1 && p[1] == 2)
        usual();
    else [[unlikely]]
        rare();
}

void with_temporary(const int *p)
{
    if (__builtin_expect(p[0] == 1 && is_free(lock()), 1))
        usual();
    else
        rare();
}
}
/* { dg-final { calls-per-entry on_else rare 0.085 0.115 } } */
/* { dg-final { calls-per-entry with_temporary rare 0.085 0.115 } } */
