// Servers and clients, for scripts. scripts/yomp/net builds on these.
#include "lua/binding.h"
#include "net/transports.h"
#include "rules/value_bytes.h"

#define SERVER_TYPE "yomp.CoreServer"
#define CLIENT_TYPE "yomp.CoreClient"

/// Its environment is its world's, which has it as `peer`, so each keeps the other alive.
typedef struct peer {
    yomp_server *server;
    yomp_client *client;
    yomp_world *world;
    yomp_hub *hub; ///< Of a server within this process.
} peer;

static peer *push_peer(lua_State *lua, const char *type) {
    yomp_world *world = yomp_check_world(lua, 1);
    if (world->duty.hears)
        luaL_error(lua, "the world has a server or a client already");
    peer *made = lua_newuserdata(lua, sizeof *made);
    *made = (peer){.world = world};
    luaL_setmetatable(lua, type);
    lua_getfenv(lua, 1);
    lua_pushvalue(lua, 1);
    lua_setfield(lua, -2, "world");
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, "peer");
    lua_setfenv(lua, -2);
    return made;
}

static void close_peer(peer *held) {
    yomp_server_destroy(held->server);
    yomp_client_destroy(held->client);
    *held = (peer){0};
}

void yomp_close_peer_of(lua_State *lua, int index) {
    lua_getfenv(lua, index);
    lua_getfield(lua, -1, "peer");
    if (lua_isuserdata(lua, -1))
        close_peer(lua_touserdata(lua, -1));
    lua_pop(lua, 2);
}

static int close_either(lua_State *lua) {
    close_peer(luaL_checkudata(lua, 1, luaL_testudata(lua, 1, CLIENT_TYPE) ? CLIENT_TYPE : SERVER_TYPE));
    return 0;
}

static const peer *check_peer(lua_State *lua, int index, const char *type, const char *noun) {
    const peer *held = luaL_checkudata(lua, index, type);
    if (!held->server && !held->client)
        luaL_error(lua, "the %s is closed", noun);
    return held;
}

static yomp_server *check_server(lua_State *lua) {
    return check_peer(lua, 1, SERVER_TYPE, "server")->server;
}

static yomp_client *check_client(lua_State *lua) {
    return check_peer(lua, 1, CLIENT_TYPE, "client")->client;
}

yomp_world *yomp_check_either_peer(lua_State *lua, int index, yomp_server **server, yomp_client **client) {
    const peer *held = luaL_testudata(lua, index, CLIENT_TYPE)
                           ? check_peer(lua, index, CLIENT_TYPE, "client")
                           : check_peer(lua, index, SERVER_TYPE, "server");
    *server = held->server;
    *client = held->client;
    return held->world;
}

static int push_frame(lua_State *lua, yomp_frame frame) {
    lua_pushinteger(lua, frame.ticks);
    lua_pushnumber(lua, frame.blend);
    return 2;
}

void yomp_push_parcel(lua_State *lua, const void *bytes, size_t size) {
    yomp_arena arena = {0};
    const yomp_value *value =
        yomp_take_value((yomp_bytes){bytes, (const char *)bytes + size, false}, NULL, size, &arena);
    if (value)
        yomp_push_value(lua, value);
    else
        lua_pushlstring(lua, bytes, size);
    yomp_arena_free(&arena);
}

/// Pushes the bytes of a value, which are none for nil.
static const char *check_parcel(lua_State *lua, int index, size_t *size) {
    yomp_arena arena = {0};
    yomp_text bytes = {0};
    if (!lua_isnil(lua, index))
        yomp_put_value(&bytes, yomp_check_data(lua, index, &yomp_profile_limits, &arena));
    bool failed = bytes.failed;
    lua_pushlstring(lua, yomp_text_string(&bytes), bytes.size);
    yomp_text_free(&bytes);
    yomp_arena_free(&arena);
    if (failed)
        luaL_error(lua, "out of memory");
    return lua_tolstring(lua, -1, size);
}

