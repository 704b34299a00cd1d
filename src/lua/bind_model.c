// `yomp.model`: what a model file holds.
#include "lua/bind_model.h"

#include "lua/model_files.h"
#include "pose/clip_files.h"

int yomp_check_node(lua_State *lua, int index, const yomp_puppet *puppet) {
    if (lua_type(lua, index) != LUA_TSTRING)
        luaL_error(lua, "a node is given by its name, not by a %s", luaL_typename(lua, index));
    yomp_guess guess = {.wrong = lua_tostring(lua, index)};
    int node = yomp_find_node(puppet, guess.wrong, &guess);
    if (node < 0)
        luaL_error(lua, "the model has no node '%s'%s", guess.wrong, yomp_guess_hint(&guess));
    return node;
}

// ---- Loading

static bool load(const char *dir, const char *name, yomp_puppet *puppet, yomp_error *error) {
    yomp_files files = {.dir = dir};
    yomp_model_file file;
    bool loaded = yomp_open_model(&file, &files, NULL, name, error) == YOMP_FOUND &&
                  yomp_load_puppet(&file, puppet, error);
    yomp_close_model(&file);
    yomp_watch_free(&files.watch);
    return loaded;
}

static bool add_clip_file(yomp_puppet *puppet, const char *dir, const char *name, yomp_error *error) {
    yomp_puppet file = {0};
    if (!load(dir, name, &file, error))
        return false;
    bool fits = puppet->node_count <= YOMP_MAX_JOINTS && file.node_count <= YOMP_MAX_JOINTS;
    bool added = fits ? yomp_absorb_takes(puppet, &file) || yomp_out_of_memory(error)
                      : yomp_fail_at(error, file.path, 1, "files that share clips have a limit of %d nodes",
                                     YOMP_MAX_JOINTS);
    yomp_arena_free(&file.arena);
    return added;
}

static bool prepare(yomp_bound_model *model, yomp_error *error) {
    yomp_puppet *puppet = &model->puppet;
    size_t count = (size_t)puppet->node_count;
    model->quads = yomp_quads_for(puppet->node_count);
    model->parents = yomp_arena_take(&puppet->arena, count * sizeof *model->parents);
    model->rest = yomp_arena_take(&puppet->arena, (size_t)model->quads * sizeof *model->rest);
    model->scratch = yomp_arena_take(&puppet->arena, count * sizeof *model->scratch);
    model->frames = yomp_arena_take(&puppet->arena, (size_t)puppet->take_count * sizeof *model->frames);
    if (!model->parents || !model->rest || !model->scratch || !model->frames)
        return yomp_out_of_memory(error);
    for (size_t i = 0; i < count; i++)
        model->parents[i] = puppet->nodes[i].parent;
    yomp_play_take(puppet, NULL, 0, model->scratch);
    yomp_pack_locals(model->rest, model->scratch, puppet->node_count);
    return true;
}

int yomp_new_model(lua_State *lua) {
    static const char *const keys[] = {"clip_files", "dir", NULL};
    enum { PATH = 1, DIR, OPTIONS };
    const char *path = luaL_checkstring(lua, PATH);
    yomp_check_options(lua, OPTIONS, keys);
    const char *dir = luaL_checkstring(lua, yomp_push_option(lua, OPTIONS, "dir", LUA_TSTRING) ? -1 : DIR);
    int clip_files = yomp_push_option(lua, OPTIONS, "clip_files", LUA_TTABLE) ? lua_gettop(lua) : 0;
    yomp_bound_model *model = lua_newuserdata(lua, sizeof *model);
    *model = (yomp_bound_model){0};
    luaL_setmetatable(lua, YOMP_MODEL_TYPE);
    lua_newtable(lua);
    lua_setfenv(lua, -2);
    yomp_error error;
    yomp_succeed(lua, load(dir, path, &model->puppet, &error), &error);
    for (int i = 1; clip_files && i <= (int)lua_objlen(lua, clip_files); i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, clip_files, i);
        if (lua_type(lua, -1) != LUA_TSTRING)
            return luaL_error(lua, "clip_files[%d] must be a path, not a %s", i, luaL_typename(lua, -1));
        yomp_succeed(lua, add_clip_file(&model->puppet, dir, lua_tostring(lua, -1), &error), &error);
    }
    yomp_succeed(lua, prepare(model, &error), &error);
    return 1;
}

static int free_model(lua_State *lua) {
    yomp_bound_model *model = luaL_checkudata(lua, 1, YOMP_MODEL_TYPE);
    yomp_arena_free(&model->puppet.arena);
    *model = (yomp_bound_model){0};
    return 0;
}

// ---- Contents

static yomp_puppet_mesh mesh_at(const yomp_puppet *puppet, int node) {
    return puppet->nodes[node].mesh < 0 ? (yomp_puppet_mesh){0} : puppet->meshes[puppet->nodes[node].mesh];
}

