// The step of the schema that takes a state from format 3 to format 4.

const PUBLISHED = "(SELECT value FROM meta WHERE key = 'published')";
const inEachSlot = (sql: (n: number) => string): string => [0, 1].map(sql).join('');

/**
 * Adds to each slot a table for the URLs of the site's own sitemaps. If the published run had replaced such a sitemap,
 * its listed pages go into that table, so that their URLs keep their spelling. The run is also marked with
 * `hasOlderDefaults`.
 */
const SITE_SITEMAPS = `
  ${inEachSlot(
    (n) => `
      CREATE TABLE site_entries_${n} (
        id INTEGER PRIMARY KEY, sitemap INTEGER NOT NULL, is_starting_point INTEGER NOT NULL, extensions TEXT, lastmod TEXT
      );
      INSERT INTO site_entries_${n} SELECT id, 0, 0, NULL, NULL FROM pages_${n}
      WHERE reason IS NULL AND verdict ->> 'minor' IS NULL AND ${PUBLISHED} ->> 'slot' = ${n} AND ${PUBLISHED} ->> 'replacedSitesOwn';`,
  )}
  UPDATE meta SET value = json_set(json_remove(value, '$.replacedSitesOwn'), '$.hasOlderDefaults', json('true'),
    '$.siteSitemaps', json(iif(value ->> 'replacedSitesOwn', '[{"extensions":[],"isTakenOver":true}]', '[]')))
  WHERE key = 'published';`;

const hasTwo = (fingerprint: string): string => `instr(${fingerprint}, '~')`;
const latestOf = (fingerprint: string): string =>
  `iif(${hasTwo(fingerprint)}, iif(${fingerprint} LIKE 'dom:%', 'dom:', '') || substr(${fingerprint}, ${hasTwo(fingerprint)} + 1), ${fingerprint})`;
const IN_VISIT = '$.outcome.content.fingerprint';

/**
 * Reduces each fingerprint of the form `older~newer` to the newer one. A run without profiles comes from format 1 or 2,
 * whose fingerprints cannot be compared with ours, so its `keys.words` is emptied.
 */
const ONE_FINGERPRINT = inEachSlot(
  (n) => `
    UPDATE pages_${n} SET fingerprint = ${latestOf('fingerprint')} WHERE ${hasTwo('fingerprint')};
    UPDATE former_${n} SET fingerprint = ${latestOf('fingerprint')} WHERE ${hasTwo('fingerprint')};
    UPDATE visits_${n} SET facts = json_set(facts, '${IN_VISIT}', ${latestOf(`(facts ->> '${IN_VISIT}')`)})
    WHERE ${hasTwo('facts')} AND ${hasTwo(`facts ->> '${IN_VISIT}'`)};
    UPDATE meta SET value = json_set(value, '$.keys.words', '')
    WHERE key IN ('published', 'attempt') AND value ->> 'slot' = ${n} AND NOT EXISTS (SELECT 1 FROM pages_${n} WHERE profile NOT NULL);`,
);

/**
 * Moves the additions, changes and removals of the sitemap out of the `diff` table and the `listed_*` columns, into
 * events with the field `sitemap`. Each gets the address that was written in the sitemap.
 */
const ONE_LOG = `
  ALTER TABLE events ADD loc TEXT;
  ALTER TABLE events ADD is_announced INTEGER;
  INSERT INTO events (run, url, field, before, after)
    SELECT run, url, 'sitemap', ${latestOf('listed_before')}, ${latestOf('listed_after')} FROM events
    WHERE coalesce(listed_before, listed_after) NOT NULL;
  ${inEachSlot(
    (n) => `
      UPDATE events SET loc = moved.loc FROM (
        SELECT url, loc FROM pages_${n} JOIN urls USING (id) UNION ALL SELECT url, loc FROM former_${n} JOIN urls USING (id)
      ) AS moved WHERE field = 'sitemap' AND moved.loc NOT NULL AND moved.url = events.url AND ${PUBLISHED} ->> 'slot' = ${n};`,
  )}
  DELETE FROM events WHERE field = 'sitemap' AND run = ${PUBLISHED} ->> 'serial' AND coalesce(loc, url) NOT IN (SELECT url FROM diff);
  INSERT INTO events (run, url, field, before, after)
    SELECT ${PUBLISHED} ->> 'serial', url, 'sitemap', iif(kind = 'added', NULL, 'before'), iif(kind = 'removed', NULL, 'after') FROM diff
    WHERE url NOT IN (SELECT coalesce(loc, url) FROM events WHERE field = 'sitemap' AND run = ${PUBLISHED} ->> 'serial');
  ALTER TABLE events DROP listed_before;
  ALTER TABLE events DROP listed_after;
  DROP TABLE diff;`;

/**
 * Gives alerts a column for the HTTP status, and fills it from causes such as "503 Service Unavailable" or "not found
 * (404)".
 */
