/* Preloaded into a dqlite program, gives mazepath to every connection that its node opens.
 * A program of your own needs only the call to sqlite3_auto_extension, before it starts the node.
 */
#include "mazepath.h"
#include <dlfcn.h>
#include <sqlite3.h>

struct dqlite_node;
typedef int node_starter(struct dqlite_node *);

/* No earlier, since registering initialises SQLite, which dqlite has to configure first. */
int dqlite_node_start(struct dqlite_node *node) {
  node_starter *start = (node_starter *)dlsym(RTLD_NEXT, "dqlite_node_start");
  int code = sqlite3_auto_extension((void (*)(void))sqlite3_mazepath_init);
  return code == SQLITE_OK ? start(node) : code;
}
