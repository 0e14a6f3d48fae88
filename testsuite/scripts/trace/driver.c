/* One jump, executed 1000 times and taken 999. */
void step(int i);

int main(void)
{
    for (int i = 0; i < 1000; i++)
        step(i);
    return 0;
}