static void push_node(lua_State *lua, const yomp_puppet *puppet, int index) {
    const yomp_puppet_node *node = &puppet->nodes[index];
    yomp_puppet_mesh mesh = mesh_at(puppet, index);
    uint32_t triangles = 0;
    for (int i = 0; i < mesh.part_count; i++)
        triangles += mesh.parts[i].index_count / 3;
    lua_newtable(lua);
    yomp_set_string(lua, "name", node->name);
    yomp_set_string(lua, "parent", node->parent < 0 ? NULL : puppet->nodes[node->parent].name);
    yomp_set_boolean(lua, "joint", node->is_joint);
    yomp_set_boolean(lua, "in_scene", node->in_scene);
    yomp_set_number(lua, "triangles", triangles);
    if (node->skin >= 0)
        yomp_set_number(lua, "skin", node->skin + 1);
}

static void push_skin(lua_State *lua, const yomp_puppet *puppet, int index) {
    lua_newtable(lua);
    for (int i = 0; i < puppet->skins[index].count; i++, yomp_append(lua))
        lua_pushstring(lua, puppet->nodes[puppet->skins[index].nodes[i]].name);
}

static void push_clip(lua_State *lua, const yomp_puppet *puppet, int index) {
    const yomp_take *take = &puppet->takes[index];
    lua_newtable(lua);
    yomp_set_string(lua, "name", take->name);
    yomp_set_number(lua, "start", take->start);
    yomp_set_number(lua, "seconds", take->end - take->start);
}

static void push_warning(lua_State *lua, const yomp_puppet *puppet, int index) {
    lua_pushstring(lua, puppet->warnings[index]);
}

/// A list is made once, and kept in the model's environment.
static int push_list(lua_State *lua, const yomp_puppet *puppet, int count,
                     void (*push_item)(lua_State *, const yomp_puppet *, int)) {
    lua_getfenv(lua, 1);
    lua_getfield(lua, -1, lua_tostring(lua, 2));
    if (!lua_isnil(lua, -1))
        return 1;
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++, yomp_append(lua))
        push_item(lua, puppet, i);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -4, lua_tostring(lua, 2));
    return 1;
}

enum { PATH_FIELD, NODES, SKINS, CLIPS, WARNINGS, REST };

static int read_member(lua_State *lua) {
    const yomp_puppet *puppet = &((yomp_bound_model *)luaL_checkudata(lua, 1, YOMP_MODEL_TYPE))->puppet;
    switch (yomp_find_member(lua, "model", "")) {
    case PATH_FIELD:
        lua_pushstring(lua, puppet->path);
        return 1;
    case NODES:
        return push_list(lua, puppet, puppet->node_count, push_node);
    case SKINS:
        return push_list(lua, puppet, puppet->skin_count, push_skin);
    case CLIPS:
        return push_list(lua, puppet, puppet->take_count, push_clip);
    case WARNINGS:
        return push_list(lua, puppet, puppet->warning_count, push_warning);
    case REST:
        return yomp_rest_pose(lua);
    default:
        return 1;
    }
}

static void push_part(lua_State *lua, const yomp_puppet *puppet, const yomp_mesh_part *part,
                      uint32_t first_vertex) {
    lua_newtable(lua);
    lua_newtable(lua);
    for (int i = 0; i < YOMP_COUNT(part->colour); i++, yomp_append(lua))
        lua_pushnumber(lua, part->colour[i]);
    lua_setfield(lua, -2, "colour");
    lua_createtable(lua, (int)part->index_count, 0);
    for (uint32_t i = 0; i < part->index_count; i++) {
        lua_pushnumber(lua, first_vertex + part->indices[i]);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    lua_setfield(lua, -2, "indices");
    if (part->image < 0 || !puppet->images[part->image].size)
        return;
    lua_pushlstring(lua, (const char *)puppet->images[part->image].bytes, puppet->images[part->image].size);
    lua_setfield(lua, -2, "image");
}

static int list_parts(lua_State *lua) {
    const yomp_puppet *puppet = &((yomp_bound_model *)luaL_checkudata(lua, 1, YOMP_MODEL_TYPE))->puppet;
    yomp_puppet_mesh mesh = mesh_at(puppet, yomp_check_node(lua, 2, puppet));
    uint32_t first_vertex = 1;
    lua_newtable(lua);
    for (int i = 0; i < mesh.part_count; first_vertex += mesh.parts[i++].vertex_count, yomp_append(lua))
        push_part(lua, puppet, &mesh.parts[i], first_vertex);
    return 1;
}

void yomp_define_model(lua_State *lua) {
    static const char *const fields[] = {[PATH_FIELD] = "path",
                                         [NODES] = "nodes",
                                         [SKINS] = "skins",
                                         [CLIPS] = "clips",
                                         [WARNINGS] = "warnings",
                                         [REST] = "rest",
                                         NULL};
    static const luaL_Reg methods[] = {
        {"sample", yomp_sample_pose}, {"blend", yomp_blend_pose}, {"parts", list_parts}, {NULL, NULL}};
    static const luaL_Reg meta[] = {{"__gc", free_model}, {NULL, NULL}};
    yomp_define_type(lua, YOMP_MODEL_TYPE, methods, meta, read_member, fields);
    lua_pop(lua, 1);
    yomp_define_pose(lua);
}
