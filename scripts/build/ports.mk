# The same bits from other builds and machines.

.PHONY: test-exact pin test-aarch64 test-mingw

# What runs a program of this build, if it is for another processor.
EMULATOR ?=
STOCK_HASHES = $(EMULATOR) $(OUT)/tests/stock_hashes

$(OUT)/tests/stock_hashes: $(call objects,tests/exact/stock_hashes.c) $(TEST_SUPPORT) $(OUT)/libyomp.a
	$(call link,$(CC))

test-exact: $(OUT)/tests/stock_hashes ## check the pinned hashes of every stock map and weapon
	$(STOCK_HASHES) >$<.txt
	diff tests/exact/hashes.txt $<.txt || { echo 'The hashes have moved. If you meant that, run make pin.'; exit 1; }
	echo "ok    $$(wc -l <$<.txt) pinned hashes from $(CC) $(CFLAGS)"

pin: $(OUT)/tests/stock_hashes ## pin those hashes again, after a change to the engine or the stock content
	$(STOCK_HASHES) >$<.txt && cp $<.txt tests/exact/hashes.txt

# The mannequin is made by this machine's luajit whatever the target, so every build can share one.
port = env -u MAKEFLAGS $(1) $(MAKE) --no-print-directory V=$(V) JOBS=$(JOBS) HEADLESS=1 \
	MANNEQUIN=$(MANNEQUIN) OUT=$(OUT)/ports/$(2) CC=$(2)-gcc AR=$(2)-ar LDFLAGS='$(3)'

ARM := aarch64-linux-gnu
ARM_ROOT = $(abspath $(OUT))/ports/arm64
ARM_SEARCH = PKG_CONFIG_SYSROOT_DIR=$(ARM_ROOT) PKG_CONFIG_LIBDIR=$(ARM_ROOT)/usr/lib/$(ARM)/pkgconfig
QEMU = qemu-aarch64 -L /usr/$(ARM) -E LD_LIBRARY_PATH=$(ARM_ROOT)/usr/lib/$(ARM)

test-aarch64: $(MANNEQUIN) packages ## build for AArch64, and check every pinned hash under qemu-user
	sh scripts/build/arm64_libraries.sh $(ARM_ROOT)
	$(call port,$(ARM_SEARCH),$(ARM)) CFLAGS=-O2 EMULATOR='$(QEMU)' test-exact $(OUT)/ports/$(ARM)/tests/determinism_test
	$(call in_one_piece,$(QEMU) $(OUT)/ports/$(ARM)/tests/determinism_test '*pinned_hash')

MINGW := x86_64-w64-mingw32
MINGW_HEADERS = $(abspath $(OUT))/ports/headers

# Only the portable headers of what the library links are in reach, so nothing of this system's can slip in.
test-mingw: $(MANNEQUIN) packages ## compile the library for Windows
	mkdir -p $(MINGW_HEADERS)
	ln -sf $(addprefix $$(pkg-config --variable includedir libcjson)/,cjson enet sodium sodium.h) $(MINGW_HEADERS)
	$(call port,,$(MINGW)) CFLAGS=-O0 INCLUDES="$$(pkg-config --cflags luajit) -I$(MINGW_HEADERS)" \
		$(OUT)/ports/$(MINGW)/libyomp.a
	echo 'ok    the library compiles with MinGW'
