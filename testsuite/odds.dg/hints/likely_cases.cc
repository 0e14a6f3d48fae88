/* Likely cases share what one alone would get. */
/* { dg-options "-O2 -std=c++20" } */
extern "C" void on_move(), on_key(), on_resize(), on_focus(), on_quit();

extern "C" void dispatch(unsigned event)
{
    // clang-format off
    switch (event) {
    [[likely]] case 10: on_move(); break;
    case 11: on_resize(); break;
    case 12: on_focus(); break;
    [[likely]] case 13: on_key(); break;
    case 14: on_quit(); break;
    default: break;
    }
    // clang-format on
}
/* { dg-final { calls-per-entry dispatch on_move 0.4 0.5 } } */
/* { dg-final { calls-per-entry dispatch on_key 0.4 0.5 } } */
/* { dg-final { balanced } } */
