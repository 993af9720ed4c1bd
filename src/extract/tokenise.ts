// Feeds a page to htmlparser2's tokenizer, and mends the places where that differs from a browser's. Each keeps its length, so that
// every position still holds for the page itself.

import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';

const CDATA = '<![CDATA[';

export function tokenise(
  html: string,
  builder: TokenizerCallbacks & { readonly isForeign: boolean },
  isXhtml: boolean,
): void {
  const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: isXhtml }, builder);
  let from = 0;
  // The first test is the quicker one, since `[` is much rarer in a page than `<`.
  const first = html.includes('[CDATA') ? html.indexOf(CDATA) : -1;
  for (let at = first; at >= 0 && !isXhtml; at = html.indexOf(CDATA, from)) {
    tokenizer.write(html.slice(from, at));
    // In HTML this opens a comment that ends at the next `>`, but the tokenizer would wait for a `]]>` that may never come.
    tokenizer.write(builder.isForeign ? CDATA : CDATA.replace('[', '('));
    from = at + CDATA.length;
  }
  tokenizer.write(html.slice(from));
  tokenizer.end();
}

/** Whether a script's text may stop inside `<!-- <script>`, where a browser reads on past the next end tag. */
export function mayHideItsEnd(code: string): boolean {
  const comment = code.indexOf('<!--');
  return comment >= 0 && /<script/i.test(code.slice(comment));
}

/** Spoils the end tags that do not end their scripts (HTML standard, "script data double escaped state"). */
export function withoutHiddenEnds(html: string): string {
  let state: 'outside' | 'script' | 'escaped' | 'doubly' = 'outside';
  return html.replace(/<!(?=--)|-->|<(\/?)script(?=[\s/>])/gi, (mark, isEnd) => {
    if (mark === '<!') state = state === 'script' ? 'escaped' : state;
    else if (mark === '-->') state = state === 'outside' ? state : 'script';
    else if (!isEnd) state = state === 'outside' ? 'script' : state === 'escaped' ? 'doubly' : state;
    else if (state !== 'doubly') state = 'outside';
    else {
      state = 'escaped';
      return '<_script';
    }
    return mark;
  });
}
