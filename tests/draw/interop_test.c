/* Myriad on a device of the test's own, with WebGPU's default limits and no features. */
#include "support/scenery.h"

#include <myriad/interop.h>

#include <math.h>
#include <string.h>
#include <wgpu.h>

#define SIDE 8
#define ROW_BYTES 256

static myr_wgpu own;
static unsigned own_errors;

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *user, void *unused) {
    (void)status, (void)message, (void)user, (void)unused;
    own.adapter = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *user, void *unused) {
    (void)status, (void)message, (void)user, (void)unused;
    own.device = device;
}

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *user, void *unused) {
    (void)device, (void)type, (void)message, (void)user, (void)unused;
    own_errors++;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *user, void *unused) {
    (void)message, (void)unused;
    *(bool *)user = status == WGPUMapAsyncStatus_Success;
}

static int open_on_own_device(void **state) {
    static test_stage stage;
    *state = &stage;
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = WGPUInstanceBackend_Primary};
    own.instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    wgpuInstanceRequestAdapter(
        own.instance,
        &(WGPURequestAdapterOptions){.powerPreference = WGPUPowerPreference_HighPerformance},
        (WGPURequestAdapterCallbackInfo){.callback = on_adapter});
    if (!own.adapter)
        return 1;
    wgpuAdapterRequestDevice(
        own.adapter, &(WGPUDeviceDescriptor){.uncapturedErrorCallbackInfo.callback = on_error},
        (WGPURequestDeviceCallbackInfo){.callback = on_device});
    myr_context_desc desc = test_stage_desc(&stage);
    stage.context = myr_context_create_on((myr_wgpu){NULL, own.adapter, own.device}, &desc, NULL);
    return stage.context == NULL;
}

/* The context goes last, on its own references. */
static int close_own_device(void **state) {
    wgpuDeviceRelease(own.device);
    wgpuAdapterRelease(own.adapter);
    wgpuInstanceRelease(own.instance);
    return test_close_stage(state);
}

static WGPUTexture make_texture(WGPUTextureFormat format, WGPUTextureUsage usage,
                                uint32_t samples) {
    return wgpuDeviceCreateTexture(own.device,
                                   &(WGPUTextureDescriptor){.usage = usage,
                                                            .dimension = WGPUTextureDimension_2D,
                                                            .size = {SIDE, SIDE, 1},
                                                            .format = format,
                                                            .mipLevelCount = 1,
                                                            .sampleCount = samples});
}

static void submit(WGPUCommandEncoder encoder) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(own.device);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

/* A pass that draws nothing: it clears to green, or resolves into `resolved`. */
static void run_own_pass(WGPUTexture texture, WGPUTexture resolved) {
    WGPURenderPassColorAttachment color = {
        .view = wgpuTextureCreateView(texture, NULL),
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .resolveTarget = resolved ? wgpuTextureCreateView(resolved, NULL) : NULL,
        .loadOp = resolved ? WGPULoadOp_Load : WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {0, 1, 0, 1}};
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(own.device, NULL);
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        encoder,
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &color});
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    submit(encoder);
    wgpuTextureViewRelease(color.view);
    if (resolved)
        wgpuTextureViewRelease(color.resolveTarget);
}

static uint8_t encode_half(uint16_t half) {
    int exponent = half >> 10 & 31, fraction = half & 1023;
    double linear = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    double encoded = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * fmin(encoded, 1));
}

/* As encoded sRGB; only an alpha of 0 or 1 survives from half floats. */
static myr_color decode(WGPUTextureFormat format, const uint8_t *row, size_t x) {
    const uint8_t *bytes = row + 4 * x;
    uint32_t word;
    uint16_t halves[4];
    switch (format) {
    case WGPUTextureFormat_BGRA8Unorm:
    case WGPUTextureFormat_BGRA8UnormSrgb:
        return (myr_color){bytes[2], bytes[1], bytes[0], bytes[3]};
    case WGPUTextureFormat_RGB10A2Unorm:
        memcpy(&word, bytes, sizeof word);
        return (myr_color){word >> 2 & 255, word >> 12 & 255, word >> 22 & 255, (word >> 30) * 85};
    case WGPUTextureFormat_RGBA16Float:
        memcpy(halves, row + 8 * x, sizeof halves);
        return (myr_color){encode_half(halves[0]), encode_half(halves[1]), encode_half(halves[2]),
                           encode_half(halves[3])};
    default:
        return (myr_color){bytes[0], bytes[1], bytes[2], bytes[3]};
    }
}

