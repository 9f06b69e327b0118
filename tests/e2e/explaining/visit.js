// Appended to a report by report_test.py. It uses the page as a reader would, and leaves what it saw
// in the document's place, as JSON.
(async () => {
  const seen = {views: {}, errors: [], tags: new Set(), marked: []};
  addEventListener('error', event => seen.errors.push(event.message));
  const view = document.getElementById('view');
  const look = name => {
    seen.views[name] = view.innerText;
    view.querySelectorAll('*').forEach(element => seen.tags.add(element.localName));
  };
  const follow = link =>
    new Promise(resolve => {
      link.click();
      dispatchEvent(new Event('hashchange'));
      setTimeout(resolve);
    });
  const link = (within, text) =>
    [...document.querySelectorAll(`${within} a`)].find(each => each.textContent.endsWith(text));
  const search = text => {
    const box = document.getElementById('search');
    box.value = text;
    box.dispatchEvent(new Event('input'));
  };

  try {
    look('first');
    for (const tab of ['Timeline', 'Compiles', 'Classes', 'Reflection']) {
      await follow(link('nav', tab));
      look(tab);
    }
    for (const {query, choose, row} of steps) {
      search(query);
      look(`search ${query}`);
      await follow(link('main', choose));
      look(query);
      if (row) {
        [...view.querySelectorAll('.row')].find(each => each.textContent.includes(row)).click();
        seen.marked = [...view.querySelectorAll('.pane')].map(pane =>
          [...pane.querySelectorAll('.marked')].map(each => each.textContent).join('\n'),
        );
      }
    }
  } catch (error) {
    seen.errors.push(error.stack);
  }
  seen.tags = [...seen.tags];
  document.documentElement.textContent = JSON.stringify(seen);
})();
