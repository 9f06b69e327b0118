#include "jit/compiler.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "jit/runtime/code_cache.h"
#include "jit/runtime/compile_queue.h"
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

// In the format and at the path where perf looks for it.
void writePerfMap() {
  std::ofstream map(fmt::format("/tmp/perf-{}.map", getpid()));
  const std::vector<const CompiledCode*> installed = installedCode();
  if (!installed.empty()) {
    map << fmt::format("{:x} {:x} stubs\n", kCodeStart, installed[0]->start - kCodeStart);
  }
  for (const CompiledCode* code : installed) {
    std::string name = code->identity.method->logName();
    std::replace_if(
        name.begin(), name.end(), [](unsigned char each) { return each < ' '; }, '?');
    map << fmt::format("{:x} {:x} {}{}\n", code->start, code->size, name,
                       code->loopIndex >= 0 ? " (OSR)" : "");
  }
}

}  // namespace

void initialize() {
  reserveCodeCache();
  generateStubs();
  engine.requestCompile = requestCompile;
  engine.enterCompiled = enterCompiled;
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
