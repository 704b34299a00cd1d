#include "view/scene_shaders.h"

// clang-format off

// Light is linear. Colours come and go with a gamma of 2, which software OpenGL finds cheap.
static const char LIGHT[] = YOMP_GLSL(
    const vec3 SUNLIGHT = vec3(0.95, 0.83, 0.64);
    const vec3 SKYLIGHT = vec3(0.40, 0.48, 0.62);
    const vec3 BOUNCE = vec3(0.36, 0.34, 0.33);
    const vec3 ZENITH = vec3(0.06, 0.22, 0.62);
    const vec3 HAZE = vec3(0.70, 0.78, 0.86);
    const vec3 SPACE = vec3(0.003, 0.004, 0.014);
    const float FOG_DISTANCE = 125.0, MURK_DISTANCE = 4.5, SKY_DISTANCE = 1000.0;

    uniform bool in_space;
    uniform int water_count;
    uniform mat4 to_water[WATERS];    // To where it reaches from -1 to 1.
    uniform vec4 water_tints[WATERS]; // The last is 1 for a ball.

    uniform sampler2DArrayShadow shadow_maps;
    uniform mat4 to_shadow[2];

    // The fraction of the sun that reaches a point, from the near map if it is there or else the far one.
    float sunshine(vec3 position, vec3 normal) {
        vec2 in_near = abs((to_shadow[0] * vec4(position, 1.0)).xy);
        bool far = max(in_near.x, in_near.y) > 0.98;
        mat4 to_map = far ? to_shadow[1] : to_shadow[0];

        // Lifting the point by the filter's width keeps a face from shadowing itself.
        float texel = 2.0 / (SHADOW_SIZE * length(vec3(to_map[0].x, to_map[1].x, to_map[2].x)));
        vec3 at = (to_map * vec4(position + normal * texel * (1.5 + float(SHADOW_BLUR)), 1.0)).xyz;
        float lit = 0.0;
        for (int y = -SHADOW_BLUR; y <= SHADOW_BLUR; y++)
            for (int x = -SHADOW_BLUR; x <= SHADOW_BLUR; x++)
                lit += texture(shadow_maps, vec4(at.xy * 0.5 + 0.5 + vec2(x, y) / SHADOW_SIZE, float(far),
                                                 at.z * 0.5 + 0.5));
        lit /= float((2 * SHADOW_BLUR + 1) * (2 * SHADOW_BLUR + 1));
        return mix(lit, 1.0, smoothstep(0.85, 1.0, max(abs(at.x), abs(at.y))) * float(far));
    }

    vec3 daylight(vec3 normal, float sun) {
        // The sky is brighter on the sun's side, so walls in the shade still differ.
        vec3 ambient = mix(BOUNCE, SKYLIGHT, normal.y * 0.5 + 0.5) * (1.0 + 0.2 * dot(normal.xz, SUN.xz));
        return ambient + SUNLIGHT * max(dot(normal, SUN), 0.0) * sun;
    }

    // For bodies: a soft highlight, a rim of sky, and light from the camera to keep the form in the shade.
    vec3 satin(vec3 albedo, vec3 position, vec3 normal, float sun) {
        vec3 view = normalize(-position);
        float glint = pow(max(dot(normal, normalize(view + SUN)), 0.0), 36.0);
        float rim = pow(1.0 - clamp(dot(normal, view), 0.0, 1.0), 3.0);
        float fill = 0.25 * max(dot(normal, view), 0.0) * (1.0 - sun * max(dot(normal, SUN), 0.0));
        return albedo * (0.85 * daylight(normal, sun) + fill) +
               0.12 * glint * sun * SUNLIGHT + 0.15 * rim * SKYLIGHT;
    }

    // The share of the way from the camera to a point that is within one volume of water.
    float wet_share(int water, vec3 position) {
        vec3 from = to_water[water][3].xyz, way = mat3(to_water[water]) * position + 1e-9;
        vec3 first = -(sign(way) + from) / way, last = (sign(way) - from) / way;
        vec2 span = vec2(max(first.x, max(first.y, first.z)), min(last.x, min(last.y, last.z)));
        if (water_tints[water].w > 0.0) {
            float nearest = -dot(from, way) / dot(way, way);
            vec3 miss = from + nearest * way;
            span = nearest + vec2(-1.0, 1.0) * sqrt(max(1.0 - dot(miss, miss), 0.0) / dot(way, way));
        }
        return max(min(span.y, 1.0) - max(span.x, 0.0), 0.0);
    }

    // Water takes the colours that it lacks first, and gives its own in their place.
    vec3 through_water(vec3 light, vec3 position) {
        for (int i = water_count - 1; WET && i >= 0; i--) {
            vec3 tint = water_tints[i].rgb;
            vec3 murk = wet_share(i, position) * length(position) / MURK_DISTANCE * (1.4 - tint);
            light = mix(0.7 * tint * tint, light, 1.0 / (1.0 + murk + murk * murk));
        }
        return light;
    }

    vec4 through_fog(vec3 light, vec3 position) {
        float depth = in_space ? 0.0 : dot(position, position) / (FOG_DISTANCE * FOG_DISTANCE);
        return vec4(sqrt(through_water(mix(HAZE, light, 1.0 / (1.0 + depth + depth * depth)), position)), 1.0);
    }
);

