# `make help` lists the targets, and docs/building.md says more.

# OUT keeps builds with other compilers or flags apart.
OUT ?= bin
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
WARNINGS ?= -Wall -Wextra -Werror
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

MAKEFLAGS += --no-builtin-rules $(if $(V),,--silent) $(if $(filter clean,$(MAKECMDGOALS)),,--jobs=$(JOBS))
.DELETE_ON_ERROR:
.PHONY: all run test test-unit test-scenarios test-checks test-window bench bench-frame format lint lint-format lint-lua \
	lint-types test-long test-mannequin docs clean help packages

all: $(OUT)/yomp ## build bin/yomp

# ---- Packages

# One call covers every goal, since two installations cannot run side by side.
asked = $(filter $(1),$(MAKECMDGOALS))
NEEDS := $(if $(call asked,run test test-long test-scenarios test-window bench bench-frame),draw) \
	$(if $(call asked,test test-% $(OUT)/tests/%),test) \
	$(if $(call asked,test-long),browse) \
	$(if $(call asked,test-mannequin),validate) \
	$(if $(call asked,format lint lint-%),format) \
	$(if $(call asked,lint lint-%),lint) \
	$(if $(call asked,bench $(OUT)/bench),bench)

packages:
	CC='$(CC)' CXX='$(CXX)' sh scripts/build/packages.sh build $(NEEDS)

# The compiler and pkg-config may be missing until `packages` is made, so ask them at first use, and once.
once = $(eval $(1) := $$(shell $(2)))$($(1))
MACHINE = $(call once,MACHINE,$(CC) -dumpmachine)
INCLUDES = $(call once,INCLUDES,pkg-config --cflags luajit libcjson sdl2 epoxy stb)
LUA_LIBS = $(call once,LUA_LIBS,pkg-config --libs luajit)
JSON_LIBS = $(call once,JSON_LIBS,pkg-config --libs libcjson)
LIBRARY_LIBS = $(LUA_LIBS) $(JSON_LIBS) -lm -pthread
VIEW_LIBS = $(call once,VIEW_LIBS,pkg-config --libs sdl2 epoxy stb)

# Fused multiply-adds round differently, so the same bits everywhere depend on these flags.
EXACT = -ffp-contract=off -fno-math-errno $(if $(findstring x86_64,$(MACHINE)),-mno-fma)
system_headers = $(patsubst -I%,-isystem %,$(1))
SOURCE_FLAGS = -std=c11 $(WARNINGS) -pthread -Isrc $(call system_headers,$(INCLUDES))
# One set of objects serves the command and both libraries.
SHAREABLE = -fPIC -fvisibility=hidden -fno-semantic-interposition
ALL_CFLAGS = $(SOURCE_FLAGS) $(SHAREABLE) $(CFLAGS) $(EXACT)
BULLET_FLAGS = -std=c++17 $(WARNINGS) -Isrc $(call system_headers,$(shell pkg-config --cflags bullet))

# ---- The library and the command

LIBRARY_FOLDERS := base collide rules move action anim pose world camera input asset lua time
LIBRARY_SOURCES := $(wildcard $(LIBRARY_FOLDERS:%=src/%/*.c))
COMMAND_SOURCES := $(wildcard src/view/*.c src/bench/*.c src/cli/*.c)
STOCK := $(sort $(wildcard profiles/*.lua profiles/*/*.lua maps/*.lua scripts/yomp/*.lua scripts/yomp/*/*.lua))
MANNEQUIN_SOURCES := $(wildcard scripts/mannequin/*.lua scripts/mannequin/*/*.lua) \
	scripts/yomp/json.lua scripts/yomp/keys_of.lua
MANNEQUIN := $(OUT)/obj/mannequin.glb

objects = $(patsubst %,$(OUT)/obj/%.o,$(basename $(1)))
announce = mkdir -p $(@D) && printf '  %-8s%s\n' '$(1)' '$(2)'
link = $(call announce,link,$@) && $(1) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(2) $(LIBRARY_LIBS)

$(OUT)/yomp: $(call objects,$(COMMAND_SOURCES)) $(OUT)/libyomp.a
	$(call link,$(CC),$(VIEW_LIBS))

