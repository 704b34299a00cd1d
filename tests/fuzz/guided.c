// The driver for libFuzzer. FUZZ names the target, and its seeds are written to the folder CORPUS.
#include "../unit/support/scratch.h"
#include "base/hash.h"
#include "base/system.h"
#include "targets.h"

#include <inttypes.h>

static const fuzz_target *target;

void add_seed(const char *bytes, size_t size) {
    const char *corpus = getenv("CORPUS");
    char name[32];
    snprintf(name, sizeof name, "seed-%016" PRIx64, yomp_hash(0, bytes, size));
    yomp_error error;
    require(!corpus || yomp_write_file(path_within(corpus, name).text, bytes, size, true, &error), &error);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) { // NOLINT(readability-identifier-naming)
    (void)count, (void)arguments;
    target = find_target(getenv("FUZZ"));
    target->prepare();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) { // NOLINT(readability-identifier-naming)
    target->run((const char *)bytes, size);
    return 0;
}
