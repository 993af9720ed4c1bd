// Recognises by its URL a link that performs an action, such as filling a cart or logging out, and so must not be
// followed.

const ACTION_QUERY = /[?&](?:(?:add[-_]to[-_]cart|_wpnonce)(?:[=&]|$)|action=log[-_]?out(?:&|$))/i;
const CART = '(?:(?:shopping[-_]?)?cart|basket|panier|warenkorb|carrito|carrinho|carrello|winkelwagen|koszyk)';
/** Matches a word for a cart together with "add" and a value or an id. An article about carts does not match. */
const FILLS_CART = new RegExp(
  [
    `[/=]${CART}(?:\\.\\w+|/)?[?&](?:.*&)?(?:add(?:[-_]\\w+)?=|(?:action|do|op)=add)`,
    `[/=]${CART}(?:/|%2F)add(?:\\.\\w+|/)?(?:[?&]|/.*\\d)`,
    `[/=?&]add[-_]?to[-_]?${CART}(?:\\.\\w+|/)?(?:[?=&]|/\\d|(?<=[=?&]\\w+)$)`,
  ].join('|'),
  'i',
);
const LOG_OUT = /^[^?]*[/_.-](?:log|sign)[-_]?(?:out|off)(?:\.\w+|\/)?(?:\?|$)/i;

const DESTROYS =
  /^(?:del|delete|remove|destroy|erase|purge|trash|cancel|unsubscribe|unsub|optout|revoke|deactivate|loeschen|entfernen|supprimer|annuler|eliminar|borrar)$/;
const NAMES_AN_ACTION = /^(?:action|act|a|do|op|task|cmd|mode|method|route|r|func)$/;
/** These choose how a page is shown, and identify nothing. */
const CHOOSES_A_VIEW = /^(?:lang|language|locale|hl|page|tab|v|version|view|print)$/;
const ID = /^(?:\d+|[\da-f-]{16,}|(?=.*\d)(?=.*[a-z])\w{6,}|.+(?:@|%40).+)$/i;
/** Folders of documentation. A path in one of them, such as /docs/files/delete, names a topic and deletes nothing. */
const MANUALS =
  /^(?:docs?|documentation|help|manuals?|guides?|tutorials?|references?|commands?|faqs?|wiki|kb|support|learn)$/i;

function wordsOf(name: string): string[] {
  return name
    .replace(/\.(?:php|aspx?|jsp|cgi|do|html?)$/i, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

/**
 * Whether a name is a destructive action, such as `delete`, `remove_item` or `userDelete`. A name with more than
 * `mostWords` words is taken for the title of an article.
 */
function isVerb(name: string, mostWords = 2): boolean {
  const words = wordsOf(name);
  return words.length <= mostWords && words.some((word) => DESTROYS.test(word));
}

/** Whether a path with its query deletes, removes, cancels or unsubscribes something that it identifies. */
function destroysSomething(pathAndQuery: string): boolean {
  const [path = '', query = ''] = pathAndQuery.split(/\?(.*)/);
  const pairs = [...new URLSearchParams(query)].filter(([name]) => !CHOOSES_A_VIEW.test(name));
  if (pairs.some(([name, value]) => isVerb(name) && value !== '')) return true;
  const segments = path.split('/').filter(Boolean);
  const hasActionInQuery = pairs.some(
    ([name, value]) => NAMES_AN_ACTION.test(wordsOf(name).join('')) && isVerb(value, 3),
  );
  if (hasActionInQuery) return pairs.length > 1 || segments.length > 1 || segments.some((name) => ID.test(name));

  const at = segments.findLastIndex((name) => isVerb(name));
  if (at < 0 || at < segments.length - 3) return false;
  if (pairs.length > 0 && at === segments.length - 1) return true;
  if (segments.slice(at + 1).some((name) => ID.test(name))) return true;
  const [kind = '', name = ''] = [segments[at - 2], segments[at - 1]];
  if (!isVerb(segments[at] as string, 1) || segments.some((folder) => MANUALS.test(folder))) return false;
  // As in /posts/7/delete, /posts/my-trip/delete or /posts/delete/my-trip.
  return ID.test(name) || (at === segments.length - 1 ? kind : name).endsWith('s');
}

/**
 * Links that log out or destroy something count as actions only if the crawl is signed in, because only then can they
 * do harm.
 */
export function isActionLink(pathAndQuery: string, isSignedIn: boolean): boolean {
  return (
    ACTION_QUERY.test(pathAndQuery) ||
    FILLS_CART.test(pathAndQuery) ||
    (isSignedIn && (LOG_OUT.test(pathAndQuery) || destroysSomething(pathAndQuery)))
  );
}
