// A thunk that is inlined into one function after it has been compiled on its own.
volatile int state;
struct First {
    virtual void first()
    {
    }
};
struct Second {
    virtual Second *self() = 0;
};
struct Both : First, Second {
    Both *self() override
    {
        return state ? nullptr : this;
    }
};
static __attribute__((noinline)) int count(Second *object)
{
    int found = 0;
    for (int i = 0; i < state; i++)
        found += object->self() != nullptr;
    return found;
}
Second *volatile escaped;
int main()
{
    static Both both;
    escaped = &both;
    Both other;
    return count(&other);
}
