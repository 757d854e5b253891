#include "sqlite/cache.h"

bool mzp_entry_has_source(const mzp_entry *entry, mzp_text source) {
  return entry->source_size == source.size && memcmp(entry->key, source.bytes, source.size) == 0;
}

bool mzp_entry_has_options(const mzp_entry *entry, const mzp_options *options) {
  unsigned given = options->given & MZP_TAKES_READING;
  if (given != entry->reading_given) return false;
  for (const char *kept = entry->key + entry->source_size; given; given &= given - 1) {
    mzp_text value = options->written[__builtin_ctz(given)];
    if (!mzp_text_is(value, kept)) return false;
    kept += value.size + 1;
  }
  return true;
}

void mzp_entry_release(mzp_entry *entry) {
  if (!entry || --entry->references) return;
  mzp_map_release(&entry->map);
  mzp_free(entry);
}

static mzp_entry *read_entry(mzp_text source, const mzp_options *options, mzp_spares *spares,
                             mzp_isa isa, mzp_status *status) {
  enum { SLICE = 1 << 22 };
  mzp_grid *grid = mzp_read_grid(source, &options->reading, true, &spares->grid, isa, status);
  if (!grid) return nullptr;
  unsigned given = options->given & MZP_TAKES_READING;
  size_t size = source.size;
  for (unsigned left = given; left; left &= left - 1)
    size += options->written[__builtin_ctz(left)].size + 1;
  mzp_entry *entry = mzp_alloc_reusing(&spares->entry, sizeof *entry + size, status);
  if (!entry) {
    mzp_grid_release(grid);
    return nullptr;
  }
  *entry = (mzp_entry){.map.grid = grid, .reading_given = given, .source_size = source.size};
  for (size_t done = 0; done < source.size && mzp_keep_going(status, done ? SLICE : 0);
       done += SLICE)
    memcpy(entry->key + done, source.bytes + done, MZP_MIN(source.size - done, SLICE));
  if (!mzp_ok(status)) {
    entry->references = 1;
    mzp_entry_release(entry);
    return nullptr;
  }
  mzp_grid_follow_source(grid, source.bytes, entry->key);
  for (char *end = entry->key + source.size; given; given &= given - 1) {
    mzp_text value = options->written[__builtin_ctz(given)];
    memcpy(end, value.bytes, value.size);
    end += value.size;
    *end++ = 0;
  }
  return entry;
}

static uint64_t mix_into_hash(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 32;
}

/* Not a sample, since the versions of one level differ in a cell or two. It stops short only where
 * it would keep an interrupt waiting. */
static uint64_t hash_source(mzp_text source) {
  enum { MOST_HASHED = 1 << 25 };
  uint64_t a = source.size, b = 1, c = 2, d = 3, last = 0;
  const char *at = source.bytes, *end = at + MZP_MIN(source.size, MOST_HASHED);
  for (; end - at >= 32; at += 32) {
    a = mix_into_hash(a, mzp_load64(at));
    b = mix_into_hash(b, mzp_load64(at + 8));
    c = mix_into_hash(c, mzp_load64(at + 16));
    d = mix_into_hash(d, mzp_load64(at + 24));
  }
  for (; end - at >= 8; at += 8) a = mix_into_hash(a, mzp_load64(at));
  for (; at < end; at++) last = last << 8 | (uint8_t)*at;
  return mix_into_hash(mix_into_hash(mix_into_hash(mix_into_hash(a, last), b), c), d);
}

static void link_as_newest(mzp_cache *cache, mzp_entry *entry) {
  entry->newer = nullptr;
  entry->older = cache->newest;
  *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
  cache->newest = entry;
}

static void unlink_by_age(mzp_cache *cache, const mzp_entry *entry) {
  *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
  *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
}

static void unlist_entry(mzp_cache *cache, mzp_entry *entry) {
  mzp_entry **link = &cache->buckets[entry->hash % MZP_MOST_ENTRIES];
  while (*link != entry) link = &(*link)->next_in_bucket;
  *link = entry->next_in_bucket;
  unlink_by_age(cache, entry);
  cache->count--;
  cache->bytes -= entry->bytes;
  entry->bytes = 0;
}

static void free_spares(mzp_cache *cache) {
  mzp_free(cache->spares.entry);
  mzp_free(cache->spares.grid);
  cache->spares = (mzp_spares){};
}

/* If the entry is small and no one uses it, the next has its blocks. */
static void drop_entry(mzp_cache *cache, mzp_entry *entry) {
  enum { LARGEST_SPARE = 1 << 12 };
  bool is_spare = entry->bytes <= LARGEST_SPARE && entry->references == 1;
  unlist_entry(cache, entry);
  if (is_spare) {
    free_spares(cache);
    cache->spares = (mzp_spares){entry, mzp_map_to_spare(&entry->map)};
  } else {
    mzp_entry_release(entry);
  }
}

static size_t entry_bytes(const mzp_entry *entry) {
  return mzp_block_bytes(entry) + mzp_map_bytes(&entry->map);
}

