# What is shipped: the libraries, the installation, the tarball and the Debian package.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
export PREFIX LIBDIR DESTDIR

.PHONY: libraries shipped install uninstall dist deb

VERSION := $(shell sed -n 's/^.define YOMP_VERSION "\(.*\)"/\1/p' src/yomp.h)
# Before 1.0, each minor version may change the ABI.
SONAME := libyomp.so.$(basename $(VERSION))
OBJCOPY ?= $(call once,OBJCOPY,$(CC) -print-prog-name=objcopy)
export OUT VERSION SONAME MANNEQUIN

libraries: $(addprefix $(OUT)/lib/,libyomp.a $(SONAME) yomp.so) ## build the libraries and the LuaJIT module, in bin/lib

shipped: $(OUT)/yomp $(OUT)/obj/yomp.1 libraries

# Made into one object, so that every name but the public ones can be local to it.
$(OUT)/lib/libyomp.a: $(LIBRARY_OBJECTS) $(OUT)/obj/files.txt
	$(call announce,archive,$@)
	$(CC) -r -nostdlib -o $(OUT)/obj/yomp.o $(LIBRARY_OBJECTS)
	$(OBJCOPY) --localize-hidden $(OUT)/obj/yomp.o
	rm -f $@ && $(AR) rcs $@ $(OUT)/obj/yomp.o

$(OUT)/lib/$(SONAME): $(LIBRARY_OBJECTS) $(OUT)/obj/files.txt
	$(call announce,link,$@)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--no-undefined -o $@ $(LIBRARY_OBJECTS) $(LIBRARY_LIBS)

# It takes Lua from the program that loads it, since a second copy would not share that one's state.
$(OUT)/lib/yomp.so: $(call objects,$(MODULE_SOURCE)) $(OUT)/libyomp.a
	$(call announce,link,$@)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,--exclude-libs,ALL -o $@ $^ $(filter-out -lluajit%,$(LIBRARY_LIBS))

$(OUT)/obj/yomp.1: scripts/build/manual.lua $(OUT)/yomp
	$(call announce,write,the man page)
	$(OUT)/yomp run $< >$@

install: shipped ## install under PREFIX (/usr/local), within DESTDIR if that is set
	LIBS='$(LIBRARY_LIBS)' sh scripts/build/install.sh install

uninstall: ## remove what that installed
	sh scripts/build/install.sh uninstall

dist: ## pack the source as bin/yomp-VERSION.tar.gz
	sh scripts/build/dist.sh

deb: shipped ## build a Debian package in bin/
	LIBS='$(LIBRARY_LIBS)' HEADLESS='$(HEADLESS)' sh scripts/build/deb.sh
