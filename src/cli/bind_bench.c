#include "cli/bind_bench.h"

#include "bench/copies.h"
#include "bench/crowd.h"
#include "bench/poses.h"
#include "cli/bind_process.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TICKS = 1000000, MOST_ROUNDS = 1000000 };
#define SAMPLING_INTERVAL 1e-4

/// Neither a signal handler nor the watch on a race has an argument to find these by.
static const yomp_world *volatile watched;
static volatile unsigned samples[YOMP_STAGES];
static _Atomic unsigned allocations;

static void take_sample(void) {
    samples[watched->workers[0].stage]++;
}

/// Its blocks are malloc's, so it can come and go while a world exists.
static void *allocate_and_count(void *user, size_t size, size_t alignment) {
    (void)user;
    allocations++;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

static void watch(bool on) {
    yomp_set_allocator(on ? &(yomp_allocator){allocate_and_count, release, NULL} : NULL);
    yomp_interrupt_every(on ? SAMPLING_INTERVAL : 0, take_sample);
}

static void set_findings(lua_State *lua) {
    yomp_set_number(lua, "allocations", allocations);
    lua_newtable(lua);
    for (int stage = YOMP_BETWEEN_TICKS + 1; stage < YOMP_STAGES; stage++) {
        lua_newtable(lua);
        yomp_set_string(lua, "name", yomp_stage_names[stage]);
        yomp_set_number(lua, "samples", samples[stage]);
        yomp_append(lua);
    }
    lua_setfield(lua, -2, "stages");
}

static int count_option(lua_State *lua, const char *key, int least, int most) {
    int count = yomp_whole_option(lua, 2, key, least);
    luaL_argcheck(lua, count >= least && count <= most, 2, key);
    return count;
}

static const yomp_controller *controller_of(lua_State *lua, bool peer) {
    if (peer && !yomp_bench_peer)
        luaL_error(lua, "this build has no peer");
    return peer ? yomp_bench_peer : &yomp_own_controller;
}

static yomp_race_def race_def(lua_State *lua) {
    static const char *const conducts[] = {"run", "idle", "fight", NULL};
    yomp_race_def def = {.crowd = {yomp_check_world(lua, 1), .member = yomp_default_spawn_def()}};
    luaL_checktype(lua, 2, LUA_TTABLE);
    yomp_spawn_def *member = &def.crowd.member;
    member->character = yomp_string_option(lua, 2, "character", member->character);
    member->weapon = yomp_string_option(lua, 2, "weapon", member->weapon);
    member->collide = yomp_flag_option(lua, 2, "collide", false);
    member->pose = yomp_flag_option(lua, 2, "pose", false);
    def.crowd.count = count_option(lua, "count", 1, YOMP_MAX_CHARACTERS);
    def.ticks = count_option(lua, "ticks", 1, MOST_TICKS);
    def.lead_in = count_option(lua, "lead_in", 0, MOST_TICKS);
    def.controller = controller_of(lua, yomp_flag_option(lua, 2, "peer", false));
    def.by_wall_clock = yomp_flag_option(lua, 2, "wall", false);
    def.watch = yomp_flag_option(lua, 2, "watch", false) ? watch : NULL;
    lua_getfield(lua, 2, "conduct");
    def.conduct = (yomp_conduct)luaL_checkoption(lua, -1, conducts[0], conducts);
    def.seconds = lua_newuserdata(lua, (size_t)def.ticks * sizeof *def.seconds);
    return def;
}

static int time_crowd(lua_State *lua) {
    yomp_race_def def = race_def(lua);
    yomp_course_map course;
    yomp_race_outcome outcome;
    yomp_error error;
    watched = def.crowd.world;
    allocations = 0;
    for (int stage = 0; stage < YOMP_STAGES; stage++)
        samples[stage] = 0;
    bool ran = yomp_survey_course(&course, def.crowd.world, &error);
    def.course = &course;
    def.crowd.corners = course.corners.items;
    def.crowd.triangle_count = course.walkable.count;
    ran = ran && yomp_run_race(&def, &outcome, &error);
    yomp_course_free(&course);
    if (!ran)
        return yomp_raise_error(lua, &error);
    lua_newtable(lua);
    yomp_set_number(lua, "distance", outcome.distance);
    yomp_set_number(lua, "grounded", outcome.grounded);
    yomp_set_number(lua, "shots", outcome.shots);
    yomp_set_number(lua, "hits", outcome.hits);
    yomp_set_number(lua, "reloads", outcome.reloads);
    if (def.watch)
        set_findings(lua);
    lua_createtable(lua, def.ticks, 0);
    for (int tick = 0; tick < def.ticks; tick++) {
        lua_pushnumber(lua, def.seconds[tick]);
        lua_rawseti(lua, -2, tick + 1);
    }
    lua_setfield(lua, -2, "ticks");
    return 1;
}

static int time_mesh(lua_State *lua) {
    const yomp_controller *controller = controller_of(lua, lua_toboolean(lua, 2));
    yomp_course_map course;
    yomp_error error = {"out of memory"};
    yomp_built_mesh built = {0};
    if (yomp_survey_course(&course, yomp_check_world(lua, 1), &error))
        built = controller->build_mesh(course.corners.items, course.walkable.count);
    yomp_course_free(&course);
    yomp_succeed(lua, built.bytes, &error);
    lua_newtable(lua);
    yomp_set_number(lua, "seconds", built.seconds);
    yomp_set_number(lua, "bytes", (double)built.bytes);
    return 1;
}

static int rounds_at(lua_State *lua, int index) {
    return (int)max_double(yomp_check_count(lua, index, "rounds", MOST_ROUNDS), 1);
}

static int time_poses(lua_State *lua) {
    yomp_pose_outcome outcome;
    yomp_error error;
    int rounds = rounds_at(lua, 2);
    bool timed = lua_isnumber(lua, 1)
                     ? yomp_time_blends((int)yomp_check_count(lua, 1, "count", YOMP_MAX_CHARACTERS), rounds,
                                        &outcome, &error)
                     : yomp_time_poses(yomp_check_world(lua, 1), rounds, &outcome, &error);
    yomp_succeed(lua, timed, &error);
    lua_newtable(lua);
    yomp_set_number(lua, "seconds", outcome.seconds);
    yomp_set_number(lua, "joints", outcome.joints);
    yomp_set_number(lua, "error", outcome.error);
    return 1;
}

static int time_copies(lua_State *lua) {
    yomp_copy_outcome outcome;
    yomp_error error;
    yomp_succeed(lua, yomp_time_copies(yomp_check_world(lua, 1), rounds_at(lua, 2), &outcome, &error),
                 &error);
    lua_newtable(lua);
    yomp_set_number(lua, "bytes", (double)outcome.bytes);
    yomp_set_number(lua, "copy", outcome.copy);
    yomp_set_number(lua, "save", outcome.save);
    yomp_set_number(lua, "load", outcome.load);
    yomp_set_number(lua, "snapshot", outcome.snapshot);
    yomp_set_number(lua, "restore", outcome.restore);
    yomp_set_number(lua, "hash", outcome.hash);
    return 1;
}

static int run_extra(lua_State *lua) {
    yomp_extra_benches[lua_tointeger(lua, lua_upvalueindex(1))].run(rounds_at(lua, 1));
    return 0;
}

int yomp_open_stopwatch(lua_State *lua) {
    static const luaL_Reg functions[] = {{"crowd", time_crowd},
                                         {"mesh", time_mesh},
                                         {"poses", time_poses},
                                         {"copies", time_copies},
                                         {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    yomp_set_string(lua, "peer", yomp_bench_peer ? yomp_bench_peer->name : NULL);
    lua_newtable(lua);
    for (int i = 0; yomp_extra_benches[i].name; i++) {
        lua_newtable(lua);
        yomp_set_string(lua, "name", yomp_extra_benches[i].name);
        lua_pushinteger(lua, i);
        lua_pushcclosure(lua, run_extra, 1);
        lua_setfield(lua, -2, "run");
        yomp_append(lua);
    }
    lua_setfield(lua, -2, "extras");
    return 1;
}
