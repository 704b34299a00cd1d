#include "chores.h"

#include "../unit/support/brawl.h"
#include "../unit/support/essential.h"
#include "../unit/support/workshop.h"
#include "net/transports.h"
#include "world/snapshot.h"

enum { HZ = 60, HERO = 1 };

static struct scene {
    yomp_world *world, *other;
    yomp_text snapshot;
    yomp_replay *replay;
    yomp_server *server;
    yomp_client *client;
    yomp_hub *hub;
    yomp_transport server_end;
    uint64_t result;
} scene;

static const yomp_spawn_def BRAWLER = {"brawler", "blaster", .collide = true, .pose = true};

void clear_away(void) {
    yomp_client_destroy(scene.client);
    yomp_server_destroy(scene.server);
    yomp_close_transport(&scene.server_end);
    yomp_replay_close(scene.replay);
    yomp_world_destroy(scene.world);
    yomp_world_destroy(scene.other);
    yomp_text_free(&scene.snapshot);
    workshop_edit(false);
    scene = (struct scene){0};
}

static const char *recording_path(void) {
    static file_path path;
    path = path_within(scratch_folder(), "starved.yomprec");
    return path.text;
}

static void play(yomp_world *world, int ticks) {
    static const char *const buttons[] = {"fire", "throw", "jump"};
    for (int tick = 0; tick < ticks; tick++) {
        yomp_character_set_input(world, HERO, &(yomp_input){.move_y = 1, .yaw = (float)-tick}, NULL);
        yomp_character_press(world, HERO, buttons[tick / 10 % YOMP_COUNT(buttons)], NULL);
        yomp_world_step(world, 1);
    }
}

/// The level, the rules and the state, now and after some play.
static uint64_t outcome_of(yomp_world *world) {
    uint64_t hash = yomp_mix(world->level->hash) ^ yomp_world_hash(world);
    for (uint32_t place = 0; place < world->count; place++)
        hash = yomp_mix(hash) ^ yomp_kit_at(world, place)->hash;
    play(world, 3);
    look_at_everything(world);
    return yomp_mix(hash) ^ yomp_world_hash(world);
}

static uint64_t world_outcome(void) {
    return outcome_of(scene.world);
}

// ---- Worlds

static void nothing(void) {
}

static bool create(yomp_error *error) {
    yomp_world_def def = workshop_def();
    return (scene.world = yomp_world_create(&def, error));
}

/// The pool's threads allocate nothing until the world steps.
static bool create_from_solids(yomp_error *error) {
    const float corners[] = {-9, 0, -9, 0, 0, 9, 9, 0, -9};
    yomp_world_def def = yomp_default_world_def();
    def.map = "flat";
    def.threads = 2;
    def.solids = &(yomp_solid_def){corners,        3,         3 * sizeof(float), (uint32_t[]){0, 1, 2}, 1,
                                   .name = "raft", .layer = 1};
    def.solid_count = 1;
    return (scene.world = yomp_world_create(&def, error));
}

/// No map file, so that it costs next to nothing.
static void empty_world(void) {
    yomp_world_def def = workshop_def();
    def.map = NULL;
    scene.world = create_world(def);
}

static void peopled_world(void) {
    empty_world();
    spawn(scene.world, BRAWLER);
}

static void peopled_workshop(void) {
    scene.world = create_world(workshop_def());
    spawn(scene.world, BRAWLER);
}

static bool spawn_brawler(yomp_error *error) {
    return yomp_spawn(scene.world, &BRAWLER, error);
}

static bool spawn_rigged(yomp_error *error) {
    return yomp_spawn(scene.world, &(yomp_spawn_def){"dummy", "club", .pose = true}, error);
}

static bool equip(yomp_error *error) {
    return yomp_character_equip(scene.world, HERO, "club", error);
}

static void doubly_armed(void) {
    peopled_world();
    yomp_character_equip(scene.world, HERO, "club", NULL);
}