/* Without Myriad's help. */
static test_picture read_texture(test_stage *stage, WGPUTexture texture) {
    size_t bytes = (size_t)SIDE * ROW_BYTES;
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(
        own.device, &(WGPUBufferDescriptor){
                        .usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, .size = bytes});
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(own.device, NULL);
    wgpuCommandEncoderCopyTextureToBuffer(
        encoder, &(WGPUTexelCopyTextureInfo){.texture = texture, .aspect = WGPUTextureAspect_All},
        &(WGPUTexelCopyBufferInfo){{0, ROW_BYTES, SIDE}, buffer}, &(WGPUExtent3D){SIDE, SIDE, 1});
    submit(encoder);
    bool mapped = false;
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, bytes,
                       (WGPUBufferMapCallbackInfo){.callback = on_mapped, .userdata1 = &mapped});
    wgpuDevicePoll(own.device, true, NULL);
    assert_true(mapped);
    const uint8_t *rows = wgpuBufferGetConstMappedRange(buffer, 0, bytes);
    test_picture picture = test_plain_picture(stage, SIDE, SIDE, TEST_CLEAR);
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++)
            *test_at(picture, x, y) =
                decode(wgpuTextureGetFormat(texture), rows + (size_t)y * ROW_BYTES, x);
    wgpuBufferUnmap(buffer);
    wgpuBufferRelease(buffer);
    return picture;
}

/* Over the test's own green: one view with a background, and one that keeps the target. */
static test_picture draw_sample(test_stage *stage, WGPUTexture texture) {
    run_own_pass(texture, NULL);
    myr_sprites pool = test_pool(stage, NULL);
    test_add(pool, test_box((myr_rect){1, 1, 2, 2}, myr_rgb(0xC86432)));
    myr_sprite veil = test_add(pool, test_box((myr_rect){1, 5, 2, 2}, (myr_color){255, 0, 0, 128}));
    myr_view view = test_view_of(stage, myr_target_wrap(stage->context, texture));
    view.viewport = (myr_region){0, 0, 4, 8};
    view.camera.center.x = 2;
    view.background = myr_rgb(0x000040);
    assert_ok(myr_draw(&view));
    assert_ok(myr_sprite_remove(pool, veil));
    view.viewport.x = 4;
    view.keep_target = true;
    assert_ok(myr_draw(&view));
    assert_ok(myr_submit(stage->context));
    assert_ok(myr_target_destroy(view.target));
    assert_ok(myr_sprites_destroy(pool));

    test_picture expected = test_plain_picture(stage, SIDE, SIDE, TEST_GREEN);
    test_paint(expected, (myr_region){0, 0, 4, 8}, view.background);
    test_paint(expected, (myr_region){1, 1, 2, 2}, myr_rgb(0xC86432));
    test_paint(expected, (myr_region){5, 1, 2, 2}, myr_rgb(0xC86432));
    test_paint(expected, (myr_region){1, 5, 2, 2}, myr_rgb(0x800020));
    return expected;
}

static void needs_no_features(void **state) {
    test_stage *stage = *state;
    myr_adapter_info info;
    assert_ok(myr_context_adapter(stage->context, &info));
    assert_false(info.timers || info.subgroups);
    assert_int_equal(info.max_binding_bytes, 128 << 20);
    assert_ptr_equal(myr_context_wgpu(stage->context).device, own.device);
    assert_null(myr_context_wgpu(NULL).device);

    myr_view view = test_random_view(stage, 1);
    test_scenery scenery = test_scenery_begin(stage, &view, 1);
    myr_layer_desc layer = {0};
    test_scenery_add(&scenery, layer, test_scatter(&scenery, layer, 6000, 12), 6000, NULL);
    assert_matches(test_draw(stage, &view), &scenery.canvas);
    assert_ok(myr_draw(&view));
    myr_stats stats = test_end_frame(stage);
    assert_true(stats.visible_quads > 1000 && stats.gpu_ms == 0);
    assert_int_equal(own_errors, 0);
}

static void runs_a_users_code_within_the_default_limits(void **state) {
    test_stage *stage = *state;
    static const char wgsl[] =
        "struct Data { steps: f32 }\n"
        "struct Uniforms { blue: f32 }\n"
        "fn update(sprite: u32, dt: f32) {\n"
        "    myr_set_data(sprite, Data(myr_data(sprite).steps + 1.0));\n"
        "}\n"
        "fn shade(pixel: myr_pixel) -> vec4f {\n"
        "    return vec4f(myr_data(pixel.sprite).steps / 5.0, 0.0, myr_uniforms().blue, 1.0);\n"
        "}\n";
    myr_view view = test_view(stage, SIDE, SIDE);
    myr_sprites pool = test_pool(stage, &(myr_sprites_desc){.wgsl = wgsl});
    assert_ok(myr_sprites_set_uniforms(pool, &(float){1}, sizeof(float)));
    myr_sprite sprite = test_add(pool, (myr_sprite_desc){.velocity = {128, 128}, .scale = 2});
    assert_ok(myr_step(stage->context, 2 * TEST_STEP));
    assert_pixel(test_draw(stage, &view), 4, 4, myr_rgb(0x6600FF));
    assert_true(MYR_IS_SAME(test_pick(&view, 4, 4).sprite, sprite));
}

