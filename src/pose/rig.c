// Makes a rig from its profile and its files.
#include "pose/clip.h"

static const char *keep(yomp_reader *reader, const char *text) {
    char *copy = yomp_reader_take(reader, strlen(text) + 1, 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

const yomp_socket *yomp_find_socket(const yomp_rig *rig, const char *name, yomp_guess *guess) {
    for (int i = 0; i < rig->sockets.count; i++) {
        if (strcmp(rig->sockets.items[i].name, name) == 0)
            return &rig->sockets.items[i];
        if (guess)
            yomp_guess_offer(guess, rig->sockets.items[i].name);
    }
    return NULL;
}

int yomp_find_joint(const yomp_rig *rig, const char *name, yomp_guess *guess) {
    int role = yomp_find_name(yomp_role_names, name, NULL);
    if (role >= 0)
        return rig->roles[role];
    int node = yomp_find_node(rig->puppet, name, NULL);
    if (node < 0 && guess) {
        yomp_find_name(yomp_role_names, name, guess);
        yomp_find_node(rig->puppet, name, guess);
    }
    return node < 0 ? -1 : rig->joint_of_node[node];
}

static bool hide_nodes(yomp_rig *rig, yomp_reader *reader, const yomp_value *hide) {
    const yomp_puppet *puppet = rig->puppet;
    rig->shown = yomp_reader_take(reader, (size_t)puppet->node_count, sizeof(bool));
    if (!rig->shown)
        return false;
    for (int node = 0; node < puppet->node_count; node++)
        rig->shown[node] = puppet->nodes[node].in_scene;
    for (int i = 0; hide && i < hide->item_count; i++) {
        yomp_guess guess = {.wrong = hide->children[i].string};
        int node = yomp_find_node(puppet, guess.wrong, &guess);
        if (node < 0)
            return yomp_fault(reader, &hide->children[i], "hide: the model has no node '%s'%s", guess.wrong,
                              yomp_guess_hint(&guess));
        rig->shown[node] = false;
    }
    for (int node = 0; node < puppet->node_count; node++)
        rig->shown[node] &= puppet->nodes[node].parent < 0 || rig->shown[puppet->nodes[node].parent];
    return true;
}

/// Mixamo gives every clip the same name, so only their files tell them apart.
static const char *stem_of(yomp_reader *reader, const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path, *dot = strrchr(name, '.');
    return yomp_arena_copy(reader->arena, name, dot ? (size_t)(dot - name) : strlen(name));
}

/// Files that share a rig need not list its bones alike, so they are matched by name.
static bool match_file(yomp_rig *rig, yomp_reader *reader, const yomp_value *where, const yomp_puppet *file) {
    const yomp_puppet *model = rig->puppet;
    int *nodes = yomp_reader_take(reader, (size_t)model->node_count, sizeof(int));
    if (!nodes)
        return false;
    if (file->node_count > YOMP_MAX_JOINTS)
        return yomp_fault(reader, where, "'%s' has more than a rig's limit of %d nodes", where->string,
                          YOMP_MAX_JOINTS);
    for (int node = 0; node < model->node_count; node++) {
        yomp_guess guess = {.wrong = model->nodes[node].name};
        int role = rig->joints[rig->joint_of_node[node]].role;
        nodes[node] = file == model ? node : yomp_find_node(file, guess.wrong, role < 0 ? NULL : &guess);
        if (nodes[node] < 0 && role >= 0)
            return yomp_fault(reader, where, "'%s' has no bone '%s', which is the model's %s%s",
                              where->string, guess.wrong, yomp_role_names[role], yomp_guess_hint(&guess));
    }
    rig->files.items[rig->files.count++] =
        (yomp_clip_file){file, nodes, file->take_count == 1 ? stem_of(reader, where->string) : NULL};
    return true;
}

static bool check_take(const yomp_rig *rig, yomp_reader *reader, const yomp_value *where, const char *name) {
    yomp_guess guess = {.wrong = name};
    return yomp_own_take(rig, name, &guess).take ||
           yomp_fault(reader, where, "the rig's files have no clip '%s'%s", name, yomp_guess_hint(&guess));
}

static yomp_aliases read_aliases(const yomp_rig *rig, yomp_reader *reader, const yomp_value *table) {
    int count = table ? table->entry_count : 0;
    yomp_aliases aliases = {yomp_reader_take(reader, (size_t)count, sizeof(yomp_alias)), 0};
    for (int i = 0; i < count && !reader->failed; i++) {
        const yomp_value *entry = yomp_entry_at(table, i);
        if (!yomp_is_false(entry) && check_take(rig, reader, entry, entry->string))
            aliases.items[aliases.count++] =
                (yomp_alias){keep(reader, entry->key), keep(reader, entry->string)};
    }
    return aliases;
}

static bool place_sockets(yomp_rig *rig, yomp_reader *reader, const yomp_rig_def *def) {
    int lent = rig->fallback ? rig->fallback->sockets.count : 0;
    rig->sockets.items =
        yomp_reader_take(reader, (size_t)def->sockets.count + (size_t)lent, sizeof(yomp_socket));
    for (int i = 0; i < def->sockets.count && !reader->failed; i++) {
        const yomp_socket_def *socket = &def->sockets.items[i];
        yomp_guess guess = {.wrong = socket->bone->string};
        int joint = yomp_find_joint(rig, guess.wrong, &guess);
        if (joint < 0)
            return yomp_fault(reader, socket->bone, "sockets.%s: the model has no bone '%s'%s",
                              socket->origin.name, guess.wrong, yomp_guess_hint(&guess));
        rig->sockets.items[rig->sockets.count++] =
            (yomp_socket){keep(reader, socket->origin.name), joint,
                          matrix_turning(yomp_quat_from_angles(socket->rotate), socket->at)};
    }
    for (int i = 0; i < lent && !reader->failed; i++) {
        yomp_socket socket = rig->fallback->sockets.items[i];
        int role = rig->fallback->joints[socket.joint].role;
        socket.joint = role < 0 ? -1 : rig->roles[role];
        if (socket.joint >= 0 && !yomp_find_socket(rig, socket.name, NULL))
            rig->sockets.items[rig->sockets.count++] = socket;
    }
    return !reader->failed;
}

static bool assemble(yomp_rig *rig, yomp_reader *reader, const yomp_rig_def *def,
                     const yomp_puppet *const *puppets) {
    int extra = def->clip_files ? def->clip_files->item_count : 0;
    rig->files.items = yomp_reader_take(reader, (size_t)extra + 1, sizeof(yomp_clip_file));
    if (!yomp_join_skeleton(rig, reader, def) || !hide_nodes(rig, reader, def->hide) ||
        !yomp_measure_skeleton(rig, reader, def))
        return false;
    for (int i = 0; i <= extra; i++)
        if (!match_file(rig, reader, i ? &def->clip_files->children[i - 1] : def->model, puppets[i]))
            return false;
    rig->aliases = read_aliases(rig, reader, def->clips);
    rig->twins = read_aliases(rig, reader, def->twins);
    for (int i = 0; def->twins && i < def->twins->entry_count; i++)
        check_take(rig, reader, yomp_entry_at(def->twins, i), yomp_entry_at(def->twins, i)->key);
    return place_sockets(rig, reader, def);
}

bool yomp_make_rig(yomp_rig *rig, yomp_reader *reader, const yomp_rig_def *def,
                   const yomp_puppet *const *puppets, yomp_rig *fallback) {
    yomp_arena *outer = reader->arena;
    reader->arena = &rig->arena;
    rig->puppet = puppets[0];
    rig->fallback = fallback;
    bool made = assemble(rig, reader, def, puppets);
    reader->arena = outer;
    return made;
}
