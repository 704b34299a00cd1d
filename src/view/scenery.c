#include "view/scenery.h"

#include "view/scene_shaders.h"

#include <stdlib.h>

static const yomp_vec3 PLAIN_WATER = {0.1f, 0.45f, 0.6f};
/// Metres that a volume is drawn larger all round, so that it does not flicker in a face that it shares.
static const float VOLUME_MARGIN = 0.004f;
/// The bands in a zone that pushes move at this share of its speed, up to these metres a second.
static const float BAND_SHARE = 0.25f, FASTEST_BANDS = 3;
/// Seconds after which ripples start again, while a float still tells one frame from the next.
static const double RIPPLE_PERIOD = 3600;

static bool add_volume(yomp_drawable *shapes, const yomp_thing *volume) {
    yomp_axes axes = axes_of_world();
    if (volume->shape == YOMP_SPHERE_SHAPE)
        return yomp_drawable_add_part(shapes, &(yomp_rounded_box){.rounding = volume->radius}, &axes,
                                      YOMP_FINEST, 1);
    yomp_vec3 half = vec3_add(volume->half, vec3(VOLUME_MARGIN, VOLUME_MARGIN, VOLUME_MARGIN));
    const yomp_vec3 normals[] = {axes.right, axes.up, axes.back};
    const float sizes[] = {half.x, half.y, half.z};
    for (int face = 0; face < 6; face++) {
        int out = face / 2, along = (out + 1) % 3, across = (out + 2) % 3;
        yomp_vec3 normal = vec3_scale(normals[out], face % 2 ? -1 : 1);
        yomp_vertex corners[4];
        for (int i = 0; i < 4; i++) {
            yomp_vec3 at = vec3_add_scaled(vec3_scale(normal, sizes[out]), normals[along],
                                           i % 2 ? sizes[along] : -sizes[along]);
            corners[i] = (yomp_vertex){
                .position = vec3_add_scaled(at, normals[across], i / 2 ? sizes[across] : -sizes[across]),
                .normal = normal};
        }
        if (!yomp_drawable_add_quad(shapes, corners[0], corners[1], corners[3], corners[2]))
            return false;
    }
    return true;
}

static bool is_drawn_as_a_volume(const yomp_thing *thing) {
    return thing->kind == YOMP_WATER || (thing->kind == YOMP_ZONE && !vec3_is_zero(thing->colour));
}

bool yomp_scenery_build(yomp_scenery *scenery, const yomp_world *world) {
    const yomp_level *level = yomp_level_looks(world);
    yomp_drawable *shapes = &scenery->shapes;
    scenery->things.count = shapes->vertices.count = 0;
    scenery->has_solids = level->kinds & (1u << YOMP_SOLID | 1u << YOMP_PROP);
    for (size_t i = 0; i < level->things.count; i++) {
        const yomp_thing *thing = &level->things.items[i];
        yomp_shown_thing shown = {thing, .first = shapes->vertices.count};
        if (!(is_drawn_as_a_volume(thing) ? add_volume(shapes, thing)
                                          : yomp_drawable_add_thing(shapes, world, i)))
            return false;
        shown.count = shapes->vertices.count - shown.first;
        for (size_t vertex = shown.first; vertex < shapes->vertices.count; vertex++)
            shown.reach = max_float(shown.reach, vec3_length(shapes->vertices.items[vertex].position));
        if (!YOMP_PUSH(scenery->things, shown))
            return false;
    }
    return true;
}

void yomp_scenery_free(yomp_scenery *scenery) {
    free(scenery->things.items);
    yomp_drawable_free(&scenery->shapes);
    *scenery = (yomp_scenery){0};
}

void yomp_scenery_follow(yomp_scenery *scenery, const yomp_world *world, double blend) {
    for (size_t i = 0; i < scenery->things.count; i++) {
        yomp_shown_thing *shown = &scenery->things.items[i];
        yomp_thing_info info;
        yomp_world_thing(world, i, &info);
        yomp_axes axes =
            yomp_axes_between((yomp_axes){info.previous.right, info.previous.up, info.previous.back},
                              (yomp_axes){info.at.right, info.at.up, info.at.back}, (float)blend);
        shown->at = (yomp_stead){
            point_add(point_lerp(info.previous.position, info.at.position, blend), info.smoothing),
            axes.right, axes.up, axes.back};
        shown->colour =
            shown->thing->kind == YOMP_WATER && vec3_is_zero(info.colour) ? PLAIN_WATER : info.colour;
        shown->on = info.on;
        shown->painted = info.painted;
        shown->occupied = info.occupants > 0;
    }
}

static bool may_show(const yomp_shown_thing *shown, const yomp_projection *projection, yomp_point eye) {
    return shown->on && shown->count &&
           yomp_may_show(projection, point_sub(shown->at.position, eye), shown->reach);
}

