/* Aseprite's blend modes: those of CSS, and three of arithmetic. Channels run from 0 to 1. */
#include "formats/aseprite.h"

#include <math.h>
#include <string.h>

static float hard_light(float below, float above) {
    return above < 0.5F ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
}

static float soft_light(float below, float above) {
    float lightest = below > 0.25F ? sqrtf(below) : below * (4 + below * (16 * below - 12));
    return below + (2 * above - 1) * (above > 0.5F ? lightest - below : below * (1 - below));
}

/* At most 1, and 0 for 0 / 0. */
static float ratio(float part, float whole) {
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

static float blend_channel(myr_aseprite_blend blend, float below, float above) {
    switch (blend) {
    case MYR_ASEPRITE_MULTIPLY:
        return below * above;
    case MYR_ASEPRITE_SCREEN:
        return below + above - below * above;
    case MYR_ASEPRITE_OVERLAY:
        return hard_light(above, below);
    case MYR_ASEPRITE_DARKEN:
        return fminf(below, above);
    case MYR_ASEPRITE_LIGHTEN:
        return fmaxf(below, above);
    case MYR_ASEPRITE_DODGE:
        return ratio(below, 1 - above);
    case MYR_ASEPRITE_BURN:
        return 1 - ratio(1 - below, above);
    case MYR_ASEPRITE_HARD_LIGHT:
        return hard_light(below, above);
    case MYR_ASEPRITE_SOFT_LIGHT:
        return soft_light(below, above);
    case MYR_ASEPRITE_DIFFERENCE:
        return fabsf(below - above);
    case MYR_ASEPRITE_EXCLUSION:
        return below + above - 2 * below * above;
    case MYR_ASEPRITE_ADD:
        return fminf(below + above, 1);
    case MYR_ASEPRITE_SUBTRACT:
        return fmaxf(below - above, 0);
    case MYR_ASEPRITE_DIVIDE:
        return ratio(below, above);
    default:
        return above;
    }
}

static float least(const float rgb[3]) {
    return fminf(rgb[0], fminf(rgb[1], rgb[2]));
}

static float spread(const float rgb[3]) {
    return fmaxf(rgb[0], fmaxf(rgb[1], rgb[2])) - least(rgb);
}

static float luminosity(const float rgb[3]) {
    return 0.3F * rgb[0] + 0.59F * rgb[1] + 0.11F * rgb[2];
}

/* One colour's hue, another's saturation and a third's luminosity. Saturation gives way where the
 * three do not fit together. */
static void combine(const float hue[3], const float saturation[3], const float light[3],
                    float rgb[3]) {
    for (int i = 0; i < 3; i++)
        rgb[i] = ratio(hue[i] - least(hue), spread(hue));
    float grey = luminosity(rgb);
    float wanted = luminosity(light);
    float room = fminf(ratio(wanted, grey), ratio(1 - wanted, 1 - grey));
    for (int i = 0; i < 3; i++)
        rgb[i] = wanted + (rgb[i] - grey) * fminf(spread(saturation), room);
}

static void blend_color(myr_aseprite_blend blend, const float below[3], const float above[3],
                        float rgb[3]) {
    if (blend < MYR_ASEPRITE_HUE || blend > MYR_ASEPRITE_LUMINOSITY) {
        for (int i = 0; i < 3; i++)
            rgb[i] = blend_channel(blend, below[i], above[i]);
        return;
    }
    combine(blend == MYR_ASEPRITE_HUE || blend == MYR_ASEPRITE_COLOR ? above : below,
            blend == MYR_ASEPRITE_SATURATION || blend == MYR_ASEPRITE_COLOR ? above : below,
            blend == MYR_ASEPRITE_LUMINOSITY ? above : below, rgb);
}

static uint8_t to_byte(float value) {
    return (uint8_t)lrintf(fminf(fmaxf(value, 0), 1) * 255);
}

void myr_aseprite_blend_pixel(myr_aseprite_blend blend, float opacity, myr_color source,
                              uint8_t backdrop[4]) {
    if (!source.a || opacity <= 0)
        return;
    if (opacity >= 1 && (!backdrop[3] || (source.a == 255 && blend == MYR_ASEPRITE_NORMAL))) {
        memcpy(backdrop, &source, 4);
        return;
    }
    const float above[] = {source.r / 255.0F, source.g / 255.0F, source.b / 255.0F};
    const float below[] = {backdrop[0] / 255.0F, backdrop[1] / 255.0F, backdrop[2] / 255.0F};
    float alpha = source.a / 255.0F * opacity;
    float alpha_below = backdrop[3] / 255.0F;
    float alpha_after = alpha + alpha_below * (1 - alpha);
    /* Over a translucent backdrop, Aseprite lets the mode count for more than CSS does. */
    float strength = alpha_below * (1 + alpha * (1 - alpha_below));
    float blended[3];
    blend_color(blend, below, above, blended);
    for (int i = 0; i < 3; i++) {
        float color = above[i] + (blended[i] - above[i]) * strength;
        backdrop[i] = to_byte(below[i] + (color - below[i]) * alpha / alpha_after);
    }
    backdrop[3] = to_byte(alpha_after);
}
