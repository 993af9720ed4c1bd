// Reads the data that src/reports/page.ts wrote into the page: a line for each piece of JSON, deflated and in base64.

export async function embeddedData<Data>(): Promise<Data> {
  const lines = (document.getElementById('data')?.textContent ?? '').trim().split('\n');
  const data: Record<string, unknown> = {};
  for (const line of lines) {
    for (const [name, value] of Object.entries(await inflated(line))) {
      // A long list comes in several pieces under the same name.
      const earlier = data[name];
      data[name] = Array.isArray(earlier) ? earlier.concat(value) : value;
    }
  }
  return data as Data;
}

function inflated(base64: string): Promise<object> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream('deflate'))).json();
}
