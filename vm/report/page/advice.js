// For each refusal and deoptimisation: its cause in plain words, and what would help.
'use strict';

const kWidestProfile = 8;

// A hidden class has no name that a command could give.
function forceInline({target}) {
  const name = target.fullName.replace(/\/0x[0-9a-f]+::/, '*::');
  return code(`-XX:CompileCommand='inline,${name}'`);
}

const raise = call => code(`-XX:${call.flag}=${call.measured}`);

function adviseOnDispatch(call) {
  const width = run.flags.TypeProfileWidth;
  const split = 'Give the common receivers a call site of their own, with an instanceof test.';
  if (!run.flags.UseTypeProfile) {
    return [
      'Guards on receivers are turned off.',
      ['Leave out ', code('-XX:-UseTypeProfile'), '.'],
    ];
  }
  if (unrecorded(call) > 0) {
    return [
      `More classes came than the ${width} that the profile holds, so the call takes the ${call.binding}.`,
      width < kWidestProfile
        ? ['Try ', code(`-XX:TypeProfileWidth=${kWidestProfile}`), '.']
        : split,
    ];
  }
  const wait = [
    'Give the profile longer to fill, with ',
    code(`-XX:CompileThreshold=${5 * run.flags.CompileThreshold || 2000}`),
    '.',
  ];
  if (!call.profiled) {
    return ['The call has several possible targets, and no receiver had been recorded.', wait];
  }
  const before = (call.parent ?? call.compile).children.findLast(each => each.index < call.index);
  if (before?.bci === call.bci && before.binding.startsWith('type guard')) {
    return [
      `Guards catch the common receivers. The ${call.binding} takes those that were rare or unseen at the compile, or whose methods cannot be inlined.`,
      wait,
    ];
  }
  return [
    'No target is both frequent and able to be inlined.',
    ['Make the targets smaller. ', split],
  ];
}

const kInliningAdvice = {
  VirtualCall: adviseOnDispatch,
  HandleNotConstant: () => [
    'The method handle is not a constant, so its target is unknown.',
    'Keep the handle in a static final field.',
  ],
  Disabled: () => ['Inlining is turned off.', ['Leave out ', code('-XX:-Inline'), '.']],
  RefusedByCommand: call => [
    'A compile command forbids it.',
    ['Leave out that ', code(call.obstacle), '.'],
  ],
  RefusedByAnnotation: () => [
    'The method is marked @DontInline.',
    'Remove the annotation, if the method is yours.',
  ],
  Native: () => ['The method is native, so there is no bytecode to inline.', 'Call it less often.'],
  NeverExecuted: call => [
    'The method had not run when its caller was compiled.',
    ['Call it during warm-up, or try ', forceInline(call), '.'],
  ],
  TooCold: call => [
    `It seemed to run ${number(call.measured ?? 0)} times in a million, and ${number(call.limit)} are needed.`,
    ['If it is hotter than it seemed, try ', forceInline(call), '.'],
  ],
  TooDeep: call => [
    `It would be level ${call.measured} of inlining, and ${call.flag} is ${call.limit}.`,
    ['Try ', raise(call), ' or more.'],
  ],
  RecursionTooDeep: call => [
    `It would be copy ${call.measured} of the method within itself, and ${call.flag} is ${call.limit}.`,
    ['Try ', raise(call), ', or turn the recursion into a loop.'],
  ],
  TooBig: call => [
    `It has ${call.measured} bytes of bytecode. At a call that is not hot, ${call.flag} allows ${call.limit}.`,
    ['Try ', forceInline(call), ' or ', raise(call), '.'],
  ],
  HotTooBig: call => [
    `It has ${call.measured} bytes of bytecode, and ${call.flag} allows ${call.limit}.`,
    ['Move its rare paths into another method, or try ', raise(call), '.'],
  ],
  CompiledTooBig: call => [
    `It already has ${number(call.measured)} bytes of machine code of its own, and the limit here is ${number(call.limit)}.`,
    ['Try ', forceInline(call), '.'],
  ],
  TooManyLocals: call => [
    `With its callers it has ${number(call.measured)} locals and stack slots, and the limit is ${number(call.limit)}.`,
    ['Split the method that has the most.'],
  ],
  OverBudget: call => [
    `The caller's graph had grown to ${number(call.measured)} nodes, and the budget here is ${number(call.limit)}.`,
    ['Split the caller, or try ', forceInline(call), '.'],
  ],
};

function adviseOnCall(call) {
  return kInliningAdvice[call.reason]?.(call) ?? [call.obstacle ?? call.words, null];
}

const kWarmUp =
  'Let warm-up meet every case, or raise -XX:CompileThreshold so that profiles are fuller.';
const kAvoidThrow = 'Test for the case, rather than catch its exception.';
const kDeoptimizationAdvice = {
  ClassLoaded: 'Load the subclasses before the code gets hot, or try -XX:-UseCHA.',
  CallSiteChanged: 'Set the target of the CallSite less often.',
  Collected: 'Keep the class loader or the constant alive.',
  Overtaken: 'Load the subclasses before the code gets hot.',
  Uninitialized: 'Move the hot loop out of the static initialiser.',
  StaleProfile: 'Give each phase of the program a call site of its own.',
  Stress: 'Leave out -XX:+StressDeopt.',
  LoopBounds: 'The checks stay in the loop once this has failed twice.',
  NullPointer: kAvoidThrow,
  OutOfBounds: kAvoidThrow,
  DivisionByZero: kAvoidThrow,
  FailedCast: kAvoidThrow,
  FailedArrayStore: kAvoidThrow,
  HoistedGuard:
    'The check stays in the loop once it has failed twice. -XX:-UseLoopPredicate keeps it there from the start.',
};

function adviseOnMishap(mishap) {
  return kDeoptimizationAdvice[mishap.reason] ?? kWarmUp;
}

function adviceLines([cause, remedy]) {
  return el(
    'dl.advice',
    el('dt', 'Why'),
    el('dd', [cause]),
    remedy && [el('dt', 'Help'), el('dd', [remedy])],
  );
}
