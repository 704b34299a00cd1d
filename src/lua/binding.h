// What the parts of the `yomp.core` module share. Hooks use its vectors too. Only these files raise Lua
// errors.
#ifndef YOMP_LUA_BINDING_H
#define YOMP_LUA_BINDING_H

#include "lua/host.h"

#define YOMP_WORLD_TYPE "yomp.World"
#define YOMP_CHARACTER_TYPE "yomp.Character"

/// Lua's numbers hold every whole number up to this.
#define YOMP_LARGEST_WHOLE 9007199254740992.0

/// For a list of fields, each with how it is pushed.
#define YOMP_AS_NUMBER(name, pushing) FIELD_##name,
#define YOMP_AS_NAME(name, pushing) #name,
#define YOMP_AS_CASE(name, pushing)                                                                          \
    case FIELD_##name:                                                                                       \
        (pushing);                                                                                           \
        break;

// ---- arguments.c

/// Raises an error. One that names a file and line keeps them; any other gets the script's.
int yomp_raise_error(lua_State *lua, const yomp_error *error);
/// Raises unless `succeeded`; otherwise returns no values.
int yomp_succeed(lua_State *lua, bool succeeded, const yomp_error *error);
/// Returns true, or nil and the message.
int yomp_push_outcome(lua_State *lua, bool succeeded, const yomp_error *error);
/// Checks that an argument is a table with only these keys. An absent one becomes an empty table.
void yomp_check_options(lua_State *lua, int index, const char *const *keys);
/// Pushes an option and returns true if it is there, checking its type; otherwise pushes nothing.
bool yomp_push_option(lua_State *lua, int table, const char *key, int type);
double yomp_number_option(lua_State *lua, int table, const char *key, double otherwise);
int yomp_whole_option(lua_State *lua, int table, const char *key, int otherwise);
bool yomp_flag_option(lua_State *lua, int table, const char *key, bool otherwise);
/// The string stays on the stack.
const char *yomp_string_option(lua_State *lua, int table, const char *key, const char *otherwise);
double yomp_check_finite(lua_State *lua, int index, const char *what);
/// The same, brought within what a float holds.
float yomp_check_float(lua_State *lua, int index, const char *what);
/// A whole number from 0 to `most`.
double yomp_check_count(lua_State *lua, int index, const char *what, double most);
yomp_point yomp_check_point(lua_State *lua, int index, const char *what);
yomp_vec3 yomp_check_vector(lua_State *lua, int index, const char *what);
/// A point, or the name of a marker, which also sets `*yaw`.
yomp_point yomp_check_place(lua_State *lua, int index, const yomp_world *world, double *yaw);
/// A profile's name, or a table, which is replaced on the stack by its text.
const char *yomp_check_profile(lua_State *lua, int index, const char *what);
/// Converts a table into `arena`. On a fault, frees the arena and raises.
const yomp_value *yomp_check_data(lua_State *lua, int index, const yomp_limits *limits, yomp_arena *arena);

/// Call it once in a state before any vector is pushed.
void yomp_require_vectors(lua_State *lua);
/// It must hold no function.
void yomp_push_value(lua_State *lua, const yomp_value *value);
void yomp_push_point(lua_State *lua, yomp_point point);
void yomp_push_vector(lua_State *lua, yomp_vec3 vector);
/// Each sets a field of the table on top of the stack. A NULL string is left out.
void yomp_set_string(lua_State *lua, const char *key, const char *value);
void yomp_set_number(lua_State *lua, const char *key, double value);
void yomp_set_boolean(lua_State *lua, const char *key, bool value);
void yomp_set_point(lua_State *lua, const char *key, yomp_point value);
/// Pops a value onto the end of the list under it.
void yomp_append(lua_State *lua);
/// Makes a type's metatable, and leaves its table of methods on the stack. `read` gets that table as its
/// first upvalue, and as its second a table from each of `fields` to its place.
void yomp_define_type(lua_State *lua, const char *name, const luaL_Reg *methods, const luaL_Reg *meta,
                      lua_CFunction read, const char *const *fields);
/// For such a `read`: the place of the field asked for, or -1 with a method pushed. Raises if it is neither.
int yomp_find_member(lua_State *lua, const char *noun, const char *advice);

