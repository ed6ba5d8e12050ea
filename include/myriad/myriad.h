/* Myriad: millions of moving things on WebGPU. This header includes the whole core API.
 *
 * Conventions
 * - x points right, y down; one unit is a pixel at zoom 1; angles are radians, clockwise.
 * - Colours are sRGB with straight alpha. Times are seconds. Paths and text are UTF-8.
 * - In a descriptor, zero selects the default. A null descriptor is all zeros.
 * - A call that fails changes nothing, logs the cause, and returns a status or a null id.
 * - A context and all that it made belong to one thread at a time.
 * - Functions named *_sized take the size of the caller's structs, so that a program keeps
 *   running on a newer library. C callers use the inline function beside each.
 *
 * Windows are in <myriad/app.h>, and WebGPU objects in <myriad/interop.h>. */
#ifndef MYRIAD_MYRIAD_H
#define MYRIAD_MYRIAD_H

#include <myriad/context.h>
#include <myriad/files.h>
#include <myriad/grid.h>
#include <myriad/image.h>
#include <myriad/layer.h>
#include <myriad/map.h>
#include <myriad/mesh.h>
#include <myriad/mesh_tiles.h>
#include <myriad/readback.h>
#include <myriad/sheet.h>
#include <myriad/sprites.h>
#include <myriad/text.h>
#include <myriad/tiles.h>
#include <myriad/types.h>
#include <myriad/view.h>

#endif
