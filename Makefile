# OUT keeps builds with other compilers or flags apart.
OUT ?= bin
CFLAGS ?= -O2 -g

LIBRARY_FOLDERS := base collide rules move action anim world asset lua
LIBRARY_SOURCES := $(wildcard $(LIBRARY_FOLDERS:%=src/%/*.c))
COMMAND_SOURCES := $(wildcard src/view/*.c src/cli/*.c)
STOCK := $(sort $(wildcard profiles/*/*.lua maps/*.lua scripts/yomp/*.lua scripts/yomp/*/*.lua))

# Fused multiply-adds round differently, so the same bits everywhere depend on these flags.
EXACT := -ffp-contract=off -fno-math-errno $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),-mno-fma)
PACKAGES := luajit sdl2 epoxy stb
ALL_CFLAGS = -std=c11 -Wall -Wextra -Werror -pthread -Isrc $(CFLAGS) $(EXACT) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
LIBRARY_LIBS = $(shell pkg-config --libs luajit) -lm -pthread

$(OUT)/yomp: $(COMMAND_SOURCES:%.c=$(OUT)/obj/%.o) $(OUT)/libyomp.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs $(PACKAGES)) $(LIBRARY_LIBS)

$(OUT)/libyomp.a: $(LIBRARY_SOURCES:%.c=$(OUT)/obj/%.o) $(OUT)/obj/stock.o
	rm -f $@ && $(AR) rcs $@ $^

$(OUT)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(OUT)/obj/stock.o: scripts/build/embed.lua $(STOCK) $(sort $(dir $(STOCK)))
	@mkdir -p $(@D)
	luajit $< $(@:.o=.c) $(STOCK)
	$(CC) $(ALL_CFLAGS) -c -o $@ $(@:.o=.c)

-include $(wildcard $(OUT)/obj/*/*/*.d)
