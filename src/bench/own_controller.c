#include "bench/controller.h"

#include "base/system.h"
#include "collide/mesh.h"

typedef struct own_crowd {
    yomp_world *world;
    yomp_id ids[];
} own_crowd;

static void *create(const yomp_crowd_def *def, yomp_error *error) {
    own_crowd *crowd = yomp_allocate(sizeof *crowd + (size_t)def->count * sizeof(yomp_id));
    if (!crowd) {
        yomp_out_of_memory(error);
        return NULL;
    }
    crowd->world = def->world;
    for (int i = 0; i < def->count; i++) {
        crowd->ids[i] = yomp_spawn(def->world, &def->member, error);
        if (!crowd->ids[i]) {
            yomp_free(crowd);
            return NULL;
        }
    }
    return crowd;
}

static void place(void *opaque, int index, yomp_point feet) {
    own_crowd *crowd = opaque;
    yomp_character_teleport(crowd->world, crowd->ids[index], feet, NULL);
}

static void steer(void *opaque, int index, double yaw) {
    own_crowd *crowd = opaque;
    yomp_character_set_input(crowd->world, crowd->ids[index], &(yomp_input){.move_y = 1, .yaw = (float)yaw},
                             NULL);
}

static void press(void *opaque, int index, const char *button) {
    own_crowd *crowd = opaque;
    yomp_character_press(crowd->world, crowd->ids[index], button, NULL);
}

static void step(void *opaque) {
    own_crowd *crowd = opaque;
    yomp_world_step(crowd->world, 1);
}

static yomp_reading read_one(void *opaque, int index) {
    own_crowd *crowd = opaque;
    yomp_character_state state = {0};
    yomp_character_read(crowd->world, crowd->ids[index], &state);
    return (yomp_reading){state.position, state.grounded};
}

static yomp_built_mesh build_mesh(const yomp_point *corners, size_t triangle_count) {
    double start = yomp_thread_seconds();
    yomp_soup soup = {0};
    yomp_mesh mesh = {0};
    bool built = yomp_soup_add_material(&soup, 1, NULL);
    for (const yomp_point *next = corners; built && next < corners + 3 * triangle_count; next += 3)
        built = yomp_soup_add(&soup, (yomp_soup_triangle){{next[0], next[1], next[2]}, 0}, NULL);
    built = built && yomp_mesh_build(&mesh, &soup, NULL);
    yomp_soup_free(&soup);
    size_t bytes = mesh.nodes.capacity * sizeof(yomp_node) +
                   (mesh.words.capacity + mesh.packets.capacity) * sizeof(uint32_t);
    yomp_built_mesh result = {yomp_thread_seconds() - start, built ? bytes : 0};
    yomp_mesh_free(&mesh);
    return result;
}

const yomp_controller yomp_own_controller = {"yomp", create, yomp_free, place,     steer,
                                             press,  step,   read_one,  build_mesh};