static void draw_thing(const yomp_scenery *scenery, const yomp_shown_thing *shown, GLuint program,
                       yomp_point eye) {
    yomp_drawable_place(&scenery->shapes, program, &shown->at, eye, shown->painted ? &shown->colour : NULL);
    glDrawArrays(GL_TRIANGLES, (GLint)shown->first, (GLsizei)shown->count);
}

void yomp_scenery_draw_solids(const yomp_scenery *scenery, GLuint program, const yomp_projection *projection,
                              yomp_point eye) {
    for (size_t i = 0; i < scenery->things.count; i++) {
        const yomp_shown_thing *shown = &scenery->things.items[i];
        if (shown->thing->kind <= YOMP_PROP && may_show(shown, projection, eye))
            draw_thing(scenery, shown, program, eye);
    }
}

void yomp_scenery_draw_volumes(const yomp_scenery *scenery, yomp_thing_kind kind, GLuint program,
                               const yomp_projection *projection, yomp_point eye, double time) {
    glUniform1f(glGetUniformLocation(program, "time"), (float)fmod(time, RIPPLE_PERIOD));
    for (size_t i = 0; i < scenery->things.count; i++) {
        const yomp_shown_thing *shown = &scenery->things.items[i];
        const yomp_thing *volume = shown->thing;
        if (volume->kind != kind || !may_show(shown, projection, eye))
            continue;
        yomp_vec3 bands = vec3_limit(vec3_scale(volume->axis, volume->speed * BAND_SHARE), FASTEST_BANDS);
        yomp_shader_set_vector(program, "flow", kind == YOMP_WATER ? volume->flow : bands);
        yomp_shader_set_vector(program, "half_size", volume->half);
        yomp_shader_set_vector(program, "tint", shown->colour);
        yomp_shader_set_whole(program, "is_round", volume->shape == YOMP_SPHERE_SHAPE);
        yomp_shader_set_whole(program, "occupied", shown->occupied);
        draw_thing(scenery, shown, program, eye);
    }
}

static yomp_vec3 seen_by(const yomp_shown_thing *shown, yomp_point eye) {
    return axes_to_local(&(yomp_axes){shown->at.right, shown->at.up, shown->at.back},
                         point_sub(eye, shown->at.position));
}

static float distance_to(const yomp_shown_thing *water, yomp_point eye) {
    yomp_vec3 at = seen_by(water, eye), half = water->thing->half;
    return vec3_length(vec3(max_float(fabsf(at.x) - half.x, 0), max_float(fabsf(at.y) - half.y, 0),
                            max_float(fabsf(at.z) - half.z, 0)));
}

/// Returns how many it found.
static int find_nearest_waters(const yomp_scenery *scenery, yomp_point eye,
                               const yomp_shown_thing **nearest) {
    int count = 0;
    for (size_t i = 0; i < scenery->things.count; i++) {
        const yomp_shown_thing *shown = &scenery->things.items[i];
        if (shown->thing->kind != YOMP_WATER || !shown->on ||
            !(shown->thing->half.x * shown->thing->half.y * shown->thing->half.z > 0))
            continue;
        int place = count;
        for (; place > 0 && distance_to(nearest[place - 1], eye) > distance_to(shown, eye); place--)
            if (place < YOMP_TINTING_WATERS)
                nearest[place] = nearest[place - 1];
        if (place < YOMP_TINTING_WATERS)
            nearest[place] = shown;
        count += count < YOMP_TINTING_WATERS;
    }
    return count;
}

void yomp_scenery_set_waters(const yomp_scenery *scenery, GLuint program, yomp_point eye, float within) {
    const yomp_shown_thing *nearest[YOMP_TINTING_WATERS];
    int count = find_nearest_waters(scenery, eye, nearest);
    while (count > 0 && distance_to(nearest[count - 1], eye) > within)
        count--;
    yomp_projection to_water[YOMP_TINTING_WATERS];
    float tints[YOMP_TINTING_WATERS][4];
    for (int i = 0; i < count; i++) {
        const yomp_shown_thing *water = nearest[i];
        yomp_vec3 at = seen_by(water, eye), half = water->thing->half, colour = water->colour;
        to_water[i] = (yomp_projection){{{vec3_scale(water->at.right, 1 / half.x), at.x / half.x},
                                         {vec3_scale(water->at.up, 1 / half.y), at.y / half.y},
                                         {vec3_scale(water->at.back, 1 / half.z), at.z / half.z},
                                         {.offset = 1}}};
        memcpy(tints[i], (float[]){colour.x, colour.y, colour.z, water->thing->shape == YOMP_SPHERE_SHAPE},
               sizeof tints[i]);
    }
    yomp_shader_set_whole(program, "water_count", count);
    if (count == 0)
        return;
    yomp_shader_set_matrices(program, "to_water", count, to_water);
    glUniform4fv(glGetUniformLocation(program, "water_tints"), count, &tints[0][0]);
}
