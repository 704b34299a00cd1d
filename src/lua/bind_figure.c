// A character's pose, and rigs by themselves, for scripts.
#include "lua/binding.h"
#include "world/figures.h"

#define RIG_TYPE "yomp.Rig"
#define OUTFIT_TYPE "yomp.Outfit"

static int free_outfit(lua_State *lua) {
    yomp_outfit_free(lua_touserdata(lua, 1));
    return 0;
}

const yomp_outfit *yomp_shared_outfit(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, OUTFIT_TYPE);
    yomp_outfit *outfit = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    if (outfit)
        return outfit;
    outfit = memset(lua_newuserdata(lua, sizeof *outfit), 0, sizeof *outfit);
    lua_newtable(lua);
    lua_pushcfunction(lua, free_outfit);
    lua_setfield(lua, -2, "__gc");
    lua_setmetatable(lua, -2);
    if (!yomp_outfit_init(outfit, NULL))
        luaL_error(lua, "out of memory");
    lua_setfield(lua, LUA_REGISTRYINDEX, OUTFIT_TYPE);
    return outfit;
}

// ---- Characters

void yomp_push_pose(lua_State *lua, const yomp_world *world, yomp_id id) {
    yomp_matrix joints[YOMP_MAX_JOINTS];
    yomp_pose pose = {joints, .capacity = YOMP_MAX_JOINTS};
    yomp_error error;
    yomp_succeed(lua, yomp_character_pose(world, id, &pose, &error), &error);
    uint32_t place = (uint32_t)yomp_place_of(world, id, NULL);
    const yomp_rig *rig = yomp_kit_at(world, place)->repertoire->rig;
    yomp_point feet = yomp_character_at(world, place)->body.position;
    lua_createtable(lua, 0, 3);
    yomp_set_number(lua, "grip_weight", pose.grip_weight);
    lua_createtable(lua, 0, YOMP_ROLES + YOMP_LANDMARKS);
    for (int role = 0; role < YOMP_ROLES; role++)
        if (rig->roles[role] >= 0)
            yomp_set_point(lua, yomp_role_names[role],
                           point_add(feet, matrix_origin(&joints[rig->joints[rig->roles[role]].node])));
    for (int i = 0; i < YOMP_LANDMARKS; i++)
        yomp_set_point(lua, yomp_landmark_names[i], point_add(feet, pose.landmarks[i]));
    lua_setfield(lua, -2, "joints");
    lua_createtable(lua, 0, pose.weapon_count);
    for (const yomp_worn *worn = pose.weapons; worn < pose.weapons + pose.weapon_count; worn++)
        yomp_set_point(lua, worn->weapon, point_add(feet, matrix_origin(&worn->transform)));
    lua_setfield(lua, -2, "weapons");
}

void yomp_push_appearance(lua_State *lua, const yomp_world *world, yomp_id id) {
    yomp_appearance look = {0};
    yomp_character_appearance(world, id, &look);
    lua_newtable(lua);
    if (look.coloured)
        yomp_set_point(lua, "colour", point_of(look.colour));
    yomp_set_point(lua, "stripes", point_of(look.stripes));
    yomp_set_point(lua, "right", point_of(look.right));
    yomp_set_point(lua, "up", point_of(look.up));
    yomp_set_number(lua, "trail", look.trail);
    yomp_set_boolean(lua, "rolls", look.rolls);
}

static void append_strands(lua_State *lua, const yomp_strand *strands, int count) {
    static const char *const arms[] = {"left_arm", "right_arm"};
    for (const yomp_strand *strand = strands; strand < strands + count; strand++, yomp_append(lua)) {
        bool legs = strand->regions >> YOMP_LEGS & 1, torso = strand->regions >> YOMP_TORSO & 1;
        lua_newtable(lua);
        yomp_set_string(lua, "key", strand->routine->entry->origin.name);
        yomp_set_string(lua, "clip", strand->clip->name);
        yomp_set_string(lua, "body",
                        legs ? (torso ? "full" : "legs")
                             : (torso ? "upper" : arms[strand->regions >> (YOMP_ARM + YOMP_RIGHT)]));
        yomp_set_number(lua, "weight", strand->weight);
        yomp_set_number(lua, "share", strand->share);
    }
}

void yomp_push_clips(lua_State *lua, const yomp_world *world, yomp_id id) {
    yomp_seat seat;
    yomp_figure figure;
    yomp_mixture mixture;
    yomp_error error;
    if (!yomp_take_seat(world, id, &seat, &figure, &error)) {
        yomp_raise_error(lua, &error);
        return;
    }
    yomp_mix_figure(&figure, &seat.sitter, &mixture);
    lua_newtable(lua);
    // A gesture of the whole body hides them.
    append_strands(lua, mixture.strands, mixture.own_legs > 0 ? mixture.strand_count : 0);
    append_strands(lua, mixture.gestures, mixture.gesture_count);
}

