// Reads a view's picture so far, and writes the next. Pixels count from the viewport's corner.

struct Canvas {
    background: vec4f,
    corner: vec2u, // of the viewport in the output
    size: vec2u,
    is_painted: u32,
}
var<uniform> canvas: Canvas;
var painted: texture_2d<f32>;

// With a branch here, lavapipe 22 compiles the compute rasteriser anew for each dispatch, and leaks it.
fn canvas_color(pixel: vec2u) -> vec4f {
    return select(canvas.background, textureLoad(painted, pixel * canvas.is_painted, 0), canvas.is_painted != 0u);
}

#if STORES
#if TO_SPARE
#if WIDE
var output: texture_storage_2d<rgba32float, write>;
#else
var output: texture_storage_2d<rgba16float, write>;
#end
#else
var output: texture_storage_2d<rgba8unorm, write>;
#end

const GREATEST_HALF_FLOAT = 65504.0;

fn store_color(pixel: vec2u, color: vec4f) {
    if all(pixel < canvas.size) {
        textureStore(output, canvas.corner + pixel, min(color, vec4f(GREATEST_HALF_FLOAT)));
    }
}
#end
