// Runs a profile or a map in a Lua state of its own, within limits of time and memory.
// This guards against mistakes. It is no security boundary.
#ifndef YOMP_LUA_SANDBOX_H
#define YOMP_LUA_SANDBOX_H

#include "lua/heap.h"
#include "rules/value.h"

#include <lauxlib.h>
#include <setjmp.h>

typedef struct yomp_limits {
    size_t file_size, memory, values;
    double seconds; ///< Of processor time.
    bool is_map;
} yomp_limits;

extern const yomp_limits yomp_profile_limits, yomp_map_limits;

typedef struct yomp_sandbox {
    lua_State *lua;
    yomp_limits limits;
    yomp_heap heap;
    jmp_buf *escape; ///< Where a failed allocation goes.
    double deadline;
    int line;                    ///< Where the file was last seen running.
    struct yomp_hook_call *call; ///< The one being run.
    bool velocity_is_out;        ///< It holds a table that it may have changed.
} yomp_sandbox;

/// The sandbox must stay where it is until it is closed. Close it whatever the result.
bool yomp_sandbox_open(yomp_sandbox *sandbox, const yomp_limits *limits, yomp_error *error);
void yomp_sandbox_close(yomp_sandbox *sandbox);
yomp_sandbox *yomp_sandbox_of(lua_State *lua);

/// Runs a source and converts the table that it returns. Its functions, sealed so that they can keep no
/// state, stay in the registry in a list under the source's address.
const yomp_value *yomp_sandbox_run(yomp_sandbox *sandbox, const yomp_source *source, yomp_arena *arena,
                                   yomp_error *error);

typedef void yomp_errand(lua_State *lua, void *context);

/// Calls `function` on an empty stack. An error gets the path and the line at fault. Running out of
/// memory also closes the sandbox, which leaves `lua` NULL.
bool yomp_sandbox_protect(yomp_sandbox *sandbox, yomp_errand *function, void *context, const char *path,
                          yomp_error *error);

/// Opens, runs and closes.
const yomp_value *yomp_evaluate_source(const yomp_source *source, const yomp_limits *limits,
                                       yomp_arena *arena, yomp_error *error);

// ---- convert.c

typedef struct yomp_conversion {
    yomp_arena *arena;
    const yomp_source *source;
    size_t values_left;
    int places;    ///< Stack index of the table that gives each table's lines, or 0.
    int functions; ///< Stack index of a list to collect functions in, or 0 to refuse them.
} yomp_conversion;

/// Converts the value on top of the stack, or raises an error that starts "profile:LINE: ".
void yomp_convert(lua_State *lua, yomp_conversion *conversion, yomp_value *value);

// ---- modules.c

/// Lets `require` find the stock scripts, before anything on the disk.
void yomp_preload_stock(lua_State *lua);
/// Pushes a table of the maths functions that give the same bits everywhere.
void yomp_push_exact_maths(lua_State *lua);

#endif