static void draws_into_each_format(void **state) {
    static const WGPUTextureFormat formats[] = {
        WGPUTextureFormat_RGBA8Unorm,     WGPUTextureFormat_BGRA8Unorm,
        WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_BGRA8UnormSrgb,
        WGPUTextureFormat_RGB10A2Unorm,   WGPUTextureFormat_RGBA16Float};
    test_stage *stage = *state;
    for (size_t i = 0; i < MYR_COUNT_OF(formats); i++) {
        WGPUTexture texture = make_texture(
            formats[i], WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc, 1);
        test_picture expected = draw_sample(stage, texture);
        assert_same_picture(read_texture(stage, texture), expected, 1);

        myr_target target = myr_target_wrap(stage->context, texture);
        assert_ptr_equal(myr_target_texture(target), texture);
        wgpuTextureRelease(texture);
        if (i < 4)
            assert_same_picture(test_read_target(stage, target), expected, 1);
        else
            assert_no_id(stage, myr_target_read(target), MYR_ERROR_ARGUMENT, "8-bit");
        assert_ok(myr_target_destroy(target));
    }
    assert_int_equal(own_errors, 0);
}

static void draws_into_a_multisampled_texture(void **state) {
    WGPUTextureUsage attachment = WGPUTextureUsage_RenderAttachment;
    WGPUTexture texture = make_texture(WGPUTextureFormat_RGBA8Unorm, attachment, 4);
    WGPUTexture resolved =
        make_texture(WGPUTextureFormat_RGBA8Unorm, attachment | WGPUTextureUsage_CopySrc, 1);
    test_picture expected = draw_sample(*state, texture);
    run_own_pass(texture, resolved);
    assert_same_picture(read_texture(*state, resolved), expected, 1);
    wgpuTextureRelease(texture);
    wgpuTextureRelease(resolved);
}

static void its_own_texture_is_premultiplied(void **state) {
    myr_view view = test_view(*state, SIDE, SIDE);
    view.background = (myr_color){255, 85, 0, 51};
    test_draw(*state, &view);
    WGPUTexture texture = myr_target_texture(view.target);
    assert_true(wgpuTextureGetUsage(texture) & WGPUTextureUsage_TextureBinding);
    assert_pixel(read_texture(*state, texture), 7, 7, ((myr_color){51, 17, 0, 51}));
}

static void refuses_what_it_cannot_use(void **state) {
    test_stage *stage = *state;
    myr_context *context = stage->context;
    WGPUTexture textures[] = {
        make_texture(WGPUTextureFormat_RGBA8Unorm, WGPUTextureUsage_TextureBinding, 1),
        make_texture(WGPUTextureFormat_R8Unorm, WGPUTextureUsage_RenderAttachment, 1),
        make_texture(WGPUTextureFormat_RGBA8Unorm, WGPUTextureUsage_RenderAttachment, 1)};
    assert_no_id(stage, myr_target_wrap(context, NULL), MYR_ERROR_ARGUMENT, "texture");
    assert_no_id(stage, myr_target_wrap(context, textures[0]), MYR_ERROR_ARGUMENT,
                 "RenderAttachment");
    assert_no_id(stage, myr_target_wrap(context, textures[1]), MYR_ERROR_ARGUMENT, "format");
    myr_target target = myr_target_wrap(context, textures[2]);
    assert_no_id(stage, myr_target_read(target), MYR_ERROR_ARGUMENT, "CopySrc");
    assert_no_id(stage, myr_target_image(target), MYR_ERROR_ARGUMENT, "target");
    assert_ok(myr_target_destroy(target));
    for (size_t i = 0; i < MYR_COUNT_OF(textures); i++)
        wgpuTextureRelease(textures[i]);

    myr_diagnostic error = {0};
    assert_null(myr_context_create_on((myr_wgpu){.adapter = own.adapter},
                                      &(myr_context_desc){.log = test_ignore_log}, &error));
    assert_error(&error, MYR_ERROR_ARGUMENT, "device");
}

static void leaves_the_error_callback_alone(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, SIDE, SIDE);
    assert_ok(myr_draw(&view));
    assert_int_equal(own_errors, 0);
    /* A mistake of the test's own, in the middle of a frame. */
    wgpuTextureRelease(make_texture(WGPUTextureFormat_RGBA8Unorm, WGPUTextureUsage_CopyDst, 3));
    assert_int_equal(own_errors, 1);
    assert_pixel(test_draw(stage, &view), 0, 0, TEST_BLACK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test_both(needs_no_features),
        stage_test_both(runs_a_users_code_within_the_default_limits),
        stage_test_both(draws_into_each_format),
        stage_test(draws_into_a_multisampled_texture),
        stage_test(its_own_texture_is_premultiplied),
        stage_test(refuses_what_it_cannot_use),
        stage_test(leaves_the_error_callback_alone),
    };
    return cmocka_run_group_tests(tests, open_on_own_device, close_own_device);
}
