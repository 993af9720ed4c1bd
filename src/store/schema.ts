/** "SMSM", in the file's header: what tells a state from any other SQLite file. */
export const APPLICATION_ID = 0x534d534d;

/**
 * Two slots of visits and pages take turns: one holds the published run, the other the latest attempt. A URL keeps its id
 * from run to run, and has no index, since the crawl finds ids in memory and an index would slow each insert tenfold.
 */
const slot = (n: number): string => `
  CREATE TABLE visits_${n} (id INTEGER PRIMARY KEY, facts TEXT NOT NULL, links BLOB NOT NULL);
  CREATE TABLE pages_${n} (
    id INTEGER PRIMARY KEY, reason TEXT, detail TEXT, status INTEGER, depth INTEGER NOT NULL, found_on INTEGER,
    digest TEXT, fingerprint TEXT, own_date TEXT, header_date TEXT, lastmod TEXT, changed INTEGER NOT NULL DEFAULT 0
  );`;

/** Format 3 made these tables. */
export const formerPagesTable = (name: string): string => `
  CREATE TABLE ${name} (
    id INTEGER PRIMARY KEY, left_out_at INTEGER NOT NULL, unlinked INTEGER NOT NULL,
    fingerprint TEXT, lastmod TEXT, own_date TEXT, young_date TEXT, loc TEXT
  )`;

/** Format 4 made these tables. */
export const siteEntriesTable = (name: string): string => `
  CREATE TABLE ${name} (id INTEGER PRIMARY KEY, sitemap INTEGER NOT NULL, is_starting_point INTEGER NOT NULL, extensions TEXT)`;

/** Step n takes a file from format version n to n + 1. A released step is never edited: add another, and a fixture. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
   CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT NOT NULL);
   ${slot(0)}
   ${slot(1)}
   CREATE TABLE diff (url TEXT NOT NULL, kind TEXT NOT NULL, reason TEXT, detail TEXT, requested INTEGER NOT NULL);
   CREATE TABLE changes (url TEXT PRIMARY KEY, removed INTEGER NOT NULL, run INTEGER NOT NULL, added_run INTEGER NOT NULL) WITHOUT ROWID;
   CREATE TABLE answered (engine TEXT, url TEXT, run INTEGER NOT NULL, accepted INTEGER NOT NULL, PRIMARY KEY (engine, url)) WITHOUT ROWID;
   CREATE TABLE backlog (engine TEXT, url TEXT, PRIMARY KEY (engine, url)) WITHOUT ROWID;`,
  // A verdict's facts, as JSON, take the place of its words. Pages gain what their dates and duplicates are decided from.
  [
    ...['pages_0', 'pages_1', 'diff'].map(
      (table) => `ALTER TABLE ${table} RENAME detail TO verdict;
        UPDATE ${table} SET verdict = json_object('wording', verdict) WHERE verdict NOT NULL;`,
    ),
    ...[
      'loc TEXT',
      'echo_free_digest TEXT',
      'young_date TEXT',
      'held INTEGER NOT NULL DEFAULT 0',
      'carried INTEGER NOT NULL DEFAULT 0',
    ].map((column) => `ALTER TABLE pages_0 ADD ${column}; ALTER TABLE pages_1 ADD ${column};`),
    'CREATE TABLE history (id INTEGER PRIMARY KEY, waited INTEGER NOT NULL, asked_at INTEGER NOT NULL, change_rate REAL, lead_rate REAL);',
  ].join(''),
  // Each slot remembers the pages that were listed lately and are not now. Those that a run of format 2 found unlinked are among them.
  // The history begins with the published run and its changes.
  [0, 1]
    .map(
      (n) => `ALTER TABLE pages_${n} ADD profile INTEGER; ${formerPagesTable(`former_${n}`)};
        INSERT INTO former_${n} (id, left_out_at, unlinked) SELECT id, value ->> 'progressAt', 1 FROM pages_${n}, meta
        WHERE reason = 'unlinked' AND key = 'published' AND value ->> 'slot' = ${n};`,
    )
    .concat(
      `CREATE TABLE runs (serial INTEGER PRIMARY KEY, at INTEGER NOT NULL, listed INTEGER NOT NULL);
       CREATE TABLE events (run INTEGER NOT NULL, url TEXT NOT NULL, field TEXT NOT NULL, before, after, listed_before TEXT, listed_after TEXT);
       CREATE INDEX events_by_run ON events (run);
       CREATE TABLE alerts (run INTEGER NOT NULL, rule TEXT NOT NULL, url TEXT NOT NULL, cause TEXT NOT NULL, before TEXT, cured_run INTEGER);
       INSERT INTO runs SELECT value ->> 'serial', value ->> 'progressAt', value ->> 'listed' FROM meta WHERE key = 'published';
       INSERT INTO events SELECT serial, url, iif(kind = 'changed', 'content', 'verdict'),
         iif(kind = 'removed', 'listed', NULL), iif(kind = 'added', 'listed', reason),
         iif(kind = 'added', NULL, 'before'), iif(kind = 'removed', NULL, 'after') FROM diff, runs;`,
    )
    .join(''),
  // Each slot remembers the URLs of the site's own sitemaps. Where a run of format 3 had replaced such a sitemap, its pages keep
  // their spellings. The published run is noted as one that listed by the older defaults.
  [0, 1]
    .map(
      (n) => `${siteEntriesTable(`site_entries_${n}`)};
        INSERT INTO site_entries_${n} SELECT id, 0, 0, NULL FROM pages_${n}, meta
        WHERE reason IS NULL AND verdict ->> 'minor' IS NULL AND key = 'published' AND value ->> 'slot' = ${n} AND value ->> 'replacedSitesOwn';`,
    )
    .concat(
      `UPDATE meta SET value = json_set(json_remove(value, '$.replacedSitesOwn'), '$.hasOlderDefaults', json('true'),
         '$.siteSitemaps', json(iif(value ->> 'replacedSitesOwn', '[{"extensions":[],"isTakenOver":true}]', '[]')))
       WHERE key = 'published';`,
    )
    .join(''),
  // An alert keeps the HTTP status that caused it. An earlier alert has it only in its words.
  `ALTER TABLE alerts ADD status INTEGER;
   UPDATE alerts SET status = CAST(cause AS INTEGER) WHERE cause GLOB '[45][0-9][0-9]' OR cause GLOB '[45][0-9][0-9] [A-Z]*';`,
];
