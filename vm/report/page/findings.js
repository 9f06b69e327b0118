// The first view: what went worst, each with its cause and what would help.
'use strict';

const kFindingsAtFirst = 3;
// A call made less often than this is not worth anybody's time.
const kLeastCalls = 100;

// One call instruction with one outcome, over all the compiles that contain it. What a better compile
// has since put right is left out.
function refusedSites() {
  const refused = allCalls.filter(call => !call.isInlined && !call.compile.successor);
  const groups = groupBy(
    refused,
    call => `${call.caller.id} ${call.bci} ${call.callee} ${call.reason}`,
  );
  return [...groups.values()]
    .map(calls => ({
      count: sum(calls, call => call.count ?? 0),
      call: calls.reduce((best, call) => (call.count >= (best.count ?? 0) ? call : best)),
    }))
    .sort((first, second) => second.count - first.count);
}

function siteCard({call, count}) {
  return el(
    'article.card',
    el('div.figure', el('strong', number(count)), 'calls'),
    el(
      'div',
      el(
        'h3',
        compileLink(call.compile, call.target.shortName, call),
        ' ',
        badge('refused', call.words),
      ),
      note(
        'called by ',
        el('span.name', call.caller.shortName),
        ' at ',
        fileAndLine(call.caller, call.line, call.bci),
        call.parent && [', inlined into ', compileLink(call.compile)],
      ),
      sourceQuote(call.caller, call.line),
      adviceLines(adviseOnCall(call)),
    ),
    call.reason === 'VirtualCall' && receiverBars(call),
  );
}

function mishapText(mishap) {
  if (mishap.wasInvalidated) {
    return `A frame that was waiting in ${mishap.instruction} returned to invalidated code.`;
  }
  const assumed =
    mishap.target === undefined
      ? mishap.assumed
      : `${methods[mishap.target].shortName} is the only target`;
  return [`It assumed that ${assumed}`, mishap.found && [', and found ', code(mishap.found)], '.'];
}

function mishapPlace(mishap) {
  return mishap.frames && separated(mishap.frames.map(placeName), ', within ');
}

function repeatCard(group) {
  const last = group.at(-1);
  const byReason = [...groupBy(group, mishap => mishap.words)].sort(
    ([, first], [, second]) => second.length - first.length,
  );
  const typical = byReason[0][1].at(-1);
  const frame = typical.frames?.[0];
  return el(
    'article.card',
    el('div.figure', el('strong', number(group.length)), group.length === 1 ? 'time' : 'times'),
    el(
      'div',
      el(
        'h3',
        methodName(methods[last.method]),
        ' ',
        separated(
          byReason.map(([words, some]) =>
            badge('deoptimized', some.length > 1 ? `${words} × ${some.length}` : words),
          ),
          ' ',
        ),
      ),
      frame && [note('at ', placeName(frame)), sourceQuote(methods[frame.method], frame.line)],
      adviceLines([
        mishapText(typical),
        group.length > 1
          ? adviseOnMishap(typical)
          : 'None is needed: one deoptimisation costs little.',
      ]),
    ),
  );
}

function summaryTiles() {
  const tile = (value, label) => el('div.tile', el('strong', value), label);
  const total = type => number(run.eventCounts[type] ?? 0);
  const inlined = allCalls.filter(call => call.isInlined).length;
  return el(
    'div.tiles',
    tile(millis(run.microseconds), 'run time'),
    tile(total('load'), 'classes'),
    tile(total('compile'), 'compiles'),
    tile(`${number(inlined)} of ${number(allCalls.length)}`, 'calls inlined'),
    tile(total('invalidation'), 'compiles dropped'),
    tile(total('collection'), 'collections'),
  );
}

function warnings() {
  const failures = groupBy(
    compiles.filter(compile => compile.failure),
    compile => compile.failure,
  );
  const omitted = Object.entries(run.eventCounts).filter(
    ([type, count]) => count > eventsOf(type).length,
  );
  return [
    compiles.length === 0 &&
      (run.flags.UseCompiler
        ? `Nothing was compiled: no method reached ${counted(run.flags.CompileThreshold, 'call')} (-XX:CompileThreshold), or compile commands ruled it out.`
        : 'Nothing was compiled: the compiler was turned off.'),
    ...[...failures].map(
      ([failure, some]) => `${counted(some.length, 'compile')} gave up: ${failure}.`,
    ),
    ...omitted.map(
      ([type, count]) =>
        `Of ${number(count)} ${type} events, only the first ${number(eventsOf(type).length)} are shown.`,
    ),
  ]
    .filter(Boolean)
    .map(text => el('p.warning', text));
}

function findingsView(scope) {
  const isOwn = method => scope === 'all' || method.holder.isProgram;
  const sites = refusedSites().filter(
    ({call}) => isOwn(call.caller) || isOwn(call.target) || isOwn(call.compile.root),
  );
  const isMegamorphic = ({call}) => unrecorded(call) > 0;
  const repeats = [
    ...groupBy(
      mishaps.filter(mishap => !mishap.wasInvalidated),
      mishap => mishap.method,
    ).values(),
  ]
    .filter(group => isOwn(methods[group[0].method]))
    .sort((first, second) => second.length - first.length);
  const part = (title, items, render, otherwise) =>
    section(title, items.length > 0 ? pagedList(items, render, kFindingsAtFirst) : note(otherwise));
  const choice = (value, text) =>
    el((scope ?? '') === value ? 'a.chosen' : 'a', {href: `#findings/${value}`}, text);
  return [
    summaryTiles(),
    warnings(),
    el('div.choices', choice('', 'The program'), choice('all', 'With the class library')),
    part(
      'Hottest calls that were not inlined',
      sites.filter(site => !isMegamorphic(site) && site.count >= kLeastCalls),
      siteCard,
      `None was made ${kLeastCalls} times from compiled code, apart from any below.`,
    ),
    part(
      'Megamorphic calls',
      sites.filter(isMegamorphic),
      siteCard,
      'No compiled call met more classes than its profile holds.',
    ),
    part('Most deoptimised methods', repeats, repeatCard, 'No compiled code was dropped.'),
  ];
}
