#ifndef SPRITES_JELLY_H
#define SPRITES_JELLY_H

#include <myriad/myriad.h>

/* An animation of a hopping jelly, in greys for a sprite to tint. Its pivot is on the ground. */
myr_image jelly_create(myr_context *context);

#endif
