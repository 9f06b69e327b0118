// The library methods that the VM knows by name. Each has a correct body or native of its own,
// except the five linkers; the compiler replaces a call with a few operations when it can.
#pragma once

#include <cstdint>

namespace tazza {

struct Class;

enum class Intrinsic : uint8_t {
  None,
  // Made by `linkerMethod`.
  InvokeBasic,
  LinkToStatic,
  LinkToSpecial,
  LinkToVirtual,
  LinkToInterface,
};

constexpr bool isLinker(Intrinsic intrinsic) {
  return intrinsic >= Intrinsic::InvokeBasic && intrinsic <= Intrinsic::LinkToInterface;
}

// Sets `intrinsic` in the methods of a class that the boot loader is defining.
void markIntrinsics(Class* klass);

}  // namespace tazza
