// The reports that a crawl writes with `--report`.
import type { CrawlJob } from '../crawl/context.ts';
import type { Crawled } from '../result/crawled.ts';
import { auditedOf } from './audited.ts';
import { reportOn } from './findings.ts';
import { writeReports } from './reports/write.ts';

export { factsFor } from './rules/index.ts';

export function writeCrawlReports(paths: readonly string[], job: CrawlJob, crawled: Crawled): void {
  writeReports(paths, reportOn(auditedOf({ job, crawled })));
}
