/* The host's own render pass: one triangle that covers the picture. */
#include "host.h"

#define TEXT(string) ((WGPUStringView){string, WGPU_STRLEN})

static const char wgsl[] =
    "struct Corner { @builtin(position) clip: vec4f, @location(0) place: vec2f }\n"
    "@vertex fn corner(@builtin(vertex_index) i: u32) -> Corner {\n"
    "    let place = vec2f(f32(i & 1u), f32(i >> 1u)) * 4.0 - 1.0;\n"
    "    return Corner(vec4f(place, 0.0, 1.0), place);\n"
    "}\n"
    "fn peaks(x: f32) -> f32 {\n"
    "    return abs(fract(x) - 0.5) + 0.4 * abs(fract(2.3 * x) - 0.5) + 0.03 * sin(17.0 * x)\n"
    "           + 0.12 * abs(fract(7.1 * x) - 0.5);\n"
    "}\n"
    "@fragment fn night(@location(0) place: vec2f) -> @location(0) vec4f {\n"
    "    let pixel = abs(dpdy(place.y));\n"
    "    let p = vec2f(place.x * pixel / dpdx(place.x), place.y);\n"
    "    var color = mix(vec3f(0.93, 0.55, 0.52), vec3f(0.24, 0.22, 0.50),\n"
    "                    smoothstep(-0.35, 0.5, p.y));\n"
    "    color = mix(color, vec3f(0.05, 0.07, 0.22), smoothstep(0.1, 1.1, p.y));\n"
    "    let moon = distance(p, vec2f(0.75, 0.5)) - 0.13;\n"
    "    color += vec3f(0.3, 0.28, 0.3) * exp(-6.0 * moon);\n"
    "    color = mix(color, vec3f(1.0, 0.97, 0.88), saturate(0.5 - moon / pixel));\n"
    "    for (var i = 0.0; i < 4.0; i += 1.0) {\n"
    "        let ridge = -0.25 - 0.22 * i + 0.55 * peaks((0.62 - 0.1 * i) * p.x + 1.37 * i);\n"
    "        let rock = mix(vec3f(0.46, 0.36, 0.60), vec3f(0.04, 0.05, 0.15), i / 3.0);\n"
    "        let mist = vec3f(0.22, 0.14, 0.15) * saturate(-0.22 * i - p.y) * (3.0 - i);\n"
    "        color = mix(color, rock + mist, saturate(0.5 + (ridge - p.y) / pixel));\n"
    "    }\n"
    "    return vec4f(color, 1.0);\n"
    "}\n";

static WGPURenderPipeline create_pipeline(const host *self) {
    WGPUShaderSourceWGSL source = {{.sType = WGPUSType_ShaderSourceWGSL}, TEXT(wgsl)};
    WGPUShaderModule module =
        wgpuDeviceCreateShaderModule(self->device, &(WGPUShaderModuleDescriptor){&source.chain});
    WGPUColorTargetState target = {.format = self->format, .writeMask = WGPUColorWriteMask_All};
    WGPUFragmentState fragment = {
        .module = module, .entryPoint = TEXT("night"), .targetCount = 1, .targets = &target};
    WGPURenderPipelineDescriptor desc = {
        .vertex = {.module = module, .entryPoint = TEXT("corner")},
        .primitive.topology = WGPUPrimitiveTopology_TriangleList,
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = &fragment,
    };
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(self->device, &desc);
    wgpuShaderModuleRelease(module);
    return pipeline;
}

void host_draw_landscape(host *self) {
    if (!self->landscape)
        self->landscape = create_pipeline(self);
    WGPURenderPassColorAttachment picture = {.view = wgpuTextureCreateView(self->texture, NULL),
                                             .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                             .loadOp = WGPULoadOp_Clear,
                                             .storeOp = WGPUStoreOp_Store};
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(self->device, NULL);
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        encoder,
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &picture});
    wgpuRenderPassEncoderSetPipeline(pass, self->landscape);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);

    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(self->device);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
    wgpuTextureViewRelease(picture.view);
}
