CFLAGS ?= -O2
SOURCES := $(wildcard src/*.c src/*/*.c)
OBJECTS := $(SOURCES:%.c=build/%.o)

mazepath.so: $(OBJECTS)
	$(CC) -shared -o $@ $^ -lpng -lyaml -lm

build/%.o: %.c
	@mkdir -p $(@D)
	$(CC) -std=c11 -Isrc -fPIC -fvisibility=hidden -ffp-contract=off -Wall -Wextra -Wconversion \
	  -DMAZEPATH_PNG=1 -DMAZEPATH_YAML=1 -MMD $(CFLAGS) -c -o $@ $<

-include $(OBJECTS:.o=.d)