// ---- bind_world.c, bind_character.c and describe.c

/// The world behind a handle. Raises if it has been closed.
yomp_world *yomp_check_open(lua_State *lua, yomp_world *const *handle);
yomp_world *yomp_check_world(lua_State *lua, int index);
/// Pushes a world's handle, for the caller to fill in.
yomp_world **yomp_push_world_handle(lua_State *lua);
int yomp_new_world(lua_State *lua);
int yomp_list_markers(lua_State *lua);
int yomp_list_routes(lua_State *lua);
void yomp_define_world(lua_State *lua);

void yomp_define_character(lua_State *lua);
/// The one handle for a character of the world at `world_index`.
void yomp_push_character(lua_State *lua, int world_index, yomp_id id);
/// A character's id, from its handle or the number itself.
yomp_id yomp_check_id(lua_State *lua, int index, const yomp_world *world);

void yomp_push_rules(lua_State *lua, const yomp_kit *kit);
int yomp_describe_fields(lua_State *lua);

// ---- bind_input.c

/// Gives the character at `place` the table of inputs that is the second argument.
void yomp_give_input(lua_State *lua, yomp_world *world, uint32_t place);

// ---- bind_queries.c

/// Adds to the world's table of methods, which is on top of the stack.
void yomp_add_query_methods(lua_State *lua);

// ---- hook_view.c

/// False, with nothing pushed, if there is no such fact. `guess` may be NULL.
bool yomp_push_fact(lua_State *lua, const yomp_facts *facts, const char *name, yomp_guess *guess);

// ---- bind_replay.c and bind_calls.c

/// Adds to the world's table of methods, which is on top of the stack.
void yomp_add_recording_methods(lua_State *lua);
int yomp_new_replay(lua_State *lua);
void yomp_define_replay(lua_State *lua);
/// The first argument.
yomp_replay *yomp_check_replay(lua_State *lua);
int yomp_list_calls(lua_State *lua);
int yomp_describe_origin(lua_State *lua);

// ---- bind_model.c

int yomp_new_model(lua_State *lua);
void yomp_define_model(lua_State *lua);

// ---- bind_figure.c

/// An outfit from the one wardrobe that this state's worlds share.
const yomp_outfit *yomp_shared_outfit(lua_State *lua);
void yomp_push_pose(lua_State *lua, const yomp_world *world, yomp_id id);
void yomp_push_appearance(lua_State *lua, const yomp_world *world, yomp_id id);
void yomp_push_clips(lua_State *lua, const yomp_world *world, yomp_id id);
void yomp_push_fallbacks(lua_State *lua, const yomp_kit *kit);
void yomp_push_layer(lua_State *lua, const yomp_world *world, uint32_t place);
int yomp_new_rig(lua_State *lua);
void yomp_define_rig(lua_State *lua);

// ---- bind_things.c

/// These three are methods of a world.
int yomp_get_thing(lua_State *lua);
int yomp_list_things(lua_State *lua);
int yomp_get_gravity(lua_State *lua);
void yomp_define_thing(lua_State *lua);

// ---- bind_camera.c

/// A method of a world.
int yomp_new_camera(lua_State *lua);
void yomp_define_camera(lua_State *lua);

// ---- bind_tuning.c

/// Adds to the world's table of methods, which is on top of the stack.
void yomp_add_tuning_methods(lua_State *lua);

// ---- bind_net.c

int yomp_new_server(lua_State *lua);
int yomp_new_client(lua_State *lua);
void yomp_define_peers(lua_State *lua);
/// The world of the server or client at `index`. It sets that one, and the other to NULL.
yomp_world *yomp_check_either_peer(lua_State *lua, int index, yomp_server **server, yomp_client **client);
/// Closes the server or client of the world at `index`, if it has one.
void yomp_close_peer_of(lua_State *lua, int index);
/// What a script sent, or as a string any other bytes.
void yomp_push_parcel(lua_State *lua, const void *bytes, size_t size);

// ---- bind_tools.c

int yomp_world_coverage(lua_State *lua);
int yomp_read_data(lua_State *lua);

// ---- keymap_file.c

int yomp_check_keymap(lua_State *lua);

// ---- module.c

int luaopen_yomp_core(lua_State *lua);

#endif
