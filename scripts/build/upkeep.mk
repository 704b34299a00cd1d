# The linters, and the generated pages of the manual.

.PHONY: docs format lint lint-format lint-lua lint-types lua-language-server

C_FILES := $(wildcard $(foreach folder,src src/* tests/* tests/*/* docs/examples,$(folder)/*.[ch] $(folder)/*.cpp))

docs: $(OUT)/yomp ## write docs/fields.md from the field tables, and docs/commands.md from the help
	$< run scripts/build/commands.lua >$(OUT)/commands.md && mv $(OUT)/commands.md docs/commands.md
	$< run scripts/build/reference.lua >$(OUT)/fields.md && mv $(OUT)/fields.md docs/fields.md

format: packages ## lay out the C and C++ as CI wants it
	clang-format -i $(C_FILES)

lint: lint-format lint-lua lint-types $(addprefix lint-tidy/,$(filter-out %.h,$(C_FILES))) ## run every linter

lint-format: packages
	clang-format --dry-run --Werror $(C_FILES)

lint-lua: packages
	luacheck --quiet .

lua-language-server: packages
	sh scripts/build/lua_language_server.sh $(OUT)/tools

lint-types: lua-language-server
	sh scripts/build/check_lua_types.sh $(OUT)/tools

# The analyser chases pointers through a large heap, and is a fifth faster on large pages.
LARGE_PAGES := GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864
# Steps that it may take in one function. Its own 225,000 would make lint a third of all CI.
ANALYSIS_STEPS ?= 100000
ANALYSIS := -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSIS_STEPS)
tidy = report=$$($(LARGE_PAGES) clang-tidy --quiet $< -- $(1) $(ANALYSIS) 2>&1) || \
	{ printf '%s\n' "$$report"; exit 1; }

lint-tidy/%.c: %.c packages
	$(call tidy,$(SOURCE_FLAGS) $(call system_headers,$(VIEW_INCLUDES)))

lint-tidy/%.cpp: %.cpp packages
	$(if $(shell pkg-config --exists bullet && echo found),$(call tidy,$(BULLET_FLAGS)), \
		echo 'clang-tidy skips $<, which needs the packages of `make bench`')
