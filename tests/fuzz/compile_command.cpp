// Any text as a CompileCommand or one of its relatives. A pattern that is accepted must match its
// own names, and must mean the same when it is written out and read again.
#include <cassert>

#include "vm/launcher/compile_orders.h"

using namespace tazza;
using namespace tazza::launcher;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  Command command;
  for (const auto read : {readCompileCommand, readCompileOnly, readLogPattern}) {
    try {
      read(command, {reinterpret_cast<const char*>(data), size});
    } catch (const LaunchError&) {
    }
  }
  for (const CompileOrder& order : command.compileOrders) {
    const auto& [holder, name, descriptor] = order.pattern;
    assert(order.pattern.matches(holder, name, descriptor));
    const auto again = MethodPattern::parse(holder + "::" + name + descriptor);
    assert(again.value() == order.pattern);
  }
  return 0;
}
