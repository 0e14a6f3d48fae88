/* So is an explicit probability. */
void alarm_bell(void);

void monitor(const short *sensor)
{
    if (__builtin_expect_with_probability(
            sensor[0] < -40 || sensor[2] > 85 || sensor[4] > 1100 || sensor[6] < 3, 1, 0.02))
        alarm_bell();
}
/* { dg-final { calls-per-entry monitor alarm_bell 0.018 0.022 } } */
/* { dg-final { balanced } } */
