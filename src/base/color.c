#include <myriad/types.h>

#include <math.h>

myr_color myr_rgb(uint32_t hex) {
    return (myr_color){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
}

myr_color myr_rgba(uint32_t hex) {
    myr_color color = myr_rgb(hex >> 8);
    color.a = (uint8_t)hex;
    return color;
}

/* Also turns NaN into 0. */
static float saturate(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static uint8_t hsv_channel(float hue, float saturation, float value) {
    float pure = saturate(fabsf((hue - floorf(hue)) * 6 - 3) - 1);
    return (uint8_t)lroundf(255 * saturate(value) * (1 - saturate(saturation) * (1 - pure)));
}

myr_color myr_hsv(float hue, float saturation, float value) {
    return (myr_color){hsv_channel(hue, saturation, value),
                       hsv_channel(hue + 2.0F / 3, saturation, value),
                       hsv_channel(hue + 1.0F / 3, saturation, value), 255};
}
