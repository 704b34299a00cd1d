// What a recording holds, as Lua tables.
#include "lua/binding.h"
#include "lua/replay.h"
#include "world/things.h"

/// Each call's name in Lua, and the keys that its parts go under.
static const struct {
    const char *call, *name, *count, *number, *point;
} keys_of[YOMP_ENTRY_KINDS] = {
    [YOMP_CALL_INPUT] = {.call = "input"},
    [YOMP_CALL_HOLD] = {"hold", .name = "button"},
    [YOMP_CALL_PRESS] = {"press", .name = "button"},
    [YOMP_CALL_EQUIP] = {"equip", .name = "weapon"},
    [YOMP_CALL_DROP] = {"drop", .name = "weapon"},
    [YOMP_CALL_PICK_UP] = {"pick_up", .count = "item"},
    [YOMP_CALL_SEND] = {"send", .name = "event"},
    [YOMP_CALL_APPLY] = {"apply", .name = "modifier"},
    [YOMP_CALL_HURT] = {"hurt", .count = "attacker", .number = "damage"},
    [YOMP_CALL_TELEPORT] = {"teleport", .point = "at"},
    [YOMP_CALL_PUSH] = {"push", .point = "velocity"},
    [YOMP_CALL_ENTER] = {"enter", .name = "state"},
    [YOMP_CALL_SET_VAR] = {"set_var", .name = "var", .number = "value"},
    [YOMP_CALL_SPAWN] = {"spawn", "profile", "team", "yaw", "at"},
    [YOMP_CALL_DESPAWN] = {.call = "despawn"},
    [YOMP_CALL_SNAPSHOT] = {.call = "snapshot"},
    [YOMP_CALL_RESTORE] = {"restore", .count = "snapshot"},
    [YOMP_CALL_RELOAD] = {.call = "reload"},
    [YOMP_CALL_COMMAND] = {"command", .name = "thing"},
};

static void set_vector(lua_State *lua, const char *key, yomp_vec3 vector) {
    yomp_push_vector(lua, vector);
    lua_setfield(lua, -2, key);
}

static void set_command(lua_State *lua, yomp_command command) {
    yomp_set_string(lua, "verb", yomp_verb_names[command.verb]);
    yomp_set_string(lua, "surface", command.surface);
    if (command.verb == YOMP_MOVE_TO || command.verb == YOMP_TELEPORT)
        yomp_set_point(lua, "at", command.at);
    if (command.verb == YOMP_SHOVE)
        set_vector(lua, "velocity", command.velocity);
    if (command.turns || !vec3_is_zero(command.rotate))
        set_vector(lua, "rotate", command.rotate);
    if (command.colours)
        set_vector(lua, "colour", command.colour);
}

static void set_input(lua_State *lua, const yomp_input *input) {
    lua_createtable(lua, 2, 0);
    lua_pushnumber(lua, input->move_x);
    yomp_append(lua);
    lua_pushnumber(lua, input->move_y);
    yomp_append(lua);
    lua_setfield(lua, -2, "move");
    yomp_set_number(lua, "yaw", input->yaw);
    yomp_set_number(lua, "pitch", input->pitch);
    yomp_set_number(lua, "rise", input->rise);
    set_vector(lua, "camera", input->camera);
}

static void set_particulars(lua_State *lua, const yomp_recorded *call, const yomp_bookmark *after) {
    if (call->kind == YOMP_CALL_INPUT) {
        set_input(lua, &call->input);
    } else if (call->kind == YOMP_CALL_COMMAND) {
        set_command(lua, yomp_command_in(call));
    } else if (call->kind == YOMP_CALL_HOLD) {
        yomp_set_boolean(lua, "down", call->flags);
    } else if (call->kind == YOMP_CALL_SET_VAR && call->flags) {
        yomp_set_boolean(lua, "value", call->number != 0);
    } else if (call->kind == YOMP_CALL_SPAWN) {
        yomp_set_string(lua, "weapon", call->detail);
        yomp_set_boolean(lua, "collide", call->flags & YOMP_SPAWN_COLLIDES);
        yomp_set_boolean(lua, "pose", call->flags & YOMP_SPAWN_POSES);
    } else if (call->kind == YOMP_CALL_SNAPSHOT) {
        yomp_set_number(lua, "snapshot", (double)after->snapshots);
    } else if (call->kind == YOMP_CALL_RELOAD) {
        yomp_set_boolean(lua, "map", call->flags >> YOMP_OF_MAP & 1);
        yomp_set_boolean(lua, "profiles", call->flags >> YOMP_OF_PROFILES & 1);
    }
}

static void set_state(lua_State *lua, yomp_replay *replay, const yomp_keyframe *state) {
    yomp_error error;
    yomp_succeed(lua, yomp_replay_unpack(replay, state, &error), &error);
    lua_pushlstring(lua, replay->state.bytes, replay->state.size);
    lua_setfield(lua, -2, "state");
}

int yomp_list_calls(lua_State *lua) {
    yomp_replay *replay = yomp_check_replay(lua);
    yomp_bookmark at = replay->recording.start.after;
    yomp_input_memory memory = {0};
    lua_newtable(lua);
    int count = 0;
    for (yomp_recorded call; yomp_next_entry(&at, &memory, &call);) {
        if (!keys_of[call.kind].call)
            continue;
        lua_newtable(lua);
        yomp_set_number(lua, "tick", (double)at.tick);
        yomp_set_string(lua, "call", keys_of[call.kind].call);
        if (call.id)
            yomp_set_number(lua, "character", call.id);
        if (*call.name)
            yomp_set_string(lua, keys_of[call.kind].name, call.name);
        if (call.count && keys_of[call.kind].count)
            yomp_set_number(lua, keys_of[call.kind].count, (double)call.count);
        if (keys_of[call.kind].number)
            yomp_set_number(lua, keys_of[call.kind].number, call.number);
        if (keys_of[call.kind].point)
            yomp_set_point(lua, keys_of[call.kind].point, call.point);
        if (call.kind == YOMP_CALL_RESTORE && !call.count)
            set_state(lua, replay, &(yomp_keyframe){at, call.packed, call.flags});
        set_particulars(lua, &call, &at);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

int yomp_describe_origin(lua_State *lua) {
    yomp_replay *replay = yomp_check_replay(lua);
    const yomp_recording *recording = &replay->recording;
    lua_newtable(lua);
    if (recording->map_table)
        yomp_push_value(lua, recording->map_table);
    else
        lua_pushstring(lua, recording->world.name);
    lua_setfield(lua, -2, "map");
    yomp_set_string(lua, "dir", recording->world.detail);
    yomp_set_number(lua, "hz", recording->world.number);
    yomp_set_number(lua, "seed", (double)recording->world.hash);
    if (recording->start.packed.next)
        set_state(lua, replay, &recording->start);
    return 1;
}
