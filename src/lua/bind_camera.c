// A camera, for scripts.
#include "camera/camera.h"
#include "lua/binding.h"

#include <string.h>

#define CAMERA_TYPE "yomp.Camera"

/// Its environment is a table that keeps the world alive.
typedef struct handle {
    yomp_world *const *world;
    yomp_camera camera;
    uint64_t followed_at; ///< The tick.
} handle;

static handle *check_handle(lua_State *lua) {
    handle *held = luaL_checkudata(lua, 1, CAMERA_TYPE);
    const yomp_world *world = yomp_check_open(lua, held->world);
    yomp_error error;
    yomp_succeed(lua, yomp_place_of(world, held->camera.character, &error) >= 0, &error);
    return held;
}

static double check_seconds(lua_State *lua, int index, double otherwise) {
    double seconds = lua_isnoneornil(lua, index) ? otherwise : yomp_check_finite(lua, index, "seconds");
    luaL_argcheck(lua, seconds >= 0, index, "seconds must not be negative");
    return seconds;
}

/// Looks through the queue, and leaves it for the script.
static void overhear(handle *held) {
    const yomp_world *world = *held->world;
    uint64_t oldest =
        world->events_queued > YOMP_EVENT_CAPACITY ? world->events_queued - YOMP_EVENT_CAPACITY : 0;
    for (uint64_t i = world->events_queued; i > oldest; i--) {
        const yomp_event *event = &world->events[(i - 1) % YOMP_EVENT_CAPACITY];
        if (event->tick <= held->followed_at || event->tick > world->totals.tick)
            break;
        yomp_camera_hear(&held->camera, event);
    }
}

static int follow(lua_State *lua) {
    handle *held = check_handle(lua);
    yomp_world *world = *held->world;
    double ticks = max_double((double)world->totals.tick - (double)held->followed_at, 0);
    double seconds = check_seconds(lua, 2, ticks / world->clock.hz);
    double blend = lua_isnoneornil(lua, 3) ? 1 : yomp_check_finite(lua, 3, "the blend");
    luaL_argcheck(lua, blend >= 0 && blend <= 1, 3, "the blend must be from 0 to 1");
    overhear(held);
    held->followed_at = world->totals.tick;
    yomp_camera_follow(&held->camera, world, blend, seconds);
    return 0;
}

static int turn(lua_State *lua) {
    yomp_camera_turn(&check_handle(lua)->camera, yomp_check_float(lua, 2, "left"),
                     lua_isnoneornil(lua, 3) ? 0 : yomp_check_float(lua, 3, "up"));
    return 0;
}

static int recentre(lua_State *lua) {
    yomp_camera_recentre(&check_handle(lua)->camera);
    return 0;
}

static int cut(lua_State *lua) {
    handle *held = check_handle(lua);
    held->followed_at = yomp_world_tick(*held->world);
    yomp_camera_cut(&held->camera);
    yomp_camera_follow(&held->camera, *held->world, 1, 0);
    return 0;
}

static int fly(lua_State *lua) {
    handle *held = check_handle(lua);
    if (held->camera.view != YOMP_FREE_VIEW)
        return luaL_error(lua, "only the free view flies: set camera.view = \"free\"");
    yomp_camera_fly(&held->camera, *held->world, yomp_check_vector(lua, 2, "the way"),
                    check_seconds(lua, 3, 1));
    return 0;
}

static int direct(lua_State *lua) {
    const handle *held = check_handle(lua);
    yomp_input input;
    yomp_error error;
    yomp_character_get_input(*held->world, held->camera.character, &input);
    yomp_camera_direct(&held->camera, &input);
    return yomp_succeed(lua, yomp_character_set_input(*held->world, held->camera.character, &input, &error),
                        &error);
}

static int near_plane(lua_State *lua) {
    const handle *held = check_handle(lua);
    double aspect = yomp_check_finite(lua, 2, "the aspect");
    luaL_argcheck(lua, aspect > 0, 2, "the aspect must be above 0");
    lua_pushnumber(lua, yomp_camera_near_plane(&held->camera, (float)aspect));
    return 1;
}

