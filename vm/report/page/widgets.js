// What the views are built from. Text from the run only ever becomes a text node or an attribute's
// value, never markup.
'use strict';

// el('td.number', {title: 'a hint'}, child, [more, children]). False and absent children drop out.
function el(selector, ...contents) {
  const [tag, ...classNames] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classNames);
  if (contents[0]?.constructor === Object) {
    Object.assign(element, contents.shift());
  }
  element.append(...contents.flat(Infinity).filter(child => child || child === 0));
  return element;
}

const numberFormat = new Intl.NumberFormat('en');
const number = value => numberFormat.format(value);
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const millis = microseconds => `${number(Math.round(microseconds / 100) / 10)} ms`;
const code = text => el('code', text);
const note = (...contents) => el('p.note', contents);
const badge = (kind, text) => el(`span.badge.${kind}`, text);
const section = (title, ...contents) => el('section', el('h2', title), contents);

function separated(items, separator) {
  return items.map((item, index) => [index > 0 && separator, item]);
}

function classLink(klass, text = klass.shortName) {
  return el('a.name', {href: `#classes/${klass.id}`, title: klass.name}, text);
}

function compileLink(compile, text = compile.root.shortName, call) {
  const href = `#compiles/${compile.compile}${call ? `/${call.index}` : ''}`;
  return el('a.name', {href, title: compile.root.fullName}, text);
}

// A link to its latest compile, if it has one.
function methodName(method) {
  return method.compiles.length > 0
    ? compileLink(method.compiles.at(-1), method.shortName)
    : el('span.name', {title: method.fullName + method.descriptor}, method.shortName);
}

function fileAndLine(method, line, bci) {
  return method.holder.file && line > 0 ? `${method.holder.file}:${line}` : `bytecode ${bci}`;
}

function placeName({method, line, bci}) {
  return [
    methodName(methods[method]),
    ' ',
    el('span.faint', fileAndLine(methods[method], line, bci)),
  ];
}

function sourceQuote(method, line) {
  const text = sourceLine(method, line);
  return text && el('pre.quote', text.trim());
}

// Only what is looked at is built, so that a large run opens as quickly as a small one.
function inPages(container, items, render, pageSize) {
  const more = el('button.more', {onclick: showPage});
  let shown = 0;
  function showPage() {
    container.append(...items.slice(shown, (shown += Math.max(pageSize, shown))).map(render));
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    more.hidden = shown >= items.length;
  }
  showPage();
  return more;
}

function pagedList(items, render, pageSize) {
  const list = el('div');
  return [list, inPages(list, items, render, pageSize)];
}

// A heading that begins with # is that of a column of numbers.
function table(headings, items, cellsOf, pageSize = 100) {
  const cell = (tag, column, content) =>
    el(headings[column].startsWith('#') ? `${tag}.number` : tag, [content]);
  const body = el('tbody');
  const row = (tag, cells) =>
    el(
      'tr',
      cells.map((content, column) => cell(tag, column, content)),
    );
  const more = inPages(body, items, item => row('td', cellsOf(item)), pageSize);
  return [
    el(
      'table',
      el(
        'thead',
        row(
          'th',
          headings.map(text => text.replace('#', '')),
        ),
      ),
      body,
    ),
    more,
  ];
}

// A line that opens, and builds its children when it first does.
function disclosure(line, childrenOf, isOpen) {
  const details = el('details', {open: isOpen}, el('summary', [line]));
  const fill = () =>
    details.children.length === 1 && details.append(el('div.nested', childrenOf()));
  isOpen ? fill() : details.addEventListener('toggle', fill);
  return details;
}

function receiverBars(call) {
  const bar = (name, count) => {
    const fill = el('span');
    fill.style.width = `${(100 * count) / call.profiled}%`;
    return [
      el('span.meter', fill),
      el(
        'span.number',
        {title: `${number(count)} of ${number(call.profiled)} profiled calls`},
        `${Math.round((100 * count) / call.profiled)}%`,
      ),
      el('span', name),
    ];
  };
  return (
    call.profiled > 0 &&
    el(
      'div.bars',
      [...call.receivers]
        .sort(([, first], [, second]) => second - first)
        .map(([klass, count]) => bar(classLink(classes[klass]), count)),
      unrecorded(call) > 0 && bar(el('em', 'classes that found no room'), unrecorded(call)),
    )
  );
}
