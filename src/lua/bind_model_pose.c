// A model's poses. They are values: every operation makes a new one.
#include "lua/bind_model.h"

#define POSE_TYPE "yomp.Pose"
/// Weights are summed as floats.
#define MOST_WEIGHT 1e6

/// Its environment is a list that holds its model, which so outlives it.
typedef struct pose {
    yomp_bound_model *model;
    yomp_matrix *placed; ///< After the locals; filled at first use.
    bool is_placed;
    yomp_quad locals[];
} pose;

/// A new pose of the model at `owner`, or of that pose's model, which starts as `from`.
static pose *push_pose(lua_State *lua, int owner, yomp_bound_model *model, const yomp_quad *from) {
    size_t size = (size_t)model->quads * sizeof(yomp_quad);
    pose *made =
        lua_newuserdata(lua, sizeof *made + size + (size_t)model->puppet.node_count * sizeof(yomp_matrix));
    *made = (pose){model, (yomp_matrix *)(made->locals + model->quads), false};
    memcpy(made->locals, from, size);
    luaL_setmetatable(lua, POSE_TYPE);
    if (lua_touserdata(lua, owner) == model) {
        lua_createtable(lua, 1, 0);
        lua_pushvalue(lua, owner);
        yomp_append(lua);
    } else {
        lua_getfenv(lua, owner);
    }
    lua_setfenv(lua, -2);
    return made;
}

static pose *check_pose_of(lua_State *lua, int index, const yomp_bound_model *model) {
    pose *given = luaL_testudata(lua, index, POSE_TYPE);
    if (!given || given->model != model)
        luaL_error(lua, "a pose of the same model is needed, not %s",
                   given ? "another's" : luaL_typename(lua, index));
    return given;
}

static const yomp_matrix *places_of(pose *of) {
    if (!of->is_placed)
        yomp_local_to_model(of->locals, of->model->parents, of->model->puppet.node_count, of->placed);
    of->is_placed = true;
    return of->placed;
}

// ---- Sampling and blending

static int check_take(lua_State *lua, const yomp_puppet *puppet, const char *name) {
    yomp_guess guess = {.wrong = name};
    int take = yomp_find_take(puppet, name, NULL);
    if (take < 0 && yomp_find_take(puppet, name, &guess) < 0)
        luaL_error(lua, "the model has no clip '%s'%s", name, yomp_guess_hint(&guess));
    return take;
}

static float time_within(const yomp_take *take, double time, bool loops) {
    double length = (double)take->end - take->start;
    if (loops && length > 0)
        time -= length * yomp_floor((time - take->start) / length);
    return (float)clamp_double(time, take->start, take->end);
}

static float check_weight(lua_State *lua, double weight) {
    if (weight < 0 || weight > MOST_WEIGHT)
        luaL_error(lua, "a weight must be from 0 to %f, not %f", MOST_WEIGHT, weight);
    return (float)weight;
}

/// From the table on top of the stack. Its memory is left on the stack.
static const float *read_mask(lua_State *lua, const yomp_bound_model *model) {
    const float unnamed = -1;
    int table = lua_gettop(lua), count = model->quads * YOMP_QUAD;
    float *mask = lua_newuserdata(lua, (size_t)count * sizeof *mask);
    for (int i = 0; i < count; i++)
        mask[i] = unnamed;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        int node = yomp_check_node(lua, -2, &model->puppet);
        mask[node] = check_weight(lua, yomp_check_finite(lua, -1, "a mask's weight"));
    }
    for (int i = 0; i < count; i++)
        if (mask[i] == unnamed)
            mask[i] = i < model->puppet.node_count && model->parents[i] >= 0 ? mask[model->parents[i]] : 0;
    return mask;
}

static void read_clip(lua_State *lua, int part, yomp_bound_model *model, yomp_sample *sample) {
    int index = check_take(lua, &model->puppet, lua_tostring(lua, -1));
    const yomp_take *take = &model->puppet.takes[index];
    yomp_frames *frames = &model->frames[index], made;
    if (!frames->poses) {
        if (!yomp_resample(&model->puppet, take, &model->puppet.arena, &made))
            luaL_error(lua, "the frames of '%s' do not fit in memory (the limit is %d MB)", take->name,
                       YOMP_MAX_FRAME_BYTES >> 20);
        *frames = made;
    }
    float time = time_within(take, yomp_number_option(lua, part, "time", 0),
                             yomp_flag_option(lua, part, "loop", false));
    sample->frames = frames;
    sample->share = take->end > take->start ? (time - take->start) / (take->end - take->start) : 0;
}

