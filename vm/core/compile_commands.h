// -XX:CompileCommand: what the user has ordered for particular methods.
#pragma once

#include <cstdint>

namespace tazza {

struct Method;

enum class CompileCommand : uint8_t { Exclude, DontInline, Inline, CompileOnly };

// Whether such a command names the method.
bool hasCompileCommand(CompileCommand command, const Method* method);

// Excluded, or left out by the compileonly commands.
bool isExcludedFromCompilation(const Method* method);

}  // namespace tazza
