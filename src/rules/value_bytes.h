// Values as bytes, for a map that was given as a table.
#ifndef YOMP_RULES_VALUE_BYTES_H
#define YOMP_RULES_VALUE_BYTES_H

#include "base/bytes.h"
#include "rules/value.h"

/// It must hold no function.
void yomp_put_value(yomp_text *out, const yomp_value *value);
/// NULL if the bytes are malformed, or hold more than `most` values.
const yomp_value *yomp_take_value(yomp_bytes in, const yomp_source *source, size_t most, yomp_arena *arena);

#endif
