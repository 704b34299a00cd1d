// The driver for any build: each seed, each input that once found a fault, and a fixed run of mutations.
#include "../unit/support/scratch.h"
#include "base/system.h"
#include "targets.h"

enum { MOST_CHANGES = 4, LONGEST_PIECE = 24 };

static YOMP_ARRAY(yomp_text) seeds;
static const fuzz_target *target;

void add_seed(const char *bytes, size_t size) {
    yomp_text seed = {0};
    yomp_text_add(&seed, bytes, size);
    promise(size && !seed.failed && YOMP_PUSH(seeds, seed));
}

/// On a copy of the exact size, so that a sanitizer sees any step past its end.
static bool run(const yomp_text *input) {
    char *copy = memcpy(allocate(input->size, 1), yomp_text_string(input), input->size);
    bool accepted = target->run(copy, input->size);
    free(copy);
    return accepted;
}

static void mutate(yomp_text *input, dice *dice) {
    static const char *const pieces[] = {
        "\xff\xff\xff\xff", "\xc0\x7f", "\xf0\x7f", "\x80", "\x01", "-1", "9e99", "0"};
    size_t at = (size_t)roll_index(dice, (int)input->size), left = input->size - at;
    size_t from = (size_t)roll_index(dice, (int)input->size);
    size_t length = 1 + (size_t)roll_index(dice, LONGEST_PIECE);
    const char *piece = pieces[roll_index(dice, YOMP_COUNT(pieces))];
    length = length < left ? length : left;
    switch (roll_index(dice, 8)) {
    case 0:
        memmove(input->bytes + at, input->bytes + at + length, left - length);
        input->size -= length;
        break;
    case 1:
        memmove(input->bytes + at, input->bytes + from,
                length < input->size - from ? length : input->size - from);
        break;
    case 2:
    case 3:
        for (size_t i = 0; piece[i] && i < left; i++)
            input->bytes[at + i] = piece[i];
        break;
    default:
        input->bytes[at] = (char)(input->bytes[at] ^ 1 << roll_index(dice, 8));
    }
}

static void run_finding(void *folder, const char *name) {
    yomp_text input = read_whole(path_within(folder, name).text);
    run(&input);
    yomp_text_free(&input);
}

static void pass(void) {
    // Before the work, so that a crash shows whose it is.
    printf("fuzz  %-10s", target->name);
    fflush(stdout);
    target->prepare();
    for (size_t i = 0; i < seeds.count; i++)
        promise(run(&seeds.items[i]));
    file_path findings = path_within("tests/fuzz/found", target->name);
    yomp_list_folder(findings.text, run_finding, findings.text);
    dice dice = {1};
    int accepted = 0;
    for (int i = 0; i < target->quick_runs; i++) {
        const yomp_text *seed = &seeds.items[(size_t)i % seeds.count];
        yomp_text input = {0};
        yomp_text_add(&input, seed->bytes, seed->size);
        for (int left = 1 + roll_index(&dice, MOST_CHANGES); left && input.size; left--)
            mutate(&input, &dice);
        accepted += run(&input);
        yomp_text_free(&input);
    }
    printf("%2zu seeds, %5d mutations, %5d of them sound\n", seeds.count, target->quick_runs, accepted);
    while (seeds.count)
        yomp_text_free(&seeds.items[--seeds.count]);
}

int main(int count, char **arguments) {
    for (const fuzz_target *const *next = fuzz_targets; (target = *next); next++)
        if (count < 2 || find_target(arguments[1]) == target)
            pass();
    yomp_free(seeds.items);
    return 0;
}