const ALERT_STATUS = `
  ALTER TABLE alerts ADD status INTEGER;
  UPDATE alerts SET status = CAST(cause AS INTEGER) WHERE cause GLOB '[45][0-9][0-9]' OR cause GLOB '[45][0-9][0-9] [A-Z]*';
  UPDATE alerts SET status = CAST(substr(cause, -4) AS INTEGER) WHERE cause GLOB 'not found (4??)' OR cause GLOB 'refused (4??)';`;

/** A page keeps where its date came from, and in how many runs in a row it has been a stale copy. */
const ABOUT_DATES = inEachSlot(
  (n) =>
    `ALTER TABLE pages_${n} ADD lastmod_source TEXT; ALTER TABLE pages_${n} ADD stale_runs INTEGER NOT NULL DEFAULT 0;`,
);

const after = (text: string): string => `substr(words, instr(words, '${text}') + ${text.length})`;
const numberIn = (text: string): string => `CAST(replace(${text}, ',', '') AS INTEGER)`;
const failureIn = (text: string): string => `json_object('status', coalesce(status, 0), 'detail', ${text})`;
const TRAP_KINDS = {
  'query whose': 'idle-query',
  filters: 'filters',
  'path that repeats': 'repeating-path',
  'path that grows': 'growing-path',
  escaped: 'growing-escapes',
  'query that holds': 'nested-query',
  'query that repeats': 'repeating-query',
};
const TRAP_KIND = `CASE ${Object.entries(TRAP_KINDS)
  .map(([words, kind]) => `WHEN words LIKE '%${words}%; --exclude %' THEN '${kind}'`)
  .join(' ')} ELSE 'chain' END`;

/** Format 1 stored each verdict as a sentence. This parses it into the typed facts that a verdict has now. */
const VERDICTS_AS_FACTS = inEachSlot(
  (n) => `
    UPDATE pages_${n} AS page SET verdict = CASE
      WHEN reason IS NULL THEN json_object('failedRuns', iif(words LIKE '% in this run: %', 1, 2), 'failure', ${failureIn(after(': '))})
      WHEN reason IN ('http-error', 'unreachable') THEN json_object('failure', ${failureIn('words')})
      WHEN reason IN ('redirect', 'canonical', 'duplicate') AND words LIKE 'http%' THEN json_object('target', words)
      WHEN reason = 'redirect' AND words LIKE 'to a %' THEN json_object('scheme', substr(words, 6, instr(words, ':') - 6))
      WHEN reason = 'out-of-scope' THEN json_object('root', ${after('not under ')})
      WHEN reason = 'excluded' AND words LIKE '--exclude %' THEN json_object('pattern', ${after('--exclude ')})
      WHEN reason = 'robots' THEN json_object('robotsRule', json_object('line', ${numberIn(after('line '))}, 'text', ${after(': ')}))
      WHEN reason = 'noindex' THEN json_object('directive', json_object('source', iif(words LIKE 'X-%', 'header', 'meta'), 'line', ${after(': ')}))
      WHEN reason = 'not-html' THEN json_object('mediaType', iif(words LIKE 'no Content-Type%', '', words))
      WHEN reason = 'too-large' THEN json_object('size', ${numberIn(after('over '))})
      WHEN reason = 'url-too-long' THEN json_object('size', ${numberIn('words')})
      WHEN reason = 'trap' AND words LIKE '%; --exclude %'
        THEN json_object('trap', json_object('kind', ${TRAP_KIND}, 'pattern', trim(${after('--exclude ')}, '''')))
    END
    FROM (SELECT id, verdict ->> 'wording' AS words FROM pages_${n}) AS old WHERE old.id = page.id AND words NOT NULL;`,
);

/**
 * The history gains the runs that published nothing, and an event the status or target behind a verdict. An alert has its own
 * time, since an open one outlives the row of its run.
 */
const WHOLE_HISTORY = `
  CREATE TABLE refused_runs (at INTEGER NOT NULL, after_run INTEGER NOT NULL, code TEXT NOT NULL, message TEXT NOT NULL, losses TEXT NOT NULL);
  ALTER TABLE events ADD status INTEGER;
  ALTER TABLE events ADD target TEXT;
  ALTER TABLE alerts ADD at INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE alerts ADD behind TEXT;
  ALTER TABLE alerts ADD closed_as TEXT;
  UPDATE alerts SET at = runs.at FROM runs WHERE serial = run;
  UPDATE alerts SET closed_as = iif(cured_run = run, 'news', 'fixed') WHERE cured_run NOT NULL;
  UPDATE events SET status = alerts.status FROM alerts
  WHERE field = 'verdict' AND alerts.status NOT NULL AND alerts.run = events.run AND alerts.url = events.url;`;

export const TO_FORMAT_4 = [
  SITE_SITEMAPS,
  ABOUT_DATES,
  ONE_FINGERPRINT,
  ONE_LOG,
  ALERT_STATUS,
  VERDICTS_AS_FACTS,
  WHOLE_HISTORY,
].join('');
