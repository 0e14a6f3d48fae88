/* Threading merges two tests of one condition, of which only the later has the hint. */
void note_overflow(void), spill(void);

void push(unsigned used, unsigned room)
{
    if (used >= room)
        note_overflow();
    if (__builtin_expect(used >= room, 0))
        spill();
}
/* { dg-final { calls-per-entry push spill 0.08 0.11 } } */
/* { dg-final { balanced } } */
