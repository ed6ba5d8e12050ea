/* Sources: whatever puts quads into a layer. A source keeps its data in the heaps, and gives WGSL
 * that makes a quad of it. Culling, sorting, picking and both rasterisers then need no more. */
#ifndef MYR_DRAW_SOURCE_H
#define MYR_DRAW_SOURCE_H

#include "draw/context.h"

#define MYR_SOURCE_WORDS 60

/* From this many quads it pays to compile shaders for them alone, with their settings as
 * constants. Fewer share shaders that look the settings up. */
#define MYR_SPECIALISED_QUADS 65536U

/* As in draw/source.wgsl. The layer fills in all but `words`. */
typedef struct myr_source_record {
    uint32_t base, places, geometry, shading;
    uint32_t words[MYR_SOURCE_WORDS]; /* for source_word(n) */
} myr_source_record;

/* A source as it stands. Its code is plain WGSL, and may use gpu/heaps.wgsl and, of this module,
 * clock, source, images and quad; shading also sample. Each text gets a name space of its own,
 * and sources with the same text share one copy. */
typedef struct myr_quads {
    /* fn slot_at(place: u32) -> u32   places count in creation order; NO_SLOT for an empty one
     * fn quad_of(slot: u32) -> Quad */
    const myr_wgsl *geometry;
    const myr_wgsl *shading; /* fn shade(pixel: myr_pixel) -> vec4f; may be null */
    uint32_t places;         /* more than any slot, too */
    uint32_t count;          /* places that hold a slot, at most */
    uint32_t needs;          /* of its images: see draw/image.h */
    bool turns;              /* the top of a flat quad may not be level, or its side upright */
    bool projected;          /* it calls projected_quad */
    bool one_depth;          /* every quad's depth is `depth` */
    float depth;
    /* Null, unless it is one quad over just these pixels of the clip (left, top, right, bottom),
     * whose shading needs only a pixel's position. */
    const int32_t *fill;
    float typical_size; /* in units; a hint for choosing the rasteriser */
    uint32_t words[MYR_SOURCE_WORDS];
} myr_quads;

/* How a view sees a layer. */
typedef struct myr_sight {
    const struct myr_transform *transform;
    myr_dvec2 origin; /* view.origin, in shaders */
    myr_region clip;
    bool sorts_by_y;
    bool snaps;         /* edges go to whole pixels */
    bool favours_quads; /* a software adapter will draw them, and shades pixels slowly */
} myr_sight;

typedef struct myr_source myr_source;

typedef struct myr_source_type {
    /* Fills in a zeroed `quads`. It must not resize a range, which would move the others'. */
    myr_status (*describe)(myr_source *source, myr_quads *quads);
    /* Both null, or: the first makes room and sets `moves`, and the second then records a step. */
    myr_status (*prepare_steps)(myr_source *source);
    void (*step)(myr_source *source);
    bool (*is_empty)(const myr_source *source); /* in any view; may be null */
    /* Null, or called before `describe` for each view. It may resize ranges and record commands. */
    myr_status (*prepare_draw)(myr_source *source, const myr_sight *sight);
} myr_source_type;

/* The first member of a source's own struct. */
struct myr_source {
    const myr_source_type *type;
    myr_id id; /* of its object, which is destroyed with the layer */
    myr_layer_object *layer;
    bool moves;
};

/* Puts a source in front of a layer's others. Its object's `destroy` must detach it. */
myr_status myr_source_attach(myr_source *source, myr_layer id);
void myr_source_detach(myr_source *source);

#endif