// ---- Servers

int yomp_new_server(lua_State *lua) {
    yomp_check_options(lua, 2,
                       (const char *const[]){"bind", "port", "secret", "max_players", "budget", "send_rate",
                                             "max_rewind", "timeout", "any_weapon", "in_process", NULL});
    yomp_server_def def = yomp_default_server_def();
    def.bind = yomp_string_option(lua, 2, "bind", def.bind);
    def.secret = yomp_string_option(lua, 2, "secret", def.secret);
    def.port = yomp_whole_option(lua, 2, "port", def.port);
    def.max_players = yomp_whole_option(lua, 2, "max_players", def.max_players);
    def.budget = yomp_number_option(lua, 2, "budget", def.budget);
    def.send_rate = yomp_number_option(lua, 2, "send_rate", def.send_rate);
    def.max_rewind = yomp_number_option(lua, 2, "max_rewind", def.max_rewind);
    def.timeout = yomp_number_option(lua, 2, "timeout", def.timeout);
    def.any_weapon = yomp_flag_option(lua, 2, "any_weapon", def.any_weapon);
    bool in_process = yomp_flag_option(lua, 2, "in_process", false);
    peer *made = push_peer(lua, SERVER_TYPE);
    yomp_error error;
    if (in_process && !(made->hub = yomp_open_hub(&def.transport, &error)))
        return yomp_raise_error(lua, &error);
    made->server = yomp_server_create(made->world, &def, &error);
    return made->server ? 1 : yomp_raise_error(lua, &error);
}

static uint32_t check_player(lua_State *lua, int index) {
    return (uint32_t)yomp_check_count(lua, index, "a player", UINT32_MAX);
}

static int step_server(lua_State *lua) {
    yomp_server_step(check_server(lua));
    return 0;
}

static int port(lua_State *lua) {
    lua_pushinteger(lua, yomp_server_port(check_server(lua)));
    return 1;
}

static int next_notice(lua_State *lua) {
    yomp_notice notice;
    if (!yomp_server_next_notice(check_server(lua), &notice))
        return 0;
    lua_newtable(lua);
    yomp_set_number(lua, "player", notice.player);
    yomp_set_string(lua, "reason", notice.reason);
    if (!notice.joined)
        return 1;
    lua_newtable(lua);
    yomp_set_string(lua, "character", notice.wish.character);
    yomp_set_string(lua, "weapon", notice.wish.weapon);
    yomp_set_point(lua, "at", notice.wish.at);
    yomp_set_number(lua, "yaw", notice.wish.yaw);
    lua_setfield(lua, -2, "wish");
    return 1;
}

static int assign(lua_State *lua) {
    const peer *held = check_peer(lua, 1, SERVER_TYPE, "server");
    yomp_id character = lua_isnoneornil(lua, 3) ? 0 : yomp_check_id(lua, 3, held->world);
    yomp_error error;
    return yomp_succeed(lua, yomp_server_assign(held->server, check_player(lua, 2), character, &error),
                        &error);
}

static int kick(lua_State *lua) {
    yomp_error error;
    return yomp_succeed(
        lua, yomp_server_kick(check_server(lua), check_player(lua, 2), luaL_optstring(lua, 3, NULL), &error),
        &error);
}

static int players(lua_State *lua) {
    const yomp_server *server = check_server(lua);
    yomp_player_status status;
    lua_newtable(lua);
    for (size_t i = 0; yomp_server_player(server, i, &status); i++, yomp_append(lua)) {
        lua_newtable(lua);
        yomp_set_number(lua, "number", status.player);
        yomp_set_number(lua, "round_trip", status.round_trip);
        yomp_set_number(lua, "bytes_sent", (double)status.bytes_sent);
        yomp_set_number(lua, "missed_inputs", (double)status.missed_inputs);
    }
    return 1;
}

