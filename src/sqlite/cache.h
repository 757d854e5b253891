/* The maps that a connection keeps, keyed by a source's bytes and the options it was read with. */
#ifndef MZP_SQLITE_CACHE_H
#define MZP_SQLITE_CACHE_H

#include "sqlite/options.h"

typedef struct mzp_entry {
  mzp_map map;
  size_t references; /* the cache's own while it is listed, and its users' */
  size_t bytes;      /* as last measured; 0 while it is not listed */
  struct mzp_entry *newer, *older, *next_in_bucket;
  uint64_t hash;
  int64_t hits;
  uint64_t account_owner; /* the serial of a lease that has moved on to another map */
  mzp_account account;
  unsigned reading_given;
  size_t source_size;
  char key[]; /* the source, then the JSON of each reading option with a NUL after it */
} mzp_entry;

enum { MZP_MOST_ENTRIES = 1024 };

/* The blocks of an entry that is gone, for the next to use. Either may be NULL. */
typedef struct {
  void *entry, *grid;
} mzp_spares;

/* Zeroed, it is empty. */
typedef struct {
  mzp_entry *newest, *oldest;
  size_t count, bytes;
  mzp_entry *buckets[MZP_MOST_ENTRIES];
  size_t passed_bytes; /* of the grids little used, since an earlier one was last wanted again */
  uint32_t passed[MZP_MOST_ENTRIES]; /* the high halves of the hashes of those dropped for that */
  mzp_spares spares;
} mzp_cache;

bool mzp_entry_has_source(const mzp_entry *entry, mzp_text source);
bool mzp_entry_has_options(const mzp_entry *entry, const mzp_options *options);

/* Gives up one reference. NULL is allowed. */
void mzp_entry_release(mzp_entry *entry);

/* The entry for that key, which is read if the cache lacks it, and is then the newest. `likely`,
 * unless NULL, is tried first, listed or not. The reference is the cache's. */
mzp_entry *mzp_cache_get(mzp_cache *cache, mzp_entry *likely, mzp_text source,
                         const mzp_options *options, mzp_isa isa, mzp_status *status);

/* Counts a hit and makes the entry the newest, listing it again if it was dropped. */
void mzp_cache_touch(mzp_cache *cache, mzp_entry *entry);

/* Takes note of what the entry's map has derived. */
void mzp_cache_measure(mzp_cache *cache, mzp_entry *entry);

/* From the oldest on, sheds and then drops maps until they fit in `room` or `spared` are left. */
void mzp_cache_trim(mzp_cache *cache, size_t room, size_t spared);

#endif
