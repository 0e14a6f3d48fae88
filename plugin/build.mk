# odds.so. Any g++ can build it; only the headers come from $(GCC).

OBJCOPY ?= objcopy
GCC_HEADERS := $(shell $(GCC) -print-file-name=plugin 2>/dev/null)/include
GCC_MAJOR := $(firstword $(subst ., ,$(shell $(GCC) -dumpversion 2>/dev/null)))

# -fno-access-control: see plugin/numbers.h.
PLUGIN_FLAGS := -std=gnu++14 -I. -isystem $(GCC_HEADERS) -idirafter plugin/absent -fPIC \
	-fvisibility=hidden -fno-rtti -fno-exceptions -fno-threadsafe-statics -fno-sized-deallocation \
	-fno-access-control $(WARNINGS)
PLUGIN_OBJECTS := $(call objects,plugin/*.cc passes/*.c)

# Changes when GCC= names another compiler, or the compiler is upgraded.
$(BUILD)/compiler: FORCE
	@test -n "$(GCC_MAJOR)" || { echo "odds: cannot run the compiler '$(GCC)'" >&2; exit 1; }
	@test -f $(GCC_HEADERS)/gcc-plugin.h || { echo "odds: $(GCC) has no plugin headers;" \
		"install gcc-$(GCC_MAJOR)-plugin-dev (Debian, Ubuntu) or gcc-plugin-devel (Fedora)" >&2; exit 1; }
	@mkdir -p $(@D)
	@{ echo $(GCC_HEADERS); cat $(GCC_HEADERS)/plugin-version.h; } > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

.PHONY: FORCE

$(BUILD)/obj/plugin/%.o: plugin/%.cc $(BUILD)/compiler
	@mkdir -p $(@D)
	$(CXX) $(PLUGIN_FLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

# GCC resolves every symbol on loading. Weak references let the plugin get far enough, in the wrong
# compiler, to say so.
$(BUILD)/obj/odds.o: $(PLUGIN_OBJECTS) $(CORE)
	$(CC) -r -nostdlib $^ -l:libjansson.a -lgcc -o $@
	$(OBJCOPY) --weaken $@

$(BUILD)/odds.so: $(BUILD)/obj/odds.o plugin/exports.map
	$(CC) -shared $(CFLAGS) $(LDFLAGS) $< -Wl,--no-as-needed,--version-script=plugin/exports.map -lm -o $@
