#include "formats/picture_file.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

enum {
    /* Real files have about ten. Each walks the whole picture, however few bytes it takes. */
    MAX_SCANS = 256,
    /* Huffman coding spends at least a bit on each block of 8 x 8; this leaves a margin. */
    MAX_PIXELS_PER_BYTE = 2048,
    EXIF_MARKER = JPEG_APP0 + 1
};

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    myr_env *env;
    const char *file;
    bool is_one_scan; /* so that missing data cannot go unnoticed */
    bool reached_end;
} decoder;

static myr_status report_cut_short(const decoder *self) {
    return myr_fail_at(self->env, MYR_ERROR_FORMAT, self->file, 0, 0, "the JPEG file is cut short");
}

/* The library's own handler would end the process. */
static void on_error(j_common_ptr jpeg) {
    decoder *self = jpeg->client_data;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    if (self->reached_end)
        report_cut_short(self);
    else if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        myr_fail_at(self->env, MYR_ERROR_MEMORY, self->file, 0, 0,
                    "out of memory, decoding the JPEG");
    else
        myr_fail_at(self->env, MYR_ERROR_FORMAT, self->file, 0, 0,
                    "the JPEG file is damaged or unsupported: %s", cause);
    longjmp(self->escape, 1);
}

/* After most warnings the library makes pixels up. These few are quirks of real cameras and
 * scanners, and lose nothing. */
static void on_message(j_common_ptr jpeg, int level) {
    decoder *self = jpeg->client_data;
    int code = jpeg->err->msg_code;
    self->reached_end |= code == JWRN_JPEG_EOF;
    if (code == JWRN_JPEG_EOF && self->is_one_scan)
        return; /* perhaps only the end marker is missing; if more is, another warning follows */
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_NOT_SEQUENTIAL && code != JWRN_ADOBE_XFORM)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    decoder *self = jpeg->client_data;
    if (self->jpeg.input_scan_number <= MAX_SCANS)
        return;
    myr_fail_at(self->env, MYR_ERROR_LIMIT, self->file, 0, 0,
                "the JPEG file has more than the limit of %d scans", MAX_SCANS);
    longjmp(self->escape, 1);
}

static myr_orientation find_orientation(const struct jpeg_decompress_struct *jpeg) {
    static const char label[] = "Exif\0";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > sizeof label && memcmp(marker->data, label, sizeof label) == 0)
            return myr_exif_orientation(
                (myr_bytes){marker->data + sizeof label, marker->data_length - sizeof label});
    return MYR_ORIENTATION_UPRIGHT;
}

/* Adobe's programs, and all that follow them, store 255 for no ink. */
static void convert_inks(uint8_t *pixel, uint32_t count, bool inverted) {
    unsigned flip = inverted ? 0 : 255;
    for (; count--; pixel += 4) {
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)(((pixel[i] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        pixel[3] = 255;
    }
}

static myr_status read_pixels(decoder *self, size_t file_size, myr_picture *picture) {
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    MYR_TRY(myr_picture_check_size(self->env, self->file, jpeg->image_width, jpeg->image_height));
    if (!jpeg->arith_code &&
        (size_t)jpeg->image_width * jpeg->image_height / MAX_PIXELS_PER_BYTE > file_size)
        return report_cut_short(self);
    MYR_TRY(myr_picture_allocate(self->env, jpeg->image_width, jpeg->image_height, picture));
    bool inks = jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK;
    jpeg->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    self->is_one_scan = !jpeg->arith_code && !jpeg_has_multiple_scans(jpeg);
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = picture->rgba + (size_t)jpeg->output_scanline * picture->width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
        if (inks)
            convert_inks(row, picture->width, jpeg->saw_Adobe_marker);
    }
    return MYR_OK;
}

/* All that changes after setjmp lives in the caller's frame, so it survives the jump. */
static myr_status decode(decoder *self, myr_bytes bytes, myr_picture *picture,
                         myr_orientation *orientation) {
    if (setjmp(self->escape))
        return self->env->error.status;
    jpeg_create_decompress(&self->jpeg);
    self->jpeg.progress = &self->progress;
    jpeg_mem_src(&self->jpeg, bytes.data, (unsigned long)bytes.size);
    jpeg_save_markers(&self->jpeg, EXIF_MARKER, 0xFFFF);
    jpeg_read_header(&self->jpeg, TRUE);
    *orientation = find_orientation(&self->jpeg);
    return read_pixels(self, bytes.size, picture);
}

myr_status myr_jpeg_decode(myr_env *env, const char *file, myr_bytes bytes, myr_picture *picture,
                           myr_orientation *orientation) {
    decoder self = {.env = env, .file = file, .progress.progress_monitor = on_progress};
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.jpeg.client_data = &self;
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;
    myr_status status = decode(&self, bytes, picture, orientation);
    jpeg_destroy_decompress(&self.jpeg);
    return status;
}