static const char MODEL_VERTEX[] = YOMP_GLSL(
    layout(location = 0) in vec3 vertex_position;
    layout(location = 1) in vec3 vertex_normal;
    layout(location = 2) in vec3 vertex_colour;
    layout(location = 3) in vec3 vertex_creases;
    layout(location = 4) in float vertex_opacity;
    uniform vec3 origin;
    uniform mat3 turn;
    uniform vec4 repaint; // The last is how much of it.
    uniform mat4 to_screen;
    out vec3 position, normal, creases;
    out vec2 metres;
    flat out vec3 paint;
    flat out float opacity;
    invariant gl_Position;

    void main() {
        position = turn * vertex_position + origin;
        normal = turn * vertex_normal;
        // The grid is laid along the nearest axis. The odd weights keep a face at 45 degrees off the fence.
        vec3 axis = abs(vertex_normal) * vec3(1.0, 1.13, 1.01), at = vertex_position;
        metres = axis.y > max(axis.x, axis.z) ? at.xz : axis.x > axis.z ? at.zy : at.xy;
        creases = vertex_creases;
        opacity = vertex_opacity;
        paint = mix(vertex_colour, repaint.rgb, repaint.a);
        paint *= paint;
        gl_Position = to_screen * vec4(position, 1.0);
    }
);

static const char LEVEL_FRAGMENT[] = YOMP_GLSL(
    const float LINE_WIDTH = 0.025, CREASE_WIDTH = 0.025;
    uniform vec4 shade[3]; // Balls, by centre and radius.
    in vec3 position, normal, creases;
    in vec2 metres;
    flat in vec3 paint;
    out vec4 colour;

    // How much of a pixel lies on the lines at whole numbers: a box filter, integrated exactly.
    float grid(vec2 at, vec2 pixel, float width) {
        vec2 from = at + 0.5 * (width - pixel), to = from + pixel;
        vec2 cover = (width * (floor(to) - floor(from)) + min(fract(to), width) - min(fract(from), width));
        cover /= pixel;
        return cover.x + cover.y - cover.x * cover.y;
    }

    // -1 or 1 on alternate squares, through the same filter.
    float chequer(vec2 at, vec2 pixel) {
        vec2 from = 0.5 * (at - 0.5 * pixel), to = 0.5 * (at + 0.5 * pixel);
        vec2 wave = 2.0 * (abs(fract(from) - 0.5) - abs(fract(to) - 0.5)) / pixel;
        return wave.x * wave.y;
    }

    float crease() {
        vec3 pixel = fwidth(creases) + 1e-5;
        vec3 cover = clamp((CREASE_WIDTH - creases) / pixel + 0.5, 0.0, 1.0);
        cover *= min(2.0 * CREASE_WIDTH / pixel, 1.0); // Far away it fades, rather than stay a pixel wide.
        return max(cover.x, max(cover.y, cover.z));
    }

    // The sky that the hero hides, which shows how far its feet are from the ground even in the shade.
    float occlusion(vec3 facing) {
        float hidden = 0.0;
        for (int i = 0; i < shade.length(); i++) {
            vec3 toward = shade[i].xyz - position;
            float inverse = inversesqrt(dot(toward, toward));
            hidden += max(dot(facing, toward), 0.0) * inverse * inverse * inverse * shade[i].w * shade[i].w;
        }
        return min(hidden, 1.0);
    }

    void main() {
        vec3 facing = dot(normal, position) > 0.0 ? -normal : normal;
        vec2 pixel = 1.2 * fwidth(metres) + 1e-3;

        vec3 albedo = paint * (1.0 + 0.045 * chequer(metres, pixel));
        albedo *= 1.0 - 0.33 * grid(metres, pixel, LINE_WIDTH);
        albedo = mix(albedo, 0.3 + 0.9 * paint, 0.7 * crease());
        vec3 light = daylight(facing, sunshine(position, facing)) * (1.0 - 0.75 * occlusion(facing));
        colour = through_fog(albedo * light, position);
    }
);

