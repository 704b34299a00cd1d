// A character, for scripts. A handle holds only an id, so it stays valid across a restore.
#include "lua/binding.h"

#define VARS_TYPE "yomp.Vars"
#define FACTS_TYPE "yomp.Facts"

/// Its environment is a table that keeps the world alive.
typedef struct handle {
    yomp_world *const *world;
    yomp_id id;
} handle;

/// A character that is known to be there.
typedef struct subject {
    yomp_world *world;
    yomp_id id;
    uint32_t place;
    yomp_error error;
} subject;

static void find_subject(lua_State *lua, const char *type, subject *who) {
    const handle *held = luaL_checkudata(lua, 1, type);
    who->world = yomp_check_open(lua, held->world);
    who->id = held->id;
    int64_t place = yomp_place_of(who->world, who->id, &who->error);
    yomp_succeed(lua, place >= 0, &who->error);
    who->place = (uint32_t)place;
}

#define SUBJECT(name)                                                                                        \
    subject name;                                                                                            \
    find_subject(lua, YOMP_CHARACTER_TYPE, &(name))

void yomp_push_character(lua_State *lua, int world_index, yomp_id id) {
    lua_getfenv(lua, world_index);
    lua_pushvalue(lua, world_index);
    lua_setfield(lua, -2, "world");
    lua_rawgeti(lua, -1, (int)id);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        *(handle *)lua_newuserdata(lua, sizeof(handle)) = (handle){lua_touserdata(lua, world_index), id};
        luaL_setmetatable(lua, YOMP_CHARACTER_TYPE);
        lua_pushvalue(lua, -2);
        lua_setfenv(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (int)id);
    }
    lua_replace(lua, -2);
}

yomp_id yomp_check_id(lua_State *lua, int index, const yomp_world *world) {
    if (lua_type(lua, index) == LUA_TNUMBER)
        return (yomp_id)yomp_check_count(lua, index, "an id", UINT32_MAX);
    const handle *held = luaL_checkudata(lua, index, YOMP_CHARACTER_TYPE);
    luaL_argcheck(lua, *held->world == world, index, "the character belongs to another world");
    return held->id;
}

static int input(lua_State *lua) {
    SUBJECT(who);
    yomp_give_input(lua, who.world, who.place);
    return 0;
}

static int press(lua_State *lua) {
    SUBJECT(who);
    return yomp_succeed(lua, yomp_character_press(who.world, who.id, luaL_checkstring(lua, 2), &who.error),
                        &who.error);
}

static int equip(lua_State *lua) {
    SUBJECT(who);
    const char *weapon = yomp_check_profile(lua, 2, "the weapon");
    return yomp_succeed(lua, yomp_character_equip(who.world, who.id, weapon, &who.error), &who.error);
}

static int teleport(lua_State *lua) {
    SUBJECT(who);
    yomp_point at = yomp_check_place(lua, 2, who.world, &(double){0});
    return yomp_succeed(lua, yomp_character_teleport(who.world, who.id, at, &who.error), &who.error);
}

static int push(lua_State *lua) {
    SUBJECT(who);
    yomp_vec3 velocity = yomp_check_vector(lua, 2, "the velocity");
    return yomp_succeed(lua, yomp_character_push(who.world, who.id, velocity, &who.error), &who.error);
}

static int enter(lua_State *lua) {
    SUBJECT(who);
    return yomp_succeed(lua, yomp_character_enter(who.world, who.id, luaL_checkstring(lua, 2), &who.error),
                        &who.error);
}

static int action(lua_State *lua) {
    SUBJECT(who);
    const char *name, *phase;
    yomp_succeed(
        lua, yomp_character_action(who.world, who.id, luaL_checkstring(lua, 2), &name, &phase, &who.error),
        &who.error);
    lua_pushstring(lua, name);
    lua_pushstring(lua, phase);
    return name ? 2 : 1;
}

static int why(lua_State *lua) {
    SUBJECT(who);
    char text[16384];
    yomp_succeed(
        lua, yomp_character_why(who.world, who.id, luaL_checkstring(lua, 2), text, sizeof text, &who.error),
        &who.error);
    lua_pushstring(lua, text);
    return 1;
}

