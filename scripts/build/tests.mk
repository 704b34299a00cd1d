# The tests and the benchmarks.

.PHONY: test test-unit test-scenarios test-checks test-window test-long test-mannequin test-editor test-install bench bench-frame

# ---- Tests

UNIT_TESTS := $(patsubst tests/unit/%.c,$(OUT)/tests/%,$(wildcard tests/unit/*_test.c))
TEST_SUPPORT := $(call objects,$(wildcard tests/unit/support/*.c))
.SECONDARY: $(UNIT_TESTS) $(call objects,$(wildcard tests/unit/*.c)) $(TEST_SUPPORT)
LONG ?= tests/long
# The limit leaves room for a build with sanitizers.
RUN_SCENARIOS = YOMP='$(abspath $<)' $< test --jobs $(JOBS) --timeout 300
WINDOW_TEST = bash tests/window/play_test.sh '$(abspath $(OUT)/yomp)'

# Holds a command's output until it ends, so that jobs running side by side do not mix their lines.
in_one_piece = output=$$($(1) 2>&1); status=$$?; printf '%s\n' "$$output" | grep -v '^\[ RUN  '; exit $$status

# The window test goes last, to have the processors to itself.
test: test-unit test-scenarios test-checks ## build, and run every test (parts: test-unit, -scenarios, -checks, -window)
	$(if $(HEADLESS),,$(WINDOW_TEST))

VIEW_TESTS := $(addprefix $(OUT)/tests/,controls_test panels_test picture_test)
test-unit: $(addsuffix .run,$(filter-out $(VIEW_TESTS),$(UNIT_TESTS)) $(if $(HEADLESS),,$(VIEW_TESTS)))

test-scenarios: $(OUT)/yomp
	$(call in_one_piece,$(RUN_SCENARIOS) scripts/scenarios tests/scenarios)

test-checks: $(OUT)/libyomp.a
	$(call in_one_piece,CC='$(CC)' LIBS='$(LIBRARY_LIBS)' bash tests/checks/run.sh $<)

test-window: $(OUT)/yomp
	$(WINDOW_TEST)

test-long: $(OUT)/yomp $(OUT)/tests/moving_soak_test ## run the tests that are too slow for `test`
	$(RUN_SCENARIOS) $(LONG)
	$(call in_one_piece,$(OUT)/tests/moving_soak_test --long)
	bash tests/window/time_test.sh '$(abspath $(OUT)/yomp)'
	bash tests/window/menu_test.sh '$(abspath $(OUT)/yomp)'
	bash tests/window/panels_test.sh '$(abspath $(OUT)/yomp)'
	bash tests/window/network_test.sh '$(abspath $(OUT)/yomp)'

# Not part of `test`, which needs neither Node.js nor the npm registry.
test-mannequin: $(MANNEQUIN) packages
	sh tests/mannequin/run.sh $< $(OUT)/tools

test-editor: $(OUT)/yomp lua-language-server ## check a new project's types with lua-language-server
	sh tests/editor/run.sh '$(abspath $<)' $(OUT)/tools

test-install: shipped ## install into a temporary folder, and build and run the examples against that
	$(call in_one_piece,CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' bash tests/install/run.sh)

$(OUT)/tests/%.run: $(OUT)/tests/% packages
	$(call in_one_piece,$<)

$(OUT)/tests/allocation_test: WRAPPED := malloc calloc realloc aligned_alloc posix_memalign

PICTURE_PARTS := debug_drawing extras gif likeness logbook palette sketch start traces troupe
$(OUT)/tests/picture_test: $(call objects,tests/unit/picture_test.c $(PICTURE_PARTS:%=src/view/%.c)) $(TEST_SUPPORT) \
		$(OUT)/libyomp.a
	$(call link,$(CC),$(shell pkg-config --libs cmocka stb))

$(OUT)/tests/%: $(OUT)/obj/tests/unit/%.o $(TEST_SUPPORT) $(OUT)/libyomp.a
	$(call link,$(CC),$(WRAPPED:%=-Wl,--wrap=%) $(shell pkg-config --libs cmocka))

$(OUT)/tests/controls_test $(OUT)/tests/panels_test: $(OUT)/tests/%: $(OUT)/obj/tests/window/%.o \
		$(call objects,$(wildcard src/view/*.c)) $(TEST_SUPPORT) $(OUT)/libyomp.a
	$(call link,$(CC),$(VIEW_LIBS) $(shell pkg-config --libs cmocka))

# ---- The benchmark

bench: $(OUT)/bench $(OUT)/frame_bench ## time a crowd beside Bullet, poses and frames (BENCH=--help lists the options)
	$< bench $(BENCH)
	$(if $(BENCH),,$(OUT)/frame_bench)

bench-frame: $(OUT)/frame_bench ## time the playground's frame alone
	$<

$(OUT)/frame_bench: $(call objects,tests/bench/frame/main.c $(wildcard src/view/*.c)) $(OUT)/libyomp.a
	$(call link,$(CC),$(VIEW_LIBS))

# The yomp command, with Bullet in it.
BENCH_SOURCES := $(filter-out src/bench/alone.c,$(COMMAND_SOURCES)) $(wildcard tests/bench/*.c tests/bench/*.cpp)

$(OUT)/bench: $(call objects,$(BENCH_SOURCES)) $(TEST_SUPPORT) $(OUT)/libyomp.a
	$(call link,$(CXX),$(VIEW_LIBS) $(shell pkg-config --libs bullet))

$(OUT)/obj/%.o: %.cpp $(OUT)/obj/flags.txt
	$(call announce,compile,$<)
	$(CXX) $(BULLET_FLAGS) $(CXXFLAGS) -MMD -MP -c -o $@ $<
