/** A connection of better-sqlite3, or of a driver like it. */
export interface Connection {
  loadExtension(path: string): unknown;
}

/** Adds the maze_ functions to `db`. Throws, saying what to do, if it cannot load extensions. */
export function load(db: Connection): void;

/** The absolute path of the extension, for a driver or a shell that loads it itself. */
export function loadable_path(): string;

/** `loadable_path`, by the name that it has in sqlite-vec. */
export function getLoadablePath(): string;
