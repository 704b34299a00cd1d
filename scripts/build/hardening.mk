# The tests of bad input, failed allocations, races and old files. docs/building.md describes them.

.PHONY: fuzz fuzz-here test-fuzz test-starved test-races test-limits bench-limits fixtures

FUZZ ?= obj gltf condition profile recording snapshot server client
FUZZ_SECONDS ?= 300
FUZZ_TARGETS := $(call objects,$(filter-out %/guided.c %/seeded.c,$(wildcard tests/fuzz/*.c)))
# Under pointer-overflow clang also stops at NULL + 0, the end of every empty array. gcc checks the rest in CI.
FUZZ_CFLAGS := -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow,fuzzer-no-link \
	-fno-sanitize-recover=all -fno-sanitize=pointer-overflow

$(OUT)/tests/fuzz_seeded: $(call objects,tests/fuzz/seeded.c) $(FUZZ_TARGETS) $(TEST_SUPPORT) $(OUT)/libyomp.a
	$(call link,$(CC))

$(OUT)/tests/fuzz_guided: $(call objects,tests/fuzz/guided.c) $(FUZZ_TARGETS) $(TEST_SUPPORT) $(OUT)/libyomp.a
	$(call link,$(CC),-fsanitize=fuzzer)

test-fuzz: $(OUT)/tests/fuzz_seeded ## give every parser its seeds, and a fixed run of mutations
	$(call in_one_piece,$<)

fuzz: packages ## run libFuzzer on each of FUZZ for FUZZ_SECONDS
	$(MAKE) --no-print-directory OUT=$(OUT)/fuzz HEADLESS=1 CC=clang CFLAGS='$(FUZZ_CFLAGS)' fuzz-here

fuzz-here: $(OUT)/tests/fuzz_guided
	for target in $(FUZZ); do \
		mkdir -p $(OUT)/corpus/$$target && FUZZ=$$target CORPUS=$(OUT)/corpus/$$target $< $(OUT)/corpus/$$target \
			-max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=$(OUT)/$$target- || exit; \
	done

$(OUT)/tests/starved: WRAPPED := yomp_arena_take yomp_arena_copy
$(OUT)/tests/starved: $(call objects,$(wildcard tests/starved/*.c)) $(TEST_SUPPORT) $(OUT)/libyomp.a
	$(call link,$(CC),$(WRAPPED:%=-Wl,--wrap=%))

test-starved: $(OUT)/tests/starved ## make allocations fail in turn (STARVED=--every for all of them)
	$(call in_one_piece,$< $(STARVED))

# Only what runs on the pool's threads needs watching, so the build for it is not optimised.
RACES := system_test embedding_test poses_test

test-races: $(MANNEQUIN) packages ## run the thread pool, and worlds side by side, under ThreadSanitizer
	$(MAKE) --no-print-directory OUT=$(OUT)/races MANNEQUIN=$(MANNEQUIN) HEADLESS=1 CFLAGS='-O0 -g1 -fsanitize=thread' \
		$(RACES:%=$(OUT)/races/tests/%.run)

test-limits: $(OUT)/yomp ## see input past each limit refused, with 1 GB of address space
	ulimit -v 1048576 && $< run tests/limits/run.lua refusals

bench-limits: $(OUT)/yomp ## time the loading of ten times the usual input
	$< run tests/limits/run.lua growth

fixtures: $(OUT)/yomp ## write the files and the names that later releases must keep to
	$< run tests/formats/make.lua
