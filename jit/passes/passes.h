// The optimisations. Each takes an analysed graph and leaves one. pipeline.cpp has their order.
#pragma once

#include "jit/ir/graph.h"

namespace tazza::jit {

// Removes phis that merge one value, and joins blocks that always follow each other.
void simplifyControlFlow(Graph& graph);

// Replaces small diamonds that go either way with selects.
void convertToSelects(Graph& graph);

// Sends an edge that decides the branch after a merge straight to its outcome.
void threadJumps(Graph& graph);

// Removes computations, loads, checks and branches whose results are known.
void numberValues(Graph& graph);

// Escape analysis: an object that no one else can see becomes the values of its fields.
void replaceLocalObjects(Graph& graph);

// Moves what a loop does not change, checks included, to before it.
void hoistInvariants(Graph& graph);

// Keeps a field that a loop loads and stores in a register, from one iteration to the next.
void carryStoredFields(Graph& graph);

// Replaces the bounds checks of counted loops with checks before the loop.
void eliminateRangeChecks(Graph& graph);

// Does most iterations of simple loops over arrays with vector instructions.
void vectorizeLoops(Graph& graph);

// Does several iterations of a short counted loop for each test.
void unrollLoops(Graph& graph);

// After this no node may move: only the order of the nodes keeps a load below its checks.
void removeAliases(Graph& graph);

// Drops the nodes that nothing with an effect needs.
void removeDeadCode(Graph& graph);

}  // namespace tazza::jit
