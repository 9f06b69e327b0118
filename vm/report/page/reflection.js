// Calls whose targets the bytecode does not name: reflection, method handles and invokedynamic.
'use strict';

const kReflectiveEntry =
  /^(Method::invoke$|Constructor::newInstance$|Invokers\$|VarHandleGuards:|LambdaForm\$)/;

function isMachinery(method) {
  return /^(java\.lang\.(invoke|reflect)|jdk\.internal\.reflect)\./.test(method.holder.name);
}

// The calls at which inlining leaves the library's machinery for the program, or has to stop.
function endsOf(call) {
  if (call.isInlined && isMachinery(call.target)) {
    return call.children.flatMap(endsOf);
  }
  return call.target.holder.isProgram ||
    ['VirtualCall', 'HandleNotConstant'].includes(call.reason) ||
    call.count > 0
    ? [call]
    : [];
}

function reflectionView() {
  const calls = allCalls.filter(
    call =>
      kReflectiveEntry.test(call.target.shortName) &&
      isMachinery(call.target) &&
      !isMachinery(call.caller),
  );
  const sites = [...groupBy(calls, call => `${call.caller.id} ${call.bci}`).values()].map(copies =>
    copies.at(-1),
  );
  const ownFirst = (items, methodOf) =>
    [...items].sort(
      (first, second) => methodOf(second).holder.isProgram - methodOf(first).holder.isProgram,
    );
  const part = (title, headings, items, cellsOf) =>
    section(
      title,
      items.length > 0 ? table(headings, items, cellsOf, 30) : note('There were none.'),
    );
  const outcome = end =>
    el('div', methodName(end.target), ' ', badge(end.isInlined ? 'inlined' : 'refused', end.words));
  return [
    part(
      'Compiled calls through reflection and method handles',
      ['Site', 'Through', 'Reaches'],
      ownFirst(sites, call => call.caller),
      call => [
        [
          compileLink(call.compile, call.caller.shortName, call),
          ' ',
          el('span.faint', fileAndLine(call.caller, call.line, call.bci)),
        ],
        methodName(call.target),
        (endsOf(call).length > 0 ? endsOf(call) : [call]).map(outcome),
      ],
    ),
    part(
      'Generated accessors',
      ['#Time', 'Target', 'Accessor', 'Inflated by'],
      eventsOf('load').filter(load => load.accessorFor),
      load => [
        millis(load.microseconds),
        code(load.accessorFor),
        classLink(classes[load.class]),
        load.site && placeName(load.site),
      ],
    ),
    part(
      'invokedynamic',
      ['Site', 'Bootstrap method and arguments', 'Target', 'Linked by'],
      ownFirst(eventsOf('link'), link => methods[link.site.method]),
      link => [
        placeName(link.site),
        [el('span.name', link.bootstrap), el('div.name.faint', link.arguments)],
        el('span.name', link.target),
        link.byVm ? 'the VM' : 'java.lang.invoke',
      ],
    ),
  ];
}