static const char SHAPE_FRAGMENT[] = YOMP_GLSL(
    in vec3 position, normal;
    flat in vec3 paint;
    out vec4 colour;

    void main() {
        vec3 facing = normalize(normal);
        colour = through_fog(satin(paint, position, facing, sunshine(position, facing)), position);
    }
);

static const char PUPPET_VERTEX[] = YOMP_GLSL(
    layout(location = 0) in vec3 vertex_position;
    layout(location = 1) in vec3 vertex_normal;
    layout(location = 2) in vec2 vertex_uv;
    layout(location = 3) in vec4 vertex_colour;
    layout(location = 4) in vec4 vertex_joints;
    layout(location = 5) in vec4 vertex_weights;
    layout(location = 6) in vec4 instance_place; // Its origin, and its first bone.
    layout(location = 7) in vec4 instance_dye;
    uniform samplerBuffer bones;
    uniform bool skinned;
    uniform vec4 base_colour;
    uniform mat4 to_screen;
    out vec3 position, normal;
    out vec2 uv;
    out vec4 paint;
    flat out vec4 dye;

    // Transposed, so it goes on the right of what it moves.
    mat3x4 bone(float joint) {
        int at = 3 * int(instance_place.w + joint);
        return mat3x4(texelFetch(bones, at), texelFetch(bones, at + 1), texelFetch(bones, at + 2));
    }

    void main() {
        vec4 joints = skinned ? vertex_joints : vec4(0.0);
        vec4 weights = skinned ? vertex_weights : vec4(1.0, 0.0, 0.0, 0.0);
        mat3x4 place = bone(joints.x) * weights.x + bone(joints.y) * weights.y + bone(joints.z) * weights.z +
                       bone(joints.w) * weights.w;
        position = vec4(vertex_position, 1.0) * place + instance_place.xyz;

        // The cofactors keep a normal square to a stretched face. A mirror flips it, which shading undoes.
        vec3 x = place[0].xyz, y = place[1].xyz, z = place[2].xyz;
        normal = vertex_normal * mat3(cross(y, z), cross(z, x), cross(x, y));
        normal *= inversesqrt(max(dot(normal, normal), 1e-30));
        uv = vertex_uv;
        dye = instance_dye;
        paint = base_colour * vertex_colour;
        gl_Position = to_screen * vec4(position, 1.0);
    }
);

#define PUPPET_SURFACE YOMP_GLSL(                                                                           \
    uniform sampler2D image;                                                                                \
    uniform bool textured;                                                                                  \
    uniform float cutoff;                                                                                   \
    in vec3 position, normal;                                                                               \
    in vec2 uv;                                                                                             \
    in vec4 paint;                                                                                          \
                                                                                                            \
    vec3 surface() {                                                                                        \
        vec4 texel = textured ? texture(image, uv) : vec4(1.0);                                             \
        if (texel.a * paint.a < cutoff)                                                                     \
            discard;                                                                                        \
        return texel.rgb * texel.rgb * paint.rgb;                                                           \
    }                                                                                                       \
)

static const char PUPPET_DEPTH_FRAGMENT[] = PUPPET_SURFACE "void main() { surface(); }";

static const char PUPPET_FRAGMENT[] = PUPPET_SURFACE YOMP_GLSL(
    flat in vec4 dye;
    out vec4 colour;

    void main() {
        // This always faces the camera, whatever the winding. It serves where the file has no normals.
        vec3 face = normalize(cross(dFdx(position), dFdy(position)));
        vec3 facing = dot(normal, normal) == 0.0 ? face : normalize(faceforward(normal, -face, normal));
        vec3 albedo = surface();
        if (dye.rgb != vec3(0.0))
            albedo = dye.rgb * dye.rgb * sqrt(dot(albedo, vec3(0.3, 0.5, 0.2)));
        colour = through_fog(satin(albedo, position, facing, sunshine(position, 2.0 * facing)), position);
    }
);