static void list_entry(mzp_cache *cache, mzp_entry *entry) {
  if (cache->count == MZP_MOST_ENTRIES) drop_entry(cache, cache->oldest);
  mzp_entry **bucket = &cache->buckets[entry->hash % MZP_MOST_ENTRIES];
  entry->next_in_bucket = *bucket;
  *bucket = entry;
  link_as_newest(cache, entry);
  entry->references++;
  entry->bytes = entry_bytes(entry);
  cache->bytes += entry->bytes;
  cache->count++;
}

void mzp_cache_touch(mzp_cache *cache, mzp_entry *entry) {
  entry->hits++;
  if (!entry->bytes) {
    list_entry(cache, entry);
  } else if (entry != cache->newest) {
    unlink_by_age(cache, entry);
    link_as_newest(cache, entry);
  }
}

static bool entry_matches(const mzp_entry *entry, mzp_text source, const mzp_options *options) {
  return mzp_entry_has_options(entry, options) && mzp_entry_has_source(entry, source);
}

/* Comparing is cheaper than hashing, so two levels that alternate are found without a hash. */
static mzp_entry *find_recent_entry(const mzp_cache *cache, mzp_entry *likely, mzp_text source,
                                    const mzp_options *options) {
  if (likely && entry_matches(likely, source, options)) return likely;
  mzp_entry *other = likely && likely == cache->newest ? likely->older : cache->newest;
  return other && entry_matches(other, source, options) ? other : nullptr;
}

void mzp_cache_measure(mzp_cache *cache, mzp_entry *entry) {
  if (!entry->bytes) return;
  cache->bytes -= entry->bytes;
  entry->bytes = entry_bytes(entry);
  cache->bytes += entry->bytes;
}

static void shed_entry(mzp_cache *cache, mzp_entry *entry) {
  mzp_map_shed(&entry->map);
  mzp_cache_measure(cache, entry);
}

/* A scan of a table makes a few calls on each grid, and comes back to none. What was derived from
 * such a grid is freed two grids later, so that the next can have memory that is already paged in.
 * Once a scan has gone on for long, the grid goes too. */
static void pass_entry(mzp_cache *cache, mzp_entry *entry) {
  enum { FEW_CALLS = 4, LONG_SCAN_BYTES = 1 << 22, LONG_SCAN_GRIDS = MZP_MOST_ENTRIES / 2 };
  if (!entry || entry->hits >= FEW_CALLS || entry->references > 1 ||
      mzp_map_is_indexed(&entry->map))
    return;
  if (cache->passed_bytes < LONG_SCAN_BYTES) {
    shed_entry(cache, entry);
    cache->passed_bytes += MZP_MAX(entry->bytes, LONG_SCAN_BYTES / LONG_SCAN_GRIDS);
    return;
  }
  cache->passed[entry->hash % MZP_MOST_ENTRIES] = (uint32_t)(entry->hash >> 32);
  drop_entry(cache, entry);
}

mzp_entry *mzp_cache_get(mzp_cache *cache, mzp_entry *likely, mzp_text source,
                         const mzp_options *options, mzp_isa isa, mzp_status *status) {
  mzp_entry *entry = find_recent_entry(cache, likely, source, options);
  uint64_t hash = 0;
  if (!entry) {
    hash = hash_source(source);
    entry = cache->buckets[hash % MZP_MOST_ENTRIES];
    while (entry && (entry->hash != hash || !entry_matches(entry, source, options)))
      entry = entry->next_in_bucket;
    if (entry || cache->passed[hash % MZP_MOST_ENTRIES] == hash >> 32) cache->passed_bytes = 0;
  }
  if (entry) {
    mzp_cache_touch(cache, entry);
    return entry;
  }
  entry = read_entry(source, options, &cache->spares, isa, status);
  if (!entry) return nullptr;
  entry->hash = hash;
  list_entry(cache, entry);
  if (entry->older) pass_entry(cache, entry->older->older);
  return entry;
}

/* A map that cannot fit even alone must not push out those that can. It is dropped first, or, while
 * it is spared, does not count. */
static size_t set_giants_aside(mzp_cache *cache, size_t room, size_t spared) {
  size_t aside = 0, age = 0;
  for (mzp_entry *entry = cache->newest, *older = nullptr; entry; entry = older, age++) {
    older = entry->older;
    if (entry->bytes > room && !spared) shed_entry(cache, entry);
    if (entry->bytes <= room) continue;
    if (age < spared)
      aside += entry->bytes;
    else
      drop_entry(cache, entry);
  }
  return aside;
}

void mzp_cache_trim(mzp_cache *cache, size_t room, size_t spared) {
  if (cache->bytes > room) room += set_giants_aside(cache, room, spared);
  while (cache->bytes > room && cache->count > spared) {
    if (cache->oldest->references == 1 || !spared) shed_entry(cache, cache->oldest);
    if (cache->bytes > room) drop_entry(cache, cache->oldest);
  }
  if (!spared) free_spares(cache);
}