static int emit(lua_State *lua) {
    const peer *held = check_peer(lua, 1, SERVER_TYPE, "server");
    yomp_event event = {.name = luaL_checkstring(lua, 2)};
    yomp_check_options(lua, 4,
                       (const char *const[]){"to", "character", "subject", "value", "position", NULL});
    event.data = check_parcel(lua, 3, &event.data_size);
    event.subject = yomp_string_option(lua, 4, "subject", NULL);
    event.value = yomp_number_option(lua, 4, "value", 0);
    if (yomp_push_option(lua, 4, "character", LUA_TNONE))
        event.character = yomp_check_id(lua, lua_gettop(lua), held->world);
    if (yomp_push_option(lua, 4, "position", LUA_TNONE))
        event.position = yomp_check_point(lua, lua_gettop(lua), "position");
    uint32_t to = yomp_push_option(lua, 4, "to", LUA_TNUMBER) ? check_player(lua, -1) : 0;
    yomp_error error;
    return yomp_succeed(lua, yomp_server_emit(held->server, &event, to, &error), &error);
}

static int set_var(lua_State *lua) {
    lua_settop(lua, 3);
    size_t size;
    const char *data = check_parcel(lua, 3, &size);
    yomp_error error;
    return yomp_succeed(
        lua, yomp_server_set_var(check_server(lua), luaL_checkstring(lua, 2), data, size, &error), &error);
}

// ---- Clients

static yomp_link check_link(lua_State *lua, int index) {
    yomp_check_options(lua, index,
                       (const char *const[]){"delay", "jitter", "loss", "duplication", "reordering", NULL});
    return (yomp_link){yomp_number_option(lua, index, "delay", 0),
                       yomp_number_option(lua, index, "jitter", 0), yomp_number_option(lua, index, "loss", 0),
                       yomp_number_option(lua, index, "duplication", 0),
                       yomp_number_option(lua, index, "reordering", 0)};
}

int yomp_new_client(lua_State *lua) {
    yomp_hub *hub = lua_isnoneornil(lua, 3) ? NULL : check_peer(lua, 3, SERVER_TYPE, "server")->hub;
    yomp_check_options(lua, 2,
                       (const char *const[]){"address", "secret", "character", "weapon", "desync_path",
                                             "accept_profiles", "pose", "interpolation", "buffer", "timeout",
                                             "link", "seed", NULL});
    yomp_client_def def = yomp_default_client_def();
    def.address = yomp_string_option(lua, 2, "address", def.address);
    def.secret = yomp_string_option(lua, 2, "secret", def.secret);
    def.character = yomp_string_option(lua, 2, "character", def.character);
    def.weapon = yomp_string_option(lua, 2, "weapon", def.weapon);
    def.desync_path = yomp_string_option(lua, 2, "desync_path", def.desync_path);
    def.accept_profiles = yomp_flag_option(lua, 2, "accept_profiles", def.accept_profiles);
    def.pose = yomp_flag_option(lua, 2, "pose", def.pose);
    def.interpolation = yomp_number_option(lua, 2, "interpolation", def.interpolation);
    def.buffer = yomp_whole_option(lua, 2, "buffer", def.buffer);
    def.timeout = yomp_number_option(lua, 2, "timeout", def.timeout);
    def.seed = (uint64_t)yomp_whole_option(lua, 2, "seed", (int)def.seed);
    if (yomp_push_option(lua, 2, "link", LUA_TTABLE))
        def.link = check_link(lua, lua_gettop(lua));
    peer *made = push_peer(lua, CLIENT_TYPE);
    yomp_error error;
    if (hub && !yomp_join_hub(hub, &def.transport, &error))
        return yomp_raise_error(lua, &error);
    made->client = yomp_client_create(made->world, &def, &error);
    return made->client ? 1 : yomp_raise_error(lua, &error);
}

static int advance_client(lua_State *lua) {
    return push_frame(lua, yomp_client_advance(check_client(lua), yomp_check_finite(lua, 2, "the time")));
}

