/* The attribute on a body is for the whole condition that leads there. */
/* { dg-options "-O2 -std=c++20" } */
extern "C" void decode(), refuse();

extern "C" void open_image(const long *magic)
{
    if (magic[0] == 137 && magic[2] == 80 && magic[4] == 78 && magic[6] == 71) [[likely]]
        decode();
    else
        refuse();
}
/* { dg-final { calls-per-entry open_image decode 0.89 0.95 } } */
/* { dg-final { balanced } } */
