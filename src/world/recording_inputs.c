// Inputs as bits. They are most of a recording, since a mouse changes five floats on every tick.
#include "world/recording.h"

#include <string.h>

enum { LONGEST_CODE = 33, SIXTEENTHS = 4 };

_Static_assert(sizeof(yomp_input) == YOMP_INPUT_AXES * sizeof(uint32_t),
               "another axis needs a new recording format");

/// Bytes are filled from their highest bit.
typedef struct bit_writer {
    unsigned char bytes[(YOMP_INPUT_AXES + 2) * 2 * LONGEST_CODE / 8];
    size_t count;
} bit_writer;

typedef struct bit_reader {
    yomp_bytes *in;
    unsigned char byte;
    int left;
} bit_reader;

static void put_bits(bit_writer *out, uint64_t bits, int count) {
    for (; count-- > 0; out->count++)
        out->bytes[out->count / 8] |= (unsigned char)((bits >> count & 1) << (7 - out->count % 8));
}

static uint64_t take_bits(bit_reader *from, int count) {
    uint64_t bits = 0;
    while (count) {
        if (!from->left) {
            yomp_take_into(from->in, &from->byte, 1);
            from->left = 8;
        }
        int taken = count < from->left ? count : from->left;
        count -= taken;
        from->left -= taken;
        bits = bits << taken | (from->byte >> from->left & ((1u << taken) - 1));
    }
    return bits;
}

static int length_of(uint64_t bits) {
    return 64 - __builtin_clzll(bits | 1);
}

/// Small steps either way become small numbers.
static uint32_t fold(uint32_t step) {
    return step << 1 ^ (0 - (step >> 31));
}

static uint32_t unfold(uint32_t folded) {
    return folded >> 1 ^ (0 - (folded & 1));
}

/// An exponential Golomb code, which is shortest for numbers of about `order` bits.
static void put_number(bit_writer *out, uint32_t number, int order) {
    uint64_t raised = number + (1ull << order);
    put_bits(out, 0, length_of(raised) - 1 - order);
    put_bits(out, raised, length_of(raised));
}

static uint32_t take_number(bit_reader *from, uint8_t order) {
    uint8_t length = order;
    while (length < LONGEST_CODE && !take_bits(from, 1))
        length++;
    from->in->failed |= length == LONGEST_CODE;
    return (uint32_t)((1ull << length | take_bits(from, length)) - (1ull << order));
}

static uint8_t order_for(const yomp_input_history *history, int axis) {
    return (uint8_t)(history->lengths[axis] >> SIXTEENTHS);
}

/// The mean goes a quarter of the way to each new length.
static void learn(yomp_input_history *history, int axis, uint32_t folded) {
    history->bits[axis] += unfold(folded);
    history->lengths[axis] =
        (uint16_t)((3 * history->lengths[axis] + ((length_of(folded) - 1) << SIXTEENTHS)) / 4);
}

/// Floats that are near have bits that are near, so the difference of the bits is short and exact.
void yomp_put_input(yomp_text *out, yomp_input_memory *memory, yomp_id id, const yomp_input *input) {
    yomp_input_history *history = yomp_history_of(memory, id);
    uint32_t bits[YOMP_INPUT_AXES];
    memcpy(bits, input, sizeof bits);
    uint8_t changed = 0;
    for (int axis = 0; axis < YOMP_INPUT_AXES; axis++)
        changed |= (uint8_t)((bits[axis] != history->bits[axis]) << axis);
    bit_writer code = {0};
    put_bits(&code, 1, 1);
    put_number(&code, fold(id - memory->last_id), 0);
    put_bits(&code, changed != history->changed, 1);
    put_bits(&code, changed, changed != history->changed ? YOMP_INPUT_AXES : 0);
    memory->last_id = id;
    history->changed = changed;
    for (int axis = 0; axis < YOMP_INPUT_AXES; axis++)
        if (changed >> axis & 1) {
            uint32_t folded = fold(bits[axis] - history->bits[axis]);
            put_number(&code, folded, order_for(history, axis));
            learn(history, axis, folded);
        }
    yomp_text_add(out, code.bytes, (code.count + 7) / 8);
}

void yomp_take_input(yomp_bytes *in, yomp_input_memory *memory, yomp_id *id, yomp_input *input) {
    bit_reader from = {.in = in};
    take_bits(&from, 1);
    *id = memory->last_id += unfold(take_number(&from, 0));
    yomp_input_history *history = yomp_history_of(memory, *id);
    if (take_bits(&from, 1))
        history->changed = (uint8_t)take_bits(&from, YOMP_INPUT_AXES);
    for (int axis = 0; axis < YOMP_INPUT_AXES; axis++)
        if (history->changed >> axis & 1)
            learn(history, axis, take_number(&from, order_for(history, axis)));
    memcpy(input, history->bits, sizeof *input);
}
