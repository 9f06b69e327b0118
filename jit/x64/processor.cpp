#include "jit/x64/processor.h"

#include <cpuid.h>

#include "vm/core/flags.h"

namespace tazza::jit {

namespace {

bool hasShaExtensions() {
  unsigned features = 0;
  unsigned unused = 0;
  return __get_cpuid_count(7, 0, &unused, &features, &unused, &unused) != 0 &&
         (features & bit_SHA) != 0;
}

}  // namespace

const Processor& hostProcessor() {
  static const Processor processor = [] {
    const bool level2 = flags.UseISALevel >= 2;
    const bool level3 = flags.UseISALevel >= 3;
    // Every processor with BMI2 has the other two.
    return Processor{level2 && __builtin_cpu_supports("sse4.1") != 0,
                     level2 && __builtin_cpu_supports("popcnt") != 0,
                     level3 && __builtin_cpu_supports("bmi2") != 0,
                     level3 && __builtin_cpu_supports("fma") != 0,
                     level3 && __builtin_cpu_supports("avx2") != 0,
                     level3 && hasShaExtensions(),
                     level3 && __builtin_cpu_supports("avx512bw") != 0 &&
                         __builtin_cpu_supports("avx512vl") != 0};
  }();
  return processor;
}

}  // namespace tazza::jit
