# make                          build/odds.so and build/odds, for the gcc on PATH
# make GCC=path/to/gcc BUILD=d  the same for another compiler

GCC ?= gcc
BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra $(WERROR)
# Contraction would let the host's instruction set change a probability, and so the code.
C_FLAGS := -std=c11 -D_GNU_SOURCE -I. -fPIC -fvisibility=hidden -ffp-contract=off $(WARNINGS)
objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(wildcard $(1))))

CORE := $(BUILD)/libcore.a
TOOL_OBJECTS := $(call objects,tool/*.c)
TOOL_LIBS := -lxgboost -ljansson -ldw -lelf -lm

.PHONY: all clean model
.DELETE_ON_ERROR:
all: $(BUILD)/odds.so $(BUILD)/odds

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/predict/model_file.o: predict/default.model

$(CORE): $(call objects,profile/*.c predict/*.c)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/odds: $(TOOL_OBJECTS) $(CORE)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(TOOL_LIBS) -o $@

# Records the training programs, which takes ten minutes or more, and trains the built-in model.
model: all
	rm -rf $(BUILD)/recordings
	bench/run record --gcc $(GCC) --build $(BUILD) --set training -o $(BUILD)/recordings
	$(BUILD)/odds fit $(BUILD)/recordings -o predict/default.model

clean:
	rm -rf $(BUILD)

# The others use what the first two define.
FIRST_PARTS := plugin/build.mk testsuite/build.mk
include $(FIRST_PARTS) $(filter-out $(FIRST_PARTS),$(sort $(wildcard */build.mk testsuite/*/build.mk)))
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
