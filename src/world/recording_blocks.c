// A recording's header and blocks, which find damage before any entry is read.
#include "world/recording.h"

#include <string.h>

static uint64_t checksum_of(const yomp_recording_header *header) {
    return yomp_hash(0, header, offsetof(yomp_recording_header, checksum));
}

yomp_recording_header yomp_recording_header_for(uint64_t size) {
    yomp_recording_header header = {
        .format = YOMP_RECORDING_FORMAT, .simulation = YOMP_SIMULATION_VERSION, .size = size};
    memcpy(header.magic, YOMP_RECORDING_MAGIC, sizeof header.magic);
    header.checksum = checksum_of(&header);
    return header;
}

void yomp_put_block(yomp_text *out, const yomp_text *entries, uint64_t *checksum) {
    *checksum = yomp_hash(*checksum, entries->bytes, entries->size);
    yomp_block_header header = {(uint32_t)entries->size, ~(uint32_t)entries->size, *checksum};
    yomp_text_add(out, &header, sizeof header);
    yomp_text_add(out, entries->bytes, entries->size);
}

static bool take_header(yomp_bytes *in, const char *path, yomp_recording_header *header, yomp_error *error) {
    size_t size = (size_t)(in->end - in->next);
    if (!size)
        return yomp_fail_at(error, path, 1, "this is not a recording: the file is empty");
    if (memcmp(in->next, YOMP_RECORDING_MAGIC, size < sizeof header->magic ? size : sizeof header->magic) !=
        0)
        return yomp_fail_at(error, path, 1, "this is not a recording");
    yomp_take_into(in, header, sizeof *header);
    if (in->failed)
        return yomp_fail_at(error, path, 1, "the recording is truncated: it ends within its header");
    if (header->format > YOMP_RECORDING_FORMAT)
        return yomp_fail_at(error, path, 1,
                            "the recording has the newer format %u, and this yomp reads format %d",
                            header->format, YOMP_RECORDING_FORMAT);
    if (header->checksum != checksum_of(header) || header->format != YOMP_RECORDING_FORMAT)
        return yomp_fail_at(error, path, 1, "the recording is damaged: its header fails its checksum");
    if (header->size && header->size != size)
        return yomp_fail_at(error, path, 1, "the recording is %s: it has %zu bytes, and was saved with %.0f",
                            size < header->size ? "truncated" : "damaged", size, (double)header->size);
    return true;
}

bool yomp_open_blocks(yomp_text *file, const char *path, yomp_recording_header *header, yomp_error *error) {
    yomp_bytes in = {yomp_text_string(file), yomp_text_string(file) + file->size, false};
    if (!take_header(&in, path, header, error))
        return false;
    file->size = 0;
    for (uint64_t checksum = 0; in.next < in.end;) {
        size_t offset = (size_t)(in.next - file->bytes);
        yomp_block_header block;
        yomp_take_into(&in, &block, sizeof block);
        bool sound = in.failed || block.size == ~block.size_inverted;
        const char *entries = yomp_take_bytes(&in, block.size);
        if (sound && !entries && !header->size)
            break;
        if (!sound || !entries || block.checksum != (checksum = yomp_hash(checksum, entries, block.size)))
            return yomp_fail_at(error, path, 1,
                                "the recording is damaged: the block at byte %zu fails its checksum", offset);
        memmove(file->bytes + file->size, entries, block.size);
        file->size += block.size;
    }
    return file->size || yomp_fail_at(error, path, 1, "the recording is truncated: it has no whole block");
}
