// Whether to inline a call whose target is known.
#pragma once

#include "jit/builder/method_builder.h"

namespace tazza::jit {

struct CallToInline {
  const MethodBuilder& caller;
  Method* callee;
  std::span<Node* const> arguments;
  double frequency;  // For each entry into the compiled code.
  bool hasContext;   // The callee has a profile for this very call.
  Compilation& compilation;
};

// Sets the decision's reason, and its numbers if a limit refused. True if the call is to be
// inlined.
bool decideInlining(const CallToInline& call, InlineDecision& decision);

}  // namespace tazza::jit
