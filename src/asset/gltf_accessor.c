#include "asset/gltf_accessor.h"

#include "base/vector.h"

#include <string.h>

enum { MAX_SPARSE_ELEMENTS = 1 << 26 };

typedef struct yomp_gltf_component {
    uint32_t code;
    enum { SIGNED, UNSIGNED, FLOAT } kind;
    size_t size;
    double largest; ///< What stands for 1 when normalized.
} component;

static const component components[] = {{5120, SIGNED, 1, INT8_MAX},     {5121, UNSIGNED, 1, UINT8_MAX},
                                       {5122, SIGNED, 2, INT16_MAX},    {5123, UNSIGNED, 2, UINT16_MAX},
                                       {5125, UNSIGNED, 4, UINT32_MAX}, {5126, FLOAT, 4, 1}};

static size_t element_size(const yomp_gltf_accessor *accessor) {
    return accessor->component->size * accessor->shape;
}

static size_t sparse_index(const yomp_gltf_accessor *accessor, size_t number) {
    size_t size = accessor->sparse.index_size;
    return yomp_little_endian(accessor->sparse.indices + number * size, size);
}

// ---- Opening

static const component *component_of(yomp_json *json, const cJSON *owner) {
    const cJSON *given = yomp_json_need(json, owner, "componentType", cJSON_Number);
    uint32_t code = yomp_json_whole(json, given, 0);
    for (int i = 0; i < YOMP_COUNT(components); i++)
        if (components[i].code == code)
            return &components[i];
    yomp_json_fault(json, given, "is %u, which is no component type", code);
    return &components[0];
}

static size_t count_of(yomp_json *json, const cJSON *owner) {
    const cJSON *given = yomp_json_need(json, owner, "count", cJSON_Number);
    size_t count = yomp_json_whole(json, given, 0);
    if (!count)
        yomp_json_fault(json, given, "must be at least 1");
    return count;
}

/// Finds `count` elements in the view that `owner` names. Without `stride`, they must be packed.
static const unsigned char *find_elements(yomp_gltf *file, const cJSON *owner, size_t count, size_t size,
                                          size_t *stride) {
    yomp_json *json = &file->json;
    uint64_t offset = yomp_json_whole(json, yomp_json_find(json, owner, "byteOffset", cJSON_Number), 0);
    const yomp_gltf_view *view =
        yomp_gltf_open_view(file, yomp_json_need(json, owner, "bufferView", cJSON_Number));
    if (!view)
        return NULL;
    size_t step = view->stride ? view->stride : size;
    if (step < size || (!stride && step != size))
        yomp_json_fault(json, owner, "has elements of %zu bytes, but its view's byteStride is %zu", size,
                        step);
    else if (offset + (uint64_t)(count - 1) * step + size > view->bytes.size)
        yomp_json_fault(json, owner, "has %zu elements, which run past the end of its view of %zu bytes",
                        count, view->bytes.size);
    if (stride)
        *stride = step;
    return json->failed ? NULL : view->bytes.start + offset;
}

static void load_sparse(yomp_gltf *file, const cJSON *sparse, yomp_gltf_accessor *accessor) {
    yomp_json *json = &file->json;
    const cJSON *indices = yomp_json_need(json, sparse, "indices", cJSON_Object);
    const cJSON *values = yomp_json_need(json, sparse, "values", cJSON_Object);
    const component *index_type = component_of(json, indices);
    size_t count = count_of(json, sparse);
    if (index_type->kind != UNSIGNED)
        yomp_json_fault(json, indices, "must be unsigned integers");
    if (count > MAX_SPARSE_ELEMENTS - file->sparse_elements)
        yomp_json_fault(json, sparse, "takes the file past the limit of %d sparse elements",
                        MAX_SPARSE_ELEMENTS);
    file->sparse_elements += count;
    accessor->sparse.count = count;
    accessor->sparse.index_size = index_type->size;
    accessor->sparse.indices = find_elements(file, indices, count, index_type->size, NULL);
    accessor->sparse.elements = find_elements(file, values, count, element_size(accessor), NULL);
    for (size_t i = 0; accessor->sparse.indices && !json->failed && i < count; i++) {
        size_t index = sparse_index(accessor, i);
        if (index >= accessor->count)
            yomp_json_fault(json, indices, "names element %zu, but there are %zu", index, accessor->count);
        if (i && index <= sparse_index(accessor, i - 1))
            yomp_json_fault(json, indices, "must increase, and does not at element %zu", i);
    }
}

static void load_accessor(yomp_gltf *file, const cJSON *value, yomp_gltf_accessor *accessor) {
    yomp_json *json = &file->json;
    accessor->value = value;
    accessor->component = component_of(json, value);
    accessor->count = count_of(json, value);
    accessor->normalized = cJSON_IsTrue(yomp_json_find(json, value, "normalized", cJSON_True | cJSON_False));
    if (yomp_json_find(json, value, "bufferView", cJSON_Number))
        accessor->elements =
            find_elements(file, value, accessor->count, element_size(accessor), &accessor->stride);
    const cJSON *sparse = yomp_json_find(json, value, "sparse", cJSON_Object);
    if (sparse)
        load_sparse(file, sparse, accessor);
}

