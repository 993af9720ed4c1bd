// A single-page app: the server sends one shell for every URL under /app/, and this fills it in.
const views = await (await fetch('/finder.json')).json();
const view = views[location.pathname] ?? { title: 'Not found', links: {} };

if (view.movedTo) location.replace(view.movedTo);
else {
  document.title = `${view.title} | Quayside Tea`;
  if (view.isPrivate) document.head.append(Object.assign(document.createElement('meta'), { name: 'robots', content: 'noindex' }));
  const heading = Object.assign(document.createElement('h1'), { textContent: view.title });
  const links = Object.entries(view.links).map(([href, textContent]) => Object.assign(document.createElement('a'), { href, textContent }));
  document.querySelector('#app').append(heading, ...links);
}
