/* Encodes 16-bit samples from standard input to FILE, then plays FILE, with seeks, to standard
   output. QUALITY above 1 is a managed bit rate. */
#include <vorbis/vorbisenc.h>
#include <vorbis/vorbisfile.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 1024, MAX_CHANNELS = 6, SEEKS = 8 };

static void write_pages(ogg_stream_state *stream, FILE *file)
{
    ogg_page page;
    while (ogg_stream_flush(stream, &page)) {
        fwrite(page.header, 1, page.header_len, file);
        fwrite(page.body, 1, page.body_len, file);
    }
}

static void write_headers(vorbis_dsp_state *encoder, ogg_stream_state *stream, FILE *file)
{
    vorbis_comment comment;
    ogg_packet headers[3];
    vorbis_comment_init(&comment);
    vorbis_comment_add_tag(&comment, "TITLE", "Generated sound");
    vorbis_analysis_headerout(encoder, &comment, &headers[0], &headers[1], &headers[2]);
    for (int i = 0; i < 3; i++)
        ogg_stream_packetin(stream, &headers[i]);
    write_pages(stream, file);
    vorbis_comment_clear(&comment);
}

/* False at the end of the input. */
static bool feed(vorbis_dsp_state *encoder, int channels)
{
    int16_t samples[FRAMES * MAX_CHANNELS];
    int frames = (int)fread(samples, sizeof *samples * channels, FRAMES, stdin);
    float **planes = vorbis_analysis_buffer(encoder, FRAMES);
    for (int i = 0; i < frames * channels; i++)
        planes[i % channels][i / channels] = samples[i] / 32768.0F;
    vorbis_analysis_wrote(encoder, frames);
    return frames > 0;
}

static void encode(vorbis_info *format, FILE *file)
{
    vorbis_dsp_state encoder;
    vorbis_block block;
    ogg_stream_state stream;
    vorbis_analysis_init(&encoder, format);
    vorbis_block_init(&encoder, &block);
    ogg_stream_init(&stream, 1);
    write_headers(&encoder, &stream, file);
    for (bool more = true; more;) {
        more = feed(&encoder, format->channels);
        while (vorbis_analysis_blockout(&encoder, &block) == 1) {
            ogg_packet packet;
            vorbis_analysis(&block, NULL);
            vorbis_bitrate_addblock(&block);
            while (vorbis_bitrate_flushpacket(&encoder, &packet))
                ogg_stream_packetin(&stream, &packet);
        }
        write_pages(&stream, file);
    }
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&encoder);
}

static bool play_packet(OggVorbis_File *sound)
{
    char bytes[4096];
    long size = ov_read(sound, bytes, sizeof bytes, 0, 2, 1, NULL);
    return size > 0 && fwrite(bytes, size, 1, stdout) == 1;
}

static bool play(const char *name)
{
    OggVorbis_File sound;
    if (ov_fopen(name, &sound) != 0)
        return false;
    while (play_packet(&sound))
        continue;
    bool played = true;
    for (int i = 0; played && i < SEEKS; i++) {
        double seconds = ov_time_total(&sound, -1) * (i * 3 % SEEKS) / SEEKS;
        played = ov_time_seek_lap(&sound, seconds) == 0 && play_packet(&sound);
    }
    ov_clear(&sound);
    return played;
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fputs("usage: vorbis CHANNELS RATE QUALITY FILE\n", stderr);
        return EXIT_FAILURE;
    }
    long channels = strtol(argv[1], NULL, 10), rate = strtol(argv[2], NULL, 10);
    float quality = strtof(argv[3], NULL);
    vorbis_info format;
    vorbis_info_init(&format);
    if (channels > MAX_CHANNELS ||
        (quality > 1 ? vorbis_encode_init(&format, channels, rate, -1, (long)quality, -1)
                     : vorbis_encode_init_vbr(&format, channels, rate, quality)) != 0)
        return EXIT_FAILURE;
    FILE *file = fopen(argv[4], "wb");
    if (!file)
        return EXIT_FAILURE;
    encode(&format, file);
    vorbis_info_clear(&format);
    return fclose(file) == 0 && play(argv[4]) ? EXIT_SUCCESS : EXIT_FAILURE;
}
