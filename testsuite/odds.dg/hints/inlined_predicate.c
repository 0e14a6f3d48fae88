/* The hint is on a helper that is inlined early and holds an &&. */
struct page {
    long tag;
};
void hit(void), miss(void);

static inline int holds(const struct page *page, long tag)
{
    return page != 0 && page->tag == tag;
}

void fetch(const struct page *page, long tag)
{
    if (__builtin_expect(holds(page, tag), 1))
        hit();
    else
        miss();
}
/* { dg-final { calls-per-entry fetch miss 0.08 0.11 } } */
/* { dg-final { balanced } } */