/// From the table on top of the stack. `still` is where a pose is made into frames.
static yomp_sample read_part(lua_State *lua, yomp_bound_model *model, yomp_frames *still) {
    static const char *const keys[] = {"clip", "time", "loop", "pose", "weight", "mask", NULL};
    int part = lua_gettop(lua);
    luaL_checkstack(lua, LUA_MINSTACK, "a blend");
    if (!lua_istable(lua, part))
        luaL_error(lua, "a part must be a table, as in { clip = \"walk\", time = 0.5 }, not a %s",
                   luaL_typename(lua, part));
    yomp_check_options(lua, part, keys);
    yomp_sample sample = {still, .weight = check_weight(lua, yomp_number_option(lua, part, "weight", 1))};
    bool has_pose = yomp_push_option(lua, part, "pose", LUA_TNONE);
    if (has_pose)
        *still = (yomp_frames){check_pose_of(lua, -1, model)->locals, 1, model->quads};
    if (has_pose == yomp_push_option(lua, part, "clip", LUA_TSTRING))
        luaL_error(lua, "a part needs either a clip or a pose");
    if (!has_pose)
        read_clip(lua, part, model, &sample);
    if (yomp_push_option(lua, part, "mask", LUA_TTABLE))
        sample.mask = read_mask(lua, model);
    return sample;
}

int yomp_rest_pose(lua_State *lua) {
    yomp_bound_model *model = luaL_checkudata(lua, 1, YOMP_MODEL_TYPE);
    push_pose(lua, 1, model, model->rest);
    return 1;
}

int yomp_sample_pose(lua_State *lua) {
    static const char *const keys[] = {"loop", NULL};
    yomp_bound_model *model = luaL_checkudata(lua, 1, YOMP_MODEL_TYPE);
    const yomp_take *take = &model->puppet.takes[check_take(lua, &model->puppet, luaL_checkstring(lua, 2))];
    yomp_check_options(lua, 4, keys);
    float time =
        time_within(take, yomp_check_finite(lua, 3, "the time"), yomp_flag_option(lua, 4, "loop", false));
    pose *made = push_pose(lua, 1, model, model->rest);
    yomp_play_take(&model->puppet, take, time, model->scratch);
    yomp_pack_locals(made->locals, model->scratch, model->puppet.node_count);
    return 1;
}

int yomp_blend_pose(lua_State *lua) {
    yomp_bound_model *model = luaL_checkudata(lua, 1, YOMP_MODEL_TYPE);
    luaL_checktype(lua, 2, LUA_TTABLE);
    int count = (int)lua_objlen(lua, 2);
    if (count < 1 || count > YOMP_MAX_SAMPLES)
        return luaL_error(lua, "a blend is a list of 1 to %d parts, not of %d", YOMP_MAX_SAMPLES, count);
    yomp_sample samples[YOMP_MAX_SAMPLES];
    yomp_frames stills[YOMP_MAX_SAMPLES];
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, 2, i + 1);
        samples[i] = read_part(lua, model, &stills[i]);
    }
    yomp_blend(samples, count, model->rest, model->quads, push_pose(lua, 1, model, model->rest)->locals);
    return 1;
}

static int subtract(lua_State *lua) {
    pose *from = luaL_checkudata(lua, 1, POSE_TYPE), *reference = check_pose_of(lua, 2, from->model);
    yomp_subtract_pose(push_pose(lua, 1, from->model, from->locals)->locals, reference->locals,
                       from->model->quads);
    return 1;
}

static int add(lua_State *lua) {
    pose *base = luaL_checkudata(lua, 1, POSE_TYPE);
    yomp_frames still;
    lua_settop(lua, 2);
    yomp_sample difference = read_part(lua, base->model, &still);
    yomp_add_sample(push_pose(lua, 1, base->model, base->locals)->locals, difference);
    return 1;
}

// ---- Nodes

static void push_floats(lua_State *lua, const float *floats, int count) {
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++, yomp_append(lua))
        lua_pushnumber(lua, floats[i]);
}

static int placement(lua_State *lua) {
    pose *of = luaL_checkudata(lua, 1, POSE_TYPE);
    yomp_placement local = yomp_get_local(of->locals, yomp_check_node(lua, 2, &of->model->puppet));
    lua_newtable(lua);
    yomp_push_vector(lua, local.translation);
    lua_setfield(lua, -2, "translation");
    push_floats(lua, (float[]){local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w}, 4);
    lua_setfield(lua, -2, "rotation");
    yomp_push_vector(lua, local.scale);
    lua_setfield(lua, -2, "scale");
    return 1;
}

