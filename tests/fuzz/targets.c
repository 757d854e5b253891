#include "fuzz/targets.h"

#define READ_SOURCE "SELECT maze_grid(?1, ?3)"
#define FIRST_FREE                                                                                 \
  "WITH s AS (SELECT json_array(row, col) p FROM maze_cells(?2) WHERE cost >= 0 LIMIT 1) "
#define SAME_WITH_INDEX                                                                            \
  "SELECT maze_shortest_path(?2, ?5, ?6, ?4) = maze_shortest_path(?2, ?5, ?6, "                    \
  "'{\"index\":true' || coalesce(',' || substr(?4, 2), '}'))"
#define AGREES_WITH(query)                                                                         \
  "SELECT abs(coalesce(x, -1) - d) <= 1e-8 * abs(d) FROM (" query                                  \
  "), (SELECT maze_shortest_path(?2, ?5, ?6, ?4) d LIMIT 1)"

/* A source gives the same cells directly as when packed. */
#define SAME_UNPACKED                                                                              \
  "SELECT maze_info(?1, ?3) = maze_info(?2)",                                                      \
      "SELECT (SELECT total(cost * (row + 3.0 * col)) FROM maze_cells(?1, ?3)) ="                  \
      " (SELECT total(cost * (row + 3.0 * col)) FROM maze_cells(?2))"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): statements are joined from pieces */
const fuzz_target FUZZ_TARGETS[] = {
    {"packed",
     0,
     {"SELECT maze_grid(?1) WHERE substr(?1, 1, 4) = x'9A4D5A50'"},
     {"SELECT maze_valid(?1) AND maze_info(?1) = maze_info(?2)",
      FIRST_FREE
      "SELECT maze_shortest_path(?1, p, 'edge') = maze_shortest_path(?2, p, 'edge') FROM s",
      FIRST_FREE
      "SELECT min(distance) = 0 FROM s, maze_distances(?1, p, '{\"moves\":8}') GROUP BY p",
      "SELECT count(*) = json_extract(maze_info(?1), '$.free') FROM maze_regions(?1)",
      "SELECT maze_valid(maze_set(?1, 'edge', 2.5))", "SELECT maze_valid(maze_inflate(?1, 1.5))",
      "SELECT length(maze_overlay(?1, ?1)) > 0",
      FIRST_FREE "SELECT json_valid(maze_to_cell(?1, maze_to_world(?1, p))) FROM s",
      "SELECT maze_render(?1) = maze_render(?2)",
      "SELECT maze_render(?1, NULL, '{\"output\":\"svg\"}') LIKE '%</svg>%'",
      "SELECT length(maze_render(?1, NULL, '{\"output\":\"png\",\"scale\":1}')) > 8"}},
    {"characters",
     1,
     {READ_SOURCE},
     {SAME_UNPACKED, "SELECT json_valid(maze_find(?1, 'S█', ?3))",
      "SELECT length(maze_render(?1, maze_path_json(?1, 'S', 'edge', ?3), ?3)) > 0"}},
    {"values",
     2,
     {READ_SOURCE,
      "SELECT maze_from_cells(json_extract(value, '$[0]'), json_extract(value, '$[1]'),"
      " json_extract(value, '$[2]'), ?3) FROM json_each(CASE WHEN json_valid(?4) THEN ?4 END)"
      " WHERE type = 'array'"},
     {"SELECT maze_info(?1, ?3) = maze_info(?2) WHERE ?4 IS NULL",
      "SELECT maze_from_cells(row, col, coalesce(cost, -1), json_object('costs', 'values',"
      " 'resolution', 1)) = maze_grid(?2, '{\"resolution\":1}') FROM maze_cells(?2) WHERE ?3 IS "
      "NULL"}},
    {"images",
     2,
     {READ_SOURCE, "SELECT maze_from_ros(?1, replace(?4, ';', char(10)), ?3)"},
     {FIRST_FREE "SELECT json_valid(maze_to_world(?2, p)) FROM s"}},
    /* The lines are reading options, search options, starts, goals and drawing options. */
    {"search",
     5,
     {READ_SOURCE},
     {AGREES_WITH("SELECT max(distance) x FROM maze_path(?2, ?5, ?6, ?4)"),
      AGREES_WITH("SELECT min(distance) x FROM maze_matrix(?2, ?5, ?6, ?4)"), SAME_WITH_INDEX,
      "SELECT json_valid(coalesce(maze_path_json(?1, ?5, ?6, ?4), 0))",
      "SELECT maze_reachable(?2, ?5, ?6, ?4) IN (0, 1)",
      "SELECT min(distance) >= 0 FROM (SELECT * FROM maze_all_paths(?2, ?5, ?6, ?4) LIMIT 4)",
      "SELECT min(distance) >= 0 FROM maze_distances(?2, ?5, ?4)",
      "SELECT length(maze_distance_blob(?2, ?5, ?4)) % 4 = 0",
      "SELECT min(distance) >= 0 FROM maze_flow(?2, ?6, ?4)",
      "SELECT min(size) > 0 FROM maze_regions(?2, ?4)",
      "SELECT min(distance) = 0 FROM maze_tour(?2, ?6, ?4) WHERE length(?6) BETWEEN 5 AND 160",
      "SELECT maze_visible(?2, 0, 0, 2, 3, ?4) <= maze_visible(?2, 2, 3, 0, 0)",
      "SELECT maze_valid(maze_set(?1, ?5, 'wall', ?3))",
      "SELECT length(maze_render(?1, ?6, ?7)) > 0",
      "SELECT length(maze_render(?1, maze_path_json(?1, ?5, ?6), ?7)) > 0"}},
    {}};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