static int drop(lua_State *lua) {
    SUBJECT(who);
    const char *weapon = lua_isnoneornil(lua, 2) ? NULL : yomp_check_profile(lua, 2, "the weapon");
    yomp_id item = yomp_character_drop(who.world, who.id, weapon, &who.error);
    yomp_succeed(lua, item, &who.error);
    lua_pushnumber(lua, item);
    return 1;
}

static int pick_up(lua_State *lua) {
    SUBJECT(who);
    yomp_id item = (yomp_id)yomp_check_count(lua, 2, "an item's id", UINT32_MAX);
    return yomp_succeed(lua, yomp_character_pick_up(who.world, who.id, item, &who.error), &who.error);
}

static int send_event(lua_State *lua) {
    SUBJECT(who);
    return yomp_succeed(lua, yomp_character_send(who.world, who.id, luaL_checkstring(lua, 2), &who.error),
                        &who.error);
}

static int apply(lua_State *lua) {
    SUBJECT(who);
    return yomp_succeed(lua, yomp_character_apply(who.world, who.id, luaL_checkstring(lua, 2), &who.error),
                        &who.error);
}

static int hurt(lua_State *lua) {
    SUBJECT(who);
    double damage = yomp_check_finite(lua, 2, "the damage");
    yomp_id attacker = lua_isnoneornil(lua, 3) ? 0 : yomp_check_id(lua, 3, who.world);
    return yomp_succeed(lua, yomp_character_hurt(who.world, who.id, damage, attacker, &who.error),
                        &who.error);
}

static int rules(lua_State *lua) {
    SUBJECT(who);
    yomp_push_rules(lua, yomp_kit_at(who.world, who.place));
    return 1;
}

static int joint(lua_State *lua) {
    SUBJECT(who);
    yomp_point at;
    yomp_succeed(lua, yomp_character_joint(who.world, who.id, luaL_checkstring(lua, 2), &at, &who.error),
                 &who.error);
    yomp_push_point(lua, at);
    return 1;
}

static int pose(lua_State *lua) {
    SUBJECT(who);
    yomp_push_pose(lua, who.world, who.id);
    return 1;
}

static int clips(lua_State *lua) {
    SUBJECT(who);
    yomp_push_clips(lua, who.world, who.id);
    return 1;
}

static int fallbacks(lua_State *lua) {
    SUBJECT(who);
    yomp_push_fallbacks(lua, yomp_kit_at(who.world, who.place));
    return 1;
}

static bool is_boolean_var(const subject *who, const char *name) {
    const yomp_kit *kit = yomp_kit_at(who->world, who->place);
    return kit->vars.items[yomp_find_in(kit, YOMP_VARS, name, NULL)].boolean;
}

static int read_var(lua_State *lua) {
    subject who;
    find_subject(lua, VARS_TYPE, &who);
    const char *name = luaL_checkstring(lua, 2);
    double value;
    // Weapons differ in their vars, so asking for one that is not there is no mistake.
    if (!yomp_character_get_var(who.world, who.id, name, &value, NULL))
        lua_pushnil(lua);
    else if (is_boolean_var(&who, name))
        lua_pushboolean(lua, value != 0);
    else
        lua_pushnumber(lua, value);
    return 1;
}

static int write_var(lua_State *lua) {
    subject who;
    find_subject(lua, VARS_TYPE, &who);
    const char *name = luaL_checkstring(lua, 2);
    double value;
    yomp_succeed(lua, yomp_character_get_var(who.world, who.id, name, &value, &who.error), &who.error);
    if (is_boolean_var(&who, name) && !lua_isboolean(lua, 3))
        return luaL_error(lua, "the var '%s' must be true or false, not a %s", name, luaL_typename(lua, 3));
    value = is_boolean_var(&who, name) ? lua_toboolean(lua, 3) : yomp_check_finite(lua, 3, name);
    return yomp_succeed(lua, yomp_character_set_var(who.world, who.id, name, value, &who.error), &who.error);
}

/// The same handle, as another type.
static void push_view(lua_State *lua, const char *type) {
    *(handle *)lua_newuserdata(lua, sizeof(handle)) = *(const handle *)lua_touserdata(lua, 1);
    luaL_setmetatable(lua, type);
    lua_getfenv(lua, 1);
    lua_setfenv(lua, -2);
}

