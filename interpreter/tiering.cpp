#include "interpreter/tiering.h"

#include <algorithm>
#include <utility>

#include "vm/core/code/liveness.h"
#include "vm/core/engine.h"
#include "vm/core/flags.h"
#include "vm/core/threads/frame.h"
#include "vm/core/threads/stop_and_suspend.h"

namespace tazza::interpreter {
namespace {

constexpr uint32_t kCallsPerTick = 256;
// A method's heat is its calls, plus one for this many iterations of its loops.
constexpr uint32_t kIterationsPerCall = 4;
// Short loops in a method that is called often need no code of their own: the next call will find
// the whole method compiled. So OSR also waits for this many ticks with no new call.
constexpr int64_t kTicksInOneCall = 16;

uint32_t heatToCompile(const Code& code) {
  return std::max(code.compileAtHeat, static_cast<uint32_t>(flags.CompileThreshold));
}

bool mayCompile(const Code& code) { return engine.requestCompile != nullptr && !code.uncompilable; }

bool hasCompiledCode(const Code& code) { return code.method->entry != kInterpreterEntry; }

// The arguments are about to be the caller's again, and a collection has not updated the dead ones.
void clearUnusedArguments(const Frame& frame, Code& code) {
  const RegisterSet live = livenessOf(code).liveAt(0);
  for (uint32_t index = 0; index < code.method->argumentCount; ++index) {
    frame.registers[index] = live.contains(index) ? frame.registers[index] : Value();
  }
}

bool deservesOsr(const Code& code, const Instruction& loop) {
  const int64_t iterations = flags.CompileThreshold * kIterationsPerCall;
  return flags.UseOnStackReplacement && static_cast<uint32_t>(loop.x) >= iterations &&
         code.loopTicksInThisCall >= std::min(kTicksInOneCall, iterations / kIterationsPerTick) &&
         code.heat() >= heatToCompile(code);
}

}  // namespace

bool tickCalls(Thread& thread, Code& code) {
  pollInJava(thread);
  const uint32_t heat = code.heat();
  if (heat < heatToCompile(code)) {
    code.nextTick = code.calls + std::min(kCallsPerTick, heatToCompile(code) - heat);
    return false;
  }
  code.nextTick = code.calls + kCallsPerTick;
  if (!mayCompile(code) || hasCompiledCode(code)) {
    return false;
  }
  engine.requestCompile(thread, code.method, -1);
  if (!hasCompiledCode(code)) {
    return false;
  }
  clearUnusedArguments(*thread.frame, code);
  return true;
}

uintptr_t tickLoop(Thread& thread, Code& code, Instruction& loop) {
  pollInJavaOrThrow(thread);
  if (thread.hasException() || !mayCompile(code)) {
    return 0;
  }
  const bool sameCall = std::exchange(code.callsAtLastLoopTick, code.calls) == code.calls;
  code.loopTicksInThisCall =
      sameCall ? std::min<uint16_t>(code.loopTicksInThisCall + 1, kTicksInOneCall) : 1;
  code.loopHeat += kIterationsPerTick / kIterationsPerCall;
  if (code.heat() >= heatToCompile(code) && !code.queued) {
    code.nextTick = code.calls;
  }
  if (loop.y == 0 && deservesOsr(code, loop)) {
    engine.requestCompile(thread, code.method, static_cast<int>(code.indexOf(&loop)));
  }
  return loop.y;
}

}  // namespace tazza::interpreter
