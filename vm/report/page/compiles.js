// The list of compiles, and one compile: its tree of calls, what it assumed, and what became of it.
'use strict';

// A larger tree starts with its branches closed.
const kMostOpenCalls = 60;

function compileSummary(compile) {
  return `compile ${compile.compile}${compile.osrBci === undefined ? '' : `, of the loop at bytecode ${compile.osrBci}`}`;
}

function fateOf({failure, invalidation, successor}) {
  if (failure) return badge('refused', failure);
  if (invalidation) return badge('deoptimized', `dropped: ${invalidation.words}`);
  if (successor) return badge('compile', `bettered by compile ${successor.compile}`);
  return badge('inlined', 'in use');
}

function compileTable(some) {
  return table(
    ['#Compile', 'Method', '#Inlined', '#Not inlined', '#Calls made', '#Code bytes', 'Fate'],
    some,
    compile => {
      const inlined = compile.calls.filter(call => call.isInlined).length;
      return [
        compile.compile,
        [
          compileLink(compile, compile.root.fullName),
          compile.osrBci !== undefined && [' ', badge('compile', 'OSR')],
        ],
        inlined,
        compile.calls.length - inlined,
        number(compile.heat),
        number(compile.codeBytes),
        fateOf(compile),
      ];
    },
  );
}

function callNode(call, chosen, isOpen) {
  const line = el(
    call === chosen ? 'div.call.chosen' : 'div.call',
    el('span.faint.where', call.line > 0 ? `line ${call.line}` : `@ ${call.bci}`),
    el(
      'div',
      methodName(call.target),
      ' ',
      badge(call.isInlined ? 'inlined' : 'refused', call.words),
      ' ',
      el(
        'span.faint',
        [
          call.binding,
          call.target.bytes > 0 && counted(call.target.bytes, 'byte'),
          call.count !== undefined && counted(call.count, 'call'),
        ]
          .filter(Boolean)
          .join(' · '),
      ),
      !call.isInlined && adviceLines(adviseOnCall(call)),
    ),
    receiverBars(call),
  );
  let holdsChosen = false;
  for (let above = chosen?.parent; above; above = above.parent) {
    holdsChosen ||= above === call;
  }
  return call.children.length === 0
    ? el('div.leaf', line)
    : disclosure(
        line,
        () => call.children.map(child => callNode(child, chosen, isOpen)),
        isOpen || holdsChosen,
      );
}

// Pairs of what the code relies on and what would undo it.
function assumptionsOf(compile) {
  const distinct = (calls, keyOf) => [...groupBy(calls, keyOf).values()];
  const byHierarchy = compile.calls.filter(call => call.binding.startsWith('CHA'));
  const byGuard = compile.calls.filter(call => call.binding.endsWith('deoptimises'));
  return [
    ...distinct(byHierarchy, call => `${call.context} ${call.callee}`).map(([call]) => [
      [methodName(call.target), ' is the only target'],
      [
        'loading a subtype of ',
        classLink(classes[call.context]),
        ` that selects another ${call.target.name}`,
      ],
    ]),
    ...distinct(byGuard, call => `${call.parent?.index} ${call.bci}`).map(calls => [
      [
        `the call of ${calls[0].target.name} at ${fileAndLine(calls[0].caller, calls[0].line, calls[0].bci)} sees only `,
        separated(
          calls.flatMap(call => call.receivers).map(([klass]) => classLink(classes[klass])),
          ', ',
        ),
      ],
      'a receiver of any other class',
    ]),
    ...(compile.constantCallSites > 0
      ? [
          [
            `${counted(compile.constantCallSites, 'call site')} keep their targets`,
            'CallSite.setTarget',
          ],
        ]
      : []),
    ...Object.entries(compile.guards)
      .filter(([reason]) => reason !== 'UnseenReceiver')
      .map(([reason, count]) => [
        `${run.deoptReasons[reason].assumed} (${counted(count, 'place')})`,
        run.deoptReasons[reason].words,
      ]),
  ];
}

function compileView(compile, chosen) {
  const {root} = compile;
  const assumptions = assumptionsOf(compile);
  const others = root.compiles.filter(other => other !== compile);
  return [
    el(
      'h2.title',
      el('span.name', classLink(root.holder, root.holder.name), `::${root.name}`),
      ' ',
      fateOf(compile),
    ),
    note(
      `${root.descriptor} · ${compileSummary(compile)} · at ${millis(compile.microseconds)} · `,
      `${counted(root.bytes, 'byte')} of bytecode became ${number(compile.codeBytes)} of machine code in ${millis(compile.duration)}`,
      others.length > 0 && [
        ' · also ',
        separated(
          others.map(other => compileLink(other, `compile ${other.compile}`)),
          ', ',
        ),
      ],
    ),
    section(
      'Calls',
      compile.calls.length === 0
        ? note('It makes none.')
        : el(
            'div.tree',
            compile.children.map(call =>
              callNode(call, chosen, compile.calls.length <= kMostOpenCalls),
            ),
          ),
    ),
    section(
      'Assumptions',
      assumptions.length === 0
        ? note('It makes none.')
        : table(['The code assumes that', 'Undone by'], assumptions, pair => pair, 10),
    ),
    compile.mishaps.length > 0 &&
      section(
        'Deoptimisations',
        table(
          ['#Time', 'Where', 'What happened'],
          compile.mishaps,
          mishap => [millis(mishap.microseconds), mishapPlace(mishap), mishapText(mishap)],
          10,
        ),
      ),
    section('Source, bytecode and machine code', listingView(compile)),
  ];
}

function compilesView(id, callIndex) {
  const compile = compileById.get(Number(id));
  if (compile) {
    return compileView(compile, compile.calls[callIndex]);
  }
  const rank = (first, second) =>
    second.root.holder.isProgram - first.root.holder.isProgram || second.heat - first.heat;
  return section(
    'Compiles',
    note("The program's come first, by the calls that they made and did not inline."),
    compileTable([...compiles].sort(rank)),
  );
}
