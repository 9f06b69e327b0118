#include "jit/compiler.h"

#include <algorithm>

#include "jit/runtime/code_cache.h"
#include "jit/runtime/compile_queue.h"
#include "jit/runtime/perf_map.h"
#include "jit/x64/registers.h"
#include "jit/x64/stubs.h"
#include "vm/core/engine.h"
#include "vm/core/flags.h"

namespace tazza::jit {
namespace {

Value enterCompiled(Thread& thread, Method* method, uintptr_t entry, const Value* arguments) {
  constexpr size_t kInRegisters = kArgumentRegisters.size();
  if (method != nullptr && method->argumentCount > kInRegisters) [[unlikely]] {
    std::copy(arguments + kInRegisters, arguments + method->argumentCount,
              thread.arguments + kInRegisters);
  }
  return stubs.enter(&thread, method, entry, arguments);
}

}  // namespace

void initialize() {
  reserveCodeCache();
  engine.requestCompile = requestCompile;
  engine.enterCompiled = enterCompiled;
  engine.dropDeadRequests = dropDeadRequests;
  engine.releaseCodeSpace = releaseCodeSpace;
}

void shutDown(Thread& thread) {
  if (events::wanted()) {
    drainQueue(thread);
  }
  if (flags.DumpPerfMapAtExit) {
    writePerfMap();
  }
}

}  // namespace tazza::jit
