// Source, bytecode and machine code side by side. Each row knows the bytecodes that it stands for,
// as "method bci", and choosing a row marks those that share one with it.
'use strict';

function listingView(compile) {
  if (!compile.code) {
    return note(
      run.noDisassembler
        ? `There was no disassembler: ${run.noDisassembler}`
        : [
            'Only the hottest compiles are listed. To have this one, add ',
            code(`--log-only '${compile.root.fullName}'`),
            '.',
          ],
    );
  }
  const shown = [
    ...new Set([
      compile.root,
      ...compile.calls.filter(call => call.isInlined).map(call => call.target),
    ]),
  ].filter(method => method.bytecode?.length > 0);
  const panes = [0, 1, 2].map(() => el('div.pane'));
  const rows = [];

  function choose(chosen) {
    const keys = new Set(chosen.keys);
    const scrolled = new Set([chosen.pane]);
    for (const {element, pane, keys: own} of rows) {
      const isMarked = own.some(key => keys.has(key));
      element.classList.toggle('marked', isMarked);
      if (isMarked && !scrolled.has(pane)) {
        scrolled.add(pane);
        pane.scrollTop = element.offsetTop - pane.clientHeight / 3;
      }
    }
  }

  function addRow(pane, keys, margin, text, remark) {
    const row = {pane, keys};
    row.element = el(
      keys.length > 0 ? 'div.row.linked' : 'div.row',
      {onclick: () => choose(row)},
      el('span.margin', margin),
      el('span', text, remark && el('span.remark', `  ; ${remark}`)),
    );
    rows.push(row);
    pane.append(row.element);
  }

  function addSource(pane, method) {
    const byLine = groupBy(
      method.bytecode.filter(([, line]) => line > 0),
      ([, line]) => line,
    );
    const lines = [...byLine.keys()];
    if (!method.holder.source) {
      pane.append(
        note(
          method.holder.isProgram && method.holder.file
            ? ['No source was found. ', code('--source-path'), ' says where to look.']
            : 'The source is not available.',
        ),
      );
      return;
    }
    for (let line = Math.min(...lines), last = Math.max(...lines); line <= last; line++) {
      addRow(
        pane,
        (byLine.get(line) ?? []).map(([bci]) => `${method.id} ${bci}`),
        line,
        sourceLine(method, line),
      );
    }
  }

  const [source, bytecode, machine] = panes;
  for (const method of shown) {
    source.append(el('h4', method.shortName));
    addSource(source, method);
    bytecode.append(el('h4', method.shortName));
    for (const [bci, , text] of method.bytecode) {
      addRow(bytecode, [`${method.id} ${bci}`], bci, text);
    }
  }
  let lastMethod;
  for (const [within, bci, ...instructions] of compile.code) {
    const method = compile.calls[within]?.target ?? compile.root;
    if (method !== lastMethod) {
      machine.append(el('h4', method.shortName));
      lastMethod = method;
    }
    for (const [address, text, remark] of instructions) {
      addRow(machine, [`${method.id} ${bci}`], address.toString(16).toUpperCase(), text, remark);
    }
  }
  return [note('Choose a line to see what corresponds to it.'), el('div.panes', panes)];
}
