// A host with a lift of its own. A character rides it up, jogs off, and lands on the map's floor.
//
//     cc host.c $(pkg-config --cflags --libs yomp) -o host && ./host
//
// It is C and C++ alike.
#include <yomp.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float LIFT_VERTICES[][3] = {{-2, 0, -2}, {2, 0, -2}, {2, 0, 2}, {-2, 0, 2}};
static const uint32_t LIFT_INDICES[] = {0, 1, 2, 0, 2, 3};

static void require(bool done, const yomp_error *error) {
    if (!done) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

static void write_log(void *file, yomp_log_level level, const char *message) {
    if (level > YOMP_LOG_INFO)
        fprintf((FILE *)file, "yomp: %s\n", message);
}

static yomp_world *make_world(void) {
    yomp_solid_def lift = yomp_default_solid_def();
    lift.name = "lift";
    lift.vertices = LIFT_VERTICES;
    lift.vertex_count = 4;
    lift.indices = LIFT_INDICES;
    lift.triangle_count = 2;
    lift.at.y = 1;

    yomp_world_def def = yomp_default_world_def(); // the map "flat", at 60 Hz
    def.solids = &lift;
    def.solid_count = 1;
    def.host.log = write_log;
    def.host.user = stderr;

    yomp_error error;
    yomp_world *world = yomp_world_create(&def, &error);
    require(world, &error);
    return world;
}

/// A renderer would skin the model with these matrices.
static void print_pose(const yomp_world *world, yomp_id hero) {
    static yomp_matrix joints[YOMP_MAX_JOINTS];
    yomp_pose pose;
    pose.joints = joints;
    pose.capacity = YOMP_MAX_JOINTS;
    yomp_error error;
    require(yomp_character_pose(world, hero, &pose, &error), &error);
    for (int i = 0; i < pose.joint_count; i++)
        if (strcmp(yomp_character_joint_name(world, hero, i), "head") == 0)
            printf("its head is %.2f m above its feet\n", joints[i].columns[3][1]);
}

static void print_state(const yomp_world *world, yomp_id hero) {
    yomp_character_state state;
    yomp_character_read(world, hero, &state);
    printf("%.0f s: %s, %.1f m up, at %.1f m/s\n", yomp_world_time(world), state.state, state.position.y,
           state.speed);
}

int main(void) {
    yomp_error error;
    yomp_world *world = make_world();
    yomp_spawn_def spawn = yomp_default_spawn_def();
    spawn.at.y = 1;
    yomp_id hero = yomp_spawn(world, &spawn, &error);
    require(hero, &error);

    // The lift rises 2 m in a second. The host says where it is to be at the end of each tick.
    yomp_command move;
    memset(&move, 0, sizeof move);
    move.verb = YOMP_MOVE_TO;
    for (int tick = 1; tick <= 120; tick++) {
        move.at.y = tick < 60 ? 1 + tick / 30.0 : 3;
        require(yomp_thing_command(world, "lift", &move, &error), &error);
        yomp_world_step(world, 1);
    }
    print_state(world, hero);
    print_pose(world, hero);

    yomp_input input;
    yomp_character_get_input(world, hero, &input);
    input.move_y = 1;
    require(yomp_character_set_input(world, hero, &input, &error), &error);

    // Frames come at any rate, and the clock turns them into ticks.
    for (int frame = 0; frame < 2 * 144; frame++) {
        yomp_world_advance(world, 1 / 144.0);
        for (yomp_event event; yomp_world_next_event(world, &event);)
            if (strcmp(event.name, "land") == 0 && event.value > 1)
                printf("landed at %.0f m/s\n", event.value);
    }
    print_state(world, hero);
    yomp_world_destroy(world);
    return EXIT_SUCCESS;
}
