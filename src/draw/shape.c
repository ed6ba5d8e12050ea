/* Images that draw/shapes.wgsl computes. */
#include "draw/context.h"

#include <math.h>

#define PI 3.14159265358979323846
#define DEFAULT_SIZE 32
/* As in draw/shapes.wgsl. */
#define HALO_AT_EDGE 0.6

static myr_status check_range(myr_env *env, const char *name, float value, float most) {
    if (value >= 0 && value <= most)
        return MYR_OK;
    return myr_fail(env, MYR_ERROR_ARGUMENT, "a shape's %s is %g; it must be from 0 to %g", name,
                    value, most);
}

static myr_status check(myr_env *env, const myr_shape_desc *desc) {
    if ((uint32_t)desc->shape > MYR_SHAPE_BOX)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is no myr_shape", (int)desc->shape);
    if (desc->points < 3 || desc->points > 64)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "a star has 3 to 64 points, not %u", desc->points);
    if (!(desc->inner_radius > 0 && desc->inner_radius < 1))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "a shape's inner_radius is %g; it must be between 0 and 1",
                        desc->inner_radius);
    MYR_TRY(check_range(env, "corner_radius", desc->corner_radius, 1));
    MYR_TRY(check_range(env, "softness", desc->softness, 1));
    return check_range(env, "glow", desc->glow, 16);
}

typedef struct measures {
    double area, outline;
    double thickness; /* the furthest that a point inside is from the edge */
    double hull;      /* the outline that a halo spreads from, without holes and notches */
} measures;

static measures measure(const myr_shape_desc *desc) {
    double inner = desc->inner_radius;
    double corner = desc->corner_radius;
    double wedge = PI / desc->points;
    switch (desc->shape) {
    case MYR_SHAPE_RING:
        return (measures){PI * (1 - inner * inner), 2 * PI * (1 + inner), (1 - inner) / 2, 2 * PI};
    case MYR_SHAPE_STAR:
        return (measures){desc->points * inner * sin(wedge),
                          2 * desc->points * hypot(1 - inner * cos(wedge), inner * sin(wedge)),
                          inner, 2 * desc->points * sin(wedge)};
    case MYR_SHAPE_DIAMOND:
        return (measures){2, 4 * sqrt(2), sqrt(0.5), 4 * sqrt(2)};
    case MYR_SHAPE_BOX:
        return (measures){4 - (4 - PI) * corner * corner, 8 - (8 - 2 * PI) * corner, 1,
                          8 - (8 - 2 * PI) * corner};
    default:
        return (measures){PI, 2 * PI, 1, 2 * PI};
    }
}

/* The shape's light over the area of its box, for when it is smaller than a pixel. Its contours
 * are taken to shorten evenly inwards, which is exact for all but stars and rounded boxes. */
static float mean_alpha(const myr_shape_desc *desc) {
    enum { BANDS = 64 };
    measures shape = measure(desc);
    double halo = desc->glow > 0 ? HALO_AT_EDGE : 0;
    double light = 0;
    double all = 0;
    for (int band = 0; band < BANDS; band++) {
        double inwards = (band + 0.5) / BANDS;
        double length = desc->shape == MYR_SHAPE_RING ? 1 : 1 - inwards;
        double t = desc->softness > 0 ? fmin(inwards * shape.thickness / desc->softness, 1) : 1;
        light += length * (halo + (1 - halo) * t * t * (3 - 2 * t));
        all += length;
    }
    double around = shape.hull * desc->glow / 3 + 2 * PI * desc->glow * desc->glow / 12;
    double hollows = fmin((shape.outline - shape.hull) * desc->glow / 3,
                          fmax(shape.hull * shape.hull / (4 * PI) - shape.area, 0));
    return (float)((shape.area * light / all + halo * (around + hollows)) / 4);
}

myr_image myr_image_create_shape_sized(myr_context *context, const myr_shape_desc *given,
                                       size_t given_size) {
    myr_shape_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    desc.points = desc.points ? desc.points : 5;
    if (desc.inner_radius == 0)
        desc.inner_radius = desc.shape == MYR_SHAPE_STAR ? 0.45F : 0.7F;
    if (!context || check(&context->env, &desc) != MYR_OK)
        return (myr_image){0};
    myr_image_object *image = myr_image_begin(context, MYR_KIND_FIRST_SHAPE + (uint32_t)desc.shape,
                                              (myr_vec2){DEFAULT_SIZE, DEFAULT_SIZE});
    if (!image)
        return (myr_image){0};
    image->needs = MYR_NEEDS_SHAPES | (desc.shape == MYR_SHAPE_STAR ? MYR_NEEDS_STARS : 0);
    myr_image_record *record = &image->record;
    record->count = desc.points;
    record->radius = desc.shape == MYR_SHAPE_BOX ? desc.corner_radius : desc.inner_radius;
    record->light = mean_alpha(&desc);
    record->softness = desc.softness;
    record->glow = desc.glow;
    record->mean[0] = record->mean[1] = record->mean[2] = record->mean[3] = record->light;
    return myr_image_finish(context, image, MYR_OK);
}
