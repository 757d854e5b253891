# Static SQLite, libpng (with zlib inside) and libyaml for one platform, in the current folder.
# SOURCES is the folder that sources.sh filled.

vpath %.c $(addprefix $(SOURCES)/,sqlite3 zlib libpng libyaml/src)

CFLAGS := -O1 -fPIC -w
CPPFLAGS += -DPNG_ARM_NEON_OPT=0 -DYAML_VERSION_STRING='""' -DYAML_VERSION_MAJOR=0 \
    -DYAML_VERSION_MINOR=0 -DYAML_VERSION_PATCH=0 -DSQLITE_ENABLE_MATH_FUNCTIONS

all: libsqlite3.a libpng.a libyaml.a

libsqlite3.a: sqlite3.o
libpng.a: $(addsuffix .o,png $(addprefix png,error get mem pread read rio rtran rutil set trans \
    wio write wtran wutil) adler32 crc32 deflate inffast inflate inftrees trees zutil)
libyaml.a: $(addsuffix .o,api loader parser reader scanner)

%.a:
	$(AR) rcs $@ $^
