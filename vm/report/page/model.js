// The report's data, with its numbers turned into links between objects. docs/report.md describes
// the data itself. The scripts share one scope, in the order in which report.html lists them.
'use strict';

const run = JSON.parse(document.getElementById('data').textContent);
const {classes, methods, events} = run;

function eventsOf(type) {
  return events.filter(event => event.type === type);
}

// A map from each key to the items that have it.
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.has(key) ? groups.get(key).push(item) : groups.set(key, [item]);
  }
  return groups;
}

function sum(items, valueOf) {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

classes.forEach((klass, id) => {
  // A hidden class's name ends in its address.
  const name = klass.name.replace(/\/0x[0-9a-f]+$/, '');
  Object.assign(klass, {
    id,
    isHidden: name !== klass.name,
    subtypes: [],
    shortName: name.slice(name.lastIndexOf('.') + 1),
  });
});
for (const klass of classes) {
  for (const id of [klass.super, ...(klass.interfaces ?? [])]) {
    classes[id]?.subtypes.push(klass);
  }
}
for (const load of eventsOf('load')) {
  classes[load.class].load = load;
}

methods.forEach((method, id) => {
  const holder = classes[method.class];
  Object.assign(method, {
    id,
    holder,
    compiles: [],
    fullName: `${holder.name}::${method.name}`,
    shortName: `${holder.shortName}::${method.name}`,
  });
});

// Each call gets its `parent` (the inlined call that it lies in), `caller` and `children`.
function linkCalls(compile) {
  const open = [];
  compile.children = [];
  compile.heat = 0;
  compile.calls.forEach((call, index) => {
    const parent = open[call.depth - 1];
    Object.assign(call, run.inlineReasons[call.reason], {
      index,
      compile,
      parent,
      children: [],
      target: methods[call.callee],
      caller: parent?.target ?? compile.root,
    });
    (parent ?? compile).children.push(call);
    open[call.depth] = call;
    compile.heat += call.count ?? 0;
  });
}

const compiles = eventsOf('compile');
const compileById = new Map(compiles.map(compile => [compile.compile, compile]));
for (const compile of compiles) {
  compile.root = methods[compile.method];
  compile.root.compiles.push(compile);
  compile.mishaps = [];
  linkCalls(compile);
  if (!compile.failure && compileById.has(compile.replaces)) {
    compileById.get(compile.replaces).successor = compile;
  }
}
const allCalls = compiles.flatMap(compile => compile.calls);

for (const event of events) {
  Object.assign(event, run.deoptReasons[event.reason]);
}

// A failed guard is both a deoptimisation and an invalidation, and is shown as the first.
const mishaps = events.filter(
  event => event.type === 'deoptimization' || (event.type === 'invalidation' && !event.byGuard),
);
for (const mishap of mishaps) {
  compileById.get(mishap.compile)?.mishaps.push(mishap);
}
for (const invalidation of eventsOf('invalidation')) {
  Object.assign(compileById.get(invalidation.compile) ?? {}, {invalidation});
}

// Calls that dispatched to classes for which their profile had no room.
function unrecorded(call) {
  return call.reason === 'VirtualCall' && call.profiled
    ? call.profiled - sum(call.receivers, ([, count]) => count)
    : 0;
}

// The superclass's slots with the class's own put in, each with the method that it replaces.
function vtableOf(klass) {
  const slots =
    klass.super === undefined ? [] : vtableOf(classes[klass.super]).map(({method}) => ({method}));
  for (const [slot, method] of klass.vtable) {
    slots[slot] = {method: methods[method], overrides: slots[slot]?.method};
  }
  return slots;
}

function sourceLine(method, line) {
  return run.sources[method.holder.source]?.[line - 1];
}