static int set_link(lua_State *lua) {
    yomp_error error;
    return yomp_succeed(lua, yomp_client_set_link(check_client(lua), check_link(lua, 2), &error), &error);
}

static int get_var(lua_State *lua) {
    size_t size;
    const void *data = yomp_client_var(check_client(lua), luaL_checkstring(lua, 2), &size);
    if (data)
        yomp_push_parcel(lua, data, size);
    return data != NULL;
}

static void push_correction(lua_State *lua, const yomp_client_status *status) {
    lua_newtable(lua);
    yomp_set_number(lua, "tick", (double)status->corrected_tick);
    yomp_set_string(lua, "field", status->corrected_field.field);
    yomp_set_string(lua, "here", status->corrected_field.here);
    yomp_set_string(lua, "server", status->corrected_field.there);
}

static const char *const phases[] = {"joining", "playing", "waiting", "reconnecting", "ended"};

#define CLIENT_FIELDS(X)                                                                                     \
    X(phase, lua_pushstring(lua, phases[status.phase]))                                                      \
    X(message, lua_pushstring(lua, *status.message ? status.message : NULL))                                 \
    X(desync, lua_pushstring(lua, status.desync))                                                            \
    X(player, lua_pushnumber(lua, status.player))                                                            \
    X(hero_id, lua_pushnumber(lua, status.hero))                                                             \
    X(smoothing, yomp_push_vector(lua, status.smoothing))                                                    \
    X(view_tick, lua_pushnumber(lua, status.view_tick))                                                      \
    X(round_trip, lua_pushnumber(lua, status.round_trip))                                                    \
    X(loss, lua_pushnumber(lua, status.loss))                                                                \
    X(bytes_received, lua_pushnumber(lua, (double)status.bytes_received))                                    \
    X(bytes_sent, lua_pushnumber(lua, (double)status.bytes_sent))                                            \
    X(corrections, lua_pushnumber(lua, (double)status.corrections))                                          \
    X(rollbacks, lua_pushnumber(lua, (double)status.rollbacks))                                              \
    X(resyncs, lua_pushnumber(lua, (double)status.resyncs))                                                  \
    X(discarded, lua_pushnumber(lua, (double)status.discarded))                                              \
    X(last_correction, status.corrections ? push_correction(lua, &status) : lua_pushnil(lua))

enum { CLIENT_FIELDS(YOMP_AS_NUMBER) };

static int read_client_field(lua_State *lua) {
    int field = yomp_find_member(lua, "client", "");
    if (field < 0)
        return 1;
    yomp_client_status status = yomp_client_read(check_client(lua));
    switch (field) {
        CLIENT_FIELDS(YOMP_AS_CASE)
    default:
        return 0;
    }
    return 1;
}

static int read_server_field(lua_State *lua) {
    yomp_find_member(lua, "server", "");
    return 1;
}

void yomp_define_peers(lua_State *lua) {
    static const luaL_Reg of_server[] = {
        {"step", step_server}, {"port", port},   {"next_notice", next_notice},
        {"assign", assign},    {"kick", kick},   {"players", players},
        {"emit", emit},        {"set", set_var}, {"close", close_either},
        {NULL, NULL}};
    static const luaL_Reg of_client[] = {{"advance", advance_client},
                                         {"set_link", set_link},
                                         {"var", get_var},
                                         {"close", close_either},
                                         {NULL, NULL}};
    static const luaL_Reg meta[] = {{"__gc", close_either}, {NULL, NULL}};
    static const char *const client_fields[] = {CLIENT_FIELDS(YOMP_AS_NAME) NULL};
    yomp_define_type(lua, SERVER_TYPE, of_server, meta, read_server_field, (const char *const[]){NULL});
    yomp_define_type(lua, CLIENT_TYPE, of_client, meta, read_client_field, client_fields);
    lua_pop(lua, 2);
}