static bool drop(yomp_error *error) {
    return yomp_character_drop(scene.world, HERO, "club", error);
}

static void edited_workshop(void) {
    peopled_workshop();
    workshop_edit(true);
}

/// With no memory to compare the files in, it may leave the change for the next call.
static bool reload(yomp_error *error) {
    return yomp_world_reload(scene.world, error) != YOMP_RELOAD_FAILED;
}

static uint64_t reloaded_outcome(void) {
    yomp_world_reload(scene.world, NULL);
    return world_outcome();
}

static bool play_and_look(yomp_error *error) {
    (void)error;
    play(scene.world, 40);
    look_at_everything(scene.world);
    return true;
}

static bool use_camera(yomp_error *error) {
    (void)error;
    yomp_camera camera;
    yomp_camera_start(&camera, scene.world, HERO);
    for (camera.view = YOMP_ORBIT_VIEW; camera.view < YOMP_FREE_VIEW; camera.view++)
        yomp_camera_follow(&camera, scene.world, 0.5, 0.01);
    yomp_camera_fly(&camera, scene.world, (yomp_vec3){1, -1, 0}, 1);
    return true;
}

static bool explain(yomp_error *error) {
    char text[512] = "";
    bool told = yomp_character_why(scene.world, HERO, "dodge", text, sizeof text, error);
    scene.result = yomp_hash(0, text, strlen(text));
    return told;
}

static uint64_t result(void) {
    return scene.result;
}

// ---- Snapshots

static void snapshot_of_another(void) {
    peopled_world();
    yomp_character_equip(scene.world, HERO, "club", NULL);
    yomp_character_drop(scene.world, HERO, "club", NULL);
    play(scene.world, 30);
    yomp_keep_snapshot(scene.world, &scene.snapshot);
    scene.other = scene.world;
    empty_world();
}

static bool restore(yomp_error *error) {
    return yomp_world_restore(scene.world, scene.snapshot.bytes, scene.snapshot.size, error);
}

static bool count_difference(void *user, const yomp_difference *difference) {
    (void)user;
    scene.result = yomp_hash(scene.result, difference->field, strlen(difference->field));
    return true;
}

static void moved_on(void) {
    peopled_world();
    yomp_keep_snapshot(scene.world, &scene.snapshot);
    play(scene.world, 1);
}

static bool compare(yomp_error *error) {
    scene.result = 0;
    return yomp_world_differences(scene.world, scene.snapshot.bytes, scene.snapshot.size, count_difference,
                                  NULL, error);
}

static uint64_t comparison(void) {
    return scene.result ^ world_outcome();
}

// ---- Recordings

static bool record_to(const char *stream, yomp_error *error) {
    if (!yomp_world_record(scene.world, stream, error))
        return false;
    for (int tick = 0; tick < 3; tick++) {
        yomp_character_push(scene.world, HERO, (yomp_vec3){1, 0, 0}, NULL);
        yomp_world_step(scene.world, 1);
    }
    return stream ? yomp_world_stop_recording(scene.world, error)
                  : yomp_world_save_recording(scene.world, recording_path(), error);
}

static bool record(yomp_error *error) {
    return record_to(NULL, error);
}

static bool stream(yomp_error *error) {
    return record_to(recording_path(), error);
}

static bool verify(yomp_error *error) {
    yomp_replay_def def = yomp_default_replay_def(recording_path());
    def.dir = FIXTURES;
    def.host = workshop_def().host;
    yomp_replay_close(scene.replay);
    yomp_verdict verdict;
    bool played =
        (scene.replay = yomp_replay_open(&def, error)) && yomp_replay_verify(scene.replay, &verdict, error);
    yomp_replay_state state = played ? yomp_replay_read(scene.replay) : (yomp_replay_state){0};
    scene.result = !played || verdict.differs || yomp_replay_changed_model(scene.replay, 0)
                       ? 0
                       : state.last_tick - state.first_tick;
    return played;
}

