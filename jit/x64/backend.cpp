#include "jit/x64/backend.h"

#include "jit/x64/code_generator.h"
#include "jit/x64/lowering.h"

namespace tazza::jit {

void generateCode(Compilation& compilation) {
  const List<Block*> order = allocationOrder(compilation.graph);
  const Allocation allocation(compilation.graph, order);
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
