#include "generate.h"

#include <math.h>
#include <stdio.h>

enum { SHAPES = 60, VOICES = 4, HARMONICS = 5, SAMPLE_RATE = 44100 };
static const double TURN = 6.283185307179586;

struct shape {
    long x, y, radius, colour[3];
    double stripes, grain;
};

static struct shape random_shape(long width)
{
    struct shape shape;
    shape.x = random_between(0, width);
    shape.y = random_between(0, width);
    shape.radius = random_between(width / 30, width / 4);
    for (int channel = 0; channel < 3; channel++)
        shape.colour[channel] = random_between(50, 205);
    shape.stripes = pow(random_fraction(), 4);
    shape.grain = 40 * pow(random_fraction(), 3);
    return shape;
}

/* A 4:3 PPM of overlapping discs, so that a codec meets edges, gradients, texture and noise. */
void write_image(long width)
{
    struct shape shapes[SHAPES];
    for (int i = 0; i < SHAPES; i++)
        shapes[i] = random_shape(width);
    long height = width * 3 / 4;
    printf("P6\n%ld %ld\n255\n", width, height);
    for (long pixel = 0; pixel < width * height; pixel++) {
        long x = pixel % width, y = pixel / width;
        const struct shape *top = &shapes[SHAPES - 1];
        while (top > shapes && hypot(x - top->x, y - top->y) > top->radius)
            top--;
        double shade = 28 * sin(top->stripes * hypot(x - top->y, y - top->x));
        shade += top->grain * (random_fraction() - 0.5);
        for (int channel = 0; channel < 3; channel++)
            putchar((int)(top->colour[channel] + shade));
    }
}

static void write_little_endian(unsigned long value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        putchar((int)(value >> 8 * i & 0xff));
}

static void write_wave_header(long frames)
{
    static const struct {
        long value;
        int bytes;
    } format[] = {{16, 4}, {1, 2}, {2, 2}, {SAMPLE_RATE, 4}, {4L * SAMPLE_RATE, 4},
                  {4, 2},  {16, 2}};
    fputs("RIFF", stdout);
    write_little_endian(36 + 4 * frames, 4);
    fputs("WAVEfmt ", stdout);
    for (size_t i = 0; i < sizeof format / sizeof *format; i++)
        write_little_endian(format[i].value, format[i].bytes);
    fputs("data", stdout);
    write_little_endian(4 * frames, 4);
}

/* A 16-bit stereo WAV of plucked notes, each with a noisy attack. */
void write_sound(long frames)
{
    struct {
        double pitch, level, pan;
    } voices[VOICES] = {{0, 0, 0}};
    write_wave_header(frames);
    for (long frame = 0; frame < frames; frame++) {
        double left = 0, right = 0;
        for (int i = 0; i < VOICES; i++) {
            if (random_between(0, SAMPLE_RATE / 3) == 0) {
                voices[i].pitch = 110 * exp2(random_between(0, 40) / 12.0) * TURN / SAMPLE_RATE;
                voices[i].level = 1;
                voices[i].pan = random_fraction();
            }
            double sample = (random_fraction() - 0.5) * (pow(voices[i].level, 12) + 0.004);
            for (int harmonic = 1; harmonic <= HARMONICS; harmonic++)
                sample += voices[i].level * sin(voices[i].pitch * harmonic * frame) / harmonic;
            voices[i].level *= 0.9999;
            left += sample * voices[i].pan;
            right += sample * (1 - voices[i].pan);
        }
        write_little_endian(lround(2800 * left), 2);
        write_little_endian(lround(2800 * right), 2);
    }
}
