// The table of images: see draw/image.h. `image` is the index of a record.

var<storage, read> images: array<vec4u>;

const KIND_WHITE = 0u;
const KIND_LINEAR = 1u;
const KIND_NEAREST = 2u;
const KIND_LOOP = 3u;
const KIND_ONCE = 4u;
const KIND_FIRST_SHAPE = 5u;

const NO_IMAGE = 0xFFF00000u; // a tag that no record has

struct ImageHead { tag: u32, kind: u32, count: u32, extras: u32 }

fn image_head(image: u32) -> ImageHead {
    let words = images[image * 5u];
    return ImageHead(words.x, words.y, words.z, words.w);
}
fn image_content(image: u32) -> vec4f { return bitcast<vec4f>(images[image * 5u + 1u]); }
fn image_size(image: u32) -> vec2f { return bitcast<vec2f>(images[image * 5u + 2u].xy); }
fn image_texels(image: u32) -> vec2u { return images[image * 5u + 2u].zw; }
fn image_mean(image: u32) -> vec4f { return bitcast<vec4f>(images[image * 5u + 3u]); }
fn image_shape(image: u32) -> vec4f { return bitcast<vec4f>(images[image * 5u + 4u]); }
fn image_glow(image: u32) -> f32 { return select(0.0, image_shape(image).w, $SHAPES != 0); }
fn image_pivot(image: u32) -> vec2f { return select(image_shape(image).xy, vec2f(), image_is_shape(image)); }
fn image_extra(word: u32) -> u32 { return images[word / 4u][word % 4u]; }

fn image_of_tag(tag: u32) -> u32 { return tag & 0xFFFFFu; }
fn image_exists(tag: u32) -> bool { return image_head(image_of_tag(tag)).tag == tag; }

fn image_is_animated(tag: u32) -> bool {
    let head = image_head(image_of_tag(tag));
    return $FRAMES != 0 && head.tag == tag && (head.kind == KIND_LOOP || head.kind == KIND_ONCE);
}

fn image_is_shape(image: u32) -> bool { return $SHAPES != 0 && image_head(image).kind >= KIND_FIRST_SHAPE; }

// The tag of the frame that an animation shows, `ticks` after its start.
fn image_frame(tag: u32, ticks: u32) -> u32 {
    let head = image_head(image_of_tag(tag));
    let length = image_extra(head.extras + 2u * head.count - 2u);
    // The last sixteenth of the range, twelve hours, is the time before the start.
    let early = ticks >= 0xF0000000u;
    var time = select(min(ticks, length - 1u), 0u, early);
    if head.kind == KIND_LOOP {
        time = select(ticks % length, length - 1u - ~ticks % length, early);
    }
    var low = 0u;
    var high = head.count - 1u;
    while low < high {
        let middle = (low + high) / 2u;
        if image_extra(head.extras + 2u * middle) <= time { low = middle + 1u; } else { high = middle; }
    }
    return image_extra(head.extras + 2u * low + 1u);
}
