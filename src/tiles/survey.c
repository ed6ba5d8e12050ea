/* How far a palette's tiles reach from their cells, as tiles/tile.wgsl places them. */
#include "tiles/tiles.h"

#include <math.h>

/* As in tiles/find_looks.wgsl. */
#define NOMINAL_TEXELS 8

static void include(myr_tile_survey *survey, myr_bounds bounds) {
    myr_bounds *reach = &survey->reach;
    if (!survey->any)
        *reach = bounds;
    reach->low = (myr_dvec2){fmin(reach->low.x, bounds.low.x), fmin(reach->low.y, bounds.low.y)};
    reach->high =
        (myr_dvec2){fmax(reach->high.x, bounds.high.x), fmax(reach->high.y, bounds.high.y)};
    survey->any = true;
}

static void survey_frame(myr_tiles_object *tiles, const myr_tile_desc *tile,
                         const myr_image_object *frame) {
    const myr_image_record *record = &frame->record;
    myr_vec2 cell = tiles->desc.cell_size;
    myr_vec2 size = tile->size.x != 0 ? tile->size : record->size;
    myr_vec2 box = tile->transpose ? (myr_vec2){size.y, size.x} : size;
    if (tile->size.x == 0 && (tiles->desc.stretch || record->kind == MYR_KIND_WHITE))
        box = cell;
    myr_dvec2 center = {box.x / 2.0 + tile->offset.x, cell.y - box.y / 2.0 + tile->offset.y};
    double cosine = fabs(cos((double)tile->rotation));
    double sine = fabs(sin((double)tile->rotation));
    double halo = record->glow * fminf(box.x, box.y) / 2;
    myr_dvec2 half = {(cosine * box.x + sine * box.y) / 2 + (cosine + sine) * halo,
                      (sine * box.x + cosine * box.y) / 2 + (cosine + sine) * halo};
    include(&tiles->survey, (myr_bounds){{center.x - half.x, center.y - half.y},
                                         {center.x + half.x, center.y + half.y}});
    bool trimmed = record->kind != MYR_KIND_WHITE && ((float)record->width != record->size.x ||
                                                      (float)record->height != record->size.y);
    tiles->survey.uneven |= trimmed || box.x != cell.x || box.y != cell.y || tile->rotation != 0 ||
                            tile->offset.x != 0 || tile->offset.y != 0;
    myr_vec2 texels = record->width ? record->size : (myr_vec2){NOMINAL_TEXELS, NOMINAL_TEXELS};
    myr_vec2 *most = &tiles->survey.most_texels;
    most->x = fmaxf(most->x, tile->transpose ? texels.y : texels.x);
    most->y = fmaxf(most->y, tile->transpose ? texels.x : texels.y);
    tiles->survey.glows |= halo > 0;
    tiles->survey.shows_targets |= frame->of_target;
}

static void survey_tile(myr_tiles_object *tiles, const myr_tile *tile, bool held) {
    const myr_image_object *image = myr_image_with_tag(tiles->context, tile->tag);
    if (!tile->defined || tile->desc.hidden || !image)
        return;
    tiles->survey.needs |= image->needs;
    tiles->survey.live_images++;
    tiles->survey.turns |= held && (tile->desc.transpose || tile->desc.rotation != 0);
    if (held && !image->frames)
        survey_frame(tiles, &tile->desc, image);
    for (uint32_t i = 0; image->frames && i < image->record.count; i++) {
        const myr_image_object *frame = myr_image_with_tag(tiles->context, image->frames[i].tag);
        tiles->survey.live_images += frame != NULL;
        if (held && frame)
            survey_frame(tiles, &tile->desc, frame);
    }
}

void myr_tiles_survey(myr_tiles_object *tiles) {
    const myr_palette_object *palette = myr_tiles_palette(tiles);
    const myr_grid_object *grid = myr_tiles_grid(tiles);
    uint64_t removals = tiles->context->images.removals;
    if (tiles->survey.palette_version == palette->version &&
        tiles->survey.image_removals == removals &&
        tiles->survey.held_id_count == grid->held_id_count)
        return;
    myr_tile_survey last = tiles->survey;
    tiles->survey = (myr_tile_survey){palette->version, removals, grid->held_id_count};
    for (size_t id = 0; id < palette->tiles.count; id++)
        survey_tile(tiles, &palette->tiles.items[id], myr_grid_has_held(grid, id));
    /* An id that is new to the grid, or the loss of another's image, changes no tile's mean. */
    if (last.palette_version != palette->version || last.live_images != tiles->survey.live_images)
        tiles->pyramid_version = 0;
}