// Its own colour, brighter and thicker at the rim, with just enough light to show its form.
static const char PHANTOM_FRAGMENT[] = PUPPET_SURFACE YOMP_GLSL(
    flat in vec4 dye;
    out vec4 colour;

    void main() {
        vec3 face = normalize(cross(dFdx(position), dFdy(position)));
        vec3 facing = dot(normal, normal) == 0.0 ? face : normalize(faceforward(normal, -face, normal));
        float rim = 1.0 - abs(dot(facing, normalize(position)));
        float shade = (0.6 + 0.4 * sqrt(surface().g)) * (0.88 + 0.14 * dot(facing, SUN));
        colour = vec4(dye.rgb * shade + 0.25 * rim * rim, min(dye.a * (0.85 + 1.3 * rim * rim), 1.0));
    }
);

// Unlit. A thin shell is thicker to the eye at its rim, which shows a blast's size.
static const char GLOW_FRAGMENT[] = YOMP_GLSL(
    in vec3 position, normal;
    flat in vec3 paint;
    flat in float opacity;
    out vec4 colour;

    void main() {
        float squareness = abs(dot(normalize(normal), normalize(position)));
        colour = vec4(sqrt(paint), min(opacity / max(squareness, 0.3), 1.0));
    }
);

#define VOLUME YOMP_GLSL(                                                                                   \
    uniform vec3 origin, half_size, tint, flow;                                                             \
    uniform mat3 turn;                                                                                      \
    uniform float time;                                                                                     \
    uniform bool is_round, occupied;                                                                        \
    in vec3 position, normal;                                                                               \
    out vec4 colour;                                                                                        \
)

// The surface alone: ripples that drift with the flow, and the sky and the sun in them.
static const char WATER_FRAGMENT[] = VOLUME YOMP_GLSL(
    vec3 ripple(vec3 at, vec3 wave, float rate) {
        return normalize(wave) * (abs(fract(dot(at, wave) + rate * time) - 0.5) * 4.0 - 1.0);
    }

    void main() {
        vec3 at = (position - origin) * turn - flow * time, view = normalize(-position);
        vec3 level = normalize(faceforward(normal, position, normal));
        vec3 swell = ripple(at, vec3(0.19, 0.13, 0.11), 0.17) + ripple(at, vec3(-0.13, 0.17, 0.27), 0.23);
        at += 0.35 * swell.zyx;
        vec3 slope = swell + ripple(at, vec3(0.83, 0.41, -0.31), 0.37) + ripple(at, vec3(0.23, -0.71, 1.13), 0.43);
        // Far ripples are finer than a pixel, and would only glitter.
        vec3 facing = normalize(level + turn * slope * 0.06 / (1.0 + 0.002 * dot(position, position)));
        float grazing = 1.0 - clamp(dot(facing, view), 0.0, 1.0);
        float glint = pow(max(dot(facing, normalize(view + SUN)), 0.0), 300.0);
        float crest = smoothstep(1.3, 1.9, slope.x + slope.z) * (0.05 + 0.2 * min(length(flow), 1.0));
        vec3 light = mix(tint * tint, in_space ? SKYLIGHT : HAZE, 0.08 + 0.6 * pow(grazing, 4.0)) + glint * SUNLIGHT + crest;
        // The sides of a box are where it meets a wall, or more water.
        bool open = is_round || dot(normal, turn[1]) > 0.5;
        colour = vec4(through_fog(light, position).rgb, open ? 0.25 + 0.6 * grazing * grazing * grazing + glint + crest : 0.04);
    }
);

// Brighter at its edges and while it is occupied, with bands that move the way it pushes.
static const char ZONE_FRAGMENT[] = VOLUME YOMP_GLSL(
    void main() {
        vec3 at = (position - origin) * turn, room = half_size - abs(at);
        float to_edge = room.x + room.y + room.z - max(room.x, max(room.y, room.z));
        float rim = 1.0 - abs(dot(normalize(normal), normalize(position)));
        float edge = is_round ? rim * rim * rim : 1.0 - smoothstep(0.02, 0.07, to_edge);
        float band = flow == vec3(0.0) ? 0.0 : fract(dot(at - flow * time, normalize(flow)));
        colour = vec4(tint, (occupied ? 0.16 : 0.09) + 0.55 * edge + 0.3 * band * band * band);
    }
);

// One triangle that covers the screen, at the far plane.
static const char SKY_VERTEX[] = YOMP_GLSL(
    uniform mat4 to_screen;
    out vec3 ray;

    void main() {
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
        ray = inverse(mat3(to_screen[0].xyw, to_screen[1].xyw, to_screen[2].xyw)) * vec3(corner, 1.0);
        gl_Position = vec4(corner, 1.0, 1.0);
    }
);

