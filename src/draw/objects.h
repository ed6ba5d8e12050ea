/* How a module keeps objects in a context, without seeing the rest of it. */
#ifndef MYR_DRAW_OBJECTS_H
#define MYR_DRAW_OBJECTS_H

#include "base/ids.h"

myr_env *myr_context_env(myr_context *context);

/* Hands `object` to the context, which destroys it at the latest with itself. On failure it is
 * destroyed now, and the id is null. */
myr_id myr_object_add(myr_context *context, const myr_object_type *type, void *object);

/* The object; or null, with the stale id reported. */
void *myr_object_get(const myr_object_type *type, myr_id id);

/* The same, reporting nothing. */
void *myr_object_find(const myr_object_type *type, myr_id id);

/* Retires the id, then calls the type's `destroy`. A context destroys its objects in no set order,
 * so a `destroy` may find that objects which it owns are gone: see myr_object_discard. */
myr_status myr_object_destroy(const myr_object_type *type, myr_id id);

/* Destroys an object of any type, if it still exists. */
void myr_object_discard(myr_id id);

#endif
