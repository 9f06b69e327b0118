// The tabs and the search. The address holds the view, so links and the Back button work.
'use strict';

const kTabs = new Map([
  ['findings', {title: 'Findings', view: findingsView}],
  ['timeline', {title: 'Timeline', view: timelineView}],
  ['compiles', {title: 'Compiles', view: compilesView}],
  ['classes', {title: 'Classes', view: classesView}],
  ['reflection', {title: 'Reflection', view: reflectionView}],
]);
const searchBox = document.getElementById('search');

function searchView(query) {
  const words = query.toLowerCase().split(/\s+/);
  const matches = name => words.every(word => name.toLowerCase().includes(word));
  const found = new Set(methods.filter(method => matches(method.fullName)));
  const calls = allCalls
    .filter(call => found.has(call.target))
    .sort((first, second) => (second.count ?? -1) - (first.count ?? -1));
  const compiled = compiles.filter(compile => found.has(compile.root));
  const named = classes.filter(klass => matches(klass.name));
  return [
    calls.length > 0 &&
      section(
        'Calls of it',
        table(
          ['Callee', 'Call site', 'Decision', 'How it was bound', '#Calls'],
          calls,
          call => [
            methodName(call.target),
            [
              compileLink(call.compile, call.caller.shortName, call),
              ' ',
              el('span.faint', fileAndLine(call.caller, call.line, call.bci)),
            ],
            [
              badge(call.isInlined ? 'inlined' : 'refused', call.words),
              el('div.faint', call.obstacle),
            ],
            call.binding,
            call.count !== undefined && number(call.count),
          ],
          15,
        ),
      ),
    compiled.length > 0 && section('Compiles', compileTable(compiled)),
    named.length > 0 &&
      section(
        'Classes',
        table(['Class', 'Kind'], named, klass => [classLink(klass, klass.name), klass.kind], 15),
      ),
    calls.length + compiled.length === 0 &&
      note('No compiled code holds a method of that name. It may never have been hot enough.'),
  ];
}

function show() {
  const [name, ...path] = location.hash.slice(1).split('/');
  const current = kTabs.has(name) ? name : 'findings';
  const query = searchBox.value.trim();
  document
    .getElementById('tabs')
    .replaceChildren(
      ...[...kTabs].map(([key, {title}]) =>
        el(key === current && !query ? 'a.chosen' : 'a', {href: `#${key}`}, title),
      ),
    );
  document
    .getElementById('view')
    .replaceChildren(el('div', query ? searchView(query) : kTabs.get(current).view(...path)));
  const chosen = document.querySelector('.call.chosen');
  chosen ? chosen.scrollIntoView({block: 'center'}) : scrollTo(0, 0);
}

function leaveSearch() {
  searchBox.value = '';
  show();
}

const programLine = run.program.join(' ');
document.title = `${programLine} · tazza`;
Object.assign(document.getElementById('program'), {
  textContent: programLine,
  title: [...run.options, ...run.program].join(' '),
});
searchBox.addEventListener('input', show);
addEventListener('hashchange', leaveSearch);
// A link to the current address changes nothing, but must still end a search.
addEventListener(
  'click',
  ({target}) => target.closest('a')?.hash === location.hash && leaveSearch(),
);
addEventListener('keydown', event => {
  if (event.key === '/' && event.target !== searchBox) {
    event.preventDefault();
    searchBox.focus();
  }
});
show();
