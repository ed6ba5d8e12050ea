#include "tiles/lattice.h"

#include <math.h>

myr_lattice myr_lattice_of(const myr_tiles_desc *desc) {
    myr_dvec2 size = {desc->cell_size.x, desc->cell_size.y};
    if (desc->layout == MYR_LAYOUT_ORTHOGONAL)
        return (myr_lattice){MYR_LATTICE_SQUARE, false, size, size};
    if (desc->layout == MYR_LAYOUT_ISOMETRIC)
        return (myr_lattice){MYR_LATTICE_DIAMOND, false, size, {size.x, size.y / 2}};
    double side =
        desc->hex_side != 0 ? desc->hex_side : (desc->stagger_columns ? size.x : size.y) / 2;
    if (desc->layout == MYR_LAYOUT_STAGGERED)
        side = 0;
    if (desc->stagger_columns)
        return (myr_lattice){MYR_LATTICE_SHIFTED_COLUMNS,
                             desc->stagger_even,
                             size,
                             {size.x + side, size.y / 2},
                             side};
    return (myr_lattice){
        MYR_LATTICE_SHIFTED_ROWS, desc->stagger_even, size, {size.x, (size.y + side) / 2}, side};
}

/* 1 for a shifted row or column. */
static int32_t shift_of(const myr_lattice *lattice, int32_t line) {
    return lattice->kind != MYR_LATTICE_SQUARE && (line % 2 != 0) != lattice->even;
}

myr_dvec2 myr_site_place(const myr_lattice *lattice, myr_site site) {
    return (myr_dvec2){(site.column + shift_of(lattice, site.row) / 2.0) * lattice->pitch.x,
                       site.row * lattice->pitch.y};
}

myr_cell myr_site_cell(const myr_lattice *lattice, myr_site site) {
    int32_t shift = shift_of(lattice, site.row);
    if (lattice->kind == MYR_LATTICE_DIAMOND)
        return (myr_cell){(site.row + shift) / 2 + site.column,
                          (site.row - shift) / 2 - site.column};
    if (lattice->kind == MYR_LATTICE_SHIFTED_COLUMNS)
        return (myr_cell){2 * site.column + shift, (site.row - (site.row % 2 != 0)) / 2};
    return (myr_cell){site.column, site.row};
}

myr_dvec2 myr_cell_center(const myr_lattice *lattice, myr_cell cell) {
    myr_dvec2 site = {cell.x + shift_of(lattice, cell.y) / 2.0, cell.y};
    if (lattice->kind == MYR_LATTICE_DIAMOND)
        site = (myr_dvec2){((double)cell.x - cell.y) / 2, (double)cell.x + cell.y};
    else if (lattice->kind == MYR_LATTICE_SHIFTED_COLUMNS)
        site = (myr_dvec2){cell.x / 2.0, 2.0 * cell.y + shift_of(lattice, cell.x)};
    return (myr_dvec2){site.x * lattice->pitch.x + lattice->size.x / 2,
                       site.y * lattice->pitch.y + lattice->size.y / 2};
}

myr_sites myr_sites_of_grid(const myr_lattice *lattice, uint32_t width, uint32_t height) {
    myr_cell last = {(int32_t)width - 1, (int32_t)height - 1};
    if (lattice->kind == MYR_LATTICE_DIAMOND)
        return (myr_sites){{-(last.y + 1) / 2, 0}, {last.x / 2, last.x + last.y}};
    if (lattice->kind == MYR_LATTICE_SHIFTED_COLUMNS)
        return (myr_sites){{0, 0}, {last.x / 2, 2 * last.y + 1}};
    return (myr_sites){{0, 0}, {last.x, last.y}};
}

/* A range with nothing in it ends one before it starts. */
static int32_t first_from(double line, int32_t first, int32_t last) {
    return (int32_t)fmin(fmax(ceil(line), first), last + 1.0);
}

static int32_t last_up_to(double line, int32_t first, int32_t last) {
    return (int32_t)fmin(fmax(floor(line), first - 1.0), last);
}

myr_sites myr_sites_touching(const myr_lattice *lattice, myr_sites within, myr_bounds reach,
                             myr_bounds area) {
    double shift = lattice->kind == MYR_LATTICE_SQUARE ? 0 : 0.5;
    myr_dvec2 pitch = lattice->pitch;
    myr_site first = within.first;
    myr_site last = within.last;
    return (myr_sites){
        {first_from((area.low.x - reach.high.x) / pitch.x - shift, first.column, last.column),
         first_from((area.low.y - reach.high.y) / pitch.y, first.row, last.row)},
        {last_up_to((area.high.x - reach.low.x) / pitch.x, first.column, last.column),
         last_up_to((area.high.y - reach.low.y) / pitch.y, first.row, last.row)}};
}

myr_dvec2 myr_place_in_cells(const myr_lattice *lattice, myr_dvec2 place) {
    /* In sites, from the first one's middle. */
    double x = (place.x - lattice->size.x / 2) / lattice->pitch.x;
    double y = (place.y - lattice->size.y / 2) / lattice->pitch.y;
    switch (lattice->kind) {
    case MYR_LATTICE_DIAMOND:
        return (myr_dvec2){y / 2 + x + 0.5, y / 2 - x + 0.5};
    case MYR_LATTICE_SHIFTED_ROWS:
        return (myr_dvec2){x + 0.25, y + 0.5};
    case MYR_LATTICE_SHIFTED_COLUMNS:
        return (myr_dvec2){2 * x + 0.5, y / 2 + 0.25};
    default:
        return (myr_dvec2){x + 0.5, y + 0.5};
    }
}
