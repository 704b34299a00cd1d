// Questions about the level.
#include "world/world.h"

#include <string.h>

void yomp_level_free(yomp_level *level) {
    yomp_mesh_free(&level->terrain.mesh);
    yomp_free(level->terrain.materials.items);
    yomp_free(level->terrain.surfaces.items);
    yomp_free(level->markers.items);
    yomp_free(level->routes.items);
    yomp_free(level->ladders.items);
    yomp_free(level->things.items);
    yomp_arena_free(&level->arena);
    *level = (yomp_level){0};
}

int yomp_find_surface(const yomp_terrain *terrain, const char *name, size_t count, yomp_guess *guess) {
    for (size_t i = 0; i < count; i++) {
        const char *known = terrain->surfaces.items[i].origin.name;
        if (strcmp(known, name) == 0)
            return (int)i;
        if (guess)
            yomp_guess_offer(guess, known);
    }
    return -1;
}

yomp_axes yomp_axes_under(yomp_vec3 gravity, yomp_axes axes) {
    yomp_vec3 up = vec3_unit(vec3_sub(vec3(0, 0, 0), gravity));
    return vec3_is_zero(up) || vec3_is_zero(vec3_sub(up, axes.up)) ? axes : yomp_turn_axes(axes, up);
}

static bool report(const yomp_world *world, bool found, const yomp_contact *contact, yomp_hit *hit) {
    if (found)
        *hit = (yomp_hit){
            contact->point, contact->normal, contact->distance,
            yomp_surface_at(&world->level->terrain, contact->triangle)->origin.name,
            yomp_piece_name(world->level, yomp_piece_of(&world->level->terrain.mesh, contact->triangle))};
    return found;
}

static yomp_scene scene_of(yomp_world *world, uint32_t mask) {
    return (yomp_scene){&world->level->terrain.mesh, &world->workers->nearby, mask};
}

static bool is_sound(yomp_capsule capsule) {
    return point_in_range(capsule.feet) && capsule.radius > 0 && capsule.height >= 2 * capsule.radius &&
           isfinite(capsule.height) && isfinite(vec3_length(capsule.up));
}

bool yomp_world_raycast(yomp_world *world, yomp_point from, yomp_point to, uint32_t mask, yomp_hit *hit) {
    yomp_contact contact;
    bool sound = isfinite(point_distance(from, to));
    return report(world, sound && yomp_cast_ray(&world->level->terrain.mesh, mask, from, to, &contact),
                  &contact, hit);
}

bool yomp_world_sweep(yomp_world *world, yomp_capsule capsule, yomp_point to, uint32_t mask, yomp_hit *hit) {
    yomp_contact contact;
    bool sound = is_sound(capsule) && point_in_range(to);
    return report(world, sound && yomp_sweep_capsule(scene_of(world, mask), capsule, to, &contact), &contact,
                  hit);
}

bool yomp_world_overlap(yomp_world *world, yomp_capsule capsule, uint32_t mask, yomp_hit *hit) {
    yomp_contact contact;
    return report(world, is_sound(capsule) && yomp_overlap_capsule(scene_of(world, mask), capsule, &contact),
                  &contact, hit);
}

bool yomp_world_marker(const yomp_world *world, const char *name, yomp_point *at, double *yaw) {
    for (size_t i = 0; i < world->level->markers.count; i++) {
        const yomp_marker *marker = &world->level->markers.items[i];
        if (strcmp(marker->name, name) == 0) {
            *at = marker->at;
            *yaw = marker->yaw;
            return true;
        }
    }
    return false;
}

static void visit_packets(const yomp_terrain *terrain, uint32_t first, uint32_t count,
                          yomp_triangle_visitor *visit, void *user) {
    for (uint32_t index = first; index < first + count; index++) {
        const yomp_packet *packet = yomp_packet_at(&terrain->mesh, index);
        for (uint32_t lane = 0; lane < packet->count; lane++) {
            yomp_triangle triangle = {
                .colour = terrain->materials.items[packet->materials[lane]].colour,
                .of_ladder = terrain->materials.items[packet->materials[lane]].of_ladder,
                .surface = yomp_surface_at(terrain, index * YOMP_PACKET_SIZE + lane)->origin.name};
            for (int corner = 0; corner < 3; corner++)
                triangle.corners[corner] = yomp_packet_corner(packet, lane, corner);
            visit(user, &triangle);
        }
    }
}

void yomp_world_triangles(const yomp_world *world, yomp_triangle_visitor *visit, void *user) {
    visit_packets(&world->level->terrain, 0, world->level->terrain.mesh.fixed_packets, visit, user);
}

void yomp_thing_triangles(const yomp_world *world, size_t index, yomp_triangle_visitor *visit, void *user) {
    const yomp_level *level = world->level;
    if (index < level->things.count)
        visit_packets(&level->terrain, level->things.items[index].first_packet,
                      level->things.items[index].packet_count, visit, user);
}

uint32_t yomp_world_level_revision(const yomp_world *world) {
    return world->level_revision;
}
