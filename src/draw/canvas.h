/* The picture of a view while its layers are drawn: premultiplied, unclamped floats. */
#ifndef MYR_DRAW_CANVAS_H
#define MYR_DRAW_CANVAS_H

#include "draw/view.h"

/* Starts as {scene}, with a background. */
typedef struct myr_canvas {
    const myr_scene *scene;
    float background[4];
    const myr_texture *painted; /* null while it is all background */
} myr_canvas;

/* A texture that is at least the viewport's size, and is not the painted one. */
myr_status myr_canvas_spare(const myr_canvas *canvas, const myr_texture **spare);

/* draw/canvas.wgsl: it reads the canvas, and a compute shader writes `output`, which is a spare
 * or our own target. */
myr_program myr_canvas_program(const myr_canvas *canvas, const myr_texture *output);

/* Records putting the picture into the target's viewport. */
void myr_canvas_deliver(const myr_canvas *canvas, myr_combine combine);

#endif
