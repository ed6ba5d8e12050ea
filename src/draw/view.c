#include "draw/view.h"

#include "draw/sun.h"

#include <math.h>

static myr_status check_camera(myr_env *env, const myr_view *view) {
    const myr_camera *camera = &view->camera;
    if (!isfinite(camera->center.x) || !isfinite(camera->center.y))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the camera's center is not finite");
    if (!isfinite(camera->rotation))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the camera's rotation is not finite");
    if (!isfinite(camera->zoom) || camera->zoom < 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "the camera's zoom is %g; it must be finite and positive", camera->zoom);
    if (!isfinite(view->pixel_ratio) || view->pixel_ratio < 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "the view's pixel_ratio is %g; it must be finite and positive",
                        view->pixel_ratio);
    return MYR_OK;
}

static myr_status place_viewport(myr_env *env, myr_region *viewport, const myr_texture *target) {
    if (!(viewport->x || viewport->y || viewport->width || viewport->height))
        *viewport = (myr_region){0, 0, target->width, target->height};
    if (viewport->width && viewport->height &&
        (uint64_t)viewport->x + viewport->width <= target->width &&
        (uint64_t)viewport->y + viewport->height <= target->height)
        return MYR_OK;
    return myr_fail(env, MYR_ERROR_ARGUMENT,
                    "the viewport, %u by %u at (%u, %u), is empty or outside the target, %u by %u",
                    viewport->width, viewport->height, viewport->x, viewport->y, target->width,
                    target->height);
}

myr_status myr_scene_from_view(myr_scene *scene, const myr_view *given, size_t given_size) {
    *scene = (myr_scene){0};
    myr_view *view = &scene->view;
    myr_copy_struct(view, sizeof *view, given, given_size);
    scene->context = view->target.context;
    scene->target = myr_target_get(view->target);
    if (!scene->target)
        return MYR_ERROR_STALE_ID;
    myr_env *env = &scene->context->env;
    view->camera.zoom = view->camera.zoom != 0 ? view->camera.zoom : 1;
    view->pixel_ratio = view->pixel_ratio != 0 ? view->pixel_ratio : 1;
    MYR_TRY(check_camera(env, view));
    if ((uint32_t)view->raster > MYR_RASTER_COMPUTE)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is no myr_raster", (int)view->raster);
    MYR_TRY(place_viewport(env, &view->viewport, &scene->target->texture));
    MYR_TRY(myr_camera_3d_settle(env, &view->camera_3d));
    scene->eye = myr_eye_of(&view->camera_3d, (double)view->viewport.width / view->viewport.height);
    myr_eye_world_matrix(&scene->eye, scene->space.view_projection);
    return myr_sun_settle(env, &view->sun, &view->camera_3d);
}

myr_status myr_scene_count_layers(const myr_scene *scene, size_t *count) {
    const myr_view *view = &scene->view;
    myr_env *env = &scene->context->env;
    *count = view->layers ? view->layer_count : scene->context->layers.count;
    if (!view->layers && view->layer_count)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the view has a layer_count, but no layers");
    for (uint32_t i = 0; i < view->layer_count; i++) {
        if (MYR_IS_NULL(view->layers[i]))
            return myr_fail(env, MYR_ERROR_STALE_ID, "the view's layer %u is null", i);
        if (view->layers[i].context != scene->context)
            return myr_fail(env, MYR_ERROR_ARGUMENT,
                            "the view's layer %u belongs to another context", i);
        if (!myr_layer_get(view->layers[i]))
            return MYR_ERROR_STALE_ID;
    }
    return MYR_OK;
}

myr_layer_object *myr_scene_layer(const myr_scene *scene, size_t i) {
    return scene->view.layers ? myr_layer_get(scene->view.layers[i])
                              : scene->context->layers.items[i];
}

myr_dvec2 myr_transform_point(const myr_transform *transform, myr_dvec2 place) {
    double x = place.x - transform->center.x;
    double y = place.y - transform->center.y;
    return (myr_dvec2){transform->x_axis.x * x + transform->y_axis.x * y + transform->middle.x,
                       transform->x_axis.y * x + transform->y_axis.y * y + transform->middle.y};
}

myr_dvec2 myr_transform_pixel(const myr_transform *transform, myr_dvec2 pixel) {
    double square = transform->scale * transform->scale;
    double x = (pixel.x - transform->middle.x) / square;
    double y = (pixel.y - transform->middle.y) / square;
    return (myr_dvec2){transform->center.x + transform->x_axis.x * x + transform->x_axis.y * y,
                       transform->center.y + transform->y_axis.x * x + transform->y_axis.y * y};
}

myr_transform myr_scene_transform(const myr_scene *scene, const myr_layer_desc *layer) {
    const myr_view *view = &scene->view;
    double scale = view->pixel_ratio;
    if (layer->screen_space)
        return (myr_transform){{scale, 0}, {0, scale}, .scale = scale};
    const myr_camera *camera = &view->camera;
    scale *= camera->zoom;
    double cosine = scale * cos((double)camera->rotation);
    double sine = scale * sin((double)camera->rotation);
    myr_transform transform = {{cosine, -sine},
                               {sine, cosine},
                               {camera->center.x * (1.0 - layer->parallax.x),
                                camera->center.y * (1.0 - layer->parallax.y)},
                               {view->viewport.width / 2.0, view->viewport.height / 2.0},
                               scale};
    if (camera->pixel_snap) {
        /* With the world's origin on a whole pixel, panning moves everything alike. */
        myr_dvec2 origin = myr_transform_point(&transform, (myr_dvec2){0});
        transform.middle.x += floor(origin.x + 0.5) - origin.x;
        transform.middle.y += floor(origin.y + 0.5) - origin.y;
    }
    return transform;
}

myr_dvec2 myr_view_to_world_sized(const myr_view *view, size_t view_size, myr_vec2 pixel) {
    myr_scene scene;
    if (myr_scene_from_view(&scene, view, view_size) != MYR_OK)
        return (myr_dvec2){0};
    myr_transform transform = myr_scene_transform(&scene, &(myr_layer_desc){0});
    return myr_transform_pixel(&transform, (myr_dvec2){(double)pixel.x - scene.view.viewport.x,
                                                       (double)pixel.y - scene.view.viewport.y});
}

myr_vec2 myr_view_to_pixel_sized(const myr_view *view, size_t view_size, myr_dvec2 place) {
    myr_scene scene;
    if (myr_scene_from_view(&scene, view, view_size) != MYR_OK)
        return (myr_vec2){0};
    myr_transform transform = myr_scene_transform(&scene, &(myr_layer_desc){0});
    myr_dvec2 pixel = myr_transform_point(&transform, place);
    return (myr_vec2){(float)(pixel.x + scene.view.viewport.x),
                      (float)(pixel.y + scene.view.viewport.y)};
}
