// The instructions beyond plain x86-64 that compiled code may use.
#pragma once

namespace tazza::jit {

struct Processor {
  bool hasSse41;
  bool hasPopcnt;
  bool hasBmi;  // BMI1, BMI2 and LZCNT.
  bool hasFma;
  bool hasAvx2;
  bool hasSha;
  bool hasMasks;  // AVX-512's, for bytes.
};

// What this processor has, or as much of it as -XX:UseISALevel allows.
const Processor& hostProcessor();

}  // namespace tazza::jit