static void push_weights(lua_State *lua, const yomp_animation *animation, const yomp_kit *kit) {
    lua_createtable(lua, 0, kit->states.count);
    for (int state = 0; state < kit->states.count; state++)
        yomp_set_number(lua, yomp_name_in(kit, YOMP_STATES, state), 0);
    for (int i = 0; i < animation->count; i++)
        yomp_set_number(lua, yomp_name_in(kit, YOMP_STATES, animation->states[i]), animation->weights[i]);
}

static void push_rig(lua_State *lua, const yomp_kit *kit) {
    lua_pushstring(lua, kit->repertoire ? kit->rig->string : NULL);
}

static void push_weapons(lua_State *lua, const subject *who) {
    const yomp_loadout *loadout = &yomp_character_at(who->world, who->place)->loadout;
    lua_newtable(lua);
    for (int i = 0; i < loadout->count; i++, yomp_append(lua))
        lua_pushstring(lua, yomp_weapon_name(who->world, loadout->weapons[i]));
}

/// Only for reading, so whatever its modifiers' hooks said on the way is dropped.
static const yomp_actor *peek_at(const subject *who) {
    const yomp_actor *actor = yomp_visit(who->world, who->place);
    yomp_discard(actor->outbox);
    return actor;
}

static int read_fact(lua_State *lua) {
    subject who;
    find_subject(lua, FACTS_TYPE, &who);
    yomp_guess guess = {.wrong = luaL_checkstring(lua, 2)};
    const yomp_actor *actor = peek_at(&who);
    bool known = yomp_push_fact(lua, &actor->mover.facts, guess.wrong, NULL) ||
                 yomp_push_fact(lua, &actor->mover.facts, guess.wrong, &guess);
    yomp_discard(actor->outbox);
    return known ? 1 : luaL_error(lua, "unknown fact '%s'%s", guess.wrong, yomp_guess_hint(&guess));
}

static void push_tags(lua_State *lua, const subject *who) {
    const yomp_facts *facts = &peek_at(who)->mover.facts;
    lua_newtable(lua);
    for (int tag = 0; tag < facts->kit->spaces[YOMP_TAGS].count; tag++)
        if (yomp_has_bit(facts->bits[YOMP_FLAGS], YOMP_FIRST_TAG_BIT + tag))
            yomp_set_boolean(lua, yomp_name_in(facts->kit, YOMP_TAGS, tag), true);
}

static void push_focus(lua_State *lua, const subject *who) {
    lua_pushstring(lua, yomp_find_focus(who->world, peek_at(who)).name);
}

static void push_attacker(lua_State *lua, yomp_id attacker) {
    if (attacker)
        lua_pushnumber(lua, attacker);
    else
        lua_pushnil(lua);
}

/// Each field, and how it is pushed.
#define FIELDS(FIELD)                                                                                        \
    FIELD(position, yomp_push_point(lua, state.position))                                                    \
    FIELD(previous_position, yomp_push_point(lua, state.previous_position))                                  \
    FIELD(eye, yomp_push_point(lua, state.eye))                                                              \
    FIELD(velocity, yomp_push_vector(lua, state.velocity))                                                   \
    FIELD(up, yomp_push_vector(lua, state.up))                                                               \
    FIELD(right, yomp_push_vector(lua, state.right))                                                         \
    FIELD(ground_normal, yomp_push_vector(lua, state.ground_normal))                                         \
    FIELD(grounded, lua_pushboolean(lua, state.grounded))                                                    \
    FIELD(moving, lua_pushboolean(lua, state.moving))                                                        \
    FIELD(aiming, lua_pushboolean(lua, state.aiming))                                                        \
    FIELD(speed, lua_pushnumber(lua, state.speed))                                                           \
    FIELD(facing, lua_pushnumber(lua, state.facing))                                                         \
    FIELD(yaw, lua_pushnumber(lua, character->intent.input.yaw))                                             \
    FIELD(pitch, lua_pushnumber(lua, character->intent.input.pitch))                                         \
    FIELD(radius, lua_pushnumber(lua, state.radius))                                                         \
    FIELD(height, lua_pushnumber(lua, state.height))                                                         \
    FIELD(submergence, lua_pushnumber(lua, state.submergence))                                               \
    FIELD(turned, lua_pushnumber(lua, state.turned))                                                         \
    FIELD(riding, lua_pushstring(lua, state.riding))                                                         \
    FIELD(lean, lua_pushnumber(lua, state.lean))                                                             \
    FIELD(team, lua_pushnumber(lua, state.team))                                                             \
    FIELD(phase, lua_pushnumber(lua, state.phase))                                                           \
    FIELD(state_time, lua_pushnumber(lua, character->animation.ticks / who.world->clock.hz))                 \
    FIELD(stance, lua_pushstring(lua, state.stance))                                                         \
    FIELD(gait, lua_pushstring(lua, state.gait))                                                             \
    FIELD(mode, lua_pushstring(lua, state.mode))                                                             \
    FIELD(state, lua_pushstring(lua, state.state))                                                           \
    FIELD(surface, lua_pushstring(lua, state.surface))                                                       \
    FIELD(character, lua_pushstring(lua, state.character))                                                   \
    FIELD(weapon, lua_pushstring(lua, state.weapon))                                                         \
    FIELD(weapons, push_weapons(lua, &who))                                                                  \
    FIELD(weights, push_weights(lua, &character->animation, yomp_kit_at(who.world, who.place)))              \
    FIELD(appearance, yomp_push_appearance(lua, who.world, who.id))                                          \
    FIELD(layer, yomp_push_layer(lua, who.world, who.place))                                                 \
    FIELD(rig, push_rig(lua, yomp_kit_at(who.world, who.place)))                                             \
    FIELD(tags, push_tags(lua, &who))                                                                        \
    FIELD(focus, push_focus(lua, &who))                                                                      \
    FIELD(attacker, push_attacker(lua, character->activity.attacker))                                        \
    FIELD(facts, push_view(lua, FACTS_TYPE))                                                                 \
    FIELD(vars, push_view(lua, VARS_TYPE))