static const char SKY_FRAGMENT[] = YOMP_GLSL(
    in vec3 ray;
    out vec4 colour;

    float chance(vec2 cell) {
        vec3 mixed = fract(cell.xyx * 0.1031);
        mixed += dot(mixed, mixed.yzx + 33.33);
        return fract((mixed.x + mixed.y) * mixed.z);
    }

    float noise(vec2 at) {
        vec2 cell = floor(at), share = smoothstep(0.0, 1.0, fract(at));
        return mix(mix(chance(cell), chance(cell + vec2(1.0, 0.0)), share.x),
                   mix(chance(cell + vec2(0.0, 1.0)), chance(cell + 1.0), share.x), share.y);
    }

    // A flat layer, which fades into the haze.
    float cloud(vec3 direction) {
        vec2 at = 1.7 * direction.xz / (max(direction.y, 0.0) + 0.14) + 40.0;
        float depth = 0.57 * noise(at) + 0.29 * noise(2.3 * at.yx) + 0.14 * noise(5.9 * at);
        return smoothstep(0.52, 0.8, depth) * smoothstep(0.01, 0.2, direction.y);
    }

    void main() {
        vec3 direction = normalize(ray);
        float low = 1.0 - max(direction.y, 0.0), from_sun = 1.0 - dot(direction, SUN);
        vec3 glow = SUNLIGHT * (1.0 - low) * 0.004 / (from_sun + 0.0008);
        vec3 light = mix(ZENITH, HAZE, low * low * low * low) + glow;
        if (CLOUDY)
            light = mix(light, vec3(0.95, 0.94, 0.93) + glow, 0.85 * cloud(direction));
        colour = vec4(sqrt(through_water(light, direction * SKY_DISTANCE)), 1.0);
    }
);

// At most one star in each cell of a grid round the camera.
static const char STARS_FRAGMENT[] = YOMP_GLSL(
    const mat3 SCRAMBLE = mat3(127.1, 311.7, 74.7, 269.5, 183.3, 246.1, 113.5, 271.9, 124.6);
    in vec3 ray;
    out vec4 colour;

    void main() {
        vec3 direction = normalize(ray), at = 70.0 * direction, cell = floor(at);
        vec3 chance = fract(sin(cell * SCRAMBLE) * 4375.85);
        float star = 1.0 - smoothstep(0.03, 0.16, distance(at, cell + 0.2 + 0.6 * chance));
        float low = 1.0 - abs(direction.y), from_sun = 1.0 - dot(direction, SUN);
        vec3 light = SPACE + 0.05 * ZENITH * low * low + SUNLIGHT * 0.001 / (from_sun + 0.0003) +
                     star * pow(fract(31.0 * chance.x), 3.0) * (0.7 + 0.3 * chance);
        colour = vec4(sqrt(through_water(light, direction * SKY_DISTANCE)), 1.0);
    }
);

// clang-format on

const yomp_shader_source yomp_scene_shaders[YOMP_SCENE_SHADER_COUNT] = {
    [YOMP_SHADER_DEPTH] = {"depth", "", MODEL_VERTEX, "void main() {}"},
    [YOMP_SHADER_LEVEL] = {"level", LIGHT, MODEL_VERTEX, LEVEL_FRAGMENT},
    [YOMP_SHADER_SHAPE] = {"shape", LIGHT, MODEL_VERTEX, SHAPE_FRAGMENT},
    [YOMP_SHADER_PUPPET_DEPTH] = {"puppet depth", "", PUPPET_VERTEX, PUPPET_DEPTH_FRAGMENT},
    [YOMP_SHADER_PUPPET] = {"puppet", LIGHT, PUPPET_VERTEX, PUPPET_FRAGMENT},
    [YOMP_SHADER_PHANTOM] = {"phantom", "", PUPPET_VERTEX, PHANTOM_FRAGMENT},
    [YOMP_SHADER_SKY] = {"sky", LIGHT, SKY_VERTEX, SKY_FRAGMENT},
    [YOMP_SHADER_STARS] = {"stars", LIGHT, SKY_VERTEX, STARS_FRAGMENT},
    [YOMP_SHADER_GLOW] = {"glow", "", MODEL_VERTEX, GLOW_FRAGMENT},
    [YOMP_SHADER_WATER] = {"water", LIGHT, MODEL_VERTEX, WATER_FRAGMENT},
    [YOMP_SHADER_ZONE] = {"zone", "", MODEL_VERTEX, ZONE_FRAGMENT},
};