static yomp_quat check_rotation(lua_State *lua) {
    float parts[4];
    for (int i = 0; i < 4; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i + 1);
        parts[i] = (float)clamp_double(yomp_check_finite(lua, -1, "each of a rotation's x, y, z and w"),
                                       -MOST_WEIGHT, MOST_WEIGHT);
    }
    return quat_unit((yomp_quat){parts[0], parts[1], parts[2], parts[3]});
}

static int with(lua_State *lua) {
    static const char *const keys[] = {"translation", "rotation", "scale", NULL};
    pose *from = luaL_checkudata(lua, 1, POSE_TYPE);
    int node = yomp_check_node(lua, 2, &from->model->puppet);
    yomp_placement local = yomp_get_local(from->locals, node);
    yomp_check_options(lua, 3, keys);
    if (yomp_push_option(lua, 3, "translation", LUA_TTABLE))
        local.translation = yomp_check_vector(lua, -1, "translation");
    if (yomp_push_option(lua, 3, "rotation", LUA_TTABLE))
        local.rotation = check_rotation(lua);
    if (yomp_push_option(lua, 3, "scale", LUA_TTABLE))
        local.scale = yomp_check_vector(lua, -1, "scale");
    yomp_set_local(push_pose(lua, 1, from->model, from->locals)->locals, node, local);
    return 1;
}

static int position(lua_State *lua) {
    pose *of = luaL_checkudata(lua, 1, POSE_TYPE);
    yomp_push_vector(lua, matrix_origin(&places_of(of)[yomp_check_node(lua, 2, &of->model->puppet)]));
    return 1;
}

static int matrix(lua_State *lua) {
    pose *of = luaL_checkudata(lua, 1, POSE_TYPE);
    push_floats(lua, (const float *)&places_of(of)[yomp_check_node(lua, 2, &of->model->puppet)], 16);
    return 1;
}

// ---- Vertices

static void visit_vertices(pose *of, int node, void (*visit)(void *user, yomp_vec3 at), void *user) {
    const yomp_puppet *puppet = &of->model->puppet;
    const yomp_matrix *placed = places_of(of);
    int mesh = puppet->nodes[node].mesh;
    for (int i = 0; mesh >= 0 && i < puppet->meshes[mesh].part_count; i++) {
        const yomp_mesh_part *part = &puppet->meshes[mesh].parts[i];
        for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++)
            visit(user, yomp_place_vertex(puppet, node, &part->vertices[vertex], placed));
    }
}

static void append_vertex(void *lua, yomp_vec3 at) {
    yomp_push_vector(lua, at);
    yomp_append(lua);
}

static int vertices(lua_State *lua) {
    pose *of = luaL_checkudata(lua, 1, POSE_TYPE);
    int node = yomp_check_node(lua, 2, &of->model->puppet);
    lua_newtable(lua);
    visit_vertices(of, node, append_vertex, lua);
    return 1;
}

static void enclose(void *user, yomp_vec3 at) {
    yomp_vec3 *box = user;
    box[0] = vec3(min_float(box[0].x, at.x), min_float(box[0].y, at.y), min_float(box[0].z, at.z));
    box[1] = vec3(max_float(box[1].x, at.x), max_float(box[1].y, at.y), max_float(box[1].z, at.z));
}

static int bounds(lua_State *lua) {
    pose *of = luaL_checkudata(lua, 1, POSE_TYPE);
    const yomp_puppet *puppet = &of->model->puppet;
    yomp_vec3 box[] = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    int only = lua_isnoneornil(lua, 2) ? -1 : yomp_check_node(lua, 2, puppet);
    for (int node = 0; node < puppet->node_count; node++)
        if (only < 0 ? puppet->nodes[node].in_scene : node == only)
            visit_vertices(of, node, enclose, box);
    if (box[0].x > box[1].x)
        return 0;
    yomp_push_vector(lua, box[0]);
    yomp_push_vector(lua, box[1]);
    return 2;
}

static int read_member(lua_State *lua) {
    yomp_find_member(lua, "pose", "");
    return 1;
}

void yomp_define_pose(lua_State *lua) {
    static const luaL_Reg methods[] = {{"placement", placement},
                                       {"with", with},
                                       {"minus", subtract},
                                       {"plus", add},
                                       {"position", position},
                                       {"matrix", matrix},
                                       {"vertices", vertices},
                                       {"bounds", bounds},
                                       {NULL, NULL}};
    yomp_define_type(lua, POSE_TYPE, methods, (const luaL_Reg[]){{NULL, NULL}}, read_member,
                     (const char *const[]){NULL});
    lua_pop(lua, 1);
}