enum { FIELD_ID, FIELD_WORLD, FIELDS(YOMP_AS_NUMBER) };

static const char *const field_names[] = {"id", "world", FIELDS(YOMP_AS_NAME) NULL};

static int read_field(lua_State *lua) {
    int field = yomp_find_member(lua, "character", "; its vars are under .vars, and its facts under .facts");
    if (field == FIELD_ID)
        lua_pushnumber(lua, ((const handle *)luaL_checkudata(lua, 1, YOMP_CHARACTER_TYPE))->id);
    if (field == FIELD_WORLD) {
        lua_getfenv(lua, 1);
        lua_getfield(lua, -1, "world");
    }
    if (field <= FIELD_WORLD)
        return 1;
    SUBJECT(who);
    const yomp_character *character = yomp_character_at(who.world, who.place);
    yomp_character_state state;
    yomp_character_read(who.world, who.id, &state);
    switch (field) { FIELDS(YOMP_AS_CASE) }
    return 1;
}

static int refuse_write(lua_State *lua) {
    return luaL_error(lua, "a character's '%s' cannot be set: use its methods, or its vars",
                      luaL_checkstring(lua, 2));
}

static int to_string(lua_State *lua) {
    lua_pushfstring(lua, "character %f",
                    (double)((const handle *)luaL_checkudata(lua, 1, YOMP_CHARACTER_TYPE))->id);
    return 1;
}

void yomp_define_character(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"input", input}, {"press", press},         {"equip", equip},     {"teleport", teleport},
        {"push", push},   {"enter", enter},         {"action", action},   {"why", why},
        {"drop", drop},   {"pick_up", pick_up},     {"send", send_event}, {"apply", apply},
        {"hurt", hurt},   {"rules", rules},         {"joint", joint},     {"pose", pose},
        {"clips", clips}, {"fallbacks", fallbacks}, {NULL, NULL}};
    static const luaL_Reg meta[] = {{"__newindex", refuse_write}, {"__tostring", to_string}, {NULL, NULL}};
    static const luaL_Reg vars[] = {{"__index", read_var}, {"__newindex", write_var}, {NULL, NULL}};
    static const luaL_Reg facts[] = {{"__index", read_fact}, {"__newindex", refuse_write}, {NULL, NULL}};
    luaL_newmetatable(lua, VARS_TYPE);
    luaL_setfuncs(lua, vars, 0);
    luaL_newmetatable(lua, FACTS_TYPE);
    luaL_setfuncs(lua, facts, 0);
    lua_pop(lua, 2);
    yomp_define_type(lua, YOMP_CHARACTER_TYPE, methods, meta, read_field, field_names);
}
