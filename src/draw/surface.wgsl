// What a body says about a point that the eye sees.

struct Surface {
    place: vec3f,
    facing: vec3f, // of its plane; this and the normal have a length of 1, on the eye's side
    normal: vec3f,
    color: vec3f,
    openness: f32, // the share of the light that its surroundings let in
}
