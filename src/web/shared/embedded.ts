import type { Embedded } from '../../reports/audit/html-data.ts';

export async function embeddedData<Data>(): Promise<Data> {
  const embedded: Embedded<Data> = JSON.parse(document.getElementById('data')?.textContent ?? '');
  if (!Array.isArray(embedded)) return embedded;
  return JSON.parse((await Promise.all(embedded.map(inflated))).join(''));
}

function inflated(base64: string): Promise<string> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream('deflate'))).text();
}