void yomp_push_fallbacks(lua_State *lua, const yomp_kit *kit) {
    yomp_text lines = {0};
    yomp_list_fallbacks(kit, &lines);
    lua_newtable(lua);
    for (const char *line = yomp_text_string(&lines), *end; (end = strchr(line, '\n'));
         line = end + 1, yomp_append(lua))
        lua_pushlstring(lua, line, (size_t)(end - line));
    yomp_text_free(&lines);
}

void yomp_push_layer(lua_State *lua, const yomp_world *world, uint32_t place) {
    const yomp_shadow *shadow = &world->shadows.items[place];
    const yomp_figure *figure = shadow->figure ? &world->figures.items[shadow->figure - 1] : NULL;
    const char *shown = figure ? yomp_weapon_name(world, figure->shown) : NULL;
    lua_pushstring(lua, shown ? shown : shadow->kit->weapon);
}

// ---- Rigs

typedef struct rig_handle {
    yomp_names names;
    yomp_shelf *shelf;
    yomp_rig *rig;
} rig_handle;

static int free_rig(lua_State *lua) {
    rig_handle *handle = luaL_checkudata(lua, 1, RIG_TYPE);
    yomp_shelf_destroy(handle->shelf);
    yomp_names_free(&handle->names);
    *handle = (rig_handle){0};
    return 0;
}

static int measure(lua_State *lua) {
    static const char *const sources[] = {NULL, "root", "twin", "foot"};
    const rig_handle *handle = luaL_checkudata(lua, 1, RIG_TYPE);
    yomp_guess guess = {.wrong = luaL_checkstring(lua, 2)};
    const yomp_clip *clip = yomp_clip_named(handle->rig, guess.wrong, YOMP_AS_CYCLE, &guess);
    if (!clip)
        return luaL_error(lua, "the rig has no clip '%s'%s", guess.wrong, yomp_guess_hint(&guess));
    lua_newtable(lua);
    yomp_set_number(lua, "seconds", clip->seconds);
    yomp_set_number(lua, "speed", clip->evidence ? yomp_clip_speed(clip) : 0);
    yomp_set_number(lua, "heading", clip->evidence ? vec3_yaw(clip->velocity) : 0);
    yomp_set_string(lua, "source", sources[clip->evidence]);
    return 1;
}

static int read_rig(lua_State *lua) {
    enum { HEIGHT, FACING, BONES };
    int field = yomp_find_member(lua, "rig", "");
    const yomp_rig *rig = ((const rig_handle *)luaL_checkudata(lua, 1, RIG_TYPE))->rig;
    if (field == HEIGHT || field == FACING)
        lua_pushnumber(lua, field == HEIGHT ? rig->height : rig->facing);
    if (field != BONES)
        return 1;
    lua_newtable(lua);
    for (int role = 0; role < YOMP_ROLES; role++)
        if (rig->roles[role] >= 0)
            yomp_set_string(lua, yomp_role_names[role],
                            rig->puppet->nodes[rig->joints[rig->roles[role]].node].name);
    return 1;
}

int yomp_new_rig(lua_State *lua) {
    const char *id = yomp_check_profile(lua, 1, "the rig"), *dir = luaL_optstring(lua, 2, ".");
    const yomp_outfit *shared = yomp_shared_outfit(lua);
    rig_handle *handle = memset(lua_newuserdata(lua, sizeof *handle), 0, sizeof *handle);
    luaL_setmetatable(lua, RIG_TYPE);
    dir = yomp_intern(&handle->names, dir, strlen(dir));
    handle->shelf = dir ? yomp_shelf_create((yomp_supply){.dir = dir}, &handle->names, 0, shared) : NULL;
    if (!handle->shelf)
        return luaL_error(lua, "out of memory");
    yomp_error error;
    handle->rig = yomp_shelve_rig(handle->shelf, id, &error);
    return handle->rig ? 1 : yomp_raise_error(lua, &error);
}

void yomp_define_rig(lua_State *lua) {
    static const luaL_Reg methods[] = {{"measure", measure}, {NULL, NULL}},
                          meta[] = {{"__gc", free_rig}, {NULL, NULL}};
    static const char *const fields[] = {"height", "facing", "bones", NULL};
    yomp_define_type(lua, RIG_TYPE, methods, meta, read_rig, fields);
}