$(OUT)/libyomp.a: $(call objects,$(LIBRARY_SOURCES)) $(addprefix $(OUT)/obj/,stock.o mannequin.o files.txt)
	$(call announce,archive,$@)
	rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)

$(OUT)/obj/%.o: %.c $(OUT)/obj/flags.txt
	$(call announce,compile,$<)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(OUT)/obj/stock.o: scripts/build/embed.lua $(STOCK) $(MANNEQUIN) $(OUT)/obj/files.txt $(OUT)/obj/flags.txt
	$(call announce,embed,the stock content)
	luajit $< $(@:.o=.c) $(STOCK) models/mannequin.glb=$(MANNEQUIN)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $(@:.o=.c)

$(OUT)/obj/mannequin.o: scripts/build/embed.lua $(MANNEQUIN) $(OUT)/obj/flags.txt
	$(call announce,embed,the mannequin)
	luajit $< $(@:.o=.c) --apart models/mannequin.glb=$(MANNEQUIN)
	$(CC) $(ALL_CFLAGS) -c -o $@ $(@:.o=.c)

# The JIT compiler can skip keys in nested loops over tables (see scripts/yomp/keys_of.lua).
$(MANNEQUIN): $(MANNEQUIN_SOURCES) | packages
	$(call announce,model,the mannequin)
	luajit -joff scripts/mannequin/build.lua $@

# These files change only when their text does, so new flags or a deleted source rebuild what they should.
record = mkdir -p $(@D) && echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@

$(OUT)/obj/flags.txt: packages
	$(call record,$(CC) $(ALL_CFLAGS) $(CXX) $(CXXFLAGS) $(LDFLAGS))

$(OUT)/obj/files.txt: packages
	$(call record,$(LIBRARY_SOURCES) $(COMMAND_SOURCES) $(STOCK))

-include $(wildcard $(addprefix $(OUT)/obj/,*.d */*/*.d */*/*/*.d))

run: $(OUT)/yomp ## build, and open the playground
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$< play gym
else
	echo 'There is no display, so here are the scenarios and a picture in place of the playground.'
	YOMP='$(abspath $<)' $< test --jobs $(JOBS)
	$< render gym --out $(OUT)/gym.png
	echo 'The picture is $(OUT)/gym.png'
endif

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
	$(WINDOW_TEST)

test-unit: $(UNIT_TESTS:%=%.run) $(OUT)/tests/controls_test.run $(OUT)/tests/panels_test.run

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

# Not part of `test`, which needs neither Node.js nor the npm registry.
test-mannequin: $(MANNEQUIN) packages
	sh tests/mannequin/run.sh $< $(OUT)/tools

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

# ---- Upkeep

C_FILES := $(wildcard $(foreach folder,src src/* tests/* tests/*/*,$(folder)/*.[ch] $(folder)/*.cpp))

docs: $(OUT)/yomp ## write docs/fields.md from the field tables
	$< run scripts/build/reference.lua >$(OUT)/fields.md && mv $(OUT)/fields.md docs/fields.md

format: packages ## lay out the C and C++ as CI wants it
	clang-format -i $(C_FILES)

lint: lint-format lint-lua lint-types $(addprefix lint-tidy/,$(filter-out %.h,$(C_FILES))) ## run every linter

lint-format: packages
	clang-format --dry-run --Werror $(C_FILES)

lint-lua: packages
	luacheck --quiet .

lint-types: packages
	sh scripts/build/check_lua_types.sh $(OUT)/tools

tidy = report=$$(clang-tidy --quiet $< -- $(1) 2>&1) || { printf '%s\n' "$$report"; exit 1; }

lint-tidy/%.c: %.c packages
	$(call tidy,$(SOURCE_FLAGS))

lint-tidy/%.cpp: %.cpp packages
	$(if $(shell pkg-config --exists bullet && echo found),$(call tidy,$(BULLET_FLAGS)), \
		echo 'clang-tidy skips $<, which needs the packages of `make bench`')

clean: ## remove what was built
	rm -rf $(addprefix $(OUT)/,yomp libyomp.a bench frame_bench gym.png obj tests tools ci)

help: ## list these targets
	awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-11s%s\n", $$1, $$2 }' Makefile
