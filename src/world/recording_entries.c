// One entry of a recording: to bytes, from bytes, and as a call on a world.
#include "world/recording.h"

/// The parts that an entry may have, in the order that they are stored.
enum { ID = 1, COUNT = 2, FLAGS = 4, HASH = 8, NAME = 16, DETAIL = 32, POINT = 64, NUMBER = 128 };
enum { PACKED = 256, DIGEST = 512, VECTORS = 1024 };
/// An entry whose first byte has this bit is an input. Any other starts with its kind.
enum { INPUT_BIT = 0x80 };

static const uint16_t parts_of[YOMP_ENTRY_KINDS] = {
    [YOMP_ENTRY_WORLD] = COUNT | FLAGS | HASH | NAME | DETAIL | NUMBER | PACKED,
    [YOMP_ENTRY_TEXT] = FLAGS | NAME | PACKED,
    [YOMP_ENTRY_MODEL] = FLAGS | HASH | NAME | DETAIL,
    [YOMP_ENTRY_KEYFRAME] = FLAGS | HASH | PACKED,
    [YOMP_ENTRY_TICK] = DIGEST,
    [YOMP_CALL_HOLD] = ID | FLAGS | NAME,
    [YOMP_CALL_PRESS] = ID | NAME,
    [YOMP_CALL_EQUIP] = ID | NAME,
    [YOMP_CALL_DROP] = ID | NAME,
    [YOMP_CALL_PICK_UP] = ID | COUNT,
    [YOMP_CALL_SEND] = ID | NAME,
    [YOMP_CALL_APPLY] = ID | NAME,
    [YOMP_CALL_HURT] = ID | COUNT | NUMBER,
    [YOMP_CALL_TELEPORT] = ID | POINT,
    [YOMP_CALL_PUSH] = ID | POINT,
    [YOMP_CALL_ENTER] = ID | NAME,
    [YOMP_CALL_SET_VAR] = ID | FLAGS | NAME | NUMBER,
    [YOMP_CALL_SPAWN] = ID | COUNT | FLAGS | NAME | DETAIL | POINT | NUMBER,
    [YOMP_CALL_DESPAWN] = ID,
    [YOMP_CALL_SNAPSHOT] = 0,
    [YOMP_CALL_RESTORE] = COUNT | FLAGS | PACKED,
    [YOMP_CALL_RELOAD] = FLAGS,
    [YOMP_CALL_COMMAND] = COUNT | FLAGS | NAME | DETAIL | POINT | VECTORS,
};

void yomp_put_entry(yomp_text *out, yomp_input_memory *memory, const yomp_recorded *entry) {
    if (entry->kind == YOMP_CALL_INPUT) {
        yomp_put_input(out, memory, entry->id, &entry->input);
        return;
    }
    unsigned parts = parts_of[entry->kind];
    yomp_put_count(out, entry->kind);
    if (parts & ID)
        yomp_put_count(out, entry->id);
    if (parts & COUNT)
        yomp_put_count(out, entry->count);
    if (parts & FLAGS)
        yomp_put_count(out, entry->flags);
    if (parts & HASH)
        yomp_text_add(out, &entry->hash, sizeof entry->hash);
    if (parts & NAME)
        yomp_put_string(out, entry->name);
    if (parts & DETAIL)
        yomp_put_string(out, entry->detail);
    if (parts & POINT)
        yomp_text_add(out, &entry->point, sizeof entry->point);
    if (parts & NUMBER)
        yomp_text_add(out, &entry->number, sizeof entry->number);
    if (parts & PACKED) {
        yomp_put_count(out, (uint64_t)(entry->packed.end - entry->packed.next));
        yomp_text_add(out, entry->packed.next, (size_t)(entry->packed.end - entry->packed.next));
    }
    if (parts & DIGEST)
        yomp_text_add(out, &(uint16_t){(uint16_t)entry->hash}, sizeof(uint16_t));
    if (parts & VECTORS)
        yomp_text_add(out, entry->vectors, sizeof entry->vectors);
    if (entry->kind == YOMP_ENTRY_KEYFRAME)
        *memory = (yomp_input_memory){0};
}

