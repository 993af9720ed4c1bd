// The reports that a crawl writes with `--report`. A crawl loads this file only then, which spares it the audit's code.

import { auditedOf } from '../../audit/audited.ts';
import { reportOn } from '../../audit/findings.ts';
import type { CrawlJob } from '../../crawl/context.ts';
import type { Crawled } from '../../crawl/crawled.ts';
import { writeReports } from './write.ts';

export { factsFor } from '../../audit/rules/index.ts';

export function writeCrawlReports(paths: readonly string[], job: CrawlJob, crawled: Crawled): void {
  writeReports(paths, reportOn(auditedOf({ job, crawled })));
}
