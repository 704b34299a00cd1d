// One entry of a recording: to bytes, from bytes, and as a call on a world.
#include "world/recording.h"

#include <string.h>

/// The parts that an entry may have, in the order that they are stored.
enum { ID = 1, COUNT = 2, FLAGS = 4, HASH = 8, NAME = 16, DETAIL = 32, POINT = 64, NUMBER = 128 };
enum { PACKED = 256, DIGEST = 512, INPUT = 1024 };
enum { AXES = sizeof(yomp_input) / sizeof(float) };

_Static_assert(AXES == 8, "one byte says which axes have changed; more need a new recording format");

static const uint16_t parts_of[YOMP_ENTRY_KINDS] = {
    [YOMP_ENTRY_WORLD] = COUNT | FLAGS | HASH | NAME | DETAIL | NUMBER | PACKED,
    [YOMP_ENTRY_TEXT] = FLAGS | NAME | PACKED,
    [YOMP_ENTRY_MODEL] = FLAGS | HASH | NAME | DETAIL,
    [YOMP_ENTRY_KEYFRAME] = FLAGS | HASH | PACKED,
    [YOMP_ENTRY_TICK] = DIGEST,
    [YOMP_CALL_INPUT] = ID | INPUT,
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
};

/// Floats that are near have bits that are near, so the difference of the bits is short and exact.
static void put_input(yomp_text *out, yomp_input *last, const yomp_input *input) {
    uint32_t before[AXES], now[AXES];
    memcpy(before, last, sizeof before);
    memcpy(now, input, sizeof now);
    unsigned char changed = 0;
    for (int i = 0; i < AXES; i++)
        changed |= (unsigned char)((now[i] != before[i]) << i);
    yomp_text_add(out, &changed, 1);
    for (int i = 0; i < AXES; i++) {
        uint32_t step = now[i] - before[i];
        if (step)
            yomp_put_count(out, step << 1 ^ (0 - (step >> 31)));
    }
    *last = *input;
}

static void take_input(yomp_bytes *in, yomp_input *last) {
    uint32_t bits[AXES];
    memcpy(bits, last, sizeof bits);
    unsigned char changed;
    yomp_take_into(in, &changed, 1);
    for (int i = 0; i < AXES; i++) {
        uint32_t folded = changed >> i & 1 ? (uint32_t)yomp_take_count(in) : 0;
        bits[i] += folded >> 1 ^ (0 - (folded & 1));
    }
    memcpy(last, bits, sizeof bits);
}

void yomp_put_entry(yomp_text *out, yomp_input_memory *memory, const yomp_recorded *entry) {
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
    if (parts & INPUT)
        put_input(out, &memory->last[entry->id % YOMP_REMEMBERED_INPUTS], &entry->input);
    if (entry->kind == YOMP_ENTRY_KEYFRAME)
        *memory = (yomp_input_memory){0};
}

bool yomp_take_entry(yomp_bytes *in, yomp_input_memory *memory, yomp_recorded *entry) {
    uint64_t kind = yomp_take_count(in);
    if (kind >= YOMP_ENTRY_KINDS)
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
    if (parts & INPUT) {
        take_input(in, &memory->last[entry->id % YOMP_REMEMBERED_INPUTS]);
        entry->input = memory->last[entry->id % YOMP_REMEMBERED_INPUTS];
    }
    if (kind == YOMP_ENTRY_KEYFRAME)
        *memory = (yomp_input_memory){0};
    return !in->failed;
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
    default:
        return true;
    }
}
