// The class hierarchy, and one class with its vtable and itable.
'use strict';

const kMostOpenClasses = 80;

function hierarchyView() {
  // The program's classes, and the library's above them.
  const shown = new Set();
  for (let klass of classes.filter(
    each => each.isProgram && !each.isHidden && each.kind !== 'interface',
  )) {
    for (; klass && !shown.has(klass); klass = classes[klass.super]) {
      shown.add(klass);
    }
  }
  const isLeaf = klass => klass.subtypes.length === 0;
  const familiesFirst = (first, second) =>
    isLeaf(first) - isLeaf(second) || (first.name < second.name ? -1 : 1);
  const node = klass => {
    const below = klass.subtypes.filter(each => shown.has(each)).sort(familiesFirst);
    const line = el(
      'div',
      classLink(klass, klass.name),
      ' ',
      el(
        'span.faint',
        klass.kind === 'abstract class' && 'abstract ',
        klass.interfaces && [
          'implements ',
          separated(
            klass.interfaces.map(id => classLink(classes[id])),
            ', ',
          ),
        ],
      ),
    );
    return below.length === 0
      ? el('div.leaf', line)
      : disclosure(
          line,
          () => pagedList(below, node, 200),
          klass.super === undefined || shown.size <= kMostOpenClasses,
        );
  };
  return section(
    'Class hierarchy',
    note("These are the program's classes. Search also finds lambdas and the library's."),
    el('div.tree', [...shown].filter(klass => klass.super === undefined).map(node)),
  );
}

function memberCell(method) {
  return [
    el('span.name', method.name),
    el('span.name.faint', method.descriptor),
    method.isAbstract && [' ', badge('load', 'abstract')],
  ];
}

function vtableSection(klass) {
  return section(
    'Vtable',
    table(
      ['#Slot', 'Method', 'Declared in', 'Overrides'],
      [...vtableOf(klass).entries()],
      ([slot, {method, overrides}]) => [
        slot,
        memberCell(method),
        method.holder === klass ? badge('inlined', 'this class') : classLink(method.holder),
        overrides && methodName(overrides),
      ],
    ),
  );
}

function itableSection(klass) {
  return section(
    'Itable',
    table(['Interface', 'Method', 'Selects'], klass.itable, ([declared, ...selected]) => [
      classLink(methods[declared].holder),
      memberCell(methods[declared]),
      [
        selected.length !== 1 && [
          badge('refused', selected.length === 0 ? 'no implementation' : 'conflict'),
          ' ',
        ],
        separated(
          selected.map(id => methodName(methods[id])),
          ', ',
        ),
      ],
    ]),
  );
}

function classView(klass) {
  const fact = (label, content) => content?.length > 0 && [el('dt', label), el('dd', [content])];
  const links = some =>
    separated(
      some.map(each => classLink(each)),
      ', ',
    );
  const own = compiles.filter(compile => compile.root.holder === klass);
  const supers = [];
  for (let above = classes[klass.super]; above; above = classes[above.super]) {
    supers.push(above);
  }
  return [
    el('h2.title', el('span.name', klass.name), ' ', badge('load', klass.kind)),
    el(
      'dl.advice',
      fact('Extends', links(supers)),
      fact('Implements', links((klass.interfaces ?? []).map(id => classes[id]))),
      fact('Subtypes', links(klass.subtypes)),
      klass.load && [
        fact('Loaded', `at ${millis(klass.load.microseconds)}, from ${klass.load.source}`),
        fact('Cause', klass.load.cause),
      ],
    ),
    own.length > 0 && section('Compiles', compileTable(own)),
    klass.vtable && vtableSection(klass),
    klass.itable?.length > 0 && itableSection(klass),
  ];
}

function classesView(id) {
  return classes[id] ? classView(classes[id]) : hierarchyView();
}