yomp_gltf_accessor *yomp_gltf_open_accessor(yomp_gltf *file, const cJSON *reference, yomp_gltf_shape shape) {
    static const char *const shape_names[] = {[YOMP_GLTF_SCALAR] = "SCALAR",
                                              [YOMP_GLTF_VEC2] = "VEC2",
                                              [YOMP_GLTF_VEC3] = "VEC3",
                                              [YOMP_GLTF_VEC4] = "VEC4",
                                              [YOMP_GLTF_MAT4] = "MAT4"};
    yomp_json *json = &file->json;
    size_t index;
    if (!yomp_json_index(json, reference, &file->accessors, &index))
        return NULL;
    yomp_gltf_accessor **accessor = &file->open_accessors[index];
    if (*accessor && (*accessor)->shape == shape)
        return *accessor;
    const cJSON *type = yomp_json_need(json, file->accessors.items[index], "type", cJSON_String);
    if (type && strcmp(type->valuestring, shape_names[shape]) != 0)
        yomp_json_fault(json, reference, "needs a %s, but accessors[%zu] is '%.20s'", shape_names[shape],
                        index, type->valuestring);
    *accessor = yomp_json_take(json, 1, sizeof **accessor);
    if (!*accessor)
        return NULL;
    (*accessor)->shape = shape;
    load_accessor(file, file->accessors.items[index], *accessor);
    return json->failed ? NULL : *accessor;
}

yomp_gltf_accessor *yomp_gltf_open_indices(yomp_gltf *file, const cJSON *reference, yomp_gltf_shape shape) {
    yomp_gltf_accessor *accessor = yomp_gltf_open_accessor(file, reference, shape);
    if (accessor && (accessor->component->kind != UNSIGNED || accessor->normalized))
        yomp_json_fault(&file->json, accessor->value, "holds indices, so it must be plain unsigned integers");
    return file->json.failed ? NULL : accessor;
}

yomp_gltf_accessor *yomp_gltf_open_colours(yomp_gltf *file, const cJSON *reference) {
    size_t index;
    if (!yomp_json_index(&file->json, reference, &file->accessors, &index))
        return NULL;
    const cJSON *type = yomp_json_find(&file->json, file->accessors.items[index], "type", cJSON_String);
    bool has_alpha = type && strcmp(type->valuestring, "VEC4") == 0;
    return yomp_gltf_open_accessor(file, reference, has_alpha ? YOMP_GLTF_VEC4 : YOMP_GLTF_VEC3);
}

// ---- Reading

/// NULL for an element that is zero.
static const unsigned char *element_at(const yomp_gltf_accessor *accessor, size_t index) {
    for (size_t low = 0, high = accessor->sparse.count; low < high;) {
        size_t middle = low + (high - low) / 2, found = sparse_index(accessor, middle);
        if (found == index)
            return accessor->sparse.elements + middle * element_size(accessor);
        if (found < index)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->elements ? accessor->elements + index * accessor->stride : NULL;
}

static double decode(const component *type, bool normalized, const unsigned char *bytes) {
    uint32_t bits = yomp_little_endian(bytes, type->size);
    if (type->kind == FLOAT) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    // Only a signed integer can exceed its largest value, and then it is a negative one.
    double number = bits > type->largest ? bits - 2 * (type->largest + 1) : bits;
    return normalized ? max_double(number / type->largest, -1) : number;
}

void yomp_gltf_read_element(const yomp_gltf_accessor *accessor, size_t index, double *numbers) {
    const unsigned char *element = element_at(accessor, index);
    const component *type = accessor->component;
    for (size_t i = 0; i < accessor->shape; i++)
        numbers[i] = element ? decode(type, accessor->normalized, element + i * type->size) : 0;
}

/// How most files that care for their size hold rotations.
static void read_short_shares(const unsigned char *bytes, size_t count, float *floats) {
    for (size_t i = 0; i < count; i++, bytes += sizeof(int16_t))
        floats[i] = max_float((float)(int16_t)(bytes[0] | bytes[1] << 8) / INT16_MAX, -1);
}

bool yomp_gltf_read_floats(yomp_json *json, const yomp_gltf_accessor *accessor, size_t first, size_t count,
                           float *floats) {
    const component *type = accessor->component;
    size_t width = accessor->shape;
    bool as_stored = type->kind == FLOAT && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    bool is_packed =
        accessor->elements && !accessor->sparse.count && accessor->stride == element_size(accessor);
    if (as_stored && is_packed)
        memcpy(floats, element_at(accessor, first), count * accessor->stride);
    else if (is_packed && type->kind == SIGNED && type->size == sizeof(int16_t) && accessor->normalized)
        read_short_shares(element_at(accessor, first), count * width, floats);
    else
        for (size_t index = 0; index < count; index++) {
            const unsigned char *element = element_at(accessor, first + index);
            for (size_t i = 0; i < width; i++)
                floats[index * width + i] =
                    element ? (float)decode(type, accessor->normalized, element + i * type->size) : 0;
        }
    for (size_t i = 0; i < count * width; i++)
        if (!isfinite(floats[i]))
            return yomp_json_fault(json, accessor->value, "has NaN or infinity in element %zu",
                                   first + i / width);
    return true;
}
