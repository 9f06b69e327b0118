// Class loads, compiles, deoptimisations and collections against time. Each lane is a histogram, so
// it costs the same however many events there are.
'use strict';

const kBuckets = 160;

function eventLine(event) {
  switch (event.type) {
    case 'load':
      return [
        classLink(classes[event.class], classes[event.class].name),
        ' ',
        el('span.faint', event.cause ?? event.source),
      ];
    case 'compile':
      return [compileLink(event), ' ', el('span.faint', compileSummary(event))];
    case 'collection':
      const mebibytes = bytes => number(Math.round(bytes / 2 ** 20));
      return `${event.isFull ? 'Full' : 'Young'}, ${mebibytes(event.usedBefore)} to ${mebibytes(event.usedAfter)} MiB in ${millis(event.duration)}`;
    default:
      const compile = compileById.get(event.compile);
      return [
        compile ? compileLink(compile) : methodName(methods[event.method]),
        ' ',
        el('span.faint', mishapText(event)),
      ];
  }
}

function timelineView(chosenLane, chosenBucket) {
  const lanes = [
    {name: 'Class loads', kind: 'load', items: eventsOf('load')},
    {name: 'Compiles', kind: 'compile', items: compiles},
    {name: 'Deoptimisations', kind: 'deoptimized', items: mishaps},
    {name: 'Collections', kind: 'collection', items: eventsOf('collection')},
  ];
  const span = run.microseconds / kBuckets;
  const bucketOf = event => Math.min(Math.floor(event.microseconds / span), kBuckets - 1);
  const laneRow = ({name, kind, items}) => {
    const buckets = groupBy(items, bucketOf);
    const most = Math.max(1, ...[...buckets.values()].map(some => some.length));
    const bars = [...buckets].map(([bucket, some]) => {
      const isChosen = kind === chosenLane && String(bucket) === chosenBucket;
      const bar = el(
        isChosen ? 'a.chosen' : 'a',
        {
          href: `#timeline/${kind}/${bucket}`,
          title: `${number(some.length)} at ${millis(bucket * span)}`,
        },
        el('span'),
      );
      Object.assign(bar.style, {
        left: `${(100 * bucket) / kBuckets}%`,
        width: `${100 / kBuckets}%`,
      });
      bar.firstChild.style.height = `${10 + 90 * Math.sqrt(some.length / most)}%`;
      return bar;
    });
    return [
      el('a', {href: `#timeline/${kind}`}, name, el('small', number(items.length))),
      el(`div.lane.${kind}`, bars),
    ];
  };

  const lane = lanes.find(({kind}) => kind === chosenLane);
  const listed = (lane ? [lane] : lanes.slice(1))
    .flatMap(({kind, items}) => items.map(event => ({kind, event})))
    .filter(({event}) => chosenBucket === undefined || bucketOf(event) === Number(chosenBucket))
    .sort((first, second) => first.event.microseconds - second.event.microseconds);
  const title =
    (lane?.name ?? 'All but class loads') +
    (chosenBucket ? ` at ${millis(chosenBucket * span)}` : '');
  return [
    el(
      'div.timeline',
      lanes.map(laneRow),
      el('span'),
      el(
        'div.axis',
        [0, 1, 2, 3, 4].map(quarter => el('span', millis((run.microseconds * quarter) / 4))),
      ),
    ),
    note('Choose a bar or a lane to list its events.'),
    section(
      title,
      table(['#Time', 'Event', 'Details'], listed, ({kind, event}) => [
        millis(event.microseconds),
        badge(kind, event.words ?? event.type),
        eventLine(event),
      ]),
    ),
  ];
}
