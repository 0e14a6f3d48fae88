/* Throwing is rare, and a handler gets no flow. */
extern "C" void act(), recover();
struct guard {
    ~guard();
};

extern "C" void checked(int a)
{
    guard held;
    /* { dg-branch {noreturn_call true unlikely wins} } */
    if (a > 7)
        throw a;
    try {
        act();
    } catch (...) {
        recover();
    }
}
/* { dg-final { calls-per-entry checked act 0.99 1 } } */
/* { dg-final { calls-per-entry checked recover 0 0.001 } } */
/* { dg-final { balanced } } */