static uint64_t ticks_verified(void) {
    return verify(NULL) ? scene.result : 0;
}

static void recorded(void) {
    static bool saved;
    if (saved)
        return;
    peopled_workshop();
    saved = record(NULL);
}

// ---- Servers and clients

static bool serve(yomp_error *error) {
    yomp_server_def def = yomp_default_server_def();
    def.transport = scene.server_end;
    def.transport.close = NULL;
    def.any_weapon = false;
    return (scene.server = yomp_server_create(scene.world, &def, error));
}

static bool join(yomp_error *error) {
    yomp_client_def def = yomp_default_client_def();
    def.character = BRAWLER.character;
    def.weapon = BRAWLER.weapon;
    return yomp_join_hub(scene.hub, &def.transport, error) &&
           (scene.client = yomp_client_create(scene.other, &def, error));
}

static void two_worlds(void) {
    empty_world();
    scene.other = scene.world;
    peopled_world();
    scene.hub = yomp_open_hub(&scene.server_end, NULL);
}

static bool connect_both(yomp_error *error) {
    return (scene.server || serve(error)) && join(error);
}

static bool play_together(yomp_error *error) {
    (void)error;
    for (int tick = 0; tick < 30; tick++) {
        yomp_id hero = yomp_client_read(scene.client).hero;
        yomp_character_press(scene.other, hero, "fire", NULL);
        yomp_character_press(scene.world, HERO, "throw", NULL);
        if (tick == 15) {
            yomp_server_set_var(scene.server, "score", "12", 2, NULL);
            yomp_server_emit(scene.server, &(yomp_event){"goal", .data = "data", .data_size = 4}, 0, NULL);
            yomp_character_push(scene.world, hero, (yomp_vec3){1, 0, 0}, NULL);
        }
        yomp_client_advance(scene.client, 1.0 / HZ);
        yomp_server_step(scene.server);
        for (yomp_notice notice; yomp_server_next_notice(scene.server, &notice);)
            if (notice.joined)
                yomp_server_assign(scene.server, notice.player, yomp_spawn(scene.world, &notice.wish, NULL),
                                   NULL);
    }
    look_at_everything(scene.other);
    return true;
}

static uint64_t phase(void) {
    play_together(NULL);
    return yomp_client_read(scene.client).phase;
}

static void connected(void) {
    yomp_error error;
    scene.other = create_world(workshop_def());
    // It has the rules already, so that the network's own allocations are the ones to fail.
    yomp_despawn(scene.other, spawn(scene.other, BRAWLER));
    peopled_workshop();
    scene.hub = yomp_open_hub(&scene.server_end, NULL);
    require(connect_both(&error), &error);
}

const chore chores[] = {{"creating a world", nothing, create, world_outcome},
                        {"creating a world of solids", nothing, create_from_solids, world_outcome},
                        {"spawning", empty_world, spawn_brawler, world_outcome},
                        {"spawning with a rig", empty_world, spawn_rigged, world_outcome},
                        {"equipping", peopled_world, equip, world_outcome},
                        {"dropping", doubly_armed, drop, world_outcome},
                        {"reloading", edited_workshop, reload, reloaded_outcome},
                        {"playing", peopled_workshop, play_and_look, NULL},
                        {"a camera", peopled_workshop, use_camera, world_outcome},
                        {"explaining", peopled_world, explain, result},
                        {"restoring", snapshot_of_another, restore, world_outcome},
                        {"comparing", moved_on, compare, comparison},
                        {"recording", peopled_world, record, ticks_verified},
                        {"streaming", peopled_world, stream, ticks_verified},
                        {"replaying", recorded, verify, result},
                        {"creating a server and a client", two_worlds, connect_both, phase},
                        {"a match", connected, play_together, NULL},
                        {0}};
