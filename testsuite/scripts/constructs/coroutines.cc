// flags: -std=c++20
#include <coroutine>
#include <cstdio>

struct numbers {
    struct promise_type {
        int value = 0;

        numbers get_return_object()
        {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_always yield_value(int next)
        {
            value = next;
            return {};
        }
        std::suspend_always initial_suspend()
        {
            return {};
        }
        std::suspend_always final_suspend() noexcept
        {
            return {};
        }
        void unhandled_exception()
        {
            value = -1;
        }
        void return_void()
        {
        }
    };
    std::coroutine_handle<promise_type> handle;
};

static numbers squares(int limit)
{
    for (int i = 0;; i++) {
        if (i > limit) [[unlikely]]
            throw i;
        if (i % 3) [[likely]]
            co_yield (i * i);
    }
}

int main()
{
    auto handle = squares(20).handle;
    while (!handle.done()) {
        handle.resume();
        std::printf("%d\n", handle.promise().value);
    }
    handle.destroy();
}
