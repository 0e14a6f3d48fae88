/* The hint is on a variable that an || filled earlier. */
void reject(void);

void admit(const long *limits, long rows, long columns)
{
    _Bool oversized = rows > limits[0] || columns > limits[1];
    if (__builtin_expect(oversized, 0))
        reject();
}
/* { dg-final { calls-per-entry admit reject 0.08 0.11 } } */
/* { dg-final { balanced } } */
