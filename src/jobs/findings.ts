export async function reportOnCrawl(..._: unknown[]): Promise<void> {}
