// One compile: what its phases share.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "jit/annotator.h"
#include "jit/builder/broker.h"
#include "jit/ir/graph.h"
#include "vm/core/classes/dependencies.h"
#include "vm/core/code/compiled_code.h"

namespace tazza::jit {

struct Compilation {
  Compilation(Thread& thread, Code& source, int loopIndex)
      : source(source), loopIndex(loopIndex), broker(thread, graph, *result) {}

  Zone zone;
  Code& source;
  int loopIndex;  // Negative unless this is OSR.
  Graph graph;
  std::unique_ptr<CompiledCode> result = std::make_unique<CompiledCode>();
  Broker broker;
  std::vector<Assumption> assumptions;
  std::vector<InlineDecision> decisions;  // Only if someone listens.
  Annotator annotator{graph, decisions};
  std::string failure;
};

}  // namespace tazza::jit
