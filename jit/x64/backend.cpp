#include "jit/x64/backend.h"

#include "jit/x64/allocation_checker.h"
#include "jit/x64/block_order.h"
#include "jit/x64/code_generator.h"
#include "vm/core/fatal.h"
#include "vm/core/flags.h"

namespace tazza::jit {

void generateCode(Compilation& compilation) {
  const List<Block*> order = allocationOrder(compilation.graph);
  const Allocation allocation(compilation.graph, order);
  if (flags.VerifyIR) {
    if (const std::string faults = checkAllocation(compilation.graph, allocation);
        !faults.empty()) {
      fatal("bad register allocation for " + compilation.source.method->logName() + ":\n" + faults +
            printGraph(compilation.graph));
    }
  }
  const CodeSpace space = freeCodeSpace();
  try {
    CodeGenerator generator(compilation, allocation, space);
    generator.run();
    compilation.result->start = space.executable;
    compilation.result->size = generator.getSize();
  } catch (const Xbyak::Error& error) {
    const bool lacksRoom = error == Xbyak::ERR_CODE_IS_TOO_BIG;
    compilation.failure = lacksRoom ? "the code cache is full" : error.what();
    if (lacksRoom) {
      markCodeCacheFull();
    }
  }
}

}  // namespace tazza::jit
