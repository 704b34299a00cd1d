# `make help` lists the targets, and docs/building.md says more.

# OUT keeps builds with other compilers or flags apart.
OUT ?= bin
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
WARNINGS ?= -Wall -Wextra -Werror
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# HEADLESS=1 leaves out the window and the renderer, and so SDL2 and OpenGL.
override HEADLESS := $(filter-out 0,$(HEADLESS))

MAKEFLAGS += --no-builtin-rules $(if $(V),,--silent) $(if $(filter clean,$(MAKECMDGOALS)),,--jobs=$(JOBS))
.DELETE_ON_ERROR:
.PHONY: all run clean help packages

all: $(OUT)/yomp ## build bin/yomp

# ---- Packages

# One call covers every goal, since two installations cannot run side by side.
asked = $(filter $(1),$(MAKECMDGOALS))
NEEDS := $(if $(HEADLESS),,view $(if $(call asked,run test test-long test-scenarios test-window bench bench-frame),draw) \
		$(if $(call asked,test test-long test-window),window)) \
	$(if $(call asked,test-install),install) \
	$(if $(call asked,test-install deb),deb) \
	$(if $(call asked,test-aarch64),aarch64) \
	$(if $(call asked,test-mingw),mingw) \
	$(if $(call asked,test test-% pin $(OUT)/tests/%),test) \
	$(if $(call asked,test-long),browse) \
	$(if $(call asked,test-mannequin),validate) \
	$(if $(call asked,format lint lint-%),format) \
	$(if $(call asked,lint lint-%),lint) \
	$(if $(call asked,fuzz),fuzz) \
	$(if $(call asked,bench $(OUT)/bench),bench)

packages:
	CC='$(CC)' CXX='$(CXX)' sh scripts/build/packages.sh build $(NEEDS)

# The compiler and pkg-config may be missing until `packages` is made, so ask them at first use, and once.
once = $(eval $(1) := $$(shell $(2)))$($(1))
MACHINE = $(call once,MACHINE,$(CC) -dumpmachine)
LIBRARY_PACKAGES := luajit libcjson libenet libsodium
INCLUDES = $(call once,INCLUDES,pkg-config --cflags $(LIBRARY_PACKAGES))
PACKAGE_LIBS = $(call once,PACKAGE_LIBS,pkg-config --libs $(LIBRARY_PACKAGES))
LIBRARY_LIBS = $(PACKAGE_LIBS) -lm -pthread
VIEW_INCLUDES = $(if $(HEADLESS),,$(call once,VIEW_INCLUDES,pkg-config --cflags sdl2 epoxy stb))
VIEW_LIBS = $(if $(HEADLESS),,$(call once,VIEW_LIBS,pkg-config --libs sdl2 epoxy stb))

# Fused multiply-adds round differently, so the same bits everywhere depend on these flags.
EXACT = -ffp-contract=off -fno-math-errno $(if $(findstring x86_64,$(MACHINE)),-mno-fma)
# gcc spills 8-wide vectors as if the stack of Windows were aligned for them.
FOR_WINDOWS := -D__USE_MINGW_ANSI_STDIO=1 -Wa,-muse-unaligned-vector-move
system_headers = $(patsubst -I%,-isystem %,$(1))
SOURCE_FLAGS = -std=c11 $(WARNINGS) -pthread -Isrc $(call system_headers,$(INCLUDES))
# One set of objects serves the command and both libraries.
SHAREABLE = -fPIC -fvisibility=hidden -fno-semantic-interposition
ALL_CFLAGS = $(SOURCE_FLAGS) $(SHAREABLE) $(CFLAGS) $(EXACT) $(if $(findstring mingw,$(MACHINE)),$(FOR_WINDOWS))
BULLET_FLAGS = -std=c++17 $(WARNINGS) -Isrc $(call system_headers,$(shell pkg-config --cflags bullet))

# ---- The library and the command

LIBRARY_FOLDERS := base collide rules move action anim pose world camera input asset net lua time
LIBRARY_SOURCES := $(wildcard $(LIBRARY_FOLDERS:%=src/%/*.c))
MODULE_SOURCE := src/cli/luajit_module.c
LEFT_OUT := $(if $(HEADLESS),src/view/% src/cli/bind_view.c src/cli/bind_studio.c,src/cli/no_view.c)
COMMAND_SOURCES := $(filter-out $(MODULE_SOURCE) $(LEFT_OUT),$(wildcard src/view/*.c src/bench/*.c src/cli/*.c))
STOCK := $(sort $(wildcard profiles/*.lua profiles/*/*.lua maps/*.lua scripts/yomp/*.lua scripts/yomp/*/*.lua))
MANNEQUIN_SOURCES := $(wildcard scripts/mannequin/*.lua scripts/mannequin/*/*.lua) \
	scripts/yomp/json.lua scripts/yomp/keys_of.lua
MANNEQUIN ?= $(OUT)/obj/mannequin.glb

objects = $(patsubst %,$(OUT)/obj/%.o,$(basename $(1)))
announce = mkdir -p $(@D) && printf '  %-8s%s\n' '$(1)' '$(2)'
link = $(call announce,link,$@) && $(1) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(2) $(LIBRARY_LIBS)

$(OUT)/yomp: $(call objects,$(COMMAND_SOURCES)) $(OUT)/libyomp.a
	$(call link,$(CC),$(VIEW_LIBS))

LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES)) $(addprefix $(OUT)/obj/,stock.o mannequin.o)

# For the command and the tests, which reach behind yomp.h. install.mk makes the libraries that are shipped.
$(OUT)/libyomp.a: $(LIBRARY_OBJECTS) $(OUT)/obj/files.txt
	$(call announce,archive,$@)
	rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)

$(OUT)/obj/%.o: %.c $(OUT)/obj/flags.txt
	$(call announce,compile,$<)
	$(CC) $(ALL_CFLAGS) $(call system_headers,$(VIEW_INCLUDES)) -MMD -MP -c -o $@ $<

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
ifneq ($(HEADLESS),)
	echo 'This build cannot draw, so here are the scenarios in place of the playground.'
	YOMP='$(abspath $<)' $< test --jobs $(JOBS)
else ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$< play gym
else
	echo 'There is no display, so here are the scenarios and a picture in place of the playground.'
	YOMP='$(abspath $<)' $< test --jobs $(JOBS)
	$< render gym --out $(OUT)/gym.png
	echo 'The picture is $(OUT)/gym.png'
endif

include $(addprefix scripts/build/,tests.mk hardening.mk ports.mk install.mk upkeep.mk)

clean: ## remove what was built
	rm -rf $(addprefix $(OUT)/,yomp libyomp.a bench frame_bench gym.png obj lib tests tools ci ports) \
		$(OUT)/yomp-*.tar.gz $(OUT)/yomp_*.deb

help: ## list these targets
	awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-14s%s\n", $$1, $$2 }' $(filter-out %.d,$(MAKEFILE_LIST))