#define FIELDS(FIELD)                                                                                        \
    FIELD(position, yomp_push_point(lua, camera->position))                                                  \
    FIELD(right, yomp_push_vector(lua, yomp_camera_sight(camera).right))                                     \
    FIELD(up, yomp_push_vector(lua, yomp_camera_sight(camera).up))                                           \
    FIELD(forward, yomp_push_vector(lua, vec3_scale(yomp_camera_sight(camera).back, -1)))                    \
    FIELD(zenith, yomp_push_vector(lua, camera->axes.up))                                                    \
    FIELD(yaw, lua_pushnumber(lua, camera->yaw))                                                             \
    FIELD(pitch, lua_pushnumber(lua, camera->pitch))                                                         \
    FIELD(fov, lua_pushnumber(lua, camera->field_of_view))                                                   \
    FIELD(clearance, lua_pushnumber(lua, camera->clearance))                                                 \
    FIELD(view, lua_pushstring(lua, yomp_camera_view_names[camera->view]))                                   \
    FIELD(side, lua_pushstring(lua, camera->left_shoulder ? "left" : "right"))

enum { FIELDS(YOMP_AS_NUMBER) };

static int read_field(lua_State *lua) {
    int field = yomp_find_member(lua, "camera", "");
    if (field < 0)
        return 1;
    const yomp_camera *camera = &((const handle *)luaL_checkudata(lua, 1, CAMERA_TYPE))->camera;
    switch (field) { FIELDS(YOMP_AS_CASE) }
    return 1;
}

static int check_choice(lua_State *lua, int index, const char *noun, const char *const *choices) {
    yomp_guess guess = {.wrong = luaL_checkstring(lua, index)};
    int choice = yomp_find_name(choices, guess.wrong, &guess);
    return choice >= 0 ? choice
                       : luaL_error(lua, "unknown %s '%s'%s", noun, guess.wrong, yomp_guess_hint(&guess));
}

static int write_field(lua_State *lua) {
    handle *held = check_handle(lua);
    yomp_camera *camera = &held->camera;
    const char *key = luaL_checkstring(lua, 2);
    if (strcmp(key, "view") == 0) {
        camera->view = (yomp_camera_view)check_choice(lua, 3, key, yomp_camera_view_names);
        yomp_camera_follow(camera, *held->world, 1, 0);
    } else if (strcmp(key, "side") == 0) {
        camera->left_shoulder = check_choice(lua, 3, key, (const char *const[]){"right", "left", NULL});
    } else if (strcmp(key, "yaw") == 0) {
        yomp_camera_turn(camera, (float)yomp_wrap_degrees(yomp_check_finite(lua, 3, key) - camera->yaw), 0);
    } else if (strcmp(key, "pitch") == 0) {
        yomp_camera_turn(camera, 0, yomp_check_float(lua, 3, key) - camera->pitch);
    } else {
        return luaL_error(lua, "a camera's '%s' cannot be set: only yaw, pitch, view and side can", key);
    }
    return 0;
}

int yomp_new_camera(lua_State *lua) {
    yomp_world *world = yomp_check_world(lua, 1);
    yomp_id id = yomp_check_id(lua, 2, world);
    yomp_error error;
    yomp_succeed(lua, yomp_place_of(world, id, &error) >= 0, &error);
    handle *held = lua_newuserdata(lua, sizeof *held);
    *held = (handle){lua_touserdata(lua, 1), .followed_at = yomp_world_tick(world)};
    yomp_camera_start(&held->camera, world, id);
    luaL_setmetatable(lua, CAMERA_TYPE);
    lua_createtable(lua, 1, 0);
    lua_pushvalue(lua, 1);
    yomp_append(lua);
    lua_setfenv(lua, -2);
    return 1;
}

void yomp_define_camera(lua_State *lua) {
    static const char *const field_names[] = {FIELDS(YOMP_AS_NAME) NULL};
    static const luaL_Reg methods[] = {
        {"follow", follow}, {"turn", turn},     {"recentre", recentre},     {"cut", cut},
        {"fly", fly},       {"direct", direct}, {"near_plane", near_plane}, {NULL, NULL}};
    static const luaL_Reg meta[] = {{"__newindex", write_field}, {NULL, NULL}};
    yomp_define_type(lua, CAMERA_TYPE, methods, meta, read_field, field_names);
}