bool yomp_take_entry(yomp_bytes *in, yomp_input_memory *memory, yomp_recorded *entry) {
    if (in->next < in->end && *in->next & INPUT_BIT) {
        *entry = (yomp_recorded){YOMP_CALL_INPUT, .name = "", .detail = ""};
        yomp_take_input(in, memory, &entry->id, &entry->input);
        return !in->failed;
    }
    uint64_t kind = yomp_take_count(in);
    if (kind >= YOMP_ENTRY_KINDS || kind == YOMP_CALL_INPUT)
        return false;
    unsigned parts = parts_of[kind];
    *entry = (yomp_recorded){(yomp_entry_kind)kind, .name = "", .detail = ""};
    if (parts & ID)
        entry->id = (yomp_id)yomp_take_count(in);
    if (parts & COUNT)
        entry->count = yomp_take_count(in);
    if (parts & FLAGS)
        entry->flags = yomp_take_count(in);
    if (parts & HASH)
        yomp_take_into(in, &entry->hash, sizeof entry->hash);
    if (parts & NAME)
        entry->name = yomp_take_string(in);
    if (parts & DETAIL)
        entry->detail = yomp_take_string(in);
    if (parts & POINT)
        yomp_take_into(in, &entry->point, sizeof entry->point);
    if (parts & NUMBER)
        yomp_take_into(in, &entry->number, sizeof entry->number);
    if (parts & PACKED) {
        entry->packed.next = yomp_take_bytes(in, yomp_take_count(in));
        entry->packed.end = in->next;
    }
    if (parts & DIGEST)
        yomp_take_into(in, &entry->hash, sizeof(uint16_t));
    if (parts & VECTORS)
        yomp_take_into(in, entry->vectors, sizeof entry->vectors);
    if (kind == YOMP_ENTRY_KEYFRAME)
        *memory = (yomp_input_memory){0};
    return !in->failed && (kind != YOMP_CALL_COMMAND || entry->count <= YOMP_SHOVE);
}

yomp_recorded yomp_entry_for(const char *thing, const yomp_command *command) {
    return (yomp_recorded){YOMP_CALL_COMMAND,
                           .count = command->verb,
                           .flags =
                               command->turns * YOMP_COMMAND_TURNS | command->colours * YOMP_COMMAND_COLOURS,
                           .name = thing,
                           .detail = command->surface ? command->surface : "",
                           .point = command->at,
                           .vectors = {command->rotate, command->velocity, command->colour}};
}

yomp_command yomp_command_in(const yomp_recorded *entry) {
    return (yomp_command){.verb = (yomp_verb)entry->count,
                          .at = entry->point,
                          .rotate = entry->vectors[0],
                          .velocity = entry->vectors[1],
                          .colour = entry->vectors[2],
                          .surface = *entry->detail ? entry->detail : NULL,
                          .turns = entry->flags & YOMP_COMMAND_TURNS,
                          .colours = entry->flags & YOMP_COMMAND_COLOURS};
}

static bool command_thing(yomp_world *world, const yomp_recorded *call, yomp_error *error) {
    yomp_command command = yomp_command_in(call);
    return yomp_thing_command(world, call->name, &command, error);
}

static bool spawn(yomp_world *world, const yomp_recorded *call, yomp_error *error) {
    yomp_spawn_def def = {call->name,
                          call->detail,
                          call->point,
                          call->number,
                          (uint8_t)call->count,
                          call->flags & YOMP_SPAWN_COLLIDES,
                          call->flags & YOMP_SPAWN_POSES};
    return yomp_spawn(world, &def, error) != 0;
}

bool yomp_make_call(yomp_world *world, const yomp_recorded *call, yomp_error *error) {
    yomp_id id = call->id;
    switch (call->kind) {
    case YOMP_CALL_INPUT:
        return yomp_character_set_input(world, id, &call->input, error);
    case YOMP_CALL_HOLD:
        return yomp_character_hold(world, id, call->name, call->flags, error);
    case YOMP_CALL_PRESS:
        return yomp_character_press(world, id, call->name, error);
    case YOMP_CALL_EQUIP:
        return yomp_character_equip(world, id, call->name, error);
    case YOMP_CALL_DROP:
        return yomp_character_drop(world, id, *call->name ? call->name : NULL, error) != 0;
    case YOMP_CALL_PICK_UP:
        return yomp_character_pick_up(world, id, (yomp_id)call->count, error);
    case YOMP_CALL_SEND:
        return yomp_character_send(world, id, call->name, error);
    case YOMP_CALL_APPLY:
        return yomp_character_apply(world, id, call->name, error);
    case YOMP_CALL_HURT:
        return yomp_character_hurt(world, id, call->number, (yomp_id)call->count, error);
    case YOMP_CALL_TELEPORT:
        return yomp_character_teleport(world, id, call->point, error);
    case YOMP_CALL_PUSH:
        return yomp_character_push(world, id, point_sub(call->point, (yomp_point){0}), error);
    case YOMP_CALL_ENTER:
        return yomp_character_enter(world, id, call->name, error);
    case YOMP_CALL_SET_VAR:
        return yomp_character_set_var(world, id, call->name, call->number, error);
    case YOMP_CALL_SPAWN:
        return spawn(world, call, error);
    case YOMP_CALL_DESPAWN:
        return yomp_despawn(world, id) || yomp_fail(error, "there is no character or item %u", id);
    case YOMP_CALL_COMMAND:
        return command_thing(world, call, error);
    default:
        return true;
    }
}
