// What the bindings of models and of their poses share.
#ifndef YOMP_LUA_BIND_MODEL_H
#define YOMP_LUA_BIND_MODEL_H

#include "lua/binding.h"
#include "pose/blend.h"

#define YOMP_MODEL_TYPE "yomp.Model"

/// All of it is in the puppet's arena.
typedef struct yomp_bound_model {
    yomp_puppet puppet;
    int quads;
    int *parents;
    yomp_quad *rest;
    yomp_placement *scratch; ///< One for each node.
    yomp_frames *frames;     ///< For each take, made at its first blend.
} yomp_bound_model;

/// The node that a string names. Raises if there is none.
int yomp_check_node(lua_State *lua, int index, const yomp_puppet *puppet);

void yomp_define_pose(lua_State *lua);
/// Each has the model as its first argument, and returns a pose.
int yomp_rest_pose(lua_State *lua);
int yomp_sample_pose(lua_State *lua);
int yomp_blend_pose(lua_State *lua);

#endif
